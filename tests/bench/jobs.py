"""What the peer benchmark times."""

from dataclasses import dataclass
from typing import Any, Callable

import numpy as np
import numpy.typing as npt

Pixels = npt.NDArray[np.uint8]
Taps = npt.NDArray[np.float32]


@dataclass(frozen=True)
class Job:
    kind: str  # linear or cubic for a turn; else convolve, gaussian or box
    size: int  # degrees, the footprint's side, or the radius

    @property
    def turns(self) -> bool:
        return self.kind in ("linear", "cubic")

    @property
    def name(self) -> str:
        if self.turns:
            return f"rotate, {self.kind}" + ("" if self.size == 30 else f", {self.size}°")
        return f"convolve {self.size}x{self.size}" if self.kind == "convolve" else f"{self.kind} r={self.size}"

    @property
    def sigma(self) -> float:
        return self.size / 3

    @property
    def filter(self) -> str:
        if self.turns:
            return f"rotate:{self.size},interp={self.kind}"
        if self.kind == "convolve":
            return "convolve:weights=" + ";".join(" ".join(map(str, row)) for row in self.whole_weights())
        return f"gaussian:{self.sigma},radius={self.size}" if self.kind == "gaussian" else f"box:{self.size}"

    def whole_weights(self) -> Any:
        """Random, so that nothing factors."""
        return np.random.default_rng(self.size).integers(1, 1000, (self.size, self.size))

    def weights(self) -> Taps:
        """The weights of a convolution, or one axis of a blur."""
        x = np.arange(-self.size, self.size + 1)
        blur = np.exp(-0.5 * (x / self.sigma) ** 2) if self.kind == "gaussian" else np.ones(len(x))
        values = self.whole_weights() if self.kind == "convolve" else blur
        return np.asarray(values / values.sum(), np.float32)

    def matrix(self, width: int, height: int) -> list[list[float]]:
        """From source to target."""
        c, s = np.cos(np.radians(self.size)), np.sin(np.radians(self.size))
        x, y = (width - 1) / 2, (height - 1) / 2
        return [[c, s, (1 - c) * x - s * y], [-s, c, s * x + (1 - c) * y]]


@dataclass(frozen=True)
class Call:
    """One way for a peer to do a job on a picture that it already holds."""

    name: str
    median_ms: Callable[[], float]
    result: Callable[[], Pixels]


def jobs(**sizes: list[int]) -> list[Job]:
    return [Job(kind, size) for kind, values in sizes.items() for size in values]


SUITES = {
    "twelve": jobs(linear=[30], cubic=[30], convolve=[3, 7, 15, 31], gaussian=[2, 11, 32, 100], box=[11, 100]),
    "radii": jobs(
        linear=[3, 77, 200],
        cubic=[123],
        convolve=[5, 9, 11, 13, 17, 23, 45],
        gaussian=[1, 3, 4, 6, 9, 12, 13, 14, 17, 24, 27, 28, 50, 200],
        box=[1, 2, 3, 4, 7, 13, 30, 300],
    ),
}


def noise(width: int, height: int) -> Pixels:
    pixels = np.random.default_rng(1).integers(0, 256, (height, width, 4), np.uint8)
    pixels[..., 3] = 255
    return pixels


def blocks(width: int, height: int) -> Pixels:
    """Noise over hard edges, for comparing results: noise alone blurs to a grey that any blur would match."""
    pixels = noise(width, height)
    y, x = np.ogrid[:height, :width]
    pixels[..., :3] //= 4
    pixels[(5 * x // width + 3 * y // height) % 2 == 0, :3] += 190
    return pixels
