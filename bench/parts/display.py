"""A virtual screen with a D-Bus session of its own, and a way to wait for a window's title on it."""

import re
import select
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from Xlib import X
from Xlib.display import Display
from Xlib.error import BadWindow, CatchError
from Xlib.xobject.drawable import Window

from .checks import require
from .processes import Environment, first_line, running

PATIENCE_SECONDS = 60


@contextmanager
def virtual_desktop(environment: Environment) -> Iterator[Environment]:
    """Gives the environment for a program that is to appear on it."""
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset"]
    session = ["dbus-run-session", "--", "sh", "-c", "echo $DBUS_SESSION_BUS_ADDRESS; exec sleep infinity"]
    with running(screen) as server:
        on_screen = {**environment, "DISPLAY": f":{first_line(server)}", "GDK_BACKEND": "x11"}
        with running(session, on_screen) as bus:
            yield on_screen | {"DBUS_SESSION_BUS_ADDRESS": first_line(bus)}


class TitleWatch:
    """Hears of the windows that open after it was made. It sleeps until the X server has news."""

    def __init__(self, display_name: str) -> None:
        self.display = Display(display_name)
        self.title_property = self.display.intern_atom("_NET_WM_NAME")
        self.display.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self.display.sync()

    def close(self) -> None:
        self.display.close()

    def wait_for(self, title: str) -> Window:
        """Gives the first window whose whole title matches this pattern."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            while not self.display.pending_events():
                left = deadline - time.monotonic()
                require(left > 0, f"No window's title matched {title!r} in {PATIENCE_SECONDS} seconds.")
                select.select([self.display], [], [], left)
            event = self.display.next_event()
            window: Window = event.window
            if event.type == X.CreateNotify:
                window.change_attributes(event_mask=X.PropertyChangeMask, onerror=CatchError(BadWindow))
            elif event.type != X.PropertyNotify or event.atom != self.title_property:
                continue
            if re.fullmatch(title, self.title_of(window)):
                return window

    def title_of(self, window: Window) -> str:
        with suppress(BadWindow):  # GTK opens and closes helper windows.
            if title := window.get_full_property(self.title_property, X.AnyPropertyType):
                return bytes(title.value).decode()
        return ""
