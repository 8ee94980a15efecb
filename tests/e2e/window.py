"""Fixtures for the tests that work a real window. They assert nothing, so: PYTEST_DONT_REWRITE"""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from desktop import Desktop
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


def flat(*colour):
    return np.full((48, 64, 3), colour)


def save_floats(path, pixels):
    height, width = pixels.shape[:2]
    path.write_bytes(f"PF\n{width} {height}\n-1\n".encode() + pixels[::-1].astype("<f4").tobytes())


def save_by_rename(path, text):
    draft = path.with_suffix(".draft")
    draft.write_text(text)
    os.replace(draft, path)


class Window(window_driver.Viewer):
    centre = ((window_driver.PANEL_WIDTH + WIDTH) // 2, HEIGHT // 2)

    def grab(self, box=(0, 0, WIDTH, HEIGHT)):
        return np.asarray(ImageGrab.grab(box, xdisplay=self.env["DISPLAY"]))

    def wait_until(self, *arguments):
        try:
            return super().wait_until(*arguments)
        except TimeoutError as error:
            Image.fromarray(self.grab()).save(self.folder / "timed-out.png")
            raise TimeoutError(f"{error}The screen is in {self.folder / 'timed-out.png'}") from None

    def picture(self, width=64, height=48):
        """What is on the screen where a picture of this size lies at 1:1."""
        left, top = self.centre[0] - width // 2, self.centre[1] - height // 2
        return self.grab((left, top, left + width, top + height))

    def shows(self, expected, tolerance=0):
        height, width = expected.shape[:2]
        self.wait_until(lambda: np.abs(self.picture(width, height) - expected.astype(int)).max() <= tolerance, "pixels")

    def send(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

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
        """Returns once the frames that earlier events call for are on the screen, however slow they are."""
        with Desktop(self) as desktop:
            for _ in range(5):
                desktop.ping()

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

    def enter(self, text):
        self.xdotool("type", "--", text)
        self.settle()
        self.key("Return")
        self.settle()

    def type_into(self, x, y, text):
        self.click(x, y)
        self.enter(text)

    def open(self, name):
        self.key("ctrl+o")
        self.settle()
        self.enter(name)


@pytest.fixture
def view(clview, display, tmp_path):
    """Opens a window at 1:1. PICTURE is there to be named."""
    noise(tmp_path / PICTURE)
    with ExitStack() as windows:

        def start(*arguments, env=None, **options):
            command = [clview.path, "--window", f"{WIDTH}x{HEIGHT}", *map(str, arguments)]
            window = windows.enter_context(Window(command, tmp_path, {"DISPLAY": display, **(env or {})}, **options))
            with Desktop(window) as desktop:
                desktop.repeat_keys(False)  # or a slow xdotool would press a key twice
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
