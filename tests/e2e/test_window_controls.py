"""Keys and the mouse, judged by the pixels on the screen."""

import shlex
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from desktop import Desktop
from PIL import Image
from simulated import simulated
from window import HEIGHT, PICTURE, UNCHANGED, WIDTH, load, noise
from window_driver import FIRST_ROW_Y, PANEL_WIDTH, ROW_PITCH, TRACK_LEFT, TRACK_RIGHT, last_frame

pytest_plugins = ["window"]


def test_keys_edit_the_chain_and_can_be_undone(view, applied):
    rotate = "rotate:{},border=black"
    window = view(PICTURE, "-f", rotate.format(0), "-f", "convolve:sharpen")
    window.shows(applied("convolve:sharpen"), 1)
    window.key("shift+Left", "Right", "k")
    window.shows(applied(rotate.format(14), "convolve:emboss"), 1)
    window.key("ctrl+z", "ctrl+z")
    window.shows(applied(rotate.format(15), "convolve:sharpen"), 1)
    window.key("ctrl+shift+z")
    assert window.command().endswith("-f rotate:14,border=black -f convolve:sharpen")
    window.key("Escape")
    assert window.process.wait(60) == 0


def test_a_slider_drag_changes_the_picture_and_is_one_undo_step(view, applied):
    window = view(PICTURE, "-f", "box:1")
    window.drag(((TRACK_LEFT + TRACK_RIGHT) / 2, FIRST_ROW_Y), (TRACK_RIGHT + 30, FIRST_ROW_Y))
    window.shows(applied("box:100"), 1)
    window.key("ctrl+z")
    window.shows(applied("box:1"), 1)


def test_the_panel_reorders_bypasses_and_removes(view):
    window = view(PICTURE, "-f", "box:1", "-f", "gray")
    heading = FIRST_ROW_Y - ROW_PITCH
    window.click(293, heading)
    assert window.command().endswith(".png -f gray -f box:1")
    window.click(20, heading)
    assert window.command().endswith(".png -f box:1")
    window.click(316, heading)
    window.click(316, heading)
    assert window.command().endswith(".png")


def test_space_stops_the_default_spin_and_then_the_window_sleeps(view):
    window = view(PICTURE)
    assert window.title() == f"{PICTURE} - clview"
    first = window.command()
    assert first.endswith(",border=black -f gaussian:1.5 -f convolve:sharpen")
    window.wait_until(lambda: window.command() != first, "the spin")
    window.key("space")
    assert window.command() == window.command()

    def busy_ticks():
        pid = window.process.pid
        fields = Path(f"/proc/{pid}/task/{pid}/stat").read_text().rsplit(")", 1)[1].split()
        return int(fields[11]) + int(fields[12])

    def asleep():
        before = busy_ticks()
        time.sleep(0.5)
        return busy_ticks() == before

    window.wait_until(asleep, "sleep")


def test_split_original_difference_and_stage_views(view, applied, tmp_path):
    window = view(PICTURE, "-f", "box:2", "-f", "gray")
    original, result = load(tmp_path / PICTURE), applied("box:2", "gray")
    window.shows(result, 1)
    result = window.picture()

    window.key("s")
    x, y = window.centre
    # The rows of the divider's handle are left out.
    window.wait_until(lambda: (window.picture()[:8, :30] == original[:8, :30]).all(), "the original on the left")
    assert (window.picture()[:8, 34:] == result[:8, 34:]).all()
    window.drag((x, y + 60), (x + 100, y + 60))
    window.shows(original)
    window.key("s")
    window.shows(result)

    window.xdotool("keydown", "o")
    window.shows(original)
    window.xdotool("keyup", "o")
    window.shows(result)

    window.key("d")
    window.shows(np.minimum(np.abs(result.astype(int) - original) * 8, 255), 1)
    window.key("d", "Up")
    window.shows(applied("box:2"), 1)


def test_the_wheel_zooms_at_the_cursor_and_a_drag_pans(view, tmp_path):
    window = view(PICTURE, *UNCHANGED)
    original = load(tmp_path / PICTURE)
    window.shows(original)
    x, y = window.centre
    window.drag((x, y), (x + 20, y + 10))
    window.wait_until(lambda: (window.grab((x - 12, y - 14, x + 52, y + 34)) == original).all(), "the pan")
    window.xdotool("click", "--repeat", 10, "--delay", 1, 4)
    block = (x + 22, y + 12, x + 27, y + 17)
    window.wait_until(lambda: (window.grab(block) == original[24, 32]).all(), "one large pixel")


@pytest.mark.parametrize("side", [400, 1001, 2500])
def test_the_finest_detail_shrinks_to_flat_grey(view, tmp_path, side):
    Image.fromarray((np.indices((side, side)).sum(0) % 2 * 255).astype(np.uint8)).save(tmp_path / "fine.png")
    window = view("fine.png", *UNCHANGED)
    window.key("f")
    window.shows(np.full((200, 200, 3), 128), 3)


def test_hidden_colour_stays_hidden_over_the_checkerboard(view, tmp_path):
    pixels = np.zeros((1000, 1000, 4), np.uint8)
    pixels[..., 0] = 255
    pixels[::2, ::2] = (0, 0, 255, 255)
    Image.fromarray(pixels).save(tmp_path / "clear.png")
    window = view("clear.png", *UNCHANGED)
    window.key("f")
    window.settle()
    red, green, blue = window.picture().astype(int).transpose(2, 0, 1)
    assert (red == green).all() and np.abs(blue - green - 64).max() <= 2
    assert 10 < np.ptp(green) < 20


def test_a_save_equals_apply_and_never_replaces_a_file(view, clview, tmp_path):
    name = "it's 100% été, ##1.png"
    deep = np.random.default_rng(2).integers(0, 65536, (48, 64)).astype(np.uint16)
    Image.fromarray(deep).save(tmp_path / name)
    taken = tmp_path / name.replace(".png", "-filtered.png")
    taken.write_text("mine")
    window = view(name, "--linear", "-f", "rotate:10,canvas=expand", "-f", "convolve:weights=1,2,1;2,4,2;1,2,1")
    window.key("Up", "ctrl+s", "ctrl+e")
    window.says("saved ", 2)
    saved = taken.with_name(taken.stem + "-2.png").read_bytes()
    assert taken.read_text() == "mine"

    command = window.command()
    assert subprocess.check_output(["xclip", "-o", "-selection", "clipboard"], env=window.env, text=True) == command
    clview(*shlex.split(command)[1:])
    assert taken.with_name(taken.stem + "-3.png").read_bytes() == saved
    clview("apply", name, "-o", "by-chain.png", "--linear", "--chain", name.replace(".png", ".chain"))
    assert (tmp_path / "by-chain.png").read_bytes() == saved


def test_page_keys_step_through_images_and_past_a_broken_one(view, tmp_path):
    (tmp_path / "broken.png").write_bytes((tmp_path / PICTURE).read_bytes()[:200])
    other = noise(tmp_path / "other.png", 5, (40, 30))
    window = view(PICTURE, "broken.png", "other.png", *UNCHANGED)
    window.key("Next")
    window.says("broken.png")
    window.shows(load(tmp_path / PICTURE))
    window.key("Next")
    window.shows(other)
    assert "other.png" in window.title()


def test_files_are_opened_and_dropped_by_what_they_hold(view, tmp_path):
    (tmp_path / "steps.txt").write_text("# two steps\nbox:2\ngray\n")
    (tmp_path / "kernel.txt").write_text("1 2 1\n")
    (tmp_path / "junk").write_bytes(bytes(range(256)))
    (tmp_path / "été 100%.txt").write_bytes((tmp_path / PICTURE).read_bytes())
    window = view(PICTURE, "-f", "disc")
    window.open("steps.txt")
    assert window.command().endswith(".png -f box:2 -f gray")

    swirl = Path(__file__).parents[2] / "assets/custom/swirl.cl"
    with Desktop(window) as desktop:
        desktop.drop(tmp_path / "junk", tmp_path / "kernel.txt", tmp_path / "été 100%.txt", swirl)
    window.says("junk")
    window.wait_until(lambda: "100%.txt" in window.title(), "the new title")
    assert shlex.split(window.command())[-5::2] == ["gray", f"convolve:file={tmp_path}/kernel.txt", f"custom:{swirl}"]


def test_numbers_can_be_typed_and_a_bad_one_changes_nothing(view):
    window = view(PICTURE, "-f", "convolve:sharpen")
    window.type_into(125, FIRST_ROW_Y + 2 * ROW_PITCH, "0.25")
    window.type_into(220, FIRST_ROW_Y + ROW_PITCH, "1")
    assert window.command().endswith("convolve:weights=-1,5,-1")
    window.type_into(300, FIRST_ROW_Y + 3 * ROW_PITCH, "0")
    window.says("div cannot be 0")
    window.key("ctrl+z")
    assert window.command().endswith("'convolve:weights=0.25,-1,0;-1,5,-1;0,-1,0'")


def test_an_endless_number_is_not_taken(view):
    window = view(PICTURE, *UNCHANGED)
    window.type_into(300, FIRST_ROW_Y + ROW_PITCH, "1e999")
    window.key("space")
    window.wait_until(lambda: not window.command().endswith("rotate:0"), "the spin")
    assert "nan" not in window.log()


def test_a_held_key_is_one_undo_step(view):
    window = view(PICTURE, *UNCHANGED)
    with Desktop(window) as desktop:
        desktop.repeat_keys(True)
        window.xdotool("keydown", "Left", "sleep", 1, "keyup", "Left")
        desktop.repeat_keys(False)
    assert not window.command().endswith(("rotate:0", "rotate:1"))
    window.key("ctrl+z")
    assert window.command().endswith("rotate:0")


def test_the_keypad_zooms(view, tmp_path):
    window = view(PICTURE, *UNCHANGED)
    window.key("KP_Add", "plus", "KP_Subtract")
    window.shows(load(tmp_path / PICTURE).repeat(2, 0).repeat(2, 1))


def test_m_goes_on_past_a_method_that_cannot_run(view, display, tmp_path):
    noise(tmp_path / PICTURE, size=(120, 48))
    window = view(PICTURE, "-f", "gray", env=simulated(display, image_size=100))
    window.key("m")
    window.says("limit of 100x100")
    window.key("m", "m")
    assert "--method strips" in window.command()


def test_verify_reports_from_the_background(view):
    window = view(PICTURE)
    window.key("v")
    window.says("verified: 3 stages match the reference")


def test_methods_and_routes_switch_live(view, applied, display, tmp_path):
    driver = simulated(display, sharing="works", external_memory="works")
    window = view(PICTURE, "-f", "box:1", "--stats", "frames.csv", env=driver)
    expected = applied("box:1")
    for key, state in (
        ("1", ["gl-sharing", "strips"]),
        ("m", ["gl-sharing", "direct"]),
        ("i", ["external-memory", "direct"]),
        ("i", ["host-copy", "direct"]),
    ):
        window.key(key)
        window.wait_until(lambda: last_frame(tmp_path / "frames.csv")[7:9] == state, str(state))
        window.shows(expected, 1)


def test_sharing_that_fails_in_mid_run_falls_back(view, applied, display):
    driver = simulated(display, sharing="works", fail="clEnqueueAcquireGLObjects", fail_after=30)
    window = view(PICTURE, "-f", "box:1", "--stats", "frames.csv", env=driver)
    window.says("now using host-copy")
    window.shows(applied("box:1"), 1)


def test_a_chain_that_cannot_run_keeps_the_picture_and_the_chain(view, applied):
    window = view(PICTURE, "-f", "box:2,border=crop")
    expected = applied("box:2,border=crop")
    window.click(TRACK_RIGHT, FIRST_ROW_Y)
    window.says("crop leaves nothing")
    assert window.command().endswith("box:100,border=crop")
    window.shows(expected, 1)


def test_linear_light_is_encoded_for_the_screen(view, clview, tmp_path):
    clview("apply", PICTURE, "-o", "light.hdr")
    clview("apply", "light.hdr", "-o", "encoded.png", "--depth", 8)
    view("light.hdr", *UNCHANGED).shows(load(tmp_path / "encoded.png"), 1)


def test_tiny_sizes_and_a_hidden_panel_are_safe(view, tmp_path):
    window = view(PICTURE, *UNCHANGED)
    window.key("s", "g", "p", "h")
    for size in ((1, 1), (PANEL_WIDTH, 3), (5, HEIGHT), (WIDTH, HEIGHT)):
        window.xdotool("windowsize", "--sync", window.id, *size)
        window.settle()
    window.key("s", "g", "p", "h", "Tab")
    window.centre = (WIDTH // 2, HEIGHT // 2)
    window.shows(load(tmp_path / PICTURE))
