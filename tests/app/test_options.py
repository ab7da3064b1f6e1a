"""The options: bindings, rows from plugins, and the aids that leave the rules alone."""

import random
from types import SimpleNamespace

import pytest

from pvz.core import DropEvent, GamepadEvent, PvzError, WindowEvent, hookimpl
from pvz.game import Action, Bindings, Content, Option, World
from pvz.game.rules.snapshot import state_hash
from pvz.game.storage import Settings, Store
from pvz.game.testing import Player
from pvz.game.ui import Choice, Switch
from support.hands import HANDS, Keys, Pad, find, screen_with_lasting_art

SKIES = {"clear": "Clear", "grey": "Grey"}


@hookimpl
def pvz_register_ui(registry):
    registry.add(Option("rain", "play", lambda app: Switch(app, "Rain", "weather.rain", default=True)))
    for number in range(5):
        registry.add(
            Option(f"sky_{number}", "play", lambda app: Choice(app, "Sky", "weather.sky", SKIES), 60)
        )
    registry.add(Action("water", "Water", ("w",), ("west",), "garden_of_test"))


@pytest.fixture(scope="module")
def content():
    return Content({"weather": SimpleNamespace(pvz_register_ui=pvz_register_ui)}, disabled=["story"])


@pytest.fixture(scope="module")
def renderer():
    with screen_with_lasting_art((800, 600)) as renderer:
        yield renderer


@pytest.fixture
def player(renderer, content):
    with Player(renderer, content) as player:
        yield player


def rebind(player, action, side):
    player.app.push("rebind", action=player.app.content.find("action", action), side=side)
    player.wait(0.1)


def test_a_key_is_rebound_shown_kept_and_reset(player):
    player.play("1-6")
    player.press("p")
    player.choose("Options")
    player.choose("Controls")
    player.press("pagedown")
    Keys(player).activate(find(player, _bound=player.app.content.find("action", "shovel"), _side="keys"))
    player.press("x", "escape", "escape", "s")
    assert (player.screen.id, player.match.digging) == ("play", False)
    player.press("x")
    assert player.match.digging and player.app.hint("shovel") == "X"
    player.app.store.profiles()  # waits for the disk
    with Store(player.app.store.folder) as again:
        assert again.settings.keys == {"shovel": ("x",)}
    player.app.push("options", tab="controls")
    player.wait(0.3)
    player.choose("Reset")
    player.choose("Reset")
    assert player.app.hint("shovel") == "S"


def test_a_clash_swaps_but_another_scope_shares(player):
    rebind(player, "shovel", "buttons")
    player.pad("west")
    assert player.app.settings.buttons == {"shovel": ("west",), "collect": ("north",)}
    assert player.app.hint("water") == "X"


def test_the_keys_that_steer_cannot_be_taken_away(player):
    rebind(player, "shovel", "keys")
    player.press("enter", "left", "tab")
    assert player.screen.id == "rebind"
    player.pad("east")
    rebind(player, "card_1", "buttons")
    player.pad("south")
    player.send(GamepadEvent("move", 0, "left_y", 1), GamepadEvent("move", 0, "left_y", 0))
    player.press("escape")
    assert (player.screen.id, player.app.settings.keys, player.app.settings.buttons) == ("title", {}, {})


@pytest.mark.parametrize("side", ["keys", "buttons"])
def test_no_run_of_changes_makes_a_clash_or_strands_the_player(content, side):
    actions, rng, settings = content.all("action"), random.Random(1), Settings()

    def clashes(bindings):
        return {
            frozenset((action.id, other.id))
            for action in actions.values()
            for control in bindings.of(action, side)
            for other in bindings.clashes(action, control, side)
        }

    bindings = Bindings(actions, settings)
    controls = sorted({control for action in actions.values() for control in bindings.of(action, side)})
    at_first = clashes(bindings)
    for _ in range(150):
        action, control = rng.choice(list(actions.values())), rng.choice(controls)
        if chosen := bindings.changed(action, control, side):
            bindings = Bindings(actions, Settings(**{side: chosen}))
            assert bindings.of(action, side)[0] == control
        assert clashes(bindings) <= at_first
        assert all(bindings.of(each, side) for each in actions.values() if each.stands_for)


def test_a_chosen_key_steers_menus_beats_a_widgets_own_and_can_still_be_typed(player):
    player.app.change_settings(keys={"down": ("j",), "back": ("f3",)})
    first = player.screen.focus
    player.press("j")
    assert player.screen.focus is not first
    player.app.push("name")
    player.wait(0.1)
    field = player.screen.focus
    player.press("j")
    assert player.screen.focus is field
    player.press("f3")
    assert player.screen.id == "title"


def test_the_tutorial_names_the_binding_of_the_device_in_use(player):
    player.app.change_settings(keys={"next_card": ("n",)})
    player.play("1-1")
    hints = [player.match.hint]
    for step in (lambda: player.press("up"), lambda: player.pad("up"), lambda: player.tap(400, 590)):
        step()
        hints.append(player.match.hint.removeprefix(hints[0]))
    assert hints[1:] == [" Press N.", " Press RB.", ""]


def test_a_gamepad_spells_a_name(player):
    pad = Pad(player)
    player.app.push("name")
    player.wait(0.3)
    pad.do("confirm")
    player.wait(0.3)
    for letter in "Zox":
        pad.activate(find(player, label=letter))
    pad.do("back", "next_page")
    pad.activate(find(player, label="ë"))
    pad.activate(find(player, label="Done"))
    pad.do("confirm")
    assert player.app.profile.name == "Zoë"


def test_a_plugins_rows_are_paged_and_keep_their_values(player):
    player.app.change_settings(of_plugins={"weather.rain": "edited", "gone.plugin": 1.0})
    player.app.push("options", tab="play")
    player.wait(0.3)
    player.choose("Rain")
    player.choose("Sky")
    player.press("pagedown")
    assert [each.value for each in player.screen.shown() if isinstance(each, Choice)] == ["grey"] * 4
    assert player.app.settings.of_plugins == {"weather.rain": False, "weather.sky": "grey", "gone.plugin": 1}
    with pytest.raises(PvzError, match="comfort"):
        Option("rain", "comfrot", Switch)


def test_progress_is_exported_and_imported(player, renderer, content, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path)
    player.app.store.create_profile("Ada")
    player.app.push("options", tab="data")
    player.wait(0.3)
    player.choose("Export all progress to a file")
    (tmp_path / "other.zip").write_text("no export")
    with Player(renderer, content) as other:
        other.app.push("options")
        other.app._handle(DropEvent(tmp_path / "other.zip"))
        assert "not a whole export" in other.app.notices[0]
        other.send(DropEvent(tmp_path / "pvz-progress.zip"))
        assert [profile.name for profile in other.app.store.profiles()] == ["Ada"]


def test_the_systems_wish_for_less_motion_is_followed(player, monkeypatch):
    for wish in (True, False):
        monkeypatch.setattr(type(player.app.renderer.platform), "reduced_motion", lambda _, wish=wish: wish)
        player.send(WindowEvent("focused"))
        assert player.app.gentle == wish


def test_larger_text_magnifies_the_interface(player):
    player.app.change_settings(larger_text=True)
    player.wait(0.1)
    assert player.app.layout.zoom == 1.2


@pytest.mark.parametrize("captions", [True, False])
def test_a_warning_sound_has_a_caption_if_asked(player, level_file, captions):
    player.app.change_settings(captions=captions)
    player.play(level_file('[[zombie]]\nkind = "gargantuar"\nrow = 1\nx = 700'))
    assert list(find(player, id="captions")._shown) == ["Heavy footsteps"] * captions
    player.wait(3)
    assert not find(player, id="captions")._shown


@pytest.mark.parametrize("device", HANDS)
def test_planting_while_paused(player, level_file, device):
    hands = HANDS[device](player)

    def pause():
        hands.do("pause") if isinstance(hands, Keys) else hands.activate(find(player, shortcut="pause"))

    player.app.change_settings(plant_paused=True)
    player.play(level_file("sun = 500"))
    pause()
    tick = player.world.tick
    hands.sow(player.world.cards[0], (1, 1))
    assert (player.screen.id, player.world.tick, len(player.world.plants)) == ("play", tick, 1)
    pause()
    assert player.world.tick > tick


def test_a_game_played_with_every_aid_replays_exactly(player, content):
    aids = dict.fromkeys(
        ("auto_collect", "reduced_flashing", "captions", "plant_paused", "larger_text"), True
    )
    player.app.change_settings(game_speed=0.5, **aids)
    player.play("1-7")
    world, pad, before = player.world, Pad(player), player.world.tick
    player.wait(2)
    assert world.tick - before == pytest.approx(100, abs=1)
    while world.tick < 3000:
        pad.do("pause")
        pad.follow_the_bot()
        pad.do("pause")
        player.wait(4, frame=0.5)
    again = World.start(content, world.level, 1)
    for tick, move in [*world.history, (world.tick, None)]:
        while again.tick < tick:
            again.step()
        assert move is None or again.act(move) is None
    assert len(world.plants) > 1 and state_hash(again) == state_hash(world)
