"""The `passlight` command, kept away from the user's own runs, keys and servers."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from . import processes
from .checks import require, require_equal
from .processes import Finished
from .traces import Traces

Json = dict[str, Any]

OF_THE_USER = re.compile(r"^(OPENAI|ANTHROPIC|PASSLIGHT)_|_API_KEY$")


def binary(name: str) -> Path:
    path = Path(os.environ["PASSLIGHT_BIN_DIR"], name).resolve()
    require(path.exists(), f"{path} is missing. Build it, or unset PASSLIGHT_BIN_DIR.")
    return path


class Passlight:
    """Each has a new data folder. Only the downloaded models are the user's."""

    def __init__(self, scratch: Path, prefix_cache: Path | None = None) -> None:
        self.data_folder = Path(mkdtemp(prefix="data-", dir=scratch))
        self.environment = {
            **{name: value for name, value in os.environ.items() if not OF_THE_USER.search(name)},
            "PASSLIGHT_HOME": str(self.data_folder),
            "PASSLIGHT_KEYRING": "off",
            "PASSLIGHT_PREFIX_CACHE": str(prefix_cache or "off"),
        }

    def command(self, *arguments: str | Path) -> Finished:
        return processes.run([binary("passlight"), *arguments], self.environment)

    def ask(self, *arguments: str | Path) -> Json:
        answer: Json = json.loads(self.command(*arguments, "--json").printed)
        return answer

    def runs(self, *narrowing: str) -> list[Json]:
        return list(self.ask("list", *narrowing)["runs"])

    def steps(self, run: Json, kind: str) -> list[Json]:
        return [step for step in self.ask("show", run["id"])["steps"] if step["kind"] == kind]

    def whole_step(self, run: Json, step: Json) -> Json:
        """A model's step, with all that it was sent and its wire."""
        whole: Json = self.ask("show", run["id"], "--step", step["path"], "--wire")["steps"][0]
        return whole

    @contextmanager
    def serving(self) -> Iterator[str]:
        """Gives the app's address, which ends in its token."""
        with processes.running([binary("passlight"), "serve", "--port", "0"], self.environment) as server:
            yield next(word for word in processes.first_line(server).split() if word.startswith("http:"))

    def require_stored(self, runs: int, model_calls: int, tool_calls: int) -> list[Json]:
        stored = self.runs()
        require_equal("finished runs", sum(run["status"] == "finished" for run in stored), runs)
        require_equal("model calls", sum(run["model_calls"] for run in stored), model_calls)
        require_equal("tool calls", sum(run["tool_calls"] for run in stored), tool_calls)
        return stored

    def require_imported(self, traces: Traces) -> list[Json]:
        return self.require_stored(traces.runs, traces.model_calls, traces.tool_calls)

    def stored_bytes(self) -> int:
        return sum(path.stat().st_size for path in self.data_folder.rglob("*") if path.is_file())

    def remove(self) -> None:
        shutil.rmtree(self.data_folder)
