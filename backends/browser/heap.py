"""Bytes pass to and from the page as places in the WebAssembly heap, which spares a copy and a proxy."""

from typing import Any

import numpy as np

from pvz.backends.gl.device import Data, size_and_pointer
from pvz.core.cells import Array


def in_heap(data: Data) -> tuple[int, int]:
    """The address and length of contiguous data. They hold while the caller holds the data."""
    array = np.frombuffer(data, np.uint8) if isinstance(data, bytes) else data
    if not (array.size and array.flags.writeable):
        return array.ctypes.data, array.nbytes
    length, address = size_and_pointer(array)
    return int(address), length


def copied(typed_array: Any, dtype: type) -> Array:
    array: Array = np.empty(typed_array.length, dtype)
    typed_array.assign_to(array)
    return array
