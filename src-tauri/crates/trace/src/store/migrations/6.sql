-- A long body or state is now compressed, so these columns hold JSON as text or as zlib.
-- SQLite changes a column's type only by making its table again.
CREATE TABLE new_events (
    run  INTEGER NOT NULL REFERENCES runs (key) ON DELETE CASCADE,
    seq  INTEGER NOT NULL,
    path TEXT NOT NULL,
    at   INTEGER NOT NULL, -- microseconds since 1970
    body ANY NOT NULL,
    UNIQUE (run, seq)
) STRICT;
INSERT INTO new_events SELECT * FROM events ORDER BY rowid;
DROP TABLE events;
ALTER TABLE new_events RENAME TO events;

CREATE TABLE new_blobs (
    run      INTEGER NOT NULL REFERENCES runs (key) ON DELETE CASCADE,
    hash     TEXT NOT NULL,
    previous TEXT,
    body     ANY NOT NULL,
    UNIQUE (run, hash)
) STRICT;
INSERT INTO new_blobs SELECT * FROM blobs ORDER BY rowid;
DROP TABLE blobs;
ALTER TABLE new_blobs RENAME TO blobs;

CREATE TABLE new_imports (
    mark  TEXT PRIMARY KEY,
    run   INTEGER NOT NULL REFERENCES runs (key) ON DELETE CASCADE,
    state ANY
) STRICT;
INSERT INTO new_imports SELECT * FROM imports ORDER BY rowid;
DROP TABLE imports;
ALTER TABLE new_imports RENAME TO imports;
CREATE INDEX imports_by_run ON imports (run);
