"""A world as it is played: its clock, its view, and what the player has in hand."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from pvz.game.rules.entity import TICKS_PER_SECOND
from pvz.game.rules.stage import CELL_WIDTH, cell_left
from pvz.game.view.world_view import WorldView

if TYPE_CHECKING:
    from pvz.game.app.application import App
    from pvz.game.app.pointers import Contact
    from pvz.game.app.widget import Point
    from pvz.game.rules.cards import Card
    from pvz.game.rules.events import Event
    from pvz.game.rules.inputs import Input
    from pvz.game.rules.world import World
    from pvz.game.storage import Run


class Match:
    """`step` takes the place of `world.step`, as in a replay or a scene."""

    def __init__(
        self, app: App, world: World, run: Run | None = None, step: Callable[[], None] | None = None
    ) -> None:
        self.app, self.world, self.run = app, world, run  # the game, the world, and its saving if it is saved
        self.view = WorldView(app.kit, world)  # that draws the world
        self.watching = False  # the player only looks on
        self.retry: Callable[[], object] | None = None  # starts it over, if it is practice from a replay
        self.speed: float = 1  # 1 is real time
        self.delay = 0.0  # seconds until the first tick
        self.events: list[Event] = []  # of this frame
        self.held: Card | None = None  # the card in hand
        self.digging = False  # the shovel is in hand
        self.cursor: tuple[int, int] | None = None  # the cell that the arrow keys are on
        self.grabbed: tuple[int, int] | None = None  # the cell from which the player is dragging something
        self.carrier: Contact | None = None  # the finger that steers what is in hand
        self.waiting = False  # no ticks run, but the player can act
        self.paused = False  # the same, by the wish of a player who plants while paused
        self.hint = ""  # words for the player, shown clear of the lawn until they are set to ""
        self.counters: dict[str, Point] = {}  # where "sun" and "coin" fly to when they are collected
        self._step = step or world.step
        self._owed = 0.0  # the part of a tick that has passed

    @property
    def aim(self) -> Point:
        """Where the player points, by any means."""
        if self.carrier and self.carrier in self.app.contacts:
            return self.carrier.position
        if not (self.app.keyboard and self.cursor):
            return self.app.pointer
        stage, (row, column) = self.world.stage, self.cursor
        return cell_left(column) + CELL_WIDTH / 2, stage.cell_top(row, column) + stage.row_height / 2

    @property
    def playable(self) -> bool:
        """Whether the player can act."""
        return not (self.watching or self.world.over)

    def take_up(self, card: Card | None = None, *, shovel: bool = False) -> None:
        """Put a card, the shovel or nothing in the player's hand."""
        self.held, self.digging, self.grabbed = card, shovel, None
        self.carrier = self.app.contact if card or shovel else None

    def act(self, move: Input) -> bool:
        """Whether the move was made. A refusal comes back as the event `refused`."""
        return self.playable and self.world.act(move) is None

    def advance(self, seconds: float) -> None:
        """Run the ticks that fall due, and move the view to the moment between the last two."""
        world = self.world
        if self.delay > 0:
            self.delay -= seconds
        elif world.outcome != "lost" and self.speed and not (self.waiting or self.paused):
            speed = self.speed * (1 if self.watching else self.app.settings.game_speed)
            speed *= math.prod(part.tempo(world) for part in world.parts.values())
            due, self._owed = divmod(self._owed + seconds * speed * TICKS_PER_SECOND, 1)
            with self.app.renderer.diagnostics.span("rules"):
                self._run_ticks(int(due))
        if world.outcome or self.held not in (None, *world.cards):
            self.take_up()
        self.events = world.take_events()
        self.app.audio.hear(self.events, world)
        self.view.gentle = self.app.gentle
        self.view.show(self.events)
        self.view.update(self._owed)

    def _run_ticks(self, count: int) -> None:
        for left in range(count, 0, -1):
            if left == 1:
                self.view.remember()
            if self.world.outcome:
                self.world._linger()
                continue
            self._step()
            if self.run and (left == 1 or self.world.outcome):
                self.run.update()
