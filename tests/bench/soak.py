#!/usr/bin/env python3
"""Runs the window through many frames of random edits, resizes, and method and route switches.

Prints its memory and handle counts as it goes, then the growth over the second half, by when the caches are full.
Needs DISPLAY, xdotool and Linux's /proc. Device memory is shown if nvidia-smi is there.
"""

import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from window_driver import (
    FIRST_ROW_Y,
    ROW_PITCH,
    TRACK_LEFT,
    TRACK_RIGHT,
    Viewer,
    last_frame,
    resident_megabytes,
    script_arguments,
)

CHAIN = ["-f", "gaussian:1.5", "-f", "rotate:10", "-f", "convolve:sharpen", "-f", "convolve:file=kernel.txt"]
KEYS = "Left Right shift+Left space k k Up Down s d g p b f 1 plus minus ctrl+z ctrl+shift+z".split()
COLUMNS = ("frame", "resident_mb", "mappings", "descriptors", "threads", "children_mb", "device_mb")
SAMPLES = 20


def device_megabytes() -> float:
    if not shutil.which("nvidia-smi"):
        return 0
    query = ["nvidia-smi", "--query-gpu=memory.used", "--format=csv,noheader,nounits"]
    return float(subprocess.check_output(query, text=True).split()[0])


def children_megabytes(pid: int) -> float:
    """The kernel compilers. Each is restarted after a hundred builds, and ended when idle."""
    total = 0.0
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            if f"\nPPid:\t{pid}\n" in status.read_text():
                total += resident_megabytes(int(status.parent.name))
    return total


def measure(pid: int) -> list[float]:
    process = Path(f"/proc/{pid}")
    return [
        resident_megabytes(pid),
        len((process / "maps").read_text().splitlines()),
        len(list((process / "fd").iterdir())),
        len(list((process / "task").iterdir())),
        children_megabytes(pid),
        device_megabytes(),
    ]


def random_steps(viewer: Viewer, methods: bool) -> list[Callable[[], object]]:
    def drag(y: int, reach: float) -> None:
        viewer.move(TRACK_LEFT + random.random() * reach * (TRACK_RIGHT - TRACK_LEFT), y)
        viewer.xdotool("sleep", 0.03, "mousedown", 1, "sleep", 0.03, "mouseup", 1)

    def new_kernel() -> None:
        width, height = random.randint(1, 7), random.randint(1, 7)
        rows = (" ".join(str(random.randint(1, 9)) for _ in range(width)) for _ in range(height))
        (viewer.folder / "kernel.txt").write_text("\n".join(rows))

    return [
        *[lambda: viewer.key(random.choice(KEYS))] * 8,
        lambda: drag(FIRST_ROW_Y, 0.7),
        lambda: drag(FIRST_ROW_Y + 2 * ROW_PITCH + 8, 1),
        new_kernel,
        lambda: viewer.xdotool("windowsize", viewer.id, random.randint(400, 1280), random.randint(400, 720)),
        lambda: viewer.key("i"),
        *[lambda: viewer.key("m")] * methods,
    ]


def main() -> None:
    parser = script_arguments(__doc__)
    parser.add_argument("--frames", type=int, default=20_000)
    parser.add_argument("--frames-per-edit", type=int, default=10, help="at least this many")
    parser.add_argument("--one-method", action="store_true", help="for a large image on a CPU, where the others crawl")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    random.seed(arguments.seed)

    samples: list[list[float]] = []
    seen: set[tuple[str, ...]] = set()
    edits = 0
    print("".join(f"{column:>13}" for column in COLUMNS))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "kernel.txt").write_text("1")
        command = [arguments.program, arguments.image, *CHAIN, "--no-vsync", "--stats", "frames.csv"]
        with Viewer(command + arguments.options, folder) as viewer:
            steps = random_steps(viewer, not arguments.one_method)

            def row_from(frame: int) -> list[str]:
                row = last_frame(folder / "frames.csv")
                return row if row and int(row[0]) >= frame else []

            frame = 0
            start = time.monotonic()
            while frame < arguments.frames:
                random.choice(steps)()
                edits += 1
                row = viewer.wait_until(lambda: row_from(frame + arguments.frames_per_edit), "more frames", 300)
                frame = int(row[0])
                seen.add(tuple(row[7:9]))
                if frame >= (len(samples) + 1) * arguments.frames / SAMPLES:
                    samples.append([frame, *measure(viewer.process.pid)])
                    print("".join(f"{value:13.0f}" for value in samples[-1]), flush=True)
            if viewer.quit() != 0:
                raise SystemExit(viewer.log())

    quarter = max(len(samples) // 4, 1)
    third, last = zip(*samples[-2 * quarter : -quarter]), zip(*samples[-quarter:])
    growth = [statistics.median(after) - statistics.median(before) for before, after in zip(third, last)]
    print(f"{'growth':>13}" + "".join(f"{value:+13.0f}" for value in growth[1:]) + "  (last quarter over the third)")
    print(f"{edits} edits in {time.monotonic() - start:.0f} s, on {', '.join(sorted('/'.join(pair) for pair in seen))}")


if __name__ == "__main__":
    main()
