"""One game in progress: it advances tick by tick, takes inputs and reports events."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pvz.core.errors import PvzError
from pvz.game.rules.board import Board
from pvz.game.rules.entity import Entity
from pvz.game.rules.events import Event
from pvz.game.rules.fixtures import Obstacle, ObstacleKind
from pvz.game.rules.inputs import Input
from pvz.game.rules.level import Level
from pvz.game.rules.part import Part
from pvz.game.rules.pickup import Pickup, PickupKind
from pvz.game.rules.plant import Plant, PlantKind
from pvz.game.rules.projectile import Projectile, ProjectileKind
from pvz.game.rules.rng import Rng
from pvz.game.rules.schema import adapter
from pvz.game.rules.stage import BARE, Stage, cell_left
from pvz.game.rules.state import Outcome, State
from pvz.game.rules.zombie import FALL_TICKS, RISE_TICKS, Zombie, ZombieKind

if TYPE_CHECKING:
    from pvz.game.content import Content

SPAWN_X = (780, 819)


class World(Board):
    """Make one with `World.start`, or with `restore` from a snapshot."""

    def __init__(
        self, content: Content, level: Level, seed: int, chosen: Sequence[str], state: State
    ) -> None:
        super().__init__(state)
        self.content = content
        self.level = level
        self.seed = seed
        self.chosen = tuple(chosen)  # the plants that the player brought
        self.parts: dict[str, Part] = {}
        # Each input that was carried out, with its tick: with the above, a replay.
        self.history: list[tuple[int, Input]] = []
        # Saved data that belongs to plugins that are missing, kept for their return.
        self.set_aside: dict[str, Any] = {}
        self._events: list[Event] = []

    @classmethod
    def start(
        cls, content: Content, level: Level, seed: int = 0, cards: Sequence[str] | None = None
    ) -> World:
        """The level at tick 0. Without `cards`, the player brings the first plants that it offers."""
        offered = [kind.id for kind in content.offered(level)]
        chosen = offered[: level.slots] if cards is None else list(dict.fromkeys(cards))
        if len(chosen) > level.slots:
            raise PvzError(f"cards: {len(chosen)} were chosen, but level {level.id} has {level.slots} slots")
        stage = content.kind(Stage, level.stage)
        state = State(
            stage=stage,
            terrain=[terrain if row in level.rows else BARE for row, terrain in enumerate(stage.terrain)],
            rng=Rng(seed % 2**64),
            sun=level.sun,
            script=sorted(level.zombie, key=lambda arrival: arrival.tick)[::-1],
        )
        world = cls(content, level, seed, chosen, state)
        for name, settings in level.parts.items():
            world.parts[name] = adapter(content.part(name)).validate_python(settings)
        for placing in level.obstacle:
            world.place(placing.kind, placing.row, placing.column)
        for planting in level.plant:
            world.plant(planting.kind, planting.row, planting.column)
        for part in world.parts.values():
            part.start(world)
        world._follow_script()
        return world

    def step(self) -> None:
        """Advance one tick. A game that is over stands still."""
        if self.outcome:
            return
        self._move_everything()
        if self.outcome:
            return
        for part in self.parts.values():
            part.tick(self)
        self._follow_script()
        if self.had_zombies and not any(self.lanes) and not self.has_zombies_to_come():
            self.finish("won")

    def linger(self) -> None:
        """After a win, let shots land and the last zombie fall. This changes the state and its hash."""
        if self.outcome == "won":
            self._move_everything()

    def _move_everything(self) -> None:
        self.tick += 1
        for plant in tuple(self.plants):
            plant.clock += 1
            if not (plant.asleep or plant.gone):
                plant.age += 1
                plant.kind.tick(self, plant)
        for zombie in self.fallen:
            zombie.clock += 1
        while self.fallen and self.fallen[0].clock >= FALL_TICKS:
            del self.fallen[0]
        for zombie in tuple(self.zombies):
            if not zombie.gone:
                zombie.update(self)
                if self.outcome == "lost":
                    return
        others: tuple[Any, ...] = (*self.projectiles, *self.pickups, *self.mowers, *self.obstacles)
        for entity in others:
            if not entity.gone:
                entity.clock += 1
                entity.age += 1
                entity.kind.tick(self, entity)

    def _follow_script(self) -> None:
        while self.script and self.script[-1].tick <= self.tick:
            arrival = self.script.pop()
            self.spawn(arrival.kind, arrival.row, arrival.x)

    def has_zombies_to_come(self) -> bool:
        return bool(self.script) or any(part.has_zombies_to_send(self) for part in self.parts.values())

    def finish(self, outcome: Outcome, cause: Entity | None = None) -> None:
        if not self.outcome:
            self.outcome = outcome
            self.emit(outcome, cause)

    def refusal(self, move: Input) -> str | None:
        """Why `act` would refuse an input now, in words for the player."""
        return "The level is over" if self.outcome else move.refusal(self)

    def act(self, move: Input) -> str | None:
        """Carry out an input between this tick and the next, or else say why not and change nothing."""
        if reason := self.refusal(move):
            self.cue("refused", reason=reason, input=move)
            return reason
        self.history.append((self.tick, move))
        move.apply(self)
        return None

    def take_events(self) -> list[Event]:
        """The events and cues since the last call."""
        events, self._events = self._events, []
        return events

    def emit(self, name: str, subject: Entity | None = None, /, **data: Any) -> None:
        self._events.append(Event(self.tick, name, subject, data))

    def cue(self, name: str, subject: Entity | None = None, /, **data: Any) -> None:
        self._events.append(Event(self.tick, name, subject, data, is_cue=True))

    def effect(self, name: str, at: Entity, *, dx: int = 0, dy: int = 0, shake: int = 0) -> None:
        """Ask for a named effect where something is, with the screen shaking by so many pixels."""
        x, y = at.position(self.stage)
        self.cue("effect", at, effect=name, x=x + dx, y=y + dy, row=at.row, shake=shake)

    def plant(self, name: str, row: int, column: int) -> Plant:
        """Put a plant in a cell for free, without asking whether it fits."""
        kind = self.content.kind(PlantKind, name)
        for other in tuple(self.plants_at(row, column)):
            if other.kind.id == kind.upgrades:
                self.remove(other)
        plant = self.add(Plant(kind=kind, row=row, column=column, x=cell_left(column), health=kind.health))
        self.emit("planted", plant, row=row, column=column)
        if "nocturnal" in kind.traits and not self.stage.night:
            plant.asleep, plant.action = True, "sleep"
        else:
            plant.wake(self)
        return plant

    def spawn(self, name: str, row: int, x: int | None = None, *, rising: bool = False) -> Zombie:
        """Bring on a zombie, by default just off the right of the screen."""
        kind = self.content.kind(ZombieKind, name)
        if x is None:
            x = self.rng.between(*SPAWN_X)
        zombie = self.add(
            Zombie(kind=kind, row=row, x=x, body=kind.body, helmet=kind.helmet, shield=kind.shield)
        )
        self.had_zombies = True
        self.emit("spawned", zombie, row=row, x=x)
        zombie.flag("armoured", bool(kind.helmet or kind.shield))
        if rising:
            zombie.rising = RISE_TICKS
            self.effect("dirt", zombie)
        kind.start(self, zombie)
        if zombie.action == "idle":
            zombie.set_off(self)
        return zombie

    def raise_from(self, place: Entity, name: str) -> Zombie:
        """Make a zombie climb out of the ground where something stands."""
        return self.spawn(name, place.row, place.x + place.anchor - Zombie.anchor, rising=True)

    def shoot(self, name: str, plant: Plant, *, dx: int = 60, height: int = 45) -> Projectile:
        """Fire a projectile from `dx` right of the plant's cell's left edge."""
        kind = self.content.kind(ProjectileKind, name)
        shot = self.add(Projectile(kind=kind, row=plant.row, x=plant.x + dx, y=-height))
        self.emit("shot", plant, projectile=name)
        kind.start(self, shot)
        return shot

    def toss(self, name: str, value: int, source: Entity) -> Pickup:
        """Make a pickup hop out of something."""
        x = source.x + source.anchor
        y = self.stage.ground(source.row, x) - 45
        dx, dy = self.rng.between(-400, 400), -self.rng.between(1700, 2900)
        kind = self.content.kind(PickupKind, name)
        return self.add(Pickup(kind=kind, value=value, x=x, y=y, floor=y + 25, dx=dx, dy=dy, tossed=True))

    def place(self, name: str, row: int, column: int) -> Obstacle:
        kind = self.content.kind(ObstacleKind, name)
        obstacle = self.add(Obstacle(kind=kind, row=row, column=column, x=cell_left(column)))
        kind.start(self, obstacle)
        return obstacle
