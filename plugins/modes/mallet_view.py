"""The mallet in the player's hand, for zombies and for vases."""

from pvz.game import LevelWidget, Match, World
from pvz.game.ui import theme

SWING_SECONDS = 0.22


class HeldMallet(LevelWidget):
    id = "mallet"
    order = 70

    @classmethod
    def wanted(cls, world: World) -> bool:
        return "mallet" in world.parts or "vases" in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._swung = -9.0
        self._aim = match.aim
        self.paint(theme.piece, self.kit, "mallet", (0, -50))

    def update(self) -> None:
        match, now = self.match, self.app.now
        for event in match.events:
            if event.name == "swing":
                self._swung, self._aim = now, (event.data["x"], event.data["y"])
        touch = self.app.device == "touch"  # a finger does not carry it, so it shows for each blow
        x, y = self._aim if match.watching or touch else match.aim
        on_lawn = self.world.stage.cell_at(x, y) is not None and not (touch and now > self._swung + 0.4)
        self.visible = on_lawn and not (match.held or match.digging or self.world.outcome)
        # It lands at once, since the blow has, and then comes back up.
        self.rotation = -80 + 70 * min((now - self._swung) / SWING_SECONDS, 1) ** 2
        self.position = (x + 80, y - 15)
