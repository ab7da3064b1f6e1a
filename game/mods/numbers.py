"""Finds numbers and names in a kind that the rules cannot play with."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any

from pvz.core.errors import unknown_name
from pvz.game.rules.entity import Kind
from pvz.game.rules.level import MAX_TEXT, MAX_TICK
from pvz.game.rules.level_file import MAX_ENTRIES
from pvz.game.rules.stage import COLUMNS, Stage
from pvz.game.scenes import SCREEN

if TYPE_CHECKING:
    from pvz.game.rules.catalogue import Catalogue

MAX_NUMBER = MAX_TICK
_OFFSETS = ("box", "drop", "goal", "mouth", "reach", "span")
_AT_LEAST_ONE = ("body", "cycle", "health", "points", "styles", "volley", "width")
_RANGES = ("box", "cycle", "first", "mouth", "reach", "span", "speed")
# The sort of thing that each of the kernel's fields names.
_NAMES = {
    "after": "level",
    "effect": "effect",
    "heats_to": "projectile",
    "leaves": "obstacle",
    "loot": "pickup",
    "mower": "mower",
    "needs": "ware",
    "parts": "part",
    "pickup": "pickup",
    "plant": "plant",
    "projectile": "projectile",
    "splat": "effect",
    "stand_ins": "zombie",
    "stands_on": "obstacle",
    "upgrades": "plant",
}
_BOARD_SORTS = ("plant", "zombie", "projectile", "obstacle")


def faults(kind: Kind, content: Catalogue, model: Kind | None = None) -> Iterator[str]:
    """Lines of "field: what is wrong".

    With the `model` that it was made from, the fields that differ are judged by the model's values.
    Without, only the kernel's fields are judged, since what a plugin's own mean is unknown.
    """
    kernel = next(cls for cls in type(kind).__mro__ if cls.__module__.startswith("pvz.game."))
    for field in fields(type(kind) if model else kernel):
        name, value = field.name, getattr(kind, field.name)
        usual = getattr(model, name) if model else field.default
        if not (model and value == usual):
            for fault in (_number_fault(name, value, usual), _name_fault(name, value, usual, content)):
                if fault:
                    yield f"{name}: {fault}"
            for inner, number in vars(value).items() if is_dataclass(value) else ():
                if fault := _number_fault(inner, number, getattr(usual, inner, None)):
                    yield f"{name}.{inner}: {fault}"
    if isinstance(kind, Stage):
        yield from _stage_faults(kind)
    if terrain := getattr(kind, "terrain", None):
        stages = [each for each in content.stages.values() if not model or each is not kind]
        known = {"soil", "platform", "water", "roof", *(each for stage in stages for each in stage.terrain)}
        yield from (f"terrain: {unknown_name('terrain', each, known)}" for each in sorted({*terrain} - known))


def _number_fault(name: str, value: Any, usual: Any) -> str | None:
    if isinstance(value, str | tuple):
        limit, unit = (MAX_TEXT, "characters") if isinstance(value, str) else (MAX_ENTRIES, "entries")
        if len(value) > limit:
            return f"has {len(value):,} {unit}; the limit is {limit:,}"
    numbers = _leaves(value, int | float)
    if not numbers and _leaves(usual, int | float) and value is not None:
        return "should have at least one number"
    signed = name in _OFFSETS or any(each < 0 for each in _leaves(usual, int | float))
    least = -MAX_NUMBER if signed else 1 if name in _AT_LEAST_ONE else 0
    most = COLUMNS if name == "width" else MAX_NUMBER
    for number in numbers:
        if not least <= number <= most:
            return f"should be from {least:,} to {most:,}, not {number!r:.40}"
    if name in (*_RANGES, "volley") and numbers != sorted(numbers):
        return f"should go from low to high, not {numbers!r:.40}"
    return None


def _name_fault(name: str, value: Any, usual: Any, content: Catalogue) -> str | None:
    models = (
        [] if name in ("id", "name", "about", "traits", "terrain", "gear", "picture") else _leaves(usual, str)
    )
    inferred = [sort for sort in _BOARD_SORTS if models and all(each in content.all(sort) for each in models)]
    sorts = [_NAMES[name]] if name in _NAMES else inferred
    known = [each for sort in sorts for each in content.all(sort)]
    for each in _leaves(value, str):
        if known and each not in known and (each or sorts != ["effect"]):  # "" is no effect
            return unknown_name(sorts[0], each[:80], known)
    return None


def _stage_faults(stage: Stage) -> Iterator[str]:
    if not stage.terrain:
        yield "terrain: should name the ground of each row, so at least one"
    if len(stage.drop) != COLUMNS:
        yield f"drop: should have {COLUMNS} numbers, one for each column, not {len(stage.drop)}"
    if stage.row_height < 40:
        yield f"row_height: should be at least 40, not {stage.row_height}"
    elif (bottom := stage.top + stage.rows * stage.row_height) > SCREEN[1] + stage.row_height // 2:
        yield f"row_height: {stage.rows} such rows end at y {bottom}, below the screen; make it smaller"


def _leaves(value: Any, wanted: Any) -> list[Any]:
    if isinstance(value, tuple | list):
        return [leaf for each in value for leaf in _leaves(each, wanted)]
    return [value] if isinstance(value, wanted) and not isinstance(value, bool) else []
