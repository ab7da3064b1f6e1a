"""The built-in platforms and backends, which register as any plugin's would. They load libraries late."""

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
    for thing in (Desktop, Headless, Naive, Cached, Batched, Instanced, Software):
        registry.add(thing)
