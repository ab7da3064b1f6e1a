"""The zombie puzzles in the menus, the line that zombies start behind, and the streak."""

from pvz.core import RenderQueue
from pvz.game import App, Level, LevelWidget, Match, Mode, World, cell_left, phrase
from pvz.game.ui import Readout, theme
from pvz.plugins.zombie_puzzles.props import CARDBOARD, PIE
from pvz.plugins.zombie_puzzles.rules import ZombiePuzzle, puzzle_of


def is_endless(level: Level) -> bool:
    return bool(level.parts.get(ZombiePuzzle.id, {}).get("themes"))


class ZombiePuzzles(Mode):
    id = "zombie_puzzles"
    name = "Midnight snacks"
    about = "Play as the zombies, and get through a cardboard garden to the pies."
    order = 30
    part = ZombiePuzzle.id
    prizes = (1000, 250)

    def can_be_won(self, level: Level) -> bool:
        return not is_endless(level)

    def score(self, world: World) -> int:
        """The streak, or else one more than the sun that a win left."""
        return world.progress.round + (world.outcome == "won") * (world.sun + 1)

    def record(self, app: App, level: Level) -> str:
        if not (best := self.best(app, level)):
            return ""
        if is_endless(level):
            return phrase("Best streak: {count}", count=best)
        return phrase("{sun} sun to spare", sun=best - 1)

    def summary(self, app: App, world: World) -> tuple[str, str] | None:
        if world.outcome == "won":
            return super().summary(app, world)
        count, best = world.progress.round, self.best(app, world.level)
        words = phrase("You are out of sun, and out of sleepwalkers.")
        if is_endless(world.level):
            words = phrase(
                "Your streak was {count}, and your best is {best}.", count=count, best=max(best, count)
            )
        return phrase("Back to bed"), words

    def paint(self, queue: RenderQueue, app: App, level: Level) -> None:
        """The last zombie on sale, before a pie and the front plant of the middle row."""
        named, content, kit = level.parts[ZombiePuzzle.id], app.content, app.kit
        kit.figure(queue, PIE.art, (-44, 42), scale=0.62)
        for row in named.get("garden", ())[2:3]:
            for name in row[-1:]:
                for rig in (CARDBOARD.art, content.plants[name].art):
                    kit.figure(queue, rig, (-6, 40), scale=0.5)
        for name in [*named.get("prices", ())][-1:]:
            kind = content.zombies[name]
            theme.portrait(queue, kit, kind.art, (8, -44, 62, 42), 0.55, flags=theme.outfit(kind))


class StartingLine(LevelWidget):
    id = "starting_line"
    order = 5
    behind = True
    replaces = ("shovel",)

    @classmethod
    def wanted(cls, world: World) -> bool:
        return ZombiePuzzle.id in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.paint(self._paint, cell_left(puzzle_of(self.world).columns) + 4)

    def _paint(self, queue: RenderQueue, x: int) -> None:
        stage = self.world.stage
        for step in range(stage.rows * stage.row_height // 50):
            theme.piece(queue, self.kit, "chalk", (x, stage.top + 50 * step))


class Streak(Readout):
    id = "snack_streak"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return is_endless(world.level)

    def words(self) -> str:
        return phrase("Streak: {count}", count=self.world.progress.round)
