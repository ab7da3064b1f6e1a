"""Shares out the room round the lawn among the widgets that ask for some, so that none covers another."""

from collections.abc import Sequence
from itertools import count

from pvz.core import Node
from pvz.game import App, Box, Layout, LevelWidget, Widget
from pvz.game.ui import theme
from pvz.plugins.ui.level.bank import CardRack

TOP_STRIP = 80  # the least height of the strip above the lawn
LAWN_BOTTOM = 578  # just under the feet of the last row
LINE, GAP = 22, 4
LINE_ZOOM = 1.3  # makes the smallest text readable on a phone, and leaves room for two lines
# The narrowest slip that beats one long line under the lawn; on a phone, that line is too small to read.
LEAST_MESSAGE, LEAST_ON_A_PHONE = 300, 200


class Berth(Widget):
    """Holds a docked widget, whose own position and scale are then free for it to animate."""

    def __init__(self, guest: LevelWidget) -> None:
        super().__init__(guest.app)
        self.guest = self.attach(guest)
        self.room: Box = (0, 0, 0, 0)
        self._backing = self.add(Node(z=-1))

    def update(self) -> None:
        guest = self.guest
        if guest.dock == "status":
            self._backing.paint(theme.backing, self.kit, guest.size[0])
            self._backing.opacity = guest.opacity if guest.visible and guest.size[0] else 0

    def settle(self, room: Box, scale: float) -> None:
        left, top, right, bottom = self.room = room
        self.position, self.scale = (round((left + right) / 2), round((top + bottom) / 2)), scale

    def fill(self, room: Box, scale: float) -> None:
        self.settle(room, scale)
        self.guest.size = (room[2] - room[0]) / scale, (room[3] - room[1]) / scale


class Dock(Widget):
    """It comes last among a level's widgets, so that it sees the sizes that they have just taken."""

    def __init__(self, app: App, rack: CardRack | None, berths: Sequence[Berth]) -> None:
        super().__init__(app)
        self._rack, self._berths = rack, berths
        self._messages = self._at("message")
        self._planned: object = None

    def _at(self, *docks: str) -> list[Berth]:
        return [berth for berth in self._berths if berth.guest.dock in docks and berth.guest.size[0]]

    def update(self) -> None:
        if self._wishes() != self._planned:
            self._plan(self.app.layout)
            self._planned = self._wishes()

    def _wishes(self) -> object:
        sizes = [berth.guest.size for berth in self._berths]
        speaking = [berth.guest.visible for berth in self._messages]
        return self.app.layout, self._rack and self._rack.slots, sizes, speaking

    def _plan(self, layout: Layout) -> None:
        left, _, right, bottom = layout.safe
        above, below = self._place_tools(layout), (left + GAP, LAWN_BOTTOM, right - GAP, bottom)
        zoom = min(layout.zoom, LINE_ZOOM)
        roomy = above[2] - above[0] >= (LEAST_ON_A_PHONE if layout.compact else LEAST_MESSAGE) * zoom
        for berth in self._messages:
            berth.fill(*((above, zoom) if roomy else ((left + GAP, bottom - LINE, right - GAP, bottom), 1)))
        if any(berth.guest.visible for berth in self._messages):  # what has no room elsewhere waits its turn
            lines = _lines(below if roomy else above, zoom)
            self._place_status(lines)
        else:
            for step in count():
                upper = _lines(above, zoom * 0.9**step)
                lower = _lines(below, min(zoom * 0.9**step, max((bottom - LAWN_BOTTOM) / LINE, 0.5)))[::-1]
                lines = upper + lower if layout.compact else lower + upper
                if self._place_status(lines):
                    break
        for berth in self._at("spare"):
            legible = [line for line in lines if line[1] >= zoom]
            berth.visible = bool(legible)
            if legible:
                lines.remove(widest := max(legible, key=lambda line: line[0][2] - line[0][0]))
                berth.fill(*widest)

    def _place_tools(self, layout: Layout) -> Box:
        """The cards and the tools from the left, and the corner's from the right. Gives what is between."""
        left, top, right, _ = layout.safe
        height = TOP_STRIP * (layout.zoom if top < -TOP_STRIP else 1)
        berths = self._at("tools") + self._at("corner")[::-1]  # the pause button keeps the very corner
        scales = [min(layout.zoom, (height - 2) / berth.guest.size[1]) for berth in berths]
        needed = sum(berth.guest.size[0] * scale + GAP for berth, scale in zip(berths, scales, strict=True))
        if self._rack:
            left = self._rack.stand(layout, needed)
        squeeze = min((right - left) / (needed or 1), 1)
        for berth, scale in zip(berths, scales, strict=True):
            width, tall = (each * scale * squeeze for each in berth.guest.size)
            if berth.guest.dock == "tools":
                start, left = left + GAP * squeeze, left + GAP * squeeze + width
            else:
                start = right = right - GAP * squeeze - width
            berth.settle((start, top + 2, start + width, top + 2 + tall), scale * squeeze)
        return left + GAP, top + 2, right - GAP, top + height - 2

    def _place_status(self, lines: list[tuple[Box, float]]) -> bool:
        """Each in the first line that has room. Those above the lawn fill from the left, clear of heads."""
        berths = self._at("status")
        for berth in berths:
            berth.visible = False
            width, height = berth.guest.size
            for at, ((left, top, right, bottom), scale) in enumerate(lines):
                fitted = scale * min(LINE / height, 1)
                if width * fitted <= right - left:
                    start = left if top < LAWN_BOTTOM else right - width * fitted
                    berth.settle((start, top, start + width * fitted, bottom), fitted)
                    if top < LAWN_BOTTOM:
                        lines[at] = (berth.room[2] + 2 * GAP, top, right, bottom), scale
                    else:
                        lines[at] = (left, top, start - 2 * GAP, bottom), scale
                    berth.visible = True
                    break
        return all(berth.visible for berth in berths)


def _lines(room: Box, scale: float) -> list[tuple[Box, float]]:
    left, top, right, bottom = room
    rows = int((bottom - top) / (LINE * scale) + 0.01)
    step = min((bottom - top) / (rows or 1), (LINE + 2 * GAP) * scale)
    return [((left, top + row * step, right, top + (row + 1) * step), scale) for row in range(rows)]
