"""The shovel, the pause and speed buttons, and the wave meter."""

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game import LevelWidget, Match, Point, World
from pvz.game.ui import IconButton, theme
from pvz.plugins.ui.level.bank import any_part, bank_right, is_murky


def shovel_position(world: World) -> Point:
    return bank_right(world) + 35, 36


class Shovel(LevelWidget):
    id = "shovel"
    order = 20
    area = (-31, -33, 31, 33)
    tooltip = "Shovel: digs up a plant (S)"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return world.level.shovel

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.position, self.behind = shovel_position(self.world), not is_murky(self.world)

    def update(self) -> None:
        self.paint(self._paint, self.match.digging, self.app.hovered is self)

    def _paint(self, queue: RenderQueue, taken: bool, lit: bool) -> None:
        theme.piece(queue, self.kit, "holder")
        theme.piece(
            queue, self.kit, "shovel", scale=0.95 if lit else 0.85, color=(1, 1, 1, 0.2 if taken else 1)
        )

    def press(self, point: Point) -> None:
        if self.match.playable:
            self.match.take_up(shovel=not self.match.digging)
            self.app.audio.play("shovel" if self.match.digging else "card_back")

    def key(self, event: KeyEvent) -> bool:
        if event.key == "s":
            self.press(self.app.pointer)
        return event.key == "s"


class Clock(LevelWidget):
    """Pause and double speed."""

    id = "clock"
    order = 60

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._fast = self.attach(IconButton(self.app, "fast", (729, 25), self._hurry, "Double speed (F)"))
        self._pause = self.attach(IconButton(self.app, "pause", (773, 25), self._stop, "Pause (Esc)"))
        self._fast.cue, self._pause.cue = "speed", ""
        self._fast.focusable = self._pause.focusable = False

    def update(self) -> None:
        self._fast.light(self.match.speed > 1)
        self.visible = self.match.playable

    def _hurry(self) -> None:
        self.match.speed = 1 if self.match.speed > 1 else 2

    def _stop(self) -> None:
        self.app.screens[-1].interrupt()

    def key(self, event: KeyEvent) -> bool:
        match = self.match
        if event.key == "escape" and (match.held or match.digging):
            match.take_up()
            self.app.audio.play("card_back")
        elif event.key in ("escape", "p", "space") and "mouse" not in event.modifiers:
            self._stop()
        elif event.key == "f":
            self._fast.activate()
        else:
            return False
        return True


class WaveMeter(LevelWidget):
    """Fills from the street's side towards the house's, as the waves come."""

    id = "wave_meter"
    order = 30
    LENGTH = 160

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.position = (774, 587)
        self._filled = self.world.progress.fraction
        self._marker = self.add(Node())
        self._marker.paint(theme.piece, self.kit, "sleeper")
        progress = self.world.progress
        self._marker.visible = bool(progress.waves)
        self._measures = bool(progress.waves or progress.total) and not any_part(self.world, "unmetered")
        self._name = self.add(Node((-self.LENGTH - 26 if self._measures else 12, 0)))

    def update(self) -> None:
        progress = self.world.progress
        self._name.paint(self._paint_name, progress.title if progress.waves else "")
        if self._measures:
            self._filled = theme.approach(self._filled, progress.fraction, self.app.elapsed, 3)
            filled = round(self._filled * self.LENGTH)
            self._marker.position = (-filled, -1)
            self.paint(self._paint, filled, progress.wave)

    def _paint_name(self, queue: RenderQueue, detail: str) -> None:
        name = theme.shortened(self.kit, theme.level_title(self.app, self.world.level), theme.SMALL, 400)
        theme.lettering(queue, self.kit, f"{name}: {detail}" if detail else name, size=theme.SMALL, side=1)

    def _paint(self, queue: RenderQueue, filled: int, wave: int) -> None:
        progress = self.world.progress
        theme.strip(queue, self.kit, "groove", self.LENGTH + 20, (-self.LENGTH / 2, 0))
        self.kit.picture(queue, theme.STRIPS, "sap", (2, 0), scale=(-filled / 100, 1))
        for flag in progress.flags:
            at = (-round(self.LENGTH * flag / progress.waves), -9 if wave >= flag else 0)
            theme.piece(queue, self.kit, "flag", at)
