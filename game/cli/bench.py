"""`pvz bench`: backends side by side."""

import json
import sys
from contextlib import ExitStack
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import click

from pvz.core import PvzError, Renderer, Unsupported
from pvz.core.backend import OVERRIDES
from pvz.core.errors import warn
from pvz.core.selection import AUTOMATIC
from pvz.core.surface import GL
from pvz.game import diagnosis
from pvz.game.benchmark import compare
from pvz.game.cli.drawing import drawing_options, find_subject
from pvz.game.cli.loading import content_options
from pvz.game.content import Content
from pvz.game.drawing import Drawing
from pvz.game.scenes import Scene
from pvz.game.scripts import Script

BASELINE = "naive"
_COLUMNS = {
    "median_ms": ("median ms", "{:.2f}"),
    "p99_ms": ("p99 ms", "{:.2f}"),
    "sprites": ("sprites", "{:,}"),
    "draw_calls": ("draws", "{:,}"),
    "texture_binds": ("binds", "{:,}"),
    "state_changes": ("state changes", "{:,}"),
    "ratio": ("vs naive", "{:.1f}x"),
}


@click.command()
@click.argument("scenes", nargs=-1)
@click.option("--frames", type=click.IntRange(min=1), default=60, show_default=True, help="To time, each.")
@click.option("--diagnose", is_flag=True, help="Run every override on one backend, and say what bounds it.")
@click.option("--override", default="", metavar="A,B", help=f"Time with any of: {', '.join(OVERRIDES)}.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@drawing_options
@content_options
def command(
    content: Content,
    scenes: tuple[str, ...],
    frames: int,
    diagnose: bool,
    override: str,
    as_json: bool,
    drawing: Drawing,
) -> None:
    """Time SCENES, by default all, or a PROGRAM.py: on each backend, or on --backend and naive."""
    usual = [name for name, scene in content.all("scene").items() if not scene.on_request]
    chosen = {name: find_subject(content, name) for name in scenes or usual}
    if diagnose:
        if override:
            raise PvzError("--diagnose runs every override by itself; leave out --override")
        _diagnose(content, chosen, frames, as_json, drawing)
        return
    report, backends = _survey(content, drawing)
    drawing = replace(drawing, gl=report["gl"])
    openers = {name: partial(_open, content, replace(drawing, backend=name), override) for name in backends}
    report |= {"override": override, "results": []}
    for name, scene in chosen.items():
        label = f"{name:<8}"
        with click.progressbar(length=frames * len(openers), label=label, file=sys.stderr) as bar:
            timings = compare(scene, content, openers, frames, bar.update)
        for backend, timing in timings.items():
            times = {"median_ms": timing.median_ms, "p99_ms": timing.p99_ms}
            ratio = timings[BASELINE].median_ms / timing.median_ms if BASELINE in timings else None
            report["results"].append(
                {"scene": name, "backend": backend, **times, "ratio": ratio, **asdict(timing.stats)}
            )
    click.echo(json.dumps(report) if as_json else _table(report))


def _diagnose(
    content: Content, scenes: dict[str, Scene | Script], frames: int, as_json: bool, drawing: Drawing
) -> None:
    with drawing.open(content, headless=True) as renderer:
        driver = renderer._gl.describe()["driver"] if renderer._gl else None
        drawing = replace(drawing, backend=renderer.backend, gl=renderer.gl or "auto")
        report: dict[str, Any] = {
            "backend": renderer.backend,
            "gl": renderer.gl,
            "driver": driver,
            "results": [],
        }
        modes = diagnosis.modes_of(renderer)
    opener = partial(_open, content, drawing)
    for name, scene in scenes.items():
        with click.progressbar(length=frames * len(modes), label=f"{name:<8}", file=sys.stderr) as bar:
            report["results"].append(diagnosis.diagnose(scene, content, opener, modes, frames, bar.update))
    heading = report["backend"] + (f" on {driver['renderer']}" if driver else "")
    words = "\n\n".join([heading, *map(diagnosis.in_words, report["results"])])
    click.echo(json.dumps(report) if as_json else words)


def _open(content: Content, drawing: Drawing, overrides: str, own: dict[str, Any] | None = None) -> Renderer:
    more = {"strict": True} if own else {}  # what a program needs must not swap the backend that is timed
    with ExitStack() as on_error:
        renderer = on_error.enter_context(drawing.open(content, headless=True, own=own, **more))
        if overrides:
            renderer.switch(overrides=overrides)
        on_error.pop_all()
    return renderer


def _survey(content: Content, drawing: Drawing) -> tuple[dict[str, Any], list[str]]:
    """The driver, and the backends to time on it."""
    with replace(drawing, backend=drawing.backend or BASELINE).open(content, headless=True) as renderer:
        if not (gl := _gl_of(renderer)):
            return {"gl": None, "driver": None}, [renderer.backend]
        backends = []
        for name in dict.fromkeys([BASELINE, *([renderer.backend] if drawing.backend else AUTOMATIC[::-1])]):
            available, reason = renderer._examine(name, test_draw=False)
            if available:
                backends.append(name)
            else:
                warn(f"leaving out {name!r}: {reason}")
        return {"gl": gl.flavour, "driver": gl.describe()["driver"]}, backends


def _gl_of(renderer: Renderer) -> GL | None:
    """The baseline draws with GL, even if the backend under test does not."""
    try:
        return renderer._open_gl()
    except Unsupported:
        return None


def _table(report: dict[str, Any]) -> str:
    rows = [["scene", "backend", *(title for title, _ in _COLUMNS.values())]]
    for result in report["results"]:
        rows.append(
            [
                result["scene"],
                result["backend"],
                *(
                    "" if result[key] is None else form.format(result[key])
                    for key, (_, form) in _COLUMNS.items()
                ),
            ]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            cell.ljust(width) if at < 2 else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]
    driver = report["driver"]
    heading = f"{driver['renderer']}, {driver['version']}" if driver else "No OpenGL"
    return "\n".join(
        [heading + (f", overridden: {report['override']}" if report["override"] else ""), "", *lines]
    )
