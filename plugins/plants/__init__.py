"""The plants, with what they throw."""

from pvz.core import Registry, hookimpl
from pvz.plugins.plants.blover import BLOVER
from pvz.plugins.plants.cabbage_pult import CABBAGE, CABBAGE_PULT
from pvz.plugins.plants.cactus import CACTUS, HIGH_THORN, THORN
from pvz.plugins.plants.cattail import CATTAIL, HOMING_THORN
from pvz.plugins.plants.cherry_bomb import CHERRY_BOMB
from pvz.plugins.plants.chomper import CHOMPER
from pvz.plugins.plants.cob_cannon import COB, COB_CANNON
from pvz.plugins.plants.coffee_bean import COFFEE_BEAN
from pvz.plugins.plants.doom_shroom import DOOM_SHROOM
from pvz.plugins.plants.flower_pot import FLOWER_POT
from pvz.plugins.plants.fume_shroom import FUME_CLOUD, FUME_SHROOM
from pvz.plugins.plants.garlic import GARLIC
from pvz.plugins.plants.gatling_pea import GATLING_PEA
from pvz.plugins.plants.gloom_shroom import GLOOM_SHROOM
from pvz.plugins.plants.grave_buster import GRAVE_BUSTER
from pvz.plugins.plants.hypno_shroom import HYPNO_SHROOM
from pvz.plugins.plants.ice_shroom import ICE_SHROOM
from pvz.plugins.plants.imitater import IMITATER
from pvz.plugins.plants.jalapeno import JALAPENO
from pvz.plugins.plants.kernel_pult import BUTTER, KERNEL, KERNEL_PULT
from pvz.plugins.plants.lily_pad import LILY_PAD
from pvz.plugins.plants.magnet_shroom import GOLD_MAGNET, MAGNET_SHROOM
from pvz.plugins.plants.marigold import MARIGOLD
from pvz.plugins.plants.melon_pult import FROST_MELON, MELON, MELON_PULT, WINTER_MELON
from pvz.plugins.plants.peashooter import PEA, PEASHOOTER
from pvz.plugins.plants.plantern import PLANTERN
from pvz.plugins.plants.potato_mine import POTATO_MINE
from pvz.plugins.plants.puff_shroom import PUFF_SHROOM, SHORT_SPORE
from pvz.plugins.plants.pumpkin import PUMPKIN
from pvz.plugins.plants.repeater import REPEATER
from pvz.plugins.plants.scaredy_shroom import SCAREDY_SHROOM, SPORE
from pvz.plugins.plants.sea_shroom import SEA_SHROOM
from pvz.plugins.plants.snow_pea import FROST_PEA, SNOW_PEA
from pvz.plugins.plants.spikeweed import SPIKEROCK, SPIKEWEED
from pvz.plugins.plants.split_pea import SPLIT_PEA
from pvz.plugins.plants.squash import SQUASH
from pvz.plugins.plants.starfruit import STAR, STARFRUIT
from pvz.plugins.plants.sun_shroom import SUN_SHROOM
from pvz.plugins.plants.sunflower import SUNFLOWER
from pvz.plugins.plants.tall_nut import TALL_NUT
from pvz.plugins.plants.tangle_kelp import TANGLE_KELP
from pvz.plugins.plants.threepeater import THREEPEATER
from pvz.plugins.plants.torchwood import FIRE_PEA, TORCHWOOD
from pvz.plugins.plants.twin_sunflower import TWIN_SUNFLOWER
from pvz.plugins.plants.umbrella_leaf import UMBRELLA_LEAF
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
POOL = (LILY_PAD, SQUASH, THREEPEATER, TANGLE_KELP, JALAPENO, SPIKEWEED, TORCHWOOD, TALL_NUT)
FOG = (SEA_SHROOM, PLANTERN, CACTUS, BLOVER, SPLIT_PEA, STARFRUIT, PUMPKIN, MAGNET_SHROOM)
ROOF = (CABBAGE_PULT, FLOWER_POT, KERNEL_PULT, COFFEE_BEAN, GARLIC, UMBRELLA_LEAF, MARIGOLD, MELON_PULT)
SHOP = (
    GATLING_PEA,
    TWIN_SUNFLOWER,
    GLOOM_SHROOM,
    CATTAIL,
    WINTER_MELON,
    GOLD_MAGNET,
    SPIKEROCK,
    COB_CANNON,
    IMITATER,
)
SHOTS = (PEA, FROST_PEA, FIRE_PEA, SHORT_SPORE, SPORE, FUME_CLOUD, THORN, HIGH_THORN, HOMING_THORN, STAR)
LOBS = (CABBAGE, KERNEL, BUTTER, MELON, FROST_MELON, COB)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for kind in (*DAY, *NIGHT, *POOL, *FOG, *ROOF, *SHOP, *SHOTS, *LOBS):
        registry.add(kind)
