"""When cutscenes are shown, and how a player gets through them."""

import re
import tomllib
from pathlib import Path

import pytest

from pvz.core import hookimpl, open_renderer
from pvz.game import SCREEN, Content, Interlude, mode_of
from pvz.game.testing import Player
from pvz.plugins.story.script import MAX_CHARACTERS, Cutscene, Line
from pvz.plugins.ui.screens.credits import CREDITS
from pvz.plugins.ui.screens.play import enter
from support.games import installed
from support.layout import SHAPES, faults

CONTENT = installed()
CUTSCENES = CONTENT.all("cutscene")


@pytest.fixture(scope="module")
def renderer():
    with open_renderer(SCREEN, headless=True, needs=()) as renderer:
        yield renderer


@pytest.fixture
def player(renderer):
    with Player(renderer, CONTENT) as player:
        yield player


def labels(player):
    return [each.label for each in player.screen.shown() if hasattr(each, "label")][::-1]


def go_in(player, level):
    enter(player.app, player.app.content.level(level))
    player.wait(0.5, frame=0.25)


def take_the_prize(player, level):
    player.play(level)
    player.world.outcome = "won"
    player.wait(0.1)
    player.press("enter")
    player.wait(0.5, frame=0.25)


def test_every_stage_and_special_level_is_introduced_and_every_stage_ends_with_a_note():
    adventure = [level for level in CONTENT.playable() if not mode_of(CONTENT, level)]
    special = {"conveyor", "bowling", "mallet", "vases", "little", "storm", "showdown"}
    wanted = {each.id for each in adventure if each.id.endswith("-1") or special & each.parts.keys()}
    assert len(wanted) == 15 and wanted <= {each.before for each in CUTSCENES.values()}
    noted = {each.after for each in CUTSCENES.values() if each.lines[0].note}
    assert noted == {f"{stage}-10" for stage in range(1, 6)}


@pytest.mark.parametrize(
    "go_on",
    [
        lambda player: player.click(400, 300),
        lambda player: player.tap(400, 100),
        lambda player: player.press("space"),
        lambda player: player.pad("south"),
    ],
    ids=["mouse", "touch", "keys", "gamepad"],
)
def test_one_press_finishes_a_line_and_the_next_moves_on(player, go_on):
    player.choose("Play")
    for line in CUTSCENES["hello"].lines:
        go_on(player)
        assert player.screen.line is line
        go_on(player)
    player.wait(0.5)
    assert (player.screen.id, player.world.level.id) == ("play", "1-1")


@pytest.mark.parametrize(
    "skip",
    [lambda player: player.choose("Skip"), lambda player: player.press("escape"), lambda p: p.pad("east")],
    ids=["button", "escape", "gamepad"],
)
def test_a_skipped_cutscene_does_not_come_again(player, skip):
    player.choose("Play")
    player.click(400, 300, "right")
    player.wait(0.5)
    assert player.screen.id == "cutscene"
    skip(player)
    player.wait(0.5)
    player.match.run.abandon()
    go_in(player, "1-1")
    assert [screen.id for screen in player.app.screens] == ["play"]


def test_with_less_motion_a_line_is_there_at_once_and_nothing_moves(player):
    player.app.change_settings(reduced_flashing=True)
    player.choose("Play")
    player.draw()
    first = player.app.renderer.read_pixels()
    player.wait(0.3)
    player.draw()
    assert (first == player.app.renderer.read_pixels()).all()
    player.press("enter")
    assert player.screen.line is CUTSCENES["hello"].lines[1]


def test_speech_is_mumbled_and_a_silence_is_not(player):
    player.open("cutscene", cutscene=CUTSCENES["fog"])
    player.app.audio.play = (cues := []).append
    player.wait(2)
    assert set(cues) == {"mumble_high"} and len(cues) < 6
    player.click(400, 300)
    cues.clear()
    player.wait(1)
    assert player.screen.line.says == "..." and not cues


def test_levels_won_before_there_was_a_story_stay_quiet_but_their_cutscenes_can_be_watched(player):
    assert "Story" not in labels(player)
    for number in range(1, 6):
        player.app.player().win(f"1-{number}")
    go_in(player, "1-3")
    assert player.screen.id == "play"
    take_the_prize(player, "1-4")
    assert player.screen.id == "reward"
    player.open("title")
    player.choose("Story")
    assert labels(player) == [
        "Back",
        *(CUTSCENES[name].name for name in ("hello", "norman", "shovel", "bowls")),
    ]
    player.choose("The Accountant")
    assert player.screen.cutscene.id == "norman"
    player.choose("Skip")
    assert player.screen.focus.label == "The Accountant"


@pytest.mark.parametrize(("presses", "won", "shown"), [(1, True, "cutscene"), (2, False, "play")])
def test_the_option_shows_the_story_every_time_or_never(player, presses, won, shown):
    player.app.push("options", tab="play")
    for _ in range(presses):
        player.choose("Show the story")
    if won:
        player.app.player().win("1-1")
    go_in(player, "1-1")
    assert player.screen.id == shown


def test_the_last_win_leads_through_both_cutscenes_to_the_ending_and_its_credits(player):
    take_the_prize(player, "5-10")
    for name in ("bedtime", "morning"):
        assert player.screen.cutscene.id == name
        player.choose("Skip")
    player.choose("Good morning!")
    shown = []
    player.screen._paint_card = lambda queue, card: shown.append(card)
    player.wait(60, frame=2)
    assert shown[-7:] == [*CREDITS, "Thank you for playing!"]


def test_every_library_that_the_game_needs_is_credited():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    names = {re.match(r"[\w-]+", each)[0].lower() for each in project["dependencies"]}
    credited = {name.lower() for _, listed in CREDITS for name in listed.split(", ")}
    assert {name.removesuffix("-dll").removesuffix("-py") for name in names} - credited == set()


def test_without_the_plugin_there_is_no_trace_and_another_can_take_its_place():
    heard = []

    class Herald:
        @hookimpl
        def pvz_register_ui(self, registry):
            for name in ("first", "second"):

                def show(app, level, onward, name=name):
                    heard.append((name, level.id))
                    onward()

                registry.add(Interlude(name, "before", show))

    content = Content(extra={"herald": Herald()}, disabled=["story"])
    assert "story" not in {*content.all("option"), *content.all("menu_entry"), *content.all("screen")}
    with Player(content=content) as player:
        player.choose("Play")
        assert player.screen.id == "play" and heard == [("first", "1-1"), ("second", "1-1")]


def test_the_longest_lines_fit_every_view(player):
    says = [line for each in CUTSCENES.values() for line in each.lines]
    longest = sorted(says, key=lambda line: len(line.says))[-2:]
    most = ("Mind the marrows, dear. " * 10)[:MAX_CHARACTERS]
    lines = (*longest, Line(says=most, speaker="norman"), Line(note=most), Line(says="W" * MAX_CHARACTERS))
    player.app.change_settings(reduced_flashing=True)
    player.open("cutscene", cutscene=Cutscene(id="long", name="Long", lines=lines))
    for line in lines:
        assert player.screen.line is line
        for name, shape in SHAPES.items():
            with shape.applied():
                player.wait(0.05)
                assert not faults(player, shape), name
        player.press("enter")
