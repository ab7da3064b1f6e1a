"""The stages, and the parts that ordinary levels are made of."""

from dataclasses import replace
from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import Stage
from pvz.plugins.stages.ambush import COURIER, Ambush
from pvz.plugins.stages.cards import SeedCards
from pvz.plugins.stages.coins import COINS, Loot
from pvz.plugins.stages.grave import GRAVE, Graves
from pvz.plugins.stages.mower import MOWERS, Mowers
from pvz.plugins.stages.obstacles import CRATER, ICE, LEANING_LADDER
from pvz.plugins.stages.pots import Pots
from pvz.plugins.stages.sun import SUN, SkySun
from pvz.plugins.stages.water_view import Water
from pvz.plugins.stages.waves import LevelWaves
from pvz.plugins.stages.weather import Fog, Storm
from pvz.plugins.stages.weather_view import Darkness, FogBanks

ART = Path(__file__).parent / "art"

DAY = Stage(
    id="day",
    name="Day",
    art=ART / "day.svg",
    about="The front lawn in sunshine. Sun falls from the sky, and mushrooms sleep.",
    parts=("mowers", "cards", "sky_sun"),
)
NIGHT = Stage(
    id="night",
    name="Night",
    art=ART / "night.svg",
    about="The same lawn after dark. No sun falls, mushrooms are awake, and graves take up room.",
    night=True,
    parts=("mowers", "cards", "ambush", "loot"),
)
POOL = Stage(
    id="pool",
    name="Pool",
    art=ART / "pool.svg",
    about="The back garden has six rows, and the middle two are water. Land plants need a Lily Pad there.",
    terrain=("soil", "soil", "water", "water", "soil", "soil"),
    row_height=85,
    parts=("mowers", "cards", "sky_sun", "ambush", "loot"),
)
FOG = replace(
    POOL,
    id="fog",
    name="Fog",
    art=ART / "fog.svg",
    about="The pool at night. Fog hides the right side, though your plants can still see.",
    night=True,
    parts=("mowers", "cards", "ambush", "loot", "fog"),
)
ROOF = Stage(
    id="roof",
    name="Roof",
    art=ART / "roof.svg",
    about="Plants need pots up here, and straight shots from the low columns hit the slope.",
    terrain=("roof",) * 5,
    top=70,
    row_height=85,
    drop=(100, 80, 60, 40, 20, 0, 0, 0, 0),
    parts=POOL.parts,
    mower="roof_cleaner",
)
NIGHT_ROOF = replace(
    ROOF,
    id="night_roof",
    name="Night Roof",
    art=ART / "night_roof.svg",
    about="The roof after dark.",
    night=True,
    parts=NIGHT.parts,
)
STAGES = (DAY, NIGHT, POOL, FOG, ROOF, NIGHT_ROOF)
THINGS = (SUN, *COINS, *MOWERS, GRAVE, CRATER, ICE, LEANING_LADDER, COURIER)
PARTS = (Mowers, SeedCards, SkySun, LevelWaves, Graves, Pots, Ambush, Loot, Fog, Storm)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (*STAGES, *THINGS, *PARTS):
        registry.add(thing)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    for widget in (Water, FogBanks, Darkness):
        registry.add(widget)
