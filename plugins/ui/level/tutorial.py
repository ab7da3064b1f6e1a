"""A level's opening words, and the lessons of the first levels.

A lesson is read off the board alone, so it stays right after a resume or any detour of the player's.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from pvz.game import Dig, LevelWidget, Match, Point, Sow, Widget, cell_left, phrase
from pvz.game.ui import theme
from pvz.plugins.ui.level.bank import CardButton

INTRO_TICKS = 800
TICKS_A_LETTER = 7  # a long intro stays for longer


class Hint(NamedTuple):
    text: str
    target: Point | None = None  # the arrow points up at it
    waits: bool = False  # the game stands still until the player has done it


def _under(match: Match, wanted: Callable[[Widget], bool]) -> Point | None:
    for widget in filter(wanted, match.app.screens[0].shown()):
        left, _, right, bottom = widget.area_on_screen()
        return (left + right) / 2, bottom + 4
    return None


def _card(match: Match, plant: str) -> Point | None:
    for card in match.world.cards:
        if card.kind.id == plant and not card.refusal(match.world) and match.held is not card:
            return _under(match, lambda widget: isinstance(widget, CardButton) and widget.card is card)  # noqa: B023
    return None


def _with_key(match: Match, text: str, action: str) -> str:
    """A player who points has the arrow to follow."""
    key = match.app.hint(action) if match.app.keyboard else ""
    return phrase("{advice} Press {key}.", advice=text, key=key) if key else text


def _has_made(match: Match, move: type) -> bool:
    return any(isinstance(made, move) for _, made in match.world.history)


def _first_steps(match: Match) -> Hint | None:
    world = match.world
    sown = len(world.plants)
    if sown >= 2:
        done = phrase("Well done! Now keep them from reaching the house.")
        return Hint(done) if world.progress.wave < 2 else None
    early = not world.progress.wave  # once a zombie is out, the lesson no longer holds it up
    if match.held:
        free = world.free_cells("soil")
        below = (cell_left(free[0][1]) + 40, world.stage.cell_top(*free[0]) + 80) if free else None
        text = phrase("Now plant it on the grass. Near the house is safest.")
        return Hint(_with_key(match, text, "confirm"), below, early)
    if card := _card(match, "peashooter"):
        text = phrase("You can afford another. Plant it!") if sown else phrase("Pick up the seed card.")
        return Hint(_with_key(match, text, "next_card"), card, early)
    for sun in world.pickups:
        # A sun that is still falling would stop out of reach, under the cards.
        text = _with_key(match, phrase("Collect the falling sun."), "collect")
        return Hint(text, (sun.x, sun.y + 34), early and sun.y > 150)
    return Hint(phrase("Plants cost sun. Watch the sky for more."))


def _sunflowers(match: Match) -> Hint | None:
    grown = sum(plant.kind.id == "sunflower" for plant in match.world.plants)
    if grown >= 3 or match.world.progress.wave:
        return None
    text = (
        phrase("Sunflowers make sun. Plant one first."),
        phrase("Good. Plant two more."),
        phrase("One more, and then Peashooters."),
    )
    card = _card(match, "sunflower")
    hint = _with_key(match, text[grown], "confirm" if match.held else "next_card")
    return Hint(hint, card, bool(card or match.held) and not _has_made(match, Sow))


def _shovel(match: Match) -> Hint | None:
    if not match.world.plants or match.world.tick > 2500 or _has_made(match, Dig):
        return None
    shovel = _under(match, lambda widget: getattr(widget, "id", "") == "shovel")
    return Hint(
        _with_key(match, phrase("Planted in the wrong place? The shovel digs it up."), "shovel"), shovel
    )


LESSONS: dict[str, Callable[[Match], Hint | None]] = {"1-1": _first_steps, "1-2": _sunflowers, "1-6": _shovel}


class Tutorial(LevelWidget):
    """Sets the match's hint, and is the arrow."""

    id = "tutorial"
    order = 45

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        level, profile = self.world.level, self.app.profile
        self._lesson = None if profile and level.id in profile.won else LESSONS.get(level.id)
        self._text = ""
        self.paint(theme.piece, self.kit, "arrow")

    def _hint(self) -> Hint:
        world = self.world
        if not self.match.playable:
            return Hint("")
        if self._lesson and (hint := self._lesson(self.match)):
            return hint
        intro = world.level.intro
        return Hint(intro if world.tick < max(INTRO_TICKS, TICKS_A_LETTER * len(intro)) else "")

    def update(self) -> None:
        match, hint = self.match, self._hint()
        if match.hint in (self._text, ""):  # a notice, or a mode's own hint, is left alone
            match.hint = self._text = hint.text
        if self._lesson and match.run:  # a scene or a replay has nobody to wait for
            match.waiting = hint.waits
        self.visible, self.opacity = bool(hint.text), hint.target is not None
        if hint.target:
            bob = 0 if self.app.gentle else 6 * math.sin(self.app.now * 6)
            self.position = (hint.target[0], hint.target[1] + 7 + bob)
