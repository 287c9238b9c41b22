"""What a benchmark returns: samples, a peer's samples, and a goal for their medians."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Peer:
    name: str
    samples: Sequence[float]


@dataclass(frozen=True)
class Goal:
    relation: Literal["≤", "≥"]
    # A multiple of the peer's median if the figure has a peer, and otherwise in the figure's unit.
    bound: float


def at_most(bound: float) -> Goal:
    return Goal("≤", bound)


def at_least(bound: float) -> Goal:
    return Goal("≥", bound)


@dataclass(frozen=True)
class Figure:
    name: str
    unit: str
    samples: Sequence[float]
    peer: Peer | None = None
    goal: Goal | None = None

    @property
    def ratio(self) -> float | None:
        return median(self.samples) / median(self.peer.samples) if self.peer else None

    @property
    def holds(self) -> bool | None:
        if self.goal is None:
            return None
        value = median(self.samples) if self.ratio is None else self.ratio
        return value <= self.goal.bound if self.goal.relation == "≤" else value >= self.goal.bound
