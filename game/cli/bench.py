"""`pvz bench`: backends side by side."""

import json
import sys
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import click

from pvz.core.errors import warn
from pvz.core.selection import AUTOMATIC
from pvz.game.benchmark import compare
from pvz.game.cli.drawing import Drawing, drawing_options, find_scene
from pvz.game.cli.loading import content_options
from pvz.game.content import Content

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
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@drawing_options
@content_options
def command(content: Content, scenes: tuple[str, ...], frames: int, as_json: bool, drawing: Drawing) -> None:
    """Time SCENES, by default all, on each backend; or with --backend on that one and naive."""
    chosen = {name: find_scene(content, name) for name in scenes or content.all("scene")}
    report, backends = _survey(content, drawing)
    drawing = replace(drawing, gl=report["gl"])
    openers = {
        name: partial(replace(drawing, backend=name).open, content, headless=True) for name in backends
    }
    report["results"] = []
    for name, scene in chosen.items():
        label = f"{name:<8}"
        with click.progressbar(length=frames * len(openers), label=label, file=sys.stderr) as bar:
            timings = compare(scene, content, openers, frames, bar.update)
        for backend, timing in timings.items():
            times = {"median_ms": timing.median_ms, "p99_ms": timing.p99_ms}
            ratio = timings[BASELINE].median_ms / timing.median_ms
            report["results"].append(
                {"scene": name, "backend": backend, **times, "ratio": ratio, **asdict(timing.stats)}
            )
    click.echo(json.dumps(report) if as_json else _table(report))


def _survey(content: Content, drawing: Drawing) -> tuple[dict[str, Any], list[str]]:
    """The driver, and the backends to time on it."""
    with replace(drawing, backend=drawing.backend or BASELINE).open(content, headless=True) as renderer:
        driver = renderer._open_surface().describe()["driver"]
        backends = []
        for name in dict.fromkeys([BASELINE, *([renderer.backend] if drawing.backend else AUTOMATIC[::-1])]):
            available, reason = renderer._examine(name, test_draw=False)
            if available:
                backends.append(name)
            else:
                warn(f"leaving out {name!r}: {reason}")
        return {"gl": renderer.gl, "driver": driver}, backends


def _table(report: dict[str, Any]) -> str:
    rows = [["scene", "backend", *(title for title, _ in _COLUMNS.values())]]
    for result in report["results"]:
        rows.append(
            [
                result["scene"],
                result["backend"],
                *(form.format(result[key]) for key, (_, form) in _COLUMNS.items()),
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
    return "\n".join([f"{report['driver']['renderer']}, {report['driver']['version']}", "", *lines])
