"""--stats, --frames and --screenshot, and the errors that stop the window from opening."""

import json
import math
import os
import signal
import subprocess

import numpy as np
import pytest
from desktop import Desktop
from window import HEIGHT, PICTURE, UNCHANGED, WIDTH, load, noise
from window_driver import last_frame, read_frames

pytest_plugins = ["window"]

COLUMNS = "frame,time_s,frame_ms,compute_ms,transfer_ms,draw_ms,present_ms,interop,method,chain".split(",")
COLUMNS += ["device", "width", "height"]


@pytest.fixture
def run(clview, display, tmp_path):
    noise(tmp_path / PICTURE)

    def run_window(*arguments, env=None, **options):
        return clview("--window", f"{WIDTH}x{HEIGHT}", *arguments, env={"DISPLAY": display, **(env or {})}, **options)

    return run_window


def test_csv_has_every_frame_and_the_summary_matches_it(run, tmp_path):
    done = run(PICTURE, "-f", "box:1,border=wrap", "-f", "gray", "--frames", 40, "--stats", "frames.csv")
    rows = read_frames(tmp_path / "frames.csv")
    assert list(rows[0]) == COLUMNS
    assert [int(row["frame"]) for row in rows] == list(range(40))
    assert {row["chain"] for row in rows} == {"box:1,border=wrap | gray"}
    for row in rows:
        assert float(row["compute_ms"]) > 0
        assert sum(float(row[column]) for column in COLUMNS[3:7]) <= float(row["frame_ms"]) * 1.0001 + 0.01
    times = sorted(float(row["frame_ms"]) for row in rows)
    assert float(rows[-1]["time_s"]) == pytest.approx(sum(times) / 1000, abs=1e-5)
    assert "40 frames" in done.stdout
    assert f"p50 {times[19]:.3f}, p95 {times[37]:.3f}, p99 {times[39]:.3f}" in done.stdout


def test_json_has_stages_drivers_and_a_summary(run, tmp_path):
    run(PICTURE, "--spin", 90, "--frames", 30, "--stats", "frames.json")
    recording = json.loads((tmp_path / "frames.json").read_text())
    frames, summary = recording["frames"], recording["summary"]
    assert recording["opencl"]["driver"] and recording["opengl"]["renderer"] and recording["startup_ms"] > 0
    assert " | ".join(stage["filter"] for stage in frames[-1]["stages"]) == frames[-1]["chain"]
    assert frames[-1]["chain"] != frames[0]["chain"]
    times = sorted(frame["frame_ms"] for frame in frames)
    assert summary["frames"] == len(frames) == 30
    assert summary["p95_ms"] == times[math.ceil(0.95 * 30) - 1]
    assert summary["fps"] == pytest.approx(30_000 / sum(times))
    assert summary["one_percent_low_fps"] == pytest.approx(1000 / times[-1])


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, "Escape", "close"])
def test_every_way_out_finishes_the_files(view, tmp_path, ending):
    window = view(PICTURE, *UNCHANGED, "--stats", "frames.json", "--screenshot", "shot.png")
    original = load(tmp_path / PICTURE)
    window.shows(original)
    header = window.grab()[:60]
    if ending == "close":
        with Desktop(window) as desktop:
            desktop.close_window()
    elif ending == "Escape":
        window.key(ending)
    else:
        window.process.send_signal(ending)
    assert window.process.wait(60) == 0
    assert json.loads((tmp_path / "frames.json").read_text())["summary"]["frames"] > 0
    shot = load(tmp_path / "shot.png")
    x, y = window.centre
    assert shot.shape == (HEIGHT, WIDTH, 3) and (shot[y - 24 : y + 24, x - 32 : x + 32] == original).all()
    assert np.abs(shot[:60].astype(int) - header).mean() < 0.5


def test_a_closed_pipe_for_messages_loses_no_recording(clview, display, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [clview.path, "-f", "gray", "--frames", "2", "--stats", "frames.json"]
    with open(writer, "wb") as closed:
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"DISPLAY": display}, stderr=closed, check=True)
    assert json.loads((tmp_path / "frames.json").read_text())["summary"]["frames"] == 2


def test_a_recording_goes_on_while_minimised(view, tmp_path):
    window = view(PICTURE, "--stats", "frames.csv")
    with Desktop(window) as desktop:
        for minimised in (True, False):
            desktop.minimise(minimised)
            window.wait_until(lambda: (last_frame(tmp_path / "frames.csv")[6:7] == ["0.000"]) == minimised, "a frame")
    assert window.quit() == 0


def test_a_kill_keeps_the_csv(view, tmp_path):
    window = view(PICTURE, "--stats", "frames.csv")
    window.key("space", "k")
    window.settle()
    window.process.kill()
    window.process.wait()
    assert (tmp_path / "frames.csv").read_text().endswith(",64,48\n")
    assert last_frame(tmp_path / "frames.csv")[9].endswith("convolve:emboss")


def test_the_summary_at_exit_splits_by_setting(view, tmp_path):
    window = view(PICTURE, "--method", "tiled", "--stats", "frames.csv")
    for method in ("tiled", "strips"):
        frames = tmp_path / "frames.csv"
        window.wait_until(lambda: sum(row["method"] == method for row in read_frames(frames)) > 3, method)
        window.key("m" if method == "tiled" else "Escape")
    assert window.process.wait(60) == 0
    methods = [row["method"] for row in read_frames(tmp_path / "frames.csv")]
    rows = [line.split() for line in window.log().splitlines() if line.endswith(", host-copy")]
    expected = [(methods.count(name), name + ",") for name in ("tiled", "strips")]
    assert [(int(row[0]), row[-2]) for row in rows] == expected


def test_r_records_to_a_new_file(view, tmp_path):
    (tmp_path / "picture-frames.csv").write_text("mine")
    window = view(PICTURE, "-f", "gray")
    window.key("r")
    window.wait_until(lambda: len(read_frames(tmp_path / "picture-frames-2.csv")) > 3, "some frames")
    window.key("r")
    window.says("recorded ")
    rows = read_frames(tmp_path / "picture-frames-2.csv")
    assert f"recorded {len(rows)} frames" in window.log()
    assert rows[0]["frame"] == "0" and all(float(row["compute_ms"]) > 0 for row in rows)
    assert (tmp_path / "picture-frames.csv").read_text() == "mine"


def test_outputs_never_replace_an_input(run, tmp_path):
    before = (tmp_path / PICTURE).read_bytes()
    os.link(tmp_path / PICTURE, tmp_path / "link.csv")
    (tmp_path / "kernel.csv").write_text("1,2,1\n")
    for option, name in (("--screenshot", PICTURE), ("--stats", "link.csv"), ("--stats", "kernel.csv")):
        done = run(PICTURE, "-f", "convolve:file=kernel.csv", "--frames", 1, option, name, status=1)
        assert f"{name} is an input" in done.stderr
    assert (tmp_path / PICTURE).read_bytes() == before and (tmp_path / "kernel.csv").read_text() == "1,2,1\n"


@pytest.mark.parametrize(
    "arguments, env, status, message",
    [
        ([], {"DISPLAY": ""}, 1, "no display"),
        ([], {"OCL_ICD_VENDORS": "no-drivers/"}, 1, "OpenCL"),
        (["missing.png"], {}, 1, "missing.png"),
        (["-f", "custom:bad.cl"], {}, 1, "bad.cl:2"),
        ([PICTURE, "-f", "box:40,border=crop"], {}, 1, "crop"),
        (["--interop", "gl-sharing", "--device", "cpu"], {}, 1, "gl-sharing does not work"),
        (["--screenshot", "nowhere/shot.png"], {}, 1, "nowhere/shot.png"),
        (["--screenshot", "shot.xyz"], {}, 2, "png"),
        (["-", PICTURE], {}, 2, "only once"),
    ],
)
def test_a_failed_start_gives_one_message_and_keeps_earlier_files(run, tmp_path, arguments, env, status, message):
    (tmp_path / "no-drivers").mkdir()
    (tmp_path / "bad.cl").write_text("kernel void k(write_only image2d_t out) {\n  nonsense;\n}\n")
    (tmp_path / "frames.csv").write_text("earlier")
    done = run(*arguments, "--frames", 1, "--stats", "frames.csv", "--overwrite", env=env, status=status)
    assert message in done.stderr and done.stderr.count("clview: ") == 1
    assert (tmp_path / "frames.csv").read_text() == "earlier"
