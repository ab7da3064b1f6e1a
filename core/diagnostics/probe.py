"""What the analyser asks of a backend. `Probe` itself serves one that says nothing of its workings."""

import math
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from pvz.core.backend import Backend, FrameStats
from pvz.core.cells import Array, Pixels, Size
from pvz.core.frame import Frame
from pvz.core.images import Box, shrunk
from pvz.core.planning import Layout


class Trace(NamedTuple):
    """The quads that a frame drew, in order."""

    quads: Array  # (3, n) complex, in the framebuffer's pixels: a corner, the edge across, the edge down
    clips: Array  # (n, 4): the box that each was confined to
    draws: Array  # which draw each was in
    sprites: Array  # its index in the frame; -1 for the copy of a cached picture
    size: Size
    dirty: list[Box] | None = None  # None if the whole frame was drawn


class Call(NamedTuple):
    text: str
    times: int  # how many of `FrameStats.driver_calls` it is
    redundant: bool
    ms: float
    work: str = ""  # "upload" or "compile", which a steady frame should not have


class Reason(NamedTuple):
    """Why a draw did not join the one before."""

    cause: str
    text: str
    remedy: str
    avoidable: bool = True


@dataclass
class Step:
    """A draw, or without a `reason` a clear, with the calls that led up to it."""

    reason: Reason | None
    calls: list[Call]
    target: str
    box: Box  # of the pixels that it can have changed
    state: dict[str, Any]
    shader: str = ""
    textures: list[str] = field(default_factory=list)
    gpu_ms: float = 0
    pixels: Pixels | None = None  # of the box afterwards, with straight alpha


@dataclass
class Recording:
    stats: FrameStats
    trace: Trace
    timing: str = ""  # how the steps were timed
    steps: list[Step] | None = None  # None from a backend that records no calls
    last_calls: list[Call] = field(default_factory=list)  # after the last step
    grounds: dict[str, Pixels] = field(default_factory=dict)  # what a target's first step leaves of it


class Page(NamedTuple):
    """A texture that holds images."""

    name: str
    size: Size
    parts: dict[tuple[int, int], Pixels]  # by top left corner

    @property
    def occupancy(self) -> float:
        return sum(part.size // 4 for part in self.parts.values()) / (self.size[0] * self.size[1])

    def pixels(self) -> Pixels:
        whole = np.zeros((self.size[1], self.size[0], 4), np.uint8)
        for (left, top), part in self.parts.items():
            whole[top : top + part.shape[0], left : left + part.shape[1]] = part
        return whole

    def thumbnail(self, side: float) -> Pixels:
        """Its pixels, shrunk to at most `side` each way."""
        return shrunk(self.pixels(), math.ceil(max(self.size) / side))


class Probe:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend

    def draw(self, frame: Frame) -> tuple[FrameStats, float, float | None]:
        """The stats, the milliseconds in the backend, and the GPU's for the latest frame that it has done."""
        started = perf_counter()
        stats = self.backend.draw(frame)
        return stats, 1000 * (perf_counter() - started), None

    def follow(self, wanted: bool) -> None:
        """Start or stop keeping what `trace` needs."""

    def trace(self, frame: Frame) -> Trace:
        """Of the frame just drawn. By default, each sprite whole and in a draw of its own."""
        quads = Layout(frame, trim=False).quads
        in_pixels, order = (
            quads.real * frame.scale[0] + 1j * quads.imag * frame.scale[1],
            np.arange(len(frame)),
        )
        return Trace(in_pixels, frame.clips, order, order, frame.size)

    def record(self, frame: Frame) -> Recording:
        return Recording(self.backend.draw(frame), self.trace(frame))

    def pages(self) -> list[Page]:
        return []

    def close(self) -> None:
        """Release whatever the probe holds."""
