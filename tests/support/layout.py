"""Finds widgets and words that overlap, are cut off or are too small, on whatever a `Player` has in front."""

from itertools import combinations
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

from pvz.core import RenderQueue, Text
from pvz.core.fit import place
from pvz.game import COLUMNS, SCREEN, Layout, Widget, cell_left
from pvz.game.app.application import LARGER_TEXT
from pvz.game.ui import Dialog, theme

LEAST_TARGET, LEAST_TEXT = 44, 12  # in points
SLACK = 3  # units by which the boxes of two lines of text, which have air in them, may meet
HEIGHTS = {"slip": 32, "sheet": 96, "plank": 44, "green": 44}


class Shape(NamedTuple):
    """A window, in points. `larger` is the least zoom, as for larger text."""

    size: tuple[int, int]
    insets: tuple[int, int, int, int] = (0, 0, 0, 0)
    larger: float = 1

    @property
    def scale(self):
        return place(SCREEN, self.size, self.insets, "expand").scale[0]

    @property
    def layout(self):
        safe = place(SCREEN, self.size, self.insets, "expand").safe_area
        return _layout_of(SimpleNamespace(safe_area=safe, scale=self.scale, pixel_ratio=1), self.larger)

    def applied(self):
        """The interface is laid out for it, while art stays as small as the real renderer's."""
        return patch.object(Layout, "_of", lambda *_, **__: self.layout)


_layout_of = Layout._of
SHAPES = {
    "4:3": Shape((800, 600)),
    "16:9": Shape((1920, 1080)),
    "21:9": Shape((2560, 1080)),
    "phone": Shape((844, 390)),
    "notch": Shape((844, 390), (47, 0, 47, 21)),
    "larger text": Shape((800, 600), larger=LARGER_TEXT),
}


class Words(NamedTuple):
    text: str
    box: tuple
    size: float
    owner: Widget


def _outward(node, box):
    (x0, y0), (x1, y1) = node.to_local((0, 0)), node.to_local((1, 1))
    xs, ys = [(x - x0) / (x1 - x0) for x in box[::2]], [(y - y0) / (y1 - y0) for y in box[1::2]]
    return min(xs), min(ys), max(xs), max(ys)


def _around(at, width, height, anchor=(0.5, 0.5)):
    left, top = at[0] - width * anchor[0], at[1] - height * anchor[1]
    return left, top, left + width, top + height


def _meet(one, other, slack=0.6):
    return all(min(one[at + 2], other[at + 2]) - max(one[at], other[at]) > slack for at in (0, 1))


def _within(inner, outer, slack=1):
    return all(inner[at] >= outer[at] - slack and inner[at + 2] <= outer[at + 2] + slack for at in (0, 1))


def _nodes(node):
    """Without those that are so faint as to be a watermark."""
    if node.visible and node.opacity > 0.3:
        yield node
        for child in node._children:
            if not isinstance(child, Widget):
                yield from _nodes(child)


def _read(widgets, faults):
    """Runs every painter again, noting its words and the wood or paper that it puts under them."""
    found, texts, grounds = [], [], []
    shortened = theme.shortened

    def draw(self, queue, text, at, *, size=18, width=None, anchor=None, align="left", **_):
        anchor = anchor or ({"left": 0, "center": 0.5, "right": 1}[align], 0)
        if text.strip():
            texts.append((text, _around(at, *self.measure(text, size, width), anchor), size))

    def strip(queue, kit, name, width, at=(0, 0), **_):
        grounds.extend([_around(at, width, HEIGHTS[name])] if name in HEIGHTS else [])

    def cut(kit, text, size, width):
        line, text = shortened(kit, text, size, width), kit.say(text)
        if line.endswith("...") and kit.text.measure(text.removesuffix("..."), size)[0] > width:
            faults.append(f"{text!r} is cut short")
        return line

    def paragraph(queue, kit, text, at, room, *style, real=theme.paragraph, **named):
        if kit.text.measure(text, theme.SMALL, room[0])[1] > room[1] + 0.01:
            faults.append(f"{kit.say(text)!r} is cut short")
        real(queue, kit, text, at, room, *style, **named)

    with (
        patch.object(Text, "draw", draw),
        patch.multiple(theme, strip=strip, shortened=cut, paragraph=paragraph),
        patch.object(theme, "paper", lambda q, k, w, h, at=(0, 0), **_: grounds.append(_around(at, w, h))),
        patch.object(theme, "panel", lambda q, k, h, w=510: grounds.append(_around((0, 0), w, h))),
    ):
        for widget in widgets:
            for node in _nodes(widget):
                if node._painting:
                    painter, inputs = node._painting
                    (paragraph if painter is paragraph.__kwdefaults__["real"] else painter)(
                        RenderQueue(), *inputs
                    )
                for text, box, size in texts:
                    middle = ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2) * 2
                    under = [ground for ground in grounds if _within(middle, ground)]
                    if under and not _within(box, under[-1], SLACK):
                        faults.append(f"{text!r} spills over what it is written on")
                    found.append(
                        Words(
                            text,
                            _outward(node, box),
                            _outward(node, (0, 0, 0, size))[3] - _outward(node, (0, 0, 0, 0))[3],
                            widget,
                        )
                    )
                texts.clear()
                grounds.clear()
    return found


def _name(widget):
    return f"{type(widget).__name__} {getattr(widget, 'label', '') or getattr(widget, 'icon', '')}".strip()


def _holds(widget, other):
    return other is not None and (other is widget or _holds(widget, other._owner))


def _is_target(widget):
    """One that takes every click, as the lawn does, is a ground for the others."""
    acts = type(widget).press is not Widget.press or type(widget).release is not Widget.release
    return acts and widget.area is not None and widget.area[2] - widget.area[0] < SCREEN[0]


def _box(widget):
    """At rest: a control swells under the pointer."""
    scale, widget.scale = widget.scale, widget.scale if not hasattr(widget, "swell") else 1
    box, widget.scale = widget.area_on_screen(), scale
    return box


def overflow(player, painter, *inputs):
    """What is wrong with one painter's words, and those words."""
    widget, found = Widget(player.app), []
    widget._painting = painter, inputs
    return found, [each.text for each in _read([widget], found)]


def faults(player, shape, said=None):
    """What is wrong with the screen in front, as sentences. Its words are added to `said`."""
    screen, safe, found = player.screen, shape.layout.safe, []
    widgets = list(screen.shown())
    words = _read(widgets, found)
    if said is not None:
        said += (each.text for each in words)
    targets = {widget: _box(widget) for widget in widgets if _is_target(widget)}
    for widget, box in targets.items():
        side = min(box[2] - box[0], box[3] - box[1]) * shape.scale
        if not _within(box, safe):
            found.append(f"{_name(widget)} is cut off")
        if side < LEAST_TARGET - 0.5:
            found.append(f"{_name(widget)} is only {side:.0f} points across")
    for one, other in combinations(targets, 2):
        if _meet(targets[one], targets[other]) and not (_holds(one, other) or _holds(other, one)):
            found.append(f"{_name(one)} overlaps {_name(other)}")
    for each in words:
        if not _within(each.box, safe, SLACK):
            found.append(f"{each.text!r} is cut off")
        if each.size * shape.scale < LEAST_TEXT:
            found.append(f"{each.text!r} is only {each.size * shape.scale:.1f} points high")
        for widget, box in targets.items():
            if _meet(each.box, box, SLACK) and not _holds(widget, each.owner):
                found.append(f"{each.text!r} overlaps {_name(widget)}")
    for one, other in combinations(words, 2):
        if _meet(one.box, other.box, SLACK) and max(one.size, other.size) < 50:  # a logo's letters may touch
            found.append(f"{one.text!r} overlaps {other.text!r}")
    if isinstance(screen, Dialog):
        width, height = screen._extent
        board = _outward(screen.board, _around((0, -12), width, height))
        boxes = [(_name(widget), box) for widget, box in targets.items()] + [
            (repr(w.text), w.box) for w in words
        ]
        found += [f"{name} is off the board" for name, box in boxes if not _within(box, board, SLACK)]
    if hasattr(screen, "match"):
        found += _over_the_lawn(screen.match.world, widgets)
    return sorted(set(found))


def _over_the_lawn(world, widgets):
    """A row is the ground from the top of its cells, less a verge, to just under its feet."""
    stage, rooms = world.stage, {}
    for widget in widgets:
        if hasattr(widget, "guest") and widget.guest.visible:
            rooms[_name(widget.guest)] = widget.room
        elif hasattr(widget, "rack"):
            rooms[_name(widget)] = widget.area_on_screen()
    cells = [
        (
            cell_left(column),
            stage.cell_top(row, column) + 15,
            cell_left(column + 1),
            min(stage.ground(row, cell_left(column) + 40), 578),
        )
        for row in world.level.rows
        for column in range(COLUMNS)
    ]
    for name, room in rooms.items():
        if any(_meet(room, cell) for cell in cells):
            yield f"{name} covers a row"
    for one, other in combinations(rooms, 2):
        if _meet(rooms[one], rooms[other]):
            yield f"{one} overlaps {other}"
