"""Special ways to play a level. A level file turns one on by its id."""

from pvz.core import Registry, hookimpl
from pvz.plugins.modes.bowling import NUTS, Bowling
from pvz.plugins.modes.bowling_line import FoulLine
from pvz.plugins.modes.conveyor import Conveyor, PacedConveyor
from pvz.plugins.modes.little import Little
from pvz.plugins.modes.mallet import Mallet
from pvz.plugins.modes.mallet_view import HeldMallet
from pvz.plugins.modes.showdown import Showdown
from pvz.plugins.modes.showdown_bar import HealthBar
from pvz.plugins.modes.vases import VASE, Vases


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (Conveyor, PacedConveyor, Bowling, *NUTS, Mallet, Little, Vases, VASE, Showdown):
        registry.add(thing)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    for widget in (FoulLine, HeldMallet, HealthBar):
        registry.add(widget)
