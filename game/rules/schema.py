"""Turns dataclasses into plain data and back, by their type annotations alone."""

from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")

_adapters: dict[type, TypeAdapter[Any]] = {}
_WORDING = {
    "missing": "is required",
    "tuple_type": "should be a list in square brackets",
    "dict_type": "should be a table",
    "string_type": "should be text in quotes",
    "bool_type": "should be true or false",
    "bool_parsing": "should be true or false",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number"),
}


def adapter(cls: type[T]) -> TypeAdapter[T]:
    if cls not in _adapters:
        _adapters[cls] = TypeAdapter(cls)
    return _adapters[cls]


def describe(error: ValidationError) -> list[str]:
    """One line for each mistake: the key, then what is wrong. Places in lists count from 1."""
    lines = []
    for mistake in error.errors():
        steps = [step for step in mistake["loc"] if step != "[key]"]
        key = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in steps)
        if mistake["type"] == "value_error":
            problem = str(mistake["ctx"]["error"])
        else:
            problem = _WORDING.get(mistake["type"], mistake["msg"].removeprefix("Input "))
            if mistake["type"] != "missing":
                problem += f", not {mistake['input']!r:.40}"
        lines.append(f"{key.removeprefix('.')}: {problem}")
    return lines
