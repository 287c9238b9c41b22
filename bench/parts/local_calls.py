"""What the log says of a local model's calls."""

from dataclasses import dataclass
from typing import Any

from .checks import require, require_equal
from .product import Json, Passlight


@dataclass(frozen=True)
class LocalCall:
    prompt: str
    token_ids: list[int]
    schema: dict[str, Any] | None
    reused_tokens: int
    # Of the tokens that were not reused.
    prompt_ms: float
    output_tokens: int
    output_ms: float

    @property
    def evaluated_tokens(self) -> int:
        return len(self.token_ids) - self.reused_tokens


def local_calls(passlight: Passlight, run: Json) -> list[LocalCall]:
    require_equal("the run's status", run["status"], "finished")
    calls = []
    for step in passlight.steps(run, "model"):
        local = step["local"]
        whole = passlight.whole_step(run, step)
        token_ids = [token_id for token_id, _text, _is_control in whole["wire"]["prompt_tokens"]]
        require_equal("prompt tokens", local["prompt_tokens"], len(token_ids))
        calls.append(
            LocalCall(
                prompt=whole["wire"]["sent"],
                token_ids=token_ids,
                schema=whole["input"]["schema"],
                reused_tokens=local["reused_tokens"],
                prompt_ms=local["prompt_ms"],
                output_tokens=local["output_tokens"],
                output_ms=local["output_ms"],
            )
        )
    require(len(calls) > 0, f"The {run['bot']} lane called no model.")
    return calls
