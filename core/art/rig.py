"""Reads a rig: the parts of a cut-out character and its clips. docs/art.md has the format."""

import os
from dataclasses import dataclass, field, replace
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from pvz.core.art.flipbook import Cel, read_flipbooks
from pvz.core.art.svg import Drawing
from pvz.core.errors import PvzError, unknown_name
from pvz.core.files import named_by, parse_toml, read_text, too_deep

MAX_FLAGS = 62
MAX_BASES = 8
MAX_PARTS = 500
MAX_SECONDS = 60
MAX_PART_SECONDS = 50_000  # of all clips together; the poses for this many take 96 MB
BODY = "body"  # the one part of a character that is a sheet or a picture

Channel = Literal["x", "y", "rotate", "scale", "scale_x", "scale_y", "skew", "opacity"]
Number = Annotated[float, Field(ge=-1e6, le=1e6)]
Keys = (
    Number
    | Annotated[list[Number], Field(min_length=1)]
    | Annotated[list[tuple[Annotated[float, Field(ge=0, le=1)], Number]], Field(min_length=1)]
)


class _PartEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
    parent: str | None = None
    pivot: tuple[Number, Number] | None = None
    when: str | list[str] = []
    unless: str | list[str] = []
    opacity: float = Field(1, ge=0, le=1)
    add: bool = False
    after: str | None = None


class _ClipEntry(BaseModel):
    model_config = ConfigDict(extra="allow", allow_inf_nan=False)
    __pydantic_extra__: dict[str, dict[Channel, Keys]]
    seconds: float | None = Field(None, ge=0.001, le=MAX_SECONDS)
    loop: bool | None = None
    like: str | None = None


class _RigFile(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
    base: str | None = None
    sheet: str | None = None
    scale: float | None = Field(None, ge=0.01, le=16)
    origin: tuple[Number, Number] | None = None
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
    cels: list[Cel] = field(default_factory=list)  # what a sheet's body shows, stretched to `seconds`


@dataclass(frozen=True)
class Rig:
    origin: complex
    parts: dict[str, Part]  # in drawing order
    clips: dict[str, Clip]
    flags: dict[str, int]  # each flag's bit
    scale: float
    own_pivots: bool  # with no origin given, each cel stands on its own pivot


def load_rig(path: Path) -> Rig:
    """From a rig's TOML file, or from a sprite sheet or a picture alone."""
    origin: complex | None = None
    scale = 1.0
    filmed: dict[str, Clip] = {}
    drawings: dict[str, Path | None] = {}
    entries: dict[str, dict[str, Any]] = {}
    clips: dict[str, dict[str, Any]] = {}
    dropped: set[str] = set()
    for file, content in _lineage(path):
        origin = complex(*content.origin) if content.origin else origin
        scale = content.scale or scale
        if content.sheet:
            if drawings and not filmed:
                raise PvzError(f"{file}: sheet: its base is made of parts; leave out either base or sheet")
            drawings[BODY] = sheet = named_by(file, content.sheet)
            filmed = _filmed(sheet)
        drawings = _with_groups(drawings, file, content, grouped=not filmed)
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

    parts = _joined(path, drawings, entries, origin or 0j)
    parts = {name: part for name, part in parts.items() if not any(map(part.descends_from, dropped))}
    flags = sorted({flag for part in parts.values() for flag in part.when | part.unless})
    if len(flags) > MAX_FLAGS:
        raise PvzError(f"{path} uses {len(flags)} flags; the limit is {MAX_FLAGS}")
    resolved = _resolved(path, clips, filmed)
    if len(parts) * sum(clip.seconds for clip in resolved.values()) > MAX_PART_SECONDS:
        raise PvzError(f"{path}: its parts times its clips' seconds pass the limit of {MAX_PART_SECONDS:,}")
    bits = {flag: 1 << bit for bit, flag in enumerate(flags)}
    return Rig(origin or 0j, parts, resolved, bits, scale, own_pivots=origin is None)


def _filmed(sheet: Path) -> dict[str, Clip]:
    clips = {}
    for name, (cels, loop) in read_flipbooks(sheet).items():
        clips[name] = Clip(sum(cel.milliseconds for cel in cels) / 1000, loop, cels=cels)
        if clips[name].seconds > MAX_SECONDS:
            raise PvzError(
                f"{sheet}: animation {name!r} lasts longer than the limit of {MAX_SECONDS} seconds"
            )
    return clips


def _lineage(path: Path) -> list[tuple[Path, _RigFile]]:
    """The file and its bases, the first base first."""
    lineage = [(path, _parse(path))]
    while base := lineage[0][1].base:
        if len(lineage) > MAX_BASES:
            raise PvzError(f"{path}: base: more than {MAX_BASES} bases deep; is a rig its own base?")
        file = Path(os.path.realpath(named_by(lineage[0][0], base)))
        lineage.insert(0, (file, _parse(file)))
    return lineage


def _parse(path: Path) -> _RigFile:
    if path.suffix.lower() != ".toml":
        return _RigFile(sheet=path.name, scale=None)
    try:
        return _validated(read_text(path))
    except RecursionError:
        raise too_deep(path) from None
    except ValidationError as error:
        # Past four steps, a location only names the alternatives of `Keys`.
        faults = {".".join(map(str, fault["loc"][:4])): fault["msg"] for fault in reversed(error.errors())}
        raise PvzError("\n".join(f"{path}: {key}: {text}" for key, text in sorted(faults.items()))) from None
    except ValueError as error:
        raise PvzError(f"{path}: {error}") from None


@lru_cache(16)  # a base is read again for each of its variants
def _validated(text: str) -> _RigFile:
    return _RigFile.model_validate(parse_toml(text))


def _with_groups(
    drawings: dict[str, Path | None], file: Path, content: _RigFile, grouped: bool
) -> dict[str, Path | None]:
    if grouped:
        svg = named_by(file, f"{file.stem}.svg")
        if not content.base or svg.exists():
            drawings = drawings | dict.fromkeys(Drawing(svg).groups(), svg)
        if not drawings:
            raise PvzError(f'{svg} has no parts: put each into a top-level <g id="...">')
    drawings |= {name: None for name in content.parts if name not in drawings}
    if len(drawings) > MAX_PARTS:
        raise PvzError(f"{file} has {len(drawings):,} parts; the limit is {MAX_PARTS}")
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


def _resolved(path: Path, entries: dict[str, dict[str, Any]], filmed: dict[str, Clip]) -> dict[str, Clip]:
    clips = dict(filmed)
    usual = filmed.get("idle") or replace(next(iter(filmed.values()), Clip()), loop=True)
    for name, entry in entries.items():
        like = entry.pop("like", None)
        _require(path, "earlier clip", [like] if like else [], clips)
        model = clips[like] if like else filmed.get(name, usual)
        clips[name] = replace(model, **entry | {"tracks": model.tracks | entry["tracks"]})
    return {"idle": usual} | clips


def _names(flags: str | list[str]) -> frozenset[str]:
    return frozenset([flags] if isinstance(flags, str) else flags)


def _require(file: Path, what: str, names: list[str], known: Any) -> None:
    for name in names:
        if name not in known:
            raise PvzError(f"{file}: {unknown_name(what, name, known)}")
