"""Checks the analyser's targets: `xvfb-run python benchmarks/analyser.py`. The exit status is 1 on a miss."""

import inspect
import os
import random
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import MethodType

import click
from playwright.sync_api import sync_playwright

from pvz.core import Backend, Frame, FrameStats, KeyEvent, Renderer, RenderQueue
from pvz.game import SCREEN, Content, diagnosis
from pvz.game.benchmark import capture, frames_of

Result = tuple[str, bool]  # what was measured, and whether it meets the target


class Unhooked(Renderer):
    """The renderer as it would be with no analyser."""

    def _draw(self, frame: Frame) -> FrameStats:
        stats = self._running().draw(frame)
        stats.sprites = len(frame)
        return stats

    def _present(self, backend: Backend) -> None:
        if gl := self._gl:
            gl.present()


def off(content: Content) -> Iterator[Result]:
    """On the null driver a frame is all Python, so any cost weighs most."""
    with Renderer(content.plugins, SCREEN, headless=True) as renderer:
        renderer.switch(overrides=["null"])
        frames = frames_of(content.all("scene")["lawn"], renderer, content)
        next(frames)
        renderer.diagnostics.watch(trace=True)
        next(frames)
        renderer.diagnostics.watch(False)
        # Frame by frame and in a shuffled order, so that nothing periodic favours one of the three.
        classes, seconds = (Unhooked, Renderer, Unhooked), ([], [], [])
        for at in random.Random(1).choices(range(3), k=9000):
            for name in ("_draw", "_present"):
                setattr(renderer, name, MethodType(getattr(classes[at], name), renderer))
            seconds[at].append(next(frames)[0])
    bare, hooked, control = map(statistics.median, seconds)
    cost, noise = hooked / bare - 1, control / bare - 1
    words = f"lawn on the null driver, {1000 * bare:.3f} ms: {cost:+.2%} (the same code twice: {noise:+.2%})"
    yield words, cost <= 0.01


def display(content: Content, turns: int = 8, frames: int = 30) -> Iterator[Result]:
    """Means over half a second of game time, so that the frames which repaint the display count."""
    with Renderer(content.plugins, SCREEN, vsync=False) as renderer:
        paint, queue = content.all("scene")["wave10"].start(renderer, content), RenderQueue()
        app = inspect.getclosurevars(paint).nonlocals["app"]

        def turn() -> float:
            started = time.perf_counter()
            for _ in range(frames):
                renderer.events()
                queue.clear()
                paint(queue, app.now + 1 / 60)
                renderer.submit(queue)
                renderer.finish()
            took = time.perf_counter() - started
            app._handle(KeyEvent("f3", True))
            return took

        pairs = [(turn(), turn()) for _ in range(turns + 1)][1:]  # the first loads and compiles
    ratio = statistics.median(shown / hidden for hidden, shown in pairs)
    ms = 1000 * statistics.median(hidden for hidden, _ in pairs) / frames
    yield f"wave10 in a window, {ms:.1f} ms: {ratio - 1:+.1%} (at most +10%)", ratio <= 1.1


def report(content: Content) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "icons.html")
        with Renderer(content.plugins, SCREEN, "naive", headless=True) as renderer:
            capture(content.all("scene")["icons"], renderer, content, 3, "icons").save(path)
        size = path.stat().st_size / 1e6
        yield f"icons on naive: {size:.1f} MB (under 10)", size < 10
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), chromium_sandbox=os.geteuid() != 0
        )
        page, started = browser.new_page(viewport={"width": 1500, "height": 1000}), time.perf_counter()
        page.goto(path.as_uri())
        page.wait_for_selector(".reason")
        opening = time.perf_counter() - started
        yield f"it opens in {opening:.1f} s (at most 3)", opening <= 3
        select = """async (step) => {
            const started = performance.now(), slider = document.querySelector("input[type=range]");
            slider.value = step;
            slider.dispatchEvent(new Event("input"));
            await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
            return performance.now() - started;
        }"""
        for what, steps in {"a jump": range(3001, 1, -300), "a step": range(2000, 2010)}.items():
            ms = statistics.median(page.evaluate(select, step) for step in steps)
            yield f"{what} shows in {ms:.0f} ms (at most 100)", ms <= 100


def verdicts(content: Content, frames: int = 12) -> Iterator[Result]:
    def opened(backend: str, override: str) -> Renderer:
        renderer = Renderer(content.plugins, SCREEN, backend, headless=True)
        renderer.switch(overrides=override)
        return renderer

    with opened("auto", "") as renderer:
        opener, modes = partial(opened, renderer.backend), diagnosis.modes_of(renderer)
    for name, scene in content.all("scene").items():
        if name.startswith("slow_"):
            result = diagnosis.diagnose(scene, content, opener, modes, frames, lambda _: None)
            verdict, costs = result["verdict"], result["costs_ms"]
            share = costs[verdict] / sum(costs.values())
            yield f"{name}: {verdict}, {share:.0%} of {result['median_ms']:.1f} ms", name == f"slow_{verdict}"


CHECKS: dict[str, Callable[[Content], Iterator[Result]]] = {
    check.__name__: check for check in (off, display, report, verdicts)
}


@click.command(help=__doc__)
@click.argument("checks", nargs=-1, type=click.Choice(list(CHECKS)))
def main(checks: tuple[str, ...]) -> None:
    content, misses = Content(), 0
    for name in checks or CHECKS:
        for words, met in CHECKS[name](content):
            click.echo(f"{'met ' if met else 'MISS'}  {name:<9} {words}")
            misses += not met
    if misses:
        raise click.ClickException(f"{misses} missed")


if __name__ == "__main__":
    main()
