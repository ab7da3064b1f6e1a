"""The C module that lays quads out for a buffer. Each loop has a numpy twin, used where it was not built."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pvz.backends.sprites import _packing as packing
else:
    try:
        from pvz.backends.sprites import _packing as packing
    except ImportError:
        packing = None

__all__ = ["packing"]
