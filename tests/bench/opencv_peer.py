"""OpenCV's calls for each job, on the CPU or through its OpenCL path, timed by the wall clock."""

import os
import statistics
import time
from functools import partial
from typing import Any, Callable

import cv2
import numpy as np
from jobs import RANKS, Call, Job, Pixels, as_stored_by_peers


def timed_ms(run: Callable[[], None]) -> float:
    run()
    times: list[float] = []
    while len(times) < 3 or sum(times) < 0.08:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def best_ms(run: Callable[[], None]) -> float:
    """clview pins its threads to cores, so OpenCV is also tried that way."""
    cores = sorted(os.sched_getaffinity(0))
    threads = sorted(map(int, os.listdir("/proc/self/task")))
    free = timed_ms(run)
    for i, thread in enumerate(threads):
        os.sched_setaffinity(thread, {cores[0 if i == 0 else 1 + i % (len(cores) - 1)]} if cores[1:] else cores)
    pinned = timed_ms(run)
    for thread in threads:
        os.sched_setaffinity(thread, cores)
    return min(free, pinned)


def ways_to(job: Job, source: Any, target: Any, size: tuple[int, int]) -> list[partial[Any]]:
    common = {"src": source, "dst": target, "borderType": cv2.BORDER_REPLICATE}
    window = (2 * int(job.size) + 1,) * 2
    if job.turns:
        flags = cv2.INTER_LINEAR if job.kind == "linear" else cv2.INTER_CUBIC
        turn = partial(cv2.warpAffine, source, np.array(job.matrix(*size)), size, target, flags)
        return [turn, partial(turn, hint=cv2.ALGO_HINT_APPROX)]
    if job.kind == "resize":
        return [partial(cv2.resize, source, size, target, 0, 0, cv2.INTER_AREA if job.size < 1 else cv2.INTER_CUBIC)]
    if job.kind == "median":
        return [partial(cv2.medianBlur, source, window[0], target)]
    if job.kind in RANKS:
        rank = cv2.erode if job.kind == "erode" else cv2.dilate
        return [partial(rank, kernel=job.footprint().astype(np.uint8), **common)]
    if not job.separable:
        return [partial(cv2.filter2D, ddepth=-1, kernel=job.weights(), **common)]
    separable = partial(cv2.sepFilter2D, ddepth=-1, kernelX=job.weights(), kernelY=job.weights(), **common)
    if job.kind == "box":
        return [separable, partial(cv2.blur, ksize=window, **common)]
    gaussian = partial(cv2.GaussianBlur, ksize=window, sigmaX=job.sigma, **common)
    return [separable, gaussian, partial(gaussian, hint=cv2.ALGO_HINT_APPROX)]


def calls_on(job: Job, pixels: Pixels, on_gpu: bool) -> list[Call]:
    arrays = pixels, job.target_like(pixels), pixels.copy(), job.target_like(pixels)
    source, target, premultiplied, filtered = (cv2.UMat(array) for array in arrays) if on_gpu else arrays
    height, width = arrays[1].shape[:2]

    def run(way: Callable[[], Any]) -> None:
        if job.translucent:
            cv2.cvtColor(source, cv2.COLOR_RGBA2mRGBA, premultiplied)
        way()
        if job.translucent:
            cv2.cvtColor(filtered, cv2.COLOR_mRGBA2RGBA, target)
        if on_gpu:
            cv2.ocl.finish()

    def result(way: Callable[[], Any]) -> Pixels:
        run(way)
        return np.array(target.get() if on_gpu else target)

    timer = timed_ms if on_gpu else best_ms
    ways = ways_to(job, *((premultiplied, filtered) if job.translucent else (source, target)), (width, height))
    return [Call(way.func.__name__, partial(timer, partial(run, way)), partial(result, way)) for way in ways]


def calls(job: Job, pixels: Pixels, on_gpu: bool) -> list[Call]:
    cv2.ocl.setUseOpenCL(on_gpu)
    if on_gpu and not cv2.ocl.useOpenCL():
        raise SystemExit("this OpenCV has no working OpenCL path")
    forms = as_stored_by_peers(pixels) if on_gpu or job.turns else [pixels]
    return [call for form in forms for call in calls_on(job, form, on_gpu)]
