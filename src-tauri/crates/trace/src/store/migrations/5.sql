-- Thousands of trials share one, so unlike a blob it is not owned by a run.
CREATE TABLE snapshots (
    hash TEXT PRIMARY KEY,
    body TEXT NOT NULL -- JSON
) STRICT;

CREATE INDEX runs_by_snapshot ON runs (setup ->> '$.snapshot');
