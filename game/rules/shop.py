"""What coins buy, and how a player's progress changes a level."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from pvz.game.rules.bounds import IdOf, LevelId, MowerId, PlantId
from pvz.game.rules.entity import Kind
from pvz.game.rules.level import MAX_SLOTS, Level

if TYPE_CHECKING:
    from pvz.game.rules.catalogue import Catalogue


class Ware(Kind):
    """Bought once, unless it has `uses`. Its `art` is a rig, or else an SVG with the group `picture`."""

    sort = "ware"

    price: int  # in coins
    picture: str = ""  # a group of its `art`
    after: LevelId | None = None  # the level whose win puts it on the shelf
    needs: Annotated[str, IdOf("ware")] | None = None  # the ware that must be bought first
    uses: int = 0  # that each purchase gives, if it is used up; its plugin counts them in `used:ID`
    # What it unlocks.
    plant: PlantId | None = None
    mower: MowerId | None = None
    slots: int = 0

    def is_stocked(self, won: Collection[str], purchases: Mapping[str, int]) -> bool:
        """Whether it is for sale to a player who has won and bought these."""
        return (not self.after or self.after in won) and (not self.needs or bool(purchases.get(self.needs)))


def equip(content: Catalogue, level: Level, won: Collection[str], purchases: Mapping[str, int]) -> Level:
    """A plugin's level as one player meets it. Winning a `finale` starts the second playthrough."""
    if level.id not in content.levels:
        return level
    level = content.level(level.id)
    wares: list[Ware] = [ware for ware in content.all("ware").values() if purchases.get(ware.id)]
    beaten = [each for name in content.levels if name in won and (each := content._if_playable(name))]
    again = any(each.finale for each in beaten)
    plants = [each.reward for each in beaten if again] + [ware.plant for ware in wares]
    set_piece = any("set_piece" in content.part(name).traits for name in level.parts)
    return replace(
        level,
        slots=min(level.slots + sum(ware.slots for ware in wares), MAX_SLOTS),
        second_playthrough=level.second_playthrough or (again and not set_piece),
        own_plants=tuple(filter(None, plants)),
        own_mowers=tuple(ware.mower for ware in wares if ware.mower),
    )
