"""Water, fog, the storm, the roof and the special levels, as the player sees and works them."""

from itertools import pairwise

import numpy as np
import pytest

from pvz.core import Frame
from pvz.game import World, cell_left
from pvz.game.rules.level_file import parse_level
from pvz.plugins.modes.showdown_bar import LENGTH
from support.hands import find


def start(player, stage, **table):
    content = player.app.content
    level = parse_level({"stage": stage, "mowers": False, "sky_sun": False, **table}, content)
    player.open("play", world=World.start(content, level, 1))
    return player.world


def look(player):
    player.wait(0.05)
    player.draw()
    return player.app.renderer.read_pixels()[..., :3].astype(int)


def changed(before, after):
    """The left, top, right and bottom of what differs clearly."""
    rows, columns = np.nonzero(abs(after - before).max(axis=2) > 90)
    return columns.min(), rows.min(), columns.max(), rows.max()


def middle(world, row, column):
    return cell_left(column) + 40, world.stage.cell_top(row, column) + 40


def drawn(player, rig, group):
    """The places in the drawing order of one part of a rig."""
    player.draw()
    frame = Frame(player.queue, player.app.renderer.images, (800, 600), (800, 600), None)
    image = player.app.kit.art.picture(rig.with_suffix(".svg"), group).image
    return np.flatnonzero(frame.images == image), frame


def test_a_swimmer_is_sunk_and_cut_off_at_the_waterline(player):
    world = start(player, "pool")
    for row in (1, 3):
        world.spawn("basic", row, 400)
    player.wait(1.5)
    (walker, swimmer), frame = drawn(player, player.app.content.zombies["basic"].art, "head")
    waterline = world.stage.ground(3, 470)
    assert frame.clips[swimmer][3] == pytest.approx(waterline, abs=4)
    assert frame.clips[walker][3] >= 600
    lower = frame.transforms[swimmer, 1, 2] - frame.transforms[walker, 1, 2]
    assert lower == pytest.approx(2 * world.stage.row_height + 38, abs=10)


def test_a_little_zombie_is_half_as_tall(player):
    heights = []
    for table in ({}, {"little": True}):
        world = start(player, "day", **table)
        empty = look(player)
        world.spawn("basic", 3, 400)
        _, top, _, bottom = changed(empty, look(player))
        heights.append(bottom - top)
    assert heights[1] / heights[0] == pytest.approx(0.5, abs=0.06)


def test_a_plant_stands_on_its_pot_between_the_halves_of_its_shell(player, content):
    world = start(player, "roof")
    for name in ("pumpkin", "flower_pot", "peashooter"):
        world.plant(name, 2, 6)
    player.wait(0.5)
    kit, kinds = player.app.kit, content.plants
    rigs = [
        kinds["flower_pot"].art,
        kinds["pumpkin"].art_behind,
        kinds["peashooter"].art,
        kinds["pumpkin"].art,
    ]
    places = []
    for rig in rigs:
        player.queue.clear()
        kit.figure(player.queue, rig)
        own = Frame(player.queue, player.app.renderer.images, (800, 600), (800, 600), None).images
        player.queue.clear()
        player.match.view.camera.board.draw(player.queue)
        board = Frame(player.queue, player.app.renderer.images, (800, 600), (800, 600), None).images
        places.append(np.flatnonzero(np.isin(board, own)))
    assert all(back.max() < front.min() for back, front in pairwise(places))


def test_fog_hides_a_zombie_until_a_lantern_or_a_wind_clears_it(player):
    def contrast():
        player.wait(2)
        return look(player)[170:235, 620:700].std(axis=(0, 1)).max()

    world = start(player, "fog", fog=4)
    world.spawn("basic", 1, 590).stuck = 10_000
    assert contrast() < 12
    lantern = world.plant("plantern", 1, 5)
    assert contrast() > 30
    world.remove(lantern)
    assert contrast() < 12
    world.plant("blover", 0, 0)
    player.wait(1)
    assert contrast() > 30


@pytest.mark.parametrize(("gentle", "least", "most"), [(False, 60, 255), (True, 0, 6)])
def test_lightning_is_a_slow_swell_with_reduced_flashing(player, gentle, least, most):
    player.app.change_settings(reduced_flashing=gentle)
    world = start(player, "fog", storm=True)
    player.wait((490 - world.tick) / 100 - 0.1)
    pictures = [look(player) for _ in range(16)]
    light = [picture[100:].mean() for picture in pictures]
    assert least < np.diff(light).max() < most
    assert light[-1] > light[0] + 8
    assert abs(pictures[0] - pictures[-1])[20:60, 95:130].max() < 4  # the cards are never in the dark


@pytest.mark.parametrize("by", ["pointer", "keys"])
def test_the_cannon_fires_where_it_is_aimed(player, by):
    world = start(player, "day", zombie=[{"kind": "basic", "row": 0, "tick": 90_000}])
    cannon = world.plant("cob_cannon", 1, 0)
    victim = world.spawn("buckethead", 2, 350)
    victim.stuck = 10_000
    player.click(*middle(world, 1, 1))
    player.click(*middle(world, 2, 4))
    assert cannon.action == "empty"
    player.wait(7, frame=0.1)
    if by == "pointer":
        player.click(*middle(world, 1, 1))
        player.click(0, 0, "right")
        player.click(*middle(world, 2, 4))
        assert cannon.action == "idle"
        player.click(*middle(world, 1, 1))
        player.click(*middle(world, 2, 4))
    else:
        player.press("a", "escape")
        assert player.screen.id == "play"
        player.press("a", "up", *["right"] * 4, "enter")
    player.wait(4, frame=0.1)
    assert victim.gone


def test_a_vase_breaks_by_pointer_or_keys_and_its_card_can_be_planted(player):
    player.play("4-5")
    world = player.world
    first, second = [vase for vase in world.obstacles if "leafy" in vase.flags][:2]
    player.click(*middle(world, first.row, first.column))
    player.match.cursor, player.app.keyboard = (second.row, second.column), True
    player.press("enter")
    assert first.gone and second.gone and len(world.cards) == 2
    player.press("1", "enter")
    assert [(plant.row, plant.column) for plant in world.plants] == [(second.row, second.column)]


def test_the_health_bar_follows_the_boss_and_the_prize_waits_for_his_fall(player):
    player.play("5-10")
    [boss] = player.world.zombies
    player.wait(10, frame=0.5)  # the level's intro has the bar's line at first

    def filled():
        player.wait(3, frame=0.1)
        bar = find(player, id="health_bar")
        (x, y), half = map(round, bar.on_screen()), LENGTH // 2
        return (look(player)[y, x - half : x + half, 2] > 180).mean()

    assert filled() > 0.97
    boss.body //= 4
    assert filled() == pytest.approx(0.25, abs=0.03)
    boss.kill(player.world)
    player.wait(2, frame=0.1)
    assert player.world.outcome == "won" and not player.sees("prize")
    player.wait(3.5, frame=0.1)
    assert player.sees("prize")


@pytest.mark.parametrize("level", ["3-9", "4-10", "5-5", "5-10"])
def test_whatever_a_level_brings_is_loaded_before_it_starts(player, content, level):
    player.play(level)
    world = player.world
    images = set(player.app.renderer.images)
    for index, kind in enumerate(content.coming(world.level)):
        rows = [row for row in world.level.rows if world.terrain[row] in kind.terrain]
        world.spawn(kind.id, rows[index % len(rows)], 700)
    player.wait(10, frame=0.5)
    assert set(player.app.renderer.images) == images


def test_the_art_of_a_level_is_released_when_another_begins(player):
    counts = []
    for level in ("1-1", "5-9", "1-1"):
        player.play(level)
        counts.append(len(player.app.renderer.images))
    assert counts[2] <= counts[0] < counts[1]
