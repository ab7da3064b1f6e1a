"""The catalogues of mods and plugins, and the command that writes them."""

import shutil
import sys

import polib
import pytest

from pvz.game import Content, phrase, plural
from pvz.game.languages.shelf import Shelf
from pvz.game.live.library import Library
from pvz.game.testing import Player
from support.modding import EXAMPLES, pvz_apart, write
from support.saving import pvz

HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
FRENCH = f'{HEADER}msgid "English"\nmsgstr "Français"\n\nmsgid "Back"\nmsgstr "Arrière"\n'
COINS = 'msgid "You get {count} coin."\nmsgid_plural "You get {count} coins."\n'
PLUGIN = """
    from pvz.core import hookimpl
    from pvz.game import MenuEntry, phrase, plural

    # Translators: a button.
    LABEL = phrase("Weather")
    DAYS = plural("{count} wet day", "{count} wet days", 2)

    @hookimpl
    def pvz_register_ui(registry):
        registry.add(MenuEntry("weather", LABEL, print))
        registry.add(MenuEntry("climate", "Climate", print))
"""


def shelf_with(tmp_path, files):
    content = Content(mods=[write(tmp_path / "words", files)])
    assert content.plugins.all[-1].name == "words" and not content.plugins.all[-1].error
    return Shelf(content.plugins.all)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("languages/fr.po", FRENCH),
        ("Languages/FR.PO", "\ufeff" + FRENCH.replace("\n", "\r\n").rstrip()),
        ("languages/fr-fr.po", FRENCH.replace("è", "e\u0300").replace("\nmsgstr", "  \n\tmsgstr ")),
        ("languages/fr.po", FRENCH.replace('"Arrière"', '""\n"Arr"\n"ière"')),
    ],
)
def test_a_catalogue_alone_adds_a_language(tmp_path, name, text):
    french = shelf_with(tmp_path, {name: text, "languages/._fr.po": b"\0\5"}).choose(["fr-CA"])
    assert [french.name, *map(french.say, ("Back", "Options"))] == ["Français", "Arrière", "Options"]


def test_a_mod_corrects_the_game_and_a_region_lies_over_its_language(tmp_path):
    files = {
        "languages/de_DE.po": 'msgid "Back"\nmsgstr "Retour"\n\n#, fuzzy\nmsgid "Quit"\nmsgstr "Wrong"\n',
        "languages/de_CH.po": 'msgid "English"\nmsgstr "Schwiizerdütsch"\n\nmsgid "Quit"\nmsgstr "Ade"\n',
    }
    shelf, usual = shelf_with(tmp_path, files), Shelf(Content().plugins.all).choose(["de"]).say("Quit")
    assert shelf.codes == ["en", "de", "de_CH", "es", "ru", "zh"]
    assert [*map(shelf.choose(["de-DE"]).say, ("Back", "Quit"))] == ["Retour", usual]
    assert [*map(shelf.choose(["de-CH"]).say, ("Back", "Quit"))] == ["Retour", "Ade"]


def test_a_rule_that_fails_on_a_large_count_and_a_plural_with_no_count_still_give_words(tmp_path):
    text = HEADER.replace("(n > 1)", "1/(5000-n)") + COINS + 'msgstr[0] "a"\nmsgstr[1] "b {count}"\n'
    text += 'msgid "Press {key}"\nmsgid_plural "x"\nmsgstr[0] "{count}{key}"\nmsgstr[1] "{count}{key}"\n'
    french = shelf_with(tmp_path, {"languages/fr.po": text}).choose(["fr"])
    assert french.say(phrase("Press {key}", key="Q")) == "Press Q"
    assert french.say(plural("You get {count} coin.", "You get {count} coins.", 5000)) == "b 5,000"


@pytest.mark.parametrize(
    ("name", "text", "mistake"),
    [
        ("fr.po", 'msgid "Back"\nmsgstr "Retour\n', "is not gettext; write msgid"),
        ("fr.po", 'msgid "Back"\nmsgstr \u201cRetour\u201d\n', "in straight quotes"),
        ("fr.po", 'msgid "Back"\nmsgid "Quit"\nmsgstr "x"\n', "needs its msgstr after it (line 2)"),
        ("fr.po", 'msgid "Back"\nmsgstr "é"\n'.encode("cp1252"), "is not UTF-8"),
        ("fr.po", 'msgid "Press {key}"\nmsgstr "{kye}"\n', "placeholder '{kye}'; did you mean '{key}'"),
        ("fr.po", 'msgid "Press {key}"\nmsgstr "Appuie"\n', "without {key}"),
        ("fr.po", 'msgid "Press {key}"\nmsgstr "{key.__class__}"\n', "unknown placeholder"),
        ("fr.po", 'msgid "Press {key}"\nmsgstr "{key:999999999}"\n', "unknown placeholder"),
        ("fr.po", 'msgid "Press {key}"\nmsgstr "{key"\n', "a stray {"),
        ("fr.po", 'msgid "Back"\nmsgstr "a"\n\nmsgid "Back"\nmsgstr "b"\n', "twice; keep one (line 4)"),
        ("fr.po", COINS + 'msgstr[0] "a"\nmsgstr[1] "b"\n', "rule for plurals"),
        (
            "fr.po",
            HEADER.replace("(n > 1)", "n") + COINS + 'msgstr[0] "a"\nmsgstr[1] "b"\n',
            "rule for plurals",
        ),
        ("fr.po", HEADER + COINS + 'msgstr[0] "a"\n', "has 1 forms, but needs 2"),
        (
            "fr.po",
            HEADER + 'msgid "{a}"\nmsgid_plural "{a.b}"\nmsgstr[0] "{a.b}"\nmsgstr[1] "b"\n',
            "'{a.b}'",
        ),
        ("fr.po", f'msgid "Back"\nmsgstr "{"a" * 4001}"\n', "over 4,000 characters"),
        ("fr.po", "#" * 2_000_001, "at most 2,000,000 characters"),
        ("french.po", FRENCH, "as in de.po"),
        ("fr.po.txt", FRENCH, "remove .txt"),
        ("../fr.po", FRENCH, "move it into the folder languages"),
    ],
)
def test_a_mistake_is_named(tmp_path, name, text, mistake):
    mod = write(tmp_path / "words", {"mod.toml": "", f"languages/{name}": text})
    error = Content(mods=[mod]).plugins.all[-1].error
    assert mistake in error and name.removeprefix("../") in error


def test_a_zipped_language_is_installed_chosen_and_removed_while_the_game_runs(tmp_path):
    packed = tmp_path / "french.zip"
    assert (
        pvz(
            "plugins", "pack", write(tmp_path / "french", {"languages/fr.po": FRENCH}), "--out", packed
        ).exit_code
        == 0
    )
    assert "no findings" in pvz("plugins", "check", packed).stdout
    content = Content()
    with Player(content=content) as player:
        app = player.app
        app.mods = Library(app, content, app.store.folder, [], [])
        app.mods.install(packed)
        player.open("title")
        app.change_settings(language="fr")
        assert app.kit.say("Back") == "Arrière"
        app.mods.remove("french")
        player.open("title")
        assert (app.kit.say("Back"), app.languages.asked, app.settings.language) == ("Back", "auto", "fr")


def test_a_mods_words_are_gathered_and_its_translations_outlast_an_update(tmp_path):
    mod = shutil.copytree(EXAMPLES / "long_summer", tmp_path / "long_summer", ignore=lambda *_: ["languages"])
    write(mod, {"plants/quick_pea.toml": 'like = "peashooter"'})
    assert pvz("translate", "DE", mod).exit_code == 0
    file = mod / "languages" / "de.po"
    catalogue = polib.pofile(file)
    assert catalogue.find("Options") is None and catalogue.find("Wall-nut") is None
    catalogue.find("Quick Pea").msgstr = "Flitzerbse"
    catalogue.append(polib.POEntry(msgid="Quit", msgstr="Tschüss"))
    catalogue.save()
    write(mod, {"plants/slow_pea.toml": 'like = "peashooter"'})
    assert "await a translation" in pvz("translate", "de", mod).stdout
    assert polib.pofile(file).find("Slow Pea").msgstr == "" and polib.pofile(file).find("Quit").msgstr
    assert "Flitzerbse" in pvz("almanac", "--mods", mod, "--language", "de").stdout


def test_a_whole_language_starts_with_every_word_and_loads_as_it_is(tmp_path):
    assert pvz("translate", "pt-br", tmp_path / "new", "--all").exit_code == 0
    wanted = {each.msgid for each in polib.pofile(tmp_path / "new/languages/pt_BR.po")}
    assert wanted == Shelf(Content().plugins.all).choose(["de"])._entries.keys()
    assert "Peashooter" in pvz("almanac", "--mods", tmp_path / "new", "--language", "pt").stdout


def test_a_plugins_code_is_searched_and_its_broken_catalogue_stops_nothing(tmp_path, monkeypatch, capsys):
    package = write(tmp_path / "pvz_weather", {"__init__.py": PLUGIN})
    assert pvz_apart("translate", "de", package).returncode == 0
    catalogue = polib.pofile(package / "languages" / "de.po")
    assert [each.msgid for each in catalogue] == ["Climate", "Weather", "{count} wet day"]
    assert (catalogue[1].comment, catalogue[2].msgid_plural) == ("a button.", "{count} wet days")
    catalogue[1].msgstr = "Wetter"
    catalogue.save()
    write(package, {"languages/es.po": "nonsense"})
    assert "es.po: 'nonsense' is not gettext" in pvz_apart("plugins", "check", package).stdout
    monkeypatch.syspath_prepend(tmp_path)
    shelf = Shelf(Content({"weather": __import__("pvz_weather")}).plugins.all)
    del sys.modules["pvz_weather"]
    assert shelf.choose(["de"]).say("Weather") == "Wetter" and shelf.choose(["es"]).name == "Español"
    assert "a translation is left out" in capsys.readouterr().err
