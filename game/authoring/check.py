"""`pvz plugins check`: finds what would go wrong with a plugin or mod before a player does."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path

from pvz.core import Art, Puppets, PvzError, Renderer, RenderQueue, Unsupported, conformance
from pvz.core.art.rig import load_rig
from pvz.core.cells import Pixels
from pvz.core.conformance.pictures import assert_same
from pvz.core.files import noting_files
from pvz.core.images import Images
from pvz.core.plugins import Key, describe_error
from pvz.core.selection import AUTOMATIC, SOFTWARE
from pvz.game.audio.layers import finish
from pvz.game.audio.synth import render_sound, render_tune
from pvz.game.authoring import bouts, subjects, trials
from pvz.game.authoring.showing import DRAWN, Viewer
from pvz.game.authoring.subjects import PROJECT, Subject
from pvz.game.content import Content
from pvz.game.drawing import Drawing
from pvz.game.languages import shelf
from pvz.game.mods.numbers import faults
from pvz.game.mods.values import type_faults
from pvz.game.rules.entity import Thing
from pvz.game.rules.level import LevelFile
from pvz.game.view.scenery import Scenery

REFERENCE = "naive"
# Each drawn game keeps its art loaded, so a renderer takes only so many.
_GAMES_A_RENDERER = 8


def check_plugins(
    path: Path, mods: Iterable[Path], disabled: Collection[str], drawing: Drawing, say: Callable[[str], None]
) -> list[str]:
    """The findings, each as "file: what is wrong; the fix". `say` gets progress and advice."""
    try:
        content, found = subjects.load(path, mods, disabled)
    except subjects.NoEntryPoint as error:
        return [str(error)]
    findings: list[str] = []
    for subject in found:
        check = _Check(content, subject, say)
        check.run(drawing)
        findings += map(subject.mod.retold, check.findings) if subject.mod else check.findings
        findings += (
            f"{path / PROJECT}: {file} would not be installed; list it under [tool.setuptools.package-data]"
            for file in subjects.unpackaged(path, check.files)
        )
    return [line.replace(f"{Path.cwd()}{os.sep}", "") for line in dict.fromkeys(findings)]


def _draw_art(path: Path, sort: str) -> None:
    """As the game will, but without a renderer."""
    art = Art(Images())
    if sort == "stage":
        scenery = Scenery(art, path)
        scenery.loading(scenery.bounds).finish()
    else:
        puppets = Puppets(art)
        for clip in puppets.durations(path):
            puppets.clip(path, clip)


class _Check:
    def __init__(self, content: Content, subject: Subject, say: Callable[[str], None]) -> None:
        self.content, self.subject, self.say = content, subject, say
        self.things = subject.plugin.added | subject.plugin.changed
        self.findings: list[str] = []
        self.files: set[Path] = set()  # the data that it reads
        self._catalogues = shelf.catalogues_in(subject.plugin.folder) if subject.plugin.folder else []
        self._faulty: set[Key] = set()
        self._open: set[str] = set()  # levels that a player can come to

    def run(self, drawing: Drawing) -> None:
        if not self._loads():
            return
        self._read_catalogues()
        self._step("numbers and art", self.things, self._inspect)
        # A game would only run into the same mistakes again, in other words.
        if self.findings:
            return
        self._step("short games, saved and resumed", self._sound(trials.PLAYED), self._play)
        self._step("sounds made", self._sound(("sound", "tune")), self._hear)
        self._step("the conformance suite", self._sound(("backend",)), self._conform)
        if not self.findings:
            keys = self._sound(DRAWN)
            for first in range(0, len(keys), _GAMES_A_RENDERER):
                self._draw(keys[first : first + _GAMES_A_RENDERER], drawing)

    def _loads(self) -> bool:
        plugin, home = self.subject.plugin, self.subject.home
        if plugin.failure and self.subject.mod:
            self.findings += str(plugin.failure).splitlines()
        elif plugin.failure:
            fix = "" if isinstance(plugin.failure, PvzError) else "; correct this, or the plugin is left out"
            self.findings.append(f"{self.subject.line_of(plugin.failure) or home}: {plugin.error}{fix}")
        elif not (self.things or self._catalogues):
            fix = "put a file into plants/ or levels/" if self.subject.mod else "call registry.add in a hook"
            self.findings.append(f"{home}: it adds nothing; {fix}")
        else:
            self.say(f"{plugin.name}: hooks and ids: {len(self.things)} checked")
        return not self.findings

    def _read_catalogues(self) -> None:
        for file in self._catalogues:
            self.files.add(file)
            try:
                shelf.check(file)
            except PvzError as error:
                self.findings += str(error).splitlines()

    def _sound(self, sorts: Collection[str]) -> list[Key]:
        return [key for key in self.things if key[0] in sorts and key not in self._faulty]

    def _step(self, title: str, keys: Collection[Key], check: Callable[[Key], None]) -> None:
        for key in keys:
            with self._trying(key):
                check(key)
        if keys:
            self.say(f"{self.subject.plugin.name}: {title}: {len(keys)} checked")

    @contextmanager
    def _trying(self, key: Key) -> Iterator[None]:
        try:
            yield
        except (Unsupported, KeyboardInterrupt):
            raise
        except BaseException as error:
            line = self.subject.line_of(error)
            fix = "" if isinstance(error, PvzError) else f"; correct {'this line' if line else 'its fields'}"
            for words in describe_error(error).splitlines():
                self._find(key, words + fix, line)

    def _find(self, key: Key, words: str, line: str | None = None) -> None:
        self._faulty.add(key)
        place = line or self.subject.file_of(key, self.content)
        self.findings.append(f"{place}: {key[0]} {key[1]}: {words.removeprefix(f'{place}: ')}")

    def _inspect(self, key: Key) -> None:
        thing = self.things[key]
        if isinstance(thing, LevelFile):
            self.files.add(thing.path)
            self._check_unlocking(thing.id)
        if isinstance(thing, Thing) and not self.subject.mod:  # a mod's were checked as it loaded
            for fault in [*type_faults(thing)] or faults(thing, self.content):
                self._find(key, fault)
        names = [each.name for each in fields(thing)] if isinstance(thing, Thing) else ["rig"]
        for art in (getattr(thing, name, None) for name in names):
            if isinstance(art, Path) and not art.exists():
                self._find(key, f"there is no file {art}; add it, or correct the path")
            elif isinstance(art, Path):
                with noting_files() as files:
                    _draw_art(art, key[0])
                self.files |= files

    def _check_unlocking(self, name: str) -> None:
        chain = {name: None}
        while (name := self.content.level(name).after or "") and name not in chain and name not in self._open:
            chain[name] = None
        if name in chain:
            names = " > ".join([*chain, name])
            raise PvzError(f"after: it can never be unlocked, since these wait for each other: {names:.200}")
        self._open.update(chain)

    def _play(self, key: Key) -> None:
        if actions := trials.play(self.content, key):
            art = self.things[key].art
            if missing := sorted(actions - load_rig(art).clips.keys()):
                self.say(f"note: {art.name} has no clip {', '.join(missing)}, so it shows idle instead")
        if key[0] == "level":
            world = trials.play_out(self.content, key)
            if not world.had_zombies:
                self.say(f"note: no zombie came in level {key[1]}, so it may never end")

    def _hear(self, key: Key) -> None:
        thing = self.things[key]
        finish(render_sound(thing) if key[0] == "sound" else render_tune(thing))

    def _conform(self, key: Key) -> None:
        for result in conformance.run(self.content.plugins, key[1]):
            if result.failure:
                self._find(key, f"{result.name}: {result.failure}; see `pvz conform {key[1]}`")

    def _draw(self, keys: list[Key], drawing: Drawing) -> None:
        """The same queues go to every backend, so any difference is the drawing's."""
        with replace(drawing, backend=REFERENCE).open(self.content, headless=True) as renderer:
            frames: list[tuple[Key, RenderQueue, Pixels]] = []
            viewer = None
            for key in keys:
                with self._trying(key):
                    viewer = viewer or Viewer(renderer, self.content)
                    self._watch_bouts(viewer, key)
                    for queue in viewer.samples(key):
                        renderer.draw(queue)
                        frames.append((key, queue, renderer.read_pixels()))
            drawn = [reference := renderer.backend]  # with no GL, that is `software`
            others = (*AUTOMATIC, SOFTWARE) if renderer.gl else ()
            for backend in [drawing.backend] if drawing.backend else others:
                if backend != reference and self._switch(renderer, backend, drawing.strict):
                    drawn.append(backend)
                    for key, queue, expected in frames:
                        with self._trying(key):
                            self._compare(renderer, queue, expected, reference)
        self.say(f"{self.subject.plugin.name}: drawn on {', '.join(drawn)}: {len(keys)} checked")

    def _watch_bouts(self, viewer: Viewer, key: Key) -> None:
        for bout in bouts.bouts_of(self.content, key):
            for _ in viewer.watch(bouts.start(self.content, bout), bouts.TICKS, every=50):
                pass

    def _switch(self, renderer: Renderer, backend: str, strict: bool) -> bool:
        try:
            renderer.switch(backend)
        except Unsupported as error:
            if strict:
                raise
            self.say(f"note: not drawn on {backend}: {error}")
        return renderer.backend == backend

    def _compare(self, renderer: Renderer, queue: RenderQueue, expected: Pixels, reference: str) -> None:
        fix = "draw only what every backend can"
        try:
            renderer.draw(queue)
            assert_same(renderer.read_pixels(), expected)
        except (AssertionError, Unsupported) as error:
            raise PvzError(f"{renderer.backend} differs from {reference}: {error}; {fix}") from None
