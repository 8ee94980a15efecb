"""The exposure slider, the pixel values and the histogram."""

import subprocess

import numpy as np
import png
from PIL import Image
from window import PICTURE, UNCHANGED, WIDTH, flat, save_floats

pytest_plugins = ["window"]

# With gray as the only filter.
INSPECT = (60, 155)
EXPOSURE = (300, 169)  # once the panel has scrolled


def test_exposure_changes_the_screen_and_not_the_result(view, tmp_path):
    save_floats(tmp_path / "bright.pfm", flat(1.6, 1.6, 1.6))
    window = view("bright.pfm", "-f", "gray")
    window.shows(flat(255, 255, 255))
    window.click(*INSPECT)
    window.type_into(*EXPOSURE, "-2")
    window.shows(flat(102, 102, 102))
    window.key("ctrl+s")
    window.says("saved ")
    assert np.allclose(Image.open(tmp_path / "bright-filtered.tif"), 1.6)
    window.click(*EXPOSURE, button=3)
    window.shows(flat(255, 255, 255))


def test_an_infinity_or_a_nan_stays_in_its_own_pixel(view, tmp_path):
    pixels, expected = flat(0.4, 0.4, 0.4), flat(102, 102, 102)
    pixels[10, 10], expected[10, 10] = np.inf, 255
    pixels[20, 20], expected[20, 20] = np.nan, 0
    save_floats(tmp_path / "odd.pfm", pixels)
    view("odd.pfm", *UNCHANGED).shows(expected)


def test_a_change_of_encoding_is_no_difference(view, clview):
    clview("apply", PICTURE, "-o", "light.hdr")
    window = view("light.hdr", "--depth", 8, *UNCHANGED)
    window.key("d")
    window.shows(flat(0, 0, 0), 5)  # half a level, times the gain


def readout(window, right=0, down=0, columns=np.s_[-186:-54]):
    """The glyphs of the rows `in` and `out`, by default for R, G and B, with the cursor this far from the centre."""

    def numbers():
        screen = window.grab((0, 0, WIDTH - 12, 75))
        rows = [screen[top : top + 17, columns] for top in (39, 58)]
        return all(row.max() > 200 for row in rows) and [row.tobytes() for row in rows]

    window.move(window.centre[0] + right, window.centre[1] + down)
    window.settle()
    return window.wait_until(numbers, "numbers in both rows")


def test_pixel_values_are_those_under_the_cursor_at_their_own_depth(view, tmp_path):
    pixels = flat(10, 20, 30)
    pixels[24 + 7, 32 + 5] = (15, 25, 35)
    Image.fromarray(pixels.astype(np.uint8)).save(tmp_path / "8.png")
    png.from_array(pixels.reshape(48, -1).tolist(), "RGB;16").save(tmp_path / "16.png")
    window = view("8.png", "16.png", "-f", "convolve:identity,bias=5")
    window.key("p")
    plain_in, plain_out = readout(window, 4, 7)
    marked_in, marked_out = readout(window, 5, 7)
    assert plain_in != plain_out == marked_in != marked_out

    window.key("Next")
    window.wait_until(lambda: "16.png" in window.title(), "the deep picture")
    window.wait_until(lambda: readout(window, 5, 7)[1] != marked_out, "the deep result")
    assert readout(window, 5, 7)[0] == marked_in


def test_pixel_values_of_floats_are_not_clamped(view, tmp_path):
    save_floats(tmp_path / "wide.pfm", flat(0.5, -2.25, 700))
    window = view("wide.pfm", *UNCHANGED)
    window.key("p")
    window.wait_until(lambda: len(set(readout(window, columns=np.s_[-230:]))) == 1, "the same numbers in and out")


def histogram_peaks(window):
    """The bin of each channel's line at half its height."""
    row = window.grab((WIDTH - 278, 67, WIDTH - 22, 68))[0].astype(int)
    return [int((row[:, channel] - np.delete(row, channel, 1).max(1)).argmax()) for channel in range(3)]


def test_the_histogram_counts_the_result_of_the_newest_frame(view):
    window = view("-", "--raw", "64x48", "-f", "convolve:identity,bias=20", stdin=subprocess.PIPE)
    window.key("g")
    for colour in ((40, 100, 200), (180, 30, 90)):
        window.send(bytes([*colour, 255]) * 64 * 48)
        expected = np.add(colour, 20)
        window.wait_until(lambda: np.abs(histogram_peaks(window) - expected).max() <= 2, f"peaks at {expected}")


def test_float_data_starts_on_its_own_range_and_hdr_light_does_not(view, clview, tmp_path):
    counts = flat(1000, 1000, 1000)
    counts[:16], counts[32:] = -500, 4500
    save_floats(tmp_path / "counts.pfm", counts)
    save_floats(tmp_path / "light.pfm", np.abs(counts))
    clview("apply", "light.pfm", "-o", "light.hdr")
    window = view("counts.pfm", "light.hdr", *UNCHANGED)
    window.shows((counts + 500) * 255 / 5000, 1)
    window.key("Next")
    window.shows(flat(255, 255, 255))


def test_the_white_point_is_dragged_under_the_histogram(view, tmp_path):
    Image.fromarray(flat(20, 40, 60).astype(np.uint8)).save(tmp_path / "dark.png")
    window = view("dark.png", *UNCHANGED)
    window.key("g")
    window.wait_until(lambda: np.abs(np.subtract(histogram_peaks(window), (20, 40, 60))).max() <= 2, "the histogram")
    window.drag((WIDTH - 23, 118), (WIDTH - 278 + 85, 118))
    window.shows(flat(60, 120, 180), 2)
    window.wait_until(lambda: np.abs(np.subtract(histogram_peaks(window), (60, 120, 180))).max() <= 3, "its new axis")
