"""What takes damage before a zombie's body does."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pvz.game.rules.bounds import Bounds
from pvz.game.rules.damage import Damage, Meeting
from pvz.game.rules.entity import Thing

if TYPE_CHECKING:
    from pvz.game.rules.zombie import Zombie


class Armour(Thing):
    """A layer of health round a zombie. `ZombieKind.other_armour` says who wears how much of it."""

    sort = "armour"
    folder = "armour"

    order: int = 50  # lower ones take a hit first
    flag: str = "armoured"  # of the rig, set while it is worn
    falls_off: bool = True  # when it breaks, the rig's part `armour` is seen to fly off
    stops: bool = True  # a blow that does not spill ends in it, even as it breaks
    wards: bool = False  # a shot that it blocks gives no status
    weight: Annotated[int, Bounds(0, 100)] = 100  # percent of it that counts when waves judge what is left

    def meets(self, damage: Damage) -> Meeting:
        """How a hit treats it. By default, only what burns goes past."""
        return "skipped" if damage.burns else "blocks"


class HealthLeft:
    """An attribute of a zombie: the health left of the armour of that name. It can be set."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, zombie: Zombie | None, owner: type) -> int:
        return zombie.armour.get(self._name, 0) if zombie else 0

    def __set__(self, zombie: Zombie, health: int) -> None:
        if health > 0 and self._name in zombie._world.content.armour:
            zombie.armour[self._name] = health
        else:
            zombie.armour.pop(self._name, None)
