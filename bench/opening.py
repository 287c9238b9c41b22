"""Opening a run of 2,000 spans and one of 100,000, and stepping through them.

Each is one imported run, whose model spans list only their new messages. Every round starts `passlight serve`
and a headless Chromium anew, and `opening.js` takes the times inside the page:

- Steppable: from the click on the run's row in the Library, until steps have been drawn, an arrow key has
  moved the cursor, and that has been drawn too.
- Whole: from the same click, until nothing on the page is marked `data-partial`.
- One step: from an arrow key, sent as a frame begins, until the page has done that frame's script, layout and
  paint. What the inspector fetches afterwards is not in it. A sample is the median or the 95th percentile of
  40 steps, at the start, the middle or the end of the run.
"""

import json
from pathlib import Path
from statistics import median, quantiles

from .parts.browser import drive
from .parts.checks import require
from .parts.figures import Figure, at_most
from .parts.plan import Plan
from .parts.product import Json, Passlight
from .parts.traces import Traces

DRIVER = Path(__file__).with_suffix(".js")
GOALS_MS = (300, 1000)
FRAME_MS = 1000 / 60


def measure(plan: Plan, scratch: Path) -> list[Figure]:
    figures = []
    for spans, goal_ms in zip(plan.opened_spans, GOALS_MS):
        traces = Traces(scratch / "run.json", runs=1, passes=spans // 2 - 1, full_history=False).write()
        passlight = Passlight(scratch)
        passlight.command("import", traces.path)
        [run] = passlight.require_imported(traces)
        # The app starts on the run that was saved last, which must not be the one that is timed.
        passlight.command("import", Traces(scratch / "later.json", runs=1, passes=1, seed=1).write().path)
        rounds = [open_once(passlight, run, plan.key_presses) for _ in range(plan.repeats)]
        figures += figures_of(f"{traces.spans:,} spans", rounds, goal_ms)
    return figures


def open_once(passlight: Passlight, run: Json, key_presses: int) -> Json:
    with passlight.serving() as address:
        times: Json = json.loads(drive(DRIVER, address=address, title=run["prompt"], presses=key_presses))
    calls = run["model_calls"] + run["tool_calls"]
    require(times["steps"] >= calls, f"The page has {times['steps']} steps for {calls} calls.")
    return times


def figures_of(run: str, rounds: list[Json], goal_ms: float) -> list[Figure]:
    figures = [
        Figure(f"{run}, steppable", "ms", [times["steppable"] for times in rounds], goal=at_most(goal_ms)),
        Figure(f"{run}, whole", "ms", [times["whole"] for times in rounds]),
    ]
    for place in "start", "middle", "end":
        for name, summary in ("median", median), ("p95", percentile_95):
            samples = [summary(times[place]) for times in rounds]
            figures.append(
                Figure(f"{run}, a step at the {place}, {name}", "ms", samples, goal=at_most(FRAME_MS))
            )
    return figures


def percentile_95(samples: list[float]) -> float:
    return quantiles(samples, n=100, method="inclusive")[94]
