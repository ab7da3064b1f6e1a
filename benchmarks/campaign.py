"""Draws on crowded boards, a large horde, loading in steps, the longest frame, and the campaign's memory.

python benchmarks/campaign.py [draws horde steps freeze memory]

The exit status is 1 if a target is missed. `horde` runs on Mesa's null driver.
"""

import gc
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import cycle
from pathlib import Path

import usage

from pvz.backends.desktop.storage import BackgroundFolder
from pvz.core import KeyEvent, Renderer, RenderQueue, open_renderer
from pvz.game import COLUMNS, SCREEN, App, Content, Kit, World, level_loading
from pvz.game.app.loop import Play
from pvz.game.audio.system import Audio
from pvz.game.storage import Store
from pvz.plugins.bot import moves as bot
from pvz.plugins.bot.deck import choose_cards

FRAME = 1 / 60
LONGEST_LEVEL = 150_000  # ticks
# A level of each stage, and those that draw something of their own.
CROWDED = ("1-9", "2-9", "3-9", "4-9", "4-10", "5-9", "5-10")


def open_app(renderer, content, store=None):
    return App(renderer, content, Audio(content), store)


def frame(app, queue, seconds=FRAME):
    app._update(seconds)
    queue.clear()
    app.draw(queue)
    stats = app.renderer.draw(queue)
    app.renderer.present()
    return stats


class Siege:
    """A level with every cell planted and a crowd that stays the same size, for as long as it runs."""

    def __init__(self, content, level, zombies):
        self.world = world = World.start(content, content.level(level), 1)
        self.size, self.spawned = zombies, 0
        lasting = [kind for kind in content.plants.values() if kind.listed and kind.width == 1]
        lasting = [kind for kind in lasting if hasattr(kind, "cycle") or kind.health > 300]
        bases = [kind for kind in content.plants.values() if kind.slot == "base"]
        kinds = cycle(lasting)
        for row in world.level.rows:
            for column in range(COLUMNS):
                if world.terrain[row] != "soil" and not world.plants_at(row, column):
                    base = next(kind for kind in bases if world.terrain[row] in kind.terrain)
                    world.plant(base.id, row, column)
                world.plant(next(kinds).id, row, column)
        self.cast = cycle(
            kind for kind in content.zombies.values() if kind.listed and "wide" not in kind.traits
        )
        self.refill()

    def refill(self):
        world = self.world
        for zombie in [each for each in world.zombies if each.x < 60]:
            world.remove(zombie)
        while len(world.zombies) < self.size:
            self.spawned += 1
            kind, row = next(self.cast), self.spawned % world.stage.rows
            if world.terrain[row] in kind.terrain:
                world.spawn(kind.id, row, 380 + self.spawned * 37 % 380)

    def step(self):
        self.refill()
        self.world.step()


def draws():
    content, met = Content(), True
    with Renderer(content.plugins, SCREEN, headless=True) as renderer:
        app, queue = open_app(renderer, content), RenderQueue()
        for level in CROWDED:
            siege = Siege(content, level, 60)
            app.show("play", world=siege.world, step=siege.step)
            app._update(1)  # fades out
            app._update(1)  # and in
            for off, limit in (((), 8), (("layers", "damage"), 4)):
                renderer.switch(off=off)
                stats = [frame(app, queue) for _ in range(80)][20:]
                most = max(each.draw_calls for each in stats)
                uploads = sum(each.texture_uploads for each in stats)
                print(
                    f"{level:>4} off={','.join(off) or 'nothing':13} {stats[-1].sprites} sprites, at most "
                    f"{most} draws (limit {limit}), {uploads} texture uploads in {len(stats)} frames",
                    flush=True,
                )
                met &= most <= limit and not uploads
    return met


def horde():
    if os.environ.get("GALLIUM_NOOP") != "true":
        command, environment = [sys.executable, __file__, "horde"], {**os.environ, "GALLIUM_NOOP": "true"}
        return subprocess.run(command, env=environment, check=False).returncode == 0
    content, seconds = Content(), {30: [], 300: []}
    with Renderer(content.plugins, SCREEN, "instanced", headless=True) as renderer:
        app, queue = open_app(renderer, content), RenderQueue()
        for size in [*seconds] * 3:
            siege = Siege(content, "endless-pool", size)
            app._close()
            app.show("play", world=siege.world, step=siege.step)
            for count in range(150):
                began = time.process_time()
                frame(app, queue)
                seconds[size] += [time.process_time() - began] if count >= 30 else []
    few, many = (1000 * statistics.mean(own) for own in seconds.values())
    print(f"a frame: {few:.2f} ms with 30 zombies, {many:.2f} ms with 300: {many / few:.1f}x (limit 10)")
    return many <= 10 * few


def steps():
    """With an empty cache, a level's art is loaded for 1920x1080, then made again for a smaller window."""
    content, queue, longest = Content(), RenderQueue(), 0
    with (
        tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"],
        Renderer(content.plugins, SCREEN, headless=True, fit="expand", window=(1920, 1080)) as renderer,
    ):
        kit = Kit(renderer)
        loading = level_loading(kit, World.start(content, content.level("1-10")))
        for name, advance in (("loading", loading.advance), ("resizing", partial(kit.art.rescale, 1.5))):
            times, done = [], False
            while not done:
                began = time.thread_time()
                done = advance(0.012)
                renderer.draw(queue)  # which uploads
                times.append(1000 * (time.thread_time() - began))
            print(f"{name}: {sum(times) / 1000:.1f} s in {len(times)} frames of at most {max(times):.0f} ms")
            longest = max(longest, *times)
    del os.environ["XDG_CACHE_HOME"]
    return longest <= 100


class Tour:
    """Drives the real loop, and notes the processor time of the longest frame that each screen had."""

    def __init__(self, app):
        self.app, self.longest, self.frames = app, {}, 0
        self._queue = RenderQueue()
        self._timed(partial(app.show, "title"))
        self._play = Play(app)

    def _timed(self, work):
        began = time.thread_time()
        work()
        name = self.app.screens[-1].id
        self.longest[name] = max(self.longest.get(name, 0), 1000 * (time.thread_time() - began))

    def frame(self, act=None, seconds=FRAME):
        def work():
            if act:
                act()
            self._play.update(seconds)
            self._queue.clear()
            self._play.draw(self._queue)
            self.app.renderer.draw(self._queue)
            self.app.renderer.present()

        self.frames += 1
        self._timed(work)

    def do(self, act=None):
        """Then wait until a screen has faded in."""
        self.frame(act)
        while self.app.fade or self.app.progress is not None:
            self.frame(seconds=0.05)

    def press(self, *keys):
        for key in keys:
            self.do(partial(self._play.handle, KeyEvent(key, True)))

    def win(self):
        """The bot plays, untimed, between frames that are a second of the game apart."""
        world = self.app.screens[0].match.world
        while not world.over:
            for _ in range(100):
                bot.play(world)
                world.step()
            self.frame()
        assert world.outcome == "won", world.level.id
        for _ in range(15):
            self.frame(seconds=0.1)


def freeze():
    """From a start with an empty cache, by way of the menus, to the end of 1-10, at 1920x1080."""
    content = Content()
    with (
        tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"],
        tempfile.TemporaryDirectory() as folder,
        Store(BackgroundFolder(Path(folder))) as store,
        open_renderer(SCREEN, headless=True, needs=(), fit="expand", window=(1920, 1080)) as renderer,
    ):
        app = open_app(renderer, content, store)
        app.seed, app._stepwise = 1, True
        gc.freeze()
        tour = Tour(app)
        tour.do()
        for name in ("options", "almanac"):
            tour.do(partial(app.push, name))
            for _ in range(60):
                tour.frame()
            tour.press("escape")
        for name in ("modes", "levels"):
            tour.do(partial(app.show, name))
        for number in range(1, 11):
            tour.press("enter")
            while app.screens[-1].id == "cutscene":
                tour.press("escape")
            if app.screens[-1].id == "chooser":
                tour.do(partial(app.screens[-1].start, choose_cards(content, content.level(f"1-{number}"))))
            tour.win()
            tour.press("enter")
            while app.screens[-1].id == "cutscene":
                tour.press("escape")
        assert "1-10" in app.profile.won
        app._close()
    del os.environ["XDG_CACHE_HOME"]
    gc.enable()
    print(", ".join(f"{name} {most:.0f}" for name, most in tour.longest.items()))
    print(f"the longest of {tour.frames} frames: {max(tour.longest.values()):.0f} ms (limit 100)")
    return max(tour.longest.values()) <= 100


def memory():
    """The bot plays each level to its end, with saves. One frame is drawn for each five seconds of play."""
    content, late = Content(), []
    with (
        tempfile.TemporaryDirectory() as folder,
        Store(BackgroundFolder(Path(folder))) as store,
        Renderer(content.plugins, SCREEN, headless=True) as renderer,
    ):
        app, queue = open_app(renderer, content, store), RenderQueue()
        levels = [level for level in map(content.level, content.levels) if "endless" not in level.parts]
        for level in levels:
            world = World.start(content, level, 1, choose_cards(content, level))
            app.show("play", world=world)
            for _ in range(6):
                frame(app, queue, 0.1)
            images = set(renderer.images)
            while not world.outcome and world.tick < LONGEST_LEVEL:
                for _ in range(500):
                    bot.play(world)
                    world.step()
                frame(app, queue)
            late += [level.id] * (set(renderer.images) != images)
            print(
                f"{level.id:>4} {world.outcome} at {world.tick}: {len(images)} images, {usage.peak():.0f} MB",
                flush=True,
            )
        app._close()
    print(f"{len(levels)} levels: {usage.peak():.0f} MB at the peak (limit 500)")
    print(f"levels that loaded art in play: {' '.join(late) or 'none'}")
    return usage.peak() < 500 and not late


if __name__ == "__main__":
    cases = {case.__name__: case for case in (draws, horde, steps, freeze, memory)}
    results = [cases[name]() for name in sys.argv[1:] or ("memory", "draws", "horde", "steps", "freeze")]
    sys.exit(not all(results))
