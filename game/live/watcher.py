"""`pvz --watch`: takes up each change to a mod or a level file while it plays."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from pvz.core.errors import PvzError, warn
from pvz.game.app.application import App
from pvz.game.app.match import Match
from pvz.game.content import Content
from pvz.game.live.library import Library
from pvz.game.mods.archive import is_litter
from pvz.game.mods.folder import USER_FOLDER, Mod
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.level import Level
from pvz.game.rules.world import World

POLL_SECONDS = 0.3


class Watcher(Library):
    """Mods load from copies, since art is read as it is shown and an editor may have spoilt it by then."""

    def __init__(
        self,
        app: App,
        content: Content,
        data: Path,
        named: Sequence[Path],
        disabled: Collection[str],
        level: str | None,
    ) -> None:
        super().__init__(app, content, data, named, disabled)
        self._level_file = Path(level) if level and level not in content.levels else None
        self._file_level = content.level(self._level_file) if self._level_file else None
        self._watched = [data / USER_FOLDER, *named, *filter(None, [self._level_file])]
        self._copies = Path(tempfile.mkdtemp(prefix="pvz-watch-")).resolve()
        atexit.register(shutil.rmtree, self._copies, ignore_errors=True)
        self._seen = self._loaded = self._stamps()
        self._due = 0.0
        self.refresh()

    def _found(self) -> list[Mod]:
        return [self._copy(mod) for mod in super()._found()]

    def _copy(self, mod: Mod) -> Mod:
        try:
            copy = Path(tempfile.mkdtemp(dir=self._copies), mod.name)
            mod.copy_to(copy)
        except (PvzError, OSError) as error:
            return replace(mod, failure=str(error))
        return Mod(copy, mod.shown)

    def _stamps(self) -> dict[str, tuple[int, int]]:
        stamps = {}
        for root in self._watched:
            files = [str(root)]
            for folder, inner, names in os.walk(root):
                inner[:] = [name for name in inner if not is_litter(name)]
                files += (os.path.join(folder, name) for name in names if not is_litter(name))  # noqa: PTH118
            for file in filter(os.path.isfile, files):
                try:
                    status = Path(file).stat()
                except OSError:  # an editor has just replaced it
                    continue
                stamps[file] = status.st_mtime_ns, status.st_size
        return stamps

    def _update(self) -> None:
        app = self._app
        app.wake()
        if app.now < self._due or app._next:
            return
        self._due, before, self._seen = app.now + POLL_SECONDS, self._seen, self._stamps()
        # Only once the files have held still, or one that is half written would show as a mistake.
        if self._seen == before != self._loaded:
            self._loaded = self._seen
            try:
                self._reload()
                self.error = ""
            except PvzError as error:
                self.error = str(error)
                warn(self.error)

    def _reload(self) -> None:
        content, app = self._load(self._found()), self._app
        known = {each.source: each.error for each in self.content.plugins.all}
        if errors := [
            each.error for each in content.plugins.all if each.error and not known.get(each.source)
        ]:
            raise PvzError("\n".join(errors))
        file_level = content.level(self._level_file) if self._level_file else None
        match = getattr(app.screens[0], "match", None)
        if not isinstance(match, Match):
            app.show("title")
        elif match.run:
            self._play_on(match, content, file_level)
        self.content, self._file_level = content, file_level

    def _play_on(self, match: Match, content: Catalogue, file_level: Level | None) -> None:
        """New numbers and art take over in mid-game. A level that changed, or is over, starts again."""
        app, world = self._app, match.world
        assert app.profile and match.run
        old: Level | None
        if self._file_level and world.level.id == self._file_level.id:
            old, new = self._file_level, file_level
        else:
            old, new = (each._if_playable(world.level.id) for each in (world.content, content))
        if new and (new != old or world.over):
            new = app.profile.equip(content, new)
            offered = [kind.id for kind in content.offered(new)]
            kept = [name for name in world.chosen if name.rpartition(":")[2] in offered][: new.slots]
            had_choice = len(offered) > new.slots
            started = World.start(content, new, world.seed, kept if kept and had_choice else None)
            match.run.give_way()
            app.show("play", world=started)
        elif not world.over:
            match.run.close()
            if saved := app.profile.saved_game(world.level):
                run = app.profile.resume(content, saved)
                app.show("play", world=run.world, run=run, paused=False)
