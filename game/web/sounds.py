"""The game's sounds and tunes as Ogg files, since synthesis in a browser would take seconds for each."""

import io
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import soundfile

from pvz.core.errors import PvzError
from pvz.game.audio.bank import name_of, render
from pvz.game.audio.layers import RATE
from pvz.game.audio.score import Tune
from pvz.game.audio.sound import Sound
from pvz.game.rules.catalogue import Catalogue
from pvz.game.web.parts import Say, cached, digest

COMPRESSION = 0.6  # from 0 to 1; this is Vorbis's quality 4, some 110 kbit/s in stereo
_BLOCK = 2**14  # libvorbis takes stack in proportion to what it is handed at once


def prepared_sounds(content: Catalogue, say: Say) -> Iterator[tuple[str, bytes, dict[str, Any]]]:
    """Each one's name, its file, and how the page must shape its samples."""
    things: list[Sound | Tune] = [*content.all("sound").values(), *content.all("tune").values()]
    for thing in things:
        name = name_of(thing)
        label = f"sounds/{digest(name.rpartition('-')[0].encode())}"
        head, _, ogg = cached(label, f"{name} {COMPRESSION}", partial(_encoded, thing, say)).partition(b"\n")
        shape, channels = [*map(int, head.split())], 2 if isinstance(thing, Tune) else 1
        facts = {
            "shape": shape,
            "rate": RATE,
            "channels": channels,
            "frames": shape[0] * shape[1] // channels,
        }
        yield name, ogg, facts


def _encoded(thing: Sound | Tune, say: Say) -> bytes:
    """A line with the samples' shape, then the file. An effect's takes follow one another."""
    say(f"Synthesising the tune {thing.id}" if isinstance(thing, Tune) else "Synthesising the effects")
    steps = render(thing)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        samples = end.value
    except Exception as error:
        raise PvzError(f"cannot synthesise {thing.id!r}: {error}") from None
    frames, ogg = samples if isinstance(thing, Tune) else samples.reshape(-1, 1), io.BytesIO()
    with soundfile.SoundFile(
        ogg, "w", RATE, frames.shape[1], format="OGG", compression_level=COMPRESSION
    ) as file:
        for block in np.array_split(frames, len(frames) // _BLOCK + 1):
            file.write(block)
    return "{} {}\n".format(*samples.shape).encode() + ogg.getvalue()
