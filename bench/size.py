"""What a run of 200 passes adds to the data folder, with 1 KB results and the full history in every request.

Each result is 1,024 bytes of random words and numbers, and unlike the others. The live run is the `stocktake`
scenario against a scripted, streaming server, so its log also has each request and response as they travelled.
The imported run is an OTLP file of about 35 MB.

The figure is the growth of all files in a data folder that held an empty database. It is taken after a search
has found the run, so it includes the index, and after the last process has ended.
"""

from collections.abc import Callable
from pathlib import Path

from .parts.checks import require_equal
from .parts.completions import MODEL, calls_then_answer
from .parts.figures import MEGABYTE, Figure, at_most
from .parts.model_server import scripted_model
from .parts.plan import Plan
from .parts.product import Passlight
from .parts.traces import SCENARIO, TOOL, WORDS, Traces

RESULT_BYTES = 1024


def measure(plan: Plan, scratch: Path) -> list[Figure]:
    traces = Traces(scratch / "run.json", runs=1, passes=plan.passes, result_bytes=RESULT_BYTES).write()
    ways: dict[str, Callable[[Passlight], object]] = {
        "run live": lambda passlight: run_live(passlight, plan.passes),
        "imported": lambda passlight: passlight.command("import", traces.path),
    }
    return [
        Figure(
            f"{plan.passes} passes, {way}",
            "MB",
            [megabytes_added(Passlight(scratch), add_run, plan.passes) for _ in range(plan.repeats)],
            goal=at_most(1.3),
        )
        for way, add_run in ways.items()
    ]


def megabytes_added(passlight: Passlight, add_run: Callable[[Passlight], object], passes: int) -> float:
    # Listing also makes the empty database.
    require_equal("runs at first", passlight.runs(), [])
    before = passlight.stored_bytes()
    add_run(passlight)

    [run] = passlight.require_stored(runs=1, model_calls=passes + 1, tool_calls=passes)
    require_all_results([step["output"] for step in passlight.steps(run, "tool")], passes)
    last_call = passlight.whole_step(run, passlight.steps(run, "model")[-1])
    roles = [message["role"] for message in last_call["input"]["messages"]]
    require_equal("results in the last call's stack", roles.count("tool"), passes)
    require_equal("runs found by a word of their results", len(passlight.runs("--search", WORDS[0])), 1)
    return (passlight.stored_bytes() - before) / MEGABYTE


def run_live(passlight: Passlight, passes: int) -> None:
    arguments = [{"shelf_number": number + 1, "length": RESULT_BYTES} for number in range(passes)]
    with scripted_model(calls_then_answer(TOOL, arguments)) as log:
        model = ["--model", f"openai:{MODEL}", "--base-url", log.base_url]
        passlight.command("run", SCENARIO, "--bot", "agent", *model, "--max-passes", str(passes + 1))
    require_all_results([result.strip('"') for result in log.tool_results()], passes)


def require_all_results(results: list[str], passes: int) -> None:
    whole = {result for result in results if len(result) == RESULT_BYTES}
    require_equal("different results of full length", len(whole), passes)
