"""Custom kernels in the window: their mistakes, and their frames."""

import csv

import numpy as np
from PIL import Image
from simulated import simulated
from window import PICTURE, flat, load, save_by_rename
from window_driver import FIRST_ROW_Y

pytest_plugins = ["window"]

PAUSE, STEP, RESTART = ((x, FIRST_ROW_Y) for x in (125, 205, 285))
INSPECT_Y = 172  # under a kernel that has no controls


def painting(colour, mistake="", more=""):
    return f"""kernel void paint(global uchar4* out{more}) {{
      volatile global uchar4* pixel = out + get_global_id(0);
      {mistake}
      *pixel = (uchar4)({colour}, 255);
    }}"""


def test_a_crash_and_an_endless_loop_cost_neither_the_picture_nor_the_recording(view, tmp_path):
    source = tmp_path / "my.cl"
    source.write_text(painting("200, 0, 0"))
    window = view(PICTURE, "-f", "custom:my.cl", "--device", "cpu", "--stats", "frames.csv")
    window.shows(flat(200, 0, 0))

    save_by_rename(source, painting("0, 0, 0", "pixel[1L << 44] = (uchar4)1;"))
    window.says("kernel paint in my.cl crashed")
    window.shows(flat(200, 0, 0))

    save_by_rename(source, painting("0, 0, 0", "for (;;) *pixel = (uchar4)1;"))

    def stopped():
        window.click(*STEP)  # where "Stop the run" appears
        return "the run was stopped" in window.log()

    window.wait_until(stopped, "the stop")
    window.shows(flat(200, 0, 0))

    save_by_rename(source, painting("0, 200, 0", 'if (pixel == out) printf("mended\\n");'))
    window.shows(flat(0, 200, 0))
    window.says("mended")
    window.key("Escape")
    assert window.process.wait(60) == 0
    with open(tmp_path / "frames.csv") as file:
        numbers = [int(row["frame"]) for row in csv.DictReader(line for line in file if not line.startswith("#"))]
    assert len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def test_frames_pause_step_and_restart_and_the_one_on_screen_is_saved(view, tmp_path):
    (tmp_path / "my.cl").write_text("""kernel void count(global const uchar4* in, global uchar4* out, int index) {
      const int i = get_global_id(0);
      out[i] = (uchar4)(index == 0 ? 10 : in[i].x + 10, 0, 0, 255); }""")
    window = view(PICTURE, "-f", "custom:my.cl,in=previous")
    window.wait_until(lambda: not window.picture()[..., 1:].any(), "the first frame")
    window.click(*PAUSE)
    window.click(*RESTART)
    window.shows(flat(10, 0, 0))
    for red in (20, 30):
        window.click(*STEP)
        window.shows(flat(red, 0, 0))
    window.key("ctrl+s")
    window.says("saved ")
    (saved,) = tmp_path.glob("*-filtered.png")
    assert np.array_equal(load(saved), flat(30, 0, 0))


def test_a_kernel_gets_the_cursor(view, tmp_path):
    (tmp_path / "my.cl").write_text(painting("mouse.x + 1, mouse.y + 1, 0", more=", float2 mouse"))
    window = view(PICTURE, "-f", "custom:my.cl")
    window.shows(flat(0, 0, 0))
    window.move(window.centre[0] + 5, window.centre[1] - 4)
    window.shows(flat(38, 21, 0))


def test_a_kernel_with_a_gap_opens_and_is_bound_in_the_panel(view, tmp_path):
    (tmp_path / "my.cl").write_text("""kernel void copy(global const uchar4* in, global uchar4* out, int pitch) {
      const int i = get_global_id(1) * pitch + get_global_id(0);
      out[i] = in[i].zyxw; }""")
    window = view(PICTURE, "-f", "custom:my.cl")
    window.says("cannot bind argument `int pitch`")
    window.type_into(*STEP, "width")
    window.shows(load(tmp_path / PICTURE)[..., ::-1])


def test_a_fault_of_a_simulated_gpu_is_a_message_and_the_chain_stays(view, display, tmp_path):
    (tmp_path / "my.cl").write_text(painting("index < 0, 200, 0", more=", int index"))
    faulty = simulated(display, gpu=1, fail="clEnqueueNDRangeKernel", fail_after=40)
    window = view(PICTURE, "-f", "custom:my.cl", "--interop", "host-copy", env=faulty)
    window.says("kernel paint failed on the device")
    window.shows(flat(0, 200, 0))
    assert "-f custom:my.cl" in window.command()


def test_a_new_kernel_is_written_and_runs(view, tmp_path):
    window = view(PICTURE, "-f", "gray")
    window.click(50, 117)  # Add a filter
    window.click(100, 434)  # New kernel
    window.says("my-kernel.cl; it runs again")
    assert "kernel void" in (tmp_path / "my-kernel.cl").read_text()
    assert "-f custom:my-kernel.cl" in window.command()


def test_the_tune_button_gives_the_filter_its_winner(view, tmp_path):
    (tmp_path / "my.cl").write_text(painting("0, 0, 90"))
    window = view(PICTURE, "-f", "custom:my.cl")
    window.shows(flat(0, 0, 90))
    window.click(245, 84)  # More settings
    window.click(*STEP)
    window.says("tuned: group=")
    winner = window.log().split("tuned: ")[1].split()[0]
    assert window.command().endswith("-f custom:my.cl," + winner)


def test_the_difference_from_a_pinned_result_and_from_a_file(view, tmp_path):
    (tmp_path / "my.cl").write_text(painting("100, 0, 0"))
    Image.new("RGB", (64, 48), (102, 3, 0)).save(tmp_path / "other.png")
    window = view(PICTURE, "-f", "custom:my.cl")
    window.shows(flat(100, 0, 0))
    window.click(60, INSPECT_Y)
    window.key("d")
    with_y = 202  # the panel has scrolled
    window.click(STEP[0], with_y)
    save_by_rename(tmp_path / "my.cl", painting("102, 0, 0"))
    window.shows(flat(16, 0, 0))
    window.click(RESTART[0], with_y)
    window.enter("other.png")
    window.shows(flat(0, 24, 0))


def test_nan_is_marked(view, tmp_path):
    (tmp_path / "my.cl").write_text("kernel void k(global float4* p) {p[get_global_id(0)] = (float4)(NAN,1,0,1); }")
    window = view(PICTURE, "-f", "custom:my.cl", "--depth", "float")
    window.shows(flat(0, 255, 0))
    window.click(60, INSPECT_Y)
    window.click(96, 196)  # the panel has scrolled
    window.shows(flat(255, 0, 255))


def test_counted_frames_of_a_kernel_that_never_runs_are_a_failure(clview, display, tmp_path):
    (tmp_path / "my.cl").write_text("kernel void k(global const float* a, global const float* b, global float* out) {}")
    assert "a=SOURCE" in clview("-f", "custom:my.cl", "--frames", 2, env={"DISPLAY": display}, status=1).stderr
