"""The rules that most other content stands on: inputs, seed cards, upgrades, statuses and armour."""

from pvz.core import Registry, hookimpl
from pvz.game import Aim, Choose, Click, Collect, Dig, Sow
from pvz.plugins.basics.armour import ARMOUR
from pvz.plugins.basics.planting import SEED, UPGRADE
from pvz.plugins.basics.statuses import STATUSES


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (Sow, Dig, Collect, Click, Aim, Choose, SEED, UPGRADE, *STATUSES, *ARMOUR):
        registry.add(thing)
