"""The plants, one module each, with what they throw and leave behind."""

from pvz.core import Registry, hookimpl
from pvz.plugins.plants.cherry_bomb import CHERRY_BOMB
from pvz.plugins.plants.chomper import CHOMPER
from pvz.plugins.plants.peashooter import PEA, PEASHOOTER
from pvz.plugins.plants.potato_mine import POTATO_MINE
from pvz.plugins.plants.repeater import REPEATER
from pvz.plugins.plants.snow_pea import FROST_PEA, SNOW_PEA
from pvz.plugins.plants.sunflower import SUNFLOWER
from pvz.plugins.plants.wall_nut import WALL_NUT

DAY = (PEASHOOTER, SUNFLOWER, CHERRY_BOMB, WALL_NUT, POTATO_MINE, SNOW_PEA, CHOMPER, REPEATER)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for kind in (*DAY, PEA, FROST_PEA):
        registry.add(kind)
