"""Devices with small limits, and drivers that fail, through the simulated driver."""

import numpy as np
import pytest
from PIL import Image
from simulated import simulated

WEIGHTS = ";".join(",".join(map(str, row)) for row in np.random.default_rng(2).integers(1, 9, (3, 9)))
FILTERS = ["rotate:20", "gaussian:2", "box:9", f"convolve:weights={WEIGHTS}", "disc:7"]
CHAIN = [argument for text in FILTERS for argument in ("-f", text)]


@pytest.fixture
def picture(tmp_path):
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (45, 70, 4), np.uint8)).save(tmp_path / "in.png")
    return "in.png"


@pytest.mark.parametrize(
    "limits",
    [
        {"work_group": 1},
        {"kernel_work_group": 24, "local_memory": 1024, "constant_memory": 4096},
    ],
    ids=["one-item", "small-memories"],
)
def test_every_method_is_right_under_small_limits(clview, picture, limits):
    text = clview("verify", picture, "--method", "all", *CHAIN, env=simulated(**limits)).stdout
    assert all(method in text for method in ("direct", "tiled", "strips"))


def test_a_picture_past_the_image_limit_still_goes_through_apply(clview, picture, tmp_path):
    clview("apply", picture, "-o", "free.png", "-f", "box:2")
    clview("apply", picture, "-o", "limited.png", "-f", "box:2", env=simulated(image_size=64, gpu=1))
    free, limited = (np.asarray(Image.open(tmp_path / name), int) for name in ("free.png", "limited.png"))
    assert np.abs(free - limited).max() <= 1  # The GPU's kernels round in another order.


@pytest.mark.parametrize(
    ("settings", "options", "message"),
    [
        ({"no_images": 1}, [], "image support"),
        ({"break_builds": 1}, [], "the simulated compiler refuses this program"),
        ({"fail": "clCreateContext"}, [], "clCreateContext failed with CL_OUT_OF_RESOURCES"),
        ({"fail": "clCreateBuffer"}, [], "clCreateBuffer failed with CL_OUT_OF_RESOURCES"),
        ({"fail": "clEnqueueNDRangeKernel"}, [], "clEnqueueNDRangeKernel failed with CL_OUT_OF_RESOURCES"),
        ({"image_size": 64}, ["--method", "tiled"], "64"),
        ({"allocation": 4096}, [], "in one piece, past this device's limit"),
    ],
)
def test_apply_gives_one_message_and_no_file(clview, picture, tmp_path, settings, options, message):
    env = simulated(**settings)
    if "break_builds" in settings:
        env["XDG_CACHE_HOME"] = str(tmp_path / "cold")
    done = clview("apply", picture, "-o", "out.png", "-f", "box:2", *options, env=env, status=1)
    assert message in done.stderr
    assert done.stderr.count("clview:") == 1
    assert not (tmp_path / "out.png").exists()
