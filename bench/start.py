"""Starting the window, against an empty Tauri window.

The time runs from starting the program until it says by its title that it is ready: Passlight once it has
painted the example, and the empty window once it has painted a frame. The memory is the PSS of the program and
all its descendants, WebKit's included, two seconds later.

All run under Xvfb in one D-Bus session, without compositing. They take turns, after one round that does not
count and fills the caches of files and fonts. Passlight has a new data folder each time, as at a first start.

The still shows how far a quicker script or a smaller program could go. It is the empty window with the finished
HTML, styles and fonts of Passlight's first screen, and none of its script, menus or engine.
"""

import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from .parts.browser import drive
from .parts.checks import require
from .parts.display import TitleWatch, virtual_desktop
from .parts.figures import MEGABYTE, Figure, Peer, at_most
from .parts.plan import Plan
from .parts.processes import Command, Environment, process_tree, program_name, proportional_bytes, running
from .parts.product import Passlight, binary

SETTLING_SECONDS = 2
PEER = "empty window"


@dataclass(frozen=True)
class Start:
    seconds: float
    megabytes: float


def measure(plan: Plan, scratch: Path) -> list[Figure]:
    environment = {
        **Passlight(scratch).environment,
        **{f"XDG_{kind}_HOME": str(scratch / kind.lower()) for kind in ["CACHE", "CONFIG", "DATA"]},
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        "NO_AT_BRIDGE": "1",
    }
    empty_window, still_page = binary("examples/empty_window"), save_still(scratch)
    ours, empty, still = [], [], []
    with virtual_desktop(environment) as desktop:
        for _ in range(1 + plan.repeats):
            as_new = {**desktop, "PASSLIGHT_HOME": str(Passlight(scratch).data_folder)}
            ours.append(start_once([binary("passlight-desktop")], ".* – Passlight", as_new))
            empty.append(start_once([empty_window], "Painted", desktop))
            still.append(start_once([empty_window, still_page], "Painted", desktop))
    del ours[0], empty[0], still[0]
    return [*figures_of("A steppable example", ours, empty), *figures_of("A still of it", still, empty)]


def figures_of(name: str, starts: list[Start], empty: list[Start]) -> list[Figure]:
    peer_time = Peer(PEER, [start.seconds for start in empty])
    peer_memory = Peer(PEER, [start.megabytes for start in empty])
    return [
        Figure(f"{name}, time", "s", [start.seconds for start in starts], peer_time, at_most(1.3)),
        Figure(f"{name}, memory", "MB", [start.megabytes for start in starts], peer_memory, at_most(1.25)),
    ]


def save_still(scratch: Path) -> Path:
    folder = scratch / "still"
    with Passlight(scratch).serving() as address:
        drive(Path(__file__).with_name("still.js"), address=address, folder=str(folder))
    require('role="slider"' in (folder / "index.html").read_text(), "The still has no timeline.")
    return folder


def start_once(command: Command, title_when_ready: str, desktop: Environment) -> Start:
    with closing(TitleWatch(desktop["DISPLAY"])) as watch:
        began = time.perf_counter()
        with running(command, desktop) as process:
            watch.wait_for(title_when_ready)
            seconds = time.perf_counter() - began
            time.sleep(SETTLING_SECONDS)
            tree = process_tree(process.pid)
            require("WebKitWebProcess" in map(program_name, tree), f"{command[0]} has no page's process.")
            megabytes = sum(map(proportional_bytes, tree)) / MEGABYTE
    # WebKit's processes take a moment to go, and would slow the next start.
    time.sleep(SETTLING_SECONDS)
    return Start(seconds, megabytes)
