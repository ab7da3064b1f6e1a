"""What goes into a site: the game with its plugins and mods, or somebody's program."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any

from pvz.core import load_sound
from pvz.core.art.native import NativeRasteriser
from pvz.core.errors import PvzError, warn
from pvz.game.content import Content
from pvz.game.mods.folder import USER_FOLDER, find_mods
from pvz.game.web import packages, words
from pvz.game.web.packages import ENGINE, GAME, OURS
from pvz.game.web.parts import Files, Say
from pvz.game.web.program import Usage
from pvz.game.web.sounds import prepared_sounds

DATA_HOME = "/data"
_ICON = Path(__file__).with_name("icon.svg")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")


@dataclass
class App:
    title: str
    start: dict[str, Any]  # for backends/browser/boot.py
    distributions: set[str]
    layers: Sequence[str]
    plugins: Sequence[str]
    files: Files  # its own
    words: dict[str, dict[str, str]]  # of the page
    icon: Path = _ICON
    landscape: bool = False
    kept: Sequence[str] = ()  # folders that last
    sounds: list[tuple[str, bytes, dict[str, Any]]] = field(default_factory=list)  # fetched when wanted
    sound_files: dict[str, dict[str, Any]] = field(default_factory=dict)  # decoded before it starts


def game(content: Content, mods: Sequence[Path], say: Say) -> App:
    distributions, plugins = packages.closure(OURS), []
    loaded = {each.name for each in content.plugins.all if each.loaded}
    for entry in metadata.entry_points(group="pvz"):
        if entry.name in loaded and entry.dist:
            try:
                distributions |= packages.closure(entry.dist.name)
                plugins.append(entry.name)
            except PvzError as error:
                warn(f"plugin {entry.name!r} is left out: {error}")
    files: Files = {}
    arguments = [
        f"--disable={each.name}" for each in content.plugins.all if each.disabled and not _is_entry(each.name)
    ]
    for number, path in enumerate(mods):
        path = path.resolve()
        place = f"/mods/{number}/{path.name}"
        if own := _mod_files(path):
            arguments.append(f"--mods={place}")
        for file in own:
            files[Path(place, file.relative_to(path)).as_posix()] = _for_browsers(file, file.read_bytes())
    imports = ["pydantic.main", "pvz.game", "pvz.game.cli"]
    start = {"module": "pvz.game.cli.page", "imports": imports, "arguments": arguments}
    sounds, kept = list(prepared_sounds(content, say)), [f"{DATA_HOME}/pvz/{USER_FOLDER}"]
    return App(
        "Peas vs Zzz",
        start,
        distributions,
        ENGINE + GAME,
        plugins,
        files,
        words.in_each_language(content.plugins.all),
        _ICON,
        True,
        kept,
        sounds,
    )


def program(path: Path, more: Sequence[Path], say: Say) -> App:
    usage = Usage(path, more)
    distributions = packages.closure(OURS)
    for module, needed in usage.modules.items():
        top = module.partition(".")[0]
        try:
            if not (providers := [OURS] if top == "pvz" else packages.distributions_of(top)):
                raise PvzError("it is not installed")
            distributions = distributions.union(*map(packages.closure, providers))
        except PvzError as error:
            if needed:
                raise PvzError(f"{path} imports {top}, but {error}") from None
            warn(f"{top}, which {path} may import, is left out: {error}")
    names = {file: file.relative_to(usage.folder).as_posix() for file in usage.files}
    say(f"The program's files: {', '.join(names.values())}")
    files = {f"/program/{names[file]}": _for_browsers(file, data) for file, data in usage.files.items()}
    has_game = any(module.startswith(("pvz.game", "pvz.plugins")) for module in usage.modules)
    entries = metadata.distribution(OURS).entry_points.select(group="pvz")
    plugins = [each.name for each in entries if has_game or each.module == "pvz.backends"]
    start = {"program": next(iter(files)), "imports": []}
    app = App(
        path.stem.replace("_", " ").capitalize(),
        start,
        distributions,
        ENGINE + GAME * has_game,
        plugins,
        files,
        words.in_each_language(),
    )
    app.icon = next(
        (file for kind in ("svg", "png") if (file := usage.folder / f"icon.{kind}").is_file()), _ICON
    )
    for file, data in usage.files.items():
        if file.suffix.lower() in (".wav", ".ogg", ".oga", ".opus"):
            clip = load_sound(file)
            facts = {"rate": clip.rate, "frames": len(clip.samples), "channels": clip.samples.shape[1]}
            app.sound_files[hashlib.sha256(data).hexdigest()] = {"path": f"/program/{names[file]}", **facts}
    return app


def _is_entry(name: str) -> bool:
    return name in metadata.entry_points(group="pvz").names


def _mod_files(path: Path) -> list[Path]:
    """Of a folder that holds mods among other things, only the mods."""
    if path.is_file():
        return [path]
    places = [mod.shown for mod in find_mods(path)]  # which for a zip may go on into it
    return [
        file
        for file in packages.files_under(path)
        if any(file.is_relative_to(place) or place.is_relative_to(file) for place in places)
    ]


def _for_browsers(file: Path, data: bytes) -> bytes:
    """A picture's contents decide its format, so one that the page would misread is stored as PNG."""
    plain = data.startswith((b"\x89PNG", b"\xff\xd8")) and b"Exif\0" not in data and b"eXIf" not in data
    if plain or file.suffix.lower() not in _PICTURES:
        return data
    codec = NativeRasteriser()
    return codec.png(codec.decode(str(file), data))
