"""Finds a device again after one is unplugged, or when the first is plugged in."""

import threading
import time
from collections.abc import Callable

from pvz.core.sound.output import Channel, Samples, SoundOutput

RETRY_SECONDS = 1.0

# Opens the default device, if there is one. Its `ready` turns false for good when the device goes.
Connect = Callable[[], SoundOutput | None]


class Reconnecting(SoundOutput):
    def __init__(self, connect: Connect) -> None:
        self._connect = connect
        self._device = connect()
        self._lost = self._device is None
        self._search: threading.Thread | None = None
        self._retry_at = time.monotonic() + RETRY_SECONDS

    def ready(self) -> bool:
        if self._search:
            if self._search.is_alive():
                return False
            self._search, self._lost = None, self._device is None
            self._retry_at = time.monotonic() + RETRY_SECONDS
        if self._device and not self._lost:
            self._lost = not self._device.ready()
        elif time.monotonic() >= self._retry_at:
            # Closing and opening devices can each take seconds, which no frame has.
            self._search = threading.Thread(target=self._replace_device, name="pvz-sound", daemon=True)
            self._search.start()
        return not self._lost

    def start(self, frames: Samples, rate: float, *, gain: float, loop: bool, first: int) -> Channel:
        assert self._device
        return self._device.start(frames, rate, gain=gain, loop=loop, first=first)

    def close(self) -> None:
        if self._search:
            self._search.join()
        self._close_device()

    def _replace_device(self) -> None:
        self._close_device()
        self._device = self._connect()

    def _close_device(self) -> None:
        if self._device:
            self._device.close()
            self._device = None
