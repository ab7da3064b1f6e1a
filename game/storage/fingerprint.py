"""Tells whether two games were played by the same rules, and if not, which plugins differ."""

import dataclasses
import hashlib
import json
from collections.abc import Mapping

from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.entity import Kind

_LOOKS = ("name", "about", "art")


def fingerprint(content: Catalogue) -> dict[str, str]:
    """For each plugin that adds rules, its version and a digest of its kinds' numbers."""
    prints = {}
    for plugin in content.plugins.all:
        added = (plugin.added | plugin.changed).items()
        if rules := [(key, thing) for key, thing in added if isinstance(thing, Kind) or key[0] == "part"]:
            digest = hashlib.sha256(json.dumps(rules, default=_numbers, skipkeys=True).encode()).hexdigest()
            prints[plugin.name] = f"{plugin.version} {digest[:8]}".strip()
    return prints


def differences(then: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    lines = []
    for name in sorted({*then, *now}):
        if name not in now:
            lines.append(f"plugin {name!r} is missing")
        elif name not in then:
            lines.append(f"plugin {name!r} is new")
        elif then[name] != now[name]:
            lines.append(f"plugin {name!r} has changed ({then[name]}, now {now[name]})")
    return lines


def _numbers(thing: object) -> object:
    """A stand-in for what JSON cannot hold. It must not depend on addresses or on the hash seed."""
    if isinstance(thing, set | frozenset):
        return sorted(json.dumps(each, default=_numbers) for each in thing)
    if dataclasses.is_dataclass(thing):
        names = (field.name for field in dataclasses.fields(thing))
        return {name: getattr(thing, name, None) for name in names if name not in _LOOKS}
    return type(thing).__name__
