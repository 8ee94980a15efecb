"""How much memory `apply` takes."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

SIDE = 4000
MEGABYTES_A_CHANNEL = SIDE * SIDE / 2**20
MEASURE = "import os, sys; print(os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2].ru_maxrss)"
CHAIN = ["-f", "rotate:10,border=black", "-f", "gaussian:2", "-f", "convolve:sharpen"]


@pytest.fixture
def peak(clview, tmp_path):
    """The megabytes that `apply` takes, once its kernels are built."""

    def run(*arguments):
        command = ["apply", *arguments, *CHAIN, "--overwrite"]
        clview(*command)
        # A child's peak starts at its parent's, so a small process stands in between.
        measured = [sys.executable, "-S", "-c", MEASURE, clview.path, *command]
        return int(subprocess.check_output(measured, cwd=tmp_path)) / 1024

    return run


def save_noise(path, *shape):
    Image.fromarray(np.random.default_rng(1).integers(0, 256, shape, np.uint8)).save(path)


def test_grey_takes_less_than_rgb_in_and_out_would(peak, tmp_path):
    save_noise(tmp_path / "small.pgm", 64, 64)
    save_noise(tmp_path / "large.pgm", SIDE, SIDE)
    assert peak("large.pgm", "-o", "out.pgm") - peak("small.pgm", "-o", "out.pgm") < 6 * MEGABYTES_A_CHANNEL


def test_a_large_picture_takes_no_more_in_a_large_batch(peak, tmp_path):
    save_noise(tmp_path / "large.ppm", SIDE, SIDE, 3)
    small = [f"{number}.ppm" for number in range(100)]
    for name in small:
        save_noise(tmp_path / name, 8, 8, 3)
    alone = peak("large.ppm", "-o", "out.ppm")
    assert peak(*small, "large.ppm", "-o", "out/") - alone < 3 * MEGABYTES_A_CHANNEL
