"""What the tests of saves and replays share."""

import json
import sys
from dataclasses import replace
from types import SimpleNamespace

from click.testing import CliRunner

from pvz.core import hookimpl
from pvz.game import Content, World
from pvz.game.cli import main
from pvz.plugins.bot import moves as bot
from pvz.plugins.bot.deck import choose_cards
from support.games import installed

PVZ = [sys.executable, "-m", "pvz"]
DAMAGE = {
    "empty": lambda raw: b"",
    "cut off": lambda raw: raw[: len(raw) // 2],
    "zero-filled": lambda raw: bytes(len(raw)),
    "half zero-filled": lambda raw: raw[: len(raw) // 2] + bytes(len(raw) // 2),
    "not UTF-8": lambda raw: b"\x80\x04" + raw,
    "other JSON": lambda raw: b"[1, 2]",
    "deeply nested": lambda raw: b"[" * 200_000,
}


def pvz(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def begin(name="1-1", seed=0):
    content = installed()
    level = content.level(name)
    return World.start(content, level, seed, choose_cards(content, level))


def play(run, until=100_000):
    """As the main loop does, with the bot for a player."""
    world = run.world
    while not world.outcome and world.tick < until:
        bot.play(world)
        world.step()
        world.take_events()
        run.update()
    return run


def make_newer(path):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 99, "data": "who knows"}))
    return path.read_bytes()


def with_mod(**numbers):
    """The installed content and a plugin with a plant and a zombie."""

    @hookimpl
    def pvz_register_content(registry):
        registry.add(replace(installed().plants["peashooter"], id="leek", name="Leek", **numbers))
        registry.add(replace(installed().zombies["conehead"], id="chef", name="Chef"))

    return Content({"kitchen": SimpleNamespace(pvz_register_content=pvz_register_content)})
