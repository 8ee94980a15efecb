#!/usr/bin/env python3
"""Times clview beside its peers in one run, and prints the ratios as a Markdown table.

On a CPU the peer is OpenCV 5. With --gpu it is NPP, with OpenCV's OpenCL path for the twelve jobs and cuFFT for
large footprints. Each ratio compares clocks of one kind: device events against NPP and cuFFT, and the wall clock
against OpenCV. A peer's call counts only if it makes the same picture as clview.
"""

import argparse
import itertools
import json
import math
import os
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any, Callable

import cv2
import numpy as np
import opencv_peer
from jobs import KINDS, SUITES, Call, Job, Pixels, picture

Peer = Callable[[Job, Pixels], list[Call]]


CHECKED_SIZE = 642, 480
pictures = cache(picture)


class Clview:
    def __init__(self, program: str, device: str, folder: Path, size: tuple[int, int]) -> None:
        self.program, self.device, self.folder, self.size = program, device, folder, size
        # Importing cv2 puts its own libraries first in the environment, an OpenCL loader among them.
        at_start = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
        self.environment = dict(entry.split("=", 1) for entry in at_start if "=" in entry)

    def run(self, job: Job, *arguments: str) -> str:
        with tempfile.NamedTemporaryFile("w") as chain:
            print(job.filter, file=chain, flush=True)
            command = [self.program, *arguments, "--chain", chain.name, "--device", self.device]
            return subprocess.check_output(command, cwd=self.folder, env=self.environment, text=True)

    def bench(self, job: Job, runs: int) -> Any:
        words = {"16-bit": "16", "float": "float", "Grey": "gray", "Translucent": "translucent"}
        noise = ",".join(["8"] + [words[word] for word in words if word in job.pixels])
        size = "x".join(map(str, self.size))
        return json.loads(self.run(job, "bench", "--size", size, "--noise", noise, "--runs", str(runs), "--json"))

    def result(self, job: Job) -> Any:
        """It also has the kernels built that will be timed."""
        self.bench(job, 1)
        path = self.folder / f"{job.name} {job.pixels}.{'png' if job.translucent else 'tif'}"
        exactly = [] if job.translucent else [cv2.IMWRITE_TIFF_COMPRESSION, 1]
        cv2.imwrite(str(path), pictures(job.pixels, *CHECKED_SIZE, True), exactly)
        self.run(job, "apply", path.name, "-o", f"result {path.name}", "--metadata", "none")
        return np.atleast_3d(cv2.imread(str(self.folder / f"result {path.name}"), cv2.IMREAD_UNCHANGED))


def excess(job: Job, result: Pixels, expected: Any) -> float:
    """Over 1 for another picture. The peers' cubics and reductions have other weights, and their turns other edges."""
    channels, _, full = KINDS[job.pixels]
    levels = np.abs(np.atleast_3d(result)[..., :channels].astype(float) - expected[..., :channels]) * 255 / full
    if job.turns or job.kind == "resize":
        return float(levels.mean() / (1 if job.kind == "linear" else 3))
    return float(levels.max() / (5 if job.translucent else 3))


def best_call(peer: Peer, job: Job, clview: Clview, expected: Any, rounds: int) -> tuple[float, str]:
    misses = [excess(job, call.result(), expected) for call in peer(job, pictures(job.pixels, *CHECKED_SIZE, True))]
    alike = [call for call, miss in zip(peer(job, pictures(job.pixels, *clview.size)), misses) if miss <= 1]
    if misses and not alike:
        raise SystemExit(f"{job.name}: no call makes clview's picture; they miss by {misses} times the limit")
    if not alike:
        return math.inf, ""
    times = [call.median_ms() for call in alike]
    best = alike[times.index(min(times))]
    return min(times + [best.median_ms() for _ in range(rounds - 1)]), best.name


def compare(clview: Clview, peers: dict[str, tuple[Peer, str]], suite: list[Job], rounds: int) -> dict[str, float]:
    clocks = [clock for _, clock in peers.values()]
    print("| Job |", *(f"{name} | clview, {clock} |" for name, (_, clock) in peers.items()), "Ratio | Peer's call |")
    print("|---|" + "--:|" * (2 * len(peers) + 1) + "---|")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(clview.result, suite))
    ratios = {}
    for job, expected in zip(suite, results):
        name = job.name + (f"; {job.pixels}" if suite[0].pixels != suite[-1].pixels else "")
        runs = [clview.bench(job, 40) for _ in range(rounds)]
        ours = [min(run[f"{clock}_ms"]["median"] for run in runs) for clock in clocks]
        theirs = [best_call(peer, job, clview, expected, rounds) for peer, _ in peers.values()]
        ratios[name], call = min((ms / own, call) for (ms, call), own in zip(theirs, ours))
        cells = (f"{ms:.3g} | {own:.3g} |" for (ms, _), own in zip(theirs, ours))
        print(f"| {name} |", *cells, f"{ratios[name]:.2f}x | {call} |", flush=True)
    _, worst = min((ratio, name) for name, ratio in ratios.items())
    print(f"\nGeometric mean {statistics.geometric_mean(ratios.values()):.2f}x; worst {ratios[worst]:.2f}x ({worst}).")
    print(f"{runs[0]['width']}x{runs[0]['height']}, median ms, on {runs[0]['device']}; OpenCV {cv2.__version__}.\n")
    return ratios


def peers_for(suite: str, gpu: bool, npp_folder: str) -> dict[str, tuple[Peer, str]]:
    opencv: dict[str, tuple[Peer, str]] = {"OpenCV": (partial(opencv_peer.calls, on_gpu=gpu), "wall")}
    if not gpu:
        return opencv
    import cufft_peer
    import npp_peer

    cufft: dict[str, tuple[Peer, str]] = {"cuFFT": (cufft_peer.calls, "device")}
    others = {"twelve": opencv, "large": cufft}
    return {"NPP": (partial(npp_peer.calls, library_folder=npp_folder), "device"), **others.get(suite, {})}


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
    parser.add_argument("--suite", nargs="+", choices=SUITES, default=["twelve"])
    parser.add_argument("--rounds", type=int, default=2, help="each side keeps its best median of this many")
    parser.add_argument("--npp", default="/usr/local/cuda/lib64", help="the folder of NPP's libraries")
    parser.add_argument("--chart", type=Path, help="also draw the last table as SVG")
    options = parser.parse_args()

    for size, suite in itertools.product(options.size or ["3840x2160" if options.gpu else "1920x1080"], options.suite):
        width, height = map(int, size.split("x"))
        with tempfile.TemporaryDirectory() as folder:
            program = str(options.clview.resolve())
            clview = Clview(program, "gpu" if options.gpu else "cpu", Path(folder), (width, height))
            ratios = compare(clview, peers_for(suite, options.gpu, options.npp), SUITES[suite], options.rounds)
        if options.chart:
            against = "GPU, against the faster of NPP and OpenCV" if options.gpu else "CPU, against OpenCV"
            options.chart.write_text(chart(ratios, f"{against}, {size}"))


if __name__ == "__main__":
    main()
