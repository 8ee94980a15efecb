"""The command line, verify and bench."""

import json
import re

import pytest

from simulated import simulated


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("aply a.png", "choose apply, verify"),
        ("apply a.png", "--output is required"),
        ("apply a.png -o b.png --quality 101", "--quality: '101' is not a number from 1 to 100"),
        ("apply a.png -o b.png --method all", "choose auto, direct, tiled or strips"),
        ("--interop fast", "choose auto, gl-sharing"),
        ("--spin nan", "--spin"),
        ("--frames 0", "--frames"),
        ("--window 800", "is not a size"),
        ("--frames 3 bench", "for the viewer"),
        ("verify -f blur", "choose rotate, crop"),
        ("verify --depth 12", "choose 8, 16 or float"),
        ("bench --size 30000x30000", "500 megapixels"),
        ("bench --json --csv", "excludes"),
        ("bench -f box --sweep radius=999:1001", "0 to 1000"),
        ("bench" + " -f gray" * 65, "64 filters"),
    ],
    ids=lambda text: text[:30],
)
def test_wrong_usage_is_one_message_and_status_2(clview, arguments, message):
    done = clview(*arguments.split(), status=2)
    assert done.stdout == ""
    assert done.stderr.count("\n") == 1
    assert message in done.stderr


def test_version_and_help(clview):
    assert re.fullmatch(r"clview \d+\.\d+\.\d+\n", clview("--version").stdout)
    assert "Examples:" in clview("--help").stdout


def test_a_bad_weights_file_is_named_with_its_line(clview, tmp_path):
    (tmp_path / "k.txt").write_text("1 2 1\n2 x 2\n")
    assert "k.txt: line 2: 'x' is not a number" in clview("verify", "-f", "convolve:file=k.txt", status=1).stderr


def test_filters_and_chain_files_keep_their_order(clview, tmp_path):
    (tmp_path / "middle.chain").write_text("box:1\n")
    arguments = "-f gray bench --size 16x16 --runs 1 --json -f box:1,border=wrap --chain middle.chain -f gray"
    assert json.loads(clview(*arguments.split()).stdout)["chain"] == "gray | box:1,border=wrap | box:1 | gray"


def test_a_recording_never_replaces_the_chain_file(clview, tmp_path, display):
    (tmp_path / "steps.csv").write_text("gray\n")
    done = clview(*"--chain steps.csv --stats steps.csv --frames 1".split(), status=None, env={"DISPLAY": display})
    assert done.returncode != 0 and "steps.csv" in done.stderr
    assert (tmp_path / "steps.csv").read_text() == "gray\n"


def test_every_example_chain_and_kernel_passes_verify(clview):
    examples = [("--chain", path) for path in sorted((clview.root / "assets/chains").iterdir())]
    examples += [("-f", f"convolve:file={path}") for path in sorted((clview.root / "assets/kernels").iterdir())]
    assert len(examples) > 5
    assert " 0 failed" in clview("verify", clview.root / "assets/mars.png", *sum(examples, ())).stdout


def test_verify_catches_a_wrong_kernel(clview, tmp_path):
    assert "4 passed, 0 failed" in clview("verify", "-f", "gray").stdout
    # Its own cache, or the right kernel would be found there, and the wrong one left for others.
    env = simulated(miscompile="0.587f=>0.575f") | {"XDG_CACHE_HOME": str(tmp_path)}
    done = clview("verify", "-f", "gray", status=1, env=env)
    assert re.search(r"FAIL .* largest error 3 of 1 levels allowed in R at \(\d+, \d+\)", done.stdout)
    assert "out of bounds" in done.stderr


def test_verify_does_not_pass_when_it_checked_nothing(clview):
    kernel = clview.root / "assets/custom/swirl.cl"
    done = clview("verify", clview.root / "assets/mars.png", "-f", f"custom:{kernel}", status=1)
    assert "skip" in done.stdout
    assert "nothing was checked" in done.stderr


def test_bench_prints_one_object(clview):
    report = json.loads(clview(*"bench --size 64x48 -f box:1 -f convolve:sharpen --runs 7 --json".split()).stdout)
    assert (report["width"], report["height"], report["depth"], report["runs"]) == (64, 48, "8", 7)
    assert report["device"] and report["opaque"] and report["method"] != "auto"
    for clock in ("wall_ms", "device_ms"):
        assert 0 < report[clock]["min"] <= report[clock]["median"] <= report[clock]["p95"]
    assert [stage["filter"] for stage in report["stages"]] == ["box:1", "convolve:sharpen"]
    assert all(stage["device_ms"] > 0 and len(stage["work_group"]) == 2 for stage in report["stages"])


def test_bench_compares_methods_on_other_noise(clview):
    arguments = "bench --size 16x16 --noise 16,translucent,gray -f gray --method all --runs 1 --json"
    found = json.loads(clview(*arguments.split()).stdout)["measurements"]
    assert [one["method"] for one in found] == ["direct", "tiled", "strips"]
    assert {(one["depth"], one["opaque"], one["gray"]) for one in found} == {("16", False, True)}
