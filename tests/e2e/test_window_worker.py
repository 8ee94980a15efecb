"""The window while its worker is busy, and what must not outlive an edit."""

import os
import signal
from pathlib import Path

import numpy as np
import pytest
from desktop import Desktop
from PIL import Image
from simulated import simulated
from window import HEIGHT, PICTURE, WIDTH, flat, noise, save_by_rename
from window_driver import FIRST_ROW_Y, PANEL_WIDTH, TRACK_LEFT

pytest_plugins = ["window"]

# With effort=1, each row takes milliseconds and the tall picture takes minutes.
SLOW = """kernel void slow(write_only image2d_t result,
                 float effort)  // 0..1 = 1
{
  float x = get_global_id(0);
  for (int i = 0; i < effort * 50000; ++i) x = sin(x) + 1;
  write_imagef(result, (int2)(get_global_id(0), get_global_id(1)), (float4)(1, x < 0, 0, 1));
}
"""
PAINT = "kernel void k(write_only image2d_t to) {{ write_imagef(to, (int2)(get_global_id(0), get_global_id(1)), {}); }}"
TALL = (16, 16000)
INSPECT = (60, 155)  # the heading of the section, with gray as the only filter


@pytest.fixture
def busy(view, tmp_path):
    """A window whose first run will not end while the test lasts."""
    (tmp_path / "slow.cl").write_text(SLOW)
    Image.new("RGB", TALL, (0, 0, 200)).save(tmp_path / "tall.png")
    return view("tall.png", "-f", "custom:slow.cl")


def test_the_input_is_shown_and_keys_work_during_the_first_run(busy):
    busy.shows(np.full((8, 8, 3), (0, 0, 200)))
    assert busy.command().endswith("-f custom:slow.cl")


def test_a_busy_sign_keeps_counting(busy):
    signs = set()
    top_of_the_canvas = (PANEL_WIDTH, 0, WIDTH, 70)
    busy.wait_until(lambda: signs.add(busy.grab(top_of_the_canvas).tobytes()) or len(signs) > 10, "a changing sign")


def test_an_edit_abandons_the_run(busy):
    def pull_the_slider():  # which is there once the kernel has compiled
        busy.drag((TRACK_LEFT + 20, FIRST_ROW_Y), (0, FIRST_ROW_Y))
        return "effort=0" in busy.command()

    busy.wait_until(pull_the_slider, "the slider")
    busy.shows(np.full((8, 8, 3), (255, 0, 0)))


def test_it_closes_in_the_middle_of_a_run(busy):
    busy.shows(np.full((8, 8, 3), (0, 0, 200)))
    with Desktop(busy) as desktop:
        desktop.close_window()
    assert busy.process.wait(60) == 0


@pytest.mark.parametrize("route", ["gl-sharing", "host-copy"])
def test_a_spin_on_an_expanding_canvas_stops_making_textures(clview, display, tmp_path, route):
    noise(tmp_path / PICTURE, size=(900, 500))
    env = simulated(display, sharing="works", trace=tmp_path / "trace")
    chain = ["-f", "rotate:0,canvas=expand", "-f", "box:1", "--spin", "9000", "--interop", route]
    clview(PICTURE, *chain, "--window", "640x360", "--no-vsync", "--frames", 150, env=env)
    frames = (tmp_path / "trace").read_text().split("swap\n")
    makers = ("glTexImage2D", "clCreateImage", "clCreateBuffer", "clCreateFromGLTexture")
    assert sum(any(call in makers for call in frame.split()) for frame in frames) < 25


def test_a_texture_with_room_to_spare_shows_the_exact_picture(view, applied):
    window = view(PICTURE, "-f", "rotate:45,canvas=expand,border=black")
    window.shows(applied("rotate:45,canvas=expand,border=black"))
    window.key(*["shift+Left"] * 3)
    window.shows(applied("rotate:90,canvas=expand,border=black"))


def test_undo_and_redo_keep_a_value_typed_past_its_range(view, clview):
    window = view(PICTURE, "-f", f"custom:{clview.root}/assets/custom/swirl.cl,twist=1000")
    window.key("k", "ctrl+z", "ctrl+shift+z", "ctrl+z")
    assert window.command().endswith("twist=1000")


@pytest.mark.parametrize("key", ["m", "Left"])
def test_verdicts_go_when_the_method_or_the_chain_changes(view, key):
    window = view(PICTURE, "-f", "gray")

    def green_pixels():
        red, green, blue = np.moveaxis(window.grab((0, 0, PANEL_WIDTH, HEIGHT)).astype(int), 2, 0)
        return int(((green > red + 60) & (green > blue + 30)).sum())

    window.click(*INSPECT)
    before = green_pixels()
    window.key("v")
    window.wait_until(lambda: green_pixels() > before, "a verdict")
    window.key(key)
    window.wait_until(lambda: green_pixels() == before, "the verdict to go")


def test_verify_compiles_in_a_child_process(view, display, tmp_path):
    env = simulated(display, trace=tmp_path / "trace") | own_cache(tmp_path)
    window = view(PICTURE, "-f", "box:1", env=env)
    window.key("v")
    window.says("verified: ")
    assert window.quit() == 0
    calls = (tmp_path / "trace").read_text()
    assert "clCreateProgramWithBinary" in calls
    assert "clCreateProgramWithSource" not in calls


def own_cache(folder):
    """clview's starts empty, and the driver's is shared with the other tests."""
    return {"XDG_CACHE_HOME": str(folder / "cache"), "POCL_CACHE_DIR": os.environ["XDG_CACHE_HOME"] + "/pocl"}


def children_of(process):
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(word) for path in lists for word in path.read_text().split()]


def test_a_killed_compiler_is_not_remembered_as_an_error(view, tmp_path):
    (tmp_path / "my.cl").write_text(PAINT.format("(float4)(1, 0, 0, 1)"))
    window = view(PICTURE, "-f", "custom:my.cl", env=own_cache(tmp_path))
    window.shows(flat(255, 0, 0))
    for child in window.wait_until(lambda: children_of(window.process), "a compiler"):
        os.kill(child, signal.SIGKILL)
    save_by_rename(tmp_path / "my.cl", PAINT.format("(float4)(0, 1, 0, 1)"))
    window.shows(flat(0, 255, 0))
