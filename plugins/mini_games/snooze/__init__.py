"""A game at double speed, with a button that slows it for a moment."""

from typing import Annotated

from pydantic import Field

from pvz.core import Node, RenderQueue
from pvz.game import (
    Action,
    App,
    Input,
    LevelWidget,
    Match,
    Notes,
    Part,
    Sound,
    Ticks,
    Tone,
    Whole,
    World,
    phrase,
)
from pvz.game.ui import ActionButton, theme

Percent = Annotated[Whole, Field(ge=10, le=400)]
BUTTON_WIDTH, GAUGE = 150, 120


class Alarm(Part):
    id = "alarm"
    settings = ("speed", "snooze_speed", "snooze", "winding")

    speed: Percent = 200
    snooze_speed: Percent = 50
    snooze: Ticks = 400  # that a snooze lasts
    winding: Ticks = 6000  # from its end until the next is ready

    snoozing: int = 0  # ticks left
    wait: int = 0  # the same

    def tempo(self, world: World) -> float:
        return (self.snooze_speed if self.snoozing else self.speed) / 100

    def tick(self, world: World) -> None:
        if self.snoozing:
            self.snoozing -= 1
            if not self.snoozing:
                world.cue("alarm_rings")
        elif self.wait:
            self.wait -= 1


def _alarm(world: World) -> Alarm:
    part = world.parts[Alarm.id]
    assert isinstance(part, Alarm)
    return part


class Snooze(Input):
    id = "snooze"

    def refusal(self, world: World) -> str | None:
        if Alarm.id not in world.parts:
            return phrase("There is no alarm clock in this level")
        return (
            phrase("The clock is still winding up") if _alarm(world).snoozing or _alarm(world).wait else None
        )

    def apply(self, world: World) -> None:
        alarm = _alarm(world)
        alarm.snoozing, alarm.wait = alarm.snooze, alarm.winding
        world.cue("snoozed")


class SnoozeButton(LevelWidget):
    """A gauge on its lower edge runs down during a snooze, and up as the clock winds."""

    id = "snooze_button"
    dock, size = "corner", (BUTTON_WIDTH + 6, 48)

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Alarm.id in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._button = self.attach(ActionButton(self.app, Snooze.id, (0, 0), BUTTON_WIDTH))
        self._gauge = self.add(Node((-GAUGE / 2, 17)))

    def update(self) -> None:
        alarm = _alarm(self.world)
        self._gauge.visible = bool(alarm.snoozing or alarm.wait)
        self._button.opacity = 0.55 if self._gauge.visible else 1
        full = alarm.snoozing / alarm.snooze if alarm.snoozing else 1 - alarm.wait / max(alarm.winding, 1)
        self._gauge.paint(self._paint_gauge, round(full * GAUGE))

    def _paint_gauge(self, queue: RenderQueue, length: int) -> None:
        theme.block(queue, self.kit, (-2, -2, GAUGE + 2, 7), theme.INK)
        theme.block(queue, self.kit, (0, 0, length, 5), theme.GOLD)

    def perform(self, action: str) -> bool:
        if action == Snooze.id:
            self.match.act(Snooze())
        return action == Snooze.id


def _paint_picture(queue: RenderQueue, app: App) -> None:
    for x, opacity in ((40, 0.25), (26, 0.5), (10, 1)):
        rig = app.content.zombies["basic"].art
        app.kit.figure(queue, rig, (x, 40), 0.4, "walk", scale=0.55, color=(1, 1, 1, opacity))
    theme.lettering(queue, app.kit, "x2", (-34, 0), 26, theme.GOLD)


CONTENT = (
    Alarm,
    Snooze,
    Sound("snoozed", "snoozed", (Tone((880, 440, 110), 0.9, decay=2, overtones=(2, 3)),), -23, vary=0),
    Sound("alarm_rings", "alarm_rings", (Notes("bell", "A6 E6 " * 7, 0.045),), -22, vary=0),
)
UI = (
    Action(Snooze.id, phrase("Snooze"), keys=("z",), buttons=("left_trigger",), scope="level/alarm"),
    SnoozeButton,
)
PICTURES = {"mini-14": _paint_picture}
