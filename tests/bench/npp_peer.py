"""NVIDIA Performance Primitives' calls for each job, timed by CUDA events. Needs CuPy, for device memory."""

import ctypes as c
import statistics
from functools import partial
from typing import Any, Callable

import cupy
import numpy as np
from jobs import Call, Job, Pixels

REPLICATE, LINEAR, CUBIC = 2, 2, 4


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


def calls(job: Job, pixels: Pixels, library_folder: str) -> list[Call]:
    library = c.CDLL(f"{library_folder}/libnppi{'g' if job.turns else 'f'}.so")
    context = stream_context()
    height, width = pixels.shape[:2]
    size, pitch, side = Pair(width, height), 4 * width, len(job.weights())
    # NPP takes weights in reverse order.
    weights = cupy.asarray(job.weights().ravel()[::-1].copy())
    source, between, target = cupy.asarray(pixels), cupy.asarray(pixels), cupy.zeros(pixels.shape, np.uint8)

    def call(name: str, *arguments: Any) -> None:
        values = (c.c_void_p(a.data.ptr) if isinstance(a, cupy.ndarray) else a for a in arguments)
        if (status := getattr(library, f"nppi{name}_Ctx")(*values, context)) < 0:
            raise SystemExit(f"nppi{name} failed with {status}")

    def window(name: str, read: Any, write: Any, *shape: Any) -> Callable[[], None]:
        return partial(call, name, read, pitch, size, Pair(0, 0), write, pitch, size, *shape, REPLICATE)

    ways: dict[str, list[Callable[[], None]]] = {}
    square = Pair(side, side), Pair(side // 2, side // 2)
    # AC4 leaves alpha alone, which an opaque picture allows.
    for form in ("8u_C4R", "8u_AC4R"):
        if job.turns:
            matrix = (c.c_double * 6)(*np.ravel(job.matrix(width, height)))
            whole, mode = Rect(Pair(0, 0), size), LINEAR if job.kind == "linear" else CUBIC
            name = f"WarpAffine_{form}"
            ways[name] = [partial(call, name, source, size, pitch, whole, target, pitch, whole, matrix, mode)]
        elif job.kind == "convolve":
            ways[f"FilterBorder32f_{form}"] = [window(f"FilterBorder32f_{form}", source, target, weights, *square)]
        else:
            ways[f"FilterRow+ColumnBorder32f_{form}"] = [
                window(f"FilterRowBorder32f_{form}", source, between, weights, side, side // 2),
                window(f"FilterColumnBorder32f_{form}", between, target, weights, side, side // 2),
            ]
            # These two cost the square of the radius.
            if job.size <= 4 and job.kind == "box":
                ways[f"FilterBoxBorder_{form}"] = [window(f"FilterBoxBorder_{form}", source, target, *square)]
            if job.size <= 4 and job.kind == "gaussian":
                name = f"FilterGaussAdvancedBorder_{form}"
                ways[name] = [window(name, source, target, side, weights)]

    def result(steps: list[Callable[[], None]]) -> Pixels:
        target.fill(0)
        for step in steps:
            step()
        return np.array(target.get())

    return [Call(name, partial(device_ms, steps), partial(result, steps)) for name, steps in ways.items()]
