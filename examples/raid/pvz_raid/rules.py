"""The player sends zombies, and wins by getting one into the house on every row."""

from dataclasses import field

from pvz.game import Card, CardType, Event, Input, Outcome, Part, Sow, World, Zombie, ZombieId

FIRST_COLUMN = 5
PRICE_A_POINT = 25
SUN_A_MEAL = 50
RALLY_COST = 25


class Raider(CardType):
    """A card that raises its zombie."""

    holds = "zombie"

    def refusal(self, world: World, card: Card, row: int, column: int) -> str | None:
        return None if column >= FIRST_COLUMN else "Zombies start on the right"

    def play(self, world: World, card: Card, row: int, column: int) -> None:
        world.raise_in(card.kind.id, row, column)


class Rally(Input):
    """Ring an alarm clock: every zombie of a row doubles its pace until its next meal."""

    id = "rally"

    row: int

    def refusal(self, world: World) -> str | None:
        if not (self.row in world.level.rows and world.lanes[self.row]):
            return "Nobody is there to hurry"
        return "Not enough sun" if world.sun < RALLY_COST else None

    def apply(self, world: World) -> None:
        world.sun -= RALLY_COST
        for zombie in world.lanes[self.row]:
            zombie.set_off(world)
            zombie.speed *= 2
        world.emit("rallied", row=self.row)


class Raid(Part):
    id = "raid"
    settings = ("raiders",)
    replaces = ("cards", "sky_sun", "mowers", "ambush", "loot")
    listens = ("eaten",)
    judges = True

    raiders: tuple[ZombieId, ...] = ("basic", "conehead")

    entered: list[int] = field(default_factory=list)  # rows

    def start(self, world: World) -> None:
        for name in self.raiders:
            kind = world.content.zombies[name]
            cost = PRICE_A_POINT * (kind.points + 1)
            world.cards.append(Card(id=world.new_id(), kind=kind, cost=cost, type="raider"))
        world.progress.total = len(world.level.rows)

    def hear(self, world: World, event: Event) -> None:
        world.sun += SUN_A_MEAL

    def breached(self, world: World, zombie: Zombie) -> bool:
        self.entered = sorted({*self.entered, zombie.row})
        world.progress.done = len(self.entered)
        world.remove(zombie)
        return True

    def verdict(self, world: World) -> Outcome | None:
        if len(self.entered) == len(world.level.rows):
            return "won"
        can_go_on = world.zombies or any(card.cost <= world.sun for card in world.cards)
        return None if can_go_on else "lost"

    def advice(self, world: World) -> Input | None:
        """Teaches the bot: the dearest raider that it can afford, for the first row that still needs one."""
        rows = [row for row in world.level.rows if row not in self.entered and not world.lanes[row]]
        cards = sorted((card for card in world.cards if not card.refusal(world)), key=lambda card: card.cost)
        return Sow(cards[-1].id, rows[0], FIRST_COLUMN) if rows and cards else None
