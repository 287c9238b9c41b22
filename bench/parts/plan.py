"""How much work each benchmark does."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    repeats: int
    # Fewer, since each takes minutes.
    model_repeats: int
    passes: int
    imported_spans: int
    opened_spans: tuple[int, int]
    key_presses: int
    library_runs: int
    model: str
    imports_tenfold: bool = False


FULL = Plan(
    repeats=7,
    model_repeats=3,
    passes=200,
    imported_spans=100_000,
    opened_spans=(2_000, 100_000),
    key_presses=40,
    library_runs=100_000,
    model="local:starter",
)

QUICK = Plan(
    repeats=2,
    model_repeats=1,
    passes=20,
    imported_spans=1_000,
    opened_spans=(100, 1_000),
    key_presses=10,
    library_runs=200,
    model="local:tiny",
)
