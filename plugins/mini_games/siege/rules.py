"""Rounds that begin when the player is ready, with one purse of sun to last through them all."""

from typing import Annotated

from pydantic import Field

from pvz.game import Input, PlantKind, Producer, Sow, Waves, Whole, World, ZombieId, ZombieKind, phrase

OPENING_KINDS = 3  # of the level's, in the first round; the others join in evenly
FIRST_WAVE = 300  # ticks after the bell
MOST_SUN = 9990
BOT_WALL = 6  # a column
BOT_BUILDS = (2000, 500)  # ticks, before the first round and before later ones


class Siege(Waves):
    """Its `count` is that of one round. Between rounds nothing comes, and cards need no recharging."""

    id = "siege"
    settings = ("rounds", "count", "interval", "budget", "pay", "filler", "leader")
    replaces = ("waves", "sky_sun", "mowers", "ambush")

    rounds: Annotated[Whole, Field(ge=1, le=100)] = 5
    count: Annotated[Whole, Field(ge=1, le=1000)] = 5
    pay: Annotated[Whole, Field(ge=0, le=MOST_SUN)] = 250  # sun for each round that is held
    filler: ZombieId = "basic"
    leader: ZombieId = "flag"
    grows: bool = False

    building: bool = True
    waited: int = 0  # ticks of that

    def start(self, world: World) -> None:
        super().start(world)
        world.progress.flags = (self.count,)
        world.progress.coming = self.cast(world, 0)

    def cast(self, world: World, number: int) -> tuple[str, ...]:
        """The kinds of a round, counted from 0."""
        later = max(len(world.level.zombies) - OPENING_KINDS, 0)
        joined = later * number // (self.rounds - 1) if self.rounds > 1 else later
        return tuple(dict.fromkeys((self.filler, *world.level.zombies[: OPENING_KINDS + joined])))

    def has_zombies_to_send(self, world: World) -> bool:
        return world.progress.round < self.rounds - 1 or super().has_zombies_to_send(world)

    def waits_for_a_move(self, world: World) -> bool:
        return self.building

    def tick(self, world: World) -> None:
        progress = world.progress
        if self.building:
            self.waited += 1
            for card in world.cards:
                card.wait = 0
        elif progress.wave < self.count:
            super().tick(world)
        elif not any(world.lanes) and self.has_zombies_to_send(world):
            world.sun = min(world.sun + self.pay, MOST_SUN)
            progress.round, progress.wave = progress.round + 1, 0
            progress.coming = self.cast(world, progress.round)
            self.building, self.waited = True, 0
            world.cue("round_held")

    def allowed(self, world: World) -> list[str]:
        return list(world.progress.coming)

    def plain_budget(self, world: World, number: int) -> int:
        """It climbs by 4 in a round, however many waves that has."""
        return 4 + 4 * world.progress.round + 4 * number // self.count

    def weight(self, world: World, kind: ZombieKind, wave: list[ZombieKind]) -> int:
        return kind.weight

    def prefers(self, world: World, kind: ZombieKind, row: int) -> bool:
        return True

    def refusal(self, world: World, kind: PlantKind, row: int, column: int) -> str | None:
        return phrase("Nothing may make sun or coins in a siege") if isinstance(kind, Producer) else None

    def advice(self, world: World) -> Input | None:
        """A wall in each row comes before the guns, which would take all the sun."""
        if not self.building:
            return None
        walling = [card for card in world.seeds() if "wall" in card.kind.traits or card.kind.slot == "base"]
        moves = (Sow(card.id, row, BOT_WALL) for row in world.level.rows for card in walling)
        ready = self.waited > BOT_BUILDS[bool(world.progress.round)]
        return next((move for move in moves if not world.refusal(move)), Ring() if ready else None)


def siege_of(world: World) -> Siege:
    part = world.parts[Siege.id]
    assert isinstance(part, Siege)
    return part


class Ring(Input):
    """Start the next round."""

    id = "ring_bell"

    def refusal(self, world: World) -> str | None:
        if Siege.id not in world.parts:
            return phrase("There is no bell in this level")
        return None if siege_of(world).building else phrase("This round is not over yet")

    def apply(self, world: World) -> None:
        siege = siege_of(world)
        siege.building, siege.countdown = False, FIRST_WAVE
        world.emit("round", number=world.progress.round + 1)
        world.cue("bell_rung")
