"""Reads one gettext catalogue, and refuses whatever in it could go wrong in play."""

from __future__ import annotations

import gettext
import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, NamedTuple

from pvz.core.errors import PvzError, unknown_name
from pvz.core.files import read_text
from pvz.game.rules.level import MAX_TEXT
from pvz.game.rules.toml_file import one_error

if TYPE_CHECKING:
    import polib

MAX_CHARACTERS = 2_000_000
MAX_TRANSLATION = 2 * MAX_TEXT
# polib takes the first and last characters for quotes, whatever they are.
_LINE = re.compile(r'\s*(#.*|(msg(ctxt|id|id_plural|str|str\[\d\])\s+)?"([^"\\]|\\.)*")?\s*')
_PLURAL_FORMS = re.compile(r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?\s*")
_EXAMPLE = "Plural-Forms: nplurals=2; plural=(n != 1);"


class Entry(NamedTuple):
    forms: tuple[str, ...]
    rule: Callable[[int], int] | None = None  # which of them a count takes

    def form(self, count: object) -> str:
        try:
            return self.forms[self.rule(abs(count)) if self.rule and isinstance(count, int) else 0]
        except (ArithmeticError, IndexError):  # a rule cannot be tried on every count beforehand
            return self.forms[-1]


def parse(path: Path) -> polib.POFile:
    import polib  # only now, since English needs none of this

    text = unicodedata.normalize("NFC", read_text(path))
    if len(text) > MAX_CHARACTERS:
        raise PvzError(f"{path}: a catalogue may have at most {MAX_CHARACTERS:,} characters")
    for number, line in enumerate(text.splitlines(), 1):
        if not _LINE.fullmatch(line):
            fix = 'write msgid "..." or msgstr "...", in straight quotes, with \\" for a quote inside'
            raise PvzError(f"{path}: {line.strip()[:80]!r} is not gettext; {fix} (line {number})")
    try:
        return polib.pofile(text + "\n", encoding="utf-8", wrapwidth=0)
    except OSError as error:
        line = "".join(re.findall(r" \(line \d+\)", str(error)))
        raise PvzError(f"{path}: each msgid needs its msgstr after it{line}") from None


def read(path: Path) -> dict[str, Entry]:
    """The translations by their English. Those that are empty or marked fuzzy are left out."""
    catalogue, entries, mistakes = parse(path), dict[str, Entry](), list[str]()
    given = [each for each in catalogue if each.translated()]
    count, rule = _plural_rule(catalogue, path) if any(each.msgid_plural for each in given) else (1, None)
    for each in given:
        forms = tuple(each.msgstr_plural[form] for form in sorted(each.msgstr_plural)) or (each.msgstr,)
        faults = list(_faults(each, forms, count if each.msgid_plural else 1))
        if each.msgid in entries and entries[each.msgid].forms != forms:
            faults.append("is translated twice; keep one")
        mistakes += (f"{path}: {each.msgid[:60]!r} {fault} (line {each.linenum or 1})" for fault in faults)
        entries[each.msgid] = Entry(forms, rule if each.msgid_plural else None)
    if mistakes:
        raise one_error(list(dict.fromkeys(mistakes)), path)
    return entries


def plural_count(catalogue: polib.POFile) -> int | None:
    found = _PLURAL_FORMS.fullmatch(catalogue.metadata.get("Plural-Forms", ""))
    return int(found[1]) if found else None


def _plural_rule(catalogue: polib.POFile, path: Path) -> tuple[int, Callable[[int], int]]:
    """How many forms its plurals have, and which a count takes."""
    found = _PLURAL_FORMS.fullmatch(catalogue.metadata.get("Plural-Forms", ""))
    try:
        if found and {*map(rule := gettext.c2py(found[2].strip()), range(200))} <= {*range(int(found[1]))}:
            return int(found[1]), rule
    except (ValueError, ArithmeticError):
        pass
    raise PvzError(f"{path}: its header needs the language's rule for plurals, such as {_EXAMPLE!r}")


def placeholders(template: str) -> set[str]:
    """Each as it is written, braces and all. Raises `ValueError` for a stray brace."""
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, conversion in Formatter().parse(template)
        if name is not None
    }


def _faults(entry: polib.POEntry, forms: tuple[str, ...], count: int) -> Iterator[str]:
    """A translation has only its English's placeholders, so it can reach nothing else through them."""
    if len(forms) != count:
        yield f"has {len(forms)} forms, but needs {count}"
    if max(map(len, forms)) > MAX_TRANSLATION:
        yield f"has a translation of over {MAX_TRANSLATION:,} characters"
    try:
        known = placeholders(entry.msgid)
    except ValueError:
        return  # a name with a brace in it, which is never filled in
    optional = {"{count}"} if entry.msgid_plural else set()
    for form in forms:
        try:
            used = placeholders(form)
        except ValueError:
            yield "has a translation with a stray { or }"
            continue
        yield from (
            f"has an {unknown_name('placeholder', each[:40], known)}" for each in used - known - optional
        )
        yield from (f"has a translation without {each}" for each in sorted(known - used - optional))
