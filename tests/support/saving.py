"""What the tests of saves and replays share."""

import errno
import json
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from click.testing import CliRunner

from pvz.core import hookimpl
from pvz.core.storage import Storage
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


class Killed(BaseException):
    pass


class Blobs(Storage):
    """Storage as a browser has it: no files and no threads."""

    folder = Path("browser")

    def __init__(self, blobs=None):
        self.blobs = dict(blobs or {})
        self.claims = set()
        self.deferred = []
        self.full = False
        self.unreadable = ()  # the ends of names
        self.changes_left = float("inf")  # until it is killed

    def read(self, name):
        self._check_access(name)
        return self.blobs.get(name)

    def write(self, blobs):
        if self.full and blobs:
            raise OSError(errno.ENOSPC, "the storage is full")
        for name, data in blobs.items():
            self.delete(name)  # so that it goes last
            self.blobs[name] = data

    def list(self, prefix):
        self._check_access(prefix)
        under = (name.removeprefix(prefix) for name in self.blobs if name.startswith(prefix))
        return {prefix + "".join(name.partition("/")[:2]): time for time, name in enumerate(under)}

    def delete(self, name):
        self.changes_left -= 1
        if self.changes_left < 0:
            raise Killed
        self.blobs.pop(name, None)

    def claim(self, name, seconds=0):
        if name in self.claims:
            return None
        self.claims.add(name)
        held = {name}
        return lambda: (self.claims.difference_update(held), held.clear())

    def defer(self, work):
        self.deferred.append(work)

    def wait(self):
        while self.deferred:
            self.deferred.pop(0)()

    def _check_access(self, name):
        if name.endswith(self.unreadable):
            raise PermissionError(errno.EACCES, "Permission denied")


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
