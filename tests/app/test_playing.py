"""A level, played through its interface."""

import pytest

from pvz.core import WindowEvent
from pvz.game import Click, Collect, Dig, Sow, World
from pvz.game.rules.snapshot import state_hash
from pvz.plugins.bot import moves as bot

RICH = "sun = 1000\nsky_sun = false\n"
FIRST_CARD, THIRD_CARD, SHOVEL = (112, 43), (218, 43), (449, 36)


def moves(world):
    return [type(move) for _, move in world.history]


def test_a_card_is_planted_by_click_or_by_drag_and_dug_up(player, level_file):
    player.play(level_file(RICH))
    player.click(*FIRST_CARD)
    player.click(250, 330)
    assert [(p.kind.id, p.row, p.column) for p in player.world.plants] == [("peashooter", 2, 2)]
    assert (player.world.sun, player.match.held) == (900, None)
    player.drag((165, 43), (90, 130))
    assert [(p.kind.id, p.row, p.column) for p in player.world.plants][1:] == [("sunflower", 0, 0)]
    player.click(*SHOVEL)
    player.click(250, 330)
    assert [plant.kind.id for plant in player.world.plants] == ["sunflower"]


def test_the_right_button_and_the_letterbox_plant_nothing(player, level_file):
    player.play(level_file(RICH))
    player.click(*FIRST_CARD)
    player.click(-60, 330)
    assert player.match.held
    player.click(250, 330, "right")
    assert (player.match.held, player.world.plants, player.screen.id) == (None, [], "play")


def test_a_refusal_is_shown_and_the_card_stays_in_hand(player):
    player.play("1-1")
    player.click(*FIRST_CARD)
    assert not player.sees("refusal")
    player.click(250, 130)
    assert player.sees("refusal") and player.match.held and not player.world.plants
    player.wait(2)
    assert not player.sees("refusal")


def test_a_card_that_cannot_be_played_is_dim_and_stays_put(player, level_file):
    def brightness():
        player.draw()
        return player.app.renderer.read_pixels()[15:70, 92:132, :3].mean()

    player.play(level_file("sun = 100\nsky_sun = false"))
    bright = brightness()
    player.world.sun = 99
    player.click(*FIRST_CARD)
    assert player.match.held is None and player.sees("refusal")
    assert brightness() < 0.8 * bright


def test_a_level_can_be_played_from_the_keyboard_alone(player, level_file):
    player.play(level_file("sun = 100"))
    player.press("1", "up", "up", "right", "enter")
    assert [(plant.row, plant.column) for plant in player.world.plants] == [(1, 1)]
    player.wait(8)
    player.press("c", "s", "enter", "f")
    assert moves(player.world) == [Sow, Collect, Dig]
    before = player.world.tick
    player.wait(1)
    assert player.world.tick - before == pytest.approx(200, abs=1)


def test_sun_collects_itself_only_if_asked(player, level_file):
    player.play(level_file(""))
    player.wait(9)
    assert player.world.sun == 50
    player.app.change_settings(auto_collect=True)
    player.wait(0.2)
    assert player.world.sun == 75


@pytest.mark.parametrize("change", ["unfocused", "hidden"])
def test_losing_the_window_pauses_and_lets_the_game_sleep(player, change):
    player.play("1-1")
    assert not player.app._idle
    player.app._handle(WindowEvent(change))
    tick = player.world.tick
    player.wait(1.5)
    assert (player.screen.id, player.world.tick, player.app._idle) == ("pause", tick, True)


def test_a_loss_leads_to_another_try(player, level_file):
    player.play(
        level_file('plants = ["peashooter"]\nmowers = false\n[[zombie]]\nkind = "basic"\nrow = 1\nx = -95')
    )
    player.wait(3)
    assert player.screen.id == "lost"
    player.choose("Try again")
    assert (player.screen.id, player.world.outcome) == ("play", None)


def test_restart_asks_first_and_drops_the_save(player):
    player.play("1-1")
    first = player.world
    player.wait(3)
    player.press("escape")
    player.choose("Restart")
    player.choose("Cancel")
    assert player.screen.id == "pause" and player.world is first
    player.choose("Restart")
    player.choose("Restart")
    assert [game.tick for game in player.app.profile.saved_games()] == [0]


def test_the_conveyor_hands_out_cards_that_are_used_up(player):
    player.play("1-5")
    player.wait(4.5)
    first = player.world.cards[0]
    player.click(38, 43)
    player.click(500, 330)
    assert player.sees("refusal") and first in player.world.cards
    player.click(90, 330)
    assert first not in player.world.cards and player.world.projectiles


def test_the_mallet_knocks_down_what_is_clicked(player):
    player.play("2-5")
    player.wait(5)
    zombie = player.world.zombies[0]
    x, y = zombie.position(player.world.stage)
    player.click(x, y - 55)
    assert moves(player.world) == [Click] and zombie.gone and player.sees("mallet")


@pytest.mark.parametrize("rate", [24, 144])
def test_drawing_at_any_rate_leaves_the_game_as_it_is_without(player, content, rate):
    def step(world):
        if world.tick < 2600:
            bot.play(world)
            world.step()

    plain, drawn = (World.start(content, content.level("2-10"), 7) for _ in range(2))
    while plain.tick < 2600:
        step(plain)
    player.open("play", world=drawn, step=lambda: step(drawn))
    player.match.speed = 8
    while drawn.tick < 2600:
        player.wait(0.5, frame=1 / rate)
        player.draw()
    assert plain.zombies and state_hash(drawn) == state_hash(plain)
