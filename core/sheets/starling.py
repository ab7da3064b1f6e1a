"""The XML of Starling and Sparrow."""

from pvz.core.errors import PvzError
from pvz.core.files import parse_xml, read_bytes
from pvz.core.sheets.sheet import Page, Region, Sheet, find_image, fraction, reading, whole


def read(sheet: Sheet) -> None:
    root = parse_xml(sheet.path, read_bytes(sheet.path))
    if root.tag != "TextureAtlas":
        raise PvzError(f"{sheet.path} is not a Starling sheet: it holds <{root.tag}>, not <TextureAtlas>")
    # Starling is handed the image by its caller, so a wrong imagePath often goes unnoticed.
    page = Page(find_image(sheet.path, root.get("imagePath"), by_stem=True))
    for element in root.iter("SubTexture"):
        name = element.attrib["name"]
        with reading(sheet.path, f"frame {name!r}"):
            sheet.add(name, _region(page, element.attrib))


def _region(page: Page, entry: dict[str, str]) -> Region:
    turned = entry.get("rotated", "").lower() in ("true", "1")
    # Unlike the other formats, this one gives the size as it lies on the page.
    size = whole(entry["height"], entry["width"]) if turned else whole(entry["width"], entry["height"])
    untrimmed = whole(entry.get("frameWidth", 0), entry.get("frameHeight", 0))
    offset = whole(-float(entry.get("frameX", 0)), -float(entry.get("frameY", 0)))
    if min(untrimmed) <= 0:
        untrimmed, offset = size, (0, 0)
    pivot = None
    if "pivotX" in entry and min(untrimmed) > 0:
        pivot = fraction(float(entry["pivotX"]) / untrimmed[0], float(entry.get("pivotY", 0)) / untrimmed[1])
    return Region(page, whole(entry["x"], entry["y"]), size, turned, offset, untrimmed, pivot)
