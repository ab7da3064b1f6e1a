"""A whole mode from outside: its own cards, input, win, HUD, menu entry and record."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import LevelFile, MenuEntry
from pvz_raid.interface import Alarms, RaidMode
from pvz_raid.rules import Raid, Raider, Rally


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    level = LevelFile(Path(__file__).parent / "levels" / "raid-1.toml")
    for thing in (Raid, Rally, Raider(id="raider", name="Raider"), RaidMode(), level):
        registry.add(thing)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    registry.add(Alarms)
    registry.add(MenuEntry("raid", "Raids", lambda app: app.show("levels", mode="raid")))
