"""A level's opening words, and the lessons of the first levels.

A lesson is read off the board alone, so it stays right after a resume or any detour of the player's.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from pvz.core import Node, RenderQueue
from pvz.game import Dig, LevelWidget, Match, Point, cell_left
from pvz.game.ui import theme
from pvz.plugins.ui.level.bank import CARD_STEP, FIRST_CARD
from pvz.plugins.ui.level.tools import shovel_position

INTRO_TICKS = 800


class Hint(NamedTuple):
    text: str
    target: Point | None = None


def _card(match: Match, plant: str) -> Point | None:
    for slot, card in enumerate(match.world.cards):
        if card.kind.id == plant and not card.refusal(match.world) and match.held is not card:
            return FIRST_CARD + slot * CARD_STEP, 84
    return None


def _sun(match: Match) -> Point | None:
    return next(((sun.x, sun.y + 34) for sun in match.world.pickups), None)


def _first_steps(match: Match) -> Hint | None:
    world = match.world
    sown = len(world.plants)
    if sown >= 2:
        return Hint("Well done! Now keep them from reaching the house.") if world.progress.wave < 2 else None
    if match.held:
        free = world.free_cells("soil")
        below = (cell_left(free[0][1]) + 40, world.stage.cell_top(*free[0]) + 80) if free else None
        return Hint("Click the grass to plant it. Near the house is safest.", below)
    if card := _card(match, "peashooter"):
        return Hint(
            "You can afford another. Plant it!" if sown else "Click the seed card to pick it up.", card
        )
    if sun := _sun(match):
        return Hint("Click the falling sun to collect it.", sun)
    return Hint("Plants cost sun. Watch the sky for more.")


def _sunflowers(match: Match) -> Hint | None:
    grown = sum(plant.kind.id == "sunflower" for plant in match.world.plants)
    if grown >= 3 or match.world.progress.wave:
        return None
    text = (
        "Sunflowers make sun. Plant one first.",
        "Good. Plant two more.",
        "One more, and then Peashooters.",
    )
    return Hint(text[grown], _card(match, "sunflower"))


def _shovel(match: Match) -> Hint | None:
    world = match.world
    if not world.plants or world.tick > 2500 or any(isinstance(move, Dig) for _, move in world.history):
        return None
    x, y = shovel_position(world)
    return Hint("Planted in the wrong place? The shovel digs it up.", (x, y + 38))


LESSONS: dict[str, Callable[[Match], Hint | None]] = {"1-1": _first_steps, "1-2": _sunflowers, "1-6": _shovel}


class Tutorial(LevelWidget):
    id = "tutorial"
    order = 45

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        level, profile = self.world.level, self.app.profile
        self._lesson = None if profile and level.id in profile.won else LESSONS.get(level.id)
        self._text, self._since = "", 0.0
        self._arrow, self._slip = self.add(Node()), self.add(Node())
        self._arrow.paint(theme.piece, self.kit, "arrow")

    def _hint(self) -> Hint | None:
        if not self.match.playable:
            return None
        hint = self._lesson(self.match) if self._lesson else None
        if not hint and self.world.level.intro and self.world.tick < INTRO_TICKS:
            return Hint(self.world.level.intro)
        return hint

    def update(self) -> None:
        now, hint = self.app.now, self._hint()
        self.visible = hint is not None
        if hint is None:
            return
        if hint.text != self._text:
            self._text, self._since = hint.text, now
            self._slip.paint(self._paint, hint.text)
            self.app.audio.play("hint")
        self._slip.position = (theme.CENTRE[0], 548)
        self._slip.scale = 0.8 + 0.2 * theme.pop(now - self._since)
        self._arrow.visible = hint.target is not None
        if hint.target:
            self._arrow.position = (hint.target[0], hint.target[1] + 7 + 6 * math.sin(now * 6))

    def _paint(self, queue: RenderQueue, text: str) -> None:
        kit = self.kit
        width = kit.text.measure(text, theme.SMALL)[0] + 70
        if width > 740 or "\n" in text:
            theme.strip(queue, kit, "sheet", 740, (0, -28))
            theme.words(queue, kit, theme.shortened(kit, text, theme.SMALL, 2500), (0, -30), width=700)
        else:
            theme.strip(queue, kit, "slip", width)
            theme.words(queue, kit, text, (0, -1))
            theme.piece(queue, kit, "sprig", (-width / 2 + 2, -6), scale=0.7, rotation=-60)
