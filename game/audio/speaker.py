"""The process that synthesises and plays. It takes orders on standard input, and ends with it."""

import contextlib
import os
import pickle
import queue
import signal
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from pvz.core.errors import warn
from pvz.game.audio.mixer import Effects, Music, Opener
from pvz.game.audio.score import Tune
from pvz.game.audio.sound import Sound
from pvz.game.audio.store import Samples, samples_of

UPDATE_SECONDS = 0.025
# A sound that is later than this no longer belongs to what is on the screen.
STALE_SECONDS = 0.25


class Speaker:
    """Its public methods other than `run` are the orders."""

    def __init__(self, open_player: Opener) -> None:
        self._effects = Effects(open_player)
        self._music = Music(open_player)
        self._sounds: dict[str, tuple[Sound, Future[Samples | None]]] = {}
        self._coming: Future[Samples | None] | None = None
        # Two, so that a tune does not wait for every sound.
        self._sound_maker = ThreadPoolExecutor(1, initializer=_yield_to_the_game)
        self._tune_maker = ThreadPoolExecutor(1, initializer=_yield_to_the_game)

    def load(self, sounds: list[Sound]) -> None:
        self._sounds = {sound.id: (sound, self._sound_maker.submit(_make, sound)) for sound in sounds}

    def play(self, name: str, pan: float, ordered_at: float) -> None:
        sound, making = self._sounds[name]
        if making.done() and time.time() - ordered_at < STALE_SECONDS:
            takes = making.result()
            if takes is not None:
                self._effects.play(sound, takes, pan, time.monotonic())

    def music(self, tune: Tune | None) -> None:
        if self._coming:
            self._coming.cancel()
        self._music.change(None)
        self._coming = self._tune_maker.submit(_make, tune) if tune else None

    def set_volume(self, channel: str, gain: float) -> None:
        (self._music if channel == "music" else self._effects).volume = gain

    def pause(self, paused: bool) -> None:
        self._music.paused = paused

    def run(self, orders: queue.SimpleQueue[tuple[Any, ...]]) -> None:
        before = time.monotonic()
        while True:
            busy = self._effects.busy or self._music.busy or self._coming
            with contextlib.suppress(queue.Empty):
                name, *arguments = orders.get(timeout=UPDATE_SECONDS if busy else None)
                getattr(self, name)(*arguments)
            if self._coming and self._coming.done():
                self._music.change(self._coming.result())
                self._coming = None
            now = time.monotonic()
            elapsed, before = min(now - before, 2 * UPDATE_SECONDS), now
            self._effects.update(now, elapsed)
            self._music.update(elapsed)


def _make(thing: Sound | Tune) -> Samples | None:
    try:
        return samples_of(thing)
    except Exception as error:  # one plugin's mistake must not silence the rest
        warn(f"cannot synthesise {thing.id!r}: {error}")
        return None


def _yield_to_the_game() -> None:
    if sys.platform == "linux":  # where a thread has a priority of its own
        os.nice(10)


def _read(orders: queue.SimpleQueue[tuple[Any, ...]]) -> None:
    try:
        with open(0, "rb", closefd=False) as pipe:
            while True:
                orders.put(pickle.load(pipe))
    finally:
        os._exit(0)  # the game has gone, and a half-made tune is not worth waiting for


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Drivers write to descriptor 2 when they find no device. Python's own errors are still shown.
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    # A sound must start on time even while a tune is being made.
    sys.setswitchinterval(0.0005)
    try:
        from pvz.game.audio import device
    except ImportError:  # pyglet.media needs the system's GL library
        return
    if device.has_device():
        orders: queue.SimpleQueue[tuple[Any, ...]] = queue.SimpleQueue()
        threading.Thread(target=_read, args=(orders,), daemon=True).start()
        Speaker(device.open_player).run(orders)


if __name__ == "__main__":
    main()
