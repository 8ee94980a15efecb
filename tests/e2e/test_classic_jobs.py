"""The five jobs at the end of docs/commands.md, run as written there and checked against NumPy."""

import csv

import numpy as np
from PIL import Image

from manual import run_shown, sample_pixels, shown_commands

P8, SOBEL, GAUSSIAN, DIAMOND, SPIN = [shown for shown in shown_commands() if shown.heading == "Five classic jobs"]


def correlate(plane, weights, crop=False):
    padded = plane if crop else np.pad(plane, len(weights) // 2, "edge")
    return np.einsum("yxji,ji->yx", np.lib.stride_tricks.sliding_window_view(padded, weights.shape), weights)


def assert_near(path, wanted, levels=1):
    got = np.asarray(Image.open(path), float)
    assert got.shape == wanted.shape
    assert abs(got - np.round(wanted)).max() <= levels


def test_a_bmp_through_a_p8_kernel_to_gray(tmp_path, display):
    run_shown(P8, tmp_path, display)
    to_luma = [0.299, 0.587, 0.114]
    luma = sample_pixels() @ to_luma
    lift = correlate(luma, np.array([[0, -1, 0], [-1, 4, -1], [0, -1, 0]]))
    assert_near(tmp_path / "gray.bmp", (sample_pixels() + lift[..., None]).clip(0, 255) @ to_luma)


def test_a_7x7_sobel_is_verified(clview, tmp_path, display):
    assert "1 passed, 0 failed" in run_shown(SOBEL, tmp_path, display).stdout
    clview("apply", "scan.pgm", "-o", "slope.pgm", "-f", SOBEL.command.split()[-1])
    sobel = np.outer([1, 6, 15, 20, 15, 6, 1], [-1, -4, -5, 0, 5, 4, 1])
    assert_near(tmp_path / "slope.pgm", correlate(sample_pixels()[..., 0], sobel / 640) + 128)


def test_a_radius_11_gaussian_from_tga_to_tga(tmp_path, display):
    run_shown(GAUSSIAN, tmp_path, display)
    taps = np.exp(-np.arange(-11, 12) ** 2 / (2 * (11 / 3) ** 2))
    window = np.outer(taps, taps) / taps.sum() ** 2
    assert_near(tmp_path / "blurred.tga", np.dstack([correlate(sample_pixels()[..., c], window) for c in range(3)]))


def test_a_cropped_diamond_is_timed_over_sizes(clview, tmp_path, display):
    run_shown(DIAMOND, tmp_path, display)
    rows = list(csv.DictReader((tmp_path / "times.csv").read_text().splitlines()))
    assert [(row["radius"], row["method"]) for row in rows] == [(r, m) for r in "135" for m in ("direct", "tiled")]
    assert all(float(row["device_median_ms"]) > 0 for row in rows)
    clview("apply", "scan.pgm", "-o", "soft.pgm", "--plain", "-f", rows[2]["chain"])
    assert (tmp_path / "soft.pgm").read_text().startswith("P2")
    diamond = abs(np.mgrid[-3:4, -3:4]).sum(axis=0) <= 3
    assert_near(tmp_path / "soft.pgm", correlate(sample_pixels()[..., 0], diamond / 25, crop=True))


def test_a_nearest_neighbour_rotation_spins(tmp_path, display):
    SPIN.command += " --stats frames.csv"
    run_shown(SPIN, tmp_path, display)
    chains = [row["chain"] for row in csv.DictReader((tmp_path / "frames.csv").read_text().splitlines())]
    assert len(set(chains)) == 3
    assert all(chain.startswith("rotate:") and chain.endswith("interp=nearest") for chain in chains)
