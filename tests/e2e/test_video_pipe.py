"""`apply - -o - --raw WxH` between two programs."""

import subprocess

import numpy as np
import pytest
from PIL import Image

WIDTH, HEIGHT = 64, 48
FRAME_BYTES = 4 * WIDTH * HEIGHT
STREAM = ["apply", "-", "-o", "-", "--raw", f"{WIDTH}x{HEIGHT}"]
RAW = ["-f", "rawvideo", "-pix_fmt", "rgba"]
FFMPEG = ["ffmpeg", "-v", "error", "-nostdin"]
TEST_CARD = [*FFMPEG, "-f", "lavfi", "-i", f"testsrc2=size={WIDTH}x{HEIGHT}", *RAW]


def noise_frames(count):
    """Every other frame is opaque, so the plan changes on the way."""
    frames = np.random.default_rng(0).integers(0, 256, (count, HEIGHT, WIDTH, 4), np.uint8)
    frames[::2, ..., 3] = 255
    return frames


def test_between_two_ffmpegs_each_frame_equals_the_file_result(clview, tmp_path):
    source = subprocess.Popen([*TEST_CARD, "-frames", "40", "-"], stdout=subprocess.PIPE)
    middle = subprocess.Popen([clview.path, *STREAM, "-f", "gaussian:2"], stdin=source.stdout, stdout=subprocess.PIPE)
    sink = [*FFMPEG, *RAW, "-s", f"{WIDTH}x{HEIGHT}", "-i", "-", tmp_path / "piped%d.png"]
    with source, middle:
        subprocess.run(sink, stdin=middle.stdout, check=True)
    assert (source.returncode, middle.returncode, len(list(tmp_path.iterdir()))) == (0, 0, 40)

    frames = np.frombuffer(subprocess.check_output([*TEST_CARD, "-frames", "40", "-"]), np.uint8)
    for number, frame in enumerate(frames.reshape(40, HEIGHT, WIDTH, 4), 1):
        Image.fromarray(frame).save(tmp_path / f"{number}.png")
    clview("apply", *(f"{number}.png" for number in range(1, 41)), "-o", "out/", "-f", "gaussian:2")
    for number in range(1, 41):
        assert np.array_equal(Image.open(tmp_path / f"piped{number}.png"), Image.open(tmp_path / f"out/{number}.png"))


@pytest.mark.parametrize("depth", ["8", "float"])
def test_frames_keep_their_order_and_a_new_size_is_announced(clview, depth):
    frames = noise_frames(30)
    done = clview(*STREAM, "-f", "rotate:90,canvas=expand", "--depth", depth, input=frames.tobytes(), text=False)
    assert done.stdout == np.rot90(frames, axes=(1, 2)).tobytes()
    assert done.stderr.count(b"48x64") == 1


def test_a_custom_kernel_gets_the_frame_number(clview, tmp_path):
    (tmp_path / "count.cl").write_text(
        "kernel void count(write_only image2d_t dst, unsigned int index, read_only image2d_t src) {"
        "  write_imagef(dst, (int2)(get_global_id(0), get_global_id(1)), (float4)(index / 255.0f, 0, 0, 1)); }"
    )
    done = clview(*STREAM, "-f", "custom:count.cl", input=noise_frames(5).tobytes(), text=False)
    assert list(done.stdout[::FRAME_BYTES]) == [0, 1, 2, 3, 4]


def test_a_partial_last_frame_is_an_error_after_the_whole_ones(clview):
    stream = noise_frames(4).tobytes()
    done = clview(*STREAM, input=stream[:-5], text=False, status=1)
    assert done.stdout == stream[: 3 * FRAME_BYTES] and b"inside frame 4" in done.stderr
    assert clview(*STREAM, input="").stdout == ""


def test_a_frame_comes_out_before_the_next_goes_in_and_a_closed_pipe_ends_quietly(clview):
    frame = noise_frames(1).tobytes()
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([clview.path, *STREAM], **pipes) as process:
        process.stdin.write(frame)
        process.stdin.flush()
        assert process.stdout.read(FRAME_BYTES) == frame
        process.stdout.close()
        process.stdin.write(2 * frame)
        process.stdin.flush()  # and then the input stalls, still open
        assert (process.wait(timeout=60), process.stderr.read()) == (0, b"")


def test_a_full_disk_is_an_error(clview):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([clview.path, *STREAM], input=bytes(FRAME_BYTES), stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1 and b"No space left" in done.stderr


def test_what_a_kernel_prints_stays_out_of_the_video(clview, tmp_path):
    (tmp_path / "talk.cl").write_text(
        "kernel void talk(write_only image2d_t dst) {"
        '  if (get_global_id(0) + get_global_id(1) == 0) printf("hello\\n");'
        "  write_imagef(dst, (int2)(get_global_id(0), get_global_id(1)), (float4)1); }"
    )
    done = clview(*STREAM, "-f", "custom:talk.cl", input=noise_frames(2).tobytes(), text=False)
    assert done.stdout == b"\xff" * 2 * FRAME_BYTES and done.stderr.count(b"hello") == 2
