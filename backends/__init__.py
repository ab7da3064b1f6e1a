"""The built-in platforms and backends, which register as any plugin's would. They load libraries late."""

import sys

from pvz.backends.batched import Batched
from pvz.backends.cached import Cached
from pvz.backends.desktop import Desktop
from pvz.backends.headless import Headless
from pvz.backends.instanced import Instanced
from pvz.backends.naive import Naive
from pvz.backends.software import Software
from pvz.core import Registry, hookimpl


@hookimpl
def pvz_register_backends(registry: Registry) -> None:
    things: list[object] = [Naive, Cached, Batched, Instanced]
    if sys.platform == "emscripten":
        from pvz.backends.browser.platform import Browser

        things = [Browser, *things]
    else:
        things = [Desktop, Headless, *things, Software]
    for thing in things:
        registry.add(thing)
