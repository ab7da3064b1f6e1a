"""What the bot does next."""

from collections.abc import Callable, Iterable, Iterator

from pvz.game import (
    BLAST,
    COLUMNS,
    FINE,
    SCREEN_RIGHT,
    Aim,
    Bomb,
    Card,
    Choose,
    Collect,
    Dig,
    Input,
    PlantKind,
    Producer,
    Shooter,
    Sow,
    World,
    Zombie,
    cell_left,
    column_at,
)
from pvz.plugins.bot.deck import choose_cards
from pvz.plugins.bot.survey import Lane, clears_slope, firepower, survey, toughness

REACTION_TICKS = 25
PRODUCERS = 10
WALL_COLUMN = 6
TRAP_ARMING = 1700
FULL_BELT = 9


def play(world: World) -> None:
    """Make a move, if one is due at this tick and worth making."""
    if world.tick % REACTION_TICKS == 0 and not world.outcome:
        for move in _moves(world):
            if not world.refusal(move):
                world.act(move)
                return


def _moves(world: World) -> Iterator[Input]:
    """Moves from the most urgent down. Any of them may be impossible."""
    if world.choosing:
        yield Choose(tuple(choose_cards(world.content, world.level, world.progress.coming)))
    for part in world.parts.values():
        if advice := part.advice(world):
            yield advice
    for pickup in world.pickups:
        if pickup.age >= REACTION_TICKS:
            yield Collect(pickup.id)
    for plant in world.plants:
        if plant.kind.can_aim(plant) and (mark := max(world.attackers(), key=toughness, default=None)):
            yield Aim(plant.id, mark.x, world.stage.ground(mark.row, mark.x) - 30)
    if any("solved" in part.traits for part in world.parts.values()):
        return
    if ready := [card for card in world.seeds() if not card.refusal(world)]:
        yield from _Planner(world, ready).moves()


class _Planner:
    def __init__(self, world: World, ready: list[Card]) -> None:
        self.world = world
        self.ready = list({card.kind: card for card in reversed(ready)}.values())[::-1]
        self.lanes = survey(world)
        self.losing = sorted(
            (lane for lane in self.lanes if lane.shortfall > 0), key=lambda lane: lane.zombies[0].x
        )
        self.on_belt = sum(card.single_use for card in world.cards)
        self.has_boss = any("wide" in zombie.kind.traits for zombie in world.zombies)
        # The shooters on the cards, ready or not, the strongest first.
        guns = {card.kind: card for card in reversed(world.seeds()) if isinstance(card.kind, Shooter)}
        self.guns = sorted(
            ((card, kind) for kind, card in guns.items()),
            key=lambda gun: (-firepower(world.content, gun[1]), -gun[0].cost, -gun[1].reach[1]),
        )

    def moves(self) -> Iterator[Input]:
        world = self.world
        yield from self.answer_rollers()
        needs = list(self.answer_tricks())
        for card, row, columns in needs:
            yield from self.sow([card], row, columns)
            if not card.refusal(world):
                yield from self.make_room(card, row, columns)
        yield from self.bombs()
        for lane in self.losing:
            yield from self.rescue(lane)
        pressed = any(lane.front <= 5 or not lane.firepower for lane in self.losing)
        yield from self.build(saving=pressed or any(card.cost > world.sun for card, _, _ in needs))

    def cards(self, suits: Callable[[PlantKind], bool]) -> list[Card]:
        return [card for card in self.ready if suits(card.kind)]

    def with_trait(self, trait: str) -> list[Card]:
        return self.cards(lambda kind: trait in kind.traits)

    def sow(self, cards: Iterable[Card], row: int, columns: Iterable[int]) -> Iterator[Input]:
        """A card in each of these cells in turn; then, in those where it cannot stand, a base for it."""
        world, columns = self.world, list(columns)
        for card in cards:
            if card.refusal(world):
                continue
            yield from (Sow(card.id, row, column) for column in columns)
            if world.terrain[row] not in card.kind.terrain and "platform" in card.kind.terrain:
                for base in self.cards(lambda kind: kind.slot == "base"):
                    if base.cost + card.cost <= world.sun:
                        yield from (Sow(base.id, row, column) for column in columns)

    def make_room(self, card: Card, row: int, columns: list[int]) -> Iterator[Input]:
        """Dig up the cheapest plant in these cells, if that is all that keeps a card from them."""
        cells = [self.world.plants_at(row, column) for column in columns]
        mains = [
            cell[0]
            for cell in cells
            if cell and cell[0].slot == "main" and "platform" in cell[0].kind.terrain
        ]
        if mains and (len(mains) == len(cells) or self.world.terrain[row] in card.kind.terrain):
            yield Dig(row, min(mains, key=lambda plant: plant.kind.cost).column)

    def gun_columns(self, kind: Shooter, lane: Lane) -> list[int]:
        """Long-range shooters fill in from the back; others stand as far back as reaches the fight."""
        if kind.reach[1] < SCREEN_RIGHT:
            liked = [3, 2, 4, 5, 1, 0] if kind.cost else [4, 5, 3, 6, 2, 7, 1, 0]
        elif self.on_belt:
            liked = [1, 0, 2, 3, 4, 5]
        else:
            liked = [2, 3, 4, 1, 0, 5, *[6] * self.world.stage.slopes]
        return [each for each in liked if each <= lane.front and clears_slope(self.world.stage, kind, each)]

    def answer_rollers(self) -> Iterator[Input]:
        for shot in self.world.projectiles:
            if "icy" in shot.kind.traits:
                yield from self.sow(self.with_trait("fiery"), shot.row, range(COLUMNS))
            elif "blazing" in shot.kind.traits:
                for row in self.world.level.rows:
                    yield from self.sow(self.with_trait("frosty"), row, range(COLUMNS))

    def answer_tricks(self) -> Iterator[tuple[Card, int, list[int]]]:
        """The cards, ready or not, for zombies that an ordinary defence does not stop, and where they go."""
        world = self.world
        for lane in self.lanes:
            for zombie in world.lanes[lane.row]:
                traits = zombie.kind.traits
                ahead = range(min(column_at(zombie.x - 30), lane.front), -1, -1)
                if zombie.stance == "flying" and zombie.x < 150:
                    yield from (
                        (card, each.row, list(range(COLUMNS)))
                        for card in self.with_trait("gale")
                        for each in self.lanes
                    )
                if zombie.stance == "flying":
                    answers = {"anti_air": list(range(min(column_at(zombie.x - 100), lane.front) + 1))}
                    guards = [plant for plant in lane.plants if plant.x < zombie.x + 18]
                elif "tunnels" in traits and (zombie.stance == "tunnelling" or zombie.direction > 0):
                    behind = 2 if zombie.direction < 0 else max(column_at(zombie.x) + 2, 2)
                    answers = {"rearguard": list(range(behind, COLUMNS))}
                    guards = lane.plants
                elif "bounces" in traits and zombie.has("gear"):
                    answers, guards = (
                        {"tall": list(ahead[1:])},
                        [each for each in lane.plants if each.x <= zombie.x],
                    )
                elif "vehicle" in traits and zombie.speed_now():
                    answers, guards = (
                        {"spikes": list(ahead)},
                        [each for each in lane.plants if each.x < zombie.right],
                    )
                else:
                    continue
                if not any(trait in plant.kind.traits for plant in guards for trait in answers):
                    for trait, columns in answers.items():
                        found = (card for card in world.seeds() if trait in card.kind.traits)
                        yield from ((card, lane.row, columns) for card in found)

    def bombs(self) -> Iterator[Input]:
        world = self.world
        desperate = [lane.zombies[0] for lane in self.losing if lane.front <= 2]

        def worth(zombies: Iterable[Zombie]) -> int:
            return sum(min(toughness(zombie), 3000) + 3000 * (zombie in desperate) for zombie in zombies)

        enough = 0 if self.on_belt >= FULL_BELT else 2000 if self.losing else 4000
        exposed = [zombie for zombie in world.attackers() if zombie.stance != "away"]
        if self.has_boss:
            enough = 2900
        if worth(exposed) <= enough:
            return
        for card in self.ready:
            if not isinstance(bomb := card.kind, Bomb) or self.is_reserved(card):
                continue
            # A smaller circle, since they walk on while the fuse burns.
            caught = {
                (row, column): worth(
                    world.targets_around(row, cell_left(column) + 50, bomb.radius - 15, bomb.rows, BLAST)
                )
                for column in reversed(range(COLUMNS))
                for row in world.level.rows
            }
            if self.has_boss and desperate:
                caught = {cell: caught[cell] for cell in caught if cell[0] == desperate[0].row}
            cells = sorted((cell for cell in caught if caught[cell] > enough), key=lambda cell: -caught[cell])
            yield from (Sow(card.id, *cell) for cell in cells)
            for row, column in cells:
                yield from self.sow([card], row, [column])
            for zombie in desperate:
                yield from self.make_room(
                    card, zombie.row, [each for row, each in cells if row == zombie.row]
                )

    def is_reserved(self, card: Card) -> bool:
        """The last answers to what a boss may roll or drop are kept for that."""
        copies = sum(each.kind is card.kind for each in self.world.cards)
        return (
            self.has_boss
            and copies <= 1 + ("fiery" in card.kind.traits)
            and not any(lane.front <= 2 for lane in self.losing)
        )

    def rescue(self, lane: Lane) -> Iterator[Input]:
        first = lane.zombies[0]
        just_ahead = range(lane.front, max(lane.front - 3, -1), -1)
        if toughness(first) > 600 and not lane.has("bait"):
            yield from self.sow(self.with_trait("bait"), lane.row, just_ahead)
        poor = not any(not card.refusal(self.world) for card, _ in self.guns)
        if not lane.has("ambusher") and (
            toughness(first) > 500 or lane.front <= 3 or (poor and not lane.firepower)
        ):
            yield from self.sow(self.with_trait("ambusher"), lane.row, range(lane.front, -1, -1))
        if not lane.has("trap") and "jumps" not in first.kind.traits:
            last = column_at(first.x - first.speed * TRAP_ARMING // FINE)
            yield from self.sow(self.with_trait("trap"), lane.row, range(min(last, COLUMNS - 1), -1, -1))
        yield from self.sow(self.with_trait("melee"), lane.row, range(max(min(lane.front - 1, 5), 0), -1, -1))
        for card, kind in self.guns:
            yield from self.sow([card], lane.row, self.gun_columns(kind, lane))
        if lane.firepower and lane.front <= WALL_COLUMN and not lane.has("wall"):
            yield from self.sow(self.with_trait("wall"), lane.row, just_ahead)
        if first.stance == "diving" and lane.firepower:
            # It comes up to eat, even if only a base.
            yield from self.sow(self.cards(lambda kind: kind.slot == "base"), lane.row, just_ahead)

    def build(self, saving: bool) -> Iterator[Input]:
        world = self.world
        weakest_first = sorted(self.lanes, key=lambda lane: (lane.firepower, lane.count("melee")))
        # Cards that come out of something may be all there are, so they wait for a target.
        if not world.progress.waves and not self.has_boss and 0 < self.on_belt < FULL_BELT:
            return
        for lane in weakest_first:
            for card, kind in self.guns:
                if not card.cost and not ("anti_air" in kind.traits and lane.has("anti_air")):
                    yield from self.sow([card], lane.row, self.gun_columns(kind, lane))
        if saving and not self.on_belt:
            return
        producers = sum(isinstance(plant.kind, Producer) for plant in world.plants)
        sources = [card for card in world.seeds() if isinstance(card.kind, Producer)]
        wanted = max(PRODUCERS, 2 * len(self.lanes))
        if sources and producers < wanted and world.has_zombies_to_come():
            safest_first = sorted(self.lanes, key=lambda lane: lane.shortfall)
            for is_dry in (True, False):
                for column in (0, 1):
                    for lane in safest_first:
                        if (world.terrain[lane.row] != "water") == is_dry and column < lane.front:
                            yield from self.sow(sources, lane.row, [column])
            if world.sun < 250 and producers < len(self.lanes) * 2:
                return
        for card in self.cards(lambda kind: kind.stands_on is not None):
            for obstacle in sorted(world.obstacles, key=lambda obstacle: obstacle.column):
                yield Sow(card.id, obstacle.row, obstacle.column)
        rich = world.sun >= 450
        for lane in weakest_first:
            if rich or lane.firepower <= weakest_first[0].firepower + 150:
                for card, kind in self.guns if rich else self.guns[:1]:
                    yield from self.sow([card], lane.row, self.gun_columns(kind, lane))
        yield from self.fortify(weakest_first)

    def fortify(self, lanes: list[Lane]) -> Iterator[Input]:
        spare = [card for card in self.ready if card.single_use or self.world.sun >= 300]
        places = {
            "wall": [3, 2] if self.on_belt and self.world.stage.slopes else [WALL_COLUMN, 7, 5],
            "melee": [2, 1, 3, 0] if self.world.stage.slopes else [5, 4],
            "trap": [7, 8],
            "bait": [7, 6, 8],
            "ambusher": [7, 6, 8],
            "torch": [4, 5, 3],
            "spikes": [7, 8, 6],
            "magnet": [4, 5, 3],
        }
        for lane in lanes:
            for trait, columns in places.items():
                if not lane.has(trait) or (trait == "melee" and self.on_belt):
                    cards = [card for card in spare if trait in card.kind.traits]
                    yield from self.sow(cards, lane.row, [each for each in columns if each <= lane.front])
        # A belt that is full brings nothing new.
        if self.on_belt >= FULL_BELT:
            for card in spare:
                if (
                    card.kind.slot != "base"
                    and not isinstance(card.kind, Bomb)
                    and "gale" not in card.kind.traits
                ):
                    for lane in lanes:
                        yield from self.sow([card], lane.row, (5, 6, 4, 7, 3, 2, 1, 0, 8))
