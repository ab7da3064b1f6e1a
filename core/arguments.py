"""Turns what callers pass into numbers and arrays, or says which argument is wrong."""

import math
import os
import reprlib
from collections.abc import Collection
from numbers import Integral, Number
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from pvz.core.cells import CELL, FAR, FLOAT, MAX_SIDE, POINT, Array, Size
from pvz.core.errors import PvzError, unknown_name

T = TypeVar("T")

LARGEST = 3e38  # of a float32
BRIGHTEST = 16  # a colour above this is taken to run to 255
_NUMBER, _NUMPY_NUMBER = (int, float), (np.floating, np.integer)
_PLAIN = frozenset(_NUMBER)


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise PvzError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")
    return value


def path(name: str, value: Any) -> Path:
    if isinstance(value, Path):
        return value
    if not isinstance(value, (str, os.PathLike)):
        raise PvzError(f"{name} must be a file's path, not {type(value).__name__}")
    return Path(value)


def one_of(name: str, value: Any, known: Collection[str]) -> None:
    if instance(name, value, str) not in known:
        raise PvzError(unknown_name(name, value, known))


def names(name: str, value: Any, known: Collection[str]) -> frozenset[str]:
    """Some of `known`, as a collection or as text with commas."""
    if isinstance(value, str):
        value = value.split(",")
    given = frozenset(str(each).strip() for each in (value if np.iterable(value) else [value])) - {""}
    if unknown := given.difference(known):
        raise PvzError(unknown_name(name, min(unknown), known))
    return given


def size(name: str, value: Any) -> Size:
    sides = tuple(value) if np.iterable(value) else ()
    if len(sides) != 2 or not all(isinstance(side, Integral) and 0 < int(side) <= MAX_SIDE for side in sides):
        raise PvzError(f"{name} must be a whole width and height from 1 to {MAX_SIDE}, not {value!r}")
    return int(sides[0]), int(sides[1])


def number(name: str, value: Any) -> float:
    if isinstance(value, _NUMBER) and -LARGEST < value < LARGEST:
        return value
    if isinstance(value, _NUMPY_NUMBER) and -LARGEST < float(value) < LARGEST:
        return float(value)
    if finite(name, value).shape:
        raise PvzError(f"{name} must be one number, not {reprlib.repr(value)}")
    return float(value)


def flag(name: str, value: Any) -> bool:
    if isinstance(value, np.ndarray) and value.size != 1:
        raise PvzError(f"{name} must be true or false, not an array of shape {value.shape}")
    return bool(value)


def pair(name: str, value: Any) -> tuple[float, float]:
    plain = value.tolist() if type(value) is np.ndarray and value.dtype.kind in "fi" else value
    if type(plain) in (tuple, list) and len(plain) == 2:
        x, y = plain
        if type(x) in _PLAIN and type(y) in _PLAIN and -LARGEST < x < LARGEST and -LARGEST < y < LARGEST:
            return x, y
        return number(name, x), number(name, y)
    if finite(name, value).shape != (2,):
        raise PvzError(f"{name} must be a pair of numbers, not {reprlib.repr(value)}")
    return float(value[0]), float(value[1])


def box(name: str, value: Any) -> tuple[float, float, float, float]:
    if not (type(value) is tuple and len(value) == 4) and _array(name, value).shape != (4,):
        raise PvzError(f"{name} must be a left, top, right and bottom, not {reprlib.repr(value)}")
    left, top, right, bottom = (number(name, edge) for edge in value)
    return left, top, right, bottom


def finite(name: str, value: Any, dtype: np.dtype[Any] = FLOAT) -> Array:
    array = _array(name, value)
    if array.dtype.kind == "f":
        fits = np.isfinite(array) if array.itemsize <= dtype.itemsize else np.abs(array) < LARGEST
        if 0 in fits.tobytes():  # memchr beats numpy's own reductions at every size
            raise PvzError(f"{name} must be finite, but holds {array[~fits].flat[0]}")
    return np.asarray(array, dtype, order="C")


def points(name: str, value: Any) -> Array:
    """`(n, 2)` numbers as `n` complex points."""
    array = finite(name, value)
    if array.shape[1:] != (2,) and array.shape != (0,):
        raise PvzError(f"{name} must have shape (n, 2), not {array.shape}")
    return np.ndarray(len(array), POINT, array)


def numbers(name: str, value: Any, count: int, dtype: np.dtype[Any] = FLOAT) -> Any:
    """One number, or an array of `count`."""
    if isinstance(value, _NUMBER) and -LARGEST < value < LARGEST:
        return value
    return _one_or_each(name, finite(name, value, dtype), count)


def integers(name: str, value: Any, count: int) -> Any:
    """One whole number, or an array of `count`."""
    if type(value) is np.ndarray and value.shape == (count,) and value.dtype.kind == "i":
        return value
    if isinstance(value, int) and abs(value) < 2**63:
        return value
    array = _array(name, value)
    if array.dtype.kind == "f" and array.size:
        raise PvzError(f"{name} must hold whole numbers, not {array.dtype}")
    return _one_or_each(name, array.astype(np.int64), count)


def choices(name: str, value: Any, count: int, options: int) -> Any:
    """Like `integers`, for the members of an enum that counts from 0."""
    value = integers(name, value, count)
    low, high = (value, value) if isinstance(value, int) else (value.min(initial=0), value.max(initial=0))
    if low < 0 or high >= options:
        raise PvzError(f"{name} must be a member of {name.title()}, not {low if low < 0 else high}")
    return value


def choice(name: str, value: Any, options: int) -> int:
    chosen = choices(name, value, 1, options)
    return chosen if isinstance(chosen, int) else int(chosen[0])


def vectors(name: str, value: Any, count: int, width: int) -> Array:
    """One vector of `width` numbers, or `count` of them, as rows of cells."""
    return _shaped(name, finite(name, value), count, width).view(CELL).T


def rectangles(name: str, value: Any, count: int) -> Array:
    """Like `vectors`, but an edge may be infinitely far away."""
    return vectors(name, np.clip(_array(name, value).astype(float), -FAR, FAR), count, 4)


def colors(name: str, value: Any, count: int) -> Array:
    """`(1, 4)` or `(count, 4)` multipliers. Colours that can only be meant to run to 255 are scaled down."""
    given = _array(name, value)
    array = _shaped(name, finite(name, given), count, 4)
    if not array.size or array.max() <= 1:
        return array
    light, opacity = array[:, :3].max(), array[:, 3].max()
    # Multipliers may brighten, and an opacity above 1 is clamped: neither alone shows another scale.
    whole_black = light == 0 and given.dtype.kind != "f"
    if not (light > BRIGHTEST or (light > 1 and opacity > BRIGHTEST) or whole_black):
        return array
    if array.min() < 0 or max(light, opacity) > 255:
        raise PvzError(
            f"{name} must run from 0 to 1 or from 0 to 255, not {array.min():g} to {array.max():g}"
        )
    if 0 < opacity <= 1:
        raise PvzError(
            f"{name} is ambiguous: it reaches {light:g}, as if on a scale to 255, but its opacity is"
            f" {opacity:g}; give all four values from 0 to 1"
        )
    return array / 255


def color(name: str, value: Any) -> tuple[float, float, float, float]:
    red, green, blue, opacity = colors(name, value, 1)[0].tolist()
    return red, green, blue, opacity


def axes(rotation: Any, scale: Any, count: int) -> tuple[Any, Any]:
    """The images of the x and y axes, as complex numbers, under a scale and then a rotation."""
    if type(rotation) is type(scale) is int and (rotation, scale) == (0, 1):
        return 1, 1j
    degrees = numbers("rotation", rotation, count)
    turn: Any
    if isinstance(degrees, np.ndarray):
        radians = degrees * (math.pi / 180)
        turn = np.empty(count, POINT)
        turn.real, turn.imag = np.cos(radians), np.sin(radians)
    else:
        turn = direction(degrees)
    if not isinstance(scale, _NUMBER):
        scale = _scales(scale, count)
        if scale.ndim == 2:
            return turn * scale[:, 0], turn * 1j * scale[:, 1]
    scale = numbers("scale", scale, count)
    axis_x = turn if isinstance(scale, _NUMBER) and scale == 1 else turn * scale
    return axis_x, axis_x * 1j


def direction(degrees: float) -> complex:
    radians = math.radians(degrees % 360)
    return complex(math.cos(radians), math.sin(radians))


def _scales(value: Any, count: int) -> Array:
    """A tuple of two is (x, y), as it is for one sprite. A list or an array holds a scale for each."""
    array = finite("scale", value)
    if isinstance(value, tuple) and array.shape == (2,):
        x, y = array.tolist()
        if count == 2 and x != y:
            raise PvzError(
                f"scale ({x:g}, {y:g}) is ambiguous for two sprites: write [({x:g}, {y:g})] for the two axes"
                f" of both, or [{x:g}, {y:g}] for one scale each"
            )
        return array[None]
    if array.shape not in ((), (1,), (count,), (1, 2), (count, 2)):
        raise PvzError(
            f"scale must be one value or have shape ({count},), not {array.shape};"
            f" for each axis give [(x, y)] or shape ({count}, 2)"
        )
    return array


def _array(name: str, value: Any) -> Array:
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and all(isinstance(item, Number) for item in array.flat):
            array = array.astype(float)  # fractions, decimals and huge integers
        if array.dtype.kind in "fiub":  # numpy would also parse text, and drop imaginary parts
            return array
    except (TypeError, ValueError, OverflowError):
        pass
    raise PvzError(f"{name} must be real numbers in a regular array, not {reprlib.repr(value)}")


def _one_or_each(name: str, array: Array, count: int) -> Any:
    if array.shape == (count,):
        return array
    if array.shape in ((), (1,)):
        return array.item()
    raise PvzError(f"{name} must be one value or have shape ({count},), not {array.shape}")


def _shaped(name: str, array: Array, count: int, width: int) -> Array:
    if array.shape not in ((width,), (1, width), (count, width)) and (count or array.size):
        each = "" if count == 1 else f" or have shape ({count}, {width})"
        raise PvzError(f"{name} must be {width} numbers{each}, not of shape {array.shape}")
    return array.reshape(-1, width)
