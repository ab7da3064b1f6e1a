"""The player's coins, shown for a moment whenever there are more."""

from pvz.core import RenderQueue
from pvz.game import LevelWidget, Match, phrase
from pvz.game.ui import theme

WIDTH = 104
SHOWN_SECONDS = 3


class Purse(LevelWidget):
    id = "purse"
    order = 35
    dock, size = "status", (0, 22)

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        # What this game earned before it was resumed is in the profile already.
        profile = self.app.profile if match.run else None
        self._savings = profile.count("coins") - self.world.coins if profile else 0
        self._coins = self._counted = float(self.world.coins)
        self._shown = float(SHOWN_SECONDS)
        self._paint(RenderQueue(), 1000)

    def update(self) -> None:
        self._shown += self.app.elapsed
        if self.world.coins != self._coins:
            self._coins, self._shown = self.world.coins, 0
        self.visible = self._shown < SHOWN_SECONDS
        self.size = (WIDTH if self.visible else 0, 22)
        if self.visible:
            self.match.counters["coin"] = self.on_screen()
            if self._shown > 0.3:  # the coin has flown in
                self._counted = theme.approach(self._counted, self._coins, self.app.elapsed, 9)
            self.opacity = min((SHOWN_SECONDS - self._shown) * 3, 1)
            self.scale = 1.15 - 0.15 * theme.pop(self._shown - 0.35) if self._shown > 0.35 else 1
            self.paint(self._paint, self._savings + round(self._counted))

    def _paint(self, queue: RenderQueue, coins: int) -> None:
        self.kit.picture(queue, theme.WARES, "purse", (12 - WIDTH / 2, 0), scale=0.38)
        theme.lettering(
            queue,
            self.kit,
            phrase("{coins}", coins=coins),
            (26 - WIDTH / 2, 0),
            theme.SMALL,
            theme.GOLD,
            side=0,
        )
