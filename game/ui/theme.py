"""The look of the interface: its colours, and painters for its wood, paper and cards."""

import math
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from pvz.core import Loading, RenderQueue
from pvz.game.app.application import App
from pvz.game.rules.entity import Kind
from pvz.game.rules.level import Level
from pvz.game.rules.plant import PlantKind
from pvz.game.rules.zombie_kind import ZombieKind
from pvz.game.scenes import SCREEN
from pvz.game.view.kit import Kit
from pvz.game.words import phrase, verbatim

ART = Path(__file__).parent / "art"  # the folder of the toolkit's pictures
# The files that its painters draw from.
PIECES, STRIPS, PANEL, VEIL = (ART / f"{name}.svg" for name in ("pieces", "strips", "panel", "veil"))
WARES = ART / "wares.svg"

Color = tuple[float, float, float, float]  # red, green, blue and opacity, from 0 to 1
# The palette.
INK: Color = (0.165, 0.102, 0.212, 1)
CREAM: Color = (1, 0.965, 0.847, 1)
BROWN: Color = (0.45, 0.26, 0.18, 1)
GREEN: Color = (0.11, 0.47, 0.27, 1)
RED: Color = (0.95, 0.33, 0.25, 1)
WARNING: Color = (0.78, 0.16, 0.22, 1)
GOLD: Color = (1, 0.83, 0.37, 1)
SKY: Color = (0.72, 0.93, 1, 1)
DUSK: Color = (0.72, 0.64, 0.95, 1)
HONEY: Color = (1, 0.85, 0.5, 1)
SILHOUETTE: Color = (0.1, 0.07, 0.2, 1)

SMALL = 15  # the one size whose whole alphabet is loaded in a level
LINE = 18  # from one line of it to the next
CENTRE = (SCREEN[0] / 2, SCREEN[1] / 2)  # of the screen
EVERYWHERE = (-1e4, -1e4, 1e4, 1e4)  # an `area` that takes every click
CARD_AREA = (-26, -36, 26, 36)  # that of a card
PANEL_WIDTH = 510  # of a notice board


def pop(seconds: float, length: float = 0.3) -> float:
    """From 0 to 1 in `length` seconds, with a little overshoot."""
    left = 1 - min(max(seconds / length, 0), 1)
    return 1 - left * left * (2.7 * left - 1.7)


def approach(value: float, goal: float, seconds: float, rate: float = 14) -> float:
    """A step towards `goal` that is the same at any frame rate, and that arrives."""
    value += (goal - value) * (1 - math.exp(-rate * seconds))
    return goal if abs(goal - value) < 0.004 else value


def loading(kit: Kit) -> Loading:
    """The work of loading the toolkit's pictures and commonest letters, for `art_ahead`."""
    groups = (PIECES, "card"), (STRIPS, "sap"), (PANEL, "top"), (WARES, "purse")
    pictures = (kit.interface_art.loading(path, group) for path, group in groups)
    styles = (SMALL, None), (SMALL, INK), (20, None), (20, INK)
    letters = (
        partial(kit.prepare_text, letter, size=size, outline=outline)
        for size, outline in styles
        for letter in kit.language.letters + "0"
    )
    return Loading(*pictures, Loading(*letters))


def piece(queue: RenderQueue, kit: Kit, name: str, at: Sequence[float] = (0, 0), **style: Any) -> None:
    """Draw one of the toolkit's small pictures, such as "star" or "lock"."""
    kit.picture(queue, PIECES, name, at, **style)


def block(queue: RenderQueue, kit: Kit, box: Sequence[float], color: Color, **style: Any) -> None:
    """Fill a left, top, right and bottom with plain colour."""
    left, top, right, bottom = box
    kit.picture(
        queue, VEIL, at=(left, top), scale=((right - left) / 8, (bottom - top) / 6), color=color, **style
    )


def backing(queue: RenderQueue, kit: Kit, width: float, x: float = 0) -> None:
    """A dark band for a line of the HUD, which would otherwise be lost against a fence."""
    block(queue, kit, (x - width / 2 - 2, -10, x + width / 2 + 2, 10), (*INK[:3], 0.6))


def veil(queue: RenderQueue, kit: Kit, color: Color, **style: Any) -> None:
    """Tint the whole view."""
    block(queue, kit, kit.view, color, **style)


def strip(
    queue: RenderQueue, kit: Kit, name: str, width: float, at: Sequence[float] = (0, 0), **style: Any
) -> None:
    """A plank, a slip of paper or the like, centred on `at`."""
    x, y = at
    kit.picture(queue, STRIPS, f"{name}_middle", at, scale=((width - 28) / 172, 1), **style)
    kit.picture(queue, STRIPS, f"{name}_left", (round(x - width / 2), y), **style)
    kit.picture(queue, STRIPS, f"{name}_right", (round(x + width / 2), y), **style)


def groove(queue: RenderQueue, kit: Kit, left: float, length: float, filled: float) -> None:
    """A groove of a `length`, with sap in so many units of it from the `left`."""
    strip(queue, kit, "groove", length + 20, (left + length / 2, 0))
    kit.picture(queue, STRIPS, "sap", (left - 2, 0), scale=(filled / 100, 1))


def paper(
    queue: RenderQueue, kit: Kit, width: float, height: float, at: Sequence[float] = (0, 0), **style: Any
) -> None:
    """A slip or a sheet of any size, centred on `at`."""
    name, tall = ("slip", height / 32) if height < 56 else ("sheet", height / 96)
    x, y = at
    kit.picture(queue, STRIPS, f"{name}_middle", at, scale=((width - 28) / 172, tall), **style)
    for end, along in (("left", -width / 2), ("right", width / 2)):
        kit.picture(queue, STRIPS, f"{name}_{end}", (round(x + along), y), scale=(1, tall), **style)


def upright_strip(
    queue: RenderQueue, kit: Kit, name: str, at: Sequence[float], length: float, girth: float = 1
) -> None:
    """A strip that stands on end, `girth` times as thick as usual."""
    x, y = at
    kit.picture(queue, STRIPS, f"{name}_middle", at, rotation=90, scale=((length - 28) / 172, girth))
    for end, along in (("left", -length / 2), ("right", length / 2)):
        kit.picture(queue, STRIPS, f"{name}_{end}", (x, round(y + along)), rotation=90, scale=(1, girth))


def panel(queue: RenderQueue, kit: Kit, height: float, width: float = PANEL_WIDTH) -> None:
    """A notice board, centred on the origin."""
    stretch = width / PANEL_WIDTH
    kit.picture(queue, PANEL, "middle", scale=(stretch, (height - 80) / 220))
    kit.picture(queue, PANEL, "top", (0, -height / 2), scale=(stretch, 1))
    kit.picture(queue, PANEL, "bottom", (0, height / 2), scale=(stretch, 1))


def words(
    queue: RenderQueue,
    kit: Kit,
    text: str,
    at: Sequence[float] = (0, 0),
    size: float = SMALL,
    color: Color = INK,
    side: float = 0.5,
    width: float | None = None,
) -> None:
    """Plain text, centred in height. `side` is the fraction of its width that lands on `at`."""
    align: Any = {0: "left", 0.5: "center", 1: "right"}[side]
    kit.text.draw(queue, text, at, size=size, color=color, align=align, anchor=(side, 0.5), width=width)


def lettering(
    queue: RenderQueue,
    kit: Kit,
    text: str,
    at: Sequence[float] = (0, 0),
    size: float = 20,
    color: Color = CREAM,
    side: float = 0.5,
) -> None:
    """Outlined text, which reads on any ground."""
    kit.text.draw(queue, text, at, size=size, color=color, outline=INK, align="center", anchor=(side, 0.5))


def shortened(kit: Kit, text: str, size: float, width: float) -> str:
    """`text` on one line, cut with dots if it is wider than `width`."""
    line = whole = verbatim(re.sub(r"[^\S\xa0\u202f]+", " ", kit.say(text)).strip()[:400])
    while kit.text.measure(line, size)[0] > width and whole:
        whole = whole[:-1]
        line = verbatim(whole.rstrip() + "...")
    return line


def label(
    queue: RenderQueue,
    kit: Kit,
    text: str,
    at: Sequence[float],
    width: float,
    size: float = 20,
    color: Color = INK,
    side: float = 0.5,
    outlined: bool = False,
) -> None:
    """One line, at the largest size up to `size` that fits `width`. Past the smallest, it is cut."""
    size = next((each for each in _sizes(size) if kit.text.measure(text, each)[0] <= width), SMALL)
    (lettering if outlined else words)(queue, kit, shortened(kit, text, size, width), at, size, color, side)


def paragraph(
    queue: RenderQueue,
    kit: Kit,
    text: str,
    at: Sequence[float],
    room: Sequence[float],
    size: float = SMALL,
    color: Color = INK,
    side: float = 0.5,
) -> None:
    """The same for wrapped text, in a `room` of a width and a height."""
    width, height = room
    size = next((each for each in _sizes(size) if kit.text.measure(text, each, width)[1] <= height), SMALL)
    if kit.text.measure(text, size, width)[1] > height:
        *whole, last = kit.text.wrap(text, size, width)[: max(int(height / LINE), 1)]
        text = verbatim("\n".join((*whole, shortened(kit, verbatim(last + "..."), size, width))))
    words(queue, kit, text, at, size, color, side, width)


def _sizes(largest: float) -> list[float]:
    """Few, since each size has glyphs of its own."""
    return [largest, *(size for size in (26, 20, 17, SMALL) if size < largest)]


def pages(kit: Kit, text: str, width: float, lines: int, size: float = SMALL) -> list[str]:
    """`text` wrapped to `width`, in pieces of at most so many lines."""
    wrapped = kit.text.wrap(text, size, width)
    return [verbatim("\n".join(wrapped[start : start + lines])) for start in range(0, len(wrapped), lines)]


def corners(queue: RenderQueue, kit: Kit, area: Sequence[float], size: float = 1) -> None:
    """Brackets that mark what the keyboard is on."""
    left, top, right, bottom = area
    for turn, at in enumerate([(left, top), (right, top), (right, bottom), (left, bottom)]):
        piece(queue, kit, "corner", at, rotation=90 * turn, scale=size)


def outfit(kind: Kind) -> tuple[str, ...]:
    """The flags that show a character with all that it comes with."""
    return ("armoured", "leader", "balloon", kind.gear) if isinstance(kind, ZombieKind) else ()


def portrait(
    queue: RenderQueue,
    kit: Kit,
    rig: Path,
    box: Sequence[float],
    largest: float,
    seconds: float = 0,
    action: str = "idle",
    flags: tuple[str, ...] = (),
    behind: Path | None = None,
    **style: Any,
) -> None:
    """A character standing in the middle of a box's floor, at the `largest` scale that fits in it."""
    left, top, right, bottom = kit.extent(rig, flags)
    feet = min(bottom, max(bottom - 10, 0))  # a shadow may spill over the floor
    size = min(largest, (box[2] - box[0]) / (right - left), (box[3] - box[1]) / (feet - top))
    at = ((box[0] + box[2] - (left + right) * size) / 2, box[3] - feet * size)
    for each in filter(None, (behind, rig)):
        kit.figure(queue, each, at, seconds, action, flags, scale=size, **style)


def bust(queue: RenderQueue, kit: Kit, kind: Kind, box: Sequence[float], **style: Any) -> None:
    """A zombie's head and shoulders, cut to a box on a card, where all of it would be too small to know."""
    x, y = kit.puppets.pivot(kind.art, "head") or (0, -77)
    size = 0.56 * min(-77 / min(y, -1), 1) ** 0.85
    at = (9 - x * size, (box[1] + box[3]) / 2 + 8.5 - y * size)
    kit.figure(queue, kind.art, at, flags=outfit(kind), scale=size, clip=box, **style)


def seed_card(queue: RenderQueue, kit: Kit, kind: Kind, cost: int | None, copy: bool = False) -> None:
    """A card, centred on the origin. One from a conveyor has no price, and a mimic's is grey."""
    upgrades, behind = (kind.upgrades, kind.art_behind) if isinstance(kind, PlantKind) else (None, None)
    tint = HONEY if upgrades else DUSK if "nocturnal" in kind.traits else SKY
    piece(queue, kit, "card", grey=0.85 * copy)
    piece(queue, kit, "card_window", color=tint, grey=0.85 * copy)
    if isinstance(kind, ZombieKind):
        bust(queue, kit, kind, (-23, -32, 23, 15), grey=0.85 * copy)
    else:
        portrait(queue, kit, kind.art, (-24, -33, 24, 15), 0.56, behind=behind, grey=0.85 * copy)
    if upgrades:
        piece(queue, kit, "arrow", (-17, -32), scale=0.36)
    price = phrase("free") if cost is None else phrase("copy") if "mimic" in kind.traits else str(cost)
    words(queue, kit, price, (0, 26))


def purse(queue: RenderQueue, kit: Kit, coins: int) -> None:
    """The purse is at the origin, and the sum on a slip to its right."""
    text = phrase("{coins}", coins=coins)
    width = max(kit.text.measure(text, 18)[0] + 58, 84)
    strip(queue, kit, "slip", width, (width / 2, 4))
    kit.picture(queue, WARES, "purse", scale=0.8)
    words(queue, kit, text, (width - 16, 3), 18, side=1)


def level_title(app: App, level: Level) -> str:
    """Its name, after its id if that is a number in a campaign."""
    numbered = level.id in app.content.levels and level.id[:1].isdigit()
    return (
        phrase("{number}  {name}", number=level.id, name=level.name) if numbered else level.name or level.id
    )


def tooltip(kind: Kind) -> str:
    """A character's name over its description."""
    return phrase("{name}\n{about}", name=kind.name, about=kind.about)
