"""The garden as it is stored, and all that can be done to it.

Each deed names the pot as the player saw it, and does nothing if another copy of the game has changed that.
"""

import hashlib
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from pvz.game import PlantKind, PlayerData
from pvz.plugins.garden.wares import WARES

Owned = Mapping[str, int]  # a profile's purchases

GREENHOUSE, NIGHT, WATER, TREE = "greenhouse", "night_garden", "water_garden", "tree"
SHAPES = {GREENHOUSE: (8, 3), NIGHT: (4, 2), WATER: (4, 2)}  # columns and rows
MINUTE, HOUR, DAY = 60, 3600, 86_400
GROWN = 3  # the last size; a sprout is 0
COMMON = "marigold"  # it can be bought, so it is worth less
MOST_TREATS, MOST_FINDS = 10, 5000


def now() -> int:
    return int(time.time())


def roll(*key: object) -> int:
    """A number below 2**48 that the key alone decides."""
    return int.from_bytes(hashlib.sha256(repr(key).encode()).digest()[:6])


def home_of(kind: PlantKind) -> str:
    """The garden in which a kind grows past its sprout."""
    return WATER if kind.terrain == ("water",) else NIGHT if "nocturnal" in kind.traits else GREENHOUSE


@dataclass(frozen=True)
class Spell:
    """A stretch of real time. A clock set to before its start ends it, so nothing waits for years."""

    start: int = 0
    seconds: int = 0

    def left(self, now: int) -> int:
        return self.seconds - (now - self.start) if 0 <= now - self.start < self.seconds else 0


@dataclass(frozen=True)
class Pot:
    number: int
    plant: str
    home: str = GREENHOUSE
    place: str = ""  # none while it waits for room
    spot: int = 0
    size: int = 0
    drinks: int = 3  # that it wants before anything else
    rest: Spell = Spell()  # in which it asks for nothing
    happy: Spell = Spell()
    treated: Spell = Spell()

    @property
    def homesick(self) -> bool:
        return self.size > 0 and self.place != self.home

    @property
    def price(self) -> int:
        if self.plant == COMMON:
            return 600 + 200 * self.size
        return (600, 1200, 2000, 3200 if self.home == GREENHOUSE else 4000)[self.size]

    def wish(self, now: int) -> str:
        """What it asks for: "water", a ware's id, or nothing."""
        if self.homesick or self.rest.left(now):
            return ""
        if self.drinks and self.place != WATER:
            return "water"
        if self.size < GROWN:
            return "compost"
        return ("perfume", "music_box")[roll(self.number, self.happy.start) % 2]

    def granted(self, now: int) -> tuple[Self, int]:
        """As it is once it has its wish, and the coins that it pays."""
        luck = roll(self.number, now)
        thirst = 3 + luck % 3
        if self.wish(now) == "water":
            pause = 7 + luck % 9 if self.drinks > 1 else 2
            return replace(self, drinks=self.drinks - 1, rest=Spell(now, pause)), 10
        if self.size < GROWN:
            pay = (20, 40, 400 if self.plant == COMMON else 800)[self.size]
            return replace(self, size=self.size + 1, drinks=thirst, rest=Spell(now, HOUR)), pay
        clock = time.localtime(max(now, 0))  # Windows has no dates before 1970
        today = Spell(now, max(DAY - clock.tm_hour * HOUR - clock.tm_min * MINUTE - clock.tm_sec, HOUR))
        return replace(self, drinks=thirst, rest=today, happy=today), 50 if self.home == GREENHOUSE else 150


class Garden(PlayerData):
    id = "garden"

    pots: tuple[Pot, ...] = (
        Pot(0, COMMON, place=GREENHOUSE, spot=11),
        Pot(1, COMMON, place=GREENHOUSE, spot=12),
    )
    potted: int = 2  # in all, which numbers the next
    earned: int = 0
    used: dict[str, int] = field(default_factory=dict)  # of each ware that runs out
    treats: int = 0
    snail: Spell = Spell()  # for which he is awake
    finds: tuple[int, ...] = ()  # the zombies that have dropped something, so that none does so twice

    def totals(self) -> dict[str, int]:
        used = {f"used:{ware}": count for ware, count in self.used.items()}
        return {"coins": self.earned, "garden:tree": self.height, **used}

    @property
    def height(self) -> int:
        """Of the tree."""
        return self.used.get("tree_food", 0)

    def left(self, ware: str, owned: Owned) -> int:
        return max(owned.get(ware, 0) * (WARES[ware].uses or 1) - self.used.get(ware, 0), 0)

    def at(self, place: str, spot: int) -> Pot | None:
        return next((pot for pot in self.pots if (pot.place, pot.spot) == (place, spot)), None)

    def tend(self, pot: Pot, now: int, owned: Owned) -> Self:
        wish = pot.wish(now)
        if pot not in self.pots or not wish or (wish in WARES and not self.left(wish, owned)):
            return self
        after, pay = pot.granted(now)
        return self._use(wish)._swap(pot, after).earn(pay)

    def earn(self, coins: int) -> Self:
        return replace(self, earned=self.earned + coins)

    def sell(self, pot: Pot) -> Self:
        if pot not in self.pots:
            return self
        return replace(self, pots=tuple(each for each in self.pots if each != pot)).earn(pot.price)

    def move(self, pot: Pot, place: str, spot: int) -> Self:
        """It changes places with any pot that is there, if both may."""
        other = self.at(place, spot)
        if pot not in self.pots or place not in (GREENHOUSE, pot.home):
            return self
        if other and pot.place not in (GREENHOUSE, other.home):
            return self
        garden = self._swap(other, replace(other, place=pot.place, spot=pot.spot)) if other else self
        return garden._swap(pot, replace(pot, place=place, spot=spot))

    def treat(self, pot: Pot, now: int) -> Self:
        if not (self.treats and pot in self.pots and pot.happy.left(now)) or pot.treated.left(now):
            return self
        return replace(self._swap(pot, replace(pot, treated=Spell(now, 5 * MINUTE))), treats=self.treats - 1)

    def wake_snail(self, now: int, treat: bool) -> Self:
        if treat and self.treats and self.snail.left(now) <= 3 * MINUTE:
            return replace(self, snail=Spell(now, HOUR), treats=self.treats - 1)
        return replace(self, snail=Spell(now, max(self.snail.left(now), 3 * MINUTE)))

    def feed_tree(self, owned: Owned) -> Self:
        return self._use("tree_food") if self.left("tree_food", owned) else self

    def find(self, find: int, plant: str | None, home: str = GREENHOUSE) -> Self:
        """Take a sprout, or else a treat."""
        if find in self.finds:
            return self
        garden = replace(self, finds=(*self.finds, find)[-MOST_FINDS:])
        return (
            garden._pot(plant, home) if plant else replace(garden, treats=min(self.treats + 1, MOST_TREATS))
        )

    def unpack(self, owned: Owned) -> Self:
        """Pot the sprouts that were bought, and give room to those that wait: at home if it can."""
        garden = self
        for _ in range(self.left("seedling", owned)):
            garden = garden._use("seedling")._pot(COMMON, GREENHOUSE)
        for pot in [each for each in garden.pots if not each.place]:
            taken = {(each.place, each.spot) for each in garden.pots}
            places = [pot.home, GREENHOUSE] if owned.get(pot.home) else [GREENHOUSE]
            spots = ((place, spot) for place in places for spot in range(SHAPES[place][0] * SHAPES[place][1]))
            if free := next((each for each in spots if each not in taken), None):
                garden = garden._swap(pot, replace(pot, place=free[0], spot=free[1]))
        return garden

    def _pot(self, plant: str, home: str) -> Self:
        return replace(self, pots=(*self.pots, Pot(self.potted, plant, home)), potted=self.potted + 1)

    def _swap(self, old: Pot, new: Pot) -> Self:
        return replace(self, pots=tuple(new if each == old else each for each in self.pots))

    def _use(self, ware: str) -> Self:
        if not (ware in WARES and WARES[ware].uses):
            return self
        return replace(self, used=self.used | {ware: self.used.get(ware, 0) + 1})
