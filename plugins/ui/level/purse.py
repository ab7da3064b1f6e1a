"""The player's coins, shown for a moment whenever there are more."""

from pvz.game import LevelWidget, Match
from pvz.game.ui import theme

PURSE = (28, 574)
SHOWN_SECONDS = 3


class Purse(LevelWidget):
    id = "purse"
    order = 35

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        # What this game earned before it was resumed is in the profile already.
        profile = self.app.profile if match.run else None
        self._savings = profile.count("coins") - self.world.coins if profile else 0
        self._coins = self._counted = float(self.world.coins)
        self._shown = float(SHOWN_SECONDS)
        self.position = PURSE
        self.kit.prepare_text("0,", size=18)
        self.kit.art.picture(theme.WARES, "purse")

    def update(self) -> None:
        self._shown += self.app.elapsed
        if self.world.coins != self._coins:
            self._coins, self._shown = self.world.coins, 0
        self.visible = self._shown < SHOWN_SECONDS
        if self.visible:
            if self._shown > 0.3:  # the coin has flown in
                self._counted = theme.approach(self._counted, self._coins, self.app.elapsed, 9)
            self.opacity = min((SHOWN_SECONDS - self._shown) * 3, 1)
            self.scale = 1.15 - 0.15 * theme.pop(self._shown - 0.35) if self._shown > 0.35 else 1
            self.paint(theme.purse, self.kit, self._savings + round(self._counted))
