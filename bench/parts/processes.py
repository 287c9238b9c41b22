"""Runs other programs, and measures their time and memory."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile

from .checks import require

Command = Sequence[str | Path]
Environment = Mapping[str, str]

KIBIBYTE = 1024


@dataclass(frozen=True)
class Finished:
    seconds: float
    peak_bytes: int
    printed: str


def run(command: Command, environment: Environment | None = None) -> Finished:
    """Times a whole process, from before its start until after its exit."""
    # Files, since reading a pipe would wake this process while the other is being timed.
    with TemporaryFile("w+") as printed, TemporaryFile("w+") as errors, NamedTemporaryFile("w+") as peak:
        # A child's peak memory starts at its parent's, so the parent must be a small program.
        timed = ["/usr/bin/time", "--format=%M", f"--output={peak.name}", *command]
        began = time.perf_counter()
        status = subprocess.call(
            timed, env=environment, stdin=subprocess.DEVNULL, stdout=printed, stderr=errors
        )
        seconds = time.perf_counter() - began
        printed.seek(0)
        errors.seek(0)
        require(status == 0, f"{' '.join(map(str, command))} ended with status {status}.\n{errors.read()}")
        return Finished(seconds, int(peak.read()) * KIBIBYTE, printed.read())


def run_peer(name: str, *arguments: str | Path) -> Finished:
    return run([sys.executable, "-m", f"bench.peers.{name}", *arguments])


@contextmanager
def running(command: Command, environment: Environment | None = None) -> Iterator[subprocess.Popen[str]]:
    """Keeps a program running for a `with` block, and then ends it with all that it started."""
    with (
        TemporaryFile("w+") as errors,
        subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            # Greetings and warnings, which are shown only if something goes wrong.
            stderr=errors,
            text=True,
            start_new_session=True,
        ) as process,
    ):
        try:
            yield process
        except Exception:
            errors.seek(0)
            sys.stderr.write(errors.read())
            raise
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def first_line(process: subprocess.Popen[str]) -> str:
    line = process.stdout.readline().strip() if process.stdout else ""
    require(line != "", f"{process.args!r} ended without a word.")
    return line


def process_tree(pid: int) -> list[int]:
    """A process and all its descendants."""
    tree = [pid]
    for children_of_thread in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(FileNotFoundError, ProcessLookupError):  # The thread has ended meanwhile.
            for child in children_of_thread.read_text().split():
                tree += process_tree(int(child))
    return tree


def program_name(pid: int) -> str:
    return Path(f"/proc/{pid}/exe").resolve().name


def proportional_bytes(pid: int) -> int:
    """The PSS: resident memory, with each shared page divided among the processes that share it."""
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) * KIBIBYTE
