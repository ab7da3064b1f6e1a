import pytest

from pvz.core import PvzError
from pvz.game import Collect, Dig, Sow
from pvz.game.rules.snapshot import state_hash
from support.games import Game, gaps, installed


def test_sky_sun_slows_down_to_a_limit():
    game = Game(sky_sun=True).run(60_000)
    ticks = game.ticks("sun")
    assert 425 <= ticks[0] <= 700
    assert len(ticks) > 55
    for count, gap in enumerate(gaps(ticks), 1):
        assert 0 <= gap - min(950, 425 + 10 * count) <= 274
    assert all(event.data == {"value": 25, "source": "sky"} for event in game.events("sun"))


def test_sun_falls_lies_for_750_and_fades_for_15():
    game = Game(sky_sun=True)
    game.until("sun")
    sun = game.world.pickups[0]
    assert 100 <= sun.x <= 649
    assert 300 <= sun.floor <= 549
    game.run(-(-(sun.floor - 60) * 100 // 67) + 750)
    assert (sun.y, sun.opacity) == (sun.floor, 1)
    game.run(14)
    assert not sun.gone
    game.run(1)
    assert sun.gone


@pytest.mark.parametrize(("before", "after"), [(50, 75), (9980, 9990)])
def test_sun_is_collected_once_up_to_the_cap(before, after):
    game = Game([("sunflower", 2, 2)], sun=before)
    game.until("sun")
    world, sun = game.run(100).world, game.world.pickups[0]
    assert world.pickup_at(sun.x + 60, sun.y) is None
    assert world.act(Collect(world.pickup_at(sun.x + 20, sun.y).id)) is None
    assert world.act(Collect(sun.id))
    assert world.sun == after


def test_slow_cards_start_uncharged():
    world = Game(cards=["peashooter", "wall_nut", "cherry_bomb"]).world
    assert [(card.wait, card.charge) for card in world.cards] == [(0, 1), (2000, 0), (3500, 0)]


def test_planting_costs_sun_and_starts_the_recharge():
    game = Game(cards=["peashooter"], sun=250)
    card = game.world.cards[0].id
    assert game.world.act(Sow(card, 1, 2)) is None
    assert game.run(749).world.act(Sow(card, 1, 3)) == "Still recharging"
    assert game.run(1).world.act(Sow(card, 1, 3)) is None
    assert game.run(750).world.act(Sow(card, 1, 4)) == "Not enough sun"
    assert game.world.sun == 50
    assert game.world.history == [(0, Sow(card, 1, 2)), (750, Sow(card, 1, 3))]


@pytest.mark.parametrize(
    ("row", "column", "reason"),
    [
        (2, 0, "already planted"),
        (0, 3, "bare earth"),
        (5, 0, "on the lawn"),
        (-1, 0, "on the lawn"),
        (2, 9, "on the lawn"),
    ],
)
def test_a_refused_planting_says_why_and_changes_nothing(row, column, reason):
    game = Game([("wall_nut", 2, 0)], rows=[1, 2, 3], cards=["sunflower"])
    before = state_hash(game.world)
    assert reason in game.world.act(Sow(game.world.cards[0].id, row, column))
    assert reason in game.run(0).events("refused")[0].data["reason"]
    assert state_hash(game.world) == before


def test_the_shovel_gives_no_refund_and_may_be_withheld():
    world = Game([("peashooter", 2, 0)]).world
    assert world.act(Dig(2, 1))
    assert world.act(Dig(2, 0)) is None
    assert (world.plants, world.sun) == ([], 50)
    assert "no shovel" in Game([("peashooter", 2, 0)], shovel=False).world.act(Dig(2, 0))


def test_a_level_starts_with_one_card_but_not_with_too_many():
    assert len(Game(cards=["sunflower"]).run(10).world.cards) == 1
    with pytest.raises(PvzError, match="6 slots"):
        Game(cards=list(installed().plants)[:7])


def test_a_mower_clears_its_row_once():
    zombies = [("football", 2, 0), ("buckethead", 2, 400), ("basic", 2, 819), ("basic", 2, 0, 1000)]
    game = Game(zombies=zombies, mowers=True).run(3000)
    assert [event.data for event in game.events("mower")] == [{"row": 2}]
    assert len(game.events("died")) == 3
    assert [mower.row for mower in game.world.mowers] == [0, 1, 3, 4]
    assert game.world.outcome == "lost"


def test_the_win_waits_for_scripted_zombies_and_follows_the_last_death():
    game = Game([("repeater", 2, 0)], [("basic", 2, 700), ("basic", 2, 700, 3000)]).run(9000)
    assert [event.name for event in game.log if not event.is_cue][-2:] == ["died", "won"]
    assert len(game.events("died")) == 2


def test_a_finished_game_stands_still_unless_asked_to_linger():
    game = Game([("repeater", 2, 0)], [("basic", 2, 700)]).run(9000)
    world, before = game.world, state_hash(game.world)
    world.step()
    assert world.act(Dig(2, 0)) == "The level is over"
    assert (state_hash(world), len(world.fallen)) == (before, 1)
    for _ in range(150):
        world._linger()
    assert not world.fallen


@pytest.mark.parametrize(
    ("point", "cell"),
    [
        ((40, 80), (0, 0)),
        ((119.9, 179.9), (0, 0)),
        ((759, 579), (4, 8)),
        ((39.5, 90), None),
        ((760, 90), None),
        ((50, 79.5), None),
        ((50, 580), None),
    ],
)
def test_the_cell_under_a_point(point, cell):
    assert installed().stages["day"].cell_at(*point) == cell
