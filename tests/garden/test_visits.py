"""The garden as it is played."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from pvz.game import Content, World
from pvz.game.rules.snapshot import state_hash
from pvz.game.testing import Player
from pvz.plugins.garden import finding, growing
from pvz.plugins.garden.beds import Spot
from pvz.plugins.garden.growing import DAY, GREENHOUSE, NIGHT, WATER, Garden, Pot, Spell, home_of
from pvz.plugins.garden.residents import Snail, Tree
from pvz.plugins.garden.wares import WARES
from support.hands import HANDS, screen_with_lasting_art
from support.layout import SHAPES, faults

CONTENT = Content()
NOW = 1_800_000_000
HAPPY = Pot(0, "cactus", place=GREENHOUSE, spot=23, size=3, rest=Spell(NOW, DAY), happy=Spell(NOW, DAY))


@pytest.fixture(scope="module")
def screen():
    with screen_with_lasting_art((800, 600)) as renderer:
        yield renderer


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=NOW)
    monkeypatch.setattr(growing, "now", lambda: clock.now)
    return clock


@pytest.fixture
def player(screen, clock):
    with Player(screen, CONTENT) as player:
        for level in ("5-4", "5-10"):
            player.app.player().win(level)
        yield player


def visit(player, wares=(), **stored):
    for ware in wares:
        player.app.profile.buy(ware, 0)
    player.app.profile.change(Garden, lambda garden: replace(garden, **stored))
    player.open("garden")


def garden(player):
    return player.app.profile.data(Garden)


def widgets(player, kind):
    return [each for each in player.screen.shown() if isinstance(each, kind)][::-1]


def token(player, thing):
    return next(each for each in player.screen.shown() if getattr(each, "thing", "") == thing)


def test_it_opens_to_whoever_has_won_its_level(screen):
    with Player(screen, CONTENT) as player:
        player.app.player().win("5-3")
        assert "garden" not in [entry.id for entry in player.app.menu("title")]
        player.app.profile.win("5-4")
        player.open("title")
        player.choose("Garden")
        assert [pot.plant for pot in player.screen.visit.pots] == ["marigold"] * 2


@pytest.mark.parametrize("device", HANDS)
def test_each_device_waters_moves_and_sells(player, device):
    visit(player, ["glove", "barrow", NIGHT], pots=(Pot(0, "puff_shroom", NIGHT, GREENHOUSE, 8),))
    use = HANDS[device](player).activate
    use(widgets(player, Spot)[8])
    assert (garden(player).pots[0].drinks, player.app.profile.count("coins")) == (2, 10)
    for control in (token(player, "glove"), widgets(player, Spot)[8], token(player, NIGHT)):
        use(control)
    use(widgets(player, Spot)[1])
    assert garden(player).at(NIGHT, 1)
    use(token(player, "sell"))
    use(widgets(player, Spot)[1])
    player.wait(0.3)
    use(next(each for each in player.screen.shown() if getattr(each, "label", "") == "Sell"))
    assert (garden(player).pots, player.app.profile.count("coins")) == ((), 610)


def test_compost_is_bought_again_and_again_and_the_shop_leads_back(player):
    player.app.profile.add("coins", 600)
    visit(player, pots=(Pot(0, "cactus", place=GREENHOUSE, drinks=0),))
    player.press("enter")
    assert "From the shop: Compost" in player.screen.visit.words
    player.choose("Shop")
    for _ in range(2):
        player.click(*player.screen.focus.on_screen())
        player.wait(0.3)
        player.choose("Buy")
    player.choose("Back")
    player.press("enter")
    assert garden(player).pots[0].size == 1
    player.choose("Shop")
    assert player.screen.left(WARES["compost"]) == 9


def test_the_wide_can_waters_the_neighbours(player):
    spots = (0, 1, 2, 7, 9, 16)
    visit(
        player, ["wide_can"], pots=tuple(Pot(spot, "cactus", place=GREENHOUSE, spot=spot) for spot in spots)
    )
    player.press("enter")
    assert [pot.spot for pot in garden(player).pots if pot.drinks == 2] == [0, 1, 9]


def watch(player, clock, seconds):
    for _ in range(seconds):
        clock.now += 1
        player.wait(1, frame=1)


def test_coins_are_gathered_by_hand_by_a_woken_snail_or_on_leaving(player, clock):
    visit(player, ["snail"], pots=(HAPPY,))
    lying, profile = player.screen.visit.lying, player.app.profile
    watch(player, clock, 32)
    assert lying and not profile.count("coins")
    player.press("enter")
    by_hand = profile.count("coins")
    assert by_hand and not lying
    HANDS["mouse"](player).activate(widgets(player, Snail)[0])
    watch(player, clock, 40)
    assert profile.count("coins") > by_hand
    watch(player, clock, 180)
    due = profile.count("coins") + sum(lying[0])
    player.open("title")
    assert profile.count("coins") == due


def test_a_treat_goes_only_to_a_happy_plant_or_the_snail_and_not_twice(player):
    visit(player, ["snail"], pots=(HAPPY, Pot(1, "cactus", place=GREENHOUSE)), treats=3)
    spots = widgets(player, Spot)
    for control in (token(player, "treat"), spots[0], spots[23], spots[23], *widgets(player, Snail) * 2):
        HANDS["mouse"](player).activate(control)
    after = garden(player)
    assert (after.treats, after.snail.seconds) == (1, 3600)
    assert [pot.treated.seconds for pot in after.pots] == [300, 0]


def test_what_is_said_of_a_plant_keeps_up_with_it(player, clock):
    visit(player)
    player.press("enter")
    assert "drinking" in player.screen.visit.words
    watch(player, clock, 15)
    assert "thirsty" in player.screen.visit.words


def test_the_tree_grows_a_foot_a_cup(player):
    visit(player, ["tree", "tree_food", "tree_food"])
    player.press("pageup")
    assert widgets(player, Tree)
    player.press("enter", "enter", "enter")
    assert player.app.profile.count("garden:tree") == 2


def test_each_place_fits_every_view_and_draws_a_plant_that_is_gone(player):
    player.app.profile.add("coins", 9_999_990)
    visit(player, WARES, pots=(HAPPY, Pot(1, "gone", place=GREENHOUSE, size=2)))
    for _ in range(4):
        for shape in SHAPES.values():
            with shape.applied():
                player.wait(0.1)
                assert faults(player, shape) == []
        assert player.draw().sprites
        player.press("pagedown")


def fight(player, seed, **arguments):
    """A zombie comes and dies. Gives the number of pots then."""
    player.open("play", world=World.start(CONTENT, CONTENT.level("1-4"), seed), **arguments)
    player.world.spawn("basic", 2, 500).kill(player.world)
    player.wait(0.1)
    return len(garden(player).pots)


def test_a_sprout_is_found_once_in_a_real_game_and_changes_nothing_in_it(player, monkeypatch):
    monkeypatch.setattr(finding, "ODDS", 1)
    assert fight(player, 1, step=lambda: None) == 2
    assert [fight(player, seed) for seed in (1, 1, 2)] == [3, 3, 4]
    player.draw()
    lucky = state_hash(player.world)
    monkeypatch.setattr(finding, "ODDS", 10**12)
    assert fight(player, 2) == 4 and state_hash(player.world) == lucky
    assert fight(player, 3) == 4


@pytest.mark.parametrize(
    ("level", "homes"),
    [("1-4", {GREENHOUSE}), ("2-2", {NIGHT}), ("3-2", {GREENHOUSE, WATER}), ("4-2", {NIGHT, WATER})],
)
def test_sprouts_suit_their_stage(level, homes):
    world = World.start(CONTENT, CONTENT.level(level), 1)
    assert {home_of(finding.sprout_of(world, luck)) for luck in range(60)} == homes
