"""`clview devices`, and the reason given for each route that does not work."""

import json

import pytest
from simulated import simulated


def report(clview, *arguments, **options):
    return json.loads(clview("devices", "--json", *arguments, **options).stdout)


def devices(listing):
    return [device for platform in listing["platforms"] for device in platform["devices"]]


def problems(device):
    assert all(route["works"] == (route["problem"] is None) for route in device["interop"])
    return {route["route"]: route["problem"] for route in device["interop"]}


def cpu_problems(clview, env):
    return problems(next(device for device in devices(report(clview, env=env)) if device["type"] == "cpu"))


def test_limits_are_listed_without_a_display(clview):
    env = simulated(work_group=24, local_memory=3072, constant_memory=512, allocation=5 << 20, image_size=700)
    listing = report(clview, env=env)
    expected = {
        "max_work_group_size": 24,
        "max_work_item_sizes": [24, 24, 24],
        "local_memory_bytes": 3072,
        "constant_memory_bytes": 512,
        "max_allocation_bytes": 5 << 20,
        "max_image_size": [700, 700],
        "interop": None,
    }
    assert {key: devices(listing)[0][key] for key in expected} == expected
    assert sum(device["default"] for device in devices(listing)) == 1
    assert "no display" in listing["opengl"]["problem"]

    text = clview("devices", env=env).stdout
    for part in ("up to 24 items", "3 KiB", "512 bytes", "5 MiB", "700 x 700", "the default", "not tried: no display"):
        assert part in text


@pytest.mark.parametrize(("kind", "problem"), [("empty", "no devices"), ("broken", "CL_OUT_OF_HOST_MEMORY")])
def test_a_bad_platform_does_not_stop_the_list(clview, kind, problem):
    listing = report(clview, env=simulated(platform=kind))
    assert problem in listing["platforms"][0]["problem"]
    assert devices(listing)[0]["index"] == 0
    assert problem in clview("devices", env=simulated(platform=kind)).stdout


def test_rusticl_with_no_devices_asks_to_be_enabled(clview, tmp_path):
    assert "RUSTICL_ENABLE" in report(clview, env=simulated(platform="rusticl"))["platforms"][0]["problem"]
    done = clview("bench", "-f", "gray", env=simulated(platform="rusticl") | {"POCL_DEVICES": "none"}, status=1)
    assert "RUSTICL_ENABLE" in done.stderr
    assert "install " not in done.stderr


def test_a_device_without_images_is_listed_as_unusable(clview, display):
    text = clview("devices", env=simulated(display, no_images=1)).stdout
    assert "not supported" in text
    assert "works" not in text


def test_an_unknown_device_fails_after_the_list(clview):
    done = clview("devices", "--device", "abacus", status=1)
    assert "compute units" in done.stdout
    assert 'no OpenCL device matches "abacus"' in done.stderr


@pytest.mark.parametrize("api", ["native", "egl"])
def test_every_route_is_tried_through_glx_and_egl(clview, display, api):
    env = simulated(display, sharing="works", external_memory="works") | {"CLVIEW_GL_API": api}
    listing = report(clview, env=env)
    assert listing["opengl"]["window_system"] == {"native": "GLX", "egl": "EGL"}[api]
    assert problems(devices(listing)[-1]) == {"gl-sharing": None, "external-memory": None, "host-copy": None}


@pytest.mark.parametrize(
    ("settings", "route", "reason"),
    [
        ({}, "gl-sharing", "no device that shares with this GLX context"),
        ({"platform": "bare"}, "gl-sharing", "does not implement cl_khr_gl_sharing"),
        ({"sharing": "refuse"}, "gl-sharing", "clCreateContext failed with CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR"),
        ({"sharing": "works", "fail": "clCreateFromGLTexture"}, "gl-sharing", "clCreateFromGLTexture failed"),
        ({"sharing": "zeros"}, "gl-sharing", "as zeros"),
        ({"sharing": "stale"}, "gl-sharing", "with wrong pixels"),
        ({}, "external-memory", "lacks cl_khr_external_memory_opaque_fd"),
        ({"external_memory": "other-gpu"}, "external-memory", "drawn by another device"),
        ({"external_memory": "zeros"}, "external-memory", "as zeros"),
    ],
)
def test_a_route_that_fails_has_its_reason(clview, display, settings, route, reason):
    found = cpu_problems(clview, simulated(display, **settings))
    assert reason in found[route]
    assert found["host-copy"] is None


def test_a_missing_vulkan_driver_is_a_reason(clview, display):
    env = simulated(display, external_memory="works") | {"VK_ICD_FILENAMES": "none.json"}
    assert "vkCreateInstance failed with VK_ERROR_INCOMPATIBLE_DRIVER" in cpu_problems(clview, env)["external-memory"]


def test_a_uuid_outranks_a_driver_that_always_names_its_first_device(clview, display):
    env = simulated(display, sharing="names-first", external_memory="works") | {"POCL_DEVICES": "pthread pthread"}
    _, second = devices(report(clview, env=env))
    assert second["viewer_default"]
    assert problems(second)["gl-sharing"] is None


def test_the_viewer_prefers_the_device_that_draws_the_window(clview, display):
    env = simulated(display, sharing="works") | {"POCL_DEVICES": "pthread pthread"}
    first, second = devices(report(clview, env=env))
    assert (first["default"], first["viewer_default"]) == (True, False)
    assert (second["default"], second["viewer_default"]) == (False, True)
    assert "drawn by another device" in problems(first)["gl-sharing"]
    assert problems(second)["gl-sharing"] is None
