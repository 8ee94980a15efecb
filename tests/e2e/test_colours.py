"""Colour spaces: on screen, under --linear, from CMYK and Lab, and into every kind of file."""

import io
import struct

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms
from samples import SKY, SKY_IN_PROPHOTO, X, chunk, encode, flat, gray_icc, png_with, rgb_icc, table_icc
from window import UNCHANGED

pytest_plugins = ["window"]

# L*a*b* under D50, and sRGB by the CIE's formulas and the Bradford adaptation.
LAB_AND_SRGB = [((100, 0, 0), (255, 255, 255)), ((50, 0, 0), (119, 119, 119)), ((60, 40, -30), (193, 117, 199))]
NAVY_LAB, NAVY = (30, 5, -38), (39, 70, 130)


def save(folder, name, data):
    (folder / name).write_bytes(data)
    return name


def colour(path):
    return np.asarray(Image.open(path).convert("RGB"))[0, 0].astype(int)


def managed_colour(path):
    """What a program that heeds profiles shows."""
    image = Image.open(path)
    if profile := image.info.get("icc_profile"):
        source = image if image.mode in ("L", "RGB") else image.convert("RGB")
        image = ImageCms.profileToProfile(source, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB")
    return np.asarray(image.convert("RGB"))[0, 0].astype(int)


def near(got, wanted, within=1):
    return np.abs(np.asarray(got, float) - wanted).max() <= within


def adobe_marked_jpeg(pixels):
    exif = Image.Exif()
    exif[0x8769] = {0xA001: 0xFFFF, 0xA005: {1: "R03"}}
    return encode("JPEG", pixels, exif=exif, quality=100, subsampling=0)


STATED = {
    "profile.png": (encode("PNG", flat(*SKY_IN_PROPHOTO), icc_profile=rgb_icc()), SKY),
    "table.tif": (encode("TIFF", flat(*SKY_IN_PROPHOTO), icc_profile=rgb_icc(table=True)), SKY),
    "lookup.png": (encode("PNG", flat(0, 0, 255), icc_profile=table_icc(b"RGB ", [(0, 0, 0), NAVY_LAB] * 4)), NAVY),
    "grey.png": (encode("PNG", flat(128), icc_profile=gray_icc(1)), (188, 188, 188)),
    "gamma.png": (png_with(chunk(b"gAMA", struct.pack(">I", 100000)), flat(128, 0, 255)), (188, 0, 255)),
    "p3.png": (png_with(chunk(b"cICP", bytes([12, 13, 0, 1])), flat(200, 100, 50)), (215, 93, 31)),
    "pq.png": (png_with(chunk(b"cICP", bytes([9, 16, 0, 1])), flat(128, 128, 128)), (181, 181, 181)),
    "adobe.jpg": (adobe_marked_jpeg(flat(200, 100, 50)), (227, 100, 42)),
}


@pytest.mark.parametrize("name", ["profile.png", "lookup.png", "grey.png", "pq.png"])
def test_the_window_shows_a_profiled_picture_in_srgb(view, tmp_path, name):
    data, expected = STATED[name]
    window = view(save(tmp_path, name, data), *UNCHANGED)
    window.shows(flat(*expected), 1)


@pytest.mark.parametrize("name", STATED)
def test_every_output_states_the_colours_or_converts_them(clview, tmp_path, name):
    data, expected = STATED[name]
    source = save(tmp_path, name, data)
    for ending in ("png", "tif", "webp", "jpg", "bmp", "tga", "hdr", "pfm"):
        clview("apply", source, "-o", f"out.{ending}", "--quality", 100)
        clview("apply", f"out.{ending}", "-o", "plain.bmp", "--depth", 8)
        clview("apply", "plain.bmp", "-o", "plain.ppm")
        within = 4 if ending in ("jpg", "hdr") else 1  # those two round coarsely
        assert near(colour(tmp_path / "plain.ppm"), expected, within), ending
        if ending in ("tif", "webp"):
            assert near(managed_colour(tmp_path / f"out.{ending}"), expected, 2), ending


def test_a_profile_passes_through_unchanged_and_a_conversion_is_announced(clview, tmp_path):
    source = save(tmp_path, "in.png", STATED["profile.png"][0])
    for ending in ("png", "jpg", "tif", "webp"):
        assert clview("apply", source, "-o", f"out.{ending}", "-f", "box:1").stderr == ""
        assert Image.open(tmp_path / f"out.{ending}").info["icc_profile"] == rgb_icc()
    assert near(colour(tmp_path / "out.png"), SKY_IN_PROPHOTO, 0)
    assert "converted to sRGB" in clview("apply", source, "-o", "out.ppm").stderr


def test_a_grey_result_keeps_the_curve_of_its_rgb_profile(clview, tmp_path):
    source = save(tmp_path, "in.png", encode("PNG", flat(100, 100, 100), icc_profile=rgb_icc()))
    clview("apply", source, "-o", "out.png", "-f", "gray")
    assert Image.open(tmp_path / "out.png").mode == "L"
    assert near(managed_colour(tmp_path / "out.png"), managed_colour(tmp_path / source))


@pytest.mark.parametrize(("gamma", "table"), [(1, False), (1.8, False), (2.2, True)])
def test_linear_light_follows_the_profiles_curve(clview, tmp_path, gamma, table):
    stripes = np.dstack([X % 2 * 255] * 3).astype("u1")
    source = save(tmp_path, "in.png", encode("PNG", stripes, icc_profile=rgb_icc(gamma=gamma, table=table)))
    clview("apply", source, "-o", "out.png", "--linear", "-f", "gaussian:3,border=wrap")
    assert near(np.asarray(Image.open(tmp_path / "out.png")), 255 * 0.5 ** (1 / gamma), 0.6)


def test_light_stays_light_through_float_files(clview, tmp_path):
    names = [save(tmp_path, "0.png", encode("PNG", flat(60, 60, 60))), "1.hdr", "2.tif", "3.png"]
    for source, target in zip(names, names[1:]):
        assert clview("apply", source, "-o", target).stderr == ""
    assert near(colour(tmp_path / "3.png"), 60)
    clview("apply", "0.png", "-o", "encoded.tif", "--depth", "float")
    clview("apply", "encoded.tif", "-o", "again.hdr")
    assert (tmp_path / "again.hdr").read_bytes() == (tmp_path / "1.hdr").read_bytes()
    assert "cannot say that its values are linear light" in clview("apply", "1.hdr", "-o", "out.pfm").stderr
    assert "taken for linear light" in clview("apply", "out.pfm", "-o", "out.hdr").stderr


def test_linear_floats_with_wide_primaries_keep_their_colour_as_integers(clview, tmp_path):
    light = flat(*(np.array(SKY_IN_PROPHOTO) / 255) ** 1.8, dtype="f4")
    profile = rgb_icc(gamma=1)
    tifffile.imwrite(tmp_path / "in.tif", light, photometric="rgb", extratags=[(34675, 7, len(profile), profile)])
    clview("apply", "in.tif", "-o", "out.webp", "--quality", 100)
    assert near(managed_colour(tmp_path / "out.webp"), SKY, 2)


@pytest.mark.parametrize(("lab", "srgb"), LAB_AND_SRGB)
@pytest.mark.parametrize("dtype", ["u1", "u2"])
def test_lab_has_its_known_colours_at_its_own_depth(clview, tmp_path, lab, srgb, dtype):
    full = np.iinfo(dtype).max
    stored = np.array([round(lab[0] / 100 * full), *(value * (full + 1) // 256 for value in lab[1:]), full // 3])
    pixels = flat(*stored.astype(dtype), dtype=dtype)
    tifffile.imwrite(tmp_path / "in.tif", pixels, photometric="cielab", extrasamples=[2], planarconfig="contig")
    clview("apply", "in.tif", "-o", "out.tif")
    result = tifffile.imread(tmp_path / "out.tif")
    assert (result.dtype, result[0, 0, 3]) == (dtype, full // 3)
    assert near(result[0, 0, :3] / full * 255, srgb)


@pytest.mark.parametrize("kind", ["8.tif", "16.tif", "8.jpg"])
def test_cmyk_follows_its_profile(clview, tmp_path, kind):
    """In this profile, cyan ink alone is navy. The plain formula would give cyan."""
    profile = table_icc(b"CMYK", [(100, 0, 0), *[(0, 0, 0)] * 7, NAVY_LAB, *[(0, 0, 0)] * 7])
    if kind == "8.jpg":
        Image.new("CMYK", (16, 16), (255, 0, 0, 0)).save(tmp_path / kind, icc_profile=profile, quality=100)
    else:
        dtype = "u1" if kind == "8.tif" else "u2"
        inks = flat(np.iinfo(dtype).max, 0, 0, 0, 77, dtype=dtype)
        options = {"extrasamples": [2], "planarconfig": "contig", "extratags": [(34675, 7, len(profile), profile)]}
        tifffile.imwrite(tmp_path / kind, inks, photometric="separated", **options)
    clview("apply", kind, "-o", "out.tif")
    pixel = tifffile.imread(tmp_path / "out.tif")[0, 0]
    assert near(pixel[:3] / np.iinfo(pixel.dtype).max * 255, NAVY, 2)
    assert list(pixel[3:]) == ([] if kind == "8.jpg" else [77])
