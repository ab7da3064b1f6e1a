"""Which language is spoken, and what does not depend on it."""

import json
import re
from unittest.mock import patch

import numpy as np
import pytest

from pvz.core import PvzError, Text, load_image
from pvz.game import App, Content, Sow, joined, phrase, plural, verbatim
from pvz.game.languages.shelf import Shelf
from pvz.game.rules.snapshot import state_hash
from pvz.game.storage import Store
from pvz.game.testing import Player
from support import processes
from support.saving import pvz

CONTENT = Content()
SHELF = Shelf(CONTENT.plugins.all)
HAN = re.compile("[\u4e00-\u9fff]")


def drawn(player):
    """Every text that the screens in sight have."""
    texts = []
    with patch.object(Text, "draw", lambda _, queue, text, *__, **___: texts.append(text)):
        for widget in (*player.app.screens, player.app._overlays):
            widget.repaint()
    return texts


@pytest.mark.parametrize(
    ("tags", "code"),
    [
        (["de-AT"], "de"),
        (["zh-Hans-CN", "ru"], "zh"),
        (["fr", "ES_mx.UTF-8"], "es"),
        (["en-GB", "de"], "en"),
        (["fr", "../de", ""], "en"),
    ],
)
def test_the_first_of_a_users_languages_that_there_is(tags, code):
    assert SHELF.choose(tags).code == code


def test_plurals_and_numbers_follow_the_language():
    russian, german = SHELF.choose(["ru"]), SHELF.choose(["de"])
    prizes = [
        russian.say(plural("You get {count} coin.", "You get {count} coins.", n)) for n in (1, 2, 5, 11, 21)
    ]
    one, few, many, eleven, twenty_one = (re.sub(r"\d", "", each) for each in prizes)
    assert len({one, few, many}) == 3 and (eleven, twenty_one) == (many, one)
    numbers = phrase("{a} {b}", a=12345, b=7.5)
    assert (numbers, german.say(numbers), russian.say(numbers)) == (
        "12,345 7.5",
        "12.345 7,5",
        "12\xa0345 7,5",
    )


def test_values_parts_errors_and_stored_text_are_translated_and_typed_text_is_not():
    say = SHELF.choose(["zh"]).say
    assert say("Peashooter") in say(phrase("Plant it on a {name}", name="Peashooter")) and HAN.search(
        say("Peashooter")
    )
    assert say(joined("\n", ["Back", "", verbatim("Back")])) == f"{say('Back')}\nBack"
    assert HAN.search(say(str(PvzError(phrase("plugin {name} is new", name="x")))))
    assert say("Round 12") == say(phrase("Round {number}", number=12)) != "Round 12"
    assert say("No catalogue has {this}") == "No catalogue has {this}"


def test_the_options_change_it_at_once_and_keep_it(tmp_path):
    with Store(tmp_path) as store, Player(content=CONTENT, store=store) as player:
        store.create_profile("Almanac")
        player.open("title")
        player.choose("Options")
        player.choose("Language")
        english = drawn(player)
        player.draw()
        before = player.app.renderer.read_pixels()
        player.choose("Language")
        player.draw()
        assert np.mean(before != player.app.renderer.read_pixels()) > 0.01
        assert "English" in english and english.count("Almanac") == 2
        assert "Deutsch" in drawn(player) and drawn(player).count("Almanac") == 1  # the player's name
    with Store(tmp_path) as store, Player(content=CONTENT, store=store) as player:
        assert store.settings.language == player.app.kit.language.code == "de"


def test_a_hint_changes_in_mid_level_and_the_game_is_the_same_in_every_language():
    games = []
    for code in ("en", "zh"):
        with Player(content=CONTENT) as player:
            player.play("1-7")
            player.app.change_settings(language=code)
            player.match.act(Sow(player.world.cards[0].id, 9, 9))
            player.wait(2)
            words = [each for each in drawn(player) if len(each) > 8]
            assert words and all(bool(HAN.search(each)) == (code == "zh") for each in words)
            games.append((state_hash(player.world), player.world.history))
    assert games[0] == games[1]


def test_the_window_follows_the_flag_and_else_the_system(tmp_path, xvfb):
    def title(*arguments, **environment):
        picture = tmp_path / "title.png"
        done = processes.pvz("--frames", 20, "--screenshot", picture, *arguments, DISPLAY=xvfb, **environment)
        assert done.returncode == 0, done.stderr
        return load_image(picture)

    russian = title(LANGUAGE="", LC_ALL="ru_RU.UTF-8")
    assert np.array_equal(russian, title("--language", "ru", LANGUAGE="de"))
    assert not np.array_equal(russian, title("--language", "en", LANGUAGE="ru"))


def test_the_almanac_speaks_it_and_its_json_does_not(tmp_path, monkeypatch):
    english, chinese = pvz("almanac").stdout, pvz("almanac", "--language", "zh").stdout
    assert "Peashooter" in english and not HAN.search(english)
    assert SHELF.choose(["zh"]).say("Peashooter") in chinese and "peashooter" in chinese
    assert json.loads(pvz("almanac", "--json", "--language", "zh").stdout) == json.loads(
        pvz("almanac", "--json").stdout
    )
    with Store(tmp_path) as store:
        store.change_settings(language="zh")
    assert pvz("almanac", "--data-dir", tmp_path).stdout == chinese
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    assert pvz("almanac").stdout == chinese


@pytest.mark.parametrize("command", [[], ["almanac"], ["almanac", "--json"]])
def test_an_unknown_language_is_refused_with_the_choices(command):
    result = pvz(*command, "--language", "klingon")
    assert result.exit_code == 2 and "unknown language 'klingon'; choose from auto, de, en" in result.stderr


@pytest.mark.parametrize(("code", "first"), [("ru", "\u0410"), ("de", "A"), ("zh", "A")])
def test_the_letters_for_a_gamepad_open_at_the_languages_alphabet(code, first):
    with Player(content=CONTENT) as player:
        player.app.change_settings(language=code)
        player.app.push("letters", heading="Your name", text="", longest=24, done=print)
        player.wait(0.1)
        assert player.screen.focus.label == first


def test_a_named_language_is_not_stored_and_lasts_until_the_options_choose_another():
    with Player(content=CONTENT) as player:
        app = App(player.app.renderer, CONTENT, player.app.audio, player.app.store, "es")
        app.change_settings(music_volume=0)
        assert (app.kit.language.code, app.settings.language, app.player().name) == (
            "es",
            "auto",
            app.kit.say("Player"),
        )
        app.change_settings(language="auto")
        assert app.kit.language.code == "en"
