"""Kernels in other people's conventions, and the commands that check, tune and debug them."""

import json

import numpy as np
import pytest
from PIL import Image

HERE = "const int x = get_global_id(0), y = get_global_id(1); const int2 at = (int2)(x, y);"
IMAGES = "read_only image2d_t a, write_only image2d_t b"
PIXELS = np.random.default_rng(3).integers(0, 256, (29, 43, 3), dtype=np.uint8)
LUMA = PIXELS @ [0.299, 0.587, 0.114]
CRASH = "kernel void wild(global uchar4* out) { out[get_global_id(0) + (1L << 44)] = 1; }"


def kernel(arguments, body):
    return f"kernel void k({arguments}) {{ {HERE} {body} }}\n"


@pytest.fixture
def lab(clview, tmp_path):
    """Writes k.cl, and returns what `apply` makes of a picture with it after the other filters."""

    def run(source, keys="", before=(), pixels=PIXELS):
        (tmp_path / "k.cl").write_text(source)
        Image.fromarray(pixels).save(tmp_path / "in.png")
        filters = [word for text in (*before, "custom:k.cl" + keys) for word in ("-f", text)]
        clview("apply", "in.png", "-o", "out.png", *filters)
        return np.asarray(Image.open(tmp_path / "out.png")).astype(float)

    return run


CONVENTIONS = {
    "told apart by which is assigned to": (
        "typedef unsigned short level;\n"
        + kernel("global level* p, global level* q, unsigned nCols", "p[y * nCols + x] = 65535 - q[y * nCols + x];"),
        "",
        255 - PIXELS,
    ),
    "colour to grey": (
        kernel("global uchar4* src, global uchar* gray, int w", "gray[y * w + x] = src[y * w + x].y;"),
        "",
        PIXELS[..., [1, 1, 1]],
    ),
    "grey to colour": (
        kernel("global const float* src, global float4* dst, int w", "dst[y*w+x] = (float4)(src[y*w+x], 0, 0, 1);"),
        "",
        LUMA[..., None] * [1, 0, 0],
    ),
    "in place, with a count": (
        "kernel void k(global int* image, int n) { int i = get_global_id(0); if (i < n) image[i] &= ~0xff; }",
        ",pixels=bgra,group=64",
        PIXELS * [1, 1, 0],
    ),
    "three bytes in, one out": (
        kernel("global uchar* in, global uchar* out, int w", "out[y * w + x] = in[3 * (y * w + x) + 2];"),
        ",pixels=rgb,gray",
        PIXELS[..., [2, 2, 2]],
    ),
    "whole weights over a mirrored margin": (
        kernel(
            "constant int* mask, global const float* in, global float* out, int maskSize, int stride, int width",
            "float s = 0; for (int i = 0; i < maskSize; i++) s += mask[i] * in[(y + 2) * stride + x + i];"
            "out[y * width + x] = s;",
        ),
        ",weights=1,0,0,0,0,pad=2,stride=width+4,border=mirror",
        np.pad(PIXELS, ((0, 0), (2, 0), (0, 0)), "symmetric")[:, :-2],
    ),
    "signed images, with the alpha kept": (
        kernel(IMAGES, "write_imagei(b, at, (int4)(read_imagei(a, at).xyz - 100, 0));"),
        ",alpha=keep",
        np.maximum(PIXELS - 100.0, 0),
    ),
    "arguments named like keys": (
        kernel(IMAGES + ", float scale, int repeat", "write_imagef(b, at, (float4)(scale, repeat / 255.0f, 0, 1));"),
        ",scale=0.2,repeat=height*2",
        np.broadcast_to([51, 58, 0], PIXELS.shape),
    ),
    "a macro keeps its point": (
        "// clview: define.ONE=1.0\n" + kernel(IMAGES, "write_imagef(b, at, (float4)((float3)(ONE / 5), 1));"),
        "",
        np.full(PIXELS.shape, 51),
    ),
    "a sampler through a function and a macro": (
        "#define READ read_imagef\nfloat4 get(read_only image2d_t i, sampler_t s, int2 p) { return READ(i, s, p); }\n"
        + kernel(IMAGES + ", sampler_t smp", "write_imagef(b, at, get(a, smp, at + (int2)(0, 5)));"),
        ",border=wrap",
        np.roll(PIXELS, -5, 0),
    ),
    "a pointer to numbers, and a normalised sampler": (
        kernel(
            IMAGES + ", sampler_t s, constant float* shift",
            "write_imagef(b, at, read_imagef(a, s, (float2)((x + 0.5f) / 43 + shift[1], (y + 0.5f) / 29)));",
        ),
        ",s=normalized,shift=0,-1,border=mirror,interp=nearest",
        PIXELS[:, ::-1],
    ),
    "in turn, and larger": (
        kernel(IMAGES, "write_imagef(b, at, -read_imagef(a, at));")
        + kernel(IMAGES, "write_imagef(b, at, -read_imagef(a, at / 2));").replace("void k", "void twice"),
        ",kernel=k+twice,output_size=2*width,2*height",
        PIXELS.repeat(2, 0).repeat(2, 1),
    ),
}


@pytest.mark.parametrize("name", CONVENTIONS)
def test_a_convention(lab, name):
    source, keys, expected = CONVENTIONS[name]
    assert np.abs(lab(source, keys)[..., :3] - expected).max() <= 0.6  # OpenCL may round a level by so much


def test_other_pictures(lab, tmp_path, clview):
    other = kernel(IMAGES + ", read_only image2d_t c", "write_imagef(b, at, read_imagef(c, at));")
    Image.fromarray(255 - PIXELS).save(tmp_path / "other.png")
    assert (lab(other, ",c=other.png") == 255 - PIXELS).all()
    assert (lab(other, ",c=original", ["box:3"]) == PIXELS).all()
    assert (lab(other, ",c=turned", ["rotate:180,as=turned", "gray"]) == PIXELS[::-1, ::-1]).all()
    assert np.abs(lab(other, ",c=plain", ["rotate:180", "gray:as=plain", "box:3"])[..., 0] - LUMA[::-1, ::-1]).max() < 1
    (tmp_path / "chains").mkdir()
    (tmp_path / "chains/a.chain").write_text("custom:../k.cl,c=../other.png\n")
    clview("verify", "in.png", "--chain", "chains/a.chain", "--against", "other.png", "--tolerance", "0")
    refusal = clview("apply", "in.png", "-o", "out.png", "-f", "custom:k.cl", status=1).stderr
    assert "custom:k.cl,a=SOURCE,c=SOURCE" in refusal


def test_no_file_of_a_batch_is_the_next_one_s_previous_frame(lab, clview, tmp_path):
    assert (lab(kernel(IMAGES, "write_imagef(b, at, read_imagef(a, at));"), ",a=previous") == PIXELS).all()
    Image.fromarray(255 - PIXELS).save(tmp_path / "next.png")
    clview("apply", "in.png", "next.png", "-o", "both/", "-f", "custom:k.cl,a=previous")
    assert (np.asarray(Image.open(tmp_path / "both/next.png")) == 255 - PIXELS).all()
    assert (np.asarray(Image.open(tmp_path / "both/in.png")) == PIXELS).all()


def test_unwritten_pixels_are_zero_and_an_invisible_result_is_explained(lab, clview):
    assert not lab(kernel(IMAGES, ""), before=["box:1", "box:1", "box:1"]).any()
    assert "alpha=keep" in clview("apply", "in.png", "-o", "out.png", "-f", "custom:k.cl").stderr


def test_falling_back_to_the_driver_s_images_prints_nothing(lab, clview):
    volume = "float4 unused(read_only image3d_t volume) { return read_imagef(volume, (int4)0); }\n"
    assert (lab(volume + kernel(IMAGES, "write_imagef(b, at, read_imagef(a, at));")) == PIXELS).all()
    assert clview("apply", "in.png", "-o", "out.png", "-f", "custom:k.cl").stderr == ""


def test_grey_is_saved_as_grey_only_if_it_still_is(lab):
    paint = kernel(IMAGES + ", float4 tint", "write_imagef(b, at, tint * read_imagef(a, at));")
    assert lab(paint, pixels=PIXELS[..., 0]).shape == PIXELS.shape[:2]
    assert lab(paint, ",tint=1,0,1,1", pixels=PIXELS[..., 0]).shape == PIXELS.shape


@pytest.mark.parametrize(
    "keys, message",
    [
        (",group=2*", "group='2*'"),
        (",group=depth", "depth is not width"),
        (",range=0", "past the limits"),
        (",gain=gain", "depends on itself"),
        (",pixels=yuv", "choose gray"),
        (",output_size=5", "two numbers"),
        (",a=nowhere", "nowhere is not input"),
        (",a=missing.png", "missing.png"),
        (",group=4096x4096", "limit"),
    ],
)
def test_a_wrong_key_is_named(clview, tmp_path, keys, message):
    (tmp_path / "k.cl").write_text(kernel(IMAGES + ", float gain", ""))
    done = clview("bench", "--size", "8x8", "-f", "custom:k.cl" + keys, status=None)
    assert done.returncode in (1, 2) and message in done.stderr


def test_a_crash_is_a_message_that_names_the_kernel(clview, tmp_path):
    (tmp_path / "k.cl").write_text(CRASH)
    mars = clview.root / "assets/mars.png"
    done = clview("apply", mars, "-o", "out.png", "-f", "custom:k.cl", "--device", "cpu", status=1)
    assert "kernel wild in k.cl crashed" in done.stderr and not (tmp_path / "out.png").exists()


def test_tune_lists_what_is_wrong_and_picks_from_the_rest(clview, tmp_path):
    body = "if (MODE == 3) out[1L << 44] = 0; if (MODE != 2) out[get_global_id(0)] = 9;"
    (tmp_path / "k.cl").write_text(f"kernel void k(global uchar4* out) {{ {body} }}")
    sweep = ["--sweep", "define.MODE=1,2,3,oops", "--device", "cpu", "--json"]
    report = json.loads(clview("tune", "--size", "64x8", "-f", "custom:k.cl,define.MODE=0", *sweep).stdout)
    assert [v["status"] for v in report["variants"]] == ["ok", "wrong", "failed", "failed"]
    assert report["best"] == "custom:k.cl,group=auto,define.MODE=1"
    assert "crashed" in report["variants"][2]["problem"] and "oops" in report["variants"][3]["problem"]


def test_verify_against_a_file_says_where_they_differ(lab, clview, tmp_path):
    spotted = lab(kernel(IMAGES, "write_imagef(b, at, read_imagef(a, at));")).astype(np.uint8)
    spotted[7, 5, 1] ^= 4
    Image.fromarray(spotted).save(tmp_path / "spotted.png")
    command = ["verify", "in.png", "-f", "custom:k.cl", "--against", "spotted.png"]
    psnr = 10 * np.log10(255**2 * PIXELS.size / 16)
    assert f"largest error 4/255 at (5, 7); PSNR {psnr:.1f} dB" in clview(*command, status=1).stdout
    clview(*command, "--tolerance", "4")


def test_verify_memory_gives_the_user_s_own_line(clview, tmp_path):
    (tmp_path / "k.cl").write_text(
        "kernel void k(global const uchar4* in, global uchar4* out) {\n"
        "  int i = get_global_id(0) + get_global_offset(0);\n"
        "  uchar4 p = in[i + 1];\n  out[i] = p;\n}\n"
    )
    found = clview("verify", "-f", "custom:k.cl", "--memory", status=1).stdout
    assert "Invalid read" in found and "k.cl:3: uchar4 p = in[i + 1];" in found


def test_printf_goes_to_standard_error(clview, tmp_path):
    (tmp_path / "k.cl").write_text(kernel(IMAGES, 'if (x + y == 0) printf("seen %d\\n", get_image_width(a));'))
    done = clview("bench", "--size", "9x8", "--runs", "1", "--json", "-f", "custom:k.cl")
    assert "seen 9" in done.stderr and json.loads(done.stdout)["runs"] == 1


def test_the_examples(lab, clview):
    def example(name, *arguments, **options):
        return lab((clview.root / f"assets/custom/{name}.cl").read_text(), *arguments, **options)

    tiled = f"custom:{clview.root}/assets/custom/tiled-convolution.cl"
    clview("verify", "-f", tiled + ",weights=1,2,4", "--against", "convolve:weights=1,2,4")
    assert np.abs(example("blend", "", ["rotate:180"]) - (PIXELS + 1.0 * PIXELS[::-1, ::-1]) / 2).max() <= 0.5
    glider = np.zeros((8, 8), np.uint8)
    glider[[5, 6, 7, 7, 7], [6, 7, 5, 6, 7]] = 255
    assert (example("life", ",repeat=4", pixels=glider) == np.roll(glider, (1, 1), (0, 1))).all()
    step = np.repeat([[40] * 10 + [120] + [200] * 10], 12, 0).astype(np.uint8)
    assert (example("canny", pixels=step) == 255 * (np.arange(21) == 10)).all()
