"""The plants, one module each, with what they throw."""

from pvz.core import Registry, hookimpl
from pvz.plugins.plants.cherry_bomb import CHERRY_BOMB
from pvz.plugins.plants.chomper import CHOMPER
from pvz.plugins.plants.doom_shroom import DOOM_SHROOM
from pvz.plugins.plants.fume_shroom import FUME_CLOUD, FUME_SHROOM
from pvz.plugins.plants.grave_buster import GRAVE_BUSTER
from pvz.plugins.plants.hypno_shroom import HYPNO_SHROOM
from pvz.plugins.plants.ice_shroom import ICE_SHROOM
from pvz.plugins.plants.peashooter import PEA, PEASHOOTER
from pvz.plugins.plants.potato_mine import POTATO_MINE
from pvz.plugins.plants.puff_shroom import PUFF_SHROOM, SHORT_SPORE
from pvz.plugins.plants.repeater import REPEATER
from pvz.plugins.plants.scaredy_shroom import SCAREDY_SHROOM, SPORE
from pvz.plugins.plants.snow_pea import FROST_PEA, SNOW_PEA
from pvz.plugins.plants.sun_shroom import SUN_SHROOM
from pvz.plugins.plants.sunflower import SUNFLOWER
from pvz.plugins.plants.wall_nut import WALL_NUT

DAY = (PEASHOOTER, SUNFLOWER, CHERRY_BOMB, WALL_NUT, POTATO_MINE, SNOW_PEA, CHOMPER, REPEATER)
NIGHT = (
    PUFF_SHROOM,
    SUN_SHROOM,
    FUME_SHROOM,
    GRAVE_BUSTER,
    HYPNO_SHROOM,
    SCAREDY_SHROOM,
    ICE_SHROOM,
    DOOM_SHROOM,
)
PROJECTILES = (PEA, FROST_PEA, SHORT_SPORE, SPORE, FUME_CLOUD)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for kind in (*DAY, *NIGHT, *PROJECTILES):
        registry.add(kind)
