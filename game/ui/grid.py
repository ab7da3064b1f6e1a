"""A grid of cards, in as many pages as it takes."""

import math
from collections.abc import Sequence

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game.app.application import App
from pvz.game.app.widget import Widget
from pvz.game.ui import theme
from pvz.game.ui.controls import IconButton
from pvz.game.words import phrase


class Grid(Widget):
    """Its position is the middle of its first cell. Empty cells show as card `slots`, unless that is off.

    The page buttons go under its last row, or else about the point `pager`.
    """

    def __init__(
        self,
        app: App,
        position: Sequence[float],
        cards: Sequence[Widget],
        shape: tuple[int, int],
        step: Sequence[float],
        pager: Sequence[float] | None = None,
        slots: bool = True,
    ) -> None:
        super().__init__(app, position)
        self._cards, (self._columns, self._rows), self._step = cards, shape, step
        self._capacity = self._columns * self._rows
        self._pages, self._page = max(math.ceil(len(cards) / self._capacity), 1), 0
        for index, card in enumerate(cards):
            self.attach(card).position = self._middle_of(index % self._capacity)
        self._slots = slots
        footer = ((self._columns - 1) * step[0] / 2, (self._rows - 0.5) * step[1] + 24)
        self.pager = self.attach(Widget(app, pager or footer))  # holds the page buttons
        self.pager.visible, self._number = self._pages > 1, self.pager.add(Node())
        self.pager.attach(IconButton(app, "previous", (-56, 0), lambda: self.turn(-1))).cue = "page"
        self.pager.attach(IconButton(app, "next", (56, 0), lambda: self.turn(1))).cue = "page"
        self.turn(0)

    def show(self, card: Widget) -> None:
        """Turn to the page that a card is on."""
        self.turn(self._cards.index(card) // self._capacity - self._page)

    def _middle_of(self, cell: int) -> tuple[float, float]:
        row, column = divmod(cell, self._columns)
        return column * self._step[0], row * self._step[1]

    def turn(self, pages: int) -> None:
        """Go on by so many pages, or back."""
        self._page = (self._page + pages) % self._pages
        for index, card in enumerate(self._cards):
            card.visible = index // self._capacity == self._page
        self.paint(self._paint, self._page)
        number = phrase("{page} / {pages}", page=self._page + 1, pages=self._pages)
        self._number.paint(self._paint_number, number)

    def _paint_number(self, queue: RenderQueue, number: str) -> None:
        theme.piece(queue, self.kit, "tag")
        theme.words(queue, self.kit, number, (0, -1))

    def _paint(self, queue: RenderQueue, page: int) -> None:
        for cell in range(len(self._cards) - page * self._capacity, self._capacity) if self._slots else ():
            theme.piece(queue, self.kit, "card_slot", self._middle_of(cell))

    def key(self, event: KeyEvent) -> bool:
        if event.key in ("pageup", "pagedown"):
            self.turn(1 if event.key == "pagedown" else -1)
            return True
        return False
