"""`pvz doctor`: what the driver offers, and which backends run on it."""

import io
import json
from contextlib import redirect_stderr, suppress
from typing import Any

import click

from pvz.core import Feature, Renderer, Unsupported
from pvz.core.selection import AUTOMATIC, SOFTWARE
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
    report: dict[str, Any] = {"backend": None, "gl": None, "plays_on": None}
    failure = None
    try:
        with _open(content, drawing) as renderer:
            gl = renderer._open_gl()
            report |= {"backend": renderer.backend, "gl": gl.flavour, **gl.describe()}
            report["backends"] = _verdicts(renderer, names)
            headless = renderer._display.hidden
    except Unsupported as error:
        failure, headless = error, True
        report["backends"] = dict.fromkeys(names, _verdict(False, str(error).splitlines()[0]))
        if SOFTWARE in names:
            try:
                with drawing.open(content, headless=True, backend=SOFTWARE, strict=True) as other:
                    report["backends"] = _verdicts(other, names)
            except Unsupported as refusal:
                report["backends"][SOFTWARE] = _verdict(False, str(refusal))
    # The verdicts already say why any backend was passed over.
    with (
        suppress(Unsupported),
        redirect_stderr(io.StringIO()),
        drawing.open(content, headless=headless, prefers_gl=False) as renderer,
    ):
        report["plays_on"] = renderer.backend
    click.echo(json.dumps(report) if as_json else _as_text(report))
    if failure:
        raise failure


def _verdicts(renderer: Renderer, names: list[str]) -> dict[str, dict[str, Any]]:
    return {name: _verdict(*renderer._examine(name)) for name in names}


def _verdict(available: bool, reason: str) -> dict[str, Any]:
    return {"available": available, "reason": reason}


def _open(content: Content, drawing: Drawing) -> Renderer:
    """Headless, so that no window flashes up; a driver with no EGL may still offer a window."""
    needs = () if drawing.backend not in (None, "auto", *AUTOMATIC) else Feature
    try:
        return drawing.open(content, headless=True, needs=needs)
    except Unsupported as error:
        try:
            return drawing.open(content, headless=False, needs=needs)
        except Unsupported:
            raise error from None


def _as_text(report: dict[str, Any]) -> str:
    facts = {**report.get("driver", {}), "gl": report["gl"], **report.get("limits", {})}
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
    lines.append(f"The game plays on {report['plays_on']}" if report["plays_on"] else "The game cannot play")
    return "\n".join(lines)
