"""Writes made-up agent runs as OTLP JSON with OpenInference attributes, 512 spans to a line.

A run has a model span and a tool span for each pass, a model span for the answer, and last the agent's span
over them all. A result is random words and numbers, so no two are alike. The same call writes the same bytes.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

# The keys are the ends of OpenInference's attribute names.
Message = dict[str, str]
Attributes = Mapping[str, str | int]

# Its tool writes such results in a live run.
SCENARIO = Path(__file__).parent.parent / "stocktake"

SPANS_PER_LINE = 512
MODEL = "made-up-model"
TOOL = "read_shelf"
SYSTEM = "You take stock in a hardware warehouse."
ANSWER = "The count is complete."
WORDS = (SCENARIO / "data/words.txt").read_text().split()
# It begins the first result of the first run and of the last, and is nowhere else.
RARE_WORD = "theodolite"

SECOND = 10**9
FIRST_START = 1_750_000_000 * SECOND
DURATIONS = {"LLM": SECOND // 2, "TOOL": SECOND // 40}
CHARACTERS_PER_TOKEN = 4


@dataclass(frozen=True)
class Traces:
    path: Path
    runs: int
    passes: int
    result_bytes: int = 64
    # Whether a model span repeats all earlier messages, as real instrumentation does, or has only the new.
    full_history: bool = True
    seed: int = 0

    @property
    def tool_calls(self) -> int:
        return self.runs * self.passes

    @property
    def model_calls(self) -> int:
        return self.tool_calls + self.runs

    @property
    def spans(self) -> int:
        return self.model_calls + self.tool_calls + self.runs

    def write(self) -> "Traces":
        random = Random(self.seed)
        spans = (span for number in range(self.runs) for span in spans_of_run(self, number, random))
        names = {"service.name": "stocktake", "openinference.project.name": "stocktake"}
        resource = {"attributes": as_otlp(names)}
        with self.path.open("w") as file:
            while batch := list(islice(spans, SPANS_PER_LINE)):
                scope = {"scope": {"name": "bench"}, "spans": batch}
                request = {"resourceSpans": [{"resource": resource, "scopeSpans": [scope]}]}
                print(json.dumps(request, separators=(",", ":")), file=file)
        return self


def spans_of_run(traces: Traces, number: int, random: Random) -> Iterator[dict[str, object]]:
    trace, root = random.randbytes(16).hex(), random.randbytes(8).hex()
    prompt = f"Count what is on every shelf of aisle {random.randrange(10_000)}, please."
    start = now = FIRST_START + number * SECOND
    for kind, name, attributes in calls_of_run(traces, number, prompt, random):
        ids = {"traceId": trace, "spanId": random.randbytes(8).hex(), "parentSpanId": root}
        yield ids | span(kind, name, now, now + DURATIONS[kind], attributes)
        now += DURATIONS[kind]
    whole = span("AGENT", "stocktaker", start, now, {"input.value": prompt, "output.value": ANSWER})
    yield {"traceId": trace, "spanId": root} | whole


def calls_of_run(
    traces: Traces, number: int, prompt: str, random: Random
) -> Iterator[tuple[str, str, Attributes]]:
    sent = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": prompt}]
    for shelf in range(traces.passes):
        call_id = f"call_{shelf}"
        arguments = json.dumps({"shelf_number": 1000 + shelf, "most_entries": 20})
        request = {
            "role": "assistant",
            "tool_calls.0.tool_call.id": call_id,
            "tool_calls.0.tool_call.function.name": TOOL,
            "tool_calls.0.tool_call.function.arguments": arguments,
        }
        yield "LLM", "chat", model_call(sent, request)

        is_marked = shelf == 0 and number in (0, traces.runs - 1)
        result = random_text(random, traces.result_bytes, f"{RARE_WORD} " if is_marked else "")
        yield "TOOL", TOOL, tool_call(arguments, result)

        reply = {"role": "tool", "tool_call_id": call_id, "content": result}
        sent = [*sent, request, reply] if traces.full_history else [reply]
    yield "LLM", "chat", model_call(sent, {"role": "assistant", "content": ANSWER})


def model_call(sent: list[Message], reply: Message) -> Attributes:
    attributes: dict[str, str | int] = {"llm.model_name": MODEL}
    tokens = {}
    for side, messages in ("input", sent), ("output", [reply]):
        fields = {
            f"llm.{side}_messages.{index}.message.{key}": text
            for index, message in enumerate(messages)
            for key, text in message.items()
        }
        attributes |= fields
        tokens[side] = sum(map(len, fields.values())) // CHARACTERS_PER_TOKEN
    return attributes | {
        "llm.token_count.prompt": tokens["input"],
        "llm.token_count.completion": tokens["output"],
        "llm.token_count.total": sum(tokens.values()),
    }


def tool_call(arguments: str, result: str) -> Attributes:
    return {
        "tool.name": TOOL,
        "input.mime_type": "application/json",
        "input.value": arguments,
        "output.value": result,
    }


def random_text(random: Random, length: int, beginning: str) -> str:
    text = beginning
    while len(text) < length:
        text += f"{random.choice(WORDS)} {random.randrange(100_000)} "
    return text[:length]


def span(kind: str, name: str, start: int, end: int, attributes: Attributes) -> dict[str, object]:
    internal = ok = 1
    return {
        "name": name,
        "kind": internal,
        "startTimeUnixNano": str(start),
        "endTimeUnixNano": str(end),
        "attributes": as_otlp({"openinference.span.kind": kind, **attributes}),
        "status": {"code": ok},
    }


def as_otlp(attributes: Attributes) -> list[object]:
    return [
        {"key": key, "value": {"stringValue": value} if isinstance(value, str) else {"intValue": str(value)}}
        for key, value in attributes.items()
    ]
