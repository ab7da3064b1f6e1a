"""Finds the words that a plugin, a mod or the game itself shows to players."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from pvz.core.errors import PvzError
from pvz.core.plugins import Plugin
from pvz.game.languages.shelf import GAME
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.entity import Thing
from pvz.game.words import Phrase

_TIP = "# Translators:"
# Sorts whose names only their authors see.
_UNSEEN = ("projectile", "pickup", "mower", "status", "armour", "fusion", "card_type")
# Of content that is not a `Thing`.
_FIELDS = ("name", "about", "label", "caption", "intro", "note")


class Message(NamedTuple):
    english: str
    many: str = ""  # its plural
    place: str = ""  # the file that it is in
    tip: str = ""  # for translators
    is_template: bool = False


def of_game() -> list[Message]:
    return distinct(_in_code(GAME))


def of_plugin(plugin: Plugin, content: Catalogue) -> list[Message]:
    """Its content's names and descriptions, then the `phrase` and `plural` calls of its code."""
    found = [Message(plugin.about, tip="what this mod is")]
    for (sort, name), thing in (plugin.added | plugin.changed).items():
        texts = _texts_of(content.level(name) if sort == "level" else thing, sort)
        found += (Message(text, tip=f"{sort} {name}") for text in texts if not isinstance(text, Phrase))
    return distinct([*found, *(_in_code(plugin.folder) if plugin.folder else ())])


def _texts_of(thing: Any, sort: str) -> Iterable[str]:
    if isinstance(thing, Thing):
        return () if sort in _UNSEEN else thing.wording()
    if sort in ("backend", "platform", "scene", "bot", "sort"):
        return ()
    texts = [getattr(thing, field, "") for field in _FIELDS]
    texts += [thing.gift.capitalize()] if sort == "level" else []
    return [text for text in texts if isinstance(text, str)]


def _in_code(folder: Path) -> Iterator[Message]:
    for file in sorted(folder.rglob("*.py")):
        source = file.read_bytes()
        if b"phrase(" in source or b"plural(" in source:
            lines, place = source.decode(errors="replace").splitlines(), file.relative_to(folder).as_posix()
            try:
                tree = ast.parse(source)
            except (SyntaxError, ValueError) as error:
                raise PvzError(f"{file}: {error}") from None
            calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
            for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
                if forms := _forms(call):
                    tip = lines[max(call.lineno - 2, 0)].partition(_TIP)[2].strip()
                    yield Message(forms[0], "".join(forms[1:]), place, tip, bool(call.keywords or forms[1:]))


def _forms(call: ast.Call) -> list[str]:
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
    given = call.args[: {"phrase": 1, "plural": 2}.get(name, 0)]
    return [each.value for each in given if isinstance(each, ast.Constant) and isinstance(each.value, str)]


def distinct(messages: Iterable[Message]) -> list[Message]:
    """Without those that only lay out other words, such as "{won}/{count}"."""
    first: dict[str, Message] = {}
    for each in messages:
        own = (part[0] for part in Formatter().parse(each.english)) if each.is_template else each.english
        if "".join(own).strip(" \n/+") and (each.many or each.english not in first):
            first[each.english] = each
    return list(first.values())
