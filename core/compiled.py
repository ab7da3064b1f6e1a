"""The C module with the engine's loops over sprites. Each has a numpy twin, used where it was not built."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pvz.core import _loops as loops
else:
    try:
        from pvz.core import _loops as loops
    except ImportError:
        loops = None

__all__ = ["loops"]
