"""Font files, and the choice of one for each character."""

import contextlib
import re
import struct
from functools import cache, lru_cache
from pathlib import Path

import uharfbuzz as hb

from pvz.core.art import rasteriser
from pvz.core.errors import PvzError
from pvz.core.files import read_bytes

MAX_BYTES = 128 * 2**20
EM = 2**14  # HarfBuzz's units to an em: it gives whole numbers
LINE_HEIGHT, BASELINE = 1.2, 0.95  # of the engine's own font, in ems
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO")
_OUTLINES = {b"glyf", b"CFF ", b"CFF2"}
_OTHER_FORMATS = {
    (b"wOFF", b"wOF2"): "it is a WOFF file; use the font's .ttf or .otf",
    (b"PK\3\4",): "it is a zip file; unpack it first",
    (b"info ", b"BMF", b"STARTFONT", b"\1fcp"): "it is a bitmap font; use its .ttf or .otf",
}

# Tried in order, and each read only for a character in its ranges. The numbers thicken and narrow it
# to match the first font. scripts/fonts.py makes the files.
_FALLBACKS = (
    ("Comfortaa-Bold.ttf", "[\xa0-\u052f\u1e00-\u1eff\u2116]", 0.07, 0.94),
    ("DejaVuSans-Bold-subset.ttf", "[\xa0-\u2bff]", 0, 1),
    ("NotoSansSC-Bold-common.otf", "[\u3000-\u9fff\uff00-\uffef]", 0, 1),
    ("NotoSansSC-Bold-uncommon.otf", "[\u3040-\u9fff]", 0, 1),
    ("WenQuanYiMicroHei-rare.ttf", "[\u4e00-\u9fff]", 0.03, 1),
)


class Font:
    """One typeface. Of a collection it is the first, and of a variable font the default."""

    installed = False  # whether it is the system's, and so may be absent elsewhere

    def __init__(self, path: Path, data: bytes, thickening: float = 0, width: float = 1) -> None:
        problem = _problem(data)
        self.shaper = hb.Font(hb.Face(data))
        if not (problem or any(map(self._is_inked, self.shaper.face.unicodes))):
            problem = "it is damaged, or draws no character"
        if problem:
            raise PvzError(f"cannot read the font {path}: {problem}")
        self.shaper.scale = round(EM * width), EM
        self.shaper.synthetic_bold = thickening, thickening, True

    def glyph(self, character: str) -> int:
        """Its number, or 0 if the font lacks it."""
        return self.shaper.get_nominal_glyph(ord(character)) or 0

    def _is_inked(self, code: int) -> bool:
        return any(self.shaper.get_glyph_extents(self.shaper.get_nominal_glyph(code) or 0) or ())


class Family:
    """The user's fonts, then the engine's, then those that are installed. Measures are in ems."""

    def __init__(self, fonts: tuple[Font, ...]) -> None:
        self._fonts = (*fonts, _shipped(Path(rasteriser.FONT).name))
        self.font_for = lru_cache(8192)(self._choose)
        self.line_height, self.baseline = LINE_HEIGHT, BASELINE
        if fonts:
            above, below, gap = fonts[0].shaper.get_font_extents("ltr")
            self.line_height, self.baseline = (above - below + gap) / EM, (above + gap / 2) / EM

    def _choose(self, letters: str) -> Font:
        """For a character and its marks: the first that has them all, or else the character."""
        for font in self._fonts:
            if all(map(font.glyph, letters)):
                return font
        for name, ranges, thickening, width in _FALLBACKS:
            if re.search(ranges, letters) and all(
                map((font := _shipped(name, thickening, width)).glyph, letters)
            ):
                return font
        if len(letters) > 1:
            return self.font_for(letters[0])
        for path in rasteriser.current().installed_fonts(letters):
            if (installed := _installed(path)) and installed.glyph(letters):
                return installed
        return self._fonts[0]


def family_of(paths: list[Path]) -> Family:
    """The same files give the same family, and so share their glyphs and their shaping."""
    return _family(tuple((path, read_bytes(path, MAX_BYTES)) for path in paths))


@lru_cache(32)
def _family(files: tuple[tuple[Path, bytes], ...]) -> Family:
    return Family(tuple(Font(path, data) for path, data in files))


@cache
def _shipped(name: str, thickening: float = 0, width: float = 1) -> Font:
    path = Path(rasteriser.FONT).with_name(name)
    return Font(path, read_bytes(path, MAX_BYTES), thickening, width)


@cache
def _installed(path: Path) -> Font | None:
    with contextlib.suppress(PvzError):  # a system also has bitmap fonts, and emoji in colour
        font = Font(path, read_bytes(path, MAX_BYTES))
        font.installed = True
        return font
    return None


def _problem(data: bytes) -> str | None:
    """HarfBuzz takes any bytes, and silently draws nothing for what is missing."""
    start = int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0
    if data[start : start + 4] not in _SIGNATURES:
        known = (problem for starts, problem in _OTHER_FORMATS.items() if data.startswith(starts))
        return next(known, "it is not TrueType or OpenType (.ttf, .otf or .ttc)")
    end = start + 12 + 16 * int.from_bytes(data[start + 4 : start + 6])
    tables = list(struct.iter_unpack(">4s4xII", data[start + 12 : end])) if end <= len(data) else []
    if not tables or any(offset + length > len(data) for _, offset, length in tables):
        return "it is cut short; download or export it again"
    if not any(tag in _OUTLINES and length for tag, _, length in tables):
        return "it holds only bitmaps; export it with outlines"
    return None
