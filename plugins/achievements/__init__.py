"""Achievements and trophies. They are judged from outside the rules, so no game plays differently."""

from pvz.core import Registry, hookimpl
from pvz.game import MenuEntry, Notes, Sound, phrase
from pvz.plugins.achievements.cabinet import Cabinet
from pvz.plugins.achievements.herald import Herald
from pvz.plugins.achievements.roster import ACHIEVEMENTS

FANFARE = Notes("harp", "G4 C5 E5 G5 - E5 G5", 0.08), Notes("bell", "C6+G6 - -", 0.2, at=0.56)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    registry.add(Sound("achievement", "achievement", FANFARE, level=-20, vary=0))


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    entry = MenuEntry("achievements", phrase("Achievements"), lambda app: app.show(Cabinet.id), order=65)
    for thing in (*ACHIEVEMENTS, Cabinet, Herald, entry):
        registry.add(thing)
