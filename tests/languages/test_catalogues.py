"""The game's own catalogues are whole, current and sound."""

import os
import re
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

from pvz.core import Art, Text
from pvz.core.images import Images
from pvz.game import Content
from pvz.game.languages import po
from pvz.game.languages.shelf import Shelf

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "languages.py"))
SHELF = Shelf(Content().plugins.all)
CODES = [code for code in os.environ.get("PVZ_LANGUAGES", "de,es,ru,zh").split(",") if code != "en"]
each_language = pytest.mark.parametrize("code", CODES)


@pytest.fixture(scope="module")
def messages():
    return SCRIPT["messages_by_folder"]()


def translations(code):
    return [
        (english, entry.forms) for file in SHELF.files_of(code) for english, entry in po.read(file).items()
    ]


def test_there_are_five_languages_each_under_its_own_name():
    names = {code: SHELF.choose([code]).name for code in SHELF.codes}
    assert names == {"en": "English", "de": "Deutsch", "es": "Español", "ru": "Русский", "zh": "中文"}


@each_language
def test_no_entry_is_missing_or_left_over(messages, code):
    wanted = {
        folder / "languages" / f"{code}.po": {m.english for m in own} for folder, own in messages.items()
    }
    assert set(SHELF.files_of(code)) == wanted.keys(), "run scripts/languages.py"
    for file, english in wanted.items():
        assert po.read(file).keys() == english, f"run scripts/languages.py, and fill in {file}"


@each_language
def test_plugins_agree_since_the_last_to_load_would_win(code):
    first = dict(reversed(translations(code)))
    assert [english for english, forms in translations(code) if forms != first[english]] == []


@each_language
def test_the_shipped_fonts_have_every_character(code):
    text = Text(Art(Images()))
    characters = {each for _, forms in translations(code) for form in forms for each in form}
    assert text.missing("".join(sorted(characters - {"\n"}))) == ""
    assert text.missing("\U0001f33b") != ""


@pytest.mark.parametrize(("code", "letters"), [("ru", "[\u0400-\u04ff]"), ("zh", "[\u4e00-\u9fff]")])
def test_no_sentence_is_left_in_english(code, letters):
    wordy = [(e, forms) for e, forms in translations(code) if len(re.findall(r"(?<![{\w])[a-z]{3,}", e)) > 1]
    assert [english for english, forms in wordy if not re.search(letters, forms[0])] == []
    assert len(wordy) > 500


@each_language
def test_a_heading_keeps_its_line_break(code):
    assert [e for e, forms in translations(code) if "\n" in e and forms[0].count("\n") != e.count("\n")] == []


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext's tools are not installed")
@each_language
def test_gettexts_own_tool_accepts_them(code):
    for file in SHELF.files_of(code):
        done = subprocess.run(["msgfmt", "--check", "-o", os.devnull, file], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
