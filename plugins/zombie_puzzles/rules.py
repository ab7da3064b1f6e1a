"""The player buys zombies, and sends them through a cardboard garden to the pie at the end of each row."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from pvz.core import PvzError
from pvz.game import (
    COLUMNS,
    Card,
    CardType,
    Event,
    Input,
    Obstacle,
    Outcome,
    Part,
    Plant,
    PlantId,
    Producer,
    Whole,
    World,
    Zombie,
    ZombieId,
    cell_left,
    fine,
    phrase,
)
from pvz.plugins.zombie_puzzles import forecast
from pvz.plugins.zombie_puzzles.props import CARDBOARD, PIE

PIE_X, AT_PIE = -20, -4  # the x of a pie, and of a zombie that has reached it
PIE_TICKS = 280  # of one zombie's eating
SUN, SUNS = 25, 8  # that a producer drops as it is eaten
BURROWER_SPEED = fine(0.14)  # on its way back
PAUSE = 400  # ticks between two rounds
RICH_ROUND, RICHES = 3, 500  # every third pays these coins
MOST_SUNNY, FEWEST_SUNNY = 8, 3  # cells of a drawn garden

Price = Annotated[Whole, Field(ge=1, le=9990)]
Row = Annotated[tuple[PlantId, ...], Field(max_length=COLUMNS - 1)]
Theme = Annotated[dict[PlantId, Annotated[Whole, Field(ge=1, le=10_000)]], Field(min_length=1)]


def puzzle_of(world: World) -> "ZombiePuzzle":
    part = world.parts[ZombiePuzzle.id]
    assert isinstance(part, ZombiePuzzle)
    return part


class Summons(CardType):
    holds = "zombie"

    def refusal(self, world: World, card: Card, row: int, column: int) -> str | None:
        part = puzzle_of(world)
        if part.pause:
            return phrase("Wait for the next garden")
        if world.terrain[row] not in card.kind.terrain:
            return phrase("It cannot take this row")
        if "anchored" in card.kind.traits:
            return None if world.plants_at(row, column) else phrase("Drop it on a plant")
        return None if column >= part.columns else phrase("Zombies start right of the line")

    def play(self, world: World, card: Card, row: int, column: int) -> None:
        if "anchored" in card.kind.traits:
            world.spawn(card.kind.id, row, cell_left(column))
        else:
            on_foot = {"flies", "tunnels"}.isdisjoint(card.kind.traits)
            world.spawn(card.kind.id, row, cell_left(column) - 20, rising=on_foot)


SUMMONS = Summons(id="summons", name="Summons")


class ZombiePuzzle(Part):
    id = "zombie_puzzle"
    traits = ("set_piece",)
    settings = ("prices", "columns", "garden", "themes", "sunny", "shady")
    replaces = ("cards", "sky_sun", "mowers", "ambush", "loot")
    listens = ("eaten", "destroyed")
    judges = True

    prices: Annotated[dict[ZombieId, Price], Field(min_length=1, max_length=10)] = field(
        default_factory=lambda: {"basic": 50}
    )
    columns: Annotated[Whole, Field(ge=1, le=COLUMNS - 1)] = 4  # left of the line
    garden: tuple[Row, ...] = ()  # for each row, its plants from the house outwards
    themes: tuple[Theme, ...] = ()  # weights, from which an endless puzzle draws each garden
    sunny: PlantId = "sunflower"  # in eight cells of a drawn garden,
    shady: PlantId = "puff_shroom"  # until more and more of these take its place

    pause: int = 0  # ticks until the next round

    def start(self, world: World) -> None:
        if len(self.garden) > (rows := len(world.level.rows)):
            raise PvzError(f"zombie_puzzle.garden: has {len(self.garden)} rows, but the level has {rows}")
        for name, price in self.prices.items():
            kind = world.content.zombies[name]
            world.cards.append(Card(id=world.new_id(), kind=kind, cost=price, type=SUMMONS.id))
        self.columns = max([self.columns, *map(len, self.garden)])
        world.had_zombies = True
        self._lay_out(world, self.garden or self._draw(world))

    def brings(self, world: World) -> tuple[str, ...]:
        return PIE.id, CARDBOARD.id

    def _draw(self, world: World) -> tuple[tuple[str, ...], ...]:
        """A garden of one theme. The more rounds there have been, the less sun it holds."""
        if not self.themes:
            return ()
        rng, theme, rows = world.rng, world.rng.pick(self.themes), len(world.level.rows)
        sunny = max(MOST_SUNNY - (world.progress.round + 1) // 2, FEWEST_SUNNY)
        names = [self.sunny] * sunny + [self.shady] * (MOST_SUNNY - sunny)
        names += [rng.weighted(theme) for _ in range(rows * self.columns - len(names))]
        return tuple(
            tuple(names.pop(rng.between(0, len(names) - 1)) for _ in range(self.columns)) for _ in range(rows)
        )

    def _lay_out(self, world: World, garden: tuple[tuple[str, ...], ...]) -> None:
        for row, names in zip(world.level.rows, garden, strict=False):
            for column, name in enumerate(names):
                if name in world.content.plants and not world.plants_at(row, column):
                    world.plant(name, row, column)
        for plant in world.plants:
            if "trap" in plant.kind.traits:
                plant.play("idle")
            if not world.obstacles_at(plant.row, plant.column) and "inedible" not in plant.kind.traits:
                world.place(CARDBOARD.id, plant.row, plant.column)
        for row in world.level.rows:
            world.add(Obstacle(kind=PIE, row=row, column=-1, x=PIE_X))
        world.progress.done, world.progress.total = 0, len(world.level.rows)
        world.progress.title = "Pies"

    def waits_for_a_move(self, world: World) -> bool:
        return True

    def tick(self, world: World) -> None:
        for plant in world.plants:
            if plant.action == "idle":  # cardboard does not sway
                plant.clock = 0
            if isinstance(plant.kind, Producer):
                plant.timer = plant.kind.cycle[1]
                _pay(world, plant, SUNS * (plant.kind.health - plant.health) // plant.kind.health)
        for obstacle in tuple(world.obstacles):
            if obstacle.kind.id == PIE.id:
                _feast(world, obstacle)
            elif obstacle.kind.id == CARDBOARD.id and not world.plants_at(obstacle.row, obstacle.column):
                world.effect("torn", obstacle, dy=-40)
                world.remove(obstacle)
        for zombie in tuple(world.zombies):
            if zombie.direction > 0:
                self._walk_back(world, zombie)
        if self.themes:
            self._go_on(world)

    def _walk_back(self, world: World, zombie: Zombie) -> None:
        """Nobody wants to watch it cross the empty half of the lawn."""
        zombie.speed = max(zombie.speed, BURROWER_SPEED)
        if zombie.x > cell_left(self.columns) and not zombie.hypnotised:
            world.effect("dirt", zombie)
            world.remove(zombie)

    def _go_on(self, world: World) -> None:
        progress = world.progress
        if self.pause:
            self.pause -= 1
            if not self.pause:
                for pickup in tuple(world.pickups):
                    pickup.collect(world)
                for entity in (*world.plants, *world.zombies, *world.obstacles, *world.projectiles):
                    world.remove(entity)
                self._lay_out(world, self._draw(world))
        elif progress.done == progress.total:
            self.pause = PAUSE
            progress.round += 1
            world.coins += 0 if progress.round % RICH_ROUND else RICHES
            world.emit("round", number=progress.round + 1)

    def hear(self, world: World, event: Event) -> None:
        if isinstance(event.subject, Plant) and isinstance(event.subject.kind, Producer):
            _pay(world, event.subject, SUNS)

    def breached(self, world: World, zombie: Zombie) -> bool:
        world.remove(zombie)
        return True

    def verdict(self, world: World) -> Outcome | None:
        if world.progress.done == world.progress.total:
            return None if self.themes else "won"
        can_go_on = world.zombies or world.pickups or any(card.cost <= world.sun for card in world.cards)
        return None if can_go_on else "lost"

    def advice(self, world: World) -> Input | None:
        rows = [obstacle.row for obstacle in world.obstacles if obstacle.kind.id == PIE.id]
        return forecast.best_move(world, rows, self.columns, SUN * SUNS)


def _pay(world: World, plant: Plant, due: int) -> None:
    while plant.memory.get("paid", 0) < due:
        plant.memory["paid"] = plant.memory.get("paid", 0) + 1
        world.toss("sun", SUN, plant)
        world.emit("sun", plant, value=SUN, source=plant.kind.id)


def _feast(world: World, pie: Obstacle) -> None:
    """Those who have reached a pie stop to eat it. Fliers, vaulters and giants take it whole."""
    guests = [each for each in world.lanes[pie.row] if each.x <= AT_PIE and each.direction < 0]
    for zombie in guests:
        if not zombie.has_head:
            zombie.kill(world)
        elif zombie.stance != "ground" or "giant" in zombie.kind.traits:
            pie.timer = PIE_TICKS
        else:
            zombie.x, zombie.x_fine, zombie.action, zombie.clock = AT_PIE, 0, "eat", world.tick
            pie.timer += 1
            if world.tick % 50 == 0:
                world.cue("chew", zombie)
    pie.flag("bitten", pie.timer > 0)
    pie.flag("half", pie.timer * 2 > PIE_TICKS)
    if pie.timer >= PIE_TICKS:
        world.progress.done += 1
        world.emit("pie_eaten", pie, row=pie.row)
        world.remove(pie)
        for zombie in guests:
            if zombie.action == "eat":
                zombie.set_off(world)
