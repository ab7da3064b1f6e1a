"""The hooks that a plugin may implement. They run once, at start-up."""

from collections.abc import Callable

import pluggy

hookspec = pluggy.HookspecMarker("pvz")
hookimpl = pluggy.HookimplMarker("pvz")  # marks a function as one of the hooks


class Registry:
    """What a hook receives: it calls `add` once for each thing that it brings."""

    def __init__(self, accept: Callable[[object], None]) -> None:
        self._accept = accept

    def add(self, thing: object) -> None:
        """Register one thing under its id."""
        self._accept(thing)


@hookspec
def pvz_register_backends(registry: Registry) -> None:
    """Add subclasses of `Backend` and `Platform`."""


@hookspec
def pvz_register_content(registry: Registry) -> None:
    """Add plants, zombies, stages, levels and scenes."""


@hookspec
def pvz_register_ui(registry: Registry) -> None:
    """Add pieces of interface."""
