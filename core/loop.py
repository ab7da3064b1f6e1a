"""A program, and the one frame of it that a platform calls again and again."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from pvz.core.events import CloseEvent, Event
from pvz.core.queue import RenderQueue
from pvz.core.surface import FRAME_RATE

if TYPE_CHECKING:
    from pvz.core.renderer import Renderer

# After a stall a program carries on from where it was, instead of rushing to catch up.
LONGEST_FRAME = 0.1
# The part of a step by which steps may lead or lag the clock. Without it, a display of the steps'
# own rate would get two in one frame and none in the next whenever its timing trembled.
_SLACK = 0.25


class Program:
    """Subclass it, define the methods that you need, and give the class to `run`."""

    rate: float = 60  # steps a second
    between = 0.0  # how far the clock is towards the next step: about 0 to 1
    running = True  # False ends the loop

    def __init__(self, renderer: "Renderer") -> None:
        self.renderer = renderer  # that draws it

    def handle(self, event: Event) -> None:
        """Take one event, before the frame's steps. After a `CloseEvent`, `quit` is called too."""

    def step(self) -> None:
        """Move on by `1 / rate` seconds."""

    def update(self, seconds: float) -> None:
        """Move on by a frame's time. This takes the steps that have fallen due."""
        self.between += seconds * self.rate
        steps = round(seconds * self.rate)
        if not -_SLACK <= self.between - steps < 1 + _SLACK:
            steps = int(self.between)
        self.between -= steps
        for _ in range(steps):
            self.step()

    def draw(self, queue: RenderQueue) -> None:
        """Fill the empty queue."""

    def rest(self) -> float:
        """Asked after each turn's events. Above 0, no frame is drawn: it is the seconds that it may sleep."""
        return 0

    def recover(self, error: BaseException) -> bool:
        """Whether to go on after a frame raised this."""
        return False

    def quit(self) -> None:
        """End the loop after this frame."""
        self.running = False

    def close(self) -> None:
        """Called once after the last frame, unless an error ended the program."""


class Loop:
    """With `frames`, it ends after so many, each a 60th of a second whatever the clock says.

    It closes `resources` at its end, because a platform's `run` may return long before that.
    """

    def __init__(
        self, program: Program, frames: int | None = None, resources: ExitStack | None = None
    ) -> None:
        # What it runs, on what, and for how many frames if not until it quits.
        self.program, self.renderer, self.frames = program, program.renderer, frames
        self.resting = 0.0  # the seconds that the last turn asked to sleep
        self._resources = resources or ExitStack()
        self.drawn = 0  # frames so far
        self._queue, self._ended = RenderQueue(), False

    def frame(self, seconds: float) -> bool:
        """Take the events, move on by `seconds`, draw and present. Never sleeps. False once it has ended."""
        if self._ended:
            return False
        try:
            self._turn(1 / FRAME_RATE if self.frames else min(max(seconds, 0), LONGEST_FRAME))
            if self.program.running and self.drawn != self.frames:
                return True
            self.program.close()
        except BaseException as error:
            self._ended = True
            self._resources.__exit__(type(error), error, error.__traceback__)
            raise
        self.close()
        return False

    def close(self) -> None:
        """Release the resources, with no word to the program."""
        self._ended = True
        self._resources.close()

    def _turn(self, seconds: float) -> None:
        program, renderer = self.program, self.renderer
        try:
            for event in renderer.events():
                program.handle(event)
                if isinstance(event, CloseEvent):
                    program.quit()
            self.resting = 0 if self.frames else program.rest()
            if self.resting:
                return
            with renderer.diagnostics.span("views"):
                program.update(seconds)
                self._queue.clear()
                program.draw(self._queue)
            renderer.submit(self._queue)
            self.drawn += 1
        except (Exception, SystemExit) as error:
            if not program.recover(error):
                raise


class Pacer:
    """Holds frames to a rate. It sleeps only when they run ahead, so never once the display sets the pace."""

    def __init__(
        self, clock: Callable[[], float] = time.perf_counter, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._clock, self._sleep = clock, sleep
        self._last = self._due = clock()

    def next_frame(self, rate: float) -> float:
        """Wait if need be, and give the seconds since the last frame."""
        if (early := self._due - self._clock()) > 0:
            self._sleep(early)
        now = self._clock()
        # A sleep that overran is made up for, but a slow frame earns no burst of fast ones.
        self._due = max(self._due + 1 / rate, now + 0.5 / rate)
        seconds, self._last = now - self._last, now
        return seconds

    def restart(self) -> None:
        """Leave out the time since the last frame."""
        self._last = self._clock()
