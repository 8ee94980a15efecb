"""Finds the commands that the manual shows, and runs them among made-up files."""

import os
import re
import shlex
import subprocess
from dataclasses import dataclass

import numpy as np
from PIL import Image

from conftest import PROGRAM, ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])

# Stands in for the program on PATH, so that a window closes by itself.
WRAPPER = f"""#!/bin/bash
[[ $1 =~ ^(apply|verify|bench|tune|report|devices|filters)$ ]] && exec {shlex.quote(str(PROGRAM))} "$@"
arguments=()
while (($#)); do if [[ $1 == --frames ]]; then shift; else arguments+=("$1"); fi; shift; done
exec {shlex.quote(str(PROGRAM))} "${{arguments[@]}}" --frames 3
"""

# Every part of a pipe must succeed but its source, which may end on a closed pipe.
CHECK_STATUS = """
for status in "${PIPESTATUS[@]:$((${#PIPESTATUS[@]} > 1))}"; do ((!status)) || exit 1; done"""

RELEASED_RECORDING = """frame,time_s,frame_ms,compute_ms,transfer_ms,draw_ms,present_ms,interop,method,chain
0,0.004000,4.000,1.000,0.100,0.200,2.000,host-copy,strips,"rotate:1,border=black | gray"
1,0.010000,6.000,3.000,0.100,0.200,2.000,host-copy,strips,"rotate:2,border=black | gray"
2,0.022000,12.000,9.000,0.100,0.200,2.000,host-copy,direct,"rotate:3,border=black | gray"
"""


@dataclass
class Shown:
    page: str
    heading: str
    command: str
    kernel: str  # the last OpenCL source above it


def shown_commands():
    for page in PAGES:
        heading = kernel = ""
        for title, language, block in re.findall(r"^#+ ([^\n]*)|^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S):
            heading = title or heading
            kernel = block if language == "c" and "kernel void" in block else kernel
            for line in re.sub(r"\\\n|(?<=\|)\n", " ", block).splitlines() if language == "sh" else []:
                line = re.sub(r"\s+#.*", "", line).replace("build/clview", "clview")
                if re.search(r"(^|\s)clview(\s|$)", line) and not re.match(r"#|cd |git |man ", line):
                    yield Shown(page.name, heading, line, kernel)


def sample_pixels():
    return np.random.default_rng(5).integers(0, 256, (48, 64, 3), dtype=np.uint8)


def make_input(path, shown):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".pgm":
        path.write_text("P2 64 48 255\n" + " ".join(map(str, sample_pixels()[..., 0].flat)) + "\n")
    elif path.suffix == ".cl":
        path.write_text(shown.kernel)
    elif path.suffix == ".csv":
        path.write_text(RELEASED_RECORDING)
    elif path.suffix == ".mp4":
        subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc=d=0.2:s=64x48", path], check=True)
    else:
        Image.fromarray(sample_pixels()).save(path)


def run_shown(shown, folder, display):
    if not (folder / "assets").exists():
        (folder / "assets").symlink_to(ROOT / "assets")
    (folder / "machines.txt").write_text(":\n")
    reads = re.sub(r"(-o|--screenshot|--stats|>|yuv420p) +\S+", "", shown.command).replace("photos -name '", "photos/")
    for name in re.findall(r"[\w*/-]+\.(?:png|jpg|tif|webp|bmp|tga|pgm|cl|csv|mp4)\b", reads):
        for path in {folder / name.lstrip("/").replace("*", stem) for stem in ("a", "b")}:
            if not path.exists() and not name.startswith("assets/"):
                make_input(path, shown)
    (folder / "bin").mkdir(exist_ok=True)
    (folder / "bin/clview").write_text(WRAPPER)
    (folder / "bin/clview").chmod(0o755)
    env = {**os.environ, "PATH": f"{folder}/bin:{os.environ['PATH']}", "DISPLAY": display, "HOME": str(folder)}
    command = ["bash", "-c", shown.command + CHECK_STATUS]
    done = subprocess.run(command, cwd=folder, env=env, input="", capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done
