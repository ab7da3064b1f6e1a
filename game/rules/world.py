"""One game in progress: it advances tick by tick, takes inputs and reports events."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from pvz.core.errors import PvzError
from pvz.game.rules.board import Board, E
from pvz.game.rules.cards import deal
from pvz.game.rules.damage import BLAST, SHOT, Damage
from pvz.game.rules.entity import Entity
from pvz.game.rules.events import Event
from pvz.game.rules.inputs import Input
from pvz.game.rules.level import Level
from pvz.game.rules.obstacle import Obstacle, ObstacleKind
from pvz.game.rules.part import Part
from pvz.game.rules.pickup import Pickup, PickupKind
from pvz.game.rules.plant import Plant, PlantKind
from pvz.game.rules.projectile import Projectile, ProjectileKind
from pvz.game.rules.rng import Rng
from pvz.game.rules.schema import adapter
from pvz.game.rules.stage import BARE, WATER, Stage, cell_left
from pvz.game.rules.state import Outcome, State
from pvz.game.rules.zombie import DROP_SPEED, RISE_TICKS, Zombie
from pvz.game.rules.zombie_kind import ZombieKind
from pvz.game.words import phrase

if TYPE_CHECKING:
    from pvz.game.rules.catalogue import Catalogue

SPAWN_X = (780, 819)
DROP_TICKS = 75
DRIFT_SPEED = 8
MOST_CALLED_UP = 2000


class World(Board):
    """Make one with `World.start`, or with `restore` from a snapshot."""

    def __init__(
        self, content: Catalogue, level: Level, seed: int, chosen: Sequence[str], state: State
    ) -> None:
        super().__init__(state)
        self.content = content  # that it draws its kinds from
        self.level = level  # that it started from
        self.seed = seed  # of its random stream
        self.chosen = tuple(chosen)  # the plants that the player brought
        self.parts: dict[str, Part] = {}  # that are on, by id, in the order in which they run
        # Each input that was carried out, with its tick: with the above, a replay.
        self.history: list[tuple[int, Input]] = []
        # Saved data that belongs to plugins that are missing, kept for their return.
        self._set_aside: dict[str, Any] = {}
        # For each outcome, the absent things that could have changed it.
        self._undecided: dict[Outcome, list[str]] = {"won": [], "lost": []}
        self.absent: list[str] = []  # the ids in its save that no plugin provides
        self.awaiting: list[str] = []  # those of them without which it cannot end; it stands still for them
        self._judges: list[Part] = []
        self._events: list[Event] = []
        self._listeners: dict[str, list[Part]] = {}
        for zombie in (*self.zombies, *self.fallen):
            zombie._join(self)
        self._index_all()

    @classmethod
    def start(
        cls, content: Catalogue, level: Level, seed: int = 0, cards: Sequence[str] | None = None
    ) -> World:
        """The level at tick 0. Without `cards`, the player brings the first plants that it offers."""
        offered = [kind.id for kind in content.offered(level) if "mimic" not in kind.traits]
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
            world._attach(adapter(content.part(name)).validate_python(settings))
        for placing in level.obstacle:
            world.place(placing.kind, placing.row, placing.column)
        for planting in level.plant:
            world.plant(planting.kind, planting.row, planting.column)
        for part in world.parts.values():
            part.start(world)
        world._follow_script()
        return world

    def add(self, entity: E) -> E:
        # A plugin may hand over its own constant, which a mod has changed since.
        entity.kind = self.content.all(entity.kind.sort).get(entity.kind.id, entity.kind)
        if isinstance(entity, Zombie):
            entity._join(self)
        return super().add(entity)

    @property
    def room(self) -> int:
        """How many more zombies others may call up. Those that call up their own kind would never stop."""
        return max(MOST_CALLED_UP - len(self.zombies), 0)

    def _attach(self, part: Part) -> None:
        self.parts[part.id] = part
        if part.judges:
            self._judges.append(part)
        for name in part.listens:
            self._listeners.setdefault(name, []).append(part)

    def step(self) -> None:
        """Advance one tick. A game that is over stands still."""
        if self.over:
            return
        self._move_everything()
        if self.over:
            return
        for part in self.parts.values():
            part.tick(self)
        self._follow_script()
        if self._judges:
            if verdict := next(filter(None, (part.verdict(self) for part in self._judges)), None):
                self.finish(verdict)
        elif self.had_zombies and not any(self.lanes) and not self.has_zombies_to_come():
            self.finish("won")

    @property
    def over(self) -> bool:
        """Whether it has stopped: with an `outcome`, or `awaiting` absent content."""
        return bool(self.outcome or self.awaiting)

    def _breach(self, zombie: Zombie) -> None:
        if not any(part.breached(self, zombie) for part in self.parts.values()):
            self.finish("lost", zombie)

    def _linger(self) -> None:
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
            if zombie.action != "die":
                zombie.x += DRIFT_SPEED
        if self.fallen:
            self.fallen[:] = [zombie for zombie in self.fallen if zombie.clock < zombie.kind.fall]
        for zombie in tuple(self.zombies):
            if not zombie.gone:
                zombie._update(self)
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
        """Whether the level or any part will still send one."""
        return bool(self.script) or any(part.has_zombies_to_send(self) for part in self.parts.values())

    def finish(self, outcome: Outcome, cause: Entity | None = None) -> None:
        """End the game as "won" or "lost". If absent content would decide it, it halts `awaiting` that."""
        if self.over:
            return
        self.awaiting = self._undecided[outcome]
        if not self.awaiting:
            self.outcome = outcome
            self.coins += self.level.coins if outcome == "won" else 0
            self.emit(outcome, cause)

    def refusal(self, move: Input) -> str | None:
        """Why `act` would refuse an input now, in words for the player."""
        if self.content.all("input").get(move.id) is not type(move):
            return f"No plugin has registered the input {move.id!r}"
        return phrase("The level is over") if self.over else move.refusal(self)

    def act(self, move: Input) -> str | None:
        """Carry out an input between this tick and the next, or else say why not and change nothing."""
        move = move._as_replayed()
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
        """Report an event, which `pvz sim` prints."""
        self._report(Event(self.tick, name, subject, data))

    def cue(self, name: str, subject: Entity | None = None, /, **data: Any) -> None:
        """Report what is only for effects and sound."""
        self._report(Event(self.tick, name, subject, data, is_cue=True))

    def _report(self, event: Event) -> None:
        self._events.append(event)
        for part in self._listeners.get(event.name, ()):
            part.hear(self, event)

    def fog(self) -> dict[tuple[int, int], float]:
        """How thickly each row and column is hidden, from 0 to 1. Clear cells are left out."""
        return {cell: cover for part in self.parts.values() for cell, cover in part.fog(self).items()}

    def darkness(self) -> float:
        """How much the parts hide the whole board, from 0 to 1."""
        return max((part.darkness(self) for part in self.parts.values()), default=0)

    def targets_ahead(self, row: int, left: int, right: int, damage: Damage = SHOT) -> list[Zombie]:
        """As `targets`, but wherever the parts lead a straight shot that starts along that span."""
        for part in self.parts.values():
            if spans := part.line_of_fire(self, row, left, right):
                return [zombie for span in spans for zombie in self.targets(*span, damage)]
        return self.targets(row, left, right, damage)

    def deal(self, names: Sequence[str]) -> None:
        """Give the player a ready card for each `PLANT` or `MIMIC:PLANT`, in place of those held."""
        deal(self, names)

    def effect(self, name: str, at: Entity, *, dx: int = 0, dy: int = 0, shake: int = 0) -> None:
        """Ask for a named effect where something is, with the screen shaking by so many pixels."""
        x, y = at.position(self.stage)
        self.cue("effect", at, effect=name, x=x + dx, y=y + dy, row=at.row, shake=shake)

    def plant(self, name: str, row: int, column: int, *, becomes: PlantKind | None = None) -> Plant:
        """Put a plant in a cell for free, without asking whether it fits. It fuses with what is there."""
        sown = self.content.kind(PlantKind, name)
        kind, _ = self.content.fuse(sown, [each.kind for each in self.plants_at(row, column)])
        under = [each for step in range(kind.width) for each in self.plants_at(row, column + step)]
        replaced = [each for each in under if self.content._fusion_of(sown, each.kind) is kind]
        for other in replaced:
            self.remove(other)
        x = cell_left(column)
        plant = self.add(Plant(kind=kind, row=row, column=column, x=x, health=kind.health, becomes=becomes))
        self.emit("planted", plant, row=row, column=column)
        if "nocturnal" in kind.traits and not self.stage.night and all(each.asleep for each in replaced):
            plant.asleep, plant.action = True, "sleep"
        else:
            plant.wake(self)
        return plant

    def spawn(
        self, name: str, row: int, x: int | None = None, *, rising: bool = False, **memory: int
    ) -> Zombie:
        """Bring on a zombie, by default just off the right of the screen."""
        kind = self.content.kind(ZombieKind, name)
        if x is None:
            x = self.rng.between(*SPAWN_X)
        armour = {name: full for name, full in kind.full_armour.items() if name in self.content.armour}
        zombie = self.add(Zombie(kind=kind, row=row, x=x, memory=memory, body=kind.body, armour=armour))
        self.had_zombies = True
        self.emit("spawned", zombie, row=row, x=x)
        zombie._show_armour()
        zombie.flag(kind.gear, bool(kind.gear))
        kind.start(self, zombie)
        if self.terrain[zombie.row] == WATER:
            zombie._wade(self)
        elif rising:
            self.effect("dirt", zombie)
        zombie.rising = RISE_TICKS if rising else 0
        if zombie.action == "idle":
            zombie.set_off(self)
        return zombie

    def raise_in(self, name: str, row: int, column: int) -> Zombie:
        """Make a zombie climb out of the ground, or the water, in the middle of a cell."""
        return self.spawn(name, row, cell_left(column) + Plant.anchor - Zombie.anchor, rising=True)

    def lower_into(self, name: str, row: int, column: int, courier: str) -> Zombie:
        """Let a zombie down into a cell from above the screen, under a projectile that shows its carrier."""
        zombie = self.spawn(name, row, cell_left(column) + Plant.anchor - Zombie.anchor)
        if zombie.stance == "ground":
            zombie.stance, zombie.dropping, zombie.y = "away", DROP_TICKS, -DROP_TICKS * DROP_SPEED
            self.throw(courier, row, zombie.x + zombie.anchor, target=zombie.id)
        return zombie

    def shoot(self, name: str, plant: Plant, *, dx: int = 60, height: int = 45, **state: Any) -> Projectile:
        """Fire a projectile from `dx` right of the plant's cell's left edge. `state` sets its fields."""
        self.emit("shot", plant, projectile=name)
        row = state.pop("row", plant.row)
        veer = (row - plant.row) * self.stage.row_height
        return self.throw(name, row, plant.x + dx, y=plant.y - height - veer, veer=veer, **state)

    def throw(self, name: str, row: int, x: int, **state: Any) -> Projectile:
        """Add a projectile that no plant fired."""
        kind = self.content.kind(ProjectileKind, name)
        shot = self.add(Projectile(kind=kind, row=row, x=x, **state))
        kind.start(self, shot)
        return shot

    def blast(self, row: int, x: int, radius: int, rows: int, damage: int) -> None:
        """Hit every zombie in a circle, and clear it of what is `climbable`."""
        for zombie in self.targets_around(row, x, radius, rows, BLAST):
            zombie.hit(self, damage, BLAST)
        for obstacle in tuple(self.obstacles):
            near = abs(obstacle.row - row) <= rows and abs(obstacle.x + obstacle.anchor - x) <= radius
            if near and "climbable" in obstacle.kind.traits:
                self.remove(obstacle)

    def crush(self, row: int, column: int, crusher: Entity) -> None:
        """Flatten the plants of a cell. Each has its say in that."""
        for plant in tuple(self.plants_at(row, column)):
            if plant.asleep:
                plant.destroy(self, "crushed")
            elif not plant.gone:
                plant.kind.crushed(self, plant, crusher)

    def shelter(self, row: int, column: int) -> bool:
        """Whether a `canopy` in or next to a cell wards off what is coming down on it. That plant blocks."""
        for cell in product(range(row - 1, row + 2), range(column - 1, column + 2)):
            if canopy := self.plant_with("canopy", *cell):
                canopy.play("block")
                self.cue("blocked", canopy)
                return True
        return False

    def toss(self, name: str, value: int, source: Entity) -> Pickup:
        """Make a pickup hop out of something."""
        x = source.x + source.anchor
        y = self.stage.ground(source.row, x) - 45
        dx, dy = self.rng.between(-400, 400), -self.rng.between(1700, 2900)
        kind = self.content.kind(PickupKind, name)
        return self.add(Pickup(kind=kind, value=value, x=x, y=y, floor=y + 25, dx=dx, dy=dy, tossed=True))

    def place(self, name: str, row: int, column: int) -> Obstacle:
        """Put an obstacle in a cell."""
        kind = self.content.kind(ObstacleKind, name)
        obstacle = self.add(Obstacle(kind=kind, row=row, column=column, x=cell_left(column)))
        kind.start(self, obstacle)
        return obstacle
