#!/usr/bin/env python3
"""Times clview beside its peers in one run, and prints the ratios as a Markdown table.

On a CPU the peer is OpenCV 5. With --gpu the peers are NPP and OpenCV's OpenCL path. Each ratio compares clocks of
one kind: device events against NPP, and the wall clock against OpenCV. A peer's call counts only if it makes the
same picture as clview.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Any, Callable

import cv2
import opencv_peer
from jobs import SUITES, Call, Job, Pixels, blocks, noise

Peer = Callable[[Job, Pixels], list[Call]]


class Clview:
    def __init__(self, program: str, device: str, folder: Path, size: tuple[int, int]) -> None:
        self.program, self.device, self.folder = program, device, folder
        # Importing cv2 puts its own libraries first in the environment, an OpenCL loader among them.
        at_start = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
        self.environment = dict(entry.split("=", 1) for entry in at_start if "=" in entry)
        self.noise, self.blocks = noise(*size), blocks(*size)
        for name, pixels in (("noise", self.noise), ("blocks", self.blocks)):
            cv2.imwrite(str(folder / f"{name}.ppm"), pixels[..., :3])

    def run(self, job: Job, *arguments: str) -> str:
        command = [self.program, *arguments, "-f", job.filter, "--device", self.device]
        return subprocess.check_output(command, cwd=self.folder, env=self.environment, text=True)

    def bench(self, job: Job) -> Any:
        return json.loads(self.run(job, "bench", "noise.ppm", "--json"))

    def result(self, job: Job) -> Any:
        """Over black, as the peers leave a turned picture."""
        self.run(job, "apply", "blocks.ppm", "-o", "result.ppm")
        return cv2.imread(str(self.folder / "result.ppm"))


def excess(job: Job, result: Pixels, expected: Any) -> float:
    """Over 1 for another picture. The peers' cubics are not Catmull-Rom, and their turns differ along the edge."""
    levels = cv2.absdiff(result[..., :3], expected)
    return float(levels.mean() / (3 if job.kind == "cubic" else 1) if job.turns else levels.max() / 3)


def best_call(peer: Peer, job: Job, clview: Clview, expected: Any, rounds: int) -> tuple[float, str]:
    misses = [excess(job, call.result(), expected) for call in peer(job, clview.blocks)]
    alike = [call for call, miss in zip(peer(job, clview.noise), misses) if miss <= 1]
    if not alike:
        raise SystemExit(f"{job.name}: no call makes clview's picture; they miss by {misses} times the limit")
    times = [call.median_ms() for call in alike]
    best = alike[times.index(min(times))]
    return min(times + [best.median_ms() for _ in range(rounds - 1)]), best.name


def compare(clview: Clview, peers: dict[str, tuple[Peer, str]], suite: list[Job], rounds: int) -> dict[str, float]:
    clocks = [clock for _, clock in peers.values()]
    print("| Job |", *(f"{name} | clview, {clock} |" for name, (_, clock) in peers.items()), "Ratio | Peer's call |")
    print("|---|" + "--:|" * (2 * len(peers) + 1) + "---|")
    ratios = {}
    for job in suite:
        expected = clview.result(job)
        runs = [clview.bench(job) for _ in range(rounds)]
        ours = [min(run[f"{clock}_ms"]["median"] for run in runs) for clock in clocks]
        theirs = [best_call(peer, job, clview, expected, rounds) for peer, _ in peers.values()]
        ratios[job.name], call = min((ms / own, name) for (ms, name), own in zip(theirs, ours))
        cells = (f"{ms:.3g} | {own:.3g} |" for (ms, _), own in zip(theirs, ours))
        print(f"| {job.name} |", *cells, f"{ratios[job.name]:.1f}x | {call} |", flush=True)
    _, worst = min((ratio, name) for name, ratio in ratios.items())
    print(f"\nGeometric mean {statistics.geometric_mean(ratios.values()):.2f}x; worst {ratios[worst]:.2f}x ({worst}).")
    print(f"{runs[0]['width']}x{runs[0]['height']}, median ms, on {runs[0]['device']}; OpenCV {cv2.__version__}.\n")
    return ratios


def chart(ratios: dict[str, float], title: str) -> str:
    """Bars on a logarithmic axis that starts at the peer's speed."""
    left, per_doubling, step = 130, 40, 20
    bottom = 34 + step * len(ratios)
    parts = [f'<text x="8" y="18" font-weight="bold">{title}</text>']
    for doublings in range(0, 8):
        x = left + per_doubling * doublings
        parts.append(f'<path d="M{x} 28V{bottom}" stroke="{"#ddd" if doublings else "#333"}"/>')
        parts.append(f'<text x="{x}" y="{bottom + 14}" text-anchor="middle">{2 ** doublings}x</text>')
    for row, (name, ratio) in enumerate(ratios.items()):
        y, length = 34 + step * row, round(per_doubling * math.log2(ratio))
        parts.append(f'<text x="{left - 8}" y="{y + 11}" text-anchor="end">{name}</text>')
        parts.append(f'<path d="M{left} {y}h{length}v14H{left}z" fill="#c4622d"/>')
        parts.append(f'<text x="{left + max(length, 0) + 5}" y="{y + 11}">{ratio:.1f}x</text>')
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="430" height="{bottom + 22}" font-family="sans-serif" '
    return "\n".join([head + 'font-size="12"><rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clview", type=Path, help="the built program")
    parser.add_argument("--gpu", action="store_true")
    parser.add_argument("--size", nargs="+", metavar="WxH", help="default: 3840x2160 with --gpu, else 1920x1080")
    parser.add_argument("--suite", choices=SUITES, default="twelve")
    parser.add_argument("--rounds", type=int, default=2, help="each side keeps its best median of this many")
    parser.add_argument("--npp", default="/usr/local/cuda/lib64", help="the folder of NPP's libraries")
    parser.add_argument("--chart", type=Path, help="also draw the last table as SVG")
    options = parser.parse_args()

    peers: dict[str, tuple[Peer, str]] = {"OpenCV": (partial(opencv_peer.calls, on_gpu=options.gpu), "wall")}
    if options.gpu:
        import npp_peer

        peers = {"NPP": (partial(npp_peer.calls, library_folder=options.npp), "device"), **peers}
    for size in options.size or ["3840x2160" if options.gpu else "1920x1080"]:
        width, height = map(int, size.split("x"))
        with tempfile.TemporaryDirectory() as folder:
            program = str(options.clview.resolve())
            clview = Clview(program, "gpu" if options.gpu else "cpu", Path(folder), (width, height))
            ratios = compare(clview, peers, SUITES[options.suite], options.rounds)
        if options.chart:
            against = "GPU, against the faster of NPP and OpenCV" if options.gpu else "CPU, against OpenCV"
            options.chart.write_text(chart(ratios, f"{against}, {size}"))


if __name__ == "__main__":
    main()
