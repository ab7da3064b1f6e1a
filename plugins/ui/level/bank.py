"""The seed bank and the conveyor, with their cards."""

from collections.abc import Callable

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game import Card, LevelWidget, Match, Point, Sow, Widget, World
from pvz.game.ui import theme

SUN_COUNTER = (46, 32)
CARD_Y, CARD_STEP = 43, 53
FIRST_CARD = 112
BELT_CARDS = 10
BELT_SPEED = 130  # units a second
NUMBER_KEYS = "1234567890"


def any_part(world: World, trait: str) -> bool:
    return any(trait in part.traits for part in world.parts.values())


def has_belt(world: World) -> bool:
    """Whether cards come free, to be used once."""
    return any_part(world, "free_cards")


def is_murky(world: World) -> bool:
    """Whether fog or darkness would hide what is drawn behind the characters."""
    return any_part(world, "murky")


def bank_right(world: World) -> float:
    """Where the bank or the belt ends."""
    if has_belt(world):
        return BELT_CARDS * CARD_STEP + 20
    return (
        FIRST_CARD + CARD_STEP * (world.level.slots if any_part(world, "new_deck") else len(world.cards)) - 16
    )


def paint_bank(queue: RenderQueue, widget: Widget, right: float) -> None:
    theme.strip(queue, widget.kit, "bank", right - 4, (right / 2 + 2, CARD_Y))


def paint_sun(queue: RenderQueue, widget: Widget, size: float) -> None:
    if sun := widget.app.content.all("pickup").get("sun"):
        widget.kit.figure(queue, sun.art, scale=size)


class CardButton(Widget):
    area = theme.CARD_AREA

    def __init__(self, match: Match, card: Card, x: float) -> None:
        super().__init__(match.app, (x, CARD_Y))
        self.match, self.card, self.x = match, card, x
        self._was_waiting = bool(card.wait)
        self._ready_at = self._refused_at = -9.0
        self._shown: object = None
        # Dimming is done by nodes over the card, since painting a rig again costs far more.
        self._halo = self.add(Node(z=-1))
        self._halo.paint(theme.piece, self.kit, "card_halo")
        self._dim, self._recharge = self.add(Node((0, -35), scale=(1, 70 / 59))), self.add(Node((0, -35)))
        for shade in (self._dim, self._recharge):
            shade.paint(theme.piece, self.kit, "card_shade")
            shade.opacity = 0.42

    def update(self) -> None:
        app, match, card = self.app, self.match, self.card
        if self._was_waiting and not card.wait:
            self._ready_at = app.now
            app.audio.play("card_ready")
        self._was_waiting = bool(card.wait)
        held, shaking = match.held is card, app.now - self._refused_at < 0.25
        nudge = (3 if int(app.now * 24) % 2 else -3) if shaking else 0
        position = self.x + nudge, CARD_Y + (5 if held else 2 if app.hovered is self else 0)
        cost, refused = None if card.single_use else card.cost, bool(card.refusal(match.world))
        empty = round((1 - card.charge) * 70) if card.wait else 0
        swell = theme.pop(app.now - self._ready_at)
        shown = card.kind, cost, match.held, refused, empty, position, swell
        if shown == self._shown:  # as it is in most frames
            return
        self._shown = shown
        self.paint(theme.seed_card, self.kit, card.kind, cost, bool(card.via))
        self.tooltip = "" if match.held else theme.tooltip(card.kind)
        self._halo.visible, self._dim.visible, self._recharge.visible = held, refused, bool(empty)
        self._recharge.scale = (1, empty / 59)
        self.position, self.scale = position, 1.15 - 0.15 * swell

    def press(self, point: Point) -> None:
        self.pick()

    def release(self, point: Point) -> None:
        """A card can be dragged to its cell, too."""
        cell = self.match.world.stage.cell_at(*point)
        if (
            self.match.held is self.card
            and cell
            and point[1] > 100
            and self.match.act(Sow(self.card.id, *cell))
        ):
            self.match.take_up()

    def pick(self) -> None:
        match = self.match
        if not match.playable:
            return
        if match.held is self.card:
            match.take_up()
            self.app.audio.play("card_back")
        elif self.card.refusal(match.world):
            match.take_up()
            match.act(Sow(self.card.id, -1, -1))  # so that the world says why not
            self._refused_at = self.app.now
        else:
            match.take_up(self.card)
            self.app.audio.play("card")


class CardRack(LevelWidget):
    order = 20

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.behind = not is_murky(self.world)
        self.buttons: dict[Card, CardButton] = {}
        self.area = (0, 0, bank_right(self.world), 84)
        self.paint(paint_bank, self, bank_right(self.world))

    def follow_cards(self, arrives_at: Callable[[int], float]) -> None:
        """Give each of the world's cards a button, and take away those of the cards that are gone."""
        cards = self.world.cards
        for gone in [card for card in self.buttons if card not in cards]:
            self.buttons.pop(gone).detach()
        for slot, card in enumerate(cards):
            if card not in self.buttons:
                self.buttons[card] = self.attach(CardButton(self.match, card, arrives_at(slot)))

    def key(self, event: KeyEvent) -> bool:
        if event.key not in tuple(NUMBER_KEYS):
            return False
        if button := dict(zip(NUMBER_KEYS, self.buttons.values(), strict=False)).get(event.key):
            button.pick()
        return True


class SeedBank(CardRack):
    id = "seed_bank"

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._sun, self._count = self.add(Node(SUN_COUNTER)), self.add(Node((SUN_COUNTER[0], 67)))
        self._sun.paint(paint_sun, self, 0.8)
        self._filled_at = self._short_at = -9.0

    def update(self) -> None:
        now = self.app.now
        self.follow_cards(lambda slot: FIRST_CARD + slot * CARD_STEP)
        for event in self.match.events:
            if event.name == "collected" and event.subject and "coin" not in event.subject.kind.traits:
                self._filled_at = now + 0.45
            elif event.name == "refused" and isinstance(move := event.data["input"], Sow):
                card = self.world.card(move.card)
                self._short_at = now if card and card.cost > self.world.sun else self._short_at
        self._sun.scale = 1.25 - 0.25 * theme.pop(now - self._filled_at) if now > self._filled_at else 1
        self._count.paint(self._paint_count, self.world.sun, now - self._short_at < 0.7)

    def _paint_count(self, queue: RenderQueue, sun: int, short: bool) -> None:
        theme.piece(queue, self.kit, "tag")
        theme.words(queue, self.kit, str(sun), (0, -1), 18, theme.RED if short else theme.INK)


class Conveyor(CardRack):
    id = "conveyor_belt"
    replaces = ("seed_bank",)

    @classmethod
    def wanted(cls, world: World) -> bool:
        return has_belt(world)

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._end = bank_right(self.world) - 37
        self._slats = self.add(Node())
        self._slats.paint(self._paint_slats)

    def _paint_slats(self, queue: RenderQueue) -> None:
        for x in range(28, int(self._end) + 28, 13):
            theme.piece(queue, self.kit, "slat", (x, CARD_Y))

    def update(self) -> None:
        moved = BELT_SPEED * self.app.elapsed * self.match.speed
        self._slats.position = (-(self.world.tick * BELT_SPEED / 100 % 13), 0)
        self.follow_cards(lambda _: self._end)
        for slot, button in enumerate(self.buttons.values()):
            button.x = max(button.x - moved, 38 + slot * CARD_STEP)
