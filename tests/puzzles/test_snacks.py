import pytest

from pvz.core import PvzError
from pvz.game import Sow
from pvz.game.testing import Game
from support.puzzles import CONTENT, game_of, let_the_bot_play

MODE = CONTENT.find("mode", "zombie_puzzles")


def puzzle(kind, row, sun=50, **settings):
    garden = {"garden": [row]} if row else {}
    return Game(
        stage="night",
        rows=[2],
        sun=sun,
        zombie_puzzle={"prices": {kind: 50}, "columns": 2, **garden, **settings},
    )


def send(game, column=2, row=2):
    return game.world.act(Sow(game.world.cards[0].id, row, column))


def sun_dropped(game):
    return sum(event.data["value"] for event in game.events("sun"))


def test_there_are_nine_and_an_endless_one_each_with_a_full_garden():
    levels = MODE.levels(CONTENT)
    assert [MODE.can_be_won(level) for level in levels] == [True] * 9 + [False]
    for level in levels:
        world = game_of(level.id).world
        assert len(world.plants) == 5 * world.parts["zombie_puzzle"].columns
        assert 7 <= sum(plant.kind.id == "sunflower" for plant in world.plants) <= 10


def test_zombies_start_right_of_the_line_and_a_bungee_over_a_plant():
    game = puzzle("basic", ["sunflower"])
    assert (
        send(game, 1) == "Zombies start right of the line" and send(game, row=0) == "It cannot take this row"
    )
    assert send(game) is None and game.world.sun == 0
    game = puzzle("bungee", ["sunflower"])
    assert send(game, 1) == "Drop it on a plant" and send(game, 0) is None


@pytest.mark.parametrize(("kind", "column"), [("basic", 2), ("gargantuar", 2), ("bungee", 0), ("digger", 2)])
def test_a_sunflower_gives_200_however_it_goes_and_nothing_by_itself(kind, column):
    game = puzzle(kind, ["sunflower"]).run(1300)
    assert not sun_dropped(game)
    send(game, column)
    game.run(1800)
    assert sun_dropped(game) == 200 and all(each.kind.id == "pie" for each in game.world.obstacles)


@pytest.mark.parametrize(
    "kind", ["basic", "scamp", "balloon", "pole_vaulter", "gargantuar", "dancer", "ladder"]
)
def test_each_zombie_can_take_a_pie(kind):
    game = puzzle(kind, ["plantern"])
    send(game)
    assert game.until("won", 4000) and len(game.events("pie_eaten")) == 1


def test_a_garden_with_too_many_rows_is_refused():
    with pytest.raises(PvzError, match="has 2 rows, but the level has 1"):
        puzzle("basic", None, garden=[["sunflower"], ["sunflower"]])


def test_a_pie_takes_time_to_eat():
    game = puzzle("scamp", None)
    send(game)
    zombie = game.run(600).world.zombies[0]
    assert zombie.action == "eat" and "bitten" in game.world.obstacles[0].flags and not game.world.over


@pytest.mark.parametrize(("kind", "plant"), [("basic", "potato_mine"), ("digger", "puff_shroom")])
def test_it_is_lost_with_no_zombie_and_no_sun(kind, plant):
    game = puzzle(kind, [plant])
    send(game)
    assert game.until("lost", 4000)


def test_it_goes_on_while_sun_lies_about():
    game = puzzle("bungee", ["sunflower"])
    send(game, 0)
    assert not game.run(700).world.zombies and game.world.pickups and not game.world.over


def test_an_endless_one_lays_out_garden_after_garden():
    game = puzzle("balloon", None, 200, themes=[{"wall_nut": 1}])
    for number in (2, 3, 4):
        assert send(game) is None and game.until("round").data["number"] == number
        assert send(game) == "Wait for the next garden"
        game.run(400)
    world = game.world
    assert (MODE.score(world), world.coins, world.sun, len(world.plants)) == (3, 500, 50, 2)


@pytest.mark.parametrize("name", ["snack-3", "snack-endless"])
def test_a_game_is_repeatable(name):
    let_the_bot_play(game_of(name), limit=1500).assert_repeatable(300)


def test_the_bot_wins_one():
    assert let_the_bot_play(game_of("snack-5")).world.outcome == "won"
