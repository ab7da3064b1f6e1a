"""`pvz render`: a scene without a window."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from pvz.core import RenderQueue
from pvz.game.cli.drawing import drawing_options, find_scene
from pvz.game.cli.loading import content_options
from pvz.game.cli.outputs import check_writable, save_picture
from pvz.game.content import Content
from pvz.game.drawing import Drawing
from pvz.game.scenes import FRAMES_A_SECOND


@click.command()
@click.argument("scene")
@click.option("--frames", type=click.IntRange(min=1), default=1, metavar="N", help="How many to draw.")
@click.option("--out", type=click.Path(path_type=Path), metavar="F.png", help="Save the last frame.")
@click.option("--json", "as_json", is_flag=True, help="Print the last frame's stats as JSON.")
@drawing_options
@content_options
def command(
    content: Content, scene: str, frames: int, out: Path | None, as_json: bool, drawing: Drawing
) -> None:
    """Draw SCENE, or a level's id or file, headless at 60 frames a second of game time."""
    chosen = find_scene(content, scene)
    if out:
        check_writable(out)
    with drawing.open(content, headless=True) as renderer:
        paint, queue = chosen.start(renderer, content), RenderQueue()
        for frame in range(frames):
            queue.clear()
            paint(queue, frame / FRAMES_A_SECOND)
            stats = renderer.submit(queue)
        if out:
            save_picture(renderer.read_pixels(), out)
        textures = renderer.texture_use()
        if as_json:
            facts = {
                "backend": renderer.backend,
                "gl": renderer.gl,
                **asdict(stats),
                "textures": asdict(textures),
            }
            click.echo(json.dumps(facts))
            return
        counts = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in asdict(stats).items())
        click.echo(f"{scene} on {renderer.backend}, frame {frames}: {counts}")
        if textures.bytes_saved:
            saved = f"{textures.bytes_saved / 2**20:.1f} MiB"
            click.echo(f"{textures.format} saved {saved}, with an RMS error of {textures.error:.1f}/255")
