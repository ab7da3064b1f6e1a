"""Tells whether two games were played by the same rules, and if not, which plugins differ.

A digest covers every field of a plugin's kinds, and those fields come and go with the kernel. So digests
are compared only within one version of pvz. Across versions, outside plugins are compared by their own
versions, and the built-in ones are trusted to play as they did, which the stored samples check.
"""

import dataclasses
import hashlib
import json
from collections.abc import Mapping
from pathlib import PurePath

from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.entity import Thing
from pvz.game.words import phrase

_GAME = "pvz"
_BUILT_IN = "built-in"
_LOOKS = ("name", "about", "art")
# Version 0.1.0 noted neither itself nor which plugins were its own.
_FIRST_VERSION = "0.1.0"
_FIRST_BUILT_INS = ("modes", "plants", "shop", "stages", "zombies")


def fingerprint(content: Catalogue) -> dict[str, str]:
    """The version of pvz, and for each plugin that adds rules, its version and a digest of its numbers."""
    prints = {_GAME: next((plugin.version for plugin in content.plugins.all if plugin.built_in), "")}
    for plugin in content.plugins.all:
        added = (plugin.added | plugin.changed).items()
        if rules := [(key, thing) for key, thing in added if _is_rule(key[0], thing)]:
            digest = hashlib.sha256(json.dumps(rules, default=_numbers, skipkeys=True).encode()).hexdigest()
            prints[plugin.name] = f"{_BUILT_IN if plugin.built_in else plugin.version} {digest[:8]}".strip()
    return prints


def made_by(prints: Mapping[str, str]) -> str:
    """The version of pvz that took a fingerprint."""
    return prints.get(_GAME, _FIRST_VERSION)


def differences(then: Mapping[str, str], content: Catalogue) -> list[str]:
    """How the rules of `content` differ from those of an earlier fingerprint."""
    now = fingerprint(content)
    if made_by(then) != made_by(now):
        left_out = {plugin.name for plugin in content.plugins.all if not plugin.loaded}
        then, now = _outside_versions(then, left_out), _outside_versions(now, left_out)
    lines = []
    for name in sorted({*then, *now}):
        if name not in now:
            lines.append(phrase("plugin {name} is missing", name=repr(name)))
        elif name not in then:
            lines.append(phrase("plugin {name} is new", name=repr(name)))
        elif then[name] != now[name]:
            lines.append(
                phrase(
                    "plugin {name} has changed ({then}, now {now})",
                    name=repr(name),
                    then=then[name],
                    now=now[name],
                )
            )
    return lines


def _is_rule(sort: str, thing: object) -> bool:
    return thing.in_rules if isinstance(thing, Thing) else sort == "part"


def _outside_versions(prints: Mapping[str, str], left_out: set[str]) -> dict[str, str]:
    """Built-in plugins are split and renamed between versions, so one counts only while it is left out."""
    versions = {name: mark.rpartition(" ")[0] for name, mark in prints.items() if name != _GAME}
    own = () if _GAME in prints else _FIRST_BUILT_INS
    return {
        name: number or "no version"
        for name, number in versions.items()
        if name in left_out or not (number == _BUILT_IN or name in own)
    }


def _numbers(thing: object) -> object:
    """A stand-in for what JSON cannot hold. It must not depend on addresses, the hash seed or the system."""
    if isinstance(thing, set | frozenset):
        return sorted(json.dumps(each, default=_numbers) for each in thing)
    if dataclasses.is_dataclass(thing):
        names = (field.name for field in dataclasses.fields(thing))
        return {name: getattr(thing, name, None) for name in names if name not in _LOOKS}
    return "Path" if isinstance(thing, PurePath) else type(thing).__name__
