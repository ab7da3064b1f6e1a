"""Turns the keys of a mod's file into values for the fields of a kind, by their type annotations."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from pathlib import Path
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from pydantic import PydanticUserError, ValidationError

from pvz.core.errors import PvzError, unknown_name
from pvz.game.rules.bounds import Bounds, IdOf, find_id, to_id
from pvz.game.rules.schema import adapter, describe
from pvz.game.rules.toml_file import MAX_REPORTED

M = TypeVar("M", Bounds, IdOf)

# Not ids in snake case: words for the player, and the id of a level.
_VERBATIM = ("name", "about", "after")


def known_keys(table: Mapping[str, Any], keys: Collection[str], mistakes: list[str]) -> dict[str, Any]:
    """The entries whose keys are among `keys`, however they are capitalised."""
    known: dict[str, Any] = {}
    for typed, value in table.items():
        key = to_id(typed)
        if len(mistakes) > MAX_REPORTED:
            break
        if key in known:
            mistakes.append(f"{key}: is given twice; keep one")
        elif key == "id" and key not in keys:
            mistakes.append("id: remove it; the file's name is the id")
        elif key not in keys:
            mistakes.append(f"{key[:80]}: {unknown_name('key', typed[:80], keys)}")
        else:
            known[key] = value
    return known


def values_for(
    model: Any,
    table: Mapping[str, Any],
    find_art: Callable[[str], Path],
    mistakes: list[str],
    levels: Collection[str] = (),
) -> dict[str, Any]:
    """What to replace in the dataclass `model`. A key with a mistake is left out."""
    cls: Any = type(model)
    hints, values = _hints(cls), dict[str, Any]()
    for key, typed in known_keys(table, [*hints, "like"], mistakes).items():
        usual = getattr(model, key, None)
        try:
            if is_dataclass(usual) and not isinstance(usual, type) and isinstance(typed, dict):
                inner: list[str] = []
                values[key] = replace(usual, **values_for(usual, typed, find_art, inner))
                mistakes += (f"{key}.{line}" for line in inner)
            elif isinstance(typed, str) and declared(cls, key, IdOf) == IdOf("level"):
                values[key] = find_id(typed, levels) or typed
            elif isinstance(typed, list) and (record := _listed_record(hints.get(key))):
                tables = [_tidied(each, record, f"{key}[{n}]", mistakes) for n, each in enumerate(typed, 1)]
                values[key] = adapter(hints[key]).validate_python(tables)
            elif key in hints and not (key == "name" and str(typed).strip() == ""):
                values[key] = _value(key, typed, hints[key], usual, find_art)
        except ValidationError as error:
            mistakes += (key + ("" if line[0] in "[:" else ".") + line for line in describe(error))
        except PydanticUserError:
            mistakes.append(f"{key}: only a Python plugin can set this")
        except PvzError as error:
            mistakes += (f"{key}: {line}" for line in str(error).splitlines())
    return values


def _listed_record(hint: Any) -> type | None:
    """The dataclass in `tuple[Dataclass, ...]`, which a file writes as a list of tables."""
    match get_args(hint):
        case (type() as record, rest) if rest is ... and is_dataclass(record):
            return record
    return None


def _tidied(table: Any, record: type, place: str, mistakes: list[str]) -> Any:
    """One table of a list. Its text stays as typed, unless it is an id or one of a `Literal`'s words."""
    if not isinstance(table, dict):
        return table
    hints, inner = annotated(record), list[str]()
    known = known_keys(table, hints, inner)
    mistakes += (f"{place}.{line}" for line in inner)
    return {
        key: _as_ids(typed) if declared(record, key, IdOf) or get_origin(hints[key]) is Literal else typed
        for key, typed in known.items()
    }


def _value(key: str, typed: Any, hint: Any, usual: Any, find_art: Callable[[str], Path]) -> Any:
    choices = (hint, *get_args(hint))
    if typed is False and NoneType in choices:
        return None
    if Path in choices:
        return find_art(adapter(str).validate_python(typed))
    entries = typed if isinstance(typed, list) else [typed]
    if bool not in choices and str not in choices and any(isinstance(each, bool) for each in entries):
        raise PvzError("should not be true or false")
    if isinstance(typed, int | float) and hint in (tuple[int, int], tuple[float, float]):
        typed = [typed, typed]
    return adapter(hint).validate_python(typed if key in _VERBATIM or _is_numeric(usual) else _as_ids(typed))


def _is_numeric(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, tuple) and value else value, int | float)


def _as_ids(typed: Any) -> Any:
    if isinstance(typed, dict):
        return {to_id(key): each for key, each in typed.items()}
    if isinstance(typed, list):
        return [to_id(each) if isinstance(each, str) else each for each in typed]
    return to_id(typed) if isinstance(typed, str) else typed


@cache
def annotated(cls: type) -> dict[str, Any]:
    """The annotations of a dataclass, with the bounds and sorts that they declare."""
    return _resolved(cls, extras=True) if is_dataclass(cls) else {}


@cache
def declared(cls: type, name: str, marker: type[M]) -> M | None:
    """A subclass that repeats a field to change its default keeps what its base declared."""
    waiting = [annotated(each).get(name) for each in cls.__mro__]
    while waiting:
        hint = waiting.pop(0)
        if isinstance(hint, marker):
            return hint
        waiting[:0] = get_args(hint)
    return None


@cache
def _hints(cls: Any) -> dict[str, Any]:
    hints = _resolved(cls, extras=False)
    return {field.name: hints[field.name] for field in fields(cls) if field.name != "id"}


def _resolved(cls: type, extras: bool) -> dict[str, Any]:
    try:
        return get_type_hints(cls, include_extras=extras)
    except NameError as error:
        raise PvzError(f"the annotations of {cls.__name__} cannot be read: {error}") from None


def type_faults(kind: Any) -> Iterator[str]:
    """A Python plugin's fields whose values are not of their annotated types."""
    cls: Any = type(kind)
    for name, hint in _hints(cls).items():
        value = getattr(kind, name)
        if is_dataclass(value):
            continue
        try:
            adapter(hint).validate_python(value, strict=True)
        except ValidationError:
            wanted = hint.__name__ if isinstance(hint, type) else str(hint).replace("typing.", "")
            yield f"{name}: should be of type {wanted}, not {value!r:.40}"
        except PydanticUserError:
            continue
