"""The embedded model's speed, against llama-cpp-python compiled for this machine.

Passlight runs the bill's plain call, which has no schema, and its structured call, which has one. It starts a
new process for each, with the prefix cache off, and the times are those in its log. Then the peer gets the same
GGUF file, threads, context size, prompt text and schema, also in a new process and at temperature 0. Otherwise
it keeps its defaults. Loading the model counts on neither side.

Output speed is the tokens of the reply over the time from the end of the prompt to the last of them. Each side
writes its own reply, so the two may differ. Under a schema, Passlight takes tokens that the schema forces in one
batch, and they count as output.
"""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from .parts.checks import require, require_equal
from .parts.figures import Figure, Peer, at_least
from .parts.local_calls import LocalCall, local_calls
from .parts.plan import Plan
from .parts.processes import run_peer
from .parts.product import Passlight

BOTS = {"plain": "no schema", "structured": "with a schema"}
# A shorter reply says little about speed.
FEWEST_OUTPUT_TOKENS = 10


@dataclass(frozen=True)
class Work:
    tokens: int
    milliseconds: float

    @property
    def per_second(self) -> float:
        return self.tokens / self.milliseconds * 1000


Phases = dict[str, Work]


def measure(plan: Plan, scratch: Path) -> list[Figure]:
    passlight = Passlight(scratch)
    gguf = passlight.ask("models", "download", plan.model)["path"]
    figures = []
    for bot, label in BOTS.items():
        rounds = [one_round(passlight, plan.model, gguf, bot, scratch) for _ in range(plan.model_repeats)]
        for phase in "Prompt", "Output":
            peer = Peer("llama-cpp-python", [theirs[phase].per_second for _, theirs in rounds])
            speeds = [ours[phase].per_second for ours, _ in rounds]
            figures.append(Figure(f"{phase}, {label}", "tokens/s", speeds, peer, at_least(0.95)))
    return figures


def one_round(passlight: Passlight, model: str, gguf: str, bot: str, scratch: Path) -> tuple[Phases, Phases]:
    [run] = passlight.ask("run", "bill", "--bot", bot, "--model", model, "--temperature", "0")["runs"]
    call = local_calls(passlight, run)[0]
    require_equal("tokens reused", call.reused_tokens, 0)
    require_equal("the call has a schema", call.schema is not None, bot == "structured")
    ours = {
        "Prompt": Work(call.evaluated_tokens, call.prompt_ms),
        "Output": Work(call.output_tokens, call.output_ms),
    }
    theirs = repeat_with_peer(call, gguf, scratch)

    require_equal("the peer's prompt tokens", theirs["Prompt"].tokens, ours["Prompt"].tokens)
    shortest = min(ours["Output"].tokens, theirs["Output"].tokens)
    require(shortest >= FEWEST_OUTPUT_TOKENS, f"A reply had only {shortest} tokens.")
    return ours, theirs


def repeat_with_peer(call: LocalCall, gguf: str, scratch: Path) -> Phases:
    job = scratch / "job.json"
    job.write_text(
        json.dumps({"gguf": gguf, "threads": threads(), "prompt": call.prompt, "schema": call.schema})
    )
    done = json.loads(run_peer("llama_cpp_python", job).printed)
    if call.schema:
        require_equal("the peer's fields", set(json.loads(done["text"])), set(call.schema["properties"]))
    return {
        "Prompt": Work(done["prompt_tokens"], done["prompt_ms"]),
        "Output": Work(done["output_tokens"], done["output_ms"]),
    }


def threads() -> int:
    """As many as Passlight takes: see `model_threads` in the models crate."""
    available = len(os.sched_getaffinity(0))
    return min(max(min(available, 4), available // 2), 16)
