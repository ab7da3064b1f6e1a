"""Gathers installed Python packages, and what they require, as files for the browser's site-packages."""

import importlib
import os
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from pvz.core.errors import PvzError
from pvz.game.web.parts import PYTHON, WHEELS, Files, Say, files_of

OURS = "pvz-engine"
ENGINE, GAME = ("core", "backends", "shaders"), ("game", "plugins")
SITE_PACKAGES = f"/lib/python{PYTHON}/site-packages/"

# Libraries of ours whose work the page does.
_DESKTOP = {"filelock", "moderngl", "pillow", "pyopengl", "pysdl2", "pysdl2-dll", "resvg-py", "soundfile"}
_PINNED = {part.name: part for part in WHEELS}
_MARKERS = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "os_name": "posix",
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.0",
    "extra": "",
}
_COMPILED = (".so", ".pyd", ".dll", ".dylib")
_SOURCE_ONLY = (".pyc", ".pyi", ".c", ".h", ".pxd", ".pyx")
_NEVER_READ = ("pvz/backends/browser/page/", "uniseg/docs/")
_UNUSED_IN_WHEELS = re.compile(
    r"/(tests|f2py|_pyinstaller|_examples|include)/|^pydantic/(v1/|mypy)|_tests?\.[^/]+\.so$|\.a$|/RECORD$"
)


def closure(name: str) -> set[str]:
    """A distribution and all that it requires in a browser. Raises if any of that cannot run there."""
    needed, waiting = set[str](), [str(canonicalize_name(name))]
    while waiting:
        if (current := waiting.pop()) in needed:
            continue
        needed.add(current)
        if current == "pydantic":
            needed |= {"pydantic-core", "annotated-types", "typing-extensions", "typing-inspection"}
        if current in _PINNED:
            continue
        try:
            requirements = map(Requirement, metadata.requires(current) or ())
        except metadata.PackageNotFoundError:
            raise PvzError(f"it needs {current}, which is not installed") from None
        if current in _DESKTOP or (current != OURS and not _is_pure(current)):
            raise PvzError(f"it needs {current}, which has no build for browsers")
        names = {canonicalize_name(each.name) for each in requirements if _applies(each)}
        waiting += names - _DESKTOP if current == OURS else names
    return needed


def distributions_of(module: str) -> list[str]:
    """Those that provide a top-level module."""
    return _providers().get(module, [])


def pinned_files(names: Collection[str], say: Say) -> Files:
    return {
        SITE_PACKAGES + path: data
        for part in WHEELS
        if part.name in names
        for path, data in files_of(part, say).items()
        if not (path.endswith(_SOURCE_ONLY) or _UNUSED_IN_WHEELS.search(path))
    }


def installed_files(names: Collection[str], layers: Collection[str], plugins: Collection[str]) -> Files:
    """Of pvz only these `layers`, and of the entry points only these `plugins`."""
    found: Files = {}
    for name in sorted(set(names) - _PINNED.keys()):
        places = _our_places(layers) if name == OURS else _places(name)
        for top, place in places:
            for path, file in _runnable(top, place):
                found[path] = file.read_bytes()
        found |= _description(name, plugins)
    return {SITE_PACKAGES + path: data for path, data in found.items()}


def files_under(folder: Path) -> Iterator[Path]:
    """In a fixed order, without what is hidden or is Python's own."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not is_litter(Path(parent, each)))
        yield from (
            file for name in sorted(names) if not is_litter(file := Path(parent, name)) and file.is_file()
        )


def is_litter(path: Path) -> bool:
    return (
        path.name.startswith(".")
        or path.name in ("__pycache__", "node_modules")
        or (path / "pyvenv.cfg").exists()
    )


@cache
def _providers() -> dict[str, list[str]]:
    return dict(metadata.packages_distributions())


def _applies(requirement: Requirement) -> bool:
    return not requirement.marker or requirement.marker.evaluate(_MARKERS)


def _is_pure(name: str) -> bool:
    return not any(file.suffix in _COMPILED for file in metadata.files(name) or ())


def _our_places(layers: Collection[str]) -> Iterator[tuple[str, Path]]:
    yield "pvz/__init__.py", Path(importlib.import_module("pvz").__file__ or "")
    for layer in layers:
        yield from ((f"pvz/{layer}", place) for place in _module_places(f"pvz.{layer}"))


def _places(name: str) -> Iterator[tuple[str, Path]]:
    """Found as an import finds them, because an editable install lists none of its files."""
    tops = {top for top, names in _providers().items() if name in [*map(canonicalize_name, names)]}
    tops |= {entry.module.partition(".")[0] for entry in metadata.distribution(name).entry_points}
    for top in sorted(each for each in tops if each.isidentifier() and not each.startswith("__")):
        yield from ((top if place.is_dir() else place.name, place) for place in _module_places(top))


def _module_places(module: str) -> Iterable[Path]:
    spec = find_spec(module)
    return map(Path, spec.submodule_search_locations or [spec.origin or ""]) if spec else ()


def _runnable(top: str, place: Path) -> Iterator[tuple[str, Path]]:
    for file in files_under(place) if place.is_dir() else [place]:
        path = Path(top, file.relative_to(place)).as_posix()
        if file.suffix not in (*_COMPILED, *_SOURCE_ONLY) and not path.startswith(_NEVER_READ):
            yield path, file


def _description(name: str, plugins: Collection[str]) -> Files:
    """With its licences, and without the rest, which may tell of the user's machine."""
    distribution = metadata.distribution(name)
    entries = [each for each in distribution.entry_points.select(group="pvz") if each.name in plugins]
    described = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {distribution.version}\n".encode(),
        "entry_points.txt": "".join(
            ["[pvz]\n", *(f"{each.name} = {each.value}\n" for each in entries)]
        ).encode(),
    }
    for file in distribution.files or ():
        if file.parts[0].endswith(".dist-info") and file.name.upper().startswith(("LICEN", "COPYING")):
            described[file.name] = file.read_binary()
    folder = f"{name.replace('-', '_')}-{distribution.version}.dist-info"
    return {f"{folder}/{path}": data for path, data in described.items()}
