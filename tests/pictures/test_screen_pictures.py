"""Each screen in the registry looks as its stored picture shows it."""

import inspect
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from pvz.core import open_renderer
from pvz.game import SCREEN, Content, World
from pvz.game.storage import Store
from pvz.game.storage.playback import Playback
from pvz.game.storage.recording import Recording
from pvz.game.testing import Game, Player, assert_same_picture
from support.screens import arguments_for

FOLDER = Path(__file__).with_name("screens")
CONTENT = Content()
SCREENS = CONTENT.all("screen")


def busy_world():
    plants = [("sunflower", 1, 0), ("peashooter", 2, 1), ("wall_nut", 2, 5), ("snow_pea", 3, 2)]
    zombies = [("basic", 2, 600), ("conehead", 3, 660), ("buckethead", 0, 700)]
    game = Game(plants, zombies, content=CONTENT, cards=[kind for kind, *_ in plants], mowers=True)
    return game.run(200).world


# What a screen's constructor is given, by the name of the parameter, where `arguments_for` would be slow.
SAMPLES = {
    "level": lambda player: CONTENT.level("1-9"),
    "world": lambda player: busy_world(),
    "match": lambda player: player.match,
    "playback": lambda player: Playback(
        CONTENT, Recording(World.start(CONTENT, CONTENT.level("1-2"), 1)).replay()
    ),
    "question": lambda player: "Start this level again?",
    "names": lambda player: ["jogger"],
    "verb": lambda player: "Restart",
    "action": lambda player: print,
    "plugin": lambda player: "boxer",
    "words": lambda player: "The plugin boxer failed.",
}


def visit(player, name):
    """A dialog opens over the title, and whatever is about a game opens over one."""
    parameters = list(inspect.signature(SCREENS[name]).parameters.values())[1:]
    wanted = [each.name for each in parameters if each.default is each.empty]
    if "match" in wanted or (SCREENS[name].dialog and "world" in wanted):
        player.open("play", world=busy_world())
    elif SCREENS[name].dialog:
        player.open("title")
    if set(wanted) <= SAMPLES.keys():
        player.app.push(name, **{each: SAMPLES[each](player) for each in wanted})
    else:
        player.app.push(name, **arguments_for(SCREENS[name], player))
    player.wait(2, frame=0.25)


def thumbnail(pixels):
    """A fifth of the size, in steps of 3 levels: that makes a smaller file, and is within the tolerance."""
    return np.asarray(Image.fromarray(pixels).reduce(5)) // 3 * 3


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_looks_as_stored(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # one screen shows the folder's path
    with open_renderer(SCREEN, backend="batched", headless=True) as renderer, Store(Path("data")) as store:
        store.create_profile("Robin")
        visit(player := Player(renderer, CONTENT, store), name)
        player.draw()
        assert player.screen.id == name
        assert_same_picture(thumbnail(renderer.read_pixels()), FOLDER / f"{name}.png")


def test_no_picture_outlives_its_screen():
    assert {file.name.partition(".")[0] for file in FOLDER.iterdir()} <= SCREENS.keys()
