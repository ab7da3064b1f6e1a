"""The viewer of `pvz replay`."""

from typing import Any

from pvz.core import KeyEvent, Loading, Node, RenderQueue
from pvz.game import TICKS_PER_SECOND, App, Playback
from pvz.game.ui import theme
from pvz.plugins.ui.screens.play import Play

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
FASTER, SLOWER = ("right", "up", "plus", "equal", "num_add", "f"), ("left", "down", "minus", "num_subtract")
HELP = "Space: pause    Left, Right: speed    R: again    Esc: quit"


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
        self._status = self.add(Node((400, 548)))
        if playback.warning:
            app.notices.append(playback.warning)

    def update(self) -> None:
        playback, speed = self._playback, SPEEDS[self._speed]
        self.still = self._paused or playback.finished
        self.match.speed = 0 if self._paused or (playback.finished and not playback.world.outcome) else speed
        if not self.still:
            self.app.wake(2)  # so that the last zombie finishes falling
        super().update()
        if playback.finished:
            state = "The end" if playback.matches else "It ended differently"
        else:
            state = "Paused" if self._paused else f"Replay x{speed:g}"
        times = f"{_clock(min(playback.world.tick, playback.ticks))} / {_clock(playback.ticks)}"
        self._status.paint(self._paint_status, state, times)

    def _paint_status(self, queue: RenderQueue, state: str, times: str) -> None:
        theme.strip(queue, self.kit, "slip", 730)
        theme.words(queue, self.kit, f"{state}   {times}", (-348, -1), color=theme.GREEN, side=0)
        theme.words(queue, self.kit, HELP, (348, -1), color=theme.BROWN, side=1)

    def key(self, event: KeyEvent) -> bool:
        if event.key in ("space", "p"):
            self._paused = not self._paused
        elif event.key in FASTER + SLOWER:
            self._speed = min(max(self._speed + (1 if event.key in FASTER else -1), 0), len(SPEEDS) - 1)
        elif event.key == "r":
            self.app.show("replay", playback=self._playback)
        elif event.key == "escape" and "mouse" not in event.modifiers:
            self.app.quit()
        else:
            return False
        return True
