"""Writes the figures as a Markdown table, or as JSON."""

import os
import platform
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import median

from .figures import Figure
from .plan import Plan

Results = dict[str, list[Figure]]

HEADINGS = ["Benchmark", "Figure", "Passlight", "Peer", "Ratio", "Goal", "Holds"]
VERDICTS = {True: "yes", False: "NO", None: ""}


def as_table(results: Results) -> str:
    rows = [[name, *cells_of(figure)] for name, figures in results.items() for figure in figures]
    widths = [max(map(len, column)) for column in zip(HEADINGS, *rows)]
    rule = ["-" * width for width in widths]
    lines = [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in [HEADINGS, rule, *rows]]
    return "\n".join([*lines, "", f"Medians, with the lowest and the highest sample. {describe_machine()}."])


def as_json(results: Results, plan: Plan) -> dict[str, object]:
    figures = [
        {
            "benchmark": name,
            **asdict(figure),
            "median": median(figure.samples),
            "ratio": figure.ratio,
            "holds": figure.holds,
        }
        for name, figures in results.items()
        for figure in figures
    ]
    return {"machine": describe_machine(), "plan": asdict(plan), "figures": figures}


def cells_of(figure: Figure) -> list[str]:
    peer, goal, unit = figure.peer, figure.goal, figure.unit
    return [
        figure.name,
        with_spread(figure.samples, unit),
        f"{peer.name}: {with_spread(peer.samples, unit)}" if peer else "",
        f"{figure.ratio:.2f}×" if peer else "",
        f"{goal.relation} {rounded(goal.bound)}{'×' if peer else ' ' + unit}" if goal else "",
        VERDICTS[figure.holds],
    ]


def with_spread(samples: Sequence[float], unit: str) -> str:
    lowest, highest = rounded(min(samples)), rounded(max(samples))
    spread = "" if lowest == highest else f" ({lowest}–{highest})"
    return f"{rounded(median(samples))} {unit}{spread}"


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def describe_machine() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = named[1] if named else platform.machine()
    return f"{len(os.sched_getaffinity(0))} cores of {processor}, Python {platform.python_version()}"
