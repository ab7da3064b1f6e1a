"""Writes a catalogue for a translator to fill in, keeping whatever is already in it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import polib

from pvz.core.folder import write_file
from pvz.game.authoring.wording import Message
from pvz.game.languages import po

_NO_RULE = "nplurals=INTEGER; plural=EXPRESSION;"  # as gettext leaves it for the translator


def translations_in(files: Iterable[Path]) -> tuple[dict[str, polib.POEntry], str]:
    """What these catalogues translate, and their rule for plurals."""
    catalogues = [po.parse(file) for file in files]
    rules = (each.metadata.get("Plural-Forms", _NO_RULE) for each in catalogues)
    entries = {entry.msgid: entry for each in catalogues for entry in each.translated_entries()}
    return entries, next((rule for rule in rules if rule != _NO_RULE), _NO_RULE)


def updated(
    path: Path, code: str, messages: Iterable[Message], known: Mapping[str, polib.POEntry], rule: str
) -> polib.POFile:
    """The `messages` in order, filled in from `known` where it has nothing yet, then its other entries."""
    catalogue = po.parse(path) if path.exists() else polib.POFile(wrapwidth=0)
    catalogue.metadata = {
        "Project-Id-Version": path.resolve().parents[1].name,
        "Language": code,
        "MIME-Version": "1.0",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": rule,
        **catalogue.metadata,
        "Content-Type": "text/plain; charset=UTF-8",
    }
    count = po.plural_count(catalogue) or 2
    old = {entry.msgid: entry for entry in catalogue if entry.msgstr or any(entry.msgstr_plural.values())}
    catalogue.clear()
    for message in messages:
        own = old.pop(message.english, None)
        catalogue.append(_entry(message, own or known.get(message.english) or polib.POEntry(), count))
    catalogue.extend(old.values())
    return catalogue


def save(catalogue: polib.POFile, path: Path) -> None:
    with suppress(OSError):  # writing then says why
        path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, str(catalogue).encode())


def _entry(message: Message, given: polib.POEntry, count: int) -> polib.POEntry:
    forms = [*given.msgstr_plural.values()] or [given.msgstr]
    changed = bool(message.many) != bool(given.msgid_plural) and any(forms)
    forms += [""] * (count - len(forms))
    return polib.POEntry(
        msgid=message.english,
        msgid_plural=message.many,
        msgstr="" if message.many else forms[0],
        msgstr_plural=dict(enumerate(forms)) if message.many else {},
        comment=message.tip,
        tcomment=given.tcomment,
        occurrences=[(message.place, "")] if message.place else [],
        flags=["fuzzy"] * (changed or given.fuzzy) + ["python-brace-format"] * message.is_template,
    )
