"""What events look like: blasts, splats, flying parts and the particles around them."""

from dataclasses import replace
from pathlib import Path

from pvz.core import Blend, Burst, Registry, hookimpl
from pvz.game import PARTICLES, Effect

ART = Path(__file__).parent / "art"
UPWARDS = (215, 325)
TUMBLING = (-360, 360)

SOIL = Burst(
    PARTICLES, "crumb", 9, (0.3, 0.5), (70, 170), UPWARDS, radius=12, gravity=750, spin=TUMBLING,
    scale=(0.5, 0.9), color=(0.5, 0.35, 0.26, 1),
)  # fmt: skip
LEAVES = Burst(
    PARTICLES, "leaf", 8, (0.5, 0.9), (80, 200), UPWARDS, radius=14, gravity=260, drag=2.5, spin=TUMBLING,
    scale=(0.6, 1), color=(0.4, 0.8, 0.35, 1),
)  # fmt: skip
SPARKS = Burst(
    PARTICLES, "spark", 26, (0.4, 0.9), (200, 520), drag=3.5, gravity=120, scale=(0.8, 1.8), end_scale=0.3,
    color=(1, 0.85, 0.4, 1), end_color=(1, 0.3, 0.1, 0), blend=Blend.ADD,
)  # fmt: skip
STUFFING = Burst(
    PARTICLES, "fluff", 6, (0.5, 1), (50, 140), (200, 350), gravity=140, drag=3, spin=(-120, 120),
    scale=(0.5, 0.9),
)  # fmt: skip
SNOW = Burst(
    PARTICLES, "snowflake", 60, (0.9, 1.7), (300, 1100), radius=30, gravity=50, drag=2.4, spin=(-160, 160),
    scale=(0.6, 1.4), color=(0.88, 0.97, 1, 1),
)  # fmt: skip
GLINTS = replace(SPARKS, count=7, life=(0.25, 0.45), speed=(90, 200), scale=(0.7, 1.3))
FLAKES = replace(SNOW, count=3, life=(0.3, 0.6), speed=(40, 120), radius=4, scale=(0.4, 0.7))
DROPS = replace(SOIL, group="drop", count=10, life=(0.4, 0.6), speed=(110, 230), color=(0.8, 0.96, 1, 1))
EMBERS = replace(SPARKS, count=5, life=(0.4, 0.9), speed=(90, 260), heading=UPWARDS, radius=25, gravity=-60)
STARS = replace(STUFFING, group="star", count=5, life=(0.4, 0.7), speed=(110, 190), color=(1, 0.85, 0.35, 1))
STINK = Burst(
    PARTICLES, "smoke", 6, (0.8, 1.5), (15, 45), UPWARDS, radius=10, gravity=-25, spin=(-50, 50),
    scale=(0.3, 0.5), end_scale=2, color=(0.7, 0.9, 0.35, 0.85),
)  # fmt: skip
SOOT = replace(STINK, color=(0.25, 0.22, 0.3, 0.9), count=9)
GALE = replace(LEAVES, count=14, speed=(500, 1300), heading=(-20, 20), gravity=0)
SPLASH = ART / "splash.toml"


def _animation(name: str, *bursts: Burst, overhead: bool = False) -> Effect:
    return Effect(name, ART / f"{name}.toml", bursts, overhead=overhead)


def _rare(name: str, *bursts: Burst, only_with: tuple[str, ...] = (), overhead: bool = False) -> Effect:
    return replace(_animation(name, *bursts, overhead=overhead), only_with=only_with)


EFFECTS = (
    _animation("splat"),
    _animation("frost_splat", FLAKES),
    _animation("spore_splat"),
    _animation("blast", SPARKS, overhead=True),
    _animation("mine_blast", replace(SOIL, count=20, speed=(150, 340), life=(0.5, 0.8))),
    _rare("doom_blast", replace(SPARKS, count=60, speed=(300, 950)), overhead=True),
    _animation("frost_wave", SNOW, overhead=True),
    _animation("dirt"),
    _animation("ash"),
    _animation("hypnosis"),
    _animation("bonk", overhead=True),
    _animation("leaf_splat"),
    _rare("splash", DROPS, only_with=("water",)),
    _rare("fire_splat"),
    _rare("row_fire", EMBERS),
    _rare("melon_splat"),
    _rare("frost_melon_splat", replace(FLAKES, count=8)),
    _rare("butter_splat"),
    _rare("pop", only_with=("flies",)),
    _rare("shards", only_with=("vases",)),
    _rare("wreck", replace(SPARKS, count=12), only_with=("vehicle",)),
    _rare("thud", only_with=("giant", "squash")),
    _rare("poof", only_with=("wide", "mimic")),
    _rare("gust", GALE, only_with=("gale",), overhead=True),
    Effect("dirt_on_water", SPLASH, (DROPS,), only_with=("water",)),
    Effect("ash_on_water", SPLASH, (SOOT,), only_with=("water",)),
    Effect("planted_on_water", bursts=(DROPS,), offset=(0, -4)),
    Effect("destroyed", bursts=(LEAVES,), offset=(0, -30)),
    Effect("ignite", bursts=(replace(EMBERS, count=2, radius=4, speed=(40, 120)),)),
    Effect("woke", bursts=(STARS,), offset=(0, -50)),
    Effect("blocked", bursts=(STARS,), offset=(0, -75)),
    Effect("disgust", bursts=(STINK,), offset=(-25, -75)),
    Effect("planted", bursts=(SOIL,), offset=(0, -4)),
    Effect("chew", bursts=(replace(LEAVES, count=2, scale=(0.4, 0.7)),), offset=(-34, -50)),
    Effect("eaten", bursts=(LEAVES,), offset=(0, -30)),
    Effect("dug", bursts=(LEAVES,), offset=(0, -30)),
    Effect("mown", bursts=(replace(STUFFING, count=14, speed=(120, 320)), LEAVES), offset=(0, -30)),
    Effect("collected", bursts=(GLINTS,), overhead=True),
    Effect("arm_lost", bursts=(replace(STUFFING, count=3),), piece="forearm", offset=(-8, -55)),
    Effect("head_lost", bursts=(STUFFING,), piece="head", offset=(0, -80)),
    Effect("pulled", bursts=(GLINTS,), piece="armour", offset=(0, -60)),
    Effect("armour_lost", bursts=(GLINTS,), piece="armour", offset=(-12, -95)),
)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for effect in EFFECTS:
        registry.add(effect)
