"""The two example programs, judged by their pixels. `embed` is built out of the tree, against an installed clview."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from conftest import PROGRAM, ROOT
from PIL import Image
from simulated import simulated

FRAMES = 30


def spun_picture():
    side, angle = 512, np.radians(FRAMES)
    y, x = np.mgrid[:side, :side]
    picture = np.pad(np.dstack([x // 2, y // 2, (x // 64 + y // 64) % 2 * 200]), ((side, side), (side, side), (0, 0)))
    point = ((x + 0.5 - side / 2) + 1j * (y + 0.5 - side / 2)) * np.exp(1j * angle) + (1.5 * side - 0.5) * (1 + 1j)
    left, top = point.real.astype(int), point.imag.astype(int)
    across, down = (point.real - left)[..., None], (point.imag - top)[..., None]
    rows = [picture[row, left] * (1 - across) + picture[row, left + 1] * across for row in (top, top + 1)]
    return rows[0] * (1 - down) + rows[1] * down


def rings():
    y, x = np.mgrid[:360, :640]
    return 255 * np.dstack([x / 640, y / 360, 0.5 + np.cos((np.hypot(x - 320, y - 180) - (FRAMES - 1)) / 8) / 2])


def check(program, folder, env, route, expected, *arguments):
    """Returns what it printed."""
    command = [program, "--frames", str(FRAMES), "--screenshot", folder / "shot.ppm", *arguments]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1].startswith(f"{route} on ")
    assert np.abs(np.asarray(Image.open(folder / "shot.ppm")) - expected).max() <= 2  # a sampler's weights have 8 bits
    return done.stdout


@pytest.fixture(scope="module")
def embed(prefix, tmp_path_factory):
    folder = shutil.copytree(ROOT / "examples/embed", tmp_path_factory.mktemp("outside") / "embed")
    subprocess.run(["cmake", "-B", "build", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}"], cwd=folder, check=True)
    subprocess.run(["cmake", "--build", "build"], cwd=folder, check=True)
    return folder / "build/embed"


def test_the_minimal_example_is_short_and_stands_alone():
    lines = (ROOT / "examples/minimal_gl_sharing.cpp").read_text().splitlines()
    assert len(lines) <= 200
    assert [line for line in lines if line.startswith("#include") and ('"' in line or "clview" in line)] == []


@pytest.mark.parametrize(("sharing", "route"), [("", "host-copy"), ("works", "gl-sharing"), ("refuse", "host-copy")])
def test_the_minimal_example_spins_its_picture(display, tmp_path, sharing, route):
    env = simulated(display, sharing=sharing) if sharing else {"DISPLAY": display}
    check(PROGRAM.parent / "minimal_gl_sharing", tmp_path, env, route, spun_picture())


@pytest.mark.parametrize(
    ("settings", "route", "reason"),
    [
        (None, "host-copy", "no gl-sharing: the OpenCL driver has no device that shares"),
        ({"sharing": "works"}, "gl-sharing", ""),
        ({"sharing": "zeros", "external_memory": "works"}, "external-memory", "as zeros"),
    ],
)
def test_embed_draws_its_rings_by_each_route(embed, display, tmp_path, settings, route, reason):
    env = simulated(display, **settings) if settings else {"DISPLAY": display}
    assert reason in check(embed, tmp_path, env, route, rings())


def test_the_library_brings_no_baggage(prefix):
    (library,) = prefix.rglob("libclview_interop.a")
    symbols = subprocess.run(["nm", "--demangle", library], capture_output=True, text=True, check=True).stdout
    assert "clCreateFromGLTexture" in symbols
    assert [word for word in (" cl::", "glfw", "glad", "fmt::", "setenv", "spawn", "fork") if word in symbols] == []
