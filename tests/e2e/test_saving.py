"""What a saved file keeps, and what `apply` refuses to lose."""

import signal
import struct
import subprocess
import time

import numpy as np
import pytest
import tifffile
from PIL import Image, PngImagePlugin
from samples import RAMP, X, chunk, encode, flat, jpeg_with, png_with

DATE, COPYRIGHT, MODEL, ORIENTATION, GPS, CAMERA = 306, 33432, 272, 274, 0x8825, 0x8769
TAKEN, SERIAL, MAKER_NOTE, WIDTH = 0x9003, 0xA431, 0x927C, 0xA002
PREVIEW = encode("JPEG", flat(1, 2, 3))
XMP = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF><rdf:Description tiff:Orientation="6" dc:source="Archive &amp; co">'
    "<xmp:Thumbnails><xmpGImg:image>BASE64</xmpGImg:image></xmp:Thumbnails></rdf:Description></rdf:RDF></x:xmpmeta>"
).encode()
IPTC = b"\x1c\x02\x78\x00\x09A caption"
GEOTIFF = [(33550, 12, 3, (30.0, 30.0, 0.0)), (34735, 3, 4, (1, 1, 0, 0))]


def photograph():
    exif = Image.Exif()
    exif.update({DATE: "2020:01:02 03:04:05", COPYRIGHT: "Example", MODEL: "Box", ORIENTATION: 6, GPS: {1: "N"}})
    exif[CAMERA] = {TAKEN: "2019:05:06 07:08:09", SERIAL: "SN-42", MAKER_NOTE: b"NOTE" + PREVIEW + b"END", WIDTH: 32}
    resources = b"8BIM\x04\x0c\0\0" + struct.pack(">I", 6) + b"THUMBS" + b"8BIM\x04\x04\0\0\0\0\0\x0e" + IPTC
    blocks = (0xE1, b"http://ns.adobe.com/xap/1.0/\0" + XMP), (0xED, b"Photoshop 3.0\0" + resources), (0xFE, b"Hello")
    return jpeg_with(*blocks, exif=exif, dpi=(300, 600))


def exif_of(path):
    exif = Image.open(path).getexif()
    return {**exif, **exif.get_ifd(CAMERA), GPS: dict(exif.get_ifd(GPS))}


@pytest.mark.parametrize("ending", ["jpg", "png", "tif", "webp"])
def test_a_new_file_keeps_the_basics_and_names_what_it_leaves(clview, tmp_path, ending):
    (tmp_path / "in.jpg").write_bytes(photograph())
    (notice,) = clview("apply", "in.jpg", "-o", f"out.{ending}").stderr.splitlines()
    assert all(part in notice for part in ("GPS", "serial", "maker notes", "XMP", "IPTC", "text", "--metadata all"))
    exif = exif_of(tmp_path / f"out.{ending}")
    kept = [exif[tag] for tag in (DATE, COPYRIGHT, MODEL, TAKEN, ORIENTATION, WIDTH, 282, 283, GPS)]
    assert kept == ["2020:01:02 03:04:05", "Example", "Box", "2019:05:06 07:08:09", 1, 16, 600, 300, {}]
    data = (tmp_path / f"out.{ending}").read_bytes()
    assert [part for part in (b"SN-42", b"NOTE", b"Archive", b"caption", b"Hello") if part in data] == []


@pytest.mark.parametrize("output", ["in.jpg", "all.png", "all.tif"])
def test_all_metadata_is_kept_but_no_preview(clview, tmp_path, output):
    (tmp_path / "in.jpg").write_bytes(before := photograph())
    options = ["--overwrite"] if output == "in.jpg" else ["--metadata", "all"]
    assert clview("apply", "in.jpg", "-o", output, "-f", "box:1", *options).stderr == ""
    exif = exif_of(tmp_path / output)
    assert (exif[GPS], exif[SERIAL], exif[ORIENTATION]) == ({1: "N"}, "SN-42", 1)
    data = (tmp_path / output).read_bytes()
    assert all(part in data for part in (b"Archive &amp; co", b"Hello", b"NOTE", b"END"))
    assert IPTC in data or IPTC.hex().encode() in data
    assert [part for part in (PREVIEW[20:], b"BASE64", b"THUMBS", b"tiff:Orientation") if part in data] == []
    if output == "in.jpg":
        places = {file.index(b"NOTE") - file.index(b"Exif") for file in (before, data)}
        assert len(places) == 1, "offsets in a maker's note count from the start of the block"


def test_none_keeps_nothing_and_a_format_says_what_it_cannot_hold(clview, tmp_path):
    (tmp_path / "in.jpg").write_bytes(photograph())
    assert clview("apply", "in.jpg", "-o", "out.jpg", "--metadata", "none").stderr == ""
    assert set(Image.open(tmp_path / "out.jpg").info) <= {"jfif", "jfif_version", "jfif_unit", "jfif_density"}
    assert "cannot hold it: the resolution, EXIF" in clview("apply", "in.jpg", "-o", "out.ppm").stderr


def test_a_folder_of_photographs_gets_one_notice(clview, tmp_path):
    (tmp_path / "in").mkdir()
    for name in "abc":
        (tmp_path / f"in/{name}.jpg").write_bytes(photograph())
    first, last = clview("apply", "in", "-o", "out/").stderr.splitlines()
    assert ("GPS" in first, "3 files" in last) == (True, True)


@pytest.mark.parametrize(("kind", "ending"), [("BMP", "png"), ("PNG", "bmp"), ("TIFF", "jpg"), ("JPEG", "tif")])
def test_resolution_passes_between_formats_and_turns_with_the_picture(clview, tmp_path, kind, ending):
    (tmp_path / "in").write_bytes(encode(kind, dpi=(600, 300)))
    clview("apply", "in", "-o", f"out.{ending}", "-f", "rotate:90,canvas=expand")
    assert [round(value) for value in Image.open(tmp_path / f"out.{ending}").info["dpi"]] == [300, 600]


def test_png_text_survives_in_place(clview, tmp_path):
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Author", "Zoë", zip=True)
    texts.add_itxt("Title", "火星")
    (tmp_path / "in.png").write_bytes(encode("PNG", pnginfo=texts))
    clview("apply", "in.png", "-o", "in.png", "--overwrite", "-f", "box:1")
    assert Image.open(tmp_path / "in.png").text == {"Author": "Zoë", "Title": "火星"}


@pytest.mark.parametrize("subsampling", [0, 1, 2])
def test_a_jpeg_replaced_in_place_keeps_its_coding(clview, tmp_path, subsampling):
    def coding():
        image = Image.open(tmp_path / "in.jpg")
        return image.quantization, image.layer

    tall = np.tile(RAMP, (150, 20, 1))  # several of the writer's chunks
    (tmp_path / "in.jpg").write_bytes(encode("JPEG", tall, quality=97, subsampling=subsampling))
    Image.open(tmp_path / "in.jpg").save(tmp_path / "again.jpg", quality="keep")
    before = coding()
    clview("apply", "in.jpg", "-o", "in.jpg", "--overwrite")
    assert coding() == before
    assert np.array_equal(Image.open(tmp_path / "in.jpg"), Image.open(tmp_path / "again.jpg"))
    clview("apply", "in.jpg", "-o", "in.jpg", "--overwrite", "--quality", 50)
    assert coding() != before


def test_a_lossless_webp_stays_lossless_unless_a_quality_is_given(clview, tmp_path):
    (tmp_path / "in.webp").write_bytes(encode("WEBP", lossless=True))
    clview("apply", "in.webp", "-o", "in.webp", "--overwrite")
    assert np.array_equal(Image.open(tmp_path / "in.webp"), RAMP)
    clview("apply", "in.webp", "-o", "out.webp", "--quality", 80)
    assert b"VP8L" not in (tmp_path / "out.webp").read_bytes()


def writes(data):
    return lambda path: path.write_bytes(data)


def tiff(pixels, **options):
    return lambda path: tifffile.imwrite(path, pixels, **options)


TWO_FRAMES = {"save_all": True, "append_images": [Image.fromarray(RAMP[::-1])]}
NOT_REPLACED = {
    "frames.png": (writes(encode("PNG", **TWO_FRAMES)), "all 2 frames"),
    "frames.webp": (writes(encode("WEBP", **TWO_FRAMES)), "all 2 frames"),
    "images.ppm": (writes(encode("PPM") * 2), "all its images"),
    "gain.jpg": (writes(encode("JPEG") + jpeg_with((0xE1, b"hdrgm:Version"))), "a gain map"),
    "motion.jpg": (writes(encode("JPEG") + b"ftypmp42"), "data after its end"),
    "signed.png": (writes(png_with(chunk(b"caBX", b"signature"))), "caBX"),
    "bands.tif": (tiff(flat(1, 2, 3, 4, 5), photometric="rgb", planarconfig="contig", extrasamples=[0, 0]), "5 chan"),
    "inks.tif": (tiff(flat(1, 2, 3, 4), photometric="separated"), "CMYK"),
    "lab.tif": (tiff(flat(1, 2, 3), photometric="cielab"), "Lab"),
    "heights.tif": (tiff(X.astype("i2")), "16-bit signed"),
    "doubles.tif": (tiff(X.astype("f8")), "64-bit float"),
    "map.tif": (tiff(RAMP, extratags=GEOTIFF), "GeoTIFF"),
    "twelve.pgm": (writes(b"P2 1 1 4095 7"), "0 to 4095"),
    "really-png.jpg": (writes(encode("PNG", flat(1, 2, 3, 4))), "its alpha"),
}


@pytest.mark.parametrize("name", NOT_REPLACED)
def test_an_input_is_not_replaced_by_less(clview, tmp_path, name):
    make, loss = NOT_REPLACED[name]
    make(tmp_path / name)
    before = (tmp_path / name).read_bytes()
    assert loss in clview("apply", name, "-o", name, "--overwrite", "-f", "rotate:180", status=1).stderr
    assert (tmp_path / name).read_bytes() == before
    clview("apply", name, "-o", "elsewhere.tif")


def test_a_map_is_replaced_if_its_pixels_stay_put_and_its_preview_is_no_page(clview, tmp_path):
    with tifffile.TiffWriter(tmp_path / "map.tif", byteorder=">", bigtiff=True) as file:
        file.write(RAMP, extratags=GEOTIFF)
        file.write(RAMP[::2, ::2], subfiletype=1)
    assert clview("apply", "map.tif", "-o", "map.tif", "--overwrite", "-f", "box:1").stderr == ""
    with tifffile.TiffFile(tmp_path / "map.tif") as file:
        assert (len(file.pages), file.pages[0].tags[33550].value) == (1, (30, 30, 0))


def test_flattening_is_announced_only_if_something_was_transparent(clview, tmp_path):
    for alpha in (255, 254):
        (tmp_path / "in.png").write_bytes(encode("PNG", flat(1, 2, 3, alpha)))
        assert ("flattened" in clview("apply", "in.png", "-o", "out.jpg").stderr) == (alpha < 255)


@pytest.mark.parametrize("name", ["shot.png", "shot.jpg", "shot.tif", "shot.bmp", "frames.csv", "frames.json"])
def test_the_window_replaces_only_its_own_files(clview, display, tmp_path, name):
    def run(*more, status=0):
        option = "--stats" if name.startswith("frames") else "--screenshot"
        arguments = ["-f", "rotate:0", "--window", "400x300", "--frames", 1, option, name, *more]
        return clview(*arguments, env={"DISPLAY": display}, status=status)

    (tmp_path / name).write_bytes(precious := encode("PNG"))
    assert "--overwrite" in run(status=1).stderr
    assert (tmp_path / name).read_bytes() == precious
    run("--overwrite")
    run()


def test_an_interrupted_batch_says_what_is_left_and_can_be_finished(clview, tmp_path):
    (tmp_path / "in").mkdir()
    names = [f"{number:02}.png" for number in range(40)]
    for name in names:
        (tmp_path / "in" / name).write_bytes(encode("PNG"))
    # It cannot get past a pipe that nobody reads, so the signal is sure to come before the end.
    (tmp_path / "out").mkdir()
    subprocess.run(["mkfifo", *(f"out/{name}" for name in names[10:30])], cwd=tmp_path, check=True)
    command = [clview.path, "apply", "in", "-o", "out/", "--overwrite"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        while not (tmp_path / "out/09.png").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        readers = [subprocess.Popen(["cat", tmp_path / "out" / n], stdout=subprocess.DEVNULL) for n in names[10:30]]
        said = process.stderr.read()
    for name, reader in zip(names[10:30], readers):
        reader.kill()
        reader.wait()
        (tmp_path / "out" / name).unlink()
    assert process.returncode == -signal.SIGINT
    assert all(part in said for part in ("of 40 files were done", "every input from in/", "--skip-existing"))

    (tmp_path / "out/00.png").write_text("kept")
    (tmp_path / "out/01.png").write_text("")
    assert "9 of 40 files are there" in clview("apply", "in", "-o", "out/", "--skip-existing").stderr
    assert (tmp_path / "out/00.png").read_text() == "kept"
    assert all(np.array_equal(Image.open(tmp_path / "out" / name), RAMP) for name in names[1:])
