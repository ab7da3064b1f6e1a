"""A level as plain data, and the types that check the values of a level file."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from pvz.game.rules.bounds import MAX_NUMBER, LevelId, ObstacleId, PlantId, StageId, Vocabulary, ZombieId
from pvz.game.rules.pickup import MAX_SUN
from pvz.game.rules.stage import COLUMNS
from pvz.game.rules.toml_file import read_table

MAX_TICK = MAX_NUMBER
MAX_TEXT = 2000
MAX_SLOTS = 10


def _in_play(row: int, info: ValidationInfo) -> int:
    if isinstance(info.context, Vocabulary) and info.context.rows and row not in info.context.rows:
        rows = ", ".join(map(str, info.context.rows))
        raise ValueError(f"row {row} is off the board; rows count from 0, and this level has {rows}")
    return row


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a whole number, not true or false")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_switch)]  # a setting that is a whole number
Row = Annotated[Whole, AfterValidator(_in_play)]
Column = Annotated[Whole, Field(ge=0, lt=COLUMNS)]  # a setting that is a column of the lawn
Ticks = Annotated[Whole, Field(ge=0, le=MAX_TICK)]  # a setting that is a time
Text = Annotated[str, Field(max_length=MAX_TEXT)]


@dataclass(frozen=True)
class LevelFile:
    """What a plugin registers to add a level. The file's stem is its id, and it is read on first use."""

    path: Path  # of the TOML file

    @property
    def id(self) -> str:
        """The file's stem."""
        return self.path.stem

    def _table(self) -> dict[str, Any]:
        return read_table(self.path, "level")


@dataclass(frozen=True)
class LevelSeries:
    """What a plugin registers for levels that are made from their ids. No profile changes them."""

    id: str  # unique among series
    pattern: str  # a regular expression that its levels' ids match
    table: Callable[[str], dict[str, Any]]  # from an id, the keys of its level file; or it raises `PvzError`


@dataclass(frozen=True)
class Planting:
    kind: PlantId
    row: Row
    column: Column


@dataclass(frozen=True)
class Placing:
    kind: ObstacleId
    row: Row
    column: Column


@dataclass(frozen=True)
class Arrival:
    kind: ZombieId
    row: Row
    x: Annotated[Whole, Field(ge=-200, le=10_000)] | None = None
    tick: Ticks = 0


@dataclass(frozen=True, kw_only=True)
class Level:
    """Each field but `id`, `parts` and those of `own_` is the key of the same name in a level file.

    What `equip` changes for one player does not count when two levels are compared.
    """

    id: str = ""  # its file's stem
    stage: StageId  # that it is played on
    name: Text = ""  # for the player
    intro: Text = ""  # shown as the level starts
    sun: Annotated[Whole, Field(ge=0, le=MAX_SUN)] = 50  # at the start
    rows: tuple[Row, ...] = ()  # in play
    zombies: tuple[ZombieId, ...] = ()  # that waves may draw
    plants: tuple[PlantId, ...] = ()  # that the player may choose from
    # Cards that the player may bring.
    slots: Annotated[Whole, Field(ge=1, le=MAX_SLOTS)] = field(default=6, compare=False)
    shovel: bool = True  # whether plants can be dug up
    after: LevelId | None = None  # the level that unlocks this one
    reward: PlantId | None = None  # for a win
    gift: Text = ""  # a reward that is not a plant, such as "shovel"
    note: Text = ""  # shown with the reward
    coins: Annotated[Whole, Field(ge=0, le=1_000_000)] = 0  # paid for a win
    finale: bool = False  # a win starts the second playthrough
    second_playthrough: bool = field(default=False, compare=False)  # played by the harder rules
    own_plants: tuple[str, ...] = field(default=(), compare=False)  # offered besides the campaign's
    own_mowers: tuple[str, ...] = field(default=(), compare=False)  # bought by the player
    plant: tuple[Planting, ...] = ()  # on the board at the start
    obstacle: tuple[Placing, ...] = ()  # the same
    zombie: tuple[Arrival, ...] = ()  # that come at set ticks
    parts: dict[str, dict[str, Any]] = field(default_factory=dict)  # the settings of each that is on
