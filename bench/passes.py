"""The host's time for one pass, against a bare httpx loop.

A scripted server on loopback asks for `split_bill` 200 times, and then answers. It times each gap from its
reply to the next request; `parts/model_server.py` says how. `passlight run bill --bot agent` streams, prints
its steps to a file and records them in a new data folder. The peer does none of that. They take turns, each
time in a new process, after one round that does not count.

A sample is the median or the mean of one run's gaps. The mean also shows rare, long stalls, and the last
tenth shows what a long stack costs.
"""

import json
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

from .parts.checks import require, require_equal
from .parts.completions import ANSWER, MODEL, Message, calls_then_answer
from .parts.figures import Figure, Goal, Peer, at_most
from .parts.model_server import Log, scripted_model
from .parts.plan import Plan
from .parts.processes import run_peer
from .parts.product import Passlight

PEOPLE = 20


def measure(plan: Plan, scratch: Path) -> list[Figure]:
    totals = [PEOPLE * (100 + number) for number in range(plan.passes)]
    rounds = [(gaps_of_passlight(totals, scratch), gaps_of_httpx(totals)) for _ in range(1 + plan.repeats)]
    del rounds[0]

    def figure(name: str, summary: Callable[[list[float]], float], goal: Goal | None) -> Figure:
        peer = Peer("httpx loop", [summary(theirs) for _, theirs in rounds])
        return Figure(name, "ms", [summary(ours) for ours, _ in rounds], peer, goal)

    return [
        figure(f"Median gap of {plan.passes} passes", median, at_most(1)),
        figure(f"Mean gap of {plan.passes} passes", mean, at_most(1)),
        figure("Median gap of the last tenth", lambda gaps: median(gaps[-len(gaps) // 10 :]), None),
    ]


def gaps_of_passlight(totals: list[int], scratch: Path) -> list[float]:
    passlight = Passlight(scratch)
    script = script_for(totals)
    with scripted_model(script) as log:
        model = ["--model", f"openai:{MODEL}", "--base-url", log.base_url]
        passlight.command("run", "bill", "--bot", "agent", *model, "--max-passes", str(len(script)))
    require(all(request.get("stream") for request in log.requests()), "Passlight did not stream.")
    [run] = passlight.require_stored(runs=1, model_calls=len(script), tool_calls=len(totals))
    require_equal("the answer", run["answer"], ANSWER)
    return checked_gaps(log, totals)


def gaps_of_httpx(totals: list[int]) -> list[float]:
    with scripted_model(script_for(totals)) as log:
        answer = run_peer("httpx_loop", log.base_url).printed.strip()
    require_equal("the answer", answer, ANSWER)
    return checked_gaps(log, totals)


def script_for(totals: list[int]) -> list[Message]:
    return calls_then_answer(
        "split_bill", [{"total_amount": total, "num_people": PEOPLE} for total in totals]
    )


def checked_gaps(log: Log, totals: list[int]) -> list[float]:
    require_equal("requests", len(log.bodies), len(totals) + 1)
    shares = [json.loads(result) for result in log.tool_results()]
    require_equal("the results in the last request", shares, [total / PEOPLE for total in totals])
    return log.gaps_ms()
