"""What the view draws, and what it costs."""

import numpy as np
import pytest

from pvz.core import RenderQueue
from pvz.core.frame import Frame
from pvz.game import Kit, World
from pvz.game.testing import Game
from pvz.game.view.cast import Cast
from pvz.game.view.effects import HAUL_SECONDS, Effects
from pvz.game.view.kit import corners_of
from pvz.game.view.world_view import WorldView
from pvz.plugins.bot import moves as bot
from pvz.plugins.bot.deck import choose_cards


def board(renderer, view, blend):
    queue = RenderQueue()
    view.update(blend)
    view.camera.board.draw(queue)
    return Frame(queue, renderer.images, (800, 600), (800, 600), None)


@pytest.fixture
def world(content, level_file):
    return World.start(content, content.level(level_file("mowers = false\nsky_sun = false")))


def test_a_shot_moves_smoothly_between_ticks(renderer, world):
    plant = world.plant("peashooter", 2, 0)
    world.shoot("pea", plant)
    world.remove(plant)
    view = WorldView(Kit(renderer), world)
    view.remember()
    world.step()
    shadows = [board(renderer, view, blend).transforms[0, 0, 2] for blend in (0, 0.25, 0.5, 0.75)]
    assert np.diff(shadows) == pytest.approx([3.33 / 4] * 3, abs=0.01)


def test_a_lower_row_covers_all_of_the_row_above(renderer, world):
    world.plant("wall_nut", 3, 4)
    world.spawn("basic", 2, 400)
    world.spawn("basic", 3, 400)
    world.plant("wall_nut", 2, 4)
    kit = Kit(renderer)
    drawn = board(renderer, WorldView(kit, world), 0)
    queue = RenderQueue()
    kit.figure(queue, world.plants[0].kind.art)
    nut = Frame(queue, renderer.images, (800, 600), (800, 600), None).images
    is_nut = np.isin(drawn.images, nut)
    assert is_nut[0] and np.count_nonzero(np.diff(is_nut)) == 3
    assert np.all(np.diff(drawn.transforms[drawn.images == nut[0], 1, 2]) > 90)


def test_hits_flash_and_blasts_shake_unless_the_player_asks_otherwise(renderer, world):
    zombie = world.spawn("buckethead", 0, 700)
    world.plant("cherry_bomb", 4, 0)
    for _ in range(101):
        world.step()
    zombie.hit(world, 20)
    events, seen = world.take_events(), {}
    for gentle in (False, True):
        view = WorldView(Kit(renderer), world)
        view.gentle = gentle
        view.show(events)
        seen[gentle] = board(renderer, view, 0.5).flashes.max(), view.camera.board.position != (0, 0)
    assert seen[False][0] > 3 * seen[True][0] > 0
    assert (seen[False][1], seen[True][1]) == (True, False)


@pytest.mark.parametrize(
    "owner", ["buckethead", "football", "screen_door", "ladder", "pogo", "jack_in_the_box", "leaning_ladder"]
)
def test_what_a_magnet_takes_flies_to_it(renderer, owner):
    fixed = [{"kind": owner, "row": 1, "column": 5}] if owner == "leaning_ladder" else []
    game = Game([("magnet_shroom", 2, 3), ("wall_nut", 1, 5)], stage="night", obstacle=fixed)
    if not fixed:
        game.pin(owner, 1, 480)
    kit, pulled = Kit(renderer), game.until("pulled")
    effects = Effects(kit, game.world.content.all("effect"), game.world.stage, 0)
    effects.show(pulled)
    gaps = []
    for seconds in (0, 0.4, HAUL_SECONDS * 0.999):
        cast, queue = Cast(), RenderQueue()
        effects.add_to(cast, pulled.tick / 100 + seconds)
        cast.draw(queue, kit)
        centre = corners_of(queue, renderer.images).mean(axis=(0, 2))
        gaps.append(np.hypot(*centre - game.world.plants[0].position(game.world.stage)))
    assert gaps[0] > gaps[1] > 70 > gaps[2]


def test_a_crater_looks_like_its_ground(renderer):
    kit, looks = Kit(renderer), set()
    for stage in ("day", "pool", "roof"):
        world = Game(stage=stage, obstacle=[{"kind": "crater", "row": 2, "column": 5}]).world
        looks.add(tuple(board(renderer, WorldView(kit, world), 0).images))
    assert len(looks) == 3 and all(looks)


@pytest.mark.parametrize("name", ["1-5", "2-8"])
def test_nothing_is_loaded_once_a_level_has_begun(player, content, name):
    level = content.level(name)
    world = World.start(content, level, 1, choose_cards(content, level))

    def step():
        bot.play(world)
        world.step()

    player.open("play", world=world, step=step)
    player.app.renderer.switch(off=["layers", "damage"])  # their own textures count as uploads
    player.draw()
    loaded, player.match.speed = len(player.app.renderer.images), 20
    while not world.outcome:
        player.wait(1)
        assert (len(player.app.renderer.images), player.draw().texture_uploads) == (loaded, 0), world.tick


@pytest.mark.parametrize(("name", "fewest"), [("garden", 800), ("wave10", 800), ("battle", 4500)])
def test_scenes_are_full_and_repeatable(renderer, content, name, fewest):
    pictures = []
    for _ in range(2):
        paint, queue = content.find("scene", name).start(renderer, content), RenderQueue()
        for frame in range(40):
            queue.clear()
            paint(queue, frame / 60)
            assert len(queue) >= fewest
        renderer.draw(queue)
        pictures.append(renderer.read_pixels().astype(int))
    assert np.mean(abs(pictures[0] - pictures[1]) > 3) < 0.001
