"""What the peer benchmark times."""

from dataclasses import dataclass, replace
from typing import Any, Callable

import numpy as np
import numpy.typing as npt

Pixels = npt.NDArray[Any]
Taps = npt.NDArray[np.float32]

# Each kind's channels, type and full scale.
KINDS: dict[str, tuple[int, type, int]] = {
    "RGB, 8-bit": (3, np.uint8, 255),
    "RGB, 16-bit": (3, np.uint16, 65535),
    "RGB, float": (3, np.float32, 1),
    "Grey, 8-bit": (1, np.uint8, 255),
    "Grey, 16-bit": (1, np.uint16, 65535),
    "Grey, float": (1, np.float32, 1),
    "Translucent, 8-bit": (4, np.uint8, 255),
}
RANKS = ("median", "erode", "dilate", "dilate-disc")


@dataclass(frozen=True)
class Job:
    kind: str  # linear or cubic for a turn; else convolve, gaussian, box, disc, motion, resize, or one of RANKS
    size: float  # degrees, the footprint's side or length, the radius, or the scale
    pixels: str = "RGB, 8-bit"

    @property
    def turns(self) -> bool:
        return self.kind in ("linear", "cubic")

    @property
    def separable(self) -> bool:
        return self.kind in ("gaussian", "box")

    @property
    def translucent(self) -> bool:
        return KINDS[self.pixels][0] == 4

    @property
    def name(self) -> str:
        if self.turns:
            return f"rotate, {self.kind}" + ("" if self.size == 30 else f", {self.size}°")
        forms = {"convolve": f"{self.size}x{self.size}", "resize": f"x{self.size:.3g}", "motion": str(self.size)}
        return f"{self.kind} {forms.get(self.kind, f'r={self.size}')}"

    @property
    def sigma(self) -> float:
        return self.size / 3

    @property
    def filter(self) -> str:
        if self.turns:
            return f"rotate:{self.size},interp={self.kind}" + ("" if self.translucent else ",border=black")
        if self.kind == "convolve":
            return "convolve:weights=" + ";".join(" ".join(map(str, row)) for row in self.footprint())
        special = {
            "gaussian": f"gaussian:{self.sigma},radius={self.size}",
            "motion": f"motion:{self.size},angle=30",
            "dilate-disc": f"dilate:{self.size},shape=disc",
        }
        return special.get(self.kind, f"{self.kind}:{self.size}")

    def footprint(self) -> Any:
        """Weights in any scale, or one axis of those of a separable blur."""
        side = int(self.size)
        if self.kind == "convolve":
            return np.random.default_rng(side).integers(1, 1000, (side, side))  # so that nothing factors
        reach = side // 2 if self.kind == "motion" else side
        y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
        if self.kind == "motion":
            c, s = np.cos(np.radians(30)), np.sin(np.radians(30))
            along = np.clip(x * c - y * s, -reach, reach)
            return np.maximum(1 - np.hypot(x - along * c, y + along * s), 0)
        if self.separable:
            return np.exp(-0.5 * (x[0] / self.sigma) ** 2) if self.kind == "gaussian" else np.ones(len(x))
        return x * x + y * y <= (side * side if "disc" in self.kind else np.inf)

    def weights(self) -> Taps:
        return np.asarray(self.footprint() / self.footprint().sum(), np.float32)

    def matrix(self, width: int, height: int) -> list[list[float]]:
        """From source to target."""
        c, s = np.cos(np.radians(self.size)), np.sin(np.radians(self.size))
        x, y = (width - 1) / 2, (height - 1) / 2
        return [[c, s, (1 - c) * x - s * y], [-s, c, s * x + (1 - c) * y]]

    def target_like(self, pixels: Pixels) -> Pixels:
        scale = self.size if self.kind == "resize" else 1
        return np.zeros((*(int(side * scale + 0.5) for side in pixels.shape[:2]), pixels.shape[2]), pixels.dtype)


@dataclass(frozen=True)
class Call:
    """One way for a peer to do a job on a picture that it already holds."""

    name: str
    median_ms: Callable[[], float]
    result: Callable[[], Pixels]


def jobs(**sizes: list[float]) -> list[Job]:
    return [Job(kind.replace("_", "-"), size) for kind, values in sizes.items() for size in values]


def on_every_kind(some: list[Job]) -> list[Job]:
    return [replace(job, pixels=kind) for kind in KINDS for job in some]


SUITES = {
    "twelve": jobs(linear=[30], cubic=[30], convolve=[3, 7, 15, 31], gaussian=[2, 11, 32, 100], box=[11, 100]),
    "kinds": on_every_kind(jobs(linear=[30], convolve=[3, 7], gaussian=[2, 11], box=[11])),
    "other-kinds": on_every_kind(jobs(linear=[77], convolve=[5], gaussian=[6], box=[4])),
    "large": jobs(convolve=[31, 45, 63, 127, 255], disc=[15, 40, 100], motion=[201]),
    "ranks": jobs(median=[1, 2, 3, 7], erode=[2], dilate=[1, 5, 25], dilate_disc=[1, 5, 25], resize=[1 / 3, 2]),
    "radii": jobs(
        linear=[3, 200], cubic=[123], convolve=[5, 11, 17, 23, 45], gaussian=[1, 4, 9, 14, 24, 50], box=[2, 7, 30]
    ),
}


def picture(kind: str, width: int, height: int, edges: bool = False) -> Pixels:
    """Noise. For comparing results it lies over hard edges, since alone it blurs to a grey that any blur matches."""
    channels, sample, full = KINDS[kind]
    values = np.random.default_rng(1).random((height, width, channels), np.float32)
    if edges:
        y, x = np.ogrid[:height, :width]
        values = values / 4 + 0.74 * ((5 * x // width + 3 * y // height) % 2)[..., None]
        values[..., 3:] = 0.5 + values[..., 3:] / 2
    return np.asarray(values * full, sample)


def as_stored_by_peers(pixels: Pixels) -> list[Pixels]:
    """Its own channels, and for opaque colour also with a fourth, which some calls prefer."""
    if pixels.shape[2] != 3:
        return [pixels]
    return [pixels, np.dstack([pixels, pixels[..., :1]])]
