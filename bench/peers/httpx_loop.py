"""The least that an agent's host can do: no streaming, no checks and no record. Takes a server's URL."""

import json
import sys
from typing import Any

import httpx

SPLIT_BILL = {
    "name": "split_bill",
    "description": "Splits a total evenly.",
    "parameters": {
        "type": "object",
        "properties": {"total_amount": {"type": "number"}, "num_people": {"type": "integer"}},
        "required": ["total_amount", "num_people"],
    },
}


def split_bill(total_amount: float, num_people: int) -> float:
    return round(total_amount / num_people, 2)


def run_agent(client: httpx.Client) -> str:
    stack: list[dict[str, Any]] = [{"role": "user", "content": "Split these bills."}]
    request = {
        "model": "scripted",
        "messages": stack,
        "tools": [{"type": "function", "function": SPLIT_BILL}],
    }
    while True:
        reply = client.post("/chat/completions", json=request).json()["choices"][0]["message"]
        stack.append(reply)
        if "tool_calls" not in reply:
            return str(reply["content"])
        for call in reply["tool_calls"]:
            result = split_bill(**json.loads(call["function"]["arguments"]))
            stack.append({"role": "tool", "tool_call_id": call["id"], "content": json.dumps(result)})


if __name__ == "__main__":
    with httpx.Client(base_url=sys.argv[1], trust_env=False) as client:
        print(run_agent(client))
