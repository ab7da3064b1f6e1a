"""Helpers for a plugin's tests: set up a board, run ticks, read events, compare a picture."""

import os
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from PIL import Image

from pvz.core import RenderQueue, load_image, open_renderer
from pvz.core.cells import Pixels
from pvz.core.conformance.pictures import WrongPicture, assert_same, comparison
from pvz.game.app.scene import watch_world
from pvz.game.content import Content
from pvz.game.rules.events import Event
from pvz.game.rules.level_file import parse_level
from pvz.game.rules.world import World
from pvz.game.rules.zombie import Zombie
from pvz.game.scenes import SCREEN

__all__ = ["Game", "assert_same_picture"]

UPDATE_VARIABLE = "PVZ_UPDATE_PICTURES"


@cache
def _installed() -> Content:
    return Content()


class Game:
    """A world with its events so far: a day lawn without sky sun or mowers, unless `keys` say otherwise.

    `plants` are (kind, row, column), `zombies` are (kind, row, x) or (kind, row, x, tick), and `keys` are
    any others of a level file.
    """

    def __init__(
        self,
        plants: Iterable[tuple[str, int, int]] = (),
        zombies: Iterable[tuple[str, int, int] | tuple[str, int, int, int]] = (),
        *,
        content: Content | None = None,
        seed: int = 0,
        cards: Sequence[str] | None = None,
        allowed: Iterable[str] = (),
        **keys: Any,
    ) -> None:
        content = content or _installed()
        table = {
            "stage": "day",
            "sky_sun": False,
            "mowers": False,
            "zombies": list(allowed),
            "plant": [dict(zip(("kind", "row", "column"), each, strict=True)) for each in plants],
            "zombie": [dict(zip(("kind", "row", "x", "tick"), each, strict=False)) for each in zombies],
            **keys,
        }
        try:
            self.world = World.start(content, parse_level(table, content), seed, cards)
        except Exception:
            content.plugins.warn_of_failures()  # the likeliest cause of an unknown id
            raise
        self.log = self.world.take_events()

    def run(self, ticks: int) -> Self:
        """Advance by so many ticks, or to the end."""
        for _ in range(ticks):
            if self.world.over:
                break
            self.world.step()
        self.log += self.world.take_events()
        return self

    def until(self, name: str, limit: int = 40_000) -> Event:
        """Advance to the next event or cue of this name, and return it."""
        while not self.world.over and self.world.tick < limit:
            seen = len(self.log)
            self.run(1)
            for event in self.log[seen:]:
                if event.name == name:
                    return event
        raise AssertionError(f"no {name!r} by tick {self.world.tick}")

    def events(self, name: str, kind: str | None = None) -> list[Event]:
        """Those of this name so far; with `kind`, only those about that kind."""
        named = [event for event in self.log if event.name == name]
        return [each for each in named if kind is None or (each.subject and each.subject.kind.id == kind)]

    def ticks(self, name: str, kind: str | None = None) -> list[int]:
        return [event.tick for event in self.events(name, kind)]

    def pin(self, kind: str, row: int, x: int) -> Zombie:
        """Add a zombie that stands still."""
        zombie = self.world.spawn(kind, row, x)
        zombie.speed = 0
        return zombie

    def picture(self, backend: str = "auto") -> Pixels:
        """The screen as it is now, interface included. It needs no display."""
        with open_renderer(SCREEN, backend=backend, headless=True, strict=True) as renderer:
            queue = RenderQueue()
            watch_world(renderer, self.world)(queue, 0)
            renderer.draw(queue)
            return renderer.read_pixels()


def assert_same_picture(actual: Pixels, expected: Pixels | str | Path, share: float = 0.999) -> None:
    """Fail unless this share of the pixels is within 3/255.

    `expected` may be a PNG file. A failure leaves the actual picture and a difference image beside it,
    unless the environment has PVZ_UPDATE_PICTURES=1: then the file is written instead.
    """
    if isinstance(expected, np.ndarray):
        assert_same(actual, expected, share)
        return
    file = Path(expected)
    kept, difference = file.with_suffix(".actual.png"), file.with_suffix(".difference.png")
    for report in (kept, difference):
        report.unlink(missing_ok=True)
    try:
        if not file.exists():
            raise WrongPicture(f"there is no {file}; run once with {UPDATE_VARIABLE}=1, and look at it")
        assert_same(actual, load_image(file), share)
    except WrongPicture as error:
        if os.environ.get(UPDATE_VARIABLE) == "1":
            _save(actual, file)
            return
        if file.exists():
            _save(actual, kept)
            error.add_note(
                f"compare {file} with {kept}; if the change is meant, run with {UPDATE_VARIABLE}=1"
            )
        if error.pictures:
            _save(comparison(*error.pictures), difference)
            error.add_note(f"{difference} shows both, and where they differ")
        raise


def _save(pixels: Pixels, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels[..., :3] if (pixels[..., 3] == 255).all() else pixels).save(
        file, "PNG", optimize=True
    )
