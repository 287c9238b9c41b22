"""A second bill comparison, with new numbers and after a restart, against the first.

Each round begins with an empty prefix cache and runs `passlight run bill` twice. The times are those of the
whole processes, with loading the model. Its file has been read before, so that the first does not wait for the
disk and flatter the second. The memory is the peak resident size of the largest process, which is the model's.

For each model call of the second comparison, the shared prefix is the longest run of tokens with which both it
and any prompt of the first begin. What the call did not reuse of that was evaluated again. A prompt's last
token is left out, since a model must evaluate it to score the next.
"""

import json
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from .parts.checks import require, require_equal
from .parts.figures import MEGABYTE, Figure, Peer, at_most
from .parts.local_calls import LocalCall, local_calls
from .parts.plan import Plan
from .parts.product import Passlight

BOTS = ["plain", "workflow", "agent"]
NEW_NUMBERS = [
    "--prompt=Dinner came to $1740. Add a 15% tip and split it between 12 people.",
    '--facts={"amount": 1740, "tip_percent": 15, "people": 12}',
]


@dataclass(frozen=True)
class Comparison:
    seconds: float
    megabytes: float
    calls: list[LocalCall]


def measure(plan: Plan, scratch: Path) -> list[Figure]:
    read_into_cache(Path(Passlight(scratch).ask("models", "download", plan.model)["path"]))
    firsts, seconds = [], []
    for number in range(plan.model_repeats):
        passlight = Passlight(scratch, prefix_cache=scratch / f"prefixes-{number}")
        firsts.append(compare(passlight, plan.model))
        seconds.append(compare(passlight, plan.model, *NEW_NUMBERS))
        require(any(call.reused_tokens == 0 for call in firsts[-1].calls), "The prefix cache was not empty.")

    first_time = Peer("the first", [first.seconds for first in firsts])
    again = list(map(evaluated_again, firsts, seconds))
    return [
        Figure("Second comparison", "s", [second.seconds for second in seconds], first_time, at_most(0.5)),
        Figure("First comparison, peak memory", "MB", [first.megabytes for first in firsts]),
        *token_figures("First", firsts),
        *token_figures("Second", seconds),
        Figure("Shared prefixes evaluated again", "tokens", again, goal=at_most(0)),
    ]


def read_into_cache(path: Path) -> None:
    with path.open("rb") as file:
        while file.read(1 << 20):
            pass


def compare(passlight: Passlight, model: str, *flags: str) -> Comparison:
    finished = passlight.command("run", "bill", "--model", model, "--temperature", "0", *flags, "--json")
    runs = json.loads(finished.printed)["runs"]
    require_equal("lanes", [run["bot"] for run in runs], BOTS)
    calls = [call for run in runs for call in local_calls(passlight, run)]
    return Comparison(finished.seconds, finished.peak_bytes / MEGABYTE, calls)


def token_figures(which: str, comparisons: list[Comparison]) -> list[Figure]:
    evaluated = [sum(call.evaluated_tokens for call in comparison.calls) for comparison in comparisons]
    reused = [sum(call.reused_tokens for call in comparison.calls) for comparison in comparisons]
    return [
        Figure(f"{which} comparison, prompts evaluated", "tokens", evaluated),
        Figure(f"{which} comparison, prompts reused", "tokens", reused),
    ]


def evaluated_again(first: Comparison, second: Comparison) -> int:
    again = 0
    for call in second.calls:
        shared = max(shared_length(call.token_ids[:-1], earlier.token_ids) for earlier in first.calls)
        again += max(0, shared - call.reused_tokens)
    return again


def shared_length(left: list[int], right: list[int]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(left, right)))
