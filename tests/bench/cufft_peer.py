"""A large convolution through cuFFT, by way of CuPy: pad to float planes, transform, multiply, transform back, pack."""

from typing import Any

import cupy
import numpy as np
from cupyx.scipy.fft import next_fast_len

from jobs import Call, Job, Pixels
from npp_peer import as_call

pad = cupy.ElementwiseKernel(
    "raw uint8 pixels, int32 width, int32 height, int32 wide, int32 high, int32 reach",
    "float32 sample",
    "int n = i, x = min(max(n % wide - reach, 0), width - 1), y = min(max(n / wide % high - reach, 0), height - 1);"
    "sample = pixels[3 * (y * width + x) + n / (wide * high)];",
)
pack = cupy.ElementwiseKernel(
    "raw float32 planes, int32 width, int32 wide, int32 high",
    "uint8 sample",
    "int n = i; sample = min(max(planes[(n % 3 * high + n / 3 / width) * wide + n / 3 % width] + 0.5f, 0.0f), 255.0f);",
)


def calls(job: Job, pixels: Pixels) -> list[Call]:
    height, width = pixels.shape[:2]
    side = len(job.weights())
    source, target = cupy.asarray(pixels), cupy.zeros(pixels.shape, np.uint8)

    def padded_to(high: int, wide: int) -> Call:
        planes = cupy.zeros((3, high, wide), np.float32)
        spectrum: Any = cupy.fft.rfft2(cupy.asarray(job.weights()), (high, wide)).conj() / (high * wide)

        def run() -> None:
            pad(source, width, height, wide, high, side // 2, planes)
            product = cupy.fft.rfft2(planes)
            product *= spectrum
            pack(cupy.fft.irfft2(product, (high, wide), norm="forward"), width, wide, high, target)

        return as_call(f"cuFFT {wide}x{high}", [run], target)

    sides = height + side - 1, width + side - 1
    return [padded_to(*(next_fast_len(-(-n // step)) * step for n in sides)) for step in (2, 256)]
