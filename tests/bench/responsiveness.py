#!/usr/bin/env python3
"""Measures how the window answers while a slow chain runs. Give it the chain as options. Needs DISPLAY and xdotool.

Prints how soon the window is up, how soon a key changes the panel on the screen, how often the window is redrawn
while the picture is dragged, and how soon it closes. The chain is run over and over, so the worker is never idle.
"""

import statistics
import tempfile
import time
from pathlib import Path

from window_driver import PANEL_WIDTH, Viewer, script_arguments
from Xlib import XK, X, display
from Xlib.ext import damage, xtest

SIZE = (1280, 720)


class Screen:
    """Sends input and reads pixels with no process in between, since starting xdotool takes longer than a redraw."""

    def __init__(self, viewer: Viewer) -> None:
        self.server = display.Display()
        self.window = self.server.create_resource_object("window", int(viewer.id))

    def send(self, kind: int, detail: int = 0, **position: int) -> None:
        xtest.fake_input(self.server, kind, detail, **position)
        self.server.sync()

    def strip(self, x: int, y: int, width: int) -> bytes:
        return bytes(self.window.get_image(x, y, width, 1, X.ZPixmap, 0xFFFFFF).data)

    def answer_ms(self) -> float:
        """From Tab, which hides or shows the panel, to other pixels where the panel's title is."""
        before = self.strip(0, 22, 100)
        key = self.server.keysym_to_keycode(XK.XK_Tab)
        start = time.perf_counter()
        self.send(X.KeyPress, key)
        self.send(X.KeyRelease, key)
        while self.strip(0, 22, 100) == before:
            if time.perf_counter() > start + 60:
                raise SystemExit("the window did not answer")
            time.sleep(0.001)
        return 1000 * (time.perf_counter() - start)

    def redraws_a_second(self, seconds: float) -> float:
        """Counts the server's reports of new contents while the pointer drags the picture."""
        self.server.damage_query_version()
        self.window.damage_create(damage.DamageReportRawRectangles)
        centre = {"x": (PANEL_WIDTH + SIZE[0]) // 2, "y": SIZE[1] // 2}
        self.send(X.MotionNotify, **centre)
        self.send(X.ButtonPress, 1)
        redraws = 0
        start = time.perf_counter()
        while (elapsed := time.perf_counter() - start) < seconds:
            self.send(X.MotionNotify, x=centre["x"] + round(200 * elapsed) % 200, y=centre["y"])
            time.sleep(0.004)
            while self.server.pending_events():
                event = self.server.next_event()
                redraws += event.type == self.server.extension_event.DamageNotify and event.area.y == 0
        self.send(X.ButtonRelease, 1)
        return redraws / elapsed


def main() -> None:
    parser = script_arguments(__doc__)
    parser.add_argument("--cold", action="store_true", help="start with empty kernel caches")
    parser.add_argument("--keys", type=int, default=40, help="how many key presses to time")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        caches = ("XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH") if arguments.cold else ()
        command = [arguments.program, arguments.image, "--window", "{}x{}".format(*SIZE), "--frames", "1000000"]
        start = time.perf_counter()
        with Viewer(command + arguments.options, Path(name), {cache: f"{name}/{cache}" for cache in caches}) as viewer:
            print(f"window up after {1000 * (time.perf_counter() - start):.0f} ms")
            screen = Screen(viewer)
            answers = []
            for _ in range(arguments.keys // 2 * 2):
                time.sleep(0.137)
                answers.append(screen.answer_ms())
            print(f"the panel answers a key in {statistics.median(answers):.1f} ms, at worst {max(answers):.1f} ms")
            print(f"{screen.redraws_a_second(3):.0f} redraws a second during a drag")
            start = time.perf_counter()
            status = viewer.quit()
            print(f"closed in {1000 * (time.perf_counter() - start):.0f} ms, with status {status}")
            print(viewer.log(), end="")


if __name__ == "__main__":
    main()
