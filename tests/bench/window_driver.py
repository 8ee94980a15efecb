"""Runs the viewer on an X display and works it through xdotool. It needs no window manager."""

from __future__ import annotations

import argparse
import csv
import os
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, TypeVar

T = TypeVar("T")

# The panel at scale 1. The first filter's first slider is on the first row, and each row lies one pitch lower.
PANEL_WIDTH = 340
FIRST_ROW_Y = 111
ROW_PITCH = 27
TRACK_LEFT = 94
TRACK_RIGHT = 258


class Viewer:
    """A running window. Use it in a `with` block."""

    def __init__(
        self,
        command: Sequence[str | Path],
        folder: Path,
        env: Mapping[str, str] | None = None,
        stdin: int | IO[bytes] = subprocess.DEVNULL,
    ) -> None:
        self.folder = folder
        self.env = {**os.environ, **(env or {})}
        self.log_path = folder / "viewer.log"
        with self.log_path.open("wb") as log:
            self.process = subprocess.Popen(command, cwd=folder, env=self.env, stdin=stdin, stdout=log, stderr=log)
        self.id = ""

    def __enter__(self) -> Viewer:
        try:
            search = ("search", "--onlyvisible", "--pid", self.process.pid)
            self.id = self.wait_until(lambda: self.xdotool(*search, check=False), "the window").split()[0]
            self.xdotool("windowmove", self.id, 0, 0, "windowfocus", "--sync", self.id)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def xdotool(self, *arguments: object, check: bool = True) -> str:
        command = ["xdotool", *map(str, arguments)]
        done = subprocess.run(command, env=self.env, check=check, capture_output=True, text=True, timeout=120)
        return done.stdout.strip()

    def wait_until(self, condition: Callable[[], T], what: str, seconds: float = 90) -> T:
        """Returns the condition's first true value."""
        deadline = time.monotonic() + seconds
        while True:
            ended = self.process.poll() is not None
            if value := condition():
                return value
            if ended or time.monotonic() > deadline:
                raise TimeoutError(f"still waiting for {what} (exit status {self.process.poll()}):\n{self.log()}")
            time.sleep(0.02)

    def log(self) -> str:
        """Everything that it has printed."""
        return self.log_path.read_text(errors="replace")

    def key(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def move(self, x: float, y: float) -> None:
        self.xdotool("mousemove", "--window", self.id, round(x), round(y))

    def quit(self) -> int:
        self.process.terminate()
        return self.process.wait(120)


def read_frames(path: Path) -> list[dict[str, str]]:
    """The whole rows of a CSV recording, which may still be growing."""
    text = path.read_text() if path.exists() else ""
    csv.field_size_limit(1 << 24)
    return list(csv.DictReader(text[: text.rfind("\n") + 1].splitlines()))


def last_frame(path: Path) -> list[str]:
    """The newest whole row of a growing CSV recording, without reading the rest. Empty if there is none."""
    if not path.exists():
        return []
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - 100_000, 0))
        lines = file.read().decode(errors="replace").split("\n")
    return next(csv.reader([lines[-2]])) if len(lines) > 2 else []


def resident_megabytes(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def script_arguments(description: str | None) -> argparse.ArgumentParser:
    """PROGRAM IMAGE [OPTION...], to which a script adds its own."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("program", type=lambda text: Path(text).resolve())
    parser.add_argument("image", type=lambda text: Path(text).resolve())
    parser.add_argument("options", nargs=argparse.REMAINDER, help="passed on to clview; the script's own come first")
    return parser
