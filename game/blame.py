"""Works out which plugin an exception came from, and leaves a log of it."""

import os
import platform
import time
import traceback
from pathlib import Path
from types import FrameType

from pvz.core.errors import Unsupported
from pvz.core.files import is_installed
from pvz.core.plugins import Plugin, describe_error
from pvz.game.rules.catalogue import Catalogue
from pvz.game.words import joined, phrase


def culprit(content: Catalogue, error: BaseException) -> Plugin | None:
    """The outside plugin or mod whose code, thing or file was at work. It costs nothing until needed."""
    if isinstance(error, Unsupported | KeyboardInterrupt):
        return None
    outsiders = [each for each in content.plugins.all if each.loaded and not each.built_in]
    for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
        for is_its in (_runs_its_code, _runs_its_thing):
            if found := next((each for each in outsiders if is_its(each, frame)), None):
                return found
    return next((each for each in outsiders if any(name in str(error) for name in _art_of(each))), None)


def report(content: Catalogue, plugin: Plugin, error: BaseException, folder: Path) -> str:
    """Write a log under `folder`, and give the words for the player."""
    log = folder / "logs" / f"{time.strftime('%Y%m%d-%H%M%S')}.log"
    loaded = [f"  {each.name} {each.version} ({each.source})" for each in content.plugins.all if each.loaded]
    heading = [f"plugin {plugin.name!r} failed on Python {platform.python_version()}, with:", *loaded, "", ""]
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write("\n".join(heading) + "".join(traceback.format_exception(error)))
        where = phrase("The log is {path}", path=log)
    except OSError as trouble:
        where = phrase("The log could not be written to {path}: {cause}", path=log, cause=trouble.strerror)
    return joined("\n", (f"plugin {plugin.name!r} failed: {' '.join(describe_error(error).split())}", where))


def _runs_its_code(plugin: Plugin, frame: FrameType) -> bool:
    module = plugin.source.partition(":")[0]
    return bool(module) and f"{frame.f_globals.get('__name__')}.".startswith(f"{module}.")


def _runs_its_thing(plugin: Plugin, frame: FrameType) -> bool:
    subject = frame.f_locals.get("self")
    things = (*plugin.added.values(), *plugin.changed.values())
    return any(thing is subject or thing is type(subject) for thing in things)


def _art_of(plugin: Plugin) -> list[str]:
    """The starts of its files' paths. A rig's drawing has the rig's name, and its other files lie near."""
    arts = [getattr(thing, "art", None) for thing in (plugin.added | plugin.changed).values()]
    paths = [art for art in arts if isinstance(art, Path)]
    return [f"{art.with_suffix('')}." if is_installed(art) else f"{art.parent}{os.sep}" for art in paths]
