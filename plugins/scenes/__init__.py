"""The scenes that `pvz render` and `pvz bench` draw."""

from pvz.core import Registry, hookimpl
from pvz.plugins.scenes import discs, gameplay


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for scene in (*gameplay.SCENES, *discs.SCENES):
        registry.add(scene)
