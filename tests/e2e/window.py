"""Fixtures for the tests that work a real window. They assert nothing, so: PYTEST_DONT_REWRITE"""

import os
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageGrab

sys.path.append(str(Path(__file__).parents[1] / "bench"))
import window_driver  # noqa: E402

WIDTH, HEIGHT = 640, 480
PICTURE = "picture.png"
UNCHANGED = ("-f", "rotate:0")


def load(path):
    return np.asarray(Image.open(path).convert("RGB"))


def noise(path, seed=1, size=(64, 48)):
    pixels = np.random.default_rng(seed).integers(0, 256, (size[1], size[0], 3), dtype=np.uint8)
    Image.fromarray(pixels).save(path)
    return pixels


def save_by_rename(path, text):
    draft = path.with_suffix(".draft")
    draft.write_text(text)
    os.replace(draft, path)


class Window(window_driver.Viewer):
    centre = ((window_driver.PANEL_WIDTH + WIDTH) // 2, HEIGHT // 2)

    def grab(self, box=(0, 0, WIDTH, HEIGHT)):
        return np.asarray(ImageGrab.grab(box, xdisplay=self.env["DISPLAY"]))

    def picture(self, width=64, height=48):
        """What is on the screen where a picture of this size lies at 1:1."""
        left, top = self.centre[0] - width // 2, self.centre[1] - height // 2
        return self.grab((left, top, left + width, top + height))

    def shows(self, expected, tolerance=0):
        height, width = expected.shape[:2]
        self.wait_until(lambda: np.abs(self.picture(width, height) - expected.astype(int)).max() <= tolerance, "pixels")

    def title(self):
        return self.xdotool("getwindowname", self.id)

    def says(self, text, times=1):
        self.wait_until(lambda: self.log().count(text) >= times, repr(text))

    def command(self):
        """The command line that it copies, once every earlier key has been handled."""
        count = self.log().count("copied: ")
        self.key("ctrl+c")
        self.says("copied: ", count + 1)
        return self.log().rsplit("copied: ", 1)[1].splitlines()[0]

    def settle(self):
        """Returns after a frame has seen the mouse as it is now."""
        self.command()
        self.command()

    def click(self, x, y, button=1):
        self.move(x, y)
        self.settle()
        self.xdotool("click", button)
        self.settle()

    def drag(self, start, end):
        self.move(*start)
        self.settle()
        self.xdotool("mousedown", 1)
        self.settle()
        self.move(*end)
        self.settle()
        self.xdotool("mouseup", 1)
        self.settle()

    def type_into(self, x, y, text):
        """While a field has the keyboard, settle cannot be used."""
        field = (x - 40, y - 10, x + 28, y + 10)
        self.move(x, y)
        self.settle()
        for step in (("click", 1), ("type", text), ("key", "Return")):
            before = self.grab(field)
            self.xdotool(*step)
            self.wait_until(lambda: (self.grab(field) != before).any(), f"the field to take {step}")
            self.still(field)

    def open(self, name):
        canvas = (window_driver.PANEL_WIDTH, 60, WIDTH, 120)
        before = self.grab(canvas)
        self.key("ctrl+o")
        self.wait_until(lambda: (self.grab(canvas) != before).any(), "the dialog")
        self.still(canvas)
        self.xdotool("type", name)
        self.key("Return")
        self.wait_until(lambda: (self.grab(canvas) == before).all(), "the dialog to close")

    def still(self, box):
        """Waits until that part of the window has stopped changing."""

        def unchanged():
            before = self.grab(box)
            time.sleep(0.15)
            return (self.grab(box) == before).all()

        self.wait_until(unchanged, "a still window")


@pytest.fixture
def view(clview, display, tmp_path):
    """Opens a window at 1:1. PICTURE is there to be named."""
    noise(tmp_path / PICTURE)
    with ExitStack() as windows:

        def start(*arguments, env=None, **options):
            command = [clview.path, "--window", f"{WIDTH}x{HEIGHT}", *map(str, arguments)]
            window = windows.enter_context(Window(command, tmp_path, {"DISPLAY": display, **(env or {})}, **options))
            window.move(WIDTH - 2, HEIGHT // 2)
            window.key("1")
            return window

        yield start


@pytest.fixture
def applied(clview, tmp_path):
    """What `apply` makes of PICTURE with these filters."""

    def run(*filters):
        clview("apply", PICTURE, "-o", "applied.png", *(word for text in filters for word in ("-f", text)))
        return load(tmp_path / "applied.png")

    return run
