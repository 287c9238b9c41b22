CREATE TABLE comparisons (
    key        INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    title      TEXT NOT NULL,
    created_at INTEGER NOT NULL, -- microseconds since 1970
    origin     TEXT NOT NULL     -- JSON
) STRICT;

CREATE TABLE runs (
    key        INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    comparison TEXT NOT NULL REFERENCES comparisons (id) ON DELETE CASCADE,
    setup      TEXT NOT NULL, -- JSON
    totals     TEXT NOT NULL, -- JSON
    outcome    TEXT           -- JSON; null while the run is going
) STRICT;

CREATE INDEX runs_by_comparison ON runs (comparison);
CREATE INDEX unfinished_runs ON runs (id) WHERE outcome IS NULL;

-- Append-only.
CREATE TABLE events (
    run  INTEGER NOT NULL REFERENCES runs (key) ON DELETE CASCADE,
    seq  INTEGER NOT NULL,
    path TEXT NOT NULL,
    at   INTEGER NOT NULL, -- microseconds since 1970
    body TEXT NOT NULL,    -- JSON
    UNIQUE (run, seq)
) STRICT;

-- Each run owns its blobs, so deleting one run can never damage another.
CREATE TABLE blobs (
    run      INTEGER NOT NULL REFERENCES runs (key) ON DELETE CASCADE,
    hash     TEXT NOT NULL,
    previous TEXT,
    body     TEXT NOT NULL, -- JSON
    UNIQUE (run, hash)
) STRICT;
