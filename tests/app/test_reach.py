"""Every control of every registered screen can be reached by every device."""

import pytest

from pvz.game import Content, LevelWidget
from pvz.game.testing import Player
from pvz.game.ui import Control, Slider
from support.hands import HANDS, Keys, centre, screen_with_lasting_art
from support.screens import arguments_for

CONTENT = Content()


@pytest.fixture(scope="module")
def player():
    with screen_with_lasting_art((844, 390)) as phone, Player(phone, CONTENT) as player:
        profile = player.app.store.create_profile("Ada")
        for level in CONTENT.levels:
            if level[0].isdigit():
                profile.win(level)
        yield player


def open_screen(player, screen):
    player.open("title")
    arguments = arguments_for(screen, player)
    if screen.dialog or "match" in arguments:
        player.app.push(screen.id, **arguments)
        player.wait(0.5, frame=0.25)
    else:
        player.open(screen.id, **arguments)


def walk(player, monkeypatch):
    pressed = []
    monkeypatch.setattr(Control, "activate", lambda control: pressed.append(control))
    controls = [each for each in player.screen.shown() if each.focusable]
    sample = controls[:: len(controls) // 6 + 1]
    in_level = any(isinstance(each, LevelWidget) for each in player.screen.shown())
    for device, kind in HANDS.items():
        hands = kind(player)
        if player.screen.id == "rebind" and device == "keyboard":  # it takes any key but Escape as the answer
            continue
        if isinstance(hands, Keys) and not in_level:
            hands.do("down")
            assert not controls or player.screen.focus in controls
            assert not controls or "focus_mark" in [getattr(each, "id", "") for each in player.app._widgets()]
            assert not controls or set(hands.routes()) == set(controls), device
        elif not in_level:
            assert [player.app._pointers._widget_at(centre(each)) for each in controls] == controls
        for control in sample:
            if type(control).activate is Control.activate and type(control).key in (Control.key, Slider.key):
                pressed.clear()
                hands.activate(control)
                assert pressed == [control] or isinstance(control, Slider), device


@pytest.mark.parametrize("screen", sorted(CONTENT.all("screen")))
def test_each_device_reaches_each_control(player, screen, monkeypatch):
    open_screen(player, CONTENT.find("screen", screen))
    walk(player, monkeypatch)


@pytest.mark.parametrize("tab", ["play", "comfort", "controls", "data"])
def test_each_device_reaches_each_option(player, tab, monkeypatch):
    player.open("title")
    player.app.push("options", tab=tab)
    player.wait(0.5)
    walk(player, monkeypatch)
