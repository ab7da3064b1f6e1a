"""Slow work cut into short steps, so that frames can be drawn in between with no thread."""

import math
import time
from collections.abc import Callable, Generator, Iterable
from contextvars import ContextVar
from typing import TypeVar

from pvz.core import arguments
from pvz.core.errors import PvzError

T = TypeVar("T")
# After each step it yields the fraction that is done, or None to leave the rest for another frame.
Steps = Generator[float | None, None, T]

_hurried = ContextVar("hurried", default=False)


class Loading:
    """Its parts in turn, each an equal share of `progress`.

    A part is a function, which is one step; another `Loading`; or a generator that yields its fraction done.
    """

    def __init__(self, *parts: Iterable[float | None] | Callable[[], object]) -> None:
        for part in parts:
            if not (callable(part) or isinstance(part, Iterable)):
                raise PvzError(f"a part must be a function, a generator or a Loading, not {part!r}")
        self.progress = 0.0  # from 0 to 1
        self.done = False  # whether nothing is left
        self._steps = self._run(parts)

    def advance(self, seconds: float) -> bool:
        """Take steps for about this long, and at least one. True once all is done."""
        deadline = time.perf_counter() + arguments.number("seconds", seconds)
        for step in self._steps:
            if step is None or time.perf_counter() >= deadline:
                break
        return self.done

    def finish(self) -> None:
        """Do all that is left now. Work that has not begun goes in larger, cheaper steps."""
        hurry = _hurried.set(True)
        try:
            for _ in self._steps:
                pass
        finally:
            _hurried.reset(hurry)

    def __iter__(self) -> Steps[None]:
        return self._steps

    def _run(self, parts: tuple[Iterable[float | None] | Callable[[], object], ...]) -> Steps[None]:
        for index, part in enumerate(parts):
            if callable(part):
                part()
            for step in (1.0,) if callable(part) else part:
                if step is not None:
                    self.progress = max(self.progress, (index + step) / len(parts))
                yield None if step is None else self.progress
        self.progress, self.done = 1.0, True


def hurried() -> bool:
    """Whether nobody waits between the steps, so that they may as well be long."""
    return _hurried.get()


def share(steps: Steps[T], index: int, count: int) -> Steps[T]:
    """The steps, as one of `count` equal shares of a larger job."""
    while True:
        try:
            step = next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        yield None if step is None else (index + step) / count


def spans(length: int, most: float) -> list[tuple[int, int]]:
    """The fewest equal runs, each from a start to a stop and of at most `most`, that make up a length."""
    count = max(1, math.ceil(length / max(most, 1)))
    return [(length * index // count, length * (index + 1) // count) for index in range(count)]
