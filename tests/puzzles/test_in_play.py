"""The four modes through the interface, and in mods."""

import re
from datetime import date
from pathlib import Path

import numpy as np
import pytest

from pvz.core import Node, RenderQueue
from pvz.game import Content, mode_of
from pvz.game.testing import Player
from pvz.game.ui import theme
from support.hands import HANDS, screen_with_lasting_art
from support.modding import write
from support.puzzles import CONTENT, game_of, let_the_bot_play

MODES = ("vase_puzzles", "zombie_puzzles", "survival", "daily")


@pytest.fixture(scope="module")
def screen():
    with screen_with_lasting_art((800, 600)) as renderer:
        yield renderer


@pytest.fixture
def player(screen):
    with Player(screen, CONTENT) as player:
        yield player


def test_each_zombie_on_sale_stays_on_its_card(player):
    for card in game_of("snack-endless").world.cards:
        node, queue = Node((400, 300)), RenderQueue()
        node.paint(theme.seed_card, player.app.kit, card.kind, card.cost)
        node.draw(queue)
        player.app.renderer.draw(queue)
        ys, xs = np.nonzero(player.app.renderer.read_pixels()[..., :3].any(axis=2))
        assert abs(xs - 400).max() <= 28 and abs(ys - 300).max() <= 39, card.kind.id


@pytest.mark.parametrize("device", HANDS)
def test_each_device_breaks_a_vase_and_sends_a_zombie(player, device):
    hands = HANDS[device](player)
    player.play("vases-1")
    hands.choose((640, 330))
    assert len(player.world.obstacles) == 24 and not player.world.obstacles_at(2, 7)
    player.play("snack-1")
    hands.sow(player.world.cards[0], (3, 5))
    assert [(zombie.kind.id, zombie.row) for zombie in player.world.zombies] == [("basic", 3)]


def test_a_win_pays_keeps_a_record_and_opens_the_next(player):
    app, mode = player.app, CONTENT.find("mode", "zombie_puzzles")
    first, second = mode.levels(CONTENT)[:2]
    app.player().win("4-6")
    assert not mode.lock(app, first) and mode.lock(app, second)
    player.play(first.id)
    for row in range(5):
        player.world.spawn("balloon", row, 0)
    player.wait(1)
    assert app.profile.count("coins") == 1000 and mode.record(app, first) == "150 sun to spare"
    assert not mode.lock(app, second)


def test_todays_level_is_listed_resumed_and_scored(player):
    app, mode = player.app, CONTENT.find("mode", "daily")
    level = mode.levels(CONTENT)[0]
    app.player().win("1-10")
    assert level.id == f"daily-{date.today()}" and not mode.lock(app, level)
    for _ in range(2):
        player.open("levels", mode="daily")
        player.press("enter")
        player.wait(3)
    assert player.screen.id == "pause" and player.world.level.id == level.id
    player.press("escape")
    player.world.script.clear()
    player.world.spawn("basic", 2, 400).kill(player.world)
    player.wait(1)
    assert mode.best(app, level) > 1000 and mode.is_won(app, level) and app.profile.count("coins") == 500


def test_the_chooser_opens_between_flags(player):
    player.play("survival-day")
    player.world.progress.wave = 6
    player.wait(5)
    assert player.screen.id == "next_round"


def test_the_examples_in_the_docs_are_a_mod_whose_levels_join_their_modes(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "modes.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"```toml\n# (levels/\S+)\n(.*?)```", page, re.S))
    content = Content(mods=[write(tmp_path / "mine", files)])
    levels = [content.level(Path(name).stem) for name in files if "puzzle" in name or "flags" in name]
    assert [mode_of(content, level).id for level in levels] == list(MODES[:3])
    for level in levels:
        assert level in mode_of(content, level).levels(content) and level.after is None
        assert let_the_bot_play(game_of(level.id, content=content)).world.outcome == "won"


def test_switching_them_off_leaves_no_trace():
    content = Content(disabled=MODES)
    assert not {*MODES} & {*content.all("mode")} and not content.has_level("daily-2027-01-09")
    assert not {"southpaw", "scamp"} & {*content.plants, *content.zombies}
    assert not any(name.startswith(("vases-", "snack-", "survival-", "endless-")) for name in content.levels)
