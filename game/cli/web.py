"""`pvz web`: the game, or a program, as a static site."""

import contextlib
import tempfile
import threading
import webbrowser
from functools import cache
from pathlib import Path

import click

from pvz.game.cli.loading import Sources, disable_option, mods_option, plugin_names
from pvz.game.web import apps
from pvz.game.web.publishing import check_folder, open_server, write_site
from pvz.game.web.site import make_site

# A browser keeps progress by address, so the port is not left to chance.
PORT = 8642


@click.command()
@click.argument("program", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="Write the site, and serve nothing."
)
@click.option("--port", type=click.IntRange(1, 65535), default=PORT, metavar="N", help=f"Default: {PORT}.")
@click.option(
    "--with",
    "more",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH",
    help="Ship this file or folder too, though PROGRAM does not name it. May be repeated.",
)
@mods_option
@disable_option
def command(
    program: Path | None,
    out: Path | None,
    port: int,
    more: tuple[Path, ...],
    mods: tuple[Path, ...],
    disable: tuple[str, ...],
) -> None:
    """Play the game, or PROGRAM, in a browser. With --out, write it as a site for any static host."""
    if program and (mods or disable):
        raise click.UsageError("--mods and --disable are for the game, not for a program")
    if more and not program:
        raise click.UsageError("--with is for a program; the game takes --mods")
    if out:
        check_folder(out)
    say = cache(lambda line: click.echo(line, err=True))  # each once
    if program:
        app = apps.program(program, more, say)
    else:
        with tempfile.TemporaryDirectory() as empty:  # the user's own mods and settings are not for the world
            app = apps.game(Sources(mods, plugin_names(disable), Path(empty)).load(), mods, say)
    site = make_site(app, say)
    if out:
        write_site(site, out)
        click.echo(f"Wrote {out / 'index.html'}, a site of {sum(map(len, site.values())) / 1e6:.0f} MB")
        return
    with open_server(site, port) as server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://localhost:{port}/"
        click.echo(f"Serving {address} until Ctrl+C")
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()  # some browsers block
        server.serve_forever()
