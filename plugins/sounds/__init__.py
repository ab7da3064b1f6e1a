"""Every sound and tune of the game."""

from pvz.core import Registry, hookimpl
from pvz.plugins.sounds import (
    arsenal,
    garden,
    gatecrashers,
    interface,
    menu_tunes,
    stage_tunes,
    stingers,
    zombies,
)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    # Sounds are synthesised in this order, and the interface's are needed first.
    for module in (interface, garden, zombies, stingers, arsenal, gatecrashers):
        for sound in module.SOUNDS:
            registry.add(sound)
    for tune in (*menu_tunes.TUNES, *stage_tunes.TUNES):
        registry.add(tune)
