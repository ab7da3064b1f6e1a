"""The shovel, the pause and speed buttons, and the wave meter."""

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game import LevelWidget, Match, Point, World, joined, phrase
from pvz.game.ui import IconButton, Readout, theme
from pvz.plugins.ui.level.bank import any_part
from pvz.plugins.ui.level.lawn import use_hand


class Shovel(LevelWidget):
    id = "shovel"
    order = 20
    dock, size = "tools", (62, 66)
    area = (-31, -33, 31, 33)
    tooltip = phrase("Shovel: digs up a plant")
    shortcut = "shovel"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return world.level.shovel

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

    def release(self, point: Point) -> None:
        contact = self.app.contact
        if contact and contact is self.match.carrier and contact.dragged and not self.contains(point):
            use_hand(self.match, point)

    def perform(self, action: str) -> bool:
        if taken := action == "shovel" and not self.match.watching:
            self.press(self.app.pointer)
        return taken


class Clock(LevelWidget):
    """Pause and double speed."""

    id = "clock"
    order = 60
    dock, size = "corner", (88, 44)

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._fast = self.attach(IconButton(self.app, "fast", (-22, 0), self._hurry, phrase("Double speed")))
        self._pause = self.attach(IconButton(self.app, "pause", (22, 0), self._stop, phrase("Pause")))
        self._fast.cue, self._pause.cue = "speed", ""
        self._fast.shortcut, self._pause.shortcut = "speed", "pause"
        self._resume = self.attach(IconButton(self.app, "next", (-22, 0), self._go_on, phrase("Resume")))
        self._resume.cue, self._resume.shortcut = "resume", "pause"
        self._fast.focusable = self._pause.focusable = self._resume.focusable = False

    def update(self) -> None:
        self._fast.light(self.match.speed > 1)
        self._fast.visible, self._resume.visible = not self.match.paused, self.match.paused
        self.visible, self.size = self.match.playable, (0 if self.match.watching else 88, 44)

    def _hurry(self) -> None:
        self.match.speed = 1 if self.match.speed > 1 else 2

    def _stop(self) -> None:
        """For a player who plants while paused, it first stops time, and only then opens the menu."""
        if self.app.settings.plant_paused and not self.match.paused:
            self.match.paused = True
            self.app.audio.play("pause")
        else:
            self.app.screens[-1].interrupt()

    def _go_on(self) -> None:
        self.match.paused = False

    def perform(self, action: str) -> bool:
        if action == "pause" and self.match.paused:
            self._resume.activate()
        elif action == "pause":
            self._stop()
        elif action == "speed":
            self._fast.activate()
        return action in ("pause", "speed")

    def key(self, event: KeyEvent) -> bool:
        # A gamepad's "back" is pressed too often to put a card down, so in play it leaves pausing to "pause".
        if event.key == "escape" and "mouse" not in event.modifiers:
            if self.app.device == "keyboard" or self.match.paused:
                self.app.screens[-1].interrupt()
            return True
        return False


class PausedSign(Readout):
    id = "paused_sign"
    order = 10

    def words(self) -> str:
        return phrase("Paused: you can still plant") if self.match.paused else ""


class WaveMeter(LevelWidget):
    """Fills from the street's side towards the house's, as the waves come."""

    id = "wave_meter"
    order = 28
    dock = "status"
    LENGTH = 160

    @classmethod
    def wanted(cls, world: World) -> bool:
        return bool(world.progress.waves or world.progress.total) and not any_part(world, "unmetered")

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.size, self.position = (self.LENGTH + 30, 22), (self.LENGTH / 2, 0)
        self._filled = self.world.progress.fraction
        self._marker = self.add(Node(scale=0.8, visible=bool(self.world.progress.waves)))
        self._marker.paint(theme.piece, self.kit, "sleeper")

    def update(self) -> None:
        progress = self.world.progress
        self._filled = theme.approach(self._filled, progress.fraction, self.app.elapsed, 3)
        filled = round(self._filled * self.LENGTH)
        self._marker.position = (-filled, 0)
        self.paint(self._paint, filled, progress.wave)

    def _paint(self, queue: RenderQueue, filled: int, wave: int) -> None:
        progress = self.world.progress
        theme.strip(queue, self.kit, "groove", self.LENGTH + 20, (-self.LENGTH / 2, 0))
        self.kit.picture(queue, theme.STRIPS, "sap", (2, 0), scale=(-filled / 100, 1))
        for flag in progress.flags:
            at = (-round(self.LENGTH * flag / progress.waves), 1 if wave >= flag else 6)
            theme.piece(queue, self.kit, "flag", at, scale=0.7)


class LevelName(LevelWidget):
    id = "level_name"
    order = 30
    dock = "spare"

    def __init__(self, match: Match) -> None:
        super().__init__(match)  # it may find room only in the middle of play
        words = joined(": ", (theme.level_title(self.app, self.world.level), self.world.progress.title, "…"))
        self.kit.prepare_text(words, size=theme.SMALL, outline=theme.INK)

    def update(self) -> None:
        progress = self.world.progress
        side = 0 if self.on_screen()[1] < theme.CENTRE[1] else 1  # that from which its line is filled
        self.paint(self._paint, progress.title if progress.waves else "", self.size[0], side)

    def _paint(self, queue: RenderQueue, detail: str, width: float, side: int) -> None:
        name = theme.level_title(self.app, self.world.level)
        name = phrase("{level}: {detail}", level=name, detail=detail) if detail else name
        if width > min(self.kit.text.measure(name, theme.SMALL)[0] + 6, 300):  # a stub would say nothing
            name = theme.shortened(self.kit, name, theme.SMALL, width - 6)
            length = self.kit.text.measure(name, theme.SMALL)[0] + 6
            theme.backing(queue, self.kit, length, (width - length) * (side - 0.5))
            theme.lettering(queue, self.kit, name, ((width - 6) * (side - 0.5), 0), theme.SMALL, side=side)
