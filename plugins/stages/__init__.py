"""The stages, and the parts that ordinary levels are made of."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import Stage
from pvz.plugins.stages.cards import SeedCards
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


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (DAY, SUN, MOWER, Mowers, SeedCards, SkySun, Waves):
        registry.add(thing)
