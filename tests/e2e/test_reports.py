"""Recordings read back, and bench's ratios and charts."""

import json
from xml.etree import ElementTree

import pytest
from manual import RELEASED_RECORDING


def chart_texts(path):
    return [element.text or "" for element in ElementTree.parse(path).findall(".//{*}text")]


def test_a_released_recording_is_split_by_setting_but_not_by_angle(clview, tmp_path):
    (tmp_path / "old.csv").write_text(RELEASED_RECORDING)
    report = json.loads(clview("report", "old.csv", "--json").stdout)
    keys = ("method", "interop", "chain", "frames", "mean_ms", "p50_ms", "max_ms", "ratio")
    assert [[setting[key] for key in keys] for setting in report["settings"]] == [
        ["strips", "host-copy", "rotate:border=black | gray", 2, 5, 4, 6, 1],
        ["direct", "host-copy", "rotate:3,border=black | gray", 1, 12, 12, 12, 3],
    ]
    assert report["files"][0]["frames"] == 3
    assert "3.00x" in clview("report", "old.csv").stdout


def test_a_released_json_recording_gives_the_same_figures(clview, tmp_path):
    rows = [line.split(",", 9) for line in RELEASED_RECORDING.splitlines()]
    frames = [dict(zip(rows[0], [*map(float, row[:7]), row[7], row[8], row[9].strip('"')])) for row in rows[1:]]
    (tmp_path / "old.json").write_text(json.dumps({"opencl": {"device": "A <GPU>"}, "frames": frames, "summary": {}}))
    (tmp_path / "old.csv").write_text(RELEASED_RECORDING)
    settings = json.loads(clview("report", "old.csv", "old.json", "--json").stdout)["settings"]
    assert [{**setting, "file": "old.json"} for setting in settings[:2]] == settings[2:]
    clview("report", "old.json", "-o", "chart.svg")
    assert "Frame times on A <GPU>" in chart_texts(tmp_path / "chart.svg")


def test_a_recording_that_a_spreadsheet_saved_reads_the_same(clview, tmp_path):
    (tmp_path / "f.csv").write_text(RELEASED_RECORDING)
    clean = clview("report", "f.csv").stdout
    (tmp_path / "f.csv").write_bytes((RELEASED_RECORDING + ",,,,,,,,,\n\n").replace("\n", "\r\n").encode("utf-8-sig"))
    assert clview("report", "f.csv").stdout == clean


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"", "it is empty"),
        (b"a,b\n1,2\n", "no recording"),
        (RELEASED_RECORDING.encode("utf-16"), "not UTF-8"),
        (RELEASED_RECORDING.replace(",", ";").encode(), "not separated by commas"),
        (RELEASED_RECORDING.replace("6.000", "soon").encode(), "line 3: 'soon' is not a number"),
        (RELEASED_RECORDING[:-20].encode(), "line 4 is cut short"),
        (RELEASED_RECORDING.splitlines()[0].encode(), "it has no frames"),
        (b'{"frames": [{"frame_ms": 1', "line 1"),
    ],
    ids=range(8),
)
def test_a_bad_recording_is_refused_with_its_cause(clview, tmp_path, data, cause):
    (tmp_path / "bad.csv").write_bytes(data)
    assert cause in clview("report", "bad.csv", "-o", "chart.svg", status=1).stderr
    assert not (tmp_path / "chart.svg").exists()


def test_users_text_stays_text_in_a_chart(clview, tmp_path):
    (tmp_path / "f.csv").write_bytes(RELEASED_RECORDING.replace("gray", "custom:<b>&\x01é.cl").encode("latin-1"))
    clview("report", "f.csv", "-o", "chart.svg", errors="replace")
    assert any("custom:<b>& .cl" in text for text in chart_texts(tmp_path / "chart.svg"))


def test_bench_gives_the_ratio_between_methods_and_draws_a_sweep(clview, tmp_path):
    sweep = ("bench", "--size", "64x48", "-f", "box", "--method", "direct,strips", "--runs", 2, "--sweep", "radius=1,2")
    assert clview(*sweep, "--chart", "sweep.svg").stdout.count("x as fast as direct") == 2
    assert {"direct", "strips", "radius"} <= set(chart_texts(tmp_path / "sweep.svg"))
    assert len(ElementTree.parse(tmp_path / "sweep.svg").findall(".//{*}circle")) == 4
    first, second = json.loads(clview(*sweep, "--json").stdout)["measurements"][2:]
    assert second["speed_ratio"] == pytest.approx(first["wall_ms"]["median"] / second["wall_ms"]["median"])
