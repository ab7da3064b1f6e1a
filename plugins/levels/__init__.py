"""The campaign: every TOML file in this folder, named AREA-NUMBER."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import LevelFile

FOLDER = Path(__file__).parent


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for path in sorted(
        FOLDER.glob("[0-9]*.toml"), key=lambda path: [int(number) for number in path.stem.split("-")]
    ):
        registry.add(LevelFile(path))
