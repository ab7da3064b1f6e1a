"""`pvz preview`: a character and its animations, in a window or in a file."""

import os
from pathlib import Path

import click

from pvz.core import PvzError, Renderer
from pvz.core.errors import unknown_name
from pvz.game.cli.drawing import drawing_options
from pvz.game.cli.loading import content_options
from pvz.game.cli.outputs import check_writable, save_picture
from pvz.game.content import Content
from pvz.game.drawing import Drawing
from pvz.game.preview import pages
from pvz.game.preview.figure import Figure
from pvz.game.preview.viewer import Viewer

SORTS = ("plant", "zombie", "projectile", "pickup", "mower", "obstacle")


@click.command()
@content_options
@click.argument("character", required=False)
@click.option("--cast", is_flag=True, help="Put every character on one sheet. Needs --out.")
@click.option("--clip", metavar="NAME", help="Show this animation alone, or first.")
@click.option("--flags", metavar="A,B", help="Set these flags, instead of those for its gear.")
@click.option("--out", type=click.Path(path_type=Path), metavar="F", help="Write a contact sheet, or F.gif.")
@drawing_options
def command(
    character: str | None,
    cast: bool,
    clip: str | None,
    flags: str | None,
    out: Path | None,
    drawing: Drawing,
    content: Content,
) -> None:
    """Show CHARACTER: an id, or a rig, sheet or picture file. The window reloads it as it is edited."""
    if cast == bool(character):
        raise click.UsageError("give a character, such as peashooter, or else --cast")
    if cast and (not out or clip or flags):
        raise click.UsageError("--cast needs --out FILE, and takes no --clip or --flags")
    path = _find(content, character) if character else None
    names = None if flags is None else flags.replace(",", " ").split()
    if out:
        check_writable(out)
    with drawing.open(content, headless=out is not None) as renderer:
        if out:
            _write(renderer, content, path, clip, names, out)
        elif path:
            Viewer(renderer, path, clip, names).run()


def _write(
    renderer: Renderer,
    content: Content,
    path: Path | None,
    clip: str | None,
    flags: list[str] | None,
    out: Path,
) -> None:
    moving = out.suffix.lower() == ".gif"
    if path:
        figure = Figure(renderer, path, pages.ZOOM)
        lay_out = pages.side_by_side if moving else pages.contact_sheet
        sections = lay_out(figure, *figure.chosen(clip, flags))
    else:
        plants, zombies, *others = (_art_of(content, sort) for sort in SORTS)
        things = {name: art for each in others for name, art in each.items() if name not in plants}
        sections = pages.cast(renderer, {"plants": plants, "zombies": zombies, "things": things})
    check_writable(out)  # again, now that the art has been read
    page = pages.Page(renderer, sections)
    if moving:
        page.save_gif(out)
    else:
        save_picture(page.render(), out)


def _art_of(content: Content, sort: str) -> dict[str, Path]:
    return {name: kind.art for name, kind in content.all(sort).items()}


def _find(content: Content, name: str) -> Path:
    known = {each: effect.rig for each, effect in content.all("effect").items() if effect.rig}
    for sort in reversed(SORTS):
        known |= _art_of(content, sort)
    if name in known:
        return Path(known[name])
    if os.path.isfile(name):  # noqa: PTH113 - Path.is_file raises on long names
        rig = Path(name).with_suffix(".toml")
        return rig if name.endswith(".svg") and rig.exists() else Path(name)
    if name == Path(name).stem:
        raise PvzError(unknown_name("character", name, known) + " (a rig's or sheet's path works too)")
    raise PvzError(f"there is no file {name}")
