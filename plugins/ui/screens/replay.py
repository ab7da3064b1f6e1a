"""The viewer of a replay."""

from typing import Any

from pvz.core import KeyEvent, Loading
from pvz.game import TICKS_PER_SECOND, App, LevelWidget, Playback, phrase
from pvz.plugins.ui.exporting import export
from pvz.plugins.ui.screens.play import Play
from pvz.plugins.ui.screens.replay_bar import ReplayBar, icon_button

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
STEPS = {"right": 1, "up": 1, "speed": 1, "left": -1, "down": -1}  # by action
KEY_STEPS = {"plus": 1, "equal": 1, "num_add": 1, "minus": -1, "num_subtract": -1}
JUMPS = {"previous_card": -10 * TICKS_PER_SECOND, "next_card": 10 * TICKS_PER_SECOND}


def _clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


class Replay(Play):
    """It opens `at` a tick. Given the `name` of a kept replay, it goes back to their list, or else quits."""

    id = "replay"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        playback = arguments["playback"]
        art = super().art_ahead(app, {"world": playback.world})
        return Loading(art, playback.seeking(arguments.get("at", 0)))

    def __init__(
        self,
        app: App,
        playback: Playback,
        name: str = "",
        at: int = 0,
        paused: bool = False,
        speed: float = 1,
    ) -> None:
        Loading(playback.seeking(at)).finish()
        super().__init__(app, playback.world, step=playback.step)
        self.match.watching = True
        self._playback, self._paused, self._speed = playback, paused, SPEEDS.index(speed)
        self._name, self.ticks = name, playback.ticks
        self.bar = self.attach(ReplayBar(app, playback, self.status, self.scrub))
        if playback.warning and not at:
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
        return phrase("Replay x{speed} at {now} / {end}", speed=SPEEDS[self._speed], **times)

    def _change_speed(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(SPEEDS) - 1)

    def seek(self, tick: int, paused: bool) -> None:
        at, speed = min(max(tick, 0), self.ticks), SPEEDS[self._speed]
        self.app.show("replay", playback=self._playback, name=self._name, at=at, paused=paused, speed=speed)

    def scrub(self, tick: int) -> None:
        self.seek(tick, self._paused)

    def _take_over(self) -> None:
        app = self.app
        if self._playback.world.outcome:
            app.notices.append(phrase("This game is over. Go back to an earlier moment first."))
            return
        copy = self._playback.branch()

        def retry() -> None:
            app.show("play", world=copy(), retry=retry, countdown=True)

        retry()

    def perform(self, action: str) -> bool:
        self.bar.show()
        if action == "again" or (action in ("pause", "confirm") and self._playback.finished):
            self.seek(0, paused=False)
        elif action in ("pause", "confirm"):
            self._paused = not self._paused
        elif action in STEPS:
            self._change_speed(STEPS[action])
        elif action in JUMPS:
            self.scrub(self._playback.world.tick + JUMPS[action])
        elif action == "aim":
            self._take_over()
        elif action == "shovel":
            export(self.app, f"{self._name or 'pvz-replay'}.json", self._playback.export)
        elif action == "back" and self._name:
            self.app.show("replays", at=self._name)
        elif action == "back":
            self.app.quit()
        else:
            return False
        return True

    def key(self, event: KeyEvent) -> bool:
        self.bar.show()
        self._change_speed(KEY_STEPS.get(event.key, 0))
        return event.key in KEY_STEPS


class ReplayButtons(LevelWidget):
    """They take the place of the buttons of play, so the HUD is laid out as it was then."""

    id = "replay_buttons"
    order = 61
    dock, size = "corner", (0, 44)

    def update(self) -> None:
        screen = self.app.screens[0]
        if not isinstance(screen, Replay):
            return
        if not self.widgets:
            self.size = (88, 44)
            self.attach(icon_button(self.app, "next", "pause", phrase("Resume"), (-22, 0)))
            self.attach(icon_button(self.app, "pause", "pause", phrase("Pause"), (-22, 0)))
            self.attach(icon_button(self.app, "cross", "back", phrase("Leave"), (22, 0)))
        self.widgets[0].visible, self.widgets[1].visible = screen.still, not screen.still
