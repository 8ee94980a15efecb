"""`apply` on files: other programs read what it writes, batches, and never losing anything."""

import os
import pty
import resource
import signal
import subprocess
import time
from contextlib import suppress

import numpy as np
import pytest
from PIL import Image, ImageOps

NO_OPENCL = {"OCL_ICD_VENDORS": "/nonexistent"}


def noise(width=31, height=17, channels=3, seed=0):
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, channels), np.uint8)
    return Image.fromarray(pixels.squeeze(2) if channels == 1 else pixels)


def pixels_of(path, mode=None):
    with Image.open(path) as image:
        return np.asarray(image.convert(mode) if mode else image)


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    image = noise()
    image.save("a.png")
    return np.asarray(image)


@pytest.mark.parametrize("channels", [1, 3, 4])
@pytest.mark.parametrize("extension", ["png", "tif", "bmp", "tga", "webp"])
def test_pillow_and_clview_read_each_other_without_opencl(clview, extension, channels):
    image = noise(channels=channels)
    image.save("in.png")
    clview("apply", "in.png", "-o", f"ours.{extension}", "--quality", 100, env=NO_OPENCL)
    assert Image.open(f"ours.{extension}").mode == image.mode or (extension, channels) == ("webp", 1)
    assert np.array_equal(pixels_of(f"ours.{extension}", image.mode), image)
    if (extension, channels) != ("bmp", 4):  # Pillow's own BMP does not declare its alpha
        image.save(f"theirs.{extension}", lossless=True, exact=True)
        clview("apply", f"theirs.{extension}", "-o", "back.png", env=NO_OPENCL)
        assert np.array_equal(pixels_of("back.png", image.mode), pixels_of(f"theirs.{extension}", image.mode))


def test_a_jpeg_encoded_in_bands_equals_one_encoded_whole(clview):
    image = noise(90, 70).resize((1501, 903), Image.BICUBIC)
    image.save("in.ppm")
    image.save("theirs.jpg", quality=90)
    clview("apply", "in.ppm", "-o", "ours.jpg")
    assert np.array_equal(pixels_of("ours.jpg"), pixels_of("theirs.jpg"))


@pytest.mark.parametrize("extension", ["jpg", "webp"])
def test_photos_come_upright_and_lose_their_exif(clview, extension):
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x112] = orientation
        noise().save(f"{orientation}.{extension}", exif=exif)
    clview("apply", *(f"{n}.{extension}" for n in range(1, 9)), "-o", "out/", "--format", "png")
    for orientation in range(1, 9):
        want = ImageOps.exif_transpose(Image.open(f"{orientation}.{extension}"))
        assert np.array_equal(pixels_of(f"out/{orientation}.png"), want)
        assert not Image.open(f"out/{orientation}.png").getexif()


@pytest.mark.parametrize("extension", ["gif", "png", "tif", "webp"])
def test_the_first_frame_is_used_and_the_user_is_told(clview, extension):
    frames = [noise(seed=seed) for seed in range(3)]
    frames[0].save(f"in.{extension}", save_all=True, append_images=frames[1:], lossless=True)
    assert "only the first of 3" in clview("apply", f"in.{extension}", "-o", "out.png").stderr
    assert np.array_equal(pixels_of("out.png", "RGB"), pixels_of(f"in.{extension}", "RGB"))


def test_a_profile_that_cannot_be_used_still_passes_through(clview):
    profile = bytes(16) + b"RGB " + bytes(70000)  # more than one JPEG segment holds
    noise().save("in.jpg", icc_profile=profile)
    assert "taken for sRGB" in clview("apply", "in.jpg", "-o", "out.jpg", "-f", "box:1").stderr
    assert Image.open("out.jpg").info["icc_profile"] == profile


def test_a_float_only_output_keeps_a_sobels_sign(clview):
    noise(channels=1).save("in.png")
    clview("apply", "in.png", "-o", "out.pfm", "-f", "convolve:sobel-x")
    assert np.frombuffer((clview.folder / "out.pfm").read_bytes()[-4 * 31 * 17 :], "<f4").min() < -1
    assert "clipped" in clview("apply", "out.pfm", "-o", "out.png").stderr


def test_filtered_integers_become_linear_light_in_radiance(clview):
    Image.new("RGB", (9, 9), (188, 188, 188)).save("in.png")
    clview("apply", "in.png", "-o", "out.hdr", "-f", "box:1")
    clview("apply", "out.hdr", "-o", "out.pfm")
    assert np.frombuffer((clview.folder / "out.pfm").read_bytes()[-4:], "<f4") == 0.5


def test_a_batch_reports_bad_files_and_does_the_rest(clview, tmp_path):
    (tmp_path / "in").mkdir()
    good = {f"{n}.png": noise(20 + n, 30 - n, 1 + n % 4, n) for n in range(12)}
    for name, image in good.items():
        image.save(f"in/{name}")
    (tmp_path / "in/cut.png").write_bytes((tmp_path / "a.png").read_bytes()[:-30])
    (tmp_path / "in/notes.txt").write_text("not a picture")
    noise(2, 2).save("in/tiny.png")
    noise().save("in/old.gif")
    filters = ["-f", "convolve:weights=0 0 0;0 1 0;0 0 0,border=crop"]
    errors = clview("apply", "in", "missing.png", "-o", "new/out/", *filters, status=1).stderr
    assert [name in errors for name in ("cut.png", "tiny.png", "missing.png", "notes")] == [True, True, True, False]
    assert "4 of 16 files failed" in errors and "--format" in errors and "\r" not in errors
    assert sorted(os.listdir("new/out")) == sorted(good)
    for name in ("0.png", "2.png", "10.png"):
        assert np.array_equal(pixels_of(f"new/out/{name}"), np.asarray(good[name])[1:-1, 1:-1])


def test_a_missing_device_is_reported_once(clview):
    noise().save("b.png")
    done = clview("apply", "a.png", "b.png", "-o", "out/", "-f", "gray", env=NO_OPENCL, status=1)
    assert done.stderr.count("clview:") == 1 and "OpenCL" in done.stderr


def test_a_broken_kernel_is_reported_once(clview, tmp_path):
    noise().save("b.png")
    (tmp_path / "bad.cl").write_text("kernel void k(write_only image2d_t out) { mistake; }")
    done = clview("apply", "a.png", "b.png", "-o", "out/", "-f", "custom:bad.cl", status=1)
    assert done.stderr.count("a kernel failed to build") == 1 and "2 of 2 files failed" in done.stderr


def test_an_input_may_be_a_pipe(clview, tmp_path):
    noise(300, 200).save("in.bmp")
    clview("apply", "/dev/stdin", "-o", "out.png", input=(tmp_path / "in.bmp").read_bytes(), text=False)
    assert np.array_equal(pixels_of("out.png"), pixels_of("in.bmp"))


def test_a_terminal_gets_a_progress_bar(clview):
    noise().save("b.png")
    ours, theirs = pty.openpty()
    subprocess.run([clview.path, "apply", "a.png", "b.png", "-o", "out/"], stderr=theirs, check=True)
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal, suppress(OSError):
        while part := terminal.read(4096):
            shown += part
    assert b"] 1/2" in shown and shown.endswith(b"\r\x1b[K")


@pytest.mark.parametrize(
    "arguments, status, message",
    [
        ("a.png -o a.png", 1, "--overwrite"),
        ("a.png -o soft.png", 1, "--overwrite"),
        ("a.png -o hard.png", 1, "--overwrite"),
        ("soft.png -o here/sub/../a.png", 1, "--overwrite"),
        ("b.png a.png -o here", 1, "--overwrite"),
        ("b.png a.png -o sub", 1, "already exists"),
        ("a.png sub/a.png -o out/ --overwrite", 2, "both"),
        ("a.png a.bmp -o out/ --format tif --overwrite", 2, "both"),
        ("a.png b.png -o crossed --overwrite", 1, "another input"),
        ("a.png b.png -o out.png", 2, "folder"),
        ("a.png -o out.xyz", 2, "tif"),
        ("a.png -o out/ --format gif", 2, "tif"),
        ("a.png -o out.png --format jpg", 2, "--format"),
        ("a.png -o nowhere/out.png", 1, "no folder"),
        ("a.png -o -", 2, "--raw"),
    ],
)
def test_refusals_come_before_any_work(clview, tmp_path, arguments, status, message):
    for folder in ("sub", "crossed"):
        os.mkdir(folder)
    for name in ("b.png", "a.bmp", "sub/a.png"):
        noise(seed=1).save(name)
    os.symlink("a.png", "soft.png")
    os.link("a.png", "hard.png")
    os.symlink(".", "here")
    os.symlink("../b.png", "crossed/a.png")
    before = snapshot(tmp_path)
    assert message in clview("apply", *arguments.split(), "-f", "gray", status=status).stderr
    assert snapshot(tmp_path) == before and not os.path.exists("out")


def test_overwrite_replaces_an_input_through_its_link(clview, picture):
    os.symlink("a.png", "link.png")
    clview("apply", "a.png", "-o", "link.png", "--overwrite", "-f", "rotate:90,canvas=expand")
    assert os.path.islink("link.png") and np.array_equal(pixels_of("a.png", "RGB"), np.rot90(picture))


@pytest.mark.parametrize("extension", ["png", "jpg", "tif", "webp", "bmp", "tga", "ppm", "pfm", "hdr"])
def test_a_full_disk_leaves_the_earlier_file(clview, tmp_path, extension):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))

    (tmp_path / f"out.{extension}").write_text("earlier")
    before = snapshot(tmp_path)
    done = clview("apply", "a.png", "-o", f"out.{extension}", status=1, preexec_fn=limit_file_size)
    assert f"cannot write out.{extension}" in done.stderr and snapshot(tmp_path) == before


def test_a_kill_in_mid_write_leaves_the_earlier_file(clview, tmp_path):
    def written_bytes(process):
        with open(f"/proc/{process.pid}/io") as counters:
            return int(dict(line.split(":") for line in counters)["wchar"])

    noise(4000, 3000).save("big.ppm")
    (tmp_path / "out.ppm").write_text("earlier")
    with subprocess.Popen([clview.path, "apply", "big.ppm", "-o", "out.ppm", "--plain"]) as process:
        while process.poll() is None and written_bytes(process) == 0:
            time.sleep(0.001)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert (tmp_path / "out.ppm").read_text() == "earlier"


def test_an_absurd_header_is_refused_under_a_memory_cap(clview, tmp_path):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))

    for header, message in ((b"PF 22000 22000 -1\n", "short"), (b"P6 60000 60000 255\n", "500 megapixels")):
        (tmp_path / "in.pnm").write_bytes(header + bytes(100))
        assert message in clview("apply", "in.pnm", "-o", "out.png", status=1, preexec_fn=cap_memory).stderr


def test_odd_names_stay_as_they_are(clview, picture):
    names = ["a b,c.png", "été 100%s%n.png", "{0} {}.png", "[1].png", "x" * 251 + ".png", os.fsdecode(b"\xe9.png")]
    for name in names:
        os.link("a.png", name)
    clview("apply", *names, "-o", "süd, 5%/")
    assert sorted(os.listdir("süd, 5%")) == sorted(names)
    assert np.array_equal(pixels_of(f"süd, 5%/{names[1]}"), picture)
    assert "%s {} é.png" in clview("apply", "%s {} é.png", "-o", "out.png", status=1).stderr


def test_a_decimal_comma_locale_changes_nothing(clview, tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"], check=True)
    german = {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE"}
    assert subprocess.check_output(["locale", "decimal_point"], env={**os.environ, **german}) == b",\n"
    filters = ["-f", "gaussian:1.5", "-f", "convolve:weights=0.5 1.25 0.5,bias=2.5"]
    clview("apply", "a.png", "-o", "c.pfm", *filters)
    clview("apply", "a.png", "-o", "de.pfm", *filters, env=german)
    assert (tmp_path / "de.pfm").read_bytes() == (tmp_path / "c.pfm").read_bytes()


def test_a_panorama_wider_than_the_devices_images(clview):
    columns = np.random.default_rng(0).integers(0, 256, 20000, np.uint8)
    Image.fromarray(np.tile(columns, (3000, 1))).save("wide.pgm")
    clview("apply", "wide.pgm", "-o", "out.pgm", "-f", "box:1")
    want = np.convolve(np.pad(columns, 1, "edge"), np.ones(3) / 3, "valid")
    assert abs(pixels_of("out.pgm")[::333] - want).max() < 1.5
