"""The first page of 100,000 runs: listed, searched and filtered.

The runs are imported, with one pass and an answer each. A page is 25 runs, as in the Library. The common word
is in every run, the rare word in the oldest and the newest, and the prefix is one letter.

"API" is the time of the request that the Library sends, until its answer has been read. Every round starts
`passlight serve` anew and asks each question once, so no answer comes from a cache of the process, though the
database is in the system's. "Command" is the whole process of `passlight list --json`.

Deleting is the whole process of `passlight delete`, which writes the library again to erase the run's remains.
"""

import json
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx

from .parts.checks import require_equal
from .parts.figures import Figure, at_most
from .parts.plan import Plan
from .parts.product import Json, Passlight
from .parts.traces import RARE_WORD, TOOL, Traces

PAGE = 25
NO_FILTER = {
    **dict.fromkeys(["source", "model", "tool", "status", "tag", "since", "before"]),
    "starred": False,
    "without_trials": True,
}


@dataclass(frozen=True)
class Question:
    name: str
    runs_found: int
    search: str = ""
    filters: dict[str, str] = field(default_factory=dict)


QUESTIONS = [
    Question("list", PAGE),
    Question("a common word", PAGE, search="shelf"),
    Question("a rare word", 2, search=RARE_WORD),
    Question("a word that is nowhere", 0, search="zeppelin"),
    Question("a short prefix", PAGE, search="c"),
    Question("a tool that no run called", 0, filters={"tool": "sweep_floor"}),
    Question("a status that no run has", 0, filters={"status": "failed"}),
]


def measure(plan: Plan, scratch: Path) -> list[Figure]:
    traces = Traces(scratch / "runs.json", plan.library_runs, passes=1).write()
    passlight = Passlight(scratch)
    passlight.command("import", traces.path)
    passlight.require_imported(traces)

    samples: dict[str, list[float]] = defaultdict(list)
    for _ in range(plan.repeats):
        with passlight.serving() as address, client_for(address) as client:
            for question in QUESTIONS:
                samples[f"API, {question.name}"].append(ask_api(client, question))
            samples["API, facets"].append(ask_for_facets(client, traces))
        for question in QUESTIONS:
            samples[f"command, {question.name}"].append(ask_command(passlight, question))
    figures = [
        Figure(f"{traces.runs:,} runs, {name}", "ms", times, goal=at_most(100))
        for name, times in samples.items()
    ]
    deletes = [
        passlight.command("delete", run["id"]).seconds for run in passlight.runs(f"--limit={plan.repeats}")
    ]
    return [*figures, Figure(f"{traces.runs:,} runs, deleting one", "s", deletes)]


def client_for(address: str) -> httpx.Client:
    base_url, _, token = address.partition("#token=")
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=base_url, headers=headers, timeout=None, trust_env=False)


def call(client: httpx.Client, **command: object) -> tuple[Any, float]:
    """Gives the answer, and the milliseconds that it took."""
    began = time.perf_counter()
    response = client.post("/api/call", json=command)
    milliseconds = (time.perf_counter() - began) * 1000
    return response.raise_for_status().json()["value"], milliseconds


def ask_api(client: httpx.Client, question: Question) -> float:
    narrowing = {"search": question.search, "filter": NO_FILTER | question.filters}
    page, milliseconds = call(client, command="library", **narrowing, offset=0, limit=PAGE)
    require_answered(question, len(page["comparisons"]), len({hit["run"] for hit in page["hits"]}))
    return milliseconds


def ask_for_facets(client: httpx.Client, traces: Traces) -> float:
    facets, milliseconds = call(client, command="facets", without_trials=True)
    runs_by_tool = {facet["value"]: facet["runs"] for facet in facets if facet["kind"] == "tool"}
    require_equal("runs by tool", runs_by_tool, {TOOL: traces.runs})
    return milliseconds


def ask_command(passlight: Passlight, question: Question) -> float:
    narrowing = {"search": question.search, **question.filters}
    flags = [f"--{name}={value}" for name, value in narrowing.items() if value]
    listing = passlight.command("list", *flags, f"--limit={PAGE}", "--json")
    runs: list[Json] = json.loads(listing.printed)["runs"]
    require_answered(question, len(runs), sum(bool(run.get("hits")) for run in runs))
    return listing.seconds * 1000


def require_answered(question: Question, runs: int, runs_with_hits: int) -> None:
    require_equal(f"runs for {question.name}", runs, question.runs_found)
    require_equal(f"runs with hits for {question.name}", runs_with_hits, runs if question.search else 0)
