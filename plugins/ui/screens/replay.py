"""The viewer of `pvz replay`."""

from functools import partial
from typing import Any

from pvz.core import KeyEvent, Loading
from pvz.game import TICKS_PER_SECOND, App, LevelWidget, Playback, phrase
from pvz.game.ui import IconButton, Readout
from pvz.plugins.ui.screens.play import Play

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
STEPS = {"right": 1, "up": 1, "speed": 1, "left": -1, "down": -1}  # by action
KEY_STEPS = {"plus": 1, "equal": 1, "num_add": 1, "minus": -1, "num_subtract": -1}
BUTTONS = (
    ("previous", "left", phrase("Slower")),
    ("pause", "pause", phrase("Pause")),
    ("fast", "right", phrase("Faster")),
    ("cross", "back", phrase("Quit")),
)


def _clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


class Replay(Play):
    id = "replay"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        return super().art_ahead(app, {"world": arguments["playback"].world})

    def __init__(self, app: App, playback: Playback) -> None:
        playback.rewind()
        super().__init__(app, playback.world, step=playback.step)
        self.match.watching = True
        self._playback, self._paused, self._speed = playback, False, SPEEDS.index(1)
        if playback.warning:
            app.notices.append(playback.warning)

    def update(self) -> None:
        playback, speed = self._playback, SPEEDS[self._speed]
        self.still = self._paused or playback.finished
        self.match.speed = 0 if self._paused or (playback.finished and not playback.world.outcome) else speed
        if not self.still:
            self.app.wake(2)  # so that the last zombie finishes falling
        super().update()

    def status(self) -> str:
        playback = self._playback
        times = {"now": _clock(min(playback.world.tick, playback.ticks)), "end": _clock(playback.ticks)}
        if playback.finished and playback.matches:
            return phrase("The end, at {end}", end=times["end"])
        if playback.finished:
            return phrase("It ended differently")
        if self._paused:
            return phrase("Paused at {now} / {end}", **times)
        return phrase("Replay x{speed:g} at {now} / {end}", speed=SPEEDS[self._speed], **times)

    def _change_speed(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(SPEEDS) - 1)

    def perform(self, action: str) -> bool:
        if action == "again" or (action in ("pause", "confirm") and self._playback.finished):
            self.app.show("replay", playback=self._playback)
        elif action in ("pause", "confirm"):
            self._paused = not self._paused
        elif action in STEPS:
            self._change_speed(STEPS[action])
        elif action == "back":
            self.app.quit()
        else:
            return False
        return True

    def key(self, event: KeyEvent) -> bool:
        self._change_speed(KEY_STEPS.get(event.key, 0))
        return event.key in KEY_STEPS


class ReplayButtons(LevelWidget):
    id = "replay_buttons"
    order = 61
    dock, size = "corner", (0, 44)

    def update(self) -> None:
        if not self.widgets and isinstance(self.app.screens[0], Replay):
            self.size = (44 * len(BUTTONS), 44)
            for place, (icon, action, words) in enumerate(BUTTONS):
                at = (44 * place + 22 - self.size[0] / 2, 0)
                button = self.attach(IconButton(self.app, icon, at, partial(self.app.perform, action), words))
                button.shortcut, button.focusable = action, False


class ReplayStatus(Readout):
    id = "replay_status"
    order = 20

    def words(self) -> str:
        screen = self.app.screens[0] if self.match.watching else None
        return screen.status() if isinstance(screen, Replay) else ""


class ReplayKeys(Readout):
    id = "replay_keys"
    order = 21

    def words(self) -> str:
        if not (
            self.match.watching and isinstance(self.app.screens[0], Replay) and self.app.device != "touch"
        ):
            return ""
        keys = {action: self.app.hint(action) for action in ("pause", "left", "right", "again")}
        return phrase("{pause}: pause. {left}, {right}: speed. {again}: again.", **keys)
