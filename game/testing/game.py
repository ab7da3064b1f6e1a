"""Sets up a board, runs its ticks and reads its events."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Self

from pvz.core import RenderQueue, open_renderer
from pvz.core.cells import Pixels
from pvz.game.app.scene import watch_world
from pvz.game.content import Content
from pvz.game.rules.events import Event
from pvz.game.rules.level_file import parse_level
from pvz.game.rules.snapshot import state_hash
from pvz.game.rules.world import World
from pvz.game.rules.zombie import Zombie
from pvz.game.scenes import SCREEN
from pvz.game.storage.playback import Playback
from pvz.game.storage.recording import REPLAY, SAVE, Recording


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
            self.world = World.start(content, parse_level(table, content), seed, cards)  # that it runs
        except Exception:
            content.plugins.warn_of_failures()  # the likeliest cause of an unknown id
            raise
        self.log = self.world.take_events()  # every event and cue so far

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
        """The ticks of those events."""
        return [event.tick for event in self.events(name, kind)]

    def pin(self, kind: str, row: int, x: int) -> Zombie:
        """Add a zombie that stands still."""
        zombie = self.world.spawn(kind, row, x)
        zombie.speed = 0
        return zombie

    def assert_repeatable(self, ticks: int = 500) -> None:
        """Run on for some ticks. Fail unless a save from now, and a replay from the start, end the same.

        A replay holds only the level and the inputs, so do not `pin` or otherwise change the world by hand.
        """
        content, save = self.world.content, SAVE.decode(SAVE.encode(Recording(self.world).save()))
        resumed = Recording.resume(content, save)
        self.run(ticks)
        for _ in range(ticks):
            resumed.world.step()
        if state_hash(resumed.world) != state_hash(self.world):
            raise AssertionError("the game went differently after a save")
        playback = Playback(content, REPLAY.decode(REPLAY.encode(resumed.replay())))
        while not playback.finished:
            playback.step()
        if not playback.matches:
            raise AssertionError("the game's replay went differently")

    def picture(self, backend: str = "auto") -> Pixels:
        """The screen as it is now, interface included. It needs no display."""
        with open_renderer(SCREEN, backend=backend, headless=True, strict=True) as renderer:
            queue = RenderQueue()
            watch_world(renderer, self.world)(queue, 0)
            renderer.draw(queue)
            return renderer.read_pixels()
