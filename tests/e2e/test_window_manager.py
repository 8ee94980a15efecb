"""The window under a real X11 window manager, and under other keyboard layouts."""

import os
import subprocess

import numpy as np
import pytest
from conftest import private_display
from desktop import Desktop
from window import HEIGHT, PICTURE, UNCHANGED, WIDTH, noise
from window_driver import PANEL_WIDTH, last_frame

pytest_plugins = ["window"]

# What types 1 and +, as X11 keycodes. 50 is Shift.
KEYS = {"fr": ("50+10", "50+21"), "ch": ("10", "50+10"), "de": ("10", "35")}
UNDECORATED = """<openbox_config xmlns="http://openbox.org/3.4/rc">
<applications><application class="clview"><decor>no</decor></application></applications></openbox_config>"""


@pytest.fixture
def display(tmp_path):
    """A display of its own, since these tests change it."""
    (tmp_path / "rc.xml").write_text(UNDECORATED)
    with private_display() as name:
        command = ["openbox", "--config-file", tmp_path / "rc.xml", "--startup", "echo ready"]
        with subprocess.Popen(command, env=os.environ | {"DISPLAY": name}, stdout=subprocess.PIPE) as openbox:
            assert b"ready\n" in openbox.stdout
            yield name
            openbox.kill()


def test_minimise_cover_resize_and_paste(view, display, tmp_path):
    def presents():
        return last_frame(tmp_path / "s.csv")[6:7] != ["0.000"]

    pixels = noise(tmp_path / PICTURE)
    window = view(PICTURE, *UNCHANGED, "--stats", "s.csv")
    window.shows(pixels)
    command = window.command()

    window.xdotool("windowminimize", "--sync", window.id)
    window.wait_until(lambda: not presents(), "a frame that is not shown")
    paste = ["xclip", "-o", "-selection", "clipboard"]
    assert subprocess.run(paste, env=window.env, capture_output=True, text=True, timeout=60).stdout == command
    window.xdotool("windowactivate", "--sync", window.id)
    window.wait_until(presents, "a frame that is shown")

    with Desktop(window) as desktop:
        desktop.cover(WIDTH, HEIGHT)
        window.wait_until(lambda: not window.picture().any(), "the cover")
    window.shows(pixels)

    window.xdotool("windowsize", window.id, WIDTH + 200, HEIGHT + 100)
    window.centre = ((PANEL_WIDTH + WIDTH + 200) // 2, (HEIGHT + 100) // 2)
    window.shows(pixels)
    assert window.quit() == 0


def test_full_screen_and_the_least_size(view, tmp_path):
    def takes_size(width, height):
        window.wait_until(lambda: f"{width}x{height}" in window.xdotool("getwindowgeometry", window.id), "its size")
        window.centre = ((PANEL_WIDTH + width) // 2, height // 2)
        window.shows(pixels)

    pixels = noise(tmp_path / PICTURE)
    window = view(PICTURE, *UNCHANGED)
    for way_back in ("F11", "Escape"):
        window.key("F11")
        takes_size(*map(int, window.xdotool("getdisplaygeometry").split()))
        window.key(way_back)
        takes_size(WIDTH, HEIGHT)
    window.xdotool("windowsize", window.id, 100, 100)
    takes_size(480, 360)
    assert window.quit() == 0


@pytest.mark.parametrize("layout", KEYS)
def test_one_and_plus_follow_the_keyboard_layout(view, display, tmp_path, layout):
    one, plus = KEYS[layout]
    pixels = noise(tmp_path / PICTURE)
    window = view(PICTURE, *UNCHANGED)
    subprocess.run(["setxkbmap", "-display", display, layout], check=True)
    window.shows(pixels)
    for _ in range(2):
        window.key(plus)
        window.wait_until(lambda: not np.array_equal(window.picture(), pixels), "the zoom")
        assert window.picture(72, 54)[0].max() > 40, "the picture is larger, and covers the dark backdrop there"
        window.key(one)
        window.shows(pixels)
