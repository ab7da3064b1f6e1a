"""JSON as TexturePacker writes it, for PixiJS and Phaser too, and Aseprite's extension of it."""

import json
import os
from pathlib import Path
from typing import Any

from pvz.core.errors import PvzError, unknown_name
from pvz.core.files import named_by
from pvz.core.sheets.sheet import (
    MAX_FRAMES,
    MAX_PAGES,
    MILLISECONDS,
    Animation,
    Page,
    Region,
    Sheet,
    density_of,
    find_image,
    fraction,
    parse,
    reading,
    whole,
)

DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


def read(sheet: Sheet) -> None:
    files, seen, pages = [sheet.path], {os.path.realpath(sheet.path)}, 0
    for file in files:  # pages name each other, so this grows
        with reading(file):
            content = parse(file, json.loads)
            meta = content.get("meta", {})
            # Phaser's form holds every page in one file.
            textures = content.get("textures") or [meta | {"frames": content["frames"]}]
            related = meta.get("related_multi_packs", [])
            pages += len(textures)
            if max(pages, len(related)) > MAX_PAGES:
                raise PvzError(f"{sheet.path} has more than the limit of {MAX_PAGES} pages")
            for texture in textures:
                _add_page(sheet, file, texture)
            for name, frames in content.get("animations", {}).items():
                if frames:
                    sheet.animations[name] = Animation([str(frame) for frame in frames])
            for other in (named_by(file, name) for name in related):
                if os.path.realpath(other) not in seen:
                    seen.add(os.path.realpath(other))
                    files.append(other)


def _add_page(sheet: Sheet, file: Path, texture: dict[str, Any]) -> None:
    density = density_of(texture.get("scale"))
    page, frames = Page(find_image(file, texture.get("image")), density), texture["frames"]
    entries = frames.items() if isinstance(frames, dict) else [(str(f["filename"]), f) for f in frames]
    names = [name for name, _ in entries]
    for name, entry in entries:
        with reading(file, f"frame {name!r}"):
            sheet.add(name, _region(page, entry))
            if entry.get("borders") or entry.get("scale9Borders"):
                sheet.unused.add("nine-patch splits")
    if texture.get("slices"):
        sheet.unused.add("slices")
    if "frameTags" in texture or any("duration" in entry for _, entry in entries):
        if len(set(names)) < len(names):
            raise PvzError(f"{file}: frames share a name; export it with {{frame}} in the item filename")
        for tag in texture.get("frameTags") or [{"name": "idle", "from": 0, "to": len(names) - 1}]:
            with reading(file, f"tag {tag['name']!r}"):
                sheet.animations[str(tag["name"])] = _tagged(tag, names)


def _region(page: Page, entry: dict[str, Any]) -> Region:
    box = {key: float(entry["frame"][key]) for key in "whxy"}
    kept = entry.get("spriteSourceSize")
    padding = _padding(box, kept) if kept else 0
    size = untrimmed = whole(box["w"] - 2 * padding, box["h"] - 2 * padding)
    offset = (0, 0)
    if entry.get("trimmed") is not False:
        if source := entry.get("sourceSize"):
            untrimmed = whole(source["w"], source["h"])
        if kept:
            offset = whole(kept["x"], kept["y"])
    pivot = entry.get("anchor") or entry.get("pivot")
    corners = [whole(*corner) for corner in entry.get("verticesUV", ())]
    return Region(
        page,
        whole(box["x"] + padding, box["y"] + padding),
        size,
        bool(entry.get("rotated")),
        offset,
        untrimmed,
        fraction(pivot["x"], pivot["y"]) if pivot else None,
        max(1, round(float(entry.get("duration", MILLISECONDS)))),
        tuple((corners[a], corners[b], corners[c]) for a, b, c in entry.get("triangles", ())),
    )


def _padding(box: dict[str, float], kept: dict[str, Any]) -> float:
    """Aseprite's inner padding counts as part of the frame, on all four sides, and shows nowhere else."""
    across, down = (box[side] - float(kept.get(side, box[side])) for side in "wh")
    return across / 2 if across == down > 0 and across % 2 == 0 else 0


def _tagged(tag: dict[str, Any], names: list[str]) -> Animation:
    """Aseprite's `repeat` counts passes, and each direction of a ping-pong is one. 0 is endless."""
    first, last, passes = int(tag["from"]), int(tag["to"]), int(tag.get("repeat", 0))
    direction = tag.get("direction", "forward")
    if direction not in DIRECTIONS:
        raise ValueError(unknown_name("direction", direction, DIRECTIONS))
    if not 0 <= first <= last < len(names):
        raise ValueError(f"it runs from frame {first} to {last}, but the last is {len(names) - 1}")
    run = names[first : last + 1][:: -1 if direction.endswith("reverse") else 1]
    if not 0 <= passes * len(run) <= MAX_FRAMES:
        raise ValueError(f"it repeats past the limit of {MAX_FRAMES:,} frames")
    if not direction.startswith("pingpong") or len(run) == 1:
        return Animation(run * (passes or 1), loop=not passes)
    cycle = run + run[-2:0:-1]
    return Animation((cycle * passes)[: passes * (len(run) - 1) + 1], False) if passes else Animation(cycle)
