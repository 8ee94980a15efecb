"""Files that are odd but whole open with a notice. Those that lack pixels do not."""

import io
import struct

import numpy as np
import pytest
import tifffile
from PIL import Image
from samples import RAMP, X, chunk, encode, flat, jpeg_with, png_with

NOISE = np.random.default_rng(1).integers(0, 256, (48, 64, 3), "u1")
TRAILER = b"SEFH\xff\x11panorama\xff\xe3\xff\xff\x00\x01SEFT"
JPEG, PROGRESSIVE = encode("JPEG", NOISE), encode("JPEG", NOISE, progressive=True)
PNG, GIF, BMP = encode("PNG"), encode("GIF"), encode("BMP")
WEBP = encode("WEBP", lossless=True, xmp=b"<x>some words</x>")
PALETTE_BMP = encode("BMP", RAMP[..., 0])

# The odd file, and the clean one whose pixels it has.
ODD = {
    "no end": (JPEG[:-2], JPEG),
    "a trailer for an end": (JPEG[:-2] + TRAILER, JPEG),
    "a trailer": (JPEG + TRAILER, JPEG),
    "progressive with no end": (PROGRESSIVE[:-2], PROGRESSIVE),
    "progressive with a trailer for an end": (PROGRESSIVE[:-2] + TRAILER, PROGRESSIVE),
    "bytes before a table": (JPEG.replace(b"\xff\xdb", b"junk\xff\xdb", 1), JPEG),
    "bytes before the end": (JPEG[:-2] + b"left by a scanner" + JPEG[-2:], JPEG),
    "broken EXIF": (jpeg_with((0xE1, b"Exif\0\0II*\0\xff\xff\0\0"), pixels=NOISE), JPEG),
    "bad checksum on gamma": (png_with(chunk(b"gAMA", struct.pack(">I", 100000), spoil=1)), PNG),
    "bad checksum on text": (png_with(chunk(b"tEXt", b"a\0b", spoil=1)), PNG),
    "broken profile": (png_with(chunk(b"iCCP", b"p\0\0not deflated")), PNG),
    "no end chunk": (PNG[:-12], PNG),
    "no trailer": (GIF[:-1], GIF),
    "no file header": (BMP[14:], BMP),
    "no file header before a palette": (PALETTE_BMP[14:], PALETTE_BMP),
    "cut in its XMP": (WEBP[:-8], WEBP),
}
CUT = {
    "jpeg": JPEG[:-40],
    "jpeg with an end": JPEG[:-40] + JPEG[-2:],
    "jpeg with a scan missing": PROGRESSIVE[: PROGRESSIVE.rindex(b"\xff\xc4")],
    "png": PNG[:-20],
    "gif": GIF[:-9],
    "bare bmp": BMP[14:-9],
}


def converted(clview, data, status=0):
    return clview("apply", "-", "-o", "-", "--format", "ppm", input=data, text=False, status=status)


@pytest.mark.parametrize("name", ODD)
def test_a_whole_picture_opens_with_a_notice(clview, name):
    odd, clean = (converted(clview, data) for data in ODD[name])
    assert odd.stdout == clean.stdout
    assert odd.stderr.startswith(b"clview: -: ")


@pytest.mark.parametrize("name", CUT)
def test_missing_pixels_are_an_error(clview, name):
    done = converted(clview, CUT[name], status=1)
    assert (b"damaged" in done.stderr, done.stdout) == (True, b"")


def test_a_gif_with_no_palette_is_grey(clview):
    levels = np.arange(256, dtype="u1").reshape(16, 16)
    gif = encode("GIF", levels, optimize=False)
    done = converted(clview, gif[:10] + bytes([gif[10] & 0x78]) + gif[11:13] + gif[13 + 768 :])
    assert np.array_equal(Image.open(io.BytesIO(done.stdout)).convert("L"), levels)
    assert b"no palette" in done.stderr


@pytest.mark.parametrize(("dtype", "first"), [("i1", -100), (">i2", -1000), ("i4", -70000), ("u4", 70000), ("i8", -5)])
def test_whole_numbers_keep_their_values_as_floats(clview, tmp_path, dtype, first):
    tifffile.imwrite(tmp_path / "in.tif", (X + first).astype(dtype), byteorder=">")
    assert clview("apply", "in.tif", "-o", "out.tif").stderr == ""
    assert np.array_equal(tifffile.imread(tmp_path / "out.tif"), (X + first).astype("f4"))


def test_a_fourth_channel_is_alpha_unless_the_file_says_otherwise(clview, tmp_path):
    tifffile.imwrite(tmp_path / "in.tif", flat(1, 2, 3, 4), photometric="rgb", extrasamples=[0])
    assert "first 3 of its 4" in clview("apply", "in.tif", "-o", "out.png").stderr
    unsaid = (tmp_path / "in.tif").read_bytes().replace(struct.pack("<HH", 338, 3), struct.pack("<HH", 333, 3))
    (tmp_path / "in.tif").write_bytes(unsaid)
    clview("apply", "in.tif", "-o", "out.png")
    assert Image.open(tmp_path / "out.png").getpixel((0, 0)) == (1, 2, 3, 4)


def test_a_pfm_is_divided_by_its_scale(clview, tmp_path):
    (tmp_path / "in.pfm").write_bytes(b"Pf 1 1 -4.0\n" + struct.pack("<f", 2))
    clview("apply", "in.pfm", "-o", "out.tif")
    assert tifffile.imread(tmp_path / "out.tif").item() == 0.5


def test_a_damaged_picture_in_a_folder_fails_the_batch(clview, tmp_path):
    (tmp_path / "in").mkdir()
    for name, data in {"good.png": PNG, "zeros.JPG": bytes(100), "notes.txt": b"notes"}.items():
        (tmp_path / "in" / name).write_bytes(data)
    said = clview("apply", "in", "-o", "out/", status=1).stderr
    assert ("zeros.JPG" in said, "notes" in said, (tmp_path / "out/good.png").exists()) == (True, False, True)


@pytest.mark.parametrize("ending", ["png", "tif", "bmp"])
def test_a_picture_passes_through_pipes_untouched_by_printf(clview, tmp_path, ending):
    source = """kernel void copy(read_only image2d_t in, write_only image2d_t out) {
        const int2 at = (int2)(get_global_id(0), get_global_id(1));
        if (at.x + at.y == 0) printf("hello\\n");
        write_imagef(out, at, read_imagef(in, at));
    }"""
    (tmp_path / "copy.cl").write_text(source)
    done = clview("apply", "-", "-o", "-", "--format", ending, "-f", "custom:copy.cl", input=PNG, text=False)
    assert np.array_equal(Image.open(io.BytesIO(done.stdout)).convert("RGB"), RAMP)
    assert b"hello" in done.stderr


def test_standard_input_is_not_replaced_unawares(clview, tmp_path):
    (tmp_path / "in.png").write_bytes(PNG)
    with (tmp_path / "in.png").open("rb") as file:
        assert "--overwrite" in clview("apply", "-", "-o", "in.png", stdin=file, status=1).stderr
    assert "--format" in clview("apply", "in.png", "-o", "-", status=2).stderr
