"""The game's side of sound: it chooses what to play, and sends orders to the speaker process.

A process of its own keeps synthesis from holding the interpreter during a frame, and keeps `pyglet.media`,
which imports `pyglet.gl` and lets drivers write to standard error, out of the game.
"""

import contextlib
import os
import pickle
import queue
import random
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from typing import Any, Self

from pvz.core.errors import warn
from pvz.game.audio.cues import Cues
from pvz.game.audio.sound import Sound
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.entity import SCREEN_RIGHT
from pvz.game.rules.events import Event
from pvz.game.rules.world import World

# How far to one side a sound at the screen's edge is heard.
WIDEST_PAN = 0.6
GROAN_TICKS = (350, 900)
# Orders that a speaker has not taken. Past this it is stuck, and sounds are dropped.
BACKLOG = 256


class Audio:
    """No method waits for a device or for synthesis. Without a device, all of them do nothing."""

    def __init__(self, content: Catalogue, enabled: bool = True) -> None:
        self._rng = random.Random()
        sounds = list(content.all("sound").values())
        self._cues = Cues(sounds, self._rng)
        self._tunes = content.all("tune")
        self._tune: str | None = None
        self._free_at: dict[str, float] = {}
        self._groan_tick = 0
        self._orders: queue.SimpleQueue[tuple[Any, ...] | None] = queue.SimpleQueue()
        self._live = enabled
        self._courier = threading.Thread(target=self._deliver, name="pvz-audio", daemon=True)
        self._speaker: subprocess.Popen[bytes] | None = None
        if enabled:
            self._start_speaker()
            self._send("load", sounds)

    def hear(self, events: Iterable[Event], world: World) -> None:
        """Sound one frame's events. Zombies also groan now and then, so call it on every frame of play."""
        if not self._live:
            return
        now = time.monotonic()
        for event in events:
            sound = self._cues.answer(event.name, event.subject, event.data)
            if sound and self._is_due(sound, now):
                x = event.subject.x + event.subject.anchor if event.subject else event.data.get("x")
                self._sound(sound, x)
        # The wait is out of range when it is over, and also when another level has begun.
        if not 0 < self._groan_tick - world.tick <= GROAN_TICKS[1]:
            self._groan_tick = world.tick + self._rng.randint(*GROAN_TICKS)
            able = [zombie for zombie in world.zombies if zombie.has_head and not zombie.frozen]
            if able and not world.outcome:
                self.hear([Event(world.tick, "groan", self._rng.choice(able), {})], world)

    def play(self, cue: str) -> None:
        """Sound a cue of the interface."""
        sound = self._cues.answer(cue, None, {})
        if sound and self._is_due(sound, time.monotonic()):
            self._sound(sound, None)

    def music(self, tune: str | None) -> None:
        """Fade to a tune, or to silence if there is none of that id."""
        if tune != self._tune:
            self._tune = tune
            self._send("music", self._tunes.get(tune or ""))

    def set_volumes(self, music: float | None = None, effects: float | None = None) -> None:
        """Each is a slider's position, from 0 to 1."""
        for channel, position in (("music", music), ("effects", effects)):
            if position is not None:
                # The square is close to how loud it seems.
                self._send("set_volume", channel, min(max(position, 0), 1) ** 2)

    def pause(self, paused: bool = True) -> None:
        """Hold the music where it is. Effects still play, for the menus."""
        self._send("pause", paused)

    def close(self) -> None:
        self._live = False
        if self._speaker:
            self._speaker.kill()
            self._orders.put(None)
            self._courier.join()
            self._speaker.wait()
            self._speaker = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _is_due(self, sound: Sound, now: float) -> bool:
        if now < self._free_at.get(sound.id, 0):
            return False
        self._free_at[sound.id] = now + sound.gap
        return True

    def _sound(self, sound: Sound, x: float | None) -> None:
        if sound.stops_music:
            self.music(None)
        if self._orders.qsize() < BACKLOG:
            side = 0 if x is None else min(max(2 * x / SCREEN_RIGHT - 1, -1), 1)
            self._send("play", sound.id, side * WIDEST_PAN, time.time())

    def _send(self, *order: Any) -> None:
        if self._live:
            self._orders.put(order)

    def _start_speaker(self) -> None:
        # -P keeps the current folder off the module path.
        command = [sys.executable, "-P", "-m", "pvz.game.audio.speaker"]
        # Left to itself, glibc keeps the 45 MB that synthesising a tune has freed.
        limits = {"MALLOC_MMAP_THRESHOLD_": "8000000", "MALLOC_TRIM_THRESHOLD_": "16000000"}
        try:
            self._speaker = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=limits | os.environ
            )
        except OSError as error:
            warn(f"playing without sound: cannot start {sys.executable}: {error.strerror}")
            self._live = False
        else:
            self._courier.start()

    def _deliver(self) -> None:
        """Write orders to the pipe, which may block. It breaks if the speaker finds no device."""
        assert self._speaker and self._speaker.stdin
        with contextlib.suppress(OSError), self._speaker.stdin as pipe:
            while order := self._orders.get():
                pickle.dump(order, pipe)
                pipe.flush()
        self._live = False
