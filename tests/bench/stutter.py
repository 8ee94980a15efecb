#!/usr/bin/env python3
"""Records the window from a cold cache while sigma is dragged and every preset and kernel size is stepped through.

Prints p50, p99 and the longest frame of each part. "beyond kernels" leaves out the time that the kernels themselves
took, so a wait for a compiler stands out even where a large kernel is slow. Needs DISPLAY and xdotool.
"""

import math
import random
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from window_driver import FIRST_ROW_Y, TRACK_LEFT, TRACK_RIGHT, Viewer, last_frame, read_frames, script_arguments

CHAIN = ["-f", "gaussian:0.5", "-f", "convolve:identity", "-f", "convolve:file=kernel.txt"]
SIGMA_RANGE = (0.1, 30)


class Session:
    def __init__(self, viewer: Viewer, dwell: float, largest: int) -> None:
        self.viewer = viewer
        self.dwell = dwell
        self.largest = largest

    def newest(self) -> list[str]:
        return self.viewer.wait_until(lambda: last_frame(self.viewer.folder / "frames.csv"), "a frame")

    def pass_frames(self, count: int, seconds: float) -> None:
        first = int(self.newest()[0])
        time.sleep(seconds)
        self.viewer.wait_until(lambda: int(self.newest()[0]) >= first + count, "more frames")

    def drag_sigma(self) -> None:
        low, high = SIGMA_RANGE
        start = round(TRACK_LEFT + (TRACK_RIGHT - TRACK_LEFT) * math.log(0.5 / low) / math.log(high / low))
        self.viewer.move(start, FIRST_ROW_Y)
        self.pass_frames(3, 0)
        self.viewer.xdotool("mousedown", 1)
        for x in range(start, TRACK_RIGHT + 2):
            self.viewer.move(x, FIRST_ROW_Y)
            self.pass_frames(1, 0.01)
        self.viewer.wait_until(lambda: self.newest()[9].startswith("gaussian:30 "), "sigma to reach 30")
        self.viewer.xdotool("mouseup", 1)
        self.pass_frames(3, 0)
        self.viewer.key("ctrl+z")

    def step_presets(self) -> None:
        def preset() -> str:
            return self.newest()[9].split(" | ")[1]

        first = preset()
        while True:
            before = preset()
            self.viewer.key("k")
            self.viewer.wait_until(lambda: preset() != before, "the next preset")
            self.pass_frames(2, self.dwell)
            if preset() == first:
                return

    def step_sizes(self) -> None:
        """Random weights, so that nothing factors. The window reloads the file."""
        for side in range(2, self.largest + 1):
            rows = (" ".join(f"{random.random():.3f}" for _ in range(side)) for _ in range(side))
            (self.viewer.folder / "kernel.txt").write_text("\n".join(rows))
            self.pass_frames(4, max(self.dwell, 0.15))


def percentiles(times: list[float]) -> str:
    times = sorted(times)
    return "".join(f"{times[math.ceil(share * len(times)) - 1]:9.2f}" for share in (0.5, 0.99, 1))


def report(name: str, frames: list[dict[str, str]]) -> None:
    whole = [float(frame["frame_ms"]) for frame in frames]
    beyond = [ms - float(frame["compute_ms"]) for ms, frame in zip(whole, frames)]
    print(f"{name:8}{len(frames):8}{percentiles(whole)}  {percentiles(beyond)}")


def main() -> None:
    parser = script_arguments(__doc__)
    parser.add_argument("--dwell", type=float, default=0.3, help="seconds on each preset and size")
    parser.add_argument("--largest", type=int, default=31, help="the last kernel size")
    parser.add_argument("--keep", type=Path, help="copy the recording here")
    arguments = parser.parse_args()
    random.seed(1)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "kernel.txt").write_text("1")
        cold = {cache: str(folder / cache) for cache in ("XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH")}
        command = [arguments.program, arguments.image, *CHAIN, "--no-vsync", "--stats", "frames.csv"]
        with Viewer(command + arguments.options, folder, cold) as viewer:
            session = Session(viewer, arguments.dwell, arguments.largest)
            parts: dict[str, Callable[[], None]] = {
                "sigma": session.drag_sigma,
                "presets": session.step_presets,
                "sizes": session.step_sizes,
            }
            ends = []
            for part in parts.values():
                part()
                ends.append(int(session.newest()[0]))
            if viewer.quit() != 0:
                raise SystemExit(viewer.log())
            print(re.findall(r".*; start-up .*", viewer.log())[0])
        frames = read_frames(folder / "frames.csv")
        if arguments.keep:
            arguments.keep.write_bytes((folder / "frames.csv").read_bytes())

    print(f"{'':16}{'frame_ms':>27}  {'beyond kernels':>27}")
    print(f"{'part':8}{'frames':>8}" + "  ".join([f"{'p50':>9}{'p99':>9}{'max':>9}"] * 2))
    for part_name, start, end in zip(parts, [0, *ends], ends):
        report(part_name, frames[start:end])
    report("all", frames)


if __name__ == "__main__":
    main()
