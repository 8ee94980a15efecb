"""The window as a Wayland client, under a headless sway."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest
from conftest import PROGRAM
from PIL import Image
from window import noise, window_driver

CONFIG = "output HEADLESS-1 resolution 1280x960\ndefault_border none\nxwayland disable\n"
SCANCODES = {"1": 2, "c": 46}
# sway refuses to run as root.
UNPRIVILEGED = {"user": 65534, "group": 65534} if os.geteuid() == 0 else {}


def glfw_for_wayland():
    """GLFW 3.3 has a separate build for Wayland, which `./dev test` unpacks. Later ones need none."""
    unpacked = PROGRAM.parent.glob("unpacked/wayland/usr/lib/*-linux-gnu")
    return {"LD_LIBRARY_PATH": os.environ.get("WAYLAND_GLFW_FOLDER") or ":".join(map(str, unpacked))}


class Sway:
    def __init__(self, env):
        self.env = env

    def run(self, *command):
        done = subprocess.run(command, env=os.environ | self.env, capture_output=True, check=True, timeout=60)
        return done.stdout.decode()

    def windows(self):
        (output,) = [node for node in json.loads(self.run("swaymsg", "-t", "get_tree"))["nodes"] if node.get("active")]
        return [window for workspace in output["nodes"] for window in workspace["nodes"] if window["focused"]]

    def press(self, key, *modifiers):
        """wtype numbers keys as it meets them, and GLFW goes by the number, so other keys are released first."""
        padding = [word for number in range(1, SCANCODES[key]) for word in ("-p", f"U{0x4E00 + number:X}")]
        held = [word for modifier in modifiers for word in ("-M", modifier)]
        self.run("wtype", *padding, *held, "-k", key)

    def middle(self, folder, width, height, panel_width):
        """The pixels in the middle of what the panel leaves free."""
        self.run("grim", folder / "screen.png")
        screen = np.asarray(Image.open(folder / "screen.png").convert("RGB"))
        left, top = (screen.shape[1] + panel_width - width) // 2, (screen.shape[0] - height) // 2
        return screen[top : top + height, left : left + width]


@pytest.fixture
def sway():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "config").write_text(CONFIG)
        os.chown(folder, UNPRIVILEGED.get("user", -1), -1)
        env = {"XDG_RUNTIME_DIR": name, "SWAYSOCK": f"{name}/sway", "WAYLAND_DISPLAY": "wayland-1"}
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}
        command = ["sway", "--unsupported-gpu", "-c", folder / "config"]
        with subprocess.Popen(command, env=os.environ | env | headless, **UNPRIVILEGED) as process:
            while not ((folder / "sway").exists() and (folder / "wayland-1").exists()):
                assert process.poll() is None, "sway did not start"
                time.sleep(0.02)
            # A keyboard that stays, so that the window keeps the focus between the others.
            with subprocess.Popen(["wtype", "-s", "600000"], env=os.environ | env) as keyboard:
                yield Sway(env)
                keyboard.kill()
            process.terminate()


@pytest.fixture
def view(clview, sway, tmp_path):
    def start(*arguments):
        env = sway.env | glfw_for_wayland()
        started.append(window_driver.Viewer([clview.path, "picture.png", *arguments], tmp_path, env))
        started[0].wait_until(sway.windows, "the window")
        return started[0]

    started = []
    yield start
    for window in started:
        window.__exit__()


def test_a_hidden_window_still_records_pastes_and_quits(view, sway, tmp_path):
    noise(tmp_path / "picture.png")
    window = view("-f", "rotate:0", "--stats", "s.csv")
    window.wait_until(lambda: window_driver.read_frames(tmp_path / "s.csv"), "a frame")
    sway.press("c", "ctrl")
    window.wait_until(lambda: "copied: " in window.log(), "the copy")

    sway.run("swaymsg", "workspace", "2")
    before = len(window_driver.read_frames(tmp_path / "s.csv"))
    window.wait_until(lambda: len(window_driver.read_frames(tmp_path / "s.csv")) > before + 20, "hidden frames")
    assert "-f rotate:0" in sway.run("wl-paste")
    assert window.quit() == 0


def test_the_picture_is_exact_through_keys_hiding_scaling_and_resizing(view, sway, tmp_path):
    def shows(expected, panel_width=window_driver.PANEL_WIDTH):
        height, width = expected.shape[:2]
        window.wait_until(lambda: np.array_equal(sway.middle(tmp_path, width, height, panel_width), expected), "pixels")

    pixels = noise(tmp_path / "picture.png")
    window = view("-f", "rotate:0")
    old_glfw = "libglfw.so.3.3" in Path(f"/proc/{window.process.pid}/maps").read_text()
    assert sway.windows()[0]["app_id"] == "clview" or old_glfw, "GLFW 3.3 cannot set it"
    sway.press("1")
    shows(pixels)

    sway.run("swaymsg", "workspace", "2")
    pixels = noise(tmp_path / "picture.png", seed=2)
    time.sleep(1)  # so that it finds out that it is hidden; the test passes without
    sway.run("swaymsg", "workspace", "1")
    shows(pixels)

    sway.run("swaymsg", "output HEADLESS-1 resolution 1600x1000 scale 2")
    shows(pixels, 2 * window_driver.PANEL_WIDTH)
