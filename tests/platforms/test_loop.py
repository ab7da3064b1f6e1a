"""Programs, their steps, and the pace of frames."""

from contextlib import ExitStack

import numpy as np
import pytest

from pvz.core import CloseEvent, Loop, Program, PvzError, open_renderer, run
from pvz.core.loop import Pacer


class Counter(Program):
    steps = frames = closes = 0

    def step(self):
        self.steps += 1

    def draw(self, queue):
        self.frames += 1

    def close(self):
        self.closes += 1


@pytest.fixture
def counter():
    with open_renderer((8, 8), backend="software", headless=True) as renderer:
        yield Counter(renderer)


@pytest.mark.parametrize("display", [24, 59.94, 61, 144])
@pytest.mark.parametrize("rate", [60, 100])
def test_steps_keep_to_the_clock_on_any_display(counter, display, rate):
    counter.rate = rate
    for _ in range(round(20 * display)):
        counter.update(1 / display)
    assert abs(counter.steps - 20 * rate) <= 2


def test_a_trembling_clock_still_gives_one_step_a_frame(counter):
    times = np.arange(600) / 60 + np.random.default_rng(0).uniform(-0.001, 0.001, 600)
    for frame, seconds in enumerate(np.diff(times), 1):
        counter.update(seconds)
        assert counter.steps == frame


def test_a_frame_returns_and_a_stall_is_not_caught_up_with(counter):
    assert Loop(counter).frame(30)
    assert (counter.steps, counter.frames, counter.closes) == (6, 1, 0)


def test_a_resting_program_draws_nothing_but_can_be_closed(counter):
    counter.rest, log, resources = lambda: 0.5, [], ExitStack()
    resources.callback(lambda: log.append(counter.closes))
    loop = Loop(counter, resources=resources)
    assert loop.frame(0.1) and loop.resting == 0.5
    counter.renderer._events.append(CloseEvent())
    assert not loop.frame(0.1) and not loop.frame(0.1)
    assert (counter.frames, counter.closes, log) == (0, 1, [1])


def test_an_error_releases_the_renderer_but_does_not_close_the_program():
    class Broken(Counter):
        def step(self):
            made.append(self)
            raise KeyError

    made = []
    with pytest.raises(KeyError):
        run(Broken, (8, 8), backend="software", headless=True, frames=3)
    assert made[0].closes == 0
    with pytest.raises(PvzError, match="closed"):
        made[0].renderer.present()


def test_run_draws_so_many_frames_and_closes_while_the_last_can_be_read():
    class Reader(Counter):
        def close(self):
            seen.append((self.steps, self.frames, self.renderer.read_pixels().shape))

    seen = []
    run(Reader, (8, 6), backend="software", headless=True, frames=120)
    assert seen == [(120, 120, (6, 8, 4))]


class Machine:
    """A clock that moves only when told to, and sleeps that overrun."""

    def __init__(self):
        self.now = self.slept = 0.0
        self.pacer = Pacer(lambda: self.now, self.sleep)

    def sleep(self, seconds):
        self.now += seconds + 0.001
        self.slept += seconds

    def frame(self, rate, work, refresh=None):
        self.now += work
        if refresh:
            self.now = (self.now * refresh // 1 + 1) / refresh + 1e-6
        return self.pacer.next_frame(rate)


@pytest.mark.parametrize(("rate", "refresh"), [(60, None), (60, 59.94), (61, 60), (145, 144)])
def test_frames_follow_the_display_or_else_the_cap(rate, refresh):
    machine = Machine()
    seconds = np.array([machine.frame(rate, 0.002, refresh) for _ in range(1000)])[5:]
    assert seconds == pytest.approx(1 / (refresh or rate))
    assert (machine.slept < 0.05) == bool(refresh)


def test_a_slow_frame_earns_no_burst():
    machine = Machine()
    machine.frame(60, 1)
    assert sum(machine.frame(60, 0) for _ in range(10)) > 9 / 60
