"""The game's side of sound: it chooses what to play, and hands that to the engine's mixer."""

import random
import time
from collections.abc import Iterable
from typing import Self

from pvz.core.sound.mixer import Mixer
from pvz.core.sound.output import SoundOutput
from pvz.core.sound.playing import Playing
from pvz.game.audio.bank import Bank
from pvz.game.audio.cues import Cues
from pvz.game.audio.sound import Sound
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.entity import SCREEN_RIGHT
from pvz.game.rules.events import Event
from pvz.game.rules.world import World

# How far to one side a sound at the screen's edge is heard.
WIDEST_PAN = 0.6
GROAN_TICKS = (350, 900)
MOST_OF_ONE_SOUND = 3
FADE_SECONDS = 0.35
# Until the cache is full, synthesis takes a share of each frame, within these bounds.
SYNTHESIS_SHARE, SYNTHESIS_SECONDS = 0.25, (0.004, 0.016)


class Audio:
    """No method waits for a device or for synthesis. Without a device, nothing is synthesised."""

    def __init__(
        self, content: Catalogue, output: SoundOutput | None = None, bank: Bank | None = None
    ) -> None:
        self._rng = random.Random()
        sounds = list(content.all("sound").values())
        self._cues = Cues(sounds, self._rng)
        self._mixer = Mixer(output)
        self._bank = bank or Bank(sounds, output=output)
        self._tunes = content.all("tune")
        self._tune: str | None = None
        self._free_at: dict[str, float] = {}
        self._playing: dict[str, list[Playing]] = {}
        self._groan_tick = 0
        self._updated_at = time.perf_counter()

    @property
    def busy(self) -> bool:
        """Whether `update` has work to do, even if the screen is still."""
        return self._mixer.busy or (self._mixer.audible and self._bank.busy)

    def update(self) -> None:
        """Call it once a frame."""
        before, self._updated_at = self._updated_at, time.perf_counter()
        if self._mixer.audible:
            least, most = SYNTHESIS_SECONDS
            self._bank.work(min(max(SYNTHESIS_SHARE * (self._updated_at - before), least), most))
        if tune := self._bank.collect_tune():
            self._mixer.music(tune, fade=FADE_SECONDS)
        self._mixer.update()

    def hear(self, events: Iterable[Event], world: World) -> None:
        """Sound one frame's events. Zombies also groan now and then, so call it on every frame of play."""
        if not self._mixer.audible:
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

    def caption(self, event: Event) -> str:
        """The words for the sound of an event, if it has any."""
        sound = self._cues.answer(event.name, event.subject, event.data)
        return sound.caption if sound else ""

    def play(self, cue: str) -> None:
        """Sound a cue of the interface."""
        sound = self._cues.answer(cue, None, {})
        if sound and self._is_due(sound, time.monotonic()):
            self._sound(sound, None)

    def music(self, tune: str | None) -> None:
        """Fade to a tune, or to silence if there is none of that id."""
        if tune != self._tune:
            self._tune = tune
            self._mixer.music(None, fade=FADE_SECONDS)
            self._bank.order_tune(self._tunes.get(tune or ""))

    def set_volumes(self, music: float | None = None, effects: float | None = None) -> None:
        """Each is a slider's position, from 0 to 1."""
        self._mixer.set_volumes(music=music, effects=effects)

    def pause(self, paused: bool = True) -> None:
        """Hold the music where it is. Effects still play, for the menus."""
        self._mixer.pause_music(paused)

    def close(self) -> None:
        self._mixer.close()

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
        if not (self._mixer.audible and (takes := self._bank.takes(sound))):
            return
        same = self._playing[sound.id] = [each for each in self._playing.get(sound.id, ()) if not each.done]
        if len(same) >= MOST_OF_ONE_SOUND:
            same[0].stop()
        side = 0 if x is None else min(max(2 * x / SCREEN_RIGHT - 1, -1), 1)
        volume = self._rng.uniform(0.8, 1) if sound.vary else 1
        speed = 2 ** (self._rng.uniform(-sound.vary, sound.vary) / 12)
        take = self._rng.choice(takes)
        same.append(self._mixer.play(take, volume=volume, pan=side * WIDEST_PAN, speed=speed))
