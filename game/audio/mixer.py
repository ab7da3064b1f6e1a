"""Shares the output between voices and music, so that their sum can never clip."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from pvz.game.audio.layers import RATE, Wave
from pvz.game.audio.sound import Sound
from pvz.game.audio.store import FULL_SCALE, Samples
from pvz.game.audio.synth import EFFECTS_PEAK, pan_gains

MOST_VOICES = 16
MOST_OF_ONE_SOUND = 3
# How far behind the clock the device may be.
LAG_SECONDS = 0.1
RECOVERY_SECONDS = 0.5
FADE_SECONDS = 0.35
BLOCK = 512


class Player(Protocol):
    volume: float

    def play(self) -> None: ...
    def pause(self) -> None: ...
    def delete(self) -> None: ...


Opener = Callable[[Samples, bool], Player]


@dataclass(eq=False)
class _Voice:
    sound: Sound
    player: Player
    started: float
    peaks: Wave  # for each block, the highest sample from there on

    def peak(self, now: float) -> float:
        block = int(max(now - self.started - LAG_SECONDS, 0) * RATE / BLOCK)
        return float(self.peaks[block]) if block < len(self.peaks) else 0


class Effects:
    """All voices are turned down together whenever their peaks could add up to more than their share."""

    def __init__(self, open_player: Opener) -> None:
        self.volume = 1.0
        self._open = open_player
        self._rng = random.Random()
        self._voices: list[_Voice] = []
        # Muted, and deleted once the driver has ramped them down.
        self._leaving: list[tuple[float, Player]] = []
        self._room = 1.0

    @property
    def busy(self) -> bool:
        return bool(self._voices or self._leaving)

    def play(self, sound: Sound, takes: Samples, pan: float, now: float) -> None:
        if not self.volume:
            return
        wave = self._vary(sound, takes)
        blocks = np.maximum.reduceat(np.abs(wave), np.arange(0, len(wave), BLOCK)) / FULL_SCALE
        peaks = np.maximum.accumulate(blocks[::-1])[::-1]
        same = [voice for voice in self._voices if voice.sound is sound]
        rivals = same if len(same) >= MOST_OF_ONE_SOUND else self._voices
        if rivals is same or len(rivals) >= MOST_VOICES:
            faintest = min(rivals, key=lambda voice: voice.peak(now))
            if faintest.peak(now) > peaks[0]:
                return
            self._dismiss(faintest, now)
        frames = np.column_stack([(wave * gain).astype(np.int16) for gain in pan_gains(pan)])
        player = self._open(frames, False)
        self._voices.append(_Voice(sound, player, now, peaks))
        self.update(now, 0)
        player.play()

    def update(self, now: float, elapsed: float) -> None:
        while self._leaving and self._leaving[0][0] <= now:
            self._leaving.pop(0)[1].delete()
        for voice in [voice for voice in self._voices if not voice.peak(now - LAG_SECONDS)]:
            self._dismiss(voice, now)
        load = self.volume * sum(voice.peak(now) for voice in self._voices)
        recovered = self._room + elapsed / RECOVERY_SECONDS if self._voices else 1
        self._room = min(recovered, EFFECTS_PEAK / max(load, EFFECTS_PEAK))
        gain = self.volume * self._room
        for voice in self._voices:
            if voice.player.volume != gain:
                voice.player.volume = gain

    def _dismiss(self, voice: _Voice, now: float) -> None:
        voice.player.volume = 0
        self._voices.remove(voice)
        self._leaving.append((now + LAG_SECONDS, voice.player))

    def _vary(self, sound: Sound, takes: Samples) -> Wave:
        take = takes[self._rng.randrange(len(takes))]
        speed = 2 ** (self._rng.uniform(-sound.vary, sound.vary) / 12)
        gain = self._rng.uniform(0.8, 1) if sound.vary else 1
        wave: Wave = gain * np.interp(np.arange(0, len(take), speed), np.arange(len(take)), take)
        return wave


class Music:
    """One tune at a time: the old one fades out before the next starts."""

    def __init__(self, open_player: Opener) -> None:
        self.volume = 1.0
        self.paused = False
        self._open = open_player
        self._player: Player | None = None
        self._wanted: Samples | None = None
        self._playing: Samples | None = None
        self._fade = 0.0

    @property
    def busy(self) -> bool:
        return self._wanted is not self._playing or self._fade != self._target

    @property
    def _target(self) -> float:
        return float(bool(self._player and self._wanted is self._playing and self.volume and not self.paused))

    def change(self, frames: Samples | None) -> None:
        self._wanted = frames

    def update(self, elapsed: float) -> None:
        if not self._fade and self._wanted is not self._playing:
            if self._player:
                self._player.delete()
            self._playing = self._wanted
            self._player = None if self._wanted is None else self._open(self._wanted, True)
        if self._player:
            before, most = self._fade, elapsed / FADE_SECONDS
            self._fade = min(max(self._target, before - most), before + most)
            self._player.volume = self.volume * self._fade
            if self._fade and not before:
                self._player.play()
            elif before and not self._fade:
                self._player.pause()
