"""The `pvz` command. Each subcommand is a module here, imported only when it runs."""

import errno
import importlib
import io
import sys
from typing import Any

import click
from click.core import ParameterSource

from pvz.core import PvzError, Unsupported
from pvz.core.errors import unknown_name, warn
from pvz.core.files import noting_files
from pvz.game.cli import play
from pvz.game.cli.outputs import ART_READ

# Each module holds a click command named `command`.
SUBCOMMANDS: dict[str, str] = {
    "almanac": "pvz.game.cli.almanac",
    "bench": "pvz.game.cli.bench",
    "capture": "pvz.game.cli.capture",
    "conform": "pvz.game.cli.conform",
    "data": "pvz.game.cli.data",
    "doctor": "pvz.game.cli.doctor",
    "plugins": "pvz.game.cli.plugins",
    "preview": "pvz.game.cli.preview",
    "render": "pvz.game.cli.render",
    "replay": "pvz.game.cli.replay",
    "sim": "pvz.game.cli.sim",
    "translate": "pvz.game.cli.translate",
    "web": "pvz.game.cli.web",
}


class _Pvz(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # Windows would give a pipe its old code page, which lacks most of the world's letters.
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in SUBCOMMANDS:
            raise click.UsageError(unknown_name("command", cmd_name, SUBCOMMANDS), ctx)
        command: click.Command = importlib.import_module(SUBCOMMANDS[cmd_name]).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with noting_files() as ctx.meta[ART_READ]:
                return super().invoke(ctx)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EFBIG):
                raise
            warn(f"cannot write {error.filename or 'the output'}: {error.strerror}")
            sys.stdout = None  # or Python tries again as it exits
            ctx.exit(2)
        except PvzError as error:
            first, *details = str(error).splitlines()
            warn(first)
            for line in details:
                click.echo(line, err=True)
            ctx.exit(1 if isinstance(error, Unsupported) else 2)


@click.group(cls=_Pvz, invoke_without_command=True, params=play.command.params)
@click.version_option(package_name="pvz-engine", message="pvz %(version)s")
@click.pass_context
def main(ctx: click.Context, /, **options: Any) -> None:
    """Defend your lawn. With no command, plays the game."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(play.command, **options)
    elif any(ctx.get_parameter_source(name) is ParameterSource.COMMANDLINE for name in options):
        raise click.UsageError(f"options follow the command: pvz {ctx.invoked_subcommand} [OPTIONS]")
