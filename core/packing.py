"""Packs rectangles into a page one at a time, and reuses the space of those that leave."""

from bisect import bisect
from dataclasses import dataclass

STEP = 4  # shelf heights are multiples of this, so that near sizes share a shelf


@dataclass
class _Shelf:
    top: int
    height: int
    gaps: list[tuple[int, int]]  # (left, right), in order and never touching
    used: int = 0


class Packer:
    """A page, square until it grows, cut into shelves. An emptied one merges with empty neighbours."""

    def __init__(self, side: int) -> None:
        self._side = side
        self.size = side, side
        self._shelves = [_Shelf(0, side, [(0, side)])]

    @property
    def empty(self) -> bool:
        return not any(shelf.used for shelf in self._shelves)

    def place(self, width: int, height: int) -> tuple[int, int] | None:
        """The top left corner of a free rectangle, now taken; None if there is none."""
        rounded = -(-height // STEP) * STEP

        def waste(shelf: _Shelf) -> tuple[float, int]:
            # Opening a shelf is worth as much as wasting half the height on one that is open.
            return (shelf.height - rounded if shelf.used else rounded / 2), shelf.height

        roomy = [
            shelf
            for shelf in self._shelves
            if shelf.height >= height and any(right - left >= width for left, right in shelf.gaps)
        ]
        if not roomy:
            return None
        shelf = min(roomy, key=waste)
        if not shelf.used and shelf.height > rounded:
            rest = _Shelf(shelf.top + rounded, shelf.height - rounded, [(0, self._side)])
            self._shelves.insert(self._shelves.index(shelf) + 1, rest)
            shelf.height = rounded
        _, at = min(
            (right - left, at) for at, (left, right) in enumerate(shelf.gaps) if right - left >= width
        )
        left, right = shelf.gaps[at]
        shelf.gaps[at : at + 1] = [(left + width, right)] if left + width < right else []
        shelf.used += 1
        return left, shelf.top

    def grow(self) -> None:
        """Add another square below."""
        if self._shelves[-1].used:
            self._shelves.append(_Shelf(self.size[1], 0, [(0, self._side)]))
        self._shelves[-1].height += self._side
        self.size = self._side, self.size[1] + self._side

    def free(self, left: int, top: int, width: int) -> None:
        row = bisect(self._shelves, top, key=lambda shelf: shelf.top) - 1
        shelf, right = self._shelves[row], left + width
        shelf.used -= 1
        at = bisect(shelf.gaps, (left, right))
        if at < len(shelf.gaps) and shelf.gaps[at][0] == right:
            right = shelf.gaps.pop(at)[1]
        if at and shelf.gaps[at - 1][1] == left:
            at -= 1
            left = shelf.gaps.pop(at)[0]
        shelf.gaps.insert(at, (left, right))
        for upper in (row, row - 1):
            pair = self._shelves[upper : upper + 2] if upper >= 0 else []
            if len(pair) == 2 and not (pair[0].used or pair[1].used):
                pair[0].height += self._shelves.pop(upper + 1).height
