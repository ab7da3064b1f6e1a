"""What a platform must do to be heard: play samples, several at once, with no help from the frame loop."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.int16]


class Channel(ABC):
    """One sound on its way out."""

    @abstractmethod
    def set_gain(self, gain: float) -> None:
        """From 0 to 1. The output ramps to it, so that it does not click."""

    @abstractmethod
    def stop(self) -> None:
        """End it and free it. The mixer calls this once, also for a sound that has played to its end."""


class SoundOutput(ABC):
    """No method may wait for a device."""

    @abstractmethod
    def ready(self) -> bool:
        """Whether there is a device to play on.

        After saying no, it must keep old channels safe to stop until it is next asked. The mixer stops
        them all meanwhile, and starts its loops and music again when the answer turns to yes.
        """

    @abstractmethod
    def start(self, frames: Samples, rate: float, *, gain: float, loop: bool, first: int) -> Channel:
        """Play contiguous stereo `frames`, shaped `(n, 2)`, at `rate` a second, from frame `first`."""

    def prepared(self, name: str) -> Iterator[Samples | None]:
        """Samples that were made ahead of time, if it has them, after a None for each turn of waiting."""
        return iter(())

    @abstractmethod
    def close(self) -> None:
        """Give the device back. Every channel has been stopped."""
