"""Keeps synthesised samples in the user's cache folder."""

import contextlib
import hashlib
import os
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
import platformdirs
from numpy.typing import NDArray

from pvz.game.audio.score import Tune
from pvz.game.audio.sound import Sound
from pvz.game.audio.synth import render_sound, render_tune

FULL_SCALE = 32_767

Samples: TypeAlias = NDArray[np.int16]


@cache
def _synthesiser() -> bytes:
    """Its source is part of each hash, so that a changed instrument is never heard from an old file."""
    names = ("instruments", "layers", "score", "synth")
    return b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in names)


def samples_of(thing: Sound | Tune) -> Samples:
    name = f"{'tune' if isinstance(thing, Tune) else 'sound'}-{thing.id}"
    key = hashlib.sha256(_synthesiser() + repr(thing).encode()).hexdigest()
    file = platformdirs.user_cache_path("pvz") / "sound" / f"{name}-{key[:32]}.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        cached: Samples = np.load(file)
        return cached
    wave = render_tune(thing) if isinstance(thing, Tune) else render_sound(thing)
    samples = np.rint(wave * FULL_SCALE).astype(np.int16, order="C")
    with contextlib.suppress(OSError):  # the cache only saves time
        file.parent.mkdir(parents=True, exist_ok=True)
        for outdated in file.parent.glob(f"{name}-*"):
            outdated.unlink()
        unfinished = file.with_suffix(f".{os.getpid()}.npy")
        np.save(unfinished, samples)
        unfinished.replace(file)
    return samples
