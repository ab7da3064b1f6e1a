"""Mods that are installed, switched and edited while the game runs."""

import shutil

import pytest

from pvz.core import DropEvent
from pvz.game import Content, World
from pvz.game.live.library import Library
from pvz.game.live.watcher import Watcher
from pvz.game.storage import Store
from pvz.game.testing import Player
from support.hands import screen_with_lasting_art
from support.modding import write

DISC = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60">'
DISC += '<path d="M0 0H60V60H0Z" fill="{}"/></svg>'
FILES = {
    "mod.toml": 'version = "1.2"\nabout = "Discs."',
    "plants/disc.toml": 'like = "wall_nut"\ncost = 10\nart = "art/disc.svg"',
    "art/disc.svg": DISC.format("#f00"),
    "levels/ring.toml": 'stage = "day"\nsun = 100\nplant = [{ kind = "disc", row = 2, column = 4 }]',
}


@pytest.fixture
def start(tmp_path):
    with screen_with_lasting_art((800, 600)) as renderer, Store(tmp_path / "data") as store:

        def start(library, *named, **options):
            content = Content(mods=[*named, *store.folder.glob("mods")])
            player = Player(renderer, content, store)
            player.app.mods = library(player.app, content, store.folder, named, (), **options)
            player.open("title")
            return player

        yield start


def drop(player, path):
    player.app._handle(DropEvent(path))
    player.wait(0.5)


def test_a_dropped_zip_is_installed_switched_and_removed_with_no_restart(start, tmp_path):
    archive = tmp_path / shutil.make_archive(
        str(tmp_path / "discs"), "zip", write(tmp_path / "source", FILES)
    )
    player = start(Library)
    drop(player, archive)
    assert player.screen.id == "plugins"
    player.choose("Done")
    assert player.screen.id == "title" and player.app.content.plants["disc"].cost == 10
    player.app.push("plugins")
    player.wait(0.5)
    player.choose("discs")
    player.choose("Done")
    assert "disc" not in player.app.content.plants and player.app.settings.disabled_plugins == ("discs",)
    player.app.push("plugin", plugin="discs")
    player.wait(0.5)
    player.choose("Remove")
    assert not player.app.mods.installed() and (tmp_path / "data/removed_mods/1/discs/mod.toml").exists()


def test_a_mod_that_does_not_load_is_refused_with_its_reason(start, tmp_path):
    player = start(Library)
    player.app._handle(DropEvent(write(tmp_path / "bad", {"plants/disc.toml": 'like = "walnut"'})))
    assert "did you mean 'wall_nut'" in player.app.notices[0] and not player.app.mods.installed()


def test_the_list_shows_why_an_installed_mod_failed(start, tmp_path):
    write(tmp_path / "data/mods/bad", {"plants/disc.toml": 'like = "walnut"'})
    player = start(Library)
    player.app.push("plugins")
    player.wait(0.5)
    [row] = [each for each in player.screen.shown() if getattr(each, "label", "") == "bad"]
    assert row.value[1][0] == "Failed"
    player.click(*row.widgets[0].on_screen())
    assert "did you mean 'wall_nut'" in str([each._painting for each in player.screen.board._children])


def colour_of_the_disc(player):
    player.draw()
    return tuple(player.app.renderer.read_pixels()[335, 400, :3])


def test_watching_takes_up_numbers_art_and_the_level_and_outlives_mistakes(start, tmp_path):
    mod = write(tmp_path / "discs", FILES)
    player = start(Watcher, mod, level="ring")
    player.play("ring")
    player.wait(3, frame=0.25)
    assert colour_of_the_disc(player) == (255, 0, 0)

    def edit(files):
        write(mod, files)
        player.wait(2, frame=0.25)

    edit(
        {
            "plants/disc.toml": FILES["plants/disc.toml"] + "\nhealth = 7",
            "art/disc.svg": DISC.format("#0000ff"),
        }
    )
    assert player.screen.id == "play" and player.world.tick > 350 and player.world.plants[0].kind.health == 7
    assert colour_of_the_disc(player) == (0, 0, 255)

    edit({"art/disc.svg": "<svg"})
    assert str(mod / "art") in player.app.mods.error
    player.play("ring")
    assert colour_of_the_disc(player)[2] > 200

    edit(
        {
            "art/disc.svg": DISC.format("#0f0"),
            "levels/ring.toml": FILES["levels/ring.toml"].replace("100", "9000"),
        }
    )
    assert not player.app.mods.error and player.world.sun == 9000 and player.world.tick < 200


def test_watching_follows_a_level_file(start, tmp_path):
    file = write(tmp_path, {"mine.toml": 'stage = "day"'}) / "mine.toml"
    player = start(Watcher, level=str(file))
    player.open("play", world=World.start(player.app.content, player.app.content.level(file)))
    for text, stage, error in (('stage = "nite"', "day", "'night'"), ('stage = "night"', "night", "")):
        file.write_text(text)
        player.wait(2, frame=0.25)
        assert player.world.stage.id == stage and error in player.app.mods.error
    assert len(player.app.profile.saved_games()) == 1 and not player.app.mods.error
