"""Finds numbers and names in a kind that the rules cannot play with."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any

from pvz.core.errors import unknown_name
from pvz.game.mods.values import annotated, declared
from pvz.game.rules.bounds import MAX_NUMBER, Bounds, IdOf, leaves
from pvz.game.rules.entity import Thing
from pvz.game.rules.level import MAX_TEXT
from pvz.game.rules.level_file import MAX_ENTRIES

if TYPE_CHECKING:
    from pvz.game.rules.catalogue import Catalogue

# A plugin's field that says nothing of itself is taken to name one of these if its own value does.
_BOARD_SORTS = ("plant", "zombie", "projectile", "obstacle", "pickup")


def faults(kind: Thing, content: Catalogue, model: Thing | None = None) -> Iterator[str]:
    """Lines of "field: what is wrong".

    With the `model` that it was made from, only the fields that differ are judged, and those that
    declare nothing are judged by the model's values.
    """
    found = list(_field_faults(kind, content, model))
    yield from found or kind.faults()
    if terrain := getattr(kind, "terrain", None):
        stages = [each for each in content.stages.values() if not model or each is not kind]
        known = {"soil", "platform", "water", "roof", *(each for stage in stages for each in stage.terrain)}
        known.update(getattr(model, "terrain", ()))
        yield from (f"terrain: {unknown_name('terrain', each, known)}" for each in sorted({*terrain} - known))


def bounds_of(cls: type, name: str, usual: Any) -> Bounds:
    """Those declared for a field, or else what its `usual` value suggests."""
    stated: Bounds | None = declared(cls, name, Bounds)
    if stated:
        return stated
    numbers = list(leaves(usual, int | float))
    is_range = isinstance(usual, tuple) and len(usual) == len(numbers) == 2
    signed = is_range or any(each < 0 for each in numbers)
    return Bounds(-MAX_NUMBER if signed else 0)


def _field_faults(record: Any, content: Catalogue, model: Any) -> Iterator[str]:
    cls: type = type(record)
    for field in fields(record):
        name, value = field.name, getattr(record, field.name)
        usual = getattr(model, name) if model else None
        if model and value == usual:
            continue
        if is_dataclass(value):
            yield from (f"{name}.{line}" for line in _field_faults(value, content, usual))
            continue
        # A plugin's own numbers are its author's business, unless they break what was declared.
        is_judged = model or declared(cls, name, Bounds) or _is_ours(cls, name)
        bounds = bounds_of(cls, name, usual if model else field.default)
        found = _size_fault(value, usual) or (is_judged and bounds.fault(value))
        if fault := found or _name_fault(cls, name, value, usual, content):
            yield f"{name}: {fault}"
        elif isinstance(value, tuple):
            for place, entry in enumerate(value, 1):
                if is_dataclass(entry):
                    yield from (f"{name}[{place}].{line}" for line in _field_faults(entry, content, None))


def _size_fault(value: Any, usual: Any) -> str | None:
    if isinstance(value, str | tuple | dict):
        limit, unit = (MAX_TEXT, "characters") if isinstance(value, str) else (MAX_ENTRIES, "entries")
        if len(value) > limit:
            return f"has {len(value):,} {unit}; the limit is {limit:,}"
    if value == () and list(leaves(usual, int | float)):
        return "should have at least one number"
    return None


def _name_fault(cls: type, name: str, value: Any, usual: Any, content: Catalogue) -> str | None:
    if named := declared(cls, name, IdOf):
        sorts = [named.sort]
    else:
        models = set() if _is_ours(cls, name) else set(leaves(usual, str))
        sorts = [sort for sort in _BOARD_SORTS if models and models <= content.all(sort).keys()]
    things = [content.all(sort) for sort in sorts]
    for each in leaves(value, str) if any(things) else ():
        if all(each not in known for known in things) and (each or sorts != ["effect"]):  # "" is no effect
            return unknown_name(sorts[0], each[:80], [key for known in things for key in known])
    return None


def _is_ours(cls: type, name: str) -> bool:
    """Whether the game's own classes have the field. They declare all that is special about it."""
    return any(each.__module__.startswith("pvz.") and name in annotated(each) for each in cls.__mro__)
