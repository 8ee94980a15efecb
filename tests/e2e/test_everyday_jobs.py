"""The manual's three everyday jobs, as it gives them."""

from xml.etree import ElementTree

import numpy as np
import pytest
from manual import run_shown, shown_commands
from PIL import Image, ImageFilter

pytest_plugins = ["window"]


@pytest.fixture
def follow(tmp_path, display):
    return lambda heading: [run_shown(one, tmp_path, display) for one in shown_commands() if one.heading == heading]


def test_compare_two_methods(follow, tmp_path):
    *_, report = follow("Compare two methods")
    rows = [line for line in report.stdout.splitlines() if "host-copy" in line]
    assert len(rows) == 2 and "direct" in rows[0] and "1.00x" in rows[0] and "strips" in rows[1]
    assert len(ElementTree.parse(tmp_path / "methods.svg").findall(".//{*}polyline")) == 4


def test_clean_up_a_12_bit_scan(follow, view, tmp_path):
    scan = np.random.default_rng(2).integers(100, 4096, (48, 64)).astype(np.uint16)
    Image.fromarray(scan).save(tmp_path / "scan.tif")
    follow("Clean up a 12-bit scan")
    median = np.asarray(Image.fromarray(scan.astype(np.int32)).filter(ImageFilter.MedianFilter(5)))
    mask = Image.open(tmp_path / "mask.png")
    assert mask.mode.startswith("I") and np.array_equal(mask, 65535 * (median > 2000))

    window = view("scan.tif", "-f", "median:2")
    window.key("a")
    window.shows(np.dstack(3 * [255.0 * (median - median.min()) / np.ptp(median) + 0.5]), 1)


def test_straighten_a_photograph(follow, tmp_path):
    y, x = np.mgrid[:1500, :2000]
    sky = y - 750 < (x - 1000) * np.tan(np.radians(2))
    exif = Image.Exif()
    exif[306] = "2021:07:04 12:00:00"
    Image.fromarray(np.where(sky, 200, 50).astype(np.uint8)).convert("RGB").save(tmp_path / "photo.jpg", exif=exif)
    follow("Straighten a photograph")
    result = Image.open(tmp_path / "straight.jpg")
    assert result.size == (800, 600) and result.getexif()[306] == exif[306]
    horizon = (np.asarray(result)[..., 1] > 125).sum(0)
    assert np.abs(horizon - 300).max() <= 1
