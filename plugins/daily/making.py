"""Makes a date's level together with a way to win it.

A plain gardener plants only sunflowers and one kind of shooter, and always has the worst of luck: sun comes
at its latest, shooters fire at their slowest, and zombies walk at their fastest. A group of zombies is sent
only down a row that is empty by then, and only if that row's shooters must finish it before it reaches them.
So the gardener's plantings win, with no help from mowers or the other cards.

The figures are copied here, and tested against the kinds, so that a mod cannot change a date's level.
"""

from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from heapq import heappop, heappush
from typing import Any, NamedTuple

from pvz.game import FINE, Rng, cell_left
from pvz.plugins.daily.twists import TWISTS, Twist


class Gun(NamedTuple):
    cost: int
    damage: int  # of a volley
    cycle: int  # the most ticks between two
    lobs: bool = False


class Foe(NamedTuple):
    health: int  # with its armour
    speed: int  # at its fastest, in thousandths of a pixel a tick
    swims: bool = False


GUNS = {
    "repeater": Gun(200, 40, 150),
    "melon_pult": Gun(300, 80, 300, lobs=True),
}
FOES = {
    "basic": Foe(270, 174, swims=True),
    "conehead": Foe(640, 174, swims=True),
    "buckethead": Foe(1370, 174, swims=True),
    "screen_door": Foe(1370, 174),
    "newspaper": Foe(420, 420),
    "pole_vaulter": Foe(500, 315),
    "ladder": Foe(1000, 376),
    "football": Foe(1670, 315),
}
EXTRAS = (
    ("wall_nut", "tall_nut", "pumpkin", "garlic"),
    ("cherry_bomb", "squash", "jalapeno", "potato_mine"),
    ("snow_pea", "chomper", "threepeater", "torchwood", "kernel_pult", "starfruit"),
)
NIGHT_EXTRAS = ("puff_shroom", "fume_shroom", "hypno_shroom", "ice_shroom", "scaredy_shroom")
BASES = {"pool": "lily_pad", "fog": "lily_pad", "roof": "flower_pot"}
GUN_COLUMNS = (2, 3, 4)
FLOWER, FLOWER_COST, FIRST_SUN, SUN_CYCLE, SUN = "sunflower", 50, 1250, 2500, 25
RECHARGE = 750
STEP = 50  # ticks between two of the gardener's moves
SLACK = 300  # ticks for a hand to collect sun, or to plant
CROWDING = 24  # pixels over which a group is spread
WALK_IN = 10  # ticks a pixel, at the slowest, for those who are not yet in range
IN_RANGE = 764  # the x from which a zombie is shot at
LAG = 60 + 180 + 50  # a volley's wind-up, its flight, and a shooter that was planted late
BITE, VAULT = 10, 90  # pixels from a cell's left edge, short of which no zombie does either
WAVES, FIRST_WAVE, WAVE_TICKS, LONGEST_FIGHT = 16, 1800, 1300, 3000
FLAGS = (8, WAVES)
LARGEST_GROUP = 6


class Planting(NamedTuple):
    tick: int
    kind: str
    row: int
    column: int


@dataclass
class Design:
    day: date
    rng: Rng
    twist: Twist
    plan: list[Planting] = field(default_factory=list)  # that wins
    arrivals: list[dict[str, Any]] = field(default_factory=list)
    flags: list[int] = field(default_factory=list)  # the ticks of the flag waves

    def __post_init__(self) -> None:
        rng, twist = self.rng, self.twist
        self.stage = rng.pick(twist.stages)
        self.is_night, has_pool = self.stage in ("night", "fog"), BASES.get(self.stage) == "lily_pad"
        self.rows: list[int] = twist.keys.get("rows", list(range(6 if has_pool else 5)))
        self.water = (2, 3) if has_pool else ()
        self.sun = twist.sun + 200 * self.is_night + 100 * (self.stage in BASES)
        self.sun += 500 * (self.stage == "roof")
        self.gun, self.sidearm = (
            ("melon_pult", "cabbage_pult") if self.stage == "roof" else ("repeater", "peashooter")
        )
        self.cast = ["basic", *(twist.cast or ("conehead", *_shuffled(rng, [*FOES][2:])[:3]))]
        self._income: list[tuple[int, int]] = [(0, self.sun)]  # a heap of sums, by their latest ticks
        self._fronts, self._guns = dict.fromkeys(self.rows, 0), dict.fromkeys(self.rows, 0)  # so far
        self._clear = dict.fromkeys(self.rows, 0)  # the tick by which each row is empty
        self._play_out()

    def _play_out(self) -> None:
        end = FIRST_WAVE + WAVES * WAVE_TICKS + len(FLAGS) * LONGEST_FIGHT
        if not self.is_night and self.twist.keys.get("sky_sun", True):
            tick, fallen = 700, 0
            while tick < end:
                heappush(self._income, (tick + SLACK, SUN))
                fallen += 1
                tick += min(950, 425 + 10 * fallen) + 274
        wave, due = 1, FIRST_WAVE
        wishes, ready, sun = self._wishes(), {FLOWER: 0, self.gun: 0}, 0
        for tick in range(0, end, STEP):
            while self._income and self._income[0][0] <= tick:
                sun += heappop(self._income)[1]
            for kind, row, column in wishes[:5] if min(ready.values()) <= tick else ():
                if ready[kind] > tick or not self._is_safe(row, column, tick):
                    continue
                cost = (FLOWER_COST if kind == FLOWER else GUNS[kind].cost) * self.twist.prices // 100
                if sun >= cost:
                    wishes.remove((kind, row, column))
                    sun, ready[kind] = sun - cost, tick + RECHARGE * self.twist.recharge // 100 + STEP
                    self._plant(Planting(tick, kind, row, column), end)
                break  # it saves up for the first that is possible
            if tick >= due and (wave not in FLAGS or tick >= max(self._clear.values())):
                self._send(wave, tick)
                if wave == WAVES:
                    return
                wave, due = wave + 1, tick + WAVE_TICKS

    def _plant(self, planting: Planting, end: int) -> None:
        tick, kind, row, column = planting
        self.plan.append(planting)
        self._fronts[row] = max(self._fronts[row], column)
        self._guns[row] += kind == self.gun
        for at in range(tick + FIRST_SUN + SLACK, end, SUN_CYCLE) if kind == FLOWER else ():
            heappush(self._income, (at, SUN))

    def _wishes(self) -> list[tuple[str, int, int]]:
        """Three flowers for each shooter, and then shooters alone, a column at a time."""
        rows = _shuffled(self.rng, self.rows)
        flowers = [(FLOWER, row, column) for column in (0, 1) for row in rows if self.twist.producers]
        guns = [(self.gun, row, column) for column in GUN_COLUMNS for row in rows]
        wishes = []
        while flowers:
            wishes += [*flowers[:3], guns.pop(0)]
            del flowers[:3]
        return wishes + guns

    def _is_safe(self, row: int, column: int, tick: int) -> bool:
        """Whether a new plant is out of reach of any group that may be in its row."""
        return tick >= self._clear[row] or column <= self._fronts[row]

    def _send(self, wave: int, tick: int) -> None:
        """Into each empty row goes a share of what it can stop. The share grows, and is whole for a flag."""
        rows = [row for row in _shuffled(self.rng, self.rows) if self._clear[row] <= tick]
        is_flag = wave in FLAGS
        self.flags += [tick] * is_flag
        groups = [(row, self._group(row, 100 if is_flag else 60 + 40 * wave // WAVES)) for row in rows]
        for row, group in [each for each in groups if each[1]][: None if is_flag else 1 + wave // 4]:
            self._clear[row] = tick + self._fight(row, group)
            heappush(self._income, (self._clear[row] + SLACK, self.twist.bounty * len(group)))
            for place, kind in enumerate(group):
                x = self.twist.entrance + CROWDING * place // len(group)
                self.arrivals.append({"kind": kind, "row": row, "x": x, "tick": tick})

    def _group(self, row: int, share: int) -> list[str]:
        group: list[str] = []
        while len(group) < LARGEST_GROUP:
            fitting = {
                name: FOES[name].health ** 2
                for name in self.cast
                if (FOES[name].swims or row not in self.water)
                and (fight := self._fight(row, [*group, name])) <= self._walk(row, [*group, name])
                and (not group or fight * 100 <= LONGEST_FIGHT * share)
            }
            if not fitting:
                break
            group.append(self.rng.weighted(fitting))
        return group

    def _fight(self, row: int, group: list[str]) -> int:
        """The most ticks that the row's shooters need for a group."""
        gun, count = GUNS[self.gun], self._guns[row]
        if not count:
            return 2 * LONGEST_FIGHT
        volleys = sum(-(-FOES[name].health * self.twist.health // (100 * gun.damage)) for name in group)
        # What is lobbed at one zombie may land after it has fallen.
        wasted = (len(group) - 1) * gun.lobs
        last = self.twist.entrance + CROWDING * (len(group) - 1) // len(group)
        arrival = WALK_IN * max(last - IN_RANGE, 0)
        return arrival + LAG + (-(-volleys // count) + wasted) * gun.cycle

    def _walk(self, row: int, group: list[str]) -> int:
        """The fewest ticks in which a group can reach the row's plants, or its bases."""
        has_bases = row in self.water or self.stage == "roof"
        front = GUN_COLUMNS[-1] if has_bases else self._fronts[row]
        distance = self.twist.entrance - cell_left(front) - (VAULT if "pole_vaulter" in group else BITE)
        return min(distance * FINE // max(FOES[name].speed for name in group), LONGEST_FIGHT)

    def table(self) -> dict[str, Any]:
        """The keys of its level file."""
        twist, rng = self.twist, Rng(self.rng.state)
        hand = [FLOWER] * twist.producers + [self.sidearm, self.gun, twist.card, BASES.get(self.stage, "")]
        hand += [rng.pick(each) for each in (*EXTRAS, *[NIGHT_EXTRAS] * self.is_night)]
        hand = [name for name in dict.fromkeys(hand) if name]
        sent = {each["kind"] for each in self.arrivals}
        bases = {"kind": BASES[self.stage], "columns": GUN_COLUMNS[-1] + 1} if self.stage in BASES else False
        rules = {name: getattr(twist, name) for name in ("prices", "recharge", "bounty")}
        return {
            "name": twist.name,
            "intro": twist.about,
            "stage": self.stage,
            "sun": self.sun,
            "plants": hand,
            "slots": len(hand),
            "zombies": sorted(sent, key=lambda name: (FOES[name].health, name)),
            "zombie": self.arrivals,
            "pots": bases,
            "loot": False,
            "ambush": False,
            "daily": {"day": self.day.isoformat(), "flags": self.flags, **rules},
            **twist.keys,
        }


def _shuffled(rng: Rng, things: list[Any]) -> list[Any]:
    left = list(things)
    return [left.pop(rng.between(0, len(left) - 1)) for _ in things]


@lru_cache(maxsize=32)
def design(day: date) -> Design:
    """Each twist comes once in a fortnight, in an order of that fortnight's own."""
    fortnight, place = divmod(day.toordinal(), len(TWISTS))
    return Design(day, Rng(day.toordinal()), _shuffled(Rng(fortnight), list(TWISTS))[place])
