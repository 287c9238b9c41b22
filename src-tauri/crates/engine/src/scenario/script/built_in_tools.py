"""The simpler built-in tools again, for exported scripts. A test holds them against the Rust ones."""

import posixpath
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

FILES: dict[str, Any] = {}


def _to_cents(exact: Decimal) -> float:
    cents = exact.quantize(Decimal("0.01"), ROUND_HALF_UP)
    return int(cents) if cents == int(cents) else float(cents)


def calculate_total_with_tip(bill_amount: float, tip_rate: float) -> float:
    if not 0 <= tip_rate <= 1:
        raise ValueError(f"tip_rate must be between 0 and 1, not {tip_rate}. For 25%, pass 0.25.")
    if bill_amount < 0:
        raise ValueError(f"bill_amount cannot be negative, but it is {bill_amount}.")
    return _to_cents(Decimal(str(bill_amount)) * (1 + Decimal(str(tip_rate))))


def split_bill(total_amount: float, num_people: int) -> float:
    if num_people < 1:
        raise ValueError(f"num_people must be at least 1, not {num_people}.")
    if total_amount < 0:
        raise ValueError(f"total_amount cannot be negative, but it is {total_amount}.")
    return _to_cents(Decimal(str(total_amount)) / Decimal(str(num_people)))


def add_prices(prices: list[float]) -> float:
    return _to_cents(sum((Decimal(str(price)) for price in prices), Decimal()))


def _existing(path: str) -> str:
    if posixpath.normpath(path) not in FILES:
        raise ValueError(f"There is no file called {path}. List the files to see their paths.")
    return posixpath.normpath(path)


def list_files() -> dict[str, Any]:
    files = [
        {"path": path, "bytes": len(file.encode()) if isinstance(file, str) else file["bytes"]}
        for path, file in sorted(FILES.items())
    ]
    return {"source": "sample data", "files": files}


def read_file(path: str) -> dict[str, Any]:
    file = FILES[_existing(path)]
    if not isinstance(file, str):
        raise TypeError(f"{path} is a binary file, and has no text to read.")
    return {"source": "sample data", "text": file}


def write_file(path: str, text: str) -> str:
    FILES[posixpath.normpath(path)] = text
    return f"Wrote {posixpath.normpath(path)}."


def delete_file(path: str) -> str:
    del FILES[_existing(path)]
    return f"Deleted {posixpath.normpath(path)}."


def agent_finish(message: str) -> str:
    return message
