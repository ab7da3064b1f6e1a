"""`pvz doctor`: what the driver offers, and which backends run on it."""

import json
from typing import Any

import click

from pvz.core import Renderer, Unsupported
from pvz.core.selection import AUTOMATIC
from pvz.game.cli.drawing import drawing_options
from pvz.game.cli.loading import content_options
from pvz.game.content import Content
from pvz.game.drawing import Drawing


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@drawing_options
@content_options
def command(content: Content, as_json: bool, drawing: Drawing) -> None:
    """Check the graphics driver and every backend."""
    names = list(dict.fromkeys([*AUTOMATIC, *content.all("backend")]))
    try:
        report = _examine(content, drawing, names)
    except Unsupported as error:
        if as_json:
            verdict = {"available": False, "reason": str(error).splitlines()[0]}
            click.echo(json.dumps({"backend": None, "gl": None, "backends": dict.fromkeys(names, verdict)}))
        raise
    click.echo(json.dumps(report) if as_json else _as_text(report))


def _examine(content: Content, drawing: Drawing, names: list[str]) -> dict[str, Any]:
    with _open(content, drawing) as renderer:
        report = renderer._open_surface().describe()
        report = {"backend": renderer.backend, "gl": renderer.gl, **report, "backends": {}}
        for name in names:
            available, reason = renderer._examine(name)
            report["backends"][name] = {"available": available, "reason": reason}
        return report


def _open(content: Content, drawing: Drawing) -> Renderer:
    """Headless, so that no window flashes up; a driver with no EGL may still offer a window."""
    try:
        return drawing.open(content, headless=True)
    except Unsupported as error:
        try:
            return drawing.open(content, headless=False)
        except Unsupported:
            raise error from None


def _as_text(report: dict[str, Any]) -> str:
    facts = {**report["driver"], "gl": report["gl"], **report["limits"]}
    words = {"True": "yes", "False": "no", "None": "none"}
    lines = ["Driver"]
    lines += [
        f"  {name.replace('_', ' '):<19}{words.get(str(value), value)}" for name, value in facts.items()
    ]
    lines.append("Backends")
    for name, verdict in report["backends"].items():
        status = (
            "chosen" if name == report["backend"] else "available" if verdict["available"] else "unavailable"
        )
        lines.append(f"  {name:<19}{status}: {verdict['reason']}")
    return "\n".join(lines)
