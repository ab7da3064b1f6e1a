"""What sets one day apart from the next.

A date's level follows from this file and `making.py` alone, and its replays are checked against it.
So a change to anything but the words makes old ones fail.
"""

from dataclasses import dataclass, field
from typing import Any

from pvz.game import phrase


@dataclass(frozen=True)
class Twist:
    name: str
    about: str
    stages: tuple[str, ...] = ("day", "night", "pool", "roof")
    keys: dict[str, Any] = field(default_factory=dict)  # of the level
    sun: int = 400  # at the start
    producers: bool = True  # whether there is a card that makes sun
    cast: tuple[str, ...] = ()  # in place of the day's draw
    card: str = ""  # that is sure to be in the hand
    # These are settings of the part.
    prices: int = 100  # percent
    recharge: int = 100  # percent
    bounty: int = 0  # sun from each zombie
    entrance: int = 764  # the x at which zombies appear

    @property
    def health(self) -> int:
        """Of the zombies, in percent."""
        return int(self.keys.get("little", {}).get("health", 100))


TWISTS = (
    Twist(
        phrase("Pea Soup"),
        phrase("The fog is thicker than ever. Your plants can see through it, even if you cannot."),
        ("fog",),
        {"fog": {"column": 4}},
        card="plantern",
    ),
    Twist(
        phrase("Power Cut"),
        phrase("You see the lawn only when the lightning strikes. Remember who is where."),
        ("night", "fog"),
        {"storm": True},
    ),
    Twist(
        phrase("Sleepover"),
        phrase("The zombies are small and weak, and there are a great many of them."),
        keys={"little": {"size": 55, "health": 35}},
        card="cherry_bomb",
    ),
    Twist(
        phrase("Big Sleep"),
        phrase("The zombies are few, but each is twice as tough."),
        keys={"little": {"size": 120, "health": 200}},
        sun=1000,
        card="squash",
    ),
    Twist(
        phrase("Rush Hour"),
        phrase("Nearly everyone is running, and so has only half the usual strength."),
        ("day", "night"),
        {"little": {"size": 100, "health": 50}},
        sun=900,
        cast=("pole_vaulter", "ladder", "newspaper", "football"),
        card="tall_nut",
    ),
    Twist(
        phrase("Nest Egg"),
        phrase("All your sun is in the bank, and no more will come. Spend it well."),
        keys={"sky_sun": False},
        sun=2600,
        producers=False,
    ),
    Twist(
        phrase("Garden Path"),
        phrase("Only three rows have grass, and the whole street is coming down them."),
        ("day",),
        {"rows": [1, 2, 3]},
        card="jalapeno",
    ),
    Twist(phrase("No Safety Net"), phrase("The mowers are away for repair."), keys={"mowers": False}),
    Twist(
        phrase("Pocket Money"),
        phrase("No plant makes sun today. Every zombie drops some as it falls."),
        ("day", "pool", "roof"),
        sun=600,
        producers=False,
        bounty=50,
    ),
    Twist(
        phrase("Clearance Sale"),
        phrase("Every card is half price, and the zombies have come for the bargains."),
        sun=200,
        prices=50,
    ),
    Twist(
        phrase("Molehills"),
        phrase("The zombies climb out of your own lawn, so you have less time to stop them."),
        ("day", "night"),
        sun=600,
        entrance=660,
        card="potato_mine",
    ),
    Twist(
        phrase("Slow Post"),
        phrase("Cards take twice as long to recharge, so make each one count."),
        sun=500,
        recharge=200,
    ),
    Twist(
        phrase("Scrap Metal"),
        phrase("They come in rusty buckets, and behind rusty doors. A magnet would be handy."),
        ("night",),
        {"little": {"size": 100, "health": 70}},
        sun=1000,
        cast=("buckethead", "screen_door", "ladder", "football"),
        card="magnet_shroom",
    ),
    Twist(
        phrase("Potholes"),
        phrase("Craters fill the far end of the lawn, which leaves little room for walls."),
        ("day", "night"),
        {"obstacle": [{"kind": "crater", "row": n % 5, "column": 6 + n // 5} for n in range(15)]},
    ),
)
