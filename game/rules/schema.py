"""Turns dataclasses into plain data and back, by their type annotations alone."""

from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator, core_schema

T = TypeVar("T")

_adapters: dict[type, TypeAdapter[Any]] = {}
_readers: dict[type, SchemaValidator] = {}
_ANY_NUMBER = core_schema.union_schema(
    [
        core_schema.int_schema(strict=True),
        core_schema.bool_schema(strict=True),
        core_schema.float_schema(strict=True, allow_inf_nan=False),
    ],
    mode="left_to_right",
    custom_error_type="int_type",
)
_NOT_VALUES = ("default", "keys_schema", "metadata", "serialization")
_WORDING = {
    "missing": "is required",
    "tuple_type": "should be a list in square brackets",
    "dict_type": "should be a table",
    "dataclass_type": "should be a table",
    "string_type": "should be text in quotes",
    "bool_type": "should be true or false",
    "bool_parsing": "should be true or false",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number"),
}


def adapter(cls: type[T]) -> TypeAdapter[T]:
    if cls not in _adapters:
        _adapters[cls] = TypeAdapter(cls)
    return _adapters[cls]


def state_reader(cls: type) -> SchemaValidator:
    """Reads back whatever number play left in a field, even a fraction where a whole one was meant."""
    if cls not in _readers:
        _readers[cls] = SchemaValidator(_with_any_number(adapter(cls).core_schema))
    return _readers[cls]


def _with_any_number(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_with_any_number(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if schema == core_schema.int_schema():
        return _ANY_NUMBER
    return {key: each if key in _NOT_VALUES else _with_any_number(each) for key, each in schema.items()}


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
