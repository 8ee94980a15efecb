"""OpenCV's calls for each job, on the CPU or through its OpenCL path, timed by the wall clock."""

import os
import statistics
import time
from functools import partial
from typing import Any, Callable

import cv2
import numpy as np
from jobs import Call, Job, Pixels


def timed_ms(run: Callable[[], None]) -> float:
    run()
    times: list[float] = []
    while len(times) < 5 or sum(times) < 0.15:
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


def calls(job: Job, pixels: Pixels, on_gpu: bool) -> list[Call]:
    cv2.ocl.setUseOpenCL(on_gpu)
    if on_gpu and not cv2.ocl.useOpenCL():
        raise SystemExit("this OpenCV has no working OpenCL path")
    source: Any = cv2.UMat(pixels) if on_gpu else pixels
    target: Any = cv2.UMat(np.zeros_like(pixels)) if on_gpu else np.zeros_like(pixels)
    height, width = pixels.shape[:2]
    weights, window = job.weights(), (2 * job.size + 1,) * 2
    common = {"src": source, "dst": target, "borderType": cv2.BORDER_REPLICATE}
    separable = partial(cv2.sepFilter2D, ddepth=-1, kernelX=weights, kernelY=weights, **common)
    if job.turns:
        flags = cv2.INTER_LINEAR if job.kind == "linear" else cv2.INTER_CUBIC
        turn = partial(cv2.warpAffine, source, np.array(job.matrix(width, height)), (width, height), target, flags)
        ways = [turn, partial(turn, hint=cv2.ALGO_HINT_APPROX)]
    elif job.kind == "convolve":
        ways = [partial(cv2.filter2D, ddepth=-1, kernel=weights, **common)]
    elif job.kind == "gaussian":
        gaussian = partial(cv2.GaussianBlur, ksize=window, sigmaX=job.sigma, **common)
        ways = [separable, gaussian, partial(gaussian, hint=cv2.ALGO_HINT_APPROX)]
    else:
        ways = [separable, partial(cv2.blur, ksize=window, **common)]

    def run(way: Callable[[], Any]) -> None:
        way()
        if on_gpu:
            cv2.ocl.finish()

    def result(way: Callable[[], Any]) -> Pixels:
        run(way)
        return np.array(target.get() if on_gpu else target)

    timer = timed_ms if on_gpu else best_ms
    return [Call(way.func.__name__, partial(timer, partial(run, way)), partial(result, way)) for way in ways]
