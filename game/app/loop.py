"""The game as a `Program`: steady frames while there is motion, and rest while there is none."""

import gc
from contextlib import ExitStack

from pvz.core import Event, Loop, Program, RenderQueue, WindowEvent
from pvz.game.app.application import App
from pvz.game.app.rescue import rescue

IDLE_WAIT = 0.25
SOUND_WAIT = 0.01  # while the screen is still, but sound is fading or being made
YOUNG_OBJECTS = 1000


class Play(Program):
    """A `scripted` run ignores the window's focus, and hides no plugin's failure."""

    def __init__(self, app: App, scripted: bool = False) -> None:
        super().__init__(app.renderer)
        self.app, self._scripted = app, scripted
        self._swept: object = app.screens[0]
        self._moved = False  # since the last full collection

    @property
    def running(self) -> bool:  # type: ignore[override]
        return self.app._running

    def quit(self) -> None:
        self.app.quit()

    def handle(self, event: Event) -> None:
        if not (self._scripted and isinstance(event, WindowEvent)):
            self.app._handle(event)

    def rest(self) -> float:
        self.app.audio.update()
        if not self.app._idle:
            return 0
        if self._moved:
            self._sweep()
        return SOUND_WAIT if self.app.audio.busy else IDLE_WAIT

    def update(self, seconds: float) -> None:
        (gc.enable if "gc" in self.renderer.off else gc.disable)()  # it can be switched in play
        # A full collection waits for a moment when nothing moves. A young one takes microseconds.
        if self.app.screens[0] is not self._swept:
            self._sweep()
        elif not gc.isenabled() and gc.get_count()[0] > YOUNG_OBJECTS:
            gc.collect(0)
        self._moved = True
        self.app._update(seconds)

    def draw(self, queue: RenderQueue) -> None:
        self.app.draw(queue)

    def recover(self, error: BaseException) -> bool:
        # The title is a new screen, so a sweep follows, in which the broken run gives up its save's lock.
        return not self._scripted and rescue(self.app, error)

    def close(self) -> None:
        """Not reached after an error, so a broken world never replaces the last good save."""
        self.app._close()

    def _sweep(self) -> None:
        self._swept, self._moved = self.app.screens[0], False
        gc.collect()


def run(app: App, frames: int | None = None, resources: ExitStack | None = None) -> None:
    """Have the platform run it until the player quits, or for so many `frames`; then close `resources`."""
    resources = resources or ExitStack()
    resources.callback(gc.enable if gc.isenabled() else gc.disable)
    app.renderer.platform.run(Loop(Play(app, scripted=bool(frames)), frames, resources))
