"""What all things on the board share: a kind holds numbers and behaviour, an entity holds state."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform

from pydantic_core import core_schema

if TYPE_CHECKING:
    from pvz.game.rules.stage import Stage

TICKS_PER_SECOND = 100  # of the rules
# Positions are whole pixels plus a remainder in thousandths; speeds are thousandths a tick.
FINE = 1000
SCREEN_RIGHT = 800
SCREEN_BOTTOM = 600
NEVER = -1_000_000


def fine(pixels: float) -> int:
    """Pixels as the thousandths that `Entity.move` takes."""
    return round(pixels * FINE)


def art_file(module_file: str, name: str | None = None) -> Path:
    """The rig `art/NAME.toml` beside a module. The name defaults to the module's."""
    module = Path(module_file)
    return module.parent / "art" / f"{name or module.stem}.toml"


@dataclass_transform(kw_only_default=True, frozen_default=True, eq_default=False)
class _FrozenRecord:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)


class Thing(_FrozenRecord):
    """Content that is data: every subclass is a frozen dataclass, whose fields a mod can set.

    A subclass with a `sort` of its own is a new sort of content. Register the class, and mods can write it.
    """

    sort: ClassVar[str]  # its word in `Catalogue.find`
    folder: ClassVar[str] = ""  # where a mod keeps them, if that is not the sort with an s
    in_rules: ClassVar[bool] = True  # False for a sort that play never reads: saves and replays ignore it

    id: str  # in lower snake case, and unique within its sort
    name: str  # for the player
    about: str = ""  # a sentence or two for the player
    traits: tuple[str, ...] = ()  # words by which other content knows what it is

    def faults(self) -> Iterable[str]:
        """Lines of "field: what is wrong", for mistakes that the `Bounds` of single fields cannot express."""
        return ()

    def wording(self) -> Iterable[str]:
        """Its words for the player, which catalogues translate."""
        return self.name, self.about

    def __repr__(self) -> str:
        return f"<{self.sort} {self.id}>"

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: object, _handler: object) -> core_schema.CoreSchema:
        """A snapshot holds a kind's id, which the content given as context turns back into the kind."""

        def look_up(name: Any, info: core_schema.ValidationInfo) -> Any:
            assert info.context is not None
            return info.context.kind(cls, str(name))

        as_id = core_schema.plain_serializer_function_ser_schema(lambda kind: kind.id)
        return core_schema.with_info_plain_validator_function(look_up, serialization=as_id)


class Kind(Thing):
    """A species that is seen on the board: its fields are its numbers, and its methods its behaviour."""

    art: Path  # a rig, a sprite sheet or a picture
    listed: bool = True  # in the almanac and the seed chooser


@dataclass(slots=True, kw_only=True, eq=False)
class Entity:
    """One thing on the board. Its fields are plain data, so it is hashed and saved without help."""

    # From `x` to the point where the origin of the rig is drawn.
    anchor: ClassVar[int] = 0

    id: int = 0  # given as it is added
    kind: Kind  # its species
    row: int  # from 0 at the top
    x: int  # in pixels
    y: int = 0  # below the ground line of its row
    x_fine: int = 0  # thousandths of a pixel more
    y_fine: int = 0  # the same
    action: str = "idle"  # what it is doing, and the clip that shows that
    clock: int = 0  # ticks into the action
    age: int = 0  # ticks for which it has acted
    flags: tuple[str, ...] = ()  # of its rig
    hit_at: int = NEVER  # the tick at which it was last hurt
    gone: bool = False  # it has left the board
    # These two are for its kind to use as it likes.
    timer: int = 0
    memory: dict[str, int] = field(default_factory=dict)

    def play(self, action: str) -> None:
        """Start an action, which is also the name of the clip that shows it."""
        self.action, self.clock = action, 0

    def flag(self, name: str, on: bool = True) -> None:
        """Set or clear a flag of the rig."""
        if on != (name in self.flags):
            self.flags = (*self.flags, name) if on else tuple(each for each in self.flags if each != name)

    def move(self, dx: int, dy: int = 0) -> None:
        """Move by thousandths of a pixel."""
        x = self.x * FINE + self.x_fine + dx
        self.x, self.x_fine = x // FINE, x % FINE
        if dy:
            self.y, self.y_fine = divmod(self.y * FINE + self.y_fine + dy, FINE)

    def position(self, stage: Stage) -> tuple[float, float]:
        """Where the origin of its rig is on the screen."""
        x = self.x + self.anchor
        return x + self.x_fine / FINE, stage.ground(self.row, x) + self.y + self.y_fine / FINE
