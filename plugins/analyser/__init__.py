"""The frame analyser's overlay, and the slow scenes."""

from pvz.core import Registry, hookimpl
from pvz.plugins.analyser.overlay import Analyser
from pvz.plugins.analyser.scenes import SCENES


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for scene in SCENES:
        registry.add(scene)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    registry.add(Analyser)
