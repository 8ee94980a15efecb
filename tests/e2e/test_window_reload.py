"""Files that change under the window, and streams."""

import subprocess

import numpy as np
import pytest
from PIL import Image
from window import PICTURE, UNCHANGED, flat, load, noise, save_by_rename
from window_driver import FIRST_ROW_Y, ROW_PITCH, TRACK_RIGHT, resident_megabytes

pytest_plugins = ["window"]

KERNEL = """#include "tint.h"
kernel void paint(write_only image2d_t result,
                  float {argument})  // 0..1 = 0.2
{{
  write_imagef(result, (int2)(get_global_id(0), get_global_id(1)), (float4)({colour}, 1));
}}
"""


def test_a_kernel_reloads_and_survives_a_broken_save(view, tmp_path):
    source, header = tmp_path / "my.cl", tmp_path / "tint.h"
    header.write_text("#define TINT 0.0f\n")
    source.write_text(KERNEL.format(argument="level", colour="level, TINT, 0"))
    window = view(PICTURE, "-f", "custom:my.cl,level=0.8", "-f", "convolve:identity")
    window.shows(flat(204, 0, 0))

    save_by_rename(header, "#define TINT 1.0f\n")
    window.shows(flat(204, 255, 0))

    save_by_rename(source, KERNEL.format(argument="level", colour="level, TINT, mistake"))
    window.says("my.cl:5:")
    assert "mistake" in window.log()
    window.shows(flat(204, 255, 0))
    window.key("k", "k", "k")  # to the Laplacian: the rest of the chain is still live
    window.shows(flat(0, 0, 0))
    window.key("ctrl+z", "ctrl+z", "ctrl+z")

    source.write_text(KERNEL.format(argument="renamed", colour="0, TINT, renamed"))
    window.shows(flat(0, 255, 51))
    assert "level" not in window.command()


def test_an_argument_named_like_a_setting_wins_over_it(view, tmp_path):
    (tmp_path / "tint.h").write_text("")
    (tmp_path / "my.cl").write_text(KERNEL.format(argument="level", colour="level, 0, 0"))
    window = view(PICTURE, "-f", "custom:my.cl")
    window.shows(flat(51, 0, 0))
    window.click(245, FIRST_ROW_Y - ROW_PITCH)  # More settings
    save_by_rename(tmp_path / "my.cl", KERNEL.format(argument="border", colour="0, border, 0"))
    window.shows(flat(0, 51, 0))
    window.click(TRACK_RIGHT, FIRST_ROW_Y)
    assert window.command().endswith("-f custom:my.cl,border=1")
    window.shows(flat(0, 255, 0))


def test_a_weights_file_and_the_image_reload(view, applied, tmp_path):
    kernel = tmp_path / "kernel.txt"
    kernel.write_text("1\n")
    window = view(PICTURE, "-f", "convolve:file=kernel.txt")
    window.shows(load(tmp_path / PICTURE))
    window.shows(noise(tmp_path / PICTURE, 7))

    save_by_rename(kernel, "1 2\n3 oops\n")
    window.says("line 2")
    window.shows(load(tmp_path / PICTURE))
    kernel.write_text("1 0 0\n")
    window.shows(applied("convolve:file=kernel.txt"))


def test_the_memory_of_replaced_pictures_is_given_back(view, tmp_path):
    window = view(PICTURE, *UNCHANGED)

    def resident_on_showing(side):
        Image.new("RGB", (side, side), (side % 256, 0, 0)).save(tmp_path / "draft.png")
        (tmp_path / "draft.png").replace(tmp_path / PICTURE)
        window.shows(flat(side % 256, 0, 0))
        window.settle()
        return resident_megabytes(window.process.pid)

    first, *_ = map(resident_on_showing, [64, 2600, 2400, 2200, 66])
    # The smallest of the large ones takes 19.
    window.wait_until(lambda: resident_megabytes(window.process.pid) - first < 15, "the memory", 20)


@pytest.mark.parametrize("name", ["median", "bilateral", "swirl", "sobel-magnitude"])
def test_the_examples_do_what_they_say(clview, applied, tmp_path, name):
    pixels = noise(tmp_path / PICTURE).astype(float)
    around = np.lib.stride_tricks.sliding_window_view(np.pad(pixels, ((1, 1), (1, 1), (0, 0)), "edge"), (3, 3), (0, 1))
    example = f"custom:{clview.root}/assets/custom/{name}.cl"
    if name == "median":
        result, expected = applied(example), np.median(around, (3, 4))
    elif name == "bilateral":
        weights = np.exp(-2.0 * (np.indices((3, 3)) - 1) ** 2).prod(0)
        weights = weights * np.exp(-0.5 * (((around - pixels[..., None, None]) / 127.5) ** 2).sum(2, keepdims=True))
        result = applied(example + ",radius=1,tolerance=0.5")
        expected = (around * weights).sum((3, 4)) / weights.sum((3, 4))
    elif name == "swirl":
        result, expected = applied(example + ",reach=0.5"), pixels
        assert np.abs(result - expected)[18:30, 26:38].mean() > 30
        result, expected = result[:12], expected[:12]
    else:
        across = np.outer([1, 2, 1], [-1, 0, 1])
        strength = np.hypot((around * across).sum((3, 4)), (around * across.T).sum((3, 4)))
        result, expected = applied(example + ",gain=0.25"), np.minimum(strength / 4, 255)
    assert np.abs(result - expected).max() <= 1


def test_a_stalled_stream_leaves_the_window_live(view):
    window = view("-", "--raw", "64x48", "-f", "convolve:identity", stdin=subprocess.PIPE)
    assert "apply - -o - --raw 64x48" in window.command()
    frame = bytes([10, 200, 30, 255]) * 64 * 48
    window.send(frame + frame[:100])
    window.shows(flat(10, 200, 30))
    window.key("k", "k", "k")
    window.shows(flat(0, 0, 0))
    window.key("Escape")
    assert window.process.wait(60) == 0


def test_a_partial_last_frame_is_reported_and_the_picture_stays(view):
    window = view("-", "--raw", "64x48", *UNCHANGED, stdin=subprocess.PIPE)
    window.send(bytes([10, 200, 30, 255]) * (64 * 48 + 5))
    window.process.stdin.close()
    window.says("ended inside frame 2")
    window.shows(flat(10, 200, 30))
    assert window.quit() == 1


def test_frames_from_ffmpeg_are_shown(view):
    command = "ffmpeg -v error -f lavfi -i testsrc2=size=64x48:rate=10:duration=1 -f rawvideo -pix_fmt rgba -".split()
    frames = np.frombuffer(subprocess.check_output(command), np.uint8).reshape(-1, 48, 64, 4)
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as ffmpeg:
        window = view("-", "--raw", "64x48", *UNCHANGED, stdin=ffmpeg.stdout)
        window.says("the stream has ended")
    window.shows(frames[-1, ..., :3])
    assert window.quit() == 0
