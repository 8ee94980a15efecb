"""NVIDIA Performance Primitives' calls for each job, timed by CUDA events. Needs CuPy, for device memory."""

import ctypes as c
import statistics
from functools import partial
from typing import Any, Callable

import cupy
import numpy as np
from jobs import RANKS, Call, Job, Pixels, as_stored_by_peers

REPLICATE, LINEAR, CUBIC, SUPER = 2, 2, 4, 8

# NPP can premultiply, but cannot undo it.
unpremultiply = cupy.ElementwiseKernel(
    "uint32 p",
    "uint32 q",
    "float s = p >> 24 ? 255.0f / (p >> 24) : 0; q = p & 0xff000000;"
    "for (int c = 0; c < 24; c += 8) q |= min(255, int((p >> c & 255) * s + 0.5f)) << c;",
)


class Pair(c.Structure):
    _fields_ = [("x", c.c_int), ("y", c.c_int)]


class Rect(c.Structure):
    _fields_ = [("origin", Pair), ("size", Pair)]


class StreamContext(c.Structure):
    _fields_ = [
        ("stream", c.c_void_p),
        *((name, c.c_int) for name in ("device", "processors", "threads_per_processor", "threads_per_block")),
        ("shared_memory", c.c_size_t),
        *((name, c.c_int) for name in ("major", "minor", "flags", "reserved")),
    ]


def stream_context() -> StreamContext:
    properties = cupy.cuda.runtime.getDeviceProperties(0)
    keys = "multiProcessorCount maxThreadsPerMultiProcessor maxThreadsPerBlock sharedMemPerBlock major minor"
    return StreamContext(None, 0, *(properties[key] for key in keys.split()))


def device_ms(steps: list[Callable[[], None]]) -> float:
    """Nothing waits between runs, so the queue stays full and Python's own time is not counted."""
    runs = []
    for _ in range(40):
        start, end = cupy.cuda.Event(), cupy.cuda.Event()
        start.record()
        for step in steps:
            step()
        end.record()
        runs.append((start, end))
        if len(runs) == 5:
            end.synchronize()
            if cupy.cuda.get_elapsed_time(start, end) > 5:
                break
    runs[-1][1].synchronize()
    return float(statistics.median(cupy.cuda.get_elapsed_time(start, end) for start, end in runs[2:]))


class Npp:
    def __init__(self, folder: str) -> None:
        self.libraries = [c.CDLL(f"{folder}/libnppi{part}.so") for part in ("f", "g", "m", "al")]
        self.context = stream_context()

    def find(self, name: str, *arguments: Any) -> list[Callable[[], None]]:
        """The call, if NPP has it."""
        symbol = f"nppi{name}_Ctx"
        found = [getattr(library, symbol) for library in self.libraries if hasattr(library, symbol)]

        def call() -> None:
            values = (c.c_void_p(a.data.ptr) if isinstance(a, cupy.ndarray) else a for a in arguments)
            if (status := found[0](*values, self.context)) < 0:
                raise SystemExit(f"{symbol} failed with {status}")

        return [call] if found else []


def size_of(image: Any) -> Pair:
    return Pair(image.shape[1], image.shape[0])


def ways_to(npp: Npp, job: Job, form: str, source: Any, target: Any) -> dict[str, list[Callable[[], None]]]:
    size, pitch = size_of(source), source.strides[0]
    ways = {}

    def add(name: str, *arguments: Any) -> None:
        ways[f"{name}_{form}"] = npp.find(f"{name}_{form}", *arguments)

    def window(read: Any, write: Any, *shape: Any) -> tuple[Any, ...]:
        return read, pitch, size, Pair(0, 0), write, pitch, size, *shape, REPLICATE

    whole = Rect(Pair(0, 0), size)
    if job.turns:
        matrix = (c.c_double * 6)(*np.ravel(job.matrix(size.x, size.y)))
        mode = LINEAR if job.kind == "linear" else CUBIC
        add("WarpAffine", source, size, pitch, whole, target, pitch, whole, matrix, mode)
        return ways
    if job.kind == "resize":
        to = target, target.strides[0], size_of(target), Rect(Pair(0, 0), size_of(target))
        add("Resize", source, pitch, size, whole, *to, SUPER if job.size < 1 else CUBIC)
        return ways

    side = len(job.weights())
    square = Pair(side, side), Pair(side // 2, side // 2)
    # NPP takes weights in reverse order.
    weights = cupy.asarray(job.weights().ravel()[::-1].copy())
    floats = "" if source.dtype == np.float32 else "32f"
    if job.kind == "median":
        # It has no border of its own here, so it gets a margin to read.
        inner = cupy.pad(source, ((side, side), (side, side), (0, 0)), "edge")[side:, side:]
        scratch_bytes = c.c_uint()
        for call in npp.find(f"FilterMedianGetBufferSize_{form}", size, square[0], c.byref(scratch_bytes)):
            call()
        scratch = cupy.zeros(scratch_bytes.value + 1, np.uint8)
        add("FilterMedian", inner, inner.strides[0], target, pitch, size, *square, scratch)
    elif job.kind in RANKS:
        name, extreme = ("Erode", "Min") if job.kind == "erode" else ("Dilate", "Max")
        add(f"{name}Border", *window(source, target, cupy.asarray(job.footprint().astype(np.uint8)), *square))
        if job.kind != "dilate-disc":
            add(f"Filter{extreme}Border", *window(source, target, *square))
    elif not job.separable:
        if side <= 63:
            add(f"FilterBorder{floats}", *window(source, target, weights, *square))
    else:
        between = source.copy()
        ways[f"FilterRow+ColumnBorder_{form}"] = [
            *npp.find(f"FilterRowBorder{floats}_{form}", *window(source, between, weights, side, side // 2)),
            *npp.find(f"FilterColumnBorder{floats}_{form}", *window(between, target, weights, side, side // 2)),
        ]
        if job.size <= 11 and job.kind == "box":
            add("FilterBoxBorder", *window(source, target, *square))
        if job.size <= 11 and job.kind == "gaussian":
            add("FilterGaussAdvancedBorder", *window(source, target, side, weights))
    return ways


def as_call(name: str, steps: list[Callable[[], None]], target: Any) -> Call:
    def result() -> Pixels:
        target.fill(0)
        for step in steps:
            step()
        return np.array(target.get())

    return Call(name, partial(device_ms, steps), result)


def calls(job: Job, pixels: Pixels, library_folder: str) -> list[Call]:
    npp, found = Npp(library_folder), []
    sample = {"uint8": "8u", "uint16": "16u", "float32": "32f"}[pixels.dtype.name]
    for stored in as_stored_by_peers(pixels):
        source, target = cupy.asarray(stored), cupy.asarray(job.target_like(stored))
        before: list[Callable[[], None]] = []
        after: list[Callable[[], None]] = []
        filtered = target
        if job.translucent:
            straight, source, filtered, pitch = source, source.copy(), target.copy(), source.strides[0]
            before = npp.find("AlphaPremul_8u_AC4R", straight, pitch, source, pitch, size_of(source))
            after = [partial(unpremultiply, filtered.view(np.uint32), target.view(np.uint32))]
        # AC4 leaves alpha alone, which an opaque picture allows.
        for layout in [f"C{stored.shape[2]}R"] + ["AC4R"] * (stored is not pixels):
            ways = ways_to(npp, job, f"{sample}_{layout}", source, filtered)
            found += [as_call(name, before + steps + after, target) for name, steps in ways.items() if steps]
    return found
