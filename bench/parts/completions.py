"""A model's messages, and the HTTP responses that carry them in the Chat Completions API."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Message = dict[str, Any]

MODEL = "scripted"
ANSWER = "That is all of them."
USAGE = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
# About two tokens.
CHARACTERS_PER_EVENT = 8


def calls_then_answer(tool: str, arguments_of_calls: Sequence[Mapping[str, float]]) -> list[Message]:
    """A script: one call in each pass, and then an answer."""
    calls = [
        {"id": f"call_{number}", "type": "function", "function": {"name": tool, "arguments": arguments}}
        for number, arguments in enumerate(map(json.dumps, arguments_of_calls))
    ]
    asking: list[Message] = [{"role": "assistant", "content": None, "tool_calls": [call]} for call in calls]
    return [*asking, {"role": "assistant", "content": ANSWER}]


def encode_whole(message: Message) -> bytes:
    choice = {"index": 0, "message": message, "finish_reason": finish_reason(message)}
    body = envelope("chat.completion", choices=[choice], usage=USAGE)
    return response("application/json", f"Content-Length: {len(body)}", body)


def encode_stream(message: Message) -> bytes:
    choices: list[Message] = [
        {"index": 0, "delta": delta, "finish_reason": None} for delta in deltas(message)
    ]
    choices.append({"index": 0, "delta": {}, "finish_reason": finish_reason(message)})
    data = [envelope("chat.completion.chunk", choices=[choice]) for choice in choices]
    data += [envelope("chat.completion.chunk", choices=[], usage=USAGE), "[DONE]"]
    events = [f"data: {datum}\n\n" for datum in data]
    # Each event is an HTTP chunk, and an empty chunk ends the body.
    body = "".join(f"{len(chunk):x}\r\n{chunk}\r\n" for chunk in [*events, ""])
    return response("text/event-stream", "Transfer-Encoding: chunked", body)


def deltas(message: Message) -> Iterator[Message]:
    yield {"role": "assistant"}
    for piece in pieces(message["content"] or ""):
        yield {"content": piece}
    for index, call in enumerate(message.get("tool_calls", [])):
        function = call["function"]
        yield {"tool_calls": [call | {"index": index, "function": function | {"arguments": ""}}]}
        for piece in pieces(function["arguments"]):
            yield {"tool_calls": [{"index": index, "function": {"arguments": piece}}]}


def pieces(text: str) -> list[str]:
    return [text[at : at + CHARACTERS_PER_EVENT] for at in range(0, len(text), CHARACTERS_PER_EVENT)]


def finish_reason(message: Message) -> str:
    return "tool_calls" if "tool_calls" in message else "stop"


def envelope(kind: str, **fields: object) -> str:
    return json.dumps({"id": "chatcmpl-scripted", "object": kind, "created": 0, "model": MODEL, **fields})


def response(content_type: str, framing: str, body: str) -> bytes:
    return f"HTTP/1.1 200 OK\r\nContent-Type: {content_type}\r\n{framing}\r\n\r\n{body}".encode("ascii")
