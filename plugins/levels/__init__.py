"""The campaign: every TOML file in this folder, named AREA-NUMBER."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import LevelFile


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    paths = Path(__file__).parent.glob("*.toml")
    for path in sorted(paths, key=lambda path: [int(number) for number in path.stem.split("-")]):
        registry.add(LevelFile(path))
