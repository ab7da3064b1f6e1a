"""The `.atlas` text of libGDX and Spine, in the old form (`xy`, `size`) and the new (`bounds`)."""

from collections.abc import Iterator

from pvz.core.errors import PvzError
from pvz.core.files import read_text
from pvz.core.sheets.sheet import MAX_PAGES, Page, Region, Sheet, density_of, find_image, reading, whole

Fields = dict[str, list[str]]

_PAGE_FIELDS = {"size", "format", "filter", "pma", "scale", "repeat"}
_REGION_FIELDS = {"xy", "size", "bounds", "orig", "offset", "offsets", "rotate", "index"}
_NINE_PATCH = {"split": "nine-patch splits", "pad": "nine-patch splits"}


def read(sheet: Sheet) -> None:
    page, pages = None, 0
    for line, name, fields, starts_page in _entries(sheet):
        with reading(sheet.path, f"line {line}", repr(name)):
            if page is None or starts_page:
                if (pages := pages + 1) > MAX_PAGES:
                    raise PvzError(f"{sheet.path} has more than the limit of {MAX_PAGES} pages")
                page, known = _page(sheet, name, fields), _PAGE_FIELDS
            else:
                # The packer took this number off the end of the picture's name.
                index = int(fields.get("index", ["-1"])[0])
                name, known = name if index < 0 else f"{name}_{index}", _REGION_FIELDS
                if name not in sheet.frames:  # libGDX finds the first of a name
                    sheet.add(name, _region(sheet, name, page, fields))
        sheet.unused.update(_NINE_PATCH.get(key, f"the field {key!r}") for key in fields.keys() - known)


def _entries(sheet: Sheet) -> Iterator[tuple[int, str, Fields, bool]]:
    """Each name with the `key: values` under it, and whether a blank line came before it."""
    entry, after_blank = None, False
    for number, line in enumerate(read_text(sheet.path).splitlines(), 1):
        key, colon, values = line.partition(":")
        if not line.strip():
            after_blank = True
        elif colon and entry:
            entry[2][key.strip()] = [value.strip() for value in values.split(",")]
        elif colon:
            sheet.unused.add(f"the header {key.strip()!r}")
        else:
            if entry:
                yield entry
            entry, after_blank = (number, line.strip(), dict[str, list[str]](), after_blank), False
    if entry:
        yield entry


def _page(sheet: Sheet, name: str, fields: Fields) -> Page:
    if fields.keys() & {"xy", "bounds"}:
        raise ValueError("a frame stands where a page should, since a blank line starts a page")
    if fields.get("repeat", ["none"]) != ["none"]:
        sheet.unused.add("repeating textures")
    density = density_of(fields.get("scale", ["0"])[0])
    return Page(find_image(sheet.path, name), density, fields.get("pma") == ["true"])


def _region(sheet: Sheet, name: str, page: Page, fields: Fields) -> Region:
    x, y, width, height = map(int, fields.get("bounds") or fields["xy"] + fields["size"])
    old = fields.get("offset", ["0", "0"]) + fields.get("orig", ["0", "0"])
    left, bottom, *sides = map(int, fields.get("offsets", old))
    untrimmed = whole(*sides) if any(sides) else (width, height)
    turn = fields.get("rotate", ["false"])[0]
    if turn not in ("false", "0", "true", "90"):
        # Only Spine's polygon packing does that, and its rectangles hold parts of other pictures.
        raise PvzError(f"{sheet.path}: frame {name!r} has rotate: {turn}; pack the atlas as rectangles")
    offset = left, untrimmed[1] - bottom - height
    return Region(page, (x, y), (width, height), -(turn in ("true", "90")), offset, untrimmed)
