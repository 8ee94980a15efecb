"""Folders, pages, the file dialogs, Esc and --resume."""

import json
import os
from pathlib import Path

import numpy as np
from PIL import Image
from test_pages import save_pages
from window import PICTURE, UNCHANGED, load, noise
from window_driver import FIRST_ROW_Y, ROW_PITCH

pytest_plugins = ["window"]


def test_a_folder_opens_in_natural_order_and_pages_are_stepped_through(view, tmp_path):
    (tmp_path / "roll").mkdir()
    (tmp_path / "roll/1.png").write_text("damaged")
    (tmp_path / "roll/notes.txt").write_text("no picture")
    pages, last = save_pages(tmp_path / "roll/2.tif"), noise(tmp_path / "roll/10.png", 10)
    window = view("roll", *UNCHANGED)
    window.shows(pages[0])
    window.key("Next", "Next")
    window.shows(pages[2])
    window.key("Next")
    window.shows(last)


def test_a_name_typed_before_the_dialog_is_drawn_arrives_whole(view, tmp_path):
    other = noise(tmp_path / "other.png", 2)
    window = view(PICTURE, *UNCHANGED)
    window.xdotool("key", "--delay", 2, "ctrl+o", *"otherx", "BackSpace", "y", "BackSpace", "period", *"png", "Return")
    window.shows(other)


def test_the_dialogs_start_in_the_pictures_folder_and_need_no_mouse(view, clview, tmp_path):
    (tmp_path / "roll").mkdir()
    first, second, third = (noise(tmp_path / f"roll/{name}.png", seed) for seed, name in enumerate("ace"))
    (tmp_path / "roll/b.txt").write_text("no weights")
    window = view("roll/a.png", *UNCHANGED)
    window.key("Prior")
    window.shows(third)
    for key in ("ctrl+o", "Down", "Down", "Down", "Return"):
        window.key(key)
        window.settle()
    window.shows(second)

    window.key("ctrl+shift+s")
    window.settle()
    window.xdotool("type", "small.jpg")
    window.settle()
    window.key("Tab")
    window.settle()
    window.enter("15")
    window.key("Return")
    window.says("saved roll/small.jpg")
    clview("apply", "roll/c.png", "-o", "small.jpg", "--quality", 15)
    assert (tmp_path / "roll/small.jpg").read_bytes() == (tmp_path / "small.jpg").read_bytes()


def test_escape_closes_an_error_box_before_it_quits(view):
    window = view(PICTURE, "-f", "crop:60x40", "-f", "box:19,border=crop")
    window.settle()
    calm = window.grab()[-60:, 350:]
    window.type_into(300, FIRST_ROW_Y + ROW_PITCH, "20")
    window.says("leaves nothing")
    window.open("missing.png")
    window.says("missing.png")
    window.key("Escape")
    window.wait_until(lambda: np.array_equal(window.grab()[-60:, 350:], calm), "the box to go")
    assert "-f crop:20x40" in window.command()


def test_resume_brings_a_killed_session_back_from_any_folder(view, clview, display, tmp_path):
    assert "no session" in clview("--resume", env={"DISPLAY": display}, status=1).stderr
    (tmp_path / "wé ights.txt").write_text("1 2 1")
    window = view(PICTURE, "--linear", "-f", "gray", "-f", "convolve:file=wé ights.txt")
    window.click(20, FIRST_ROW_Y - ROW_PITCH)
    window.key("Left")
    kept = Path(os.environ["XDG_STATE_HOME"]) / "clview/session.json"
    window.wait_until(lambda: kept.exists() and "rotate:1" in kept.read_text(), "the edit to be kept")
    window.process.kill()
    clview("-f", "crop:5000x5000", env={"DISPLAY": display}, status=1)

    (tmp_path / "elsewhere").mkdir()
    clview("--resume", "--frames", 1, "--stats", "f.json", env={"DISPLAY": display}, cwd=tmp_path / "elsewhere")
    (frame,) = json.loads((tmp_path / "elsewhere/f.json").read_text())["frames"]
    assert (frame["chain"], frame["width"]) == (f"rotate:1 | convolve:file={tmp_path}/wé ights.txt", 64)

    (tmp_path / "wé ights.txt").unlink()
    window = view("--resume")
    window.says("convolve is bypassed")
    window.click(20, FIRST_ROW_Y + 2 * ROW_PITCH + 8)
    assert window.command().endswith("--linear -f rotate:1 -f gray")


def test_a_stage_collapses(view):
    window = view(PICTURE, "-f", "box:1", "-f", "dilate:1")
    window.click(60, FIRST_ROW_Y - ROW_PITCH)
    window.type_into(300, FIRST_ROW_Y + ROW_PITCH + 8, "2")
    assert window.command().endswith("-f box:1 -f dilate:2")


def test_the_crop_is_drawn_moved_and_resized_on_the_picture(view, tmp_path):
    pixels = noise(tmp_path / "large.png", size=(200, 160))
    window = view("large.png", *UNCHANGED)
    left, top = window.centre[0] - 100, window.centre[1] - 80
    window.key("c")
    for start, end in (((120, 100), (20, 30)), ((60, 60), (70, 55)), ((130, 60), (150, 20))):
        window.drag((left + start[0], top + start[1]), (left + end[0], top + end[1]))
    window.key("Return", "ctrl+Left", "ctrl+Right")
    assert window.command().endswith("-f rotate:0 -f crop:120x70,x=30,y=25")
    window.shows(pixels[25:95, 30:150])
    window.key("ctrl+s")
    window.says("saved ")
    assert np.array_equal(load(tmp_path / "large-filtered.png"), Image.fromarray(pixels).crop((30, 25, 150, 95)))
