"""Runs anyone's program as it is, without a window or sound, and looks on as it draws."""

import runpy
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pvz.core import Event, FrameStats, PvzError, Renderer, RenderQueue, Unsupported, WindowEvent
from pvz.core.opening import stand_in

PATIENCE = 20  # seconds for which a program may ask for events and draw nothing

# Is given the renderer, the queue and what draws it, in place of each `draw` of the program's.
Onlooker = Callable[[Renderer, RenderQueue, Callable[[], FrameStats]], FrameStats]


class Enough(BaseException):
    """An onlooker raises it to end the program, past that program's own `except Exception`."""


@dataclass
class Script:
    """A Python file that calls `run` or `open_renderer`."""

    path: Path
    slept: float = 0  # the seconds that it has spent in `time.sleep`, which are no work

    @property
    def id(self) -> str:
        return self.path.name

    def run(self, opener: Callable[..., Renderer], onlooker: Onlooker) -> None:
        """To its end, or until the onlooker has had `Enough`. `opener` takes `Renderer`'s options."""
        with ExitStack() as stack:

            def opened(**options: Any) -> Renderer:
                renderer = stack.enter_context(opener(own=options))
                _look_on(renderer, onlooker)
                return renderer

            stack.callback(stand_in.reset, stand_in.set(opened))
            stack.enter_context(self._as_main())
            try:
                runpy.run_path(str(self.path.absolute()), run_name="__main__")
            except (Enough, SystemExit) as end:
                if isinstance(end, SystemExit) and end.code:
                    raise PvzError(f"{self.path} ended with: {end.code}") from None
            except Unsupported:
                raise
            except Exception as error:
                raise PvzError(f"{self.path} failed: {error}\n{_traceback(error)}") from None

    @contextmanager
    def _as_main(self) -> Iterator[None]:
        """As `python PROGRAM.py` would set things up, and so that it can be run afresh."""
        folder, sleep = self.path.resolve().parent, time.sleep
        arguments, places, modules = sys.argv, sys.path[:], set(sys.modules)

        def counted_sleep(seconds: float) -> None:
            started = time.perf_counter()
            sleep(seconds)
            self.slept += time.perf_counter() - started

        sys.argv, time.sleep = [str(self.path)], counted_sleep  # type: ignore[assignment]
        sys.path.insert(0, str(folder))
        try:
            # Standard output is for the report, and a program may change its folder.
            with redirect_stdout(sys.stderr), chdir(Path.cwd()):
                yield
        finally:
            sys.argv, sys.path[:], time.sleep = arguments, places, sleep
            for name in sys.modules.keys() - modules:
                top = name.partition(".")[0]
                if top not in modules and ((folder / top).is_dir() or (folder / f"{top}.py").exists()):
                    del sys.modules[name]


def _look_on(renderer: Renderer, onlooker: Onlooker) -> None:
    draw, take_events = renderer.draw, renderer.events
    idle_since: float | None = None

    def watched_draw(queue: RenderQueue) -> FrameStats:
        nonlocal idle_since
        idle_since = None
        return onlooker(renderer, queue, lambda: draw(queue))

    def events(wait: float = 0) -> list[Event]:
        nonlocal idle_since
        idle_since = idle_since or time.monotonic()
        if time.monotonic() - idle_since > PATIENCE:
            raise SystemExit(f"no frame for {PATIENCE} seconds, as it waits for input")
        # A program that sleeps until something happens is told that its window needs a frame.
        return take_events() or ([WindowEvent("exposed")] if wait else [])

    vars(renderer).update(draw=watched_draw, events=events, wait=lambda seconds: None)


def _traceback(error: Exception) -> str:
    """From the program's first line on."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__") in (__name__, runpy.__name__):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
