"""Lessons that wait, a belt that does not pile up, a defeat that is seen, and loading with no freeze."""

from itertools import pairwise

import pytest

from pvz.core import KeyEvent, Loading, PointerEvent, hookimpl
from pvz.game import Card, Content, Screen
from pvz.game.testing import Player


@pytest.fixture
def player(content):
    with Player(content=content) as player:
        yield player


def cards(player):
    return [each for each in player.screen.shown() if hasattr(each, "card")][::-1]


def test_the_first_lesson_waits_at_each_step(player):
    player.play("1-1")
    world = player.world

    def stands_still():
        player.wait(0.2)
        tick = world.tick
        player.wait(60, frame=5)
        return world.tick == tick and not world.zombies

    assert stands_still()
    player.click(*cards(player)[0].on_screen())
    assert stands_still()
    player.click(80, 330)
    for _ in range(2):
        while not player.match.waiting:
            player.wait(0.5, frame=0.5)
        assert stands_still() and len(world.plants) == 1
        player.click(world.pickups[0].x, world.pickups[0].y)
    assert world.sun == 100 and world.tick > 500


def test_nobody_is_waited_for_once_the_level_has_been_won(player):
    player.app.player().win("1-1")
    player.play("1-1")
    player.wait(2, frame=0.5)
    assert player.world.tick > 200


def test_cards_never_overlap_on_the_belt(player):
    player.play("1-10")
    world = player.world
    for _ in range(140):
        if len(world.cards) < 10:
            world.cards.append(
                Card(id=world.new_id(), kind=world.content.plants["wall_nut"], cost=0, single_use=True)
            )
        player.wait(0.05)
        assert all(b.home[0] - a.home[0] >= 52.9 for a, b in pairwise(cards(player)))
    assert len(cards(player)) == 10


@pytest.mark.parametrize("row", [0, 4])
def test_a_defeat_shows_the_zombie_that_got_in(player, level_file, row):
    player.play(
        level_file(
            f'plants = ["peashooter"]\nmowers = false\n[[zombie]]\nkind = "basic"\nrow = {row}\nx = -99'
        )
    )
    player.wait(1.8)
    [zombie], board = player.world.zombies, player.match.view.camera.board
    (left, top), (right, bottom) = board.to_local((0, 0)), board.to_local((800, 600))
    x, y = zombie.position(player.world.stage)
    assert player.screen.id == "play" and left + 100 < x < right - 100 and top < y - 120 < y < bottom
    player.draw()
    assert player.app.renderer.read_pixels()[:, :4, :3].max(axis=2).min() > 8  # the house, not a void


class Slow(Screen):
    id = "slow"

    @classmethod
    def art_ahead(cls, app, arguments):
        return Loading(each for step in range(1, 9) for each in (step / 8, None))

    def __init__(self, app):
        super().__init__(app)
        self.area, self.heard = (0, 0, 800, 600), []

    def press(self, point):
        self.heard.append("press")

    def key(self, event):
        self.heard.append(event.key)
        return True

    def interrupt(self):
        self.heard.append("interrupt")


class Plugin:
    @hookimpl
    def pvz_register_ui(self, registry):
        registry.add(Slow)


@pytest.mark.parametrize("way", ["show", "push"])
def test_a_screen_loads_behind_a_bar_and_gets_none_of_the_input_made_meanwhile(way):
    with Player(content=Content(extra={"slow": Plugin()})) as player:
        app, seen = player.app, []
        app._stepwise = True
        getattr(app, way)("slow")
        while player.screen.id != "slow":
            for event in (
                PointerEvent("press", (9, 300), "left"),
                PointerEvent("release", (9, 300), "left"),
                KeyEvent("x", True),
            ):
                app._handle(event)
            if app.progress is not None:
                seen.append(app.progress)
                player.screen.interrupt()
                bar = any(each.id == "progress" and each.visible for each in app._overlays.widgets)
            player.wait(0.05)
        assert len(set(seen)) == 8 and seen == sorted(seen) and bar
        player.wait(0.3)
        player.click(9, 300)
        assert player.screen.heard == ["interrupt", "press"]


def test_a_rehearsal_leaves_a_painter_nothing_to_load(player):
    kit, rig = player.app.kit, player.app.content.zombies["gargantuar"].art
    images = set(player.app.renderer.images)
    work = kit.rehearse(kit.figure, rig)
    assert not work.advance(0)
    work.finish()
    loaded = set(player.app.renderer.images)
    kit.figure(player.queue, rig)
    assert images < loaded == set(player.app.renderer.images)
