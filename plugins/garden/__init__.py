"""Potted plants that are found in levels, and grow by the wall clock."""

from pvz.core import Registry, hookimpl
from pvz.game import App, MenuEntry, phrase
from pvz.plugins.garden.finding import Finder
from pvz.plugins.garden.screen import GardenScreen
from pvz.plugins.garden.sounds import SOUNDS, TUNE
from pvz.plugins.garden.wares import OPENS_AFTER, WARES


def _is_open(app: App) -> bool:
    return app.profile is not None and OPENS_AFTER in app.profile.won


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (*WARES.values(), *SOUNDS, TUNE):
        registry.add(thing)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    registry.add(GardenScreen)
    registry.add(Finder)
    menus = ("title", "reward")
    registry.add(MenuEntry("garden", phrase("Garden"), lambda app: app.show("garden"), menus, 62, _is_open))
