import pytest

from pvz.game.testing import Game


@pytest.mark.parametrize(("kind", "peas"), [("pea_costume", 1), ("gatling_costume", 4)])
def test_peas_pass_over_low_plants_and_hurt_the_first_that_stands(kind, peas):
    low = [("spikeweed", 0, 6), ("potato_mine", 0, 5), ("puff_shroom", 0, 4)]
    game = Game([("sunflower", 0, 1), ("wall_nut", 0, 2), *low], [(kind, 0, 700)]).run(449)
    lost = {plant.kind.id: plant.kind.health - plant.health for plant in game.world.plants}
    assert lost.pop("wall_nut") == 2 * 20 * peas and not any(lost.values())
    game.assert_repeatable(200)


def test_a_hypnotised_one_shoots_at_the_others():
    game = Game([("wall_nut", 0, 0)])
    game.pin("pea_costume", 0, 200).hypnotise(game.world)
    other = game.pin("basic", 0, 700)
    assert game.run(330).world.plants[0].health == 4000 and other.body == 250


def test_a_squash_flattens_one_cell_and_is_gone():
    game = Game([("wall_nut", 0, 5), ("pumpkin", 0, 5), ("sunflower", 0, 4)], [("squash_costume", 0, 500)])
    game.until("died")
    assert [plant.kind.id for plant in game.world.plants] == ["sunflower"]


def test_a_chilli_warns_and_then_burns_its_row():
    game = Game([("sunflower", 0, 0), ("tall_nut", 0, 1), ("sunflower", 1, 0)], [("chilli_costume", 0, 780)])
    warned, died = game.until("steaming"), game.until("died")
    assert died.tick - warned.tick > 500 and 275 <= 780 - died.subject.x <= 451
    assert [plant.row for plant in game.world.plants] == [1]


def test_a_chilli_that_loses_his_head_on_the_fuse_burns_nothing():
    game = Game([("sunflower", 0, 0)], [("chilli_costume", 0, 780)])
    chilli = game.world.zombies[0]
    while chilli.action != "fuse":
        game.run(10)
    chilli.hit(game.world, 340)
    game.until("died")
    assert game.world.plants
