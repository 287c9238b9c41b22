"""Copies the rows of one library into an empty one, without the search index. Takes the two files."""

import json
import sqlite3
import sys
import time

TABLES = ["comparisons", "runs", "facets", "events", "blobs", "imports"]


def copy(source: str, target: str) -> dict[str, float]:
    began = time.perf_counter()
    db = sqlite3.connect(target)
    db.executescript("PRAGMA synchronous = NORMAL; PRAGMA cache_size = 4000; PRAGMA foreign_keys = ON")
    db.execute("ATTACH ? AS source", [source])
    with db:
        rows = {
            table: db.execute(f"INSERT INTO {table} SELECT * FROM source.{table}").rowcount
            for table in TABLES
        }
    db.close()
    return {"seconds": time.perf_counter() - began, "runs": rows["runs"]}


if __name__ == "__main__":
    print(json.dumps(copy(sys.argv[1], sys.argv[2])))
