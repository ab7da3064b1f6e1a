"""The list of recorded games."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from pvz.core import Loading, PvzError, RenderQueue
from pvz.game import App, KeptReplay, Level, phrase
from pvz.game.ui import theme
from pvz.plugins.ui.screens.modes import Gallery, Tile

LISTED = 240
HEIGHT = 66


def _backdrop(app: App) -> list[Level]:
    return list(islice(app.content.playable(), 1))


class ReplayTile(Tile):
    def __init__(self, app: App, kept: KeptReplay, width: float, watch: Callable[[], None]) -> None:
        known = app.content.has_level(kept.level)
        title = theme.level_title(app, app.content.level(kept.level)) if known else kept.level
        super().__init__(app, title, "", watch, (width, HEIGHT))
        self.kept = kept

    def update(self) -> None:
        if self.visible:  # most are on pages that will never be turned to
            super().update()
            self.paint(self._paint)

    def _paint(self, queue: RenderQueue) -> None:
        kit, left = self.kit, 16 - self.size[0] / 2
        theme.paper(queue, kit, self.size[0], HEIGHT - 1)
        theme.label(queue, kit, self.label, (left, -12), self.size[0] - 80, 20, theme.GREEN, 0)
        theme.words(queue, kit, self.kept.begun, (left, 13), color=theme.BROWN, side=0)
        for piece in ("round", "next"):
            theme.piece(queue, kit, piece, (self.size[0] / 2 - 34, 0))


class Replays(Gallery):
    """It opens at the replay named `at`, or else at the latest."""

    id = "replays"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        return cls.scenery_ahead(app, _backdrop(app))

    def __init__(self, app: App, at: str = "") -> None:
        self._kept = app.store.replays()[:LISTED] if app.store else []
        super().__init__(app, next(iter(_backdrop(app)), None))
        self._first = next((place for place, kept in enumerate(self._kept) if kept.name == at), 0)

    def build(self, width: float, height: float) -> None:
        across = min(width / 2 - 14, 420) // 2 * 2
        tiles = [ReplayTile(self.app, kept, across, partial(self._watch, kept)) for kept in self._kept]
        self.hang(phrase("Replays"), tiles, 2, self._first)
        if not tiles:
            self.sheet.paint(self._paint_advice)

    def _paint_advice(self, queue: RenderQueue) -> None:
        theme.paper(queue, self.kit, 460, 90)
        words = phrase("Every level that you play is recorded. Play one, and watch it here.")
        theme.paragraph(queue, self.kit, words, (0, 0), (420, 70))

    def _watch(self, kept: KeptReplay) -> None:
        try:
            playback = kept.open(self.app.content)
        except PvzError as error:
            self.app.notices.append(str(error))
        else:
            self.app.show("replay", playback=playback, name=kept.name)
