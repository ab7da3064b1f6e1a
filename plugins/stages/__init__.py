"""The stages, and the parts that ordinary levels are made of."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import Stage
from pvz.plugins.stages.cards import SeedCards
from pvz.plugins.stages.crater import CRATER
from pvz.plugins.stages.grave import GRAVE, Ambush, Graves
from pvz.plugins.stages.mower import MOWER, Mowers
from pvz.plugins.stages.sun import SUN, SkySun
from pvz.plugins.stages.waves import Waves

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
    parts=("mowers", "cards", "ambush"),
)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (DAY, NIGHT, SUN, MOWER, GRAVE, CRATER, Mowers, SeedCards, SkySun, Waves, Graves, Ambush):
        registry.add(thing)
