"""The routes from OpenCL to the window. gl-sharing and external-memory run on the simulated driver."""

import csv
import itertools
import os
import subprocess

import numpy as np
import pytest
from PIL import Image
from simulated import simulated

ROUTES = ["gl-sharing", "external-memory", "host-copy"]
EVERY_ROUTE = {"sharing": "works", "external_memory": "works"}
RIGHT_OF_THE_PANEL = np.s_[60:290, 360:]  # and clear of the messages


@pytest.fixture
def view(clview, tmp_path):
    """Runs the viewer for a few frames on a small picture."""
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (67, 131, 3), np.uint8)).save(tmp_path / "in.png")

    def run(*arguments, frames=3, **options):
        common = ["in.png", "-f", "convolve:sharpen", "--window", "640x360", "--no-vsync", "--frames", frames]
        return clview(*common, *arguments, **options)

    return run


@pytest.fixture
def shown(view, tmp_path):
    def picture(*arguments, **options):
        view("--screenshot", "shot.png", *arguments, **options)
        pixels = np.asarray(Image.open(tmp_path / "shot.png").convert("RGB"))[RIGHT_OF_THE_PANEL]
        assert len(np.unique(pixels.reshape(-1, 3), axis=0)) > 1000, "the picture is not there"
        return pixels

    return picture


def routes_taken(path):
    with path.open() as file:
        return [route for route, _ in itertools.groupby(row["interop"] for row in csv.DictReader(file))]


def run_program(clview, name, *arguments, env):
    command = [clview.build / name, *arguments]
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=False, timeout=300)


@pytest.mark.parametrize("step", ["glFinish", "acquire", "release", "wait"])
def test_the_simulated_driver_catches_a_missing_step(clview, display, step):
    done = run_program(clview, "skip_a_step", step, env=simulated(display, sharing="works"))
    assert (done.returncode, f"missing {step}" in done.stderr) == (70, True)


def test_the_simulated_driver_accepts_the_full_sequence(clview, display):
    done = run_program(clview, "skip_a_step", env=simulated(display, sharing="works"))
    assert (done.returncode, done.stdout) == (0, "255\n")


def test_the_bridge_delivers_exact_pixels(clview, display):
    done = run_program(clview, "bridge_tests", *ROUTES, env=simulated(display, **EVERY_ROUTE))
    assert done.returncode == 0, done.stdout + done.stderr


def test_host_copy_from_a_gpu_goes_through_the_pixel_buffer(clview, display, tmp_path):
    env = simulated(display, gpu=1, fail="clGetGLContextInfoKHR", trace=tmp_path / "trace")
    done = run_program(clview, "bridge_tests", "--gtest_filter=*PixelBuffer", "host-copy", env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    assert (tmp_path / "trace").read_text().split().count("glBufferStorage") == 2, "it grows once, and never shrinks"


@pytest.mark.parametrize("depth", ["8", "16", "float"])
def test_every_route_shows_the_same_pixels(shown, display, depth):
    env = simulated(display, **EVERY_ROUTE)
    first, *others = (shown("--interop", route, "--depth", depth, "--method", "direct", env=env) for route in ROUTES)
    assert all(np.array_equal(first, other) for other in others)


@pytest.mark.parametrize("method", ["direct", "strips"])
def test_a_texture_shared_as_bgra_keeps_its_colours(shown, display, method):
    copied = shown("--method", method, env={"DISPLAY": display})
    assert np.array_equal(shown("--method", method, env=simulated(display, sharing="bgra")), copied)


@pytest.mark.parametrize(
    ("settings", "api", "route", "reasons"),
    [
        (EVERY_ROUTE, "native", "gl-sharing", []),
        (EVERY_ROUTE | {"sharing": "glx-only"}, "egl", "external-memory", ["cannot share with this EGL context"]),
        ({"sharing": "refuse"}, "native", "host-copy", ["clCreateContext failed", "lacks cl_khr_external_memory"]),
        ({"sharing": "zeros", "external_memory": "stale"}, "native", "host-copy", ["as zeros", "wrong pixels"]),
    ],
)
def test_auto_takes_the_first_route_that_works_and_says_why(view, display, tmp_path, settings, api, route, reasons):
    done = view("--stats", "s.csv", env=simulated(display, **settings) | {"CLVIEW_GL_API": api})
    assert routes_taken(tmp_path / "s.csv") == [route]
    lines = [line for line in done.stderr.splitlines() if "passed over" in line]
    assert len(lines) == len(reasons)
    assert all(reason in line for reason, line in zip(reasons, lines))


@pytest.mark.parametrize(
    ("settings", "arguments", "said"),
    [
        ({}, [], []),
        ({"gpu": 1}, [], []),
        ({"renderer": "Mesa Intel(R) Xe Graphics"}, [], ["install intel-opencl-icd"]),
        ({"renderer": "Mesa Intel(R) Xe Graphics"}, ["--device", "cpu"], []),
        ({"renderer": "NVIDIA GeForce RTX 3060"}, [], ["nvidia-opencl-icd"]),
        ({"renderer": "AMD Radeon RX 6600", "platform": "rusticl"}, [], ["CPU; set RUSTICL_ENABLE=radeonsi"]),
        ({"renderer": "Mesa Intel(R) Xe Graphics", "gpu": 1}, [], ["over gl-sharing", "over external-memory"]),
    ],
)
def test_the_start_is_silent_unless_something_can_be_done(view, display, settings, arguments, said):
    lines = view(*arguments, env=simulated(display, **settings)).stderr.splitlines()
    assert len(lines) == len(said)
    assert all(part in line for part, line in zip(said, lines))


@pytest.mark.parametrize("api", ["native", "egl"])
def test_the_program_alone_makes_gl_global_for_intels_driver(clview, display, api):
    """Nothing is preloaded. The driver ends the program if it does not find glGetString."""
    env = simulated(sharing="refuse") | {"DISPLAY": display, "CLVIEW_GL_API": api}
    assert "clCreateContext failed" in clview("devices", env=env).stdout


def test_the_worker_waits_for_a_driver_that_is_slow_to_start(view, display):
    assert "3 frames" in view(env=simulated(display, slow_start=1)).stdout


def test_vulkan_starts_only_when_its_route_is_tried(view, display):
    env = simulated(display, **EVERY_ROUTE) | {"VK_LOADER_DEBUG": "all"}
    assert "manifest" not in view(env=env).stderr.lower()
    assert "manifest" in view("--interop", "external-memory", env=env).stderr.lower()


@pytest.mark.parametrize(
    ("settings", "call", "routes"),
    [
        (EVERY_ROUTE, "clEnqueueAcquireGLObjects", ["gl-sharing", "external-memory"]),
        ({"sharing": "works"}, "clEnqueueAcquireGLObjects", ["gl-sharing", "host-copy"]),
        ({"external_memory": "works"}, "clEnqueueAcquireExternalMemObjectsKHR", ["external-memory", "host-copy"]),
        ({"sharing": "works"}, "clEnqueueCopyBufferToImage", ["gl-sharing", "host-copy"]),
    ],
)
def test_auto_falls_back_in_mid_run(shown, display, tmp_path, settings, call, routes):
    env = simulated(display, fail=call, fail_after=12, **settings)
    after_the_failure = shown("--stats", "s.csv", frames=20, env=env)
    assert routes_taken(tmp_path / "s.csv") == routes
    assert np.array_equal(after_the_failure, shown(env={"DISPLAY": display}))


def test_a_failing_kernel_is_not_blamed_on_the_route(shown, display, tmp_path):
    env = simulated(display, fail="clEnqueueNDRangeKernel", fail_after=4, **EVERY_ROUTE)
    shown("--stats", "s.csv", frames=10, env=env, status=None)
    assert routes_taken(tmp_path / "s.csv") == ["gl-sharing"]


@pytest.mark.parametrize("route", ["gl-sharing", "external-memory"])
def test_a_named_route_that_does_not_work_is_an_error(view, display, route):
    done = view("--interop", route, env=simulated(display, sharing="zeros", external_memory="zeros"), status=1)
    assert f"{route} does not work" in done.stderr
    assert "as zeros" in done.stderr


def test_a_named_route_does_not_fall_back_in_mid_run(view, display, tmp_path):
    env = simulated(display, fail="clEnqueueAcquireGLObjects", fail_after=12, **EVERY_ROUTE)
    done = view("--interop", "gl-sharing", "--stats", "s.csv", frames=20, env=env, status=None)
    assert routes_taken(tmp_path / "s.csv") == ["gl-sharing"]
    assert "clEnqueueAcquireGLObjects failed" in done.stderr


@pytest.mark.parametrize("route", ROUTES)
def test_a_steady_frame_allocates_and_compiles_nothing(view, display, tmp_path, route):
    env = simulated(display, trace=tmp_path / "trace", **EVERY_ROUTE)
    view("--interop", route, "--spin", "90", frames=40, env=env)
    frames = [frame.split() for frame in (tmp_path / "trace").read_text().split("swap\n")[1:-1]]
    assert sum(frame.count("clEnqueueNDRangeKernel") for frame in frames) >= 39

    costly = ("clCreate", "clBuild", "glTexImage2D", "glBuffer", "glImportMemory")
    steady = [call for frame in frames[20:] for call in frame]
    assert [call for call in steady if call.startswith(costly)] == []

    # The warm-up may still be loading its dozen or so binaries. Other threads do nothing else that costs.
    background = [call.removeprefix("background:") for call in steady if call.startswith("background:")]
    loading = {"clCreateProgramWithBinary", "clBuildProgram", "clCreateKernel"}
    assert {call for call in background if call.startswith(costly)} <= loading
    assert background.count("clBuildProgram") <= 15


@pytest.mark.parametrize("route", ["gl-sharing", "external-memory"])
def test_a_gpu_runs_the_next_frame_in_the_other_texture_while_one_is_drawn(shown, display, tmp_path, route):
    options = ["--interop", route, "--method", "direct"]
    overlapped = shown(*options, "--stats", "s.csv", frames=30, env=simulated(display, gpu=1, **EVERY_ROUTE))
    assert len((tmp_path / "s.csv").read_text().splitlines()) == 31
    assert np.array_equal(overlapped, shown(*options, env=simulated(display, **EVERY_ROUTE)))


def test_host_copy_on_a_cpu_copies_once(view, display, tmp_path):
    view(env=simulated(display, trace=tmp_path / "trace"))
    frame = (tmp_path / "trace").read_text().split("swap\n")[-2].split()
    copies = [call for call in frame if any(word in call for word in ("Copy", "Read", "Image", "Data"))]
    assert copies == ["glTexSubImage2D"]


@pytest.mark.parametrize(
    ("settings", "env", "message"),
    [
        ({}, {"OCL_ICD_VENDORS": "none"}, "no OpenCL platform was found; install"),
        ({}, {"DISPLAY": ""}, "no display"),
        ({"no_images": 1}, {}, "image support"),
        ({"break_builds": 1}, {}, "the simulated compiler refuses this program"),
        ({"fail": "clCreateCommandQueue"}, {}, "clCreateCommandQueue failed with CL_OUT_OF_RESOURCES"),
        ({"texture_size": 128}, {}, "at most 128 pixels a side"),
    ],
)
def test_a_failure_at_start_is_one_message(view, display, tmp_path, settings, env, message):
    if "break_builds" in settings:
        env = {"XDG_CACHE_HOME": str(tmp_path / "cold")}
    done = view(env=simulated(display, **settings) | env, status=1)
    assert message in done.stderr
    assert done.stderr.count("clview:") == 1
