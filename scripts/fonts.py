"""Make the fallback fonts in core/art/fonts, and their licences, from Debian's packages.

apt-get install fonts-comfortaa fonts-dejavu-core fonts-noto-cjk fonts-wqy-microhei
python scripts/fonts.py [the folder that holds usr/, if they were only unpacked]
"""

import sys
from collections.abc import Iterable
from pathlib import Path

import uharfbuzz as hb

ROOT = Path(__file__).resolve().parents[1]
FONTS = ROOT / "core" / "art" / "fonts"
PACKAGES = ("fonts-comfortaa", "fonts-dejavu-core", "fonts-noto-cjk", "fonts-wqy-microhei")
SIMPLIFIED_CHINESE = 2  # its place in Noto's collection


def spans(*ends: tuple[int, int]) -> set[int]:
    return {code for first, last in ends for code in range(first, last + 1)}


def gb2312(first_row: int, last_row: int) -> set[int]:
    pairs = (bytes((row, cell)) for row in range(first_row, last_row + 1) for cell in range(0xA1, 0xFF))
    return {ord(text) for pair in pairs if (text := pair.decode("gb2312", "ignore"))}


def subset(source: Path, name: str, codes: Iterable[int], index: int = 0, shaped: bool = False) -> None:
    """Without hints, which HarfBuzz does not use. Han characters need no layout tables either."""
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(set(codes))
    wanted.flags = hb.SubsetFlags.NO_HINTING
    wanted.name_id_set.update({13, 14})  # the licence
    if not shaped:
        wanted.layout_feature_tag_set.clear()
        wanted.drop_table_tag_set.update(
            {int.from_bytes(tag) for tag in (b"vhea", b"vmtx", b"VORG", b"BASE")}
        )
    (FONTS / name).write_bytes(hb.subset(hb.Face(source.read_bytes(), index), wanted).blob.data)


def main(root: Path) -> None:
    share = root / "usr" / "share"
    truetype, noto = share / "fonts/truetype", share / "fonts/opentype/noto/NotoSansCJK-Bold.ttc"
    # Whole, because its licence reserves the name for the unchanged font.
    (FONTS / "Comfortaa-Bold.ttf").write_bytes((truetype / "comfortaa/Comfortaa-Bold.ttf").read_bytes())
    alphabets = spans((0x20, 0x24F), (0x2B0, 0x6FF), (0x1E00, 0x1EFF))
    symbols = spans((0x2000, 0x21FF), (0x2212, 0x2265), (0x25A0, 0x2767))
    dejavu = truetype / "dejavu/DejaVuSans-Bold.ttf"
    subset(dejavu, "DejaVuSans-Bold-subset.ttf", alphabets | symbols, shaped=True)
    common = gb2312(0xB0, 0xD7) | spans((0x3000, 0x301F), (0xFF01, 0xFF5E), (0xFFE0, 0xFFE5))
    # With the few others that the game says, so that a Chinese player waits for one file.
    said = "".join(file.read_text("utf-8") for file in ROOT.glob("[gp]*/**/languages/zh.po"))
    common |= {*map(ord, said)} & spans((0x4E00, 0x9FFF))
    uncommon = (gb2312(0xD8, 0xF7) | spans((0x3041, 0x30FF))) - common
    subset(noto, "NotoSansSC-Bold-common.otf", common, SIMPLIFIED_CHINESE)
    subset(noto, "NotoSansSC-Bold-uncommon.otf", uncommon, SIMPLIFIED_CHINESE)
    rare = spans((0x4E00, 0x9FFF)) - common - uncommon
    subset(truetype / "wqy/wqy-microhei.ttc", "WenQuanYiMicroHei-rare.ttf", rare)
    for package in PACKAGES:
        (FONTS / f"{package}.txt").write_bytes((share / "doc" / package / "copyright").read_bytes())
    (FONTS / "Apache-2.0.txt").write_bytes(Path("/usr/share/common-licenses/Apache-2.0").read_bytes())


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/"))
