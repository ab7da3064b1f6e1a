"""Lays the analyser's notes over a picture that was drawn without GL."""

import numpy as np

from pvz.core.backend import Backend
from pvz.core.frame import Frame
from pvz.core.surface import Shown


class Notes:
    """Drawn once by a backend of their own, so that they weigh on no count of the one under test."""

    def __init__(self, backend: Backend, frame: Frame) -> None:
        self.frame = frame
        pixels = backend.draw_offscreen(frame, frame.size).reshape(-1, 4)
        self._places = np.flatnonzero(pixels.view(np.uint32))
        self._colors = pixels[self._places].astype(np.uint16)
        self._through = 255 - self._colors[:, 3:]

    def over(self, picture: Shown) -> Shown:
        pixels = np.array(picture.pixels, order="C")
        words = pixels.view(np.uint32).reshape(-1)
        under = words[self._places].view(np.uint8).reshape(-1, 4)
        colors = self._colors[:, [2, 1, 0, 3]] if picture.bgra else self._colors
        mixed = np.minimum(colors + (under * self._through + 127) // 255, 255).astype(np.uint8, order="C")
        words[self._places] = mixed.view(np.uint32)[:, 0]
        return Shown(pixels, None, picture.bgra)
