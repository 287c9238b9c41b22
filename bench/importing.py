"""Importing 100,000 spans, against only parsing them with Python's `json.loads`.

The file has 10,000 runs of 4 passes with full history, 512 spans to a line, in about 172 MB. It was just
written, so both sides read it from memory. Passlight's time is that of two whole processes: `passlight import`
into a new data folder, and a first search, so that no indexing can be put off. Its memory is the higher of
their peak resident sizes.

The peer calls `json.loads` on each line, and its time leaves out Python's start and exit. It runs in two ways:
keeping all that it has parsed, as one `json.loads` of a whole file would, and keeping nothing, which is faster.

To show how far a quicker reader could go, SQLite alone copies the finished rows into an empty library: in one
transaction, with nothing to parse or compress, and without the search index.

Each round also imports a tenth of the spans, and with `--million` ten times as many, to show how time grows.
"""

import json
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from .parts.checks import require, require_equal
from .parts.figures import MEGABYTE, Figure, Peer, at_most
from .parts.plan import Plan
from .parts.processes import run_peer
from .parts.product import Passlight
from .parts.traces import RARE_WORD, Traces

PASSES = 4
SPANS_PER_RUN = 2 * PASSES + 2
PEERS = {"keep": "json.loads, keeping all", "drop": "json.loads, keeping nothing"}


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def measure(plan: Plan, scratch: Path) -> list[Figure]:
    main = plan.imported_spans
    sizes = [main // 10, main, main * 10] if plan.imports_tenfold else [main // 10, main]
    files = {
        spans: Traces(scratch / f"{spans}.json", spans // SPANS_PER_RUN, PASSES).write() for spans in sizes
    }

    costs: dict[int, list[Cost]] = {spans: [] for spans in sizes}
    parsing: dict[str, list[float]] = {way: [] for way in PEERS}
    copying: dict[int, list[float]] = {spans: [] for spans in sizes}
    finished = {spans: Passlight(scratch) for spans in sizes}
    for spans in sizes:
        finished[spans].command("import", files[spans].path)
    for _ in range(plan.repeats):
        for spans in sizes:
            costs[spans].append(import_once(files[spans], scratch))
            copying[spans].append(copy_once(finished[spans], files[spans], scratch))
        for way in PEERS:
            parsing[way].append(parse_once(files[main], way))

    seconds = {spans: [cost.seconds for cost in costs[spans]] for spans in sizes}
    name = f"{main:,} spans, {files[main].path.stat().st_size / MEGABYTE:.0f} MB"
    figures = [Figure(name, "s", seconds[main], Peer(PEERS[way], parsing[way]), at_most(2)) for way in PEERS]
    figures.append(
        Figure("SQLite alone, copying the rows", "s", copying[main], Peer(PEERS["drop"], parsing["drop"]))
    )
    for fewer, more in pairwise(sizes):
        tenth = Peer(f"{fewer:,} spans", seconds[fewer])
        megabytes = [cost.megabytes for cost in costs[more]]
        figures.append(Figure(f"{more:,} spans against a tenth", "s", seconds[more], tenth, at_most(12)))
        copied_tenth = Peer(f"{fewer:,} spans", copying[fewer])
        figures.append(Figure(f"{more:,} spans, SQLite alone", "s", copying[more], copied_tenth))
        figures.append(Figure(f"{more:,} spans, peak memory", "MB", megabytes, goal=at_most(300)))
    return figures


def import_once(traces: Traces, scratch: Path) -> Cost:
    passlight = Passlight(scratch)
    importing = passlight.command("import", traces.path)
    searching = passlight.command("list", "--search", RARE_WORD, "--json")

    passlight.require_imported(traces)
    found = json.loads(searching.printed)["runs"]
    require_equal("runs with the rare word", len(found), 2)
    results = [step["output"] for step in passlight.steps(found[0], "tool")]
    require(results[0].startswith(RARE_WORD), "A tool's result was not kept.")
    require_equal("the results' lengths", [len(result) for result in results], [traces.result_bytes] * PASSES)
    passlight.remove()

    peak_bytes = max(importing.peak_bytes, searching.peak_bytes)
    return Cost(importing.seconds + searching.seconds, peak_bytes / MEGABYTE)


def copy_once(finished: Passlight, traces: Traces, scratch: Path) -> float:
    empty = Passlight(scratch)
    require_equal("runs in a new library", empty.runs(), [])
    files = [each.data_folder / "passlight.db" for each in (finished, empty)]
    copied = json.loads(run_peer("sqlite_copy", *files).printed)
    require_equal("runs copied", copied["runs"], traces.runs)
    empty.remove()
    return float(copied["seconds"])


def parse_once(traces: Traces, way: str) -> float:
    parsed = json.loads(run_peer("json_loads", traces.path, way).printed)
    require_equal("spans parsed", parsed["spans"], traces.spans)
    return float(parsed["seconds"])
