"""Four ways to play: each makes a move of the rules, or presses a control, through the real interface."""

from collections import deque
from contextlib import contextmanager
from functools import cache

import pytest

from pvz.core import KeyEvent, open_renderer
from pvz.game import Aim, Choose, Click, Collect, Dig, Kit, Sow
from pvz.plugins.bot.moves import _moves
from pvz.plugins.ui.level.lawn import middle_of

WAYS = ("up", "down", "left", "right")


@contextmanager
def screen_with_lasting_art(window):
    """A renderer on which every `Player` shares art that stays loaded, for loading is slow."""
    with (
        open_renderer((800, 600), headless=True, needs=(), fit="expand", window=window) as renderer,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr("pvz.game.app.application.Kit", cache(Kit))
        patch.setattr(Kit, "_release", lambda kit: None)
        yield renderer


def centre(widget):
    left, top, right, bottom = widget.area_on_screen()
    return (left + right) / 2, (top + bottom) / 2


def find(player, **traits):
    return next(
        widget
        for widget in player.screen.shown()
        if all(getattr(widget, name, None) == value for name, value in traits.items())
    )


class Hands:
    def __init__(self, player):
        self.player = player

    def make(self, move):
        world = self.player.world
        match move:
            case Sow():
                self.sow(world.card(move.card), (move.row, move.column))
            case Dig():
                self.dig((move.row, move.column))
            case Collect():
                self.collect(next(each for each in world.pickups if each.id == move.pickup))
            case Aim():
                self.fire(next(each for each in world.plants if each.id == move.plant), (move.x, move.y))
            case Click():
                self.choose((move.x, move.y))
            case Choose():
                self.activate(self.player.screen.focus or find(self.player, main=True))
            case _:
                raise AssertionError(f"no way to make {move}")

    def follow_the_bot(self):
        """Make the bot's best move, if it has one, and return it."""
        world = self.player.world
        move = next((each for each in _moves(world) if not world.refusal(each)), None)
        if move:
            self.make(move)
        return move

    def middle(self, cell):
        return middle_of(self.player.world.stage, *cell)


class Mouse(Hands):
    def choose(self, point):
        self.player.click(*point)

    def activate(self, widget):
        self.choose(centre(widget))

    def sow(self, card, cell):
        button = next((each for each in self.player.screen.shown() if vars(each).get("card") is card), None)
        if button:  # a conveyor's last may be out of sight
            self.bring(button, cell)

    def bring(self, widget, cell):
        self.activate(widget)
        self.choose(self.middle(cell))

    def dig(self, cell):
        self.bring(find(self.player, id="shovel"), cell)

    def collect(self, pickup):
        self.choose((pickup.x, pickup.y))

    def fire(self, gun, point):
        self.choose(self.middle((gun.row, gun.column)))
        self.choose(point)


class Finger(Mouse):
    def choose(self, point):
        self.player.tap(*point)

    def bring(self, widget, cell):
        self.player.swipe(centre(widget), self.middle(cell))


class Keys(Hands):
    gamepad = False

    def do(self, *actions):
        self.player.perform(*actions, gamepad=self.gamepad)

    def confirm(self, cell):
        self.player.steer_to(*cell, gamepad=self.gamepad)
        self.do("confirm")

    def choose(self, point):
        if cell := self.player.world.stage.cell_at(min(point[0], 750), point[1]):
            self.confirm(cell)

    def sow(self, card, cell):
        for _ in self.player.world.cards:
            if self.player.match.held is not card:
                self.do("next_card")
        self.confirm(cell)

    def dig(self, cell):
        self.do("shovel")
        self.confirm(cell)

    def collect(self, pickup):
        self.do("collect")

    def fire(self, gun, point):
        self.do("aim")
        self.choose(point)

    def routes(self):
        """The shortest run of directions to each control that can be reached."""
        screen = self.player.screen
        if not screen.focus:
            self.do("next_control")
        start = screen.focus
        found, waiting = {start: []}, deque([start])
        while waiting:
            here = waiting.popleft()
            for way in WAYS:
                screen.focus = here
                if way in ("left", "right") and type(here).__name__ == "Slider":
                    continue
                screen._move_focus(KeyEvent(way, True))
                if screen.focus not in found:
                    found[screen.focus] = [*found[here], way]
                    waiting.append(screen.focus)
        screen.focus = start
        return found

    def reach(self, widget):
        for _ in range(3):  # a control swells as it gets the focus, which can tip a tie the other way
            if self.player.screen.focus is not widget:
                self.do(*self.routes()[widget])
        assert self.player.screen.focus is widget

    def activate(self, widget):
        self.reach(widget)
        self.do("confirm")


class Pad(Keys):
    gamepad = True


HANDS = {"mouse": Mouse, "touch": Finger, "keyboard": Keys, "gamepad": Pad}
