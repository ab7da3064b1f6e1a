"""`pvz conform`: whether a backend draws what the engine promises."""

import json
from pathlib import Path

import click

from pvz.core import PvzError, conformance
from pvz.core.backend import identify_backend
from pvz.core.cells import Pixels
from pvz.core.conformance.pictures import comparison
from pvz.core.plugins import Plugins
from pvz.game.cli.outputs import save_picture


@click.command()
@click.argument("backend")
@click.option("--only", default="", metavar="A,B", help="Run these checks alone.")
@click.option("--gl", default="auto", metavar="NAME", help="For a backend that uses the engine's GL context.")
@click.option("--off", default="", metavar="A,B", help="Switch off these optimisations.")
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Save a picture of each failure.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def command(backend: str, only: str, gl: str, off: str, out: Path | None, as_json: bool) -> None:
    """Run the conformance suite on the installed backend named BACKEND."""
    plugins = Plugins({"pvz_register_backends": identify_backend})
    plugins.warn_of_failures()
    verdicts = {}
    for result in conformance.run(plugins, backend, only.replace(",", " ").split(), gl=gl, off=off):
        status = "failed" if result.failure else "skipped" if result.skipped else "passed"
        verdicts[result.name] = {"status": status, "rule": result.rule, "failure": result.failure}
        if not as_json:
            click.echo(f"{status:<8}{result.name}" + " (a feature that it does not declare)" * result.skipped)
            if result.failure:
                click.echo(f"        {result.rule}\n        {result.failure}")
        if out and result.pictures:
            _save_comparison(*result.pictures, out / f"{result.name}.png")
    statuses = [verdict["status"] for verdict in verdicts.values()]
    if as_json:
        click.echo(json.dumps({"backend": backend, "passed": "failed" not in statuses, "checks": verdicts}))
    else:
        counts = ", ".join(f"{statuses.count(each)} {each}" for each in ("passed", "failed", "skipped"))
        advice = "; --out DIR saves the pictures" if "failed" in statuses and not out else ""
        click.echo(f"{backend}: {counts}{advice}")
    if "failed" in statuses:
        raise SystemExit(1)


def _save_comparison(drawn: Pixels, expected: Pixels, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PvzError(f"cannot make the folder {path.parent}: {error.strerror}") from None
    save_picture(comparison(drawn, expected), path)
