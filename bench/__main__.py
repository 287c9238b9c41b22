"""Measures Passlight beside its peers, and says whether each goal holds.

A missed goal is a result. The exit status is 1 only if a benchmark could not show that its work was done.
"""

import argparse
import json
import sys
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from . import importing, library, model, opening, passes, prefix, size, start
from .parts import report
from .parts.figures import Figure
from .parts.plan import FULL, QUICK, Plan

BENCHMARKS: dict[str, Callable[[Plan, Path], list[Figure]]] = {
    "passes": passes.measure,
    "import": importing.measure,
    "size": size.measure,
    "open": opening.measure,
    "library": library.measure,
    "start": start.measure,
    "model": model.measure,
    "prefix": prefix.measure,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; by default all")
    add("--json", action="store_true", help="print JSON, with every sample")
    add("--quick", action="store_true", help="small sizes and local:tiny, to try the benchmarks themselves")
    add("--million", action="store_true", help="import ten times the spans too: a million, in 1.7 GB")
    add("--repeats", type=int, metavar="N", help="how often each figure is taken")
    add("--scratch", type=Path, metavar="FOLDER", help="where traces and data folders are made")
    add("--list", action="store_true", help="only print the names of those that would run")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark called {unknown[0]}. Choose from {', '.join(BENCHMARKS)}.")
    if arguments.repeats is not None and arguments.repeats < 1:
        parser.error("--repeats must be at least 1.")
    return arguments


def plan_from(arguments: argparse.Namespace) -> Plan:
    plan = replace(QUICK if arguments.quick else FULL, imports_tenfold=arguments.million)
    if arguments.repeats:
        return replace(plan, repeats=arguments.repeats, model_repeats=arguments.repeats)
    return plan


def main() -> int:
    arguments = parse_arguments()
    names = arguments.names or list(BENCHMARKS)
    if arguments.list:
        print(*names)
        return 0

    plan = plan_from(arguments)
    results: report.Results = {}
    failed: list[str] = []
    for name in names:
        print(f"==> Measuring {name}", file=sys.stderr)
        with TemporaryDirectory(prefix=f"{name}-", dir=arguments.scratch) as folder:
            try:
                results[name] = BENCHMARKS[name](plan, Path(folder).resolve())
            except Exception:  # noqa: BLE001 (the other figures took long, and are still good)
                traceback.print_exc()
                failed.append(name)

    if arguments.json:
        print(json.dumps(report.as_json(results, plan) | {"failed": failed}, indent=2))
    else:
        print(report.as_table(results))
    if arguments.quick:
        print("These are the quick sizes. The goals are meant for the full ones.", file=sys.stderr)
    if failed:
        print(f"error: No figures for {', '.join(failed)}. The reasons are above.", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
