"""Parses an OTLP file a line at a time, and does nothing with it. Takes the file, and `keep` or `drop`."""

import json
import sys
import time


def parse(path: str, keeps: bool) -> dict[str, float]:
    kept = []
    spans = 0
    began = time.perf_counter()
    with open(path, "rb") as file:
        for line in file:
            request = json.loads(line)
            spans += len(request["resourceSpans"][0]["scopeSpans"][0]["spans"])
            if keeps:
                kept.append(request)
            del request
    return {"seconds": time.perf_counter() - began, "spans": spans}


if __name__ == "__main__":
    print(json.dumps(parse(sys.argv[1], keeps=sys.argv[2] == "keep")))
