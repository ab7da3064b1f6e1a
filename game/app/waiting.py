"""Stands in for a screen while its art is loaded, a little in each frame."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pvz.core import Loading
from pvz.game.app.widget import Screen

if TYPE_CHECKING:
    from pvz.game.app.application import App

LOAD_SECONDS = 0.02  # of each frame


class Waiting(Screen):
    id = "loading"
    dialog = True

    def __init__(self, app: App, work: Loading, make: Callable[[], Screen]) -> None:
        super().__init__(app)
        self.work, self.make = work, make
        self.interrupted = False

    def interrupt(self) -> None:
        self.interrupted = True
