"""The samples of sounds and tunes: from the user's cache folder, or else synthesised a little at a time."""

import contextlib
import hashlib
import os
import time
from collections import OrderedDict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import platformdirs

from pvz.core.errors import warn
from pvz.core.sound.clip import Clip
from pvz.core.sound.output import Samples, SoundOutput
from pvz.game.audio.layers import RATE, Steps
from pvz.game.audio.score import Tune
from pvz.game.audio.sound import Sound
from pvz.game.audio.synth import render_sound, render_tune

# A digest of the synthesiser's code, so that a changed instrument is never heard from an old file.
# A test keeps it true; reading the source here would fail where only bytecode is shipped.
SYNTHESISER = "2d43cbbcfd22"


class Bank:
    """Nothing here takes long: what is missing is made by `work`, in the order in which it was wanted."""

    def __init__(
        self, sounds: Iterable[Sound], folder: Path | None = None, output: SoundOutput | None = None
    ) -> None:
        self._output = output
        self._waiting = False  # for the output, so that more steps now would be wasted
        self._folder = folder or platformdirs.user_cache_path("pvz") / "sound"
        self._takes: dict[str, list[Clip]] = {}
        self._missing: set[str] = set()
        self._jobs = OrderedDict((sound.id, self._prepare(sound)) for sound in sounds)
        self._tune_job: Steps[None] | None = None
        self._tune: Clip | None = None

    @property
    def busy(self) -> bool:
        return bool(self._jobs or self._tune_job)

    def takes(self, sound: Sound) -> list[Clip]:
        """No takes, if it is not ready. It is then the next to be made."""
        if sound.id not in self._takes and sound.id not in self._missing:
            if (samples := self._read(sound)) is not None:
                self._keep(sound, samples)
            else:
                self._missing.add(sound.id)
                self._jobs.setdefault(sound.id, self._prepare(sound))
                self._jobs.move_to_end(sound.id, last=False)
        return self._takes.get(sound.id, [])

    def order_tune(self, tune: Tune | None) -> None:
        """Start on a tune, giving up any other. Tunes are large, so none is kept."""
        self._tune, self._tune_job = None, self._fetch(tune) if tune else None

    def collect_tune(self) -> Clip | None:
        """The tune that was ordered, once, when it is ready."""
        tune, self._tune = self._tune, None
        return tune

    def work(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        self._waiting = False
        while self.busy and not self._waiting and time.perf_counter() < deadline:
            # A sound that was missed takes moments, and will be wanted again.
            if self._tune_job and not self._missing:
                if _is_over(self._tune_job):
                    self._tune_job = None
            elif _is_over(next(iter(self._jobs.values()))):
                self._jobs.popitem(last=False)

    def _prepare(self, sound: Sound) -> Steps[None]:
        if sound.id in self._missing or not self._file(sound).is_file():
            samples = yield from self._make(sound)
            # What the cache holds stays out of memory until it is played.
            if samples is None or sound.id in self._missing or not self._file(sound).is_file():
                self._keep(sound, samples)
        self._missing.discard(sound.id)

    def _fetch(self, tune: Tune) -> Steps[None]:
        samples = self._read(tune)
        if samples is None:
            samples = yield from self._make(tune)
        yield
        self._tune = None if samples is None else Clip(samples, RATE)

    def _keep(self, sound: Sound, samples: Samples | None) -> None:
        self._takes[sound.id] = [] if samples is None else [Clip(take, RATE) for take in samples]

    def _make(self, thing: Sound | Tune) -> Steps[Samples | None]:
        for prepared in self._output.prepared(name_of(thing)) if self._output else ():
            if prepared is not None:
                return prepared
            self._waiting = True
            yield
        try:
            samples = yield from render(thing)
        except Exception as error:  # one plugin's mistake must not silence the rest
            warn(f"cannot synthesise {thing.id!r}: {error}")
            return None
        with contextlib.suppress(OSError):  # the cache only saves time
            yield from _write(samples, self._file(thing))
        return samples

    def _read(self, thing: Sound | Tune) -> Samples | None:
        try:
            samples: Samples = np.load(self._file(thing))
        except (OSError, ValueError, EOFError):
            return None
        return samples

    def _file(self, thing: Sound | Tune) -> Path:
        return self._folder / f"{name_of(thing)}.npy"


def name_of(thing: Sound | Tune) -> str:
    """It changes whenever the samples would."""
    key = hashlib.sha256(f"{SYNTHESISER}{thing!r}".encode()).hexdigest()
    return f"{'tune' if isinstance(thing, Tune) else 'sound'}-{thing.id}-{key[:32]}"


def render(thing: Sound | Tune) -> Steps[Samples]:
    return render_tune(thing) if isinstance(thing, Tune) else render_sound(thing)


def _write(samples: Samples, file: Path) -> Steps[None]:
    file.parent.mkdir(parents=True, exist_ok=True)
    for outdated in file.parent.glob(f"{file.name.rpartition('-')[0]}-*"):
        outdated.unlink()
    unfinished = file.with_suffix(f".{os.getpid()}.npy")
    try:
        with unfinished.open("wb") as stream:
            np.lib.format.write_array_header_1_0(stream, np.lib.format.header_data_from_array_1_0(samples))
            for piece in np.array_split(samples.ravel(), samples.nbytes // 2**20 + 1):
                yield
                stream.write(piece.data)
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)


def _is_over(job: Steps[None]) -> bool:
    """Take one step."""
    return next(job, True) is True
