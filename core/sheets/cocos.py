"""The property lists of Cocos2d, in formats 1 to 3."""

import plistlib
import re
from typing import Any

from pvz.core.errors import PvzError
from pvz.core.sheets.sheet import Page, Region, Sheet, find_image, fraction, parse, reading, whole

# The keys for: the rectangle, its turn, its offset, the untrimmed size, and its place in that.
_OLD_KEYS = ("frame", "rotated", "offset", "sourceSize", "sourceColorRect")
_KEYS = {
    1: _OLD_KEYS,
    2: _OLD_KEYS,
    3: ("textureRect", "textureRotated", "spriteOffset", "spriteSourceSize", "spriteColorRect"),
}


def read(sheet: Sheet) -> None:
    content = parse(sheet.path, plistlib.loads)
    frames, meta = content["frames"], content.get("metadata", {})
    if (format := int(meta.get("format", 0))) not in _KEYS:
        raise PvzError(f"{sheet.path} is in plist format {format}; export it in format 2 or 3")
    image = find_image(sheet.path, meta.get("textureFileName"), meta.get("realTextureFileName"))
    page = Page(image, premultiplied=bool(meta.get("premultiplyAlpha")))
    for name, entry in frames.items():
        with reading(sheet.path, f"frame {name!r}"):
            region = _region(page, entry, _KEYS[format])
            for each in (name, *entry.get("aliases", ())):
                sheet.add(str(each), region)


def _region(page: Page, entry: dict[str, Any], keys: tuple[str, ...]) -> Region:
    box, turned, shift, source, kept = keys
    x, y, *sides = _numbers(entry[box])
    size = whole(*(_numbers(entry["spriteSize"]) if "spriteSize" in entry else sides))
    untrimmed = whole(*_numbers(entry[source]))
    # The offset is from centre to centre, with y up.
    right, up = _numbers(entry[shift])
    left, top = (untrimmed[0] - size[0]) / 2 + right, (untrimmed[1] - size[1]) / 2 - up
    # Tools round the offset, and then only the colour rectangle has the exact pixel.
    if exact := _numbers(entry.get(kept, ""))[:2]:
        left, top = exact if max(abs(exact[0] - left), abs(exact[1] - top)) < 1 else (left, top)
    pivot = None
    if "anchor" in entry:
        across, upwards = _numbers(entry["anchor"])
        pivot = fraction(across, 1 - upwards)
    places, order = _numbers(entry.get("verticesUV", "")), _numbers(entry.get("triangles", ""))
    corners = [whole(*places[2 * int(index) : 2 * int(index) + 2]) for index in order]
    triangles = tuple(zip(corners[::3], corners[1::3], corners[2::3], strict=True))
    return Region(
        page,
        whole(x, y),
        size,
        bool(entry.get(turned)),
        whole(left, top),
        untrimmed,
        pivot,
        triangles=triangles,
    )


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"[^{},\s]+", text)]
