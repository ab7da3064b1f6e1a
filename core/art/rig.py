"""Reads a rig: the parts of a cut-out character and its clips. docs/art.md has the format."""

import tomllib
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from pvz.core.art.svg import Drawing
from pvz.core.errors import PvzError, unknown_name
from pvz.core.files import read_text

MAX_FLAGS = 62
MAX_BASES = 8

Channel = Literal["x", "y", "rotate", "scale", "scale_x", "scale_y", "skew", "opacity"]
Keys = (
    float
    | Annotated[list[float], Field(min_length=1)]
    | Annotated[list[tuple[Annotated[float, Field(ge=0, le=1)], float]], Field(min_length=1)]
)


class _PartEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
    parent: str | None = None
    pivot: tuple[float, float] | None = None
    when: str | list[str] = []
    unless: str | list[str] = []
    opacity: float = Field(1, ge=0, le=1)
    add: bool = False
    after: str | None = None


class _ClipEntry(BaseModel):
    model_config = ConfigDict(extra="allow", allow_inf_nan=False)
    __pydantic_extra__: dict[str, dict[Channel, Keys]]
    seconds: float | None = Field(None, gt=0, le=60)
    loop: bool | None = None
    like: str | None = None


class _RigFile(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
    base: str | None = None
    origin: tuple[float, float] | None = None
    drop: list[str] = []
    parts: dict[str, _PartEntry] = {}
    clips: dict[str, _ClipEntry] = {}


@dataclass(frozen=True)
class Part:
    """`when` and `unless` include what is inherited. A bone has no `drawing`."""

    name: str
    drawing: Path | None
    parent: "Part | None"
    pivot: complex
    when: frozenset[str]
    unless: frozenset[str]
    opacity: float
    add: bool

    def descends_from(self, name: str) -> bool:
        return self.name == name or (self.parent is not None and self.parent.descends_from(name))


@dataclass(frozen=True)
class Clip:
    seconds: float = 1
    loop: bool = True
    tracks: dict[tuple[str, str], Any] = field(default_factory=dict)  # (part, channel): keys


@dataclass(frozen=True)
class Rig:
    origin: complex
    parts: dict[str, Part]  # in drawing order
    clips: dict[str, Clip]
    flags: dict[str, int]  # each flag's bit


def load_rig(path: Path) -> Rig:
    origin = 0j
    drawings: dict[str, Path | None] = {}
    entries: dict[str, dict[str, Any]] = {}
    clips: dict[str, dict[str, Any]] = {}
    dropped: set[str] = set()
    for file, content in _lineage(path):
        origin = complex(*content.origin) if content.origin else origin
        drawings = _with_groups(drawings, file, content)
        for name, entry in content.parts.items():
            entries[name] = entries.get(name, {}) | entry.model_dump(exclude_unset=True)
        for name, clip in content.clips.items():
            tracks = {
                (part, key): keys
                for part, own in (clip.model_extra or {}).items()
                for key, keys in own.items()
            }
            _require(file, "part", [part for part, _ in tracks], drawings)
            settings = clip.model_dump(include={"seconds", "loop", "like"}, exclude_none=True)
            earlier = clips.get(name, {})
            clips[name] = earlier | settings | {"tracks": earlier.get("tracks", {}) | tracks}
        _require(
            file, "part", content.drop + [e.parent for e in content.parts.values() if e.parent], drawings
        )
        dropped.update(content.drop)

    parts = _joined(path, drawings, entries, origin)
    parts = {name: part for name, part in parts.items() if not any(map(part.descends_from, dropped))}
    flags = sorted({flag for part in parts.values() for flag in part.when | part.unless})
    if len(flags) > MAX_FLAGS:
        raise PvzError(f"{path} uses {len(flags)} flags; the limit is {MAX_FLAGS}")
    return Rig(origin, parts, _resolved(path, clips), {flag: 1 << bit for bit, flag in enumerate(flags)})


def _lineage(path: Path) -> list[tuple[Path, _RigFile]]:
    """The file and its bases, the first base first."""
    lineage = [(path, _parse(path))]
    while base := lineage[0][1].base:
        if len(lineage) > MAX_BASES:
            raise PvzError(f"{path}: base: more than {MAX_BASES} bases deep; is a rig its own base?")
        file = (lineage[0][0].parent / base).resolve()
        lineage.insert(0, (file, _parse(file)))
    return lineage


def _parse(path: Path) -> _RigFile:
    try:
        return _RigFile.model_validate(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise PvzError(f"{path}: {error}") from None
    except ValidationError as error:
        # Past four steps, a location only names the alternatives of `Keys`.
        faults = {".".join(map(str, fault["loc"][:4])): fault["msg"] for fault in reversed(error.errors())}
        raise PvzError("\n".join(f"{path}: {key}: {text}" for key, text in sorted(faults.items()))) from None


def _with_groups(drawings: dict[str, Path | None], file: Path, content: _RigFile) -> dict[str, Path | None]:
    svg = file.with_suffix(".svg")
    groups = [] if content.base and not svg.exists() else Drawing(svg).groups()
    drawings = drawings | dict.fromkeys(groups, svg)
    drawings |= {name: None for name in content.parts if name not in drawings}
    order = list(drawings)
    for name, entry in content.parts.items():
        if entry.after:
            order.remove(name)
            _require(file, "part", [entry.after], order)
            order.insert(order.index(entry.after) + 1, name)
    return {name: drawings[name] for name in order}


def _joined(
    path: Path, drawings: dict[str, Path | None], entries: dict[str, dict[str, Any]], origin: complex
) -> dict[str, Part]:
    entry_of = {name: _PartEntry(**entries.get(name, {})) for name in drawings}
    family = TopologicalSorter(
        {name: [entry.parent] if entry.parent else [] for name, entry in entry_of.items()}
    )
    try:
        parents_first = list(family.static_order())
    except CycleError as error:
        raise PvzError(f"{path}: parts are their own parents: {' > '.join(error.args[1])}") from None
    parts: dict[str, Part] = {}
    for name in parents_first:
        entry = entry_of[name]
        parent = parts[entry.parent] if entry.parent else None
        pivot = complex(*entry.pivot) if entry.pivot else parent.pivot if parent else origin
        when = _names(entry.when) | (parent.when if parent else frozenset())
        unless = _names(entry.unless) | (parent.unless if parent else frozenset())
        parts[name] = Part(name, drawings[name], parent, pivot, when, unless, entry.opacity, entry.add)
    return {name: parts[name] for name in drawings}


def _resolved(path: Path, entries: dict[str, dict[str, Any]]) -> dict[str, Clip]:
    clips: dict[str, Clip] = {}
    for name, entry in entries.items():
        like = entry.pop("like", None)
        _require(path, "earlier clip", [like] if like else [], clips)
        model = clips[like] if like else Clip()
        clips[name] = replace(model, **entry | {"tracks": model.tracks | entry["tracks"]})
    return {"idle": Clip()} | clips


def _names(flags: str | list[str]) -> frozenset[str]:
    return frozenset([flags] if isinstance(flags, str) else flags)


def _require(file: Path, what: str, names: list[str], known: Any) -> None:
    for name in names:
        if name not in known:
            raise PvzError(f"{file}: {unknown_name(what, name, known)}")
