"""The built-in backends, which register as any plugin's would. No GL library is imported until one starts."""

from pvz.backends.batched import Batched
from pvz.backends.cached import Cached
from pvz.backends.desktop import Desktop
from pvz.backends.gl.surface import GLSurface
from pvz.backends.headless import Headless
from pvz.backends.instanced import Instanced
from pvz.backends.naive import Naive
from pvz.backends.software import Software
from pvz.core import Registry, hookimpl


@hookimpl
def pvz_register_backends(registry: Registry) -> None:
    for thing in (Desktop, Headless, GLSurface, Naive, Cached, Batched, Instanced, Software):
        registry.add(thing)
