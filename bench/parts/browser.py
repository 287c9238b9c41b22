"""Runs a script that drives a headless Chromium."""

import json
import os
import shutil
from pathlib import Path

from . import processes
from .checks import require


def drive(script: Path, **job: str | int) -> str:
    """Gives the script its job as JSON, and returns what it prints."""
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    require(browser is not None, "Chromium is missing. Install it, or set CHROMIUM.")
    return processes.run(["node", script, json.dumps({"browser": browser, **job})]).printed
