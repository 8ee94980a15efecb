#!/usr/bin/python3
"""Times whole runs of `clview apply` beside vips and ffmpeg, and prints the ratios.

Needs libvips-tools, ffmpeg, time, python3-numpy and python3-pil. Rivals take turns, and the median counts.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
APPLY = '"$CLVIEW" apply -f gaussian:4'
QUALITY = 90
FOLDER_FILES = 30
PIPE_FRAMES = 100

Row = tuple[str, str, str, str]


@dataclass
class Cost:
    seconds: float
    peak_bytes: int
    written_bytes: int

    def __str__(self) -> str:
        size = f", {self.written_bytes / 1e6:.2f} MB" if self.written_bytes else ""
        return f"{self.seconds:.3f} s{size}"


@dataclass
class Bench:
    folder: Path  # holds the inputs, and out/ for what a run writes
    runs: int

    def run(self, script: str) -> Cost:
        out = self.folder / "out"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        command = ["time", "-f", "%M", "-o", "peak", "bash", "-eo", "pipefail", "-c", script]
        start = time.perf_counter()
        subprocess.run(command, cwd=self.folder, check=True)
        seconds = time.perf_counter() - start
        peak = 1024 * int((self.folder / "peak").read_text())
        return Cost(seconds, peak, sum(file.stat().st_size for file in out.iterdir()))

    def race(self, *scripts: str) -> list[Cost]:
        self.run(scripts[0])  # fills the program cache
        rounds = [[self.run(script) for script in scripts] for _ in range(self.runs)]
        return [
            Cost(
                statistics.median(cost.seconds for cost in costs),
                max(cost.peak_bytes for cost in costs),
                costs[0].written_bytes,
            )
            for costs in zip(*rounds, strict=True)
        ]

    def make(self, name: str, script: str) -> None:
        if not (self.folder / name).exists():
            self.run(script)


def photo_like(width: int, height: int) -> Image.Image:
    """Mars filling the frame, with detail at every scale and a sensor's grain, so that it compresses like a photo."""
    rng = np.random.default_rng(1)
    mars = Image.open(ROOT / "assets" / "mars.png").convert("RGB")
    pixels = np.asarray(mars.resize((width, height), Image.BICUBIC, box=(170, 255, 854, 768)), np.float32)
    for scale, strength in ((256, 16), (64, 12), (16, 9), (4, 6), (2, 3)):
        field = Image.fromarray(rng.standard_normal((height // scale, width // scale), np.float32))
        pixels += strength * np.asarray(field.resize((width, height), Image.BICUBIC))[..., None]
    pixels += 1.5 * rng.standard_normal(pixels.shape, np.float32)
    return Image.fromarray(pixels.clip(0, 255).round().astype(np.uint8))


def against(job: str, ours: Cost, peer: Cost) -> Row:
    size = f", file {ours.written_bytes / peer.written_bytes:.2f}x the size" if peer.written_bytes else ""
    return job, str(ours), str(peer), f"{peer.seconds / ours.seconds:.2f}x faster{size}"


def vips_blur(source: str, target: str) -> str:
    """The same JPEG quality and chroma sampling as clview's defaults."""
    settings = f"[Q={QUALITY},subsample-mode=on]" if source.endswith("jpg") else ""
    return f'vips gaussblur {source} "{target}{settings}" 4'


def files(bench: Bench) -> Iterator[Row]:
    for kind, name in (("PNG", "photo.png"), ("JPEG", "photo.jpg")):
        costs = bench.race(f"{APPLY} {name} -o out/{name}", vips_blur(name, f"out/{name}"))
        yield against(f"{kind} to {kind}, against vips", *costs)


def folder(bench: Bench) -> Iterator[Row]:
    bench.make("album", f"mkdir album; for n in $(seq {FOLDER_FILES}); do cp photo.jpg album/$n.jpg; done")
    peer = f"for n in $(seq {FOLDER_FILES}); do {vips_blur('album/$n.jpg', 'out/$n.jpg')}; done"
    yield against(f"{FOLDER_FILES} JPEGs, against vips", *bench.race(f"{APPLY} album/*.jpg -o out/", peer))


def pipe(bench: Bench) -> Iterator[Row]:
    ffmpeg, raw = "ffmpeg -v error", "-f rawvideo -pix_fmt rgba"
    bench.make("ten.rgba", f"{ffmpeg} -loop 1 -i photo.jpg -vf crop=1920:1080:8*n:0 -frames 10 {raw} ten.rgba")
    stages = (f"{APPLY} - -o - --raw 1920x1080", f"{ffmpeg} {raw} -s 1920x1080 -i - -vf gblur=4 {raw} -", "cat")
    source = "cat" + " ten.rgba" * (PIPE_FRAMES // 10)
    ours, peer, floor = bench.race(*(f"{source} | {stage} | cat >/dev/null" for stage in stages))
    yield against(f"{PIPE_FRAMES} piped 1920x1080 frames, against ffmpeg gblur", ours, peer)
    yield "The same pipes with cat in the middle", "", str(floor), f"clview takes {ours.seconds / floor.seconds:.2f}x"


def scale(bench: Bench) -> Iterator[Row]:
    with Image.open(bench.folder / "photo.png") as photo:
        decoded = 4 * photo.width * photo.height
    for kind, extension in (("PNG", "png"), ("JPEG", "jpg")):
        one, ten = f"photo.{extension}", f"tenfold.{extension}"
        bench.make(ten, f'vips replicate {one} big.v 2 5; vips copy big.v big.ppm; "$CLVIEW" apply big.ppm -o {ten}')
        bench.run("rm -f big.v big.ppm")
        small, large = bench.race(*(f"{APPLY} {name} -o out/{name}" for name in (one, ten)))
        yield (
            f"{kind}, ten times the pixels, against once",
            f"{large.seconds:.3f} s, peak {large.peak_bytes / 1e6:.0f} MB",
            f"{small.seconds:.3f} s, peak {small.peak_bytes / 1e6:.0f} MB",
            f"{large.seconds / small.seconds:.1f}x the time, {large.peak_bytes / small.peak_bytes:.1f}x the memory,"
            f" peak {large.peak_bytes / (10 * decoded):.2f}x the RGBA image",
        )


def main() -> None:
    groups = {group.__name__: group for group in (files, folder, pipe, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=groups, default=list(groups))
    parser.add_argument("--clview", type=Path, default=ROOT / "build" / "clview")
    parser.add_argument("--photo", type=Path, help="a real photo, in place of the made-up 4000x3000 one")
    parser.add_argument("--inputs", type=Path, help="a folder that keeps the inputs for the next time")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    os.environ["CLVIEW"] = str(arguments.clview.resolve())

    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(arguments.inputs or Path(temporary), arguments.runs)
        bench.folder.mkdir(exist_ok=True)
        if not (bench.folder / "photo.jpg").exists():
            photo = Image.open(arguments.photo).convert("RGB") if arguments.photo else photo_like(4000, 3000)
            photo.save(bench.folder / "photo.png")
            photo.save(bench.folder / "photo.jpg", quality=QUALITY)
        print("| Job | clview | Beside it | Ratio |\n|---|---|---|---|")
        for name in arguments.only:
            for row in groups[name](bench):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
