"""Shares an output between effects and music, and turns them all down together before they can clip."""

import time
from collections.abc import Callable
from typing import Self

from pvz.core.sound.clip import Clip
from pvz.core.sound.headroom import TOGETHER_SECONDS, highest_sum
from pvz.core.sound.output import SoundOutput
from pvz.core.sound.playing import Playing, in_range

MOST_EFFECTS = 32
CEILING = 0.95  # what is left covers resampling by the device
RECOVERY_SECONDS = 2.0  # from silence to full volume; any quicker, and the music would be heard to pump
# Fades move on by no more than this at a time, so that one which begins after a stall is still heard.
LONGEST_STEP = 0.1


class Mixer:
    """Call `update` once a frame. With no output, or no device, everything works but nothing is heard."""

    def __init__(self, output: SoundOutput | None, clock: Callable[[], float] = time.perf_counter) -> None:
        self._output, self._clock = output, clock
        self._all: list[Playing] = []
        self._tune: Playing | None = None
        self._effects_volume = self._music_volume = self._room = 1.0
        self._falling_from = self._falling_until = 0.0  # the room before it last shrank, and until when
        self._paused = False
        self._moved_at = clock()
        self._audible = bool(output and output.ready())

    @property
    def audible(self) -> bool:
        """Whether there is a device to play on."""
        return self._audible

    @property
    def busy(self) -> bool:
        """Whether something is fading, so that `update` should be called often even if nothing is drawn."""
        return self._audible and any(each._is_changing(self._held(each)) for each in self._all)

    def play(
        self, clip: Clip, *, volume: float = 1, pan: float = 0, speed: float = 1, loop: bool = False
    ) -> Playing:
        """Start an effect. If too many are playing, the faintest is stopped, which may be this one."""
        new = Playing(clip, volume=volume, pan=pan, speed=speed, loop=loop, music=False, fade=0)
        self._advance()
        self._all.append(new)
        effects = [each for each in self._all if not each._music and not each.done]
        if len(effects) > MOST_EFFECTS:
            min(effects, key=lambda each: (each._loop, each._peak())).stop()
        self.update()
        return new

    def music(self, clip: Clip | None, *, fade: float = 0, loop: bool = True) -> None:
        """Fade from the present music to this, or to silence. Music that is already playing plays on."""
        old = self._tune
        if old and old._clip is clip and not old.done:
            return
        new = None
        if clip is not None:
            new = Playing(clip, volume=1, pan=0, speed=1, loop=loop, music=True, fade=fade)
        self._advance()
        if old:
            old.stop(fade)
        self._tune = new
        if new:
            self._all.append(new)
        self.update()

    def pause_music(self, paused: bool = True) -> None:
        """Fade the music out and hold its place, or go on from there. Effects still play."""
        self._advance()
        self._paused = paused
        self.update()

    def set_volumes(self, *, music: float | None = None, effects: float | None = None) -> None:
        """Each is from 0 to 1, and starts at 1."""
        if music is not None:
            self._music_volume = in_range("music", music, 0, 1)
        if effects is not None:
            self._effects_volume = in_range("effects", effects, 0, 1)
        self.update()

    def update(self) -> None:
        """Move fades on, free what has ended, and notice a change of device."""
        self._advance()
        self._audible = bool(self._output and self._output.ready())
        if self._output and self._audible:
            now = self._moved_at
            load = highest_sum(each._load(self._volume_of(each), now) for each in self._all)
            if (room := CEILING / max(load, CEILING)) < self._room:
                self._falling_from = max(self._room, self._falling_from * (now < self._falling_until))
                self._room, self._falling_until = room, now + TOGETHER_SECONDS
            crowded = now < self._falling_until and self._load_while_falling(now) > 1
            # The oldest come first, so that they have made room before a new one starts.
            for each in self._all:
                if not (crowded and each._waits(now)):
                    gain = self._volume_of(each) * each.volume * each._fade * self._room
                    each._sound(self._output, gain, now)
        else:
            for each in self._all:
                each._release()
        self._all = [each for each in self._all if each._channel or not each.done]

    def close(self) -> None:
        """Stop everything, and give the device back."""
        for each in self._all:
            each.stop()
            each._release()
        if self._output:
            self._output.close()
        self._all, self._output, self._audible = [], None, False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _advance(self) -> None:
        """Catch up with the clock."""
        now = self._clock()
        elapsed, self._moved_at = now - self._moved_at, now
        step = min(elapsed, LONGEST_STEP)
        self._room = min(self._room + step / RECOVERY_SECONDS, 1) if self._all else 1
        for each in self._all:
            held = self._held(each)
            if each._fade or not held:
                each._position += elapsed * each._speed
            each._move_fade(step, held)

    def _load_while_falling(self, now: float) -> float:
        """A device takes a whole block to turn a sound down, but starts a new one at its full gain."""
        rooms = ((each, self._falling_from if each._channel else self._room) for each in self._all)
        return highest_sum(each._load(self._volume_of(each) * room, now) for each, room in rooms)

    def _held(self, playing: Playing) -> bool:
        return playing._music and self._paused

    def _volume_of(self, playing: Playing) -> float:
        return self._music_volume if playing._music else self._effects_volume
