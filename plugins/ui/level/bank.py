"""The seed bank and the conveyor, with their cards."""

from pvz.core import Node, RenderQueue
from pvz.game import App, Card, Layout, LevelWidget, Match, Point, Sow, Widget, World
from pvz.game.ui import theme
from pvz.plugins.ui.actions import CARDS
from pvz.plugins.ui.level.lawn import put_down, use_hand
from pvz.plugins.ui.level.rack import Rack

BELT_CARDS = 10
BELT_SPEED = 2.45  # slots a second
SLOTS = {action.id: slot for slot, action in enumerate(CARDS)}
STEPS = {"previous_card": -1, "next_card": 1}


def any_part(world: World, trait: str) -> bool:
    return any(trait in part.traits for part in world.parts.values())


def has_belt(world: World) -> bool:
    """Whether cards come free, to be used once."""
    return any_part(world, "free_cards")


def is_murky(world: World) -> bool:
    """Whether fog or darkness would hide what is drawn behind the characters."""
    return any_part(world, "murky")


class CardButton(Widget):
    area = theme.CARD_AREA

    def __init__(self, match: Match, card: Card) -> None:
        super().__init__(match.app)
        self.match, self.card = match, card
        self.home: Point = (0, 0)  # in its rack
        self._was_waiting, self._was_held = bool(card.wait), False
        self._ready_at = self._refused_at = -9.0
        self._shown: object = None
        # Dimming is done by nodes over the card, since painting a rig again costs far more.
        self._halo = self.add(Node(z=-1))
        self._halo.paint(theme.piece, self.kit, "card_halo")
        self._dim, self._recharge = self.add(Node((0, -35), scale=(1, 70 / 59))), self.add(Node((0, -35)))
        for shade in (self._dim, self._recharge):
            shade.paint(theme.piece, self.kit, "card_shade")
            shade.opacity = 0.42
        self._marks = self.add(Node())
        self._marks.paint(theme.corners, self.kit, (-24, -34, 24, 34), 1.2)

    def update(self) -> None:
        app, match, card = self.app, self.match, self.card
        if self._was_waiting and not card.wait:
            self._ready_at = app.now
            app.audio.play("card_ready")
        self._was_waiting = bool(card.wait)
        held, shaking = match.held is card, app.now - self._refused_at < 0.25 and not app.gentle
        nudge = (3 if int(app.now * 24) % 2 else -3) if shaking else 0
        position = self.home[0] + nudge, self.home[1] + (3 if held else 1 if app.hovered is self else 0)
        cost, refused = None if card.single_use else card.cost, bool(card.refusal(match.world))
        empty = round((1 - card.charge) * 70) if card.wait else 0
        swell = 1 if app.gentle else theme.pop(app.now - self._ready_at)
        shown = card.kind, cost, match.held, refused, empty, position, swell
        if shown == self._shown:  # as it is in most frames
            return
        self._shown = shown
        self.paint(theme.seed_card, self.kit, card.kind, cost, bool(card.via))
        self.tooltip = "" if match.held and not held else theme.tooltip(card.kind)
        self._halo.visible, self._dim.visible, self._recharge.visible = held, refused, bool(empty)
        self._marks.visible = held
        self._recharge.scale = (1, empty / 59)
        self.position, self.scale = position, 1.15 - 0.15 * swell

    def press(self, point: Point) -> None:
        self._was_held = self.match.held is self.card
        if self._was_held:
            self.match.take_up(self.card)  # for this finger to drag
        else:
            self.pick()

    def drag(self, point: Point) -> None:
        contact = self.app.contact
        if contact and contact.dragged and self.match.held is self.card:
            self.match.carrier = contact  # back from any finger that has come down on the lawn meanwhile

    def release(self, point: Point) -> None:
        """A card can be dragged to its cell. A second click on it puts it back."""
        match, contact = self.match, self.app.contact
        if not (contact and contact is match.carrier and match.held is self.card):
            return
        if contact.dragged and not self.contains((point[0], point[1] - 16)):
            use_hand(match, point)
        elif self._was_held:
            put_down(match)

    def pick(self) -> None:
        match = self.match
        if not match.playable:
            return
        if match.held is self.card:
            put_down(match)
        elif self.card.refusal(match.world):
            match.take_up()
            match.act(Sow(self.card.id, -1, -1))  # so that the world says why not
            self._refused_at = self.app.now
        else:
            match.take_up(self.card)
            self.app.audio.play("card")


class CardRack(LevelWidget):
    """The dock tells it where to `stand`."""

    order = 20
    counts_sun = True

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.behind = not is_murky(self.world)
        self.buttons: dict[Card, CardButton] = {}
        self._last = 0  # the slot of the card that was last stepped to
        self.stand(self.app.layout, 0)

    @property
    def slots(self) -> int:
        world = self.world
        return max(world.level.slots if any_part(world, "new_deck") else 0, len(world.cards))

    def stand(self, layout: Layout, tools: float) -> float:
        """Leave so much of the top strip for tools, and say where it is free from."""
        self.rack = rack = Rack.fit(layout, self.slots, tools, self.counts_sun)
        self.position, self.scale, self.area = rack.corner, rack.scale, (0, 0, *rack.size)
        self.paint(rack.paint, self.kit)
        return rack.right

    def follow_cards(self) -> None:
        """Give each of the world's cards a button, and take away those of the cards that are gone."""
        cards = self.world.cards
        for gone in [card for card in self.buttons if card not in cards]:
            self.buttons.pop(gone).detach()
        for card in cards:
            if card not in self.buttons:
                self.buttons[card] = self.attach(CardButton(self.match, card))
        for button, action in zip(self.buttons.values(), SLOTS, strict=False):
            button.shortcut = action

    def perform(self, action: str) -> bool:
        if self.match.watching:  # the viewer has other uses for these keys
            return False
        buttons = list(self.buttons.values())
        if action in SLOTS and SLOTS[action] < len(buttons):
            buttons[SLOTS[action]].pick()
        elif action in STEPS and buttons:
            self._step(buttons, STEPS[action])
        return action in SLOTS or action in STEPS

    def _step(self, buttons: list[CardButton], step: int) -> None:
        """On to the next card that can be played. An empty hand starts with the one that it last held."""
        held = [slot for slot, button in enumerate(buttons) if button.card is self.match.held]
        first = held[0] + step if held else min(self._last, len(buttons) - 1)
        slots = [(first + step * count) % len(buttons) for count in range(len(buttons))]
        self._last = next((slot for slot in slots if not buttons[slot].card.refusal(self.world)), slots[0])
        if [self._last] != held:
            buttons[self._last].pick()


class SunCounter(Widget):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.sun, self._count = self.add(Node(z=1)), self.add(Node())
        if sun := self.app.content.all("pickup").get("sun"):
            self.sun.paint(self.kit.figure, sun.art)

    def show(self, rack: Rack, sun: int, short: bool = False, swell: float = 1) -> None:
        self.position, self._count.position = rack.counter
        self.sun.scale = swell * (0.62 if rack.columns else 0.8)
        self._count.paint(self._paint_count, sun, short)

    def _paint_count(self, queue: RenderQueue, sun: int, short: bool) -> None:
        theme.piece(queue, self.kit, "tag")
        theme.words(queue, self.kit, str(sun), (0, -1), 18, theme.RED if short else theme.INK)


class SeedBank(CardRack):
    id = "seed_bank"

    def __init__(self, match: Match) -> None:
        self._counter = SunCounter(match.app)
        self._filled_at = self._short_at = -9.0
        self._placed: object = None  # the rack and the cards that the buttons stand for
        super().__init__(match)
        self.attach(self._counter)

    def stand(self, layout: Layout, tools: float) -> float:
        right = super().stand(layout, tools)
        self._show()
        return right

    def update(self) -> None:
        now = self.app.now
        for event in self.match.events:
            if event.name == "collected" and event.subject and "coin" not in event.subject.kind.traits:
                self._filled_at = now + 0.45
            elif event.name == "refused" and isinstance(move := event.data["input"], Sow):
                card = self.world.card(move.card)
                self._short_at = now if card and card.cost > self.world.sun else self._short_at
        self._show()
        self.match.counters["sun"] = self._counter.on_screen()

    def _show(self) -> None:
        now = self.app.now
        if self._placed != (self.rack, self.world.cards):
            self._placed = self.rack, list(self.world.cards)
            self.follow_cards()
            for slot, button in enumerate(self.buttons.values()):
                button.home = self.rack.place(slot)
        swell = 1.25 - 0.25 * theme.pop(now - self._filled_at) if now > self._filled_at else 1
        self._counter.show(self.rack, self.world.sun, now - self._short_at < 0.7, swell)


class Conveyor(CardRack):
    id = "conveyor_belt"
    replaces = ("seed_bank",)
    counts_sun = False

    @classmethod
    def wanted(cls, world: World) -> bool:
        return has_belt(world)

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._slats = self.add(Node())
        self._along: dict[Card, float] = {card: slot for slot, card in enumerate(self.world.cards)}

    @property
    def slots(self) -> int:
        return max(BELT_CARDS, len(self.world.cards))

    def update(self) -> None:
        moved, rack, ahead = BELT_SPEED * self.app.elapsed * self.match.speed, self.rack, -1.0
        self._slats.paint(rack.paint_slats, self.kit)
        self._slats.position = rack.slat_shift(self.world.tick * BELT_SPEED / 100)
        self.follow_cards()
        along, self._along = self._along, {}
        for card, button in self.buttons.items():
            # One that arrives before the last has moved on waits out of sight, a whole slot behind it.
            self._along[card] = ahead = max(along.get(card, rack.slots - 1) - moved, ahead + 1)
            button.visible, button.home = ahead <= rack.slots - 1, rack.place(ahead)
            button.opacity = rack.presence(ahead)
