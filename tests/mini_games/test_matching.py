import pytest

from pvz.core import PvzError
from pvz.game import Sow, cell_left
from pvz.game.testing import Game, Player
from pvz.plugins.mini_games.matching.lines import lines_in
from pvz.plugins.mini_games.matching.rules import Swap, Turn, bed_of, matching_of

KINDS = ["peashooter", "puff_shroom", "wall_nut", "snow_pea", "starfruit", "magnet_shroom"]


def bed(seed=0, sun=0, **settings):
    promotion = {"promotions": {"peashooter": "repeater"}, "prices": {"repeater": 750}}
    return Game(stage="night", seed=seed, sun=sun, matching={"plants": KINDS} | promotion | settings)


def lay(world, stars):
    """A bed without lines, with starfruit in these cells alone."""
    for plant in tuple(world.plants):
        world.remove(plant)
    for row in range(5):
        for column in range(8):
            world.plant("starfruit" if (row, column) in stars else KINDS[(2 * row + column) % 4], row, column)


def settle(game):
    while matching_of(game.world).unsettled and not game.world.over:
        game.run(10)


@pytest.mark.parametrize("turns", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_bed_is_always_full_and_at_rest_with_a_move_and_no_line(seed, turns):
    game = bed(seed, turns=turns)
    world, part = game.world, matching_of(game.world)
    for made in range(8):
        assert len(world.plants) == len(bed_of(world)) == 40 and not lines_in(bed_of(world), 5)
        assert all(
            (each.x, each.x_fine, each.y_fine) == (cell_left(each.column), 0, 0) for each in world.plants
        )
        assert part.lines >= made
        cycle = part.moves(world)[0]
        assert world.act(Turn(*cycle[0]) if turns else Swap(*cycle[0], *cycle[1])) is None
        if made == 7:
            game.run(5).assert_repeatable(120)
        settle(game)


@pytest.mark.parametrize(("beside", "suns"), [((0, 1), 1), ((0, 1, 3), 2), ((0, 1, 3, 4), 5)])
def test_a_longer_line_gives_more_sun_and_those_above_fall_into_it(beside, suns):
    game = bed()
    lay(game.world, {(3, 2), *((4, column) for column in beside)})
    (above,) = game.world.plants_at(3, 0)
    game.world.act(Swap(3, 2, 4, 2))
    assert game.until("lined_up").data["length"] == len(beside) + 1
    assert len(game.world.pickups) == suns
    assert list(game.run(25).world.plants_at(4, 0)) == [above]


def test_a_turn_goes_clockwise():
    game = bed(turns=True)
    lay(game.world, {(0, 2), (0, 3), (0, 0)})
    corners = [game.world.plants_at(*cell)[0] for cell in ((0, 0), (0, 1), (1, 1), (1, 0))]
    assert game.world.act(Turn(0, 0)) is None
    assert [(each.row, each.column) for each in corners] == [(0, 1), (1, 1), (1, 0), (0, 0)]


def test_moves_that_make_no_line_or_leave_the_bed_are_refused():
    world = bed().world
    lay(world, set())
    assert world.act(Swap(0, 0, 0, 1)) == "That makes no line of three"
    assert world.act(Swap(0, 0, 1, 1)) == world.act(Swap(0, 0, 0, 0)) == "Swap two neighbours"
    assert world.act(Swap(0, 7, 0, 8)) == world.act(Swap(0, 0, -1, 0)) == "Only plants can be moved"
    assert world.act(Turn(0, 0)) == Game().world.act(Swap(0, 0, 0, 1)) == "Plants do not move that way here"


def test_an_eaten_plant_leaves_a_crater_until_it_is_filled():
    game = bed(sun=200)
    world, topsoil = game.world, game.world.cards[-1]
    assert world.act(Sow(topsoil.id, 2, 7)) == "Put it in a crater"
    world.plants_at(2, 7)[0].hurt(world, 9999)
    assert not game.run(300).world.plants_at(2, 7)
    assert world.act(Sow(topsoil.id, 2, 7)) is None
    settle(game)
    assert len(world.plants) == 40


def test_a_promotion_changes_all_of_a_kind_for_good():
    game = bed(sun=850)
    world, (promotion, reshuffle, _) = game.world, game.world.cards
    peas = [cell for cell, kind in bed_of(world).items() if kind == "peashooter"]
    assert world.act(Sow(promotion.id, 0, 8)) == "Put it on one Peashooter to change them all"
    world.act(Sow(promotion.id, *peas[0]))
    assert {bed_of(world)[cell] for cell in peas} == {"repeater"} and promotion not in world.cards
    before = bed_of(world)
    world.act(Sow(reshuffle.id, 0, 0))
    assert bed_of(world) != before and "peashooter" not in bed_of(world).values() and world.sun == 0
    game.assert_repeatable(50)


def test_a_bed_without_a_move_is_dealt_again_for_nothing():
    game = bed()
    lay(game.world, set())
    matching_of(game.world).unsettled = True
    assert game.until("bed_dealt", limit=5).data["stuck"] and matching_of(game.world).moves(game.world)


def test_a_plant_that_cannot_be_swapped_is_refused_by_name():
    with pytest.raises(PvzError, match="cob_cannon cannot stand in one cell"):
        bed(plants=[*KINDS, "cob_cannon"])
    game = bed(plants=["cherry_bomb", "lily_pad", "squash", "pumpkin", "peashooter"])
    game.run(150).assert_repeatable(200)


def test_the_last_line_wins():
    game = bed(goal=1)
    first, second = matching_of(game.world).moves(game.world)[0]
    game.world.act(Swap(*first, *second))
    game.until("won", limit=100)


def test_every_device_makes_a_move():
    swaps = (
        lambda player: player.drag((240, 430), (240, 530)),
        lambda player: player.swipe((240, 430), (240, 530)),
        lambda player: (player.tap(240, 430), player.tap(240, 530)),
        lambda player: player.swipe((240, 530), (245, 320)),  # too far, but the way is clear
        lambda player: (player.steer_to(3, 2, gamepad=True), player.pad("south", "down", "south")),
    )
    turns = (
        lambda player: player.click(190, 470),
        lambda player: player.tap(215, 495),
        lambda player: (player.steer_to(3, 1), player.press("enter")),
    )
    with Player() as player:
        for level, ways in (("mini-5", swaps), ("mini-9", turns)):
            player.play(level)
            for made, way in enumerate(ways, 1):
                lay(player.world, {(3, 2), (4, 3), (4, 4)})
                matching_of(player.world).unsettled = False
                way(player)
                assert len(player.world.history) == made
