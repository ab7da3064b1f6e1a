"""The engine."""

from pvz.core.errors import PvzError, Unsupported
from pvz.core.hookspecs import Registry, hookimpl

__all__ = ["PvzError", "Registry", "Unsupported", "hookimpl"]
