"""Turns what callers pass for many sprites into arrays, or says which argument is wrong."""

import math
from typing import Any

import numpy as np

from pvz.core.cells import CELL, FAR, FLOAT, POINT, Array
from pvz.core.errors import PvzError

LARGEST = 3e38  # of a float32
_NUMBER = (int, float)


def finite(name: str, value: Any, dtype: np.dtype[Any] = FLOAT) -> Array:
    array = _array(name, value, dtype)
    if 0 in np.isfinite(array).tobytes():  # memchr beats numpy's own reductions at every size
        raise PvzError(f"{name} must be finite, but holds a NaN or an infinity")
    return array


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
    array = _array(name, value, None)
    if array.dtype.kind not in "iub" and array.size:
        raise PvzError(f"{name} must hold whole numbers, not {array.dtype}")
    return _one_or_each(name, array.astype(np.int64), count)


def choices(name: str, value: Any, count: int, options: int) -> Any:
    """Like `integers`, for the members of an enum that counts from 0."""
    value = integers(name, value, count)
    low, high = (value, value) if isinstance(value, int) else (value.min(initial=0), value.max(initial=0))
    if low < 0 or high >= options:
        raise PvzError(f"{name} must be a member of {name.title()}, not {low if low < 0 else high}")
    return value


def vectors(name: str, value: Any, count: int, width: int) -> Array:
    """One vector of `width` numbers, or `count` of them, as rows of cells."""
    return _as_rows(name, finite(name, value), count, width)


def rectangles(name: str, value: Any, count: int) -> Array:
    """Like `vectors`, but an edge may be infinitely far away."""
    edges = np.maximum(np.minimum(_array(name, value, FLOAT), FAR), -FAR)
    return _as_rows(name, finite(name, edges), count, 4)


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
        scale = finite("scale", scale)
        if scale.shape in ((count, 2), (1, 2)):
            return turn * scale[:, 0], turn * 1j * scale[:, 1]
    scale = numbers("scale", scale, count)
    axis_x = turn if isinstance(scale, _NUMBER) and scale == 1 else turn * scale
    return axis_x, axis_x * 1j


def direction(degrees: float) -> complex:
    radians = math.radians(degrees % 360)
    return complex(math.cos(radians), math.sin(radians))


def _array(name: str, value: Any, dtype: np.dtype[Any] | None) -> Array:
    try:
        return np.asarray(value, dtype, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise PvzError(f"{name} must be numbers in a regular array: {error}") from None


def _one_or_each(name: str, array: Array, count: int) -> Any:
    if array.shape == (count,):
        return array
    if array.shape in ((), (1,)):
        return array.item()
    per_axis = f"; for each axis give shape (1, 2) or ({count}, 2)" if name == "scale" else ""
    raise PvzError(f"{name} must be one value or have shape ({count},), not {array.shape}{per_axis}")


def _as_rows(name: str, array: Array, count: int, width: int) -> Array:
    if array.shape not in ((width,), (1, width), (count, width)) and (count or array.size):
        raise PvzError(f"{name} must be {width} numbers or have shape ({count}, {width}), not {array.shape}")
    return array.reshape(-1, width).view(CELL).T
