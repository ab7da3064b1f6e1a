"""Special ways to play a level. A level file turns one on by its id."""

from pvz.core import Registry, hookimpl
from pvz.plugins.modes.bowling import NUTS, Bowling
from pvz.plugins.modes.conveyor import Conveyor
from pvz.plugins.modes.mallet import Mallet


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (Conveyor, Bowling, *NUTS, Mallet):
        registry.add(thing)
