"""Collecting sun and coins."""

import math

from pvz.core import RenderQueue
from pvz.game import Collect, Contact, LevelWidget, Match, PickupKind, Point
from pvz.plugins.ui.level.lawn import Lawn

AUTO_COLLECT_TICKS = 70
FLIGHT_SECONDS = 0.55
SWEEP_STEP = 20  # units between the points of a finger's way that are looked at


class Pickups(LevelWidget):
    """Collects sun and coins, and flies them to the counter or the purse."""

    id = "pickups"
    order = 40
    multitouch = True

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._flights: list[tuple[float, complex, PickupKind]] = []
        self._swept: dict[Contact, Point] = {}  # how far each finger has been followed

    def contains(self, point: Point) -> bool:
        return self.match.playable and self.world.pickup_at(*point) is not None

    def press(self, point: Point) -> None:
        if pickup := self.world.pickup_at(*point):
            self.match.act(Collect(pickup.id))

    def perform(self, action: str) -> bool:
        if action == "collect":
            self._collect(older_than=-1)
        return action == "collect"

    def _sweep(self) -> None:
        """A finger that slides over the lawn takes all in its way, up to where it lifts."""
        down = {each: each.start for each in self.app.contacts if self._sweeps(each)}
        for contact, start in (down | self._swept).items():
            (x, y), (to_x, to_y) = start, contact.position
            steps = max(math.ceil(math.dist(start, contact.position) / SWEEP_STEP), 1)
            for step in range(steps + 1) if contact.dragged else ():
                self.press((x + (to_x - x) * step / steps, y + (to_y - y) * step / steps))
        self._swept = {each: each.position for each in down}

    def _sweeps(self, contact: Contact) -> bool:
        free = contact.widget is None or isinstance(contact.widget, Pickups | Lawn)
        return free and contact is not self.match.carrier

    def _collect(self, older_than: int) -> None:
        for pickup in [each for each in self.world.pickups if each.age > older_than]:
            self.match.act(Collect(pickup.id))

    def update(self) -> None:
        now = self.app.now
        self._flights = [flight for flight in self._flights if now < flight[0] + FLIGHT_SECONDS]
        for event in self.match.events:
            if event.name == "collected" and event.subject and isinstance(event.subject.kind, PickupKind):
                self._flights.append(
                    (now, complex(*event.subject.position(self.world.stage)), event.subject.kind)
                )
        self._sweep()
        if self.app.settings.auto_collect:
            self._collect(older_than=AUTO_COLLECT_TICKS)
        self.paint(self._paint, now if self._flights else 0)

    def _paint(self, queue: RenderQueue, now: float) -> None:
        if not self._flights:
            return
        spent = [(now - began) / FLIGHT_SECONDS for began, _, _ in self._flights]
        sorts = ["coin" if "coin" in kind.traits else "sun" for _, _, kind in self._flights]
        goals = [complex(*self.match.counters.get(sort, self.app.layout.point(0, 0))) for sort in sorts]
        points = [
            goal + (start - goal) * (1 - part) ** 3
            for part, goal, (_, start, _) in zip(spent, goals, self._flights, strict=True)
        ]
        self.kit.puppets.draw(
            queue,
            [self.kit.clip(kind.art, "idle") for _, _, kind in self._flights],
            now,
            [(point.real, point.imag) for point in points],
            scale=[1 - 0.45 * part**3 for part in spent],
        )
