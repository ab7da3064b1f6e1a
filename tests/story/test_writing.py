"""Cutscenes and speakers as mods write them."""

import re
import shutil
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest

from pvz.core import Text
from pvz.game import Content
from pvz.game.storage.fingerprint import fingerprint
from pvz.game.testing import Player
from pvz.plugins.story import FOLDER
from pvz.plugins.ui.screens.play import enter
from support.games import installed
from support.modding import png, write

HELLO = '[[lines]]\nsays = "Hello."\n'


def modded(folder, files):
    return Content(mods=[write(folder / "mine", {"mod.toml": ""} | files)])


def test_the_games_own_cutscenes_are_the_same_when_a_mod_brings_them(tmp_path):
    (folder := tmp_path / "mine" / "cutscenes").mkdir(parents=True)
    for file in FOLDER.glob("*.toml"):
        shutil.copy(file, folder / f"{file.stem}_again.toml")
    content = modded(tmp_path, {})
    assert content.plugins.all[-1].error is None
    for name, own in installed().all("cutscene").items():
        assert vars(replace(content.find("cutscene", f"{name}_again"), id=name)) == vars(own)


def test_the_example_of_the_manual_plays(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "story.md").read_text(encoding="utf-8")
    write(tmp_path, {text.split()[1]: text for text in re.findall(r"```toml\n(.*?)```", page, re.DOTALL)})
    content = Content(mods=[tmp_path / "my_story"])
    with Player(content=content) as player:
        enter(player.app, content.level("marrow_show"))
        player.wait(0.5)
        for speaker in ("mrs_loam", "judge", "mrs_loam"):
            assert player.screen.line.speaker == speaker and player.draw().sprites
            player.wait(2, frame=1)
            player.press("enter")
        player.wait(0.5)
        assert player.world.level.id == "marrow_show"


def test_a_mod_replaces_and_removes_cutscenes_with_its_own_picture_and_changes_no_rules(tmp_path):
    files = {
        "cutscenes/hello.toml": HELLO + 'speaker = "Garden Gnome"',
        "cutscenes/norman.toml": "lines = []",
        "speakers/garden_gnome.toml": 'art = "art/gnome.png"',
        "art/gnome.png": png(100, 200, (255, 0, 255)),
    }
    content = modded(tmp_path, files)
    assert fingerprint(content) == fingerprint(installed()) == fingerprint(Content(disabled=["story"]))
    with Player(content=content) as player:
        player.choose("Play")
        player.draw()
        assert tuple(player.app.renderer.read_pixels()[450, 608, :3]) == (255, 0, 255)
        enter(player.app, content.level("1-3"))
        player.wait(0.5)
        assert player.screen.id == "play"


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ('before = "1-1"', "lines: is required"),
        (f'before = "1-11"\n{HELLO}', "before: unknown level '1-11'"),
        (f'before = "1-1"\nafter = "1-2"\n{HELLO}', "either before a level or after one"),
        (f'{HELLO}{HELLO}speaker = "mrs loan"', "did you mean 'mrs_loam'? (line 5)"),
        (f'{HELLO}mood = "angry"', "lines[1].mood: should be 'calm', 'happy'"),
        (f'{HELLO}before = "1-1"', "lines[1].before: unknown key"),
        (f'{HELLO}note = "Zzz"', "either says or note"),
        (f'{HELLO}plant = "squash"\nzombie = "basic"', "one thing, not plant and zombie"),
        ('[[lines]]\nmood = "sad"', "lines[1].says: is required"),
        (f'[[lines]]\nsays = "{"z" * 241}"', "the limit is 240"),
        ('[[lines]]\nnote = "1\\n2\\n3\\n4\\n5\\n6\\n7"', "holds 6 rows"),
        (HELLO * 101, "the limit is 100"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_named(tmp_path, text, mistake):
    error = modded(tmp_path, {"cutscenes/mine.toml": text}).plugins.all[-1].error
    assert "mine.toml: " in error and mistake in error


def test_a_line_is_translated_before_it_is_revealed(tmp_path):
    catalogue = (
        'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "Hello."\nmsgstr "Einen wunderschönen guten Morgen."\n'
    )
    content = modded(tmp_path, {"cutscenes/hello.toml": HELLO, "languages/de.po": catalogue})
    with Player(content=content) as player, patch.object(Text, "draw", autospec=True) as draw:
        player.app.change_settings(language="de")
        player.open("cutscene", cutscene=content.find("cutscene", "hello"))
        player.wait(1)
    drawn = [call.args[2] for call in draw.call_args_list if call.args[2].startswith("Einen")]
    assert len(drawn[0]) < 12 and drawn[-1] == "Einen wunderschönen guten Morgen."
