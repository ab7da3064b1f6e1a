"""In each language, every word of every screen is translated and stays in its box.

`PVZ_LANGUAGES=de,ru` checks only those.
"""

import os
import re
from functools import partial
from unittest.mock import patch

import pytest

from pvz.core import Text
from pvz.game import Content, World, mode_of, phrase
from pvz.game.languages import po
from pvz.game.languages.shelf import Shelf
from pvz.game.ui import Grid, theme
from pvz.plugins.garden import sayings, wares
from pvz.plugins.ui.overlays import Tooltip
from pvz.plugins.ui.screens import ending
from support.layout import SHAPES, faults, overflow
from support.screens import arguments_for, reopen, sorts_of_level, veteran_at

CONTENT = Content()
SHELF = Shelf(CONTENT.plugins.all)
CODES = os.environ.get("PVZ_LANGUAGES", ",".join(SHELF.codes)).split(",")
TIGHT = ("4:3", "notch", "larger text")  # each has a box that is narrowest there
WORD = re.compile(r"\b[A-Za-z]{3,}\b")
# What stays in Latin letters in Chinese: what the catalogues keep, names, and the tests' own words.
UNCHANGED = {
    *(
        word
        for file in SHELF.files_of("zh")
        for each in po.read(file).values()
        for word in WORD.findall(each.forms[0])
    ),
    *(word for _, names in ending.CREDITS if type(names) is str for word in WORD.findall(names)),
    *CONTENT.all("backend"),
    *("Peas", "Start", "Select", "Tab", "Ada", "Wilhelmina", "Wolkenkuckuck"),
    *("ZeroDivisionError", "division", "zero", "logs", "txt"),
}


@pytest.fixture(scope="module")
def player():
    """No glyph is made, since that would take most of the time."""
    with patch.object(Text, "draw", lambda *_, **__: None), veteran_at(CONTENT) as player:
        for ware in wares.WARES:
            player.app.profile.buy(ware, 0)
        yield player


def check(player, views, shapes=TIGHT):
    """`views()` gives the faults and the words of each thing that it shows."""
    found = {}
    for code in CODES:
        player.app.change_settings(language=code)
        for name in shapes:
            with SHAPES[name].applied():
                player.wait(0.05)
                for wrong, said in views(SHAPES[name]):
                    english = {word for text in said for word in WORD.findall(text)} - UNCHANGED
                    wrong += [f"{word!r} is not translated" for word in english if code == "zh"]
                    for fault in wrong:
                        found.setdefault(f"{code}: {fault}", {})[name] = None
    if found:
        pytest.fail("\n".join(f"{fault}: {', '.join(names)}" for fault, names in found.items()), False)


def whole(player, shape):
    """The screen in front with its tooltips, and each page of it."""
    player.wait(0.4, frame=0.2)
    grids = [each for each in player.screen.shown() if isinstance(each, Grid)]
    for _ in range(max((grid._pages for grid in grids), default=1)):
        said = []
        yield faults(player, shape, said), said
        for tip in {each.tooltip for each in player.screen.shown()} - {""}:
            yield tooltip(player, tip)
        for grid in grids:
            grid.turn(1)
        player.wait(0.05)


def tooltip(player, text):
    return overflow(player, Tooltip(player.app)._paint, text, "Q", (0, 0, 1, 1), (0, 0, 660, 360), False)


@pytest.mark.parametrize("name", sorted(CONTENT.all("screen").keys() - {"play"}))
def test_a_screen(player, name):
    again = reopen(player, name, arguments_for(CONTENT.find("screen", name), player))
    check(player, lambda shape: again() or whole(player, shape))


@pytest.mark.parametrize("level", sorts_of_level(CONTENT))
def test_a_hud(player, level):
    player.open("play", world=World.start(CONTENT, CONTENT.level(level), 1), step=lambda: None)
    check(player, partial(whole, player), ("4:3", "larger text"))


def test_each_page_of_the_options(player):
    player.open("title")
    player.app.push("options")

    def pages(shape):
        while True:
            yield from whole(player, shape)
            player.press("pagedown")
            if player.screen._tab == "general":
                return

    check(player, pages, ["4:3"])


@pytest.mark.parametrize("device", ["keyboard", "gamepad", "touch"])
@pytest.mark.parametrize("name", ["pause", "name"])
def test_the_advice_for_each_device(player, name, device):
    again = reopen(player, name, arguments_for(CONTENT.find("screen", name), player))
    with patch.object(player.app, "device", device):
        check(player, lambda shape: again() or whole(player, shape), ["4:3"])


def test_each_entry_of_the_almanac(player):
    player.open("almanac")
    kinds = [*CONTENT.plants.values(), *CONTENT.zombies.values()]
    check(
        player, lambda _: (overflow(player, player.screen._paint_page, each) for each in kinds if each.listed)
    )
    check(player, lambda _: (tooltip(player, theme.tooltip(each)) for each in kinds), ["4:3"])


def test_each_chapter_of_the_adventure(player):
    player.open("levels")
    screen = player.screen

    def chapters(shape):
        for _ in screen._chapters:
            player.press("pagedown")
            yield from whole(player, shape)

    check(player, chapters)


@pytest.mark.parametrize("mode", CONTENT.all("mode"))
@pytest.mark.parametrize("progress", ["veteran", "new"])
def test_the_levels_of_a_mode(player, mode, progress):
    with patch.object(player.app.store, "profile", player.app.profile if progress == "veteran" else None):
        player.open("mode_levels", mode=CONTENT.find("mode", mode))
        check(player, partial(whole, player))


def test_each_intro_and_plant_in_the_chooser(player):
    player.open("chooser", level=CONTENT.level("5-9"))
    screen, choices = player.screen, [each for each in CONTENT.playable() if "cards" in each.parts]
    choices = [each for each in choices if each.slots < len(CONTENT.offered(each))]

    def boards(shape):
        for level in choices:
            with patch.object(screen, "_level", level):
                yield overflow(player, screen._paint_board, False, "", "")
        for kind in CONTENT.plants.values() if shape.layout.compact else ():
            yield overflow(player, screen._paint_board, True, "", theme.tooltip(kind))

    check(player, boards)


def test_each_reward(player):
    player.open("reward", level=CONTENT.level("1-1"))
    screen = player.screen

    def rewards(shape):
        for level in (each for each in CONTENT.playable() if not mode_of(CONTENT, each)):
            screen._level, screen._plant = level, CONTENT.plants.get(level.reward or "")
            if screen._plant:
                yield overflow(player, screen._paint_words, *screen._words()[1:], 420)
            else:
                screen.arrange(shape.layout)
                yield from whole(player, shape)

    check(player, rewards, ["notch"])


def test_all_that_the_shopkeeper_says(player):
    player.open("shop")
    screen = player.screen

    def speeches(_):
        for ware in CONTENT.all("ware").values():
            for state in ("sold", "dear", "unstocked", "affordable"):
                with patch.object(screen, "state", return_value=state):
                    (screen._describe if state == "affordable" else screen.offer)(ware)
                yield overflow(player, screen._paint_speech, *screen._said, screen._bubble)

    check(player, speeches)


def test_all_that_the_garden_says(player):
    player.open("garden")
    lines = [*sayings.TIPS, *sayings.WELCOMES.values(), *(use for _, use in sayings.TOOL_WORDS.values())]
    lines += [
        phrase("From the shop: {ware}. {about}", ware=w.name, about=w.about) for w in wares.WARES.values()
    ]
    screen = player.screen
    check(
        player, lambda _: (overflow(player, screen._paint_words, each, screen._slip_width) for each in lines)
    )


def test_the_trophies_and_the_notices_of_achievements(player):
    player.open("achievements")
    player.choose("Trophies")
    check(player, partial(whole, player))
    herald = CONTENT.find("overlay", "achievement_notice")(player.app)
    feats = CONTENT.all("achievement").values()
    check(player, lambda _: (overflow(player, herald._paint, each) for each in feats), ["4:3"])


def test_each_card_of_the_ending(player):
    player.open("ending", level=CONTENT.level("5-10"))
    check(
        player,
        lambda _: (overflow(player, player.screen._paint_card, each) for each in ending.CARDS),
        ["4:3"],
    )


def test_each_line_of_the_story(player):
    player.open("cutscene", cutscene=CONTENT.find("cutscene", "hello"))
    screen = player.screen

    def lines(shape):
        for cutscene in CONTENT.all("cutscene").values():
            for place in range(len(cutscene.lines)):
                screen.cutscene, screen._place = cutscene, place
                with patch.object(type(screen._speaking), "play"):  # the words need no actors
                    screen._begin_line()
                screen.arrange(shape.layout)
                if screen._speech:
                    screen._speech.finish()
                    screen._speech.update()
                said = []
                yield faults(player, shape, said), said

    check(player, lines, ["notch"])


def test_the_check_finds_english_and_a_long_translation(player):
    def careless(queue):
        theme.label(queue, player.app.kit, "Nobody has translated this", (0, 0), 80)

    with patch.dict(globals(), CODES=["zh"]), pytest.raises(pytest.fail.Exception) as failure:
        check(player, lambda _: [overflow(player, careless)])
    assert "'Nobody' is not translated" in str(failure.value) and "is cut short" in str(failure.value)
