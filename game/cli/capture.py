"""`pvz capture`: a report on one frame."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from pvz.core import PvzError
from pvz.core.diagnostics import report
from pvz.core.diagnostics.capture import Capture
from pvz.core.errors import unknown_name
from pvz.game.benchmark import capture, capture_script
from pvz.game.cli.drawing import drawing_options, find_subject
from pvz.game.cli.loading import content_options
from pvz.game.cli.outputs import check_kind, check_place
from pvz.game.content import Content
from pvz.game.drawing import Drawing
from pvz.game.scripts import Script

WASTE_SHOWN = 3


@click.command()
@click.argument("scene")
@click.option(
    "--frames",
    type=click.IntRange(min=1),
    default=30,
    show_default=True,
    metavar="N",
    help="Capture the last of N. The first few upload, compile and fill caches.",
)
@click.option("--out", type=click.Path(path_type=Path), metavar="F.html", help="Write the report.")
@click.option(
    "--compare",
    metavar="BACKEND|F.html",
    help="Show beside it the same frame on another backend, or an earlier report.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report's facts as JSON.")
@drawing_options
@content_options
def command(
    content: Content,
    scene: str,
    frames: int,
    out: Path | None,
    compare: str | None,
    as_json: bool,
    drawing: Drawing,
) -> None:
    """Record a frame of SCENE, a level or a PROGRAM.py: each draw, why it was needed, and the waste."""
    if not out and (compare or not as_json):
        raise PvzError("say where the report goes with --out F.html")
    chosen, backends = find_subject(content, scene), content.all("backend")
    if out:
        inputs = [compare] if compare and compare not in backends else []
        check_place(out, [*inputs, scene] if isinstance(chosen, Script) else inputs)
        check_kind(out, "report", report.read, (".html", ".htm"))
    if compare and compare not in backends:
        if compare == Path(compare).stem and not Path(compare).exists():
            raise PvzError(unknown_name("backend", compare, backends))
        report.read(compare)  # so that a wrong file is refused before the work

    def taken(drawing: Drawing) -> Capture:
        opener, title = partial(drawing.open, content, headless=True), f"{scene}, frame {frames}"
        if isinstance(chosen, Script):
            return capture_script(chosen, opener, frames, title)
        with opener() as renderer:
            return capture(chosen, renderer, content, frames, title)

    first = taken(drawing)
    other = taken(replace(drawing, backend=compare, strict=True)) if compare in backends else compare
    if out:
        first.save(out, beside=other)
    facts = first.facts
    if as_json:
        compared = {"compared": other.facts} if isinstance(other, Capture) else {}
        click.echo(json.dumps(facts | compared))
        return
    counts = f"{facts['sprites']:,} sprites, {facts['draw_calls']:,} draws, {facts['driver_calls']:,} calls"
    click.echo(f"{facts['title']} on {facts['backend']}: {counts}")
    if not facts["recorded"]:
        click.echo(facts["timing"])
    for item in facts["waste"][:WASTE_SHOWN]:
        click.echo(f"  {item['ms']:6.2f} ms  {item['what']}" if facts["recorded"] else f"  {item['what']}")
    click.echo(f"The report is {out}")
