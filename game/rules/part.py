"""The pluggable pieces of a level's rules, such as waves, sky sun or a special mode."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, dataclass_transform

if TYPE_CHECKING:
    from pvz.game.rules.events import Event
    from pvz.game.rules.inputs import Input
    from pvz.game.rules.plant import PlantKind
    from pvz.game.rules.state import Outcome
    from pvz.game.rules.world import World
    from pvz.game.rules.zombie import Zombie


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class Part:
    """Every subclass is a dataclass of plain data, so it is hashed and saved without help.

    Its `id` is a key of level files, whose value is `true`, `false`, a table of the fields named in
    `settings`, or a value for the first of them. A plugin registers the class, not an instance.
    """

    id: ClassVar[str]  # its key in level files
    settings: ClassVar[tuple[str, ...]] = ()  # the fields that a level file may set
    replaces: ClassVar[tuple[str, ...]] = ()  # parts of the stage that it turns off
    listens: ClassVar[tuple[str, ...]] = ()  # the events and cues that `hear` is called for
    # For the interface: `free_cards` come on a belt, a `murky` board hides what is behind it, a `new_deck`
    # may fill every slot, and an `unmetered` level shows its progress by itself. A `set_piece` is no
    # harder in the second playthrough. The bot plants only what a `solved` one advises.
    traits: ClassVar[tuple[str, ...]] = ()
    judges: ClassVar[bool] = False  # its `verdict` stands in place of the usual win
    order: ClassVar[int] = 50  # lower ones start and tick first

    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True)(cls)

    def start(self, world: World) -> None:
        """Called once, at tick 0, after the level's own plants are placed."""

    def tick(self, world: World) -> None:
        """Called each tick, after everything on the board has moved."""

    def hear(self, world: World, event: Event) -> None:
        """Called at once for each event or cue that it `listens` for."""

    def fog(self, world: World) -> dict[tuple[int, int], float]:
        """How thickly it hides each row and column, from 0 to 1. This must change nothing."""
        return {}

    def darkness(self, world: World) -> float:
        """How much it hides the whole board, from 0 to 1. This must change nothing."""
        return 0

    def tempo(self, world: World) -> float:
        """How many times faster than usual the game is shown now. This must change nothing."""
        return 1

    def brings(self, world: World) -> tuple[str, ...]:
        """The kinds that it may add but that its fields do not name, so that their art can load ahead."""
        return ()

    def has_zombies_to_send(self, world: World) -> bool:
        """The level is not won while any part says yes."""
        return False

    def waits_for_a_move(self, world: World) -> bool:
        """Whether no zombie will come until the player acts, so that `pvz sim` need not wait for one."""
        return False

    def verdict(self, world: World) -> Outcome | None:
        """How the level ends now, if it does. A part that `judges` is asked at the end of each tick."""
        return None

    def breached(self, world: World, zombie: Zombie) -> bool:
        """Called when a zombie reaches the house. True says that this does not lose the level."""
        return False

    def refusal(self, world: World, kind: PlantKind, row: int, column: int) -> str | None:
        """Why this part forbids a planting, in words for the player."""
        return None

    def line_of_fire(self, world: World, row: int, left: int, right: int) -> list[tuple[int, int, int]]:
        """The row, left and right of each stretch of a straight shot, if this part diverts such shots."""
        return []

    def click(self, world: World, x: int, y: int) -> None:
        """Called for a click on the board that is neither planting, digging nor collecting."""

    def advice(self, world: World) -> Input | None:
        """What the bot should do about this part, if it brings a way of playing of its own."""
        return None
