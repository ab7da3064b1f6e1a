import json

import pytest
from click.testing import CliRunner

from pvz.core import PvzError
from pvz.game import Click, Sow, cell_left
from pvz.game.cli.sim import command as sim
from pvz.game.testing import Game
from support.puzzles import CONTENT, game_of, let_the_bot_play

MODE = CONTENT.find("mode", "vase_puzzles")


def puzzle(plants=None, zombies=None, **settings):
    return Game(stage="night", vase_puzzle={"plants": plants or {}, "zombies": zombies or {}, **settings})


def hidden(game):
    return game.world.parts["vase_puzzle"].hidden


def smash(game, filling):
    game.world.act(Click(cell_left(filling.column) + 40, 130 + 100 * filling.row))
    return filling


def smash_the(game, kind):
    return smash(game, next(each for each in hidden(game) if each.kind == kind))


def test_there_are_nine_and_an_endless_one_and_each_fills_whole_columns():
    levels = MODE.levels(CONTENT)
    assert [MODE.can_be_won(level) for level in levels] == [True] * 9 + [False]
    assert [level.after for level in levels] == ["4-6", *(level.id for level in levels[:-1])]
    assert all(len(game_of(level.id).world.obstacles) in (25, 30, 35) for level in levels)


def test_a_vase_gives_what_it_held_and_the_last_one_wins():
    game = puzzle({"squash": 1}, {"conehead": 1})
    smash_the(game, "squash")
    assert [card.kind.id for card in game.world.cards] == ["squash"] and not game.run(50).world.over
    row = smash_the(game, "conehead").row
    game.world.act(Sow(game.world.cards[0].id, row, 6))
    assert game.until("won")


def test_vases_that_do_not_fit_are_refused():
    with pytest.raises(PvzError, match="11 vases, but only 10 free cells"):
        puzzle({"squash": 11}, last_column=1)


def test_a_full_hand_breaks_nothing():
    game = puzzle({"wall_nut": 11})
    for filling in list(hidden(game)):
        smash(game, filling)
    assert len(game.world.cards) == 10 and len(game.run(1).events("refused")) == len(hidden(game)) == 1


def test_the_southpaw_shoots_only_to_the_left():
    game = Game([("southpaw", 2, 4)])
    behind, ahead = game.pin("buckethead", 2, 100), game.pin("buckethead", 2, 600)
    game.run(600)
    assert behind.helmet <= 1100 - 80 and ahead.helmet == 1100


def test_a_box_goes_off_at_once_and_breaks_its_neighbours():
    game = puzzle({"wall_nut": 34}, {"jack_in_the_box": 1})
    before, box = list(hidden(game)), smash_the(game, "jack_in_the_box")
    game.run(120)
    far = [each for each in before if abs(each.row - box.row) > 1 or abs(each.column - box.column) > 1]
    assert hidden(game) == far and len(game.world.cards) == 34 - len(far) >= 3


def test_a_giant_smashes_the_vases_of_his_row():
    game = puzzle({"wall_nut": 15})
    game.world.spawn("gargantuar", 1, 760)
    game.run(3000)
    assert {each.row for each in hidden(game)} == {0, 2, 3, 4} and len(game.world.cards) == 3


def test_a_giant_leaves_the_vases_of_the_adventure_alone():
    game = Game(zombies=[("gargantuar", 1, 760)], stage="night", vases={"plants": {"wall_nut": 15}})
    assert len(game.run(3000).world.obstacles) == 15


def test_a_lantern_lights_its_neighbours_for_as_long_as_it_stands():
    game = puzzle({"wall_nut": 10})
    lantern = game.world.plant("plantern", 0, 6)

    def lit():
        return [(vase.row, vase.column) for vase in game.run(10).world.obstacles if "lit" in vase.flags]

    assert lit() == [(0, 7), (1, 7)]
    game.world.remove(lantern)
    assert lit() == []


def test_an_endless_one_starts_afresh_keeps_its_sun_and_grows_harder():
    game = puzzle({"wall_nut": 1}, {"basic": 1}, endless=True, for_sale="cherry_bomb")
    world = game.world
    for _ in range(5):
        world.plant("peashooter", 0, 0)
        for filling in list(hidden(game)):
            smash(game, filling)
        for entity in (*world.zombies, *world.pickups):
            entity.kill(world) if entity in world.zombies else entity.collect(world)
        game.run(302)
    assert MODE.score(world) == 5 and world.coins == 500 and world.sun >= 50 + 5 * 25 and not world.plants
    assert sorted(each.kind for each in hidden(game)) == ["gargantuar", "sun", "wall_nut"]
    assert [card.kind.id for card in world.cards] == ["cherry_bomb"] and not world.over


@pytest.mark.parametrize("name", ["vases-2", "vases-9", "vases-endless"])
def test_a_game_is_repeatable(name):
    let_the_bot_play(game_of(name), limit=2500).assert_repeatable(300)


def test_the_bot_wins_one():
    assert let_the_bot_play(game_of("vases-1")).world.outcome == "won"


@pytest.mark.parametrize("level", ["vases-1", "snack-1", "mini-16"])
def test_sim_stops_when_nobody_plays(level):
    result = CliRunner().invoke(sim, [level])
    assert "waits for a move" in result.stderr and json.loads(result.stdout.splitlines()[-1])["tick"] == 6000
