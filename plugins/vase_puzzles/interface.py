"""The vase puzzles in the menus, the streak, and the sight of what a lit vase holds."""

from pvz.core import RenderQueue
from pvz.game import App, Depth, Level, LevelWidget, Match, Mode, World, phrase, plural
from pvz.game.ui import Readout, theme
from pvz.plugins.vase_puzzles.rules import VASE, VasePuzzle

INSIDE = (-21, -54, 21, -7)  # of a vase, from its foot


def is_endless(level: Level) -> bool:
    return bool(level.parts.get(VasePuzzle.id, {}).get("endless"))


class VasePuzzles(Mode):
    id = "vase_puzzles"
    name = "Vase puzzles"
    about = "Break every vase, and beat what comes out with what else comes out."
    order = 20
    part = VasePuzzle.id
    prizes = (250, 100)

    def can_be_won(self, level: Level) -> bool:
        return not is_endless(level)

    def score(self, world: World) -> int:
        """The streak, or else one more than the cards that a win did without."""
        return world.progress.round + (world.outcome == "won") * (len(world.cards) + 1)

    def record(self, app: App, level: Level) -> str:
        if not (best := self.best(app, level)):
            return ""
        if is_endless(level):
            return phrase("Best streak: {count}", count=best)
        return plural("{count} card to spare", "{count} cards to spare", best - 1)

    def summary(self, app: App, world: World) -> tuple[str, str] | None:
        if not is_endless(world.level):
            return super().summary(app, world)
        count, best = world.progress.round, self.best(app, world.level)
        words = phrase(
            "Your streak was {count}, and your best is {best}.", count=count, best=max(best, count)
        )
        return phrase("They got in!"), words

    def paint(self, queue: RenderQueue, app: App, level: Level) -> None:
        """A vase between the first plant and the last zombie that the puzzle lists."""
        named, content = level.parts[VasePuzzle.id], app.content
        for name in [*named.get("zombies", ())][-1:]:
            kind = content.zombies[name]
            theme.portrait(queue, app.kit, kind.art, (6, -44, 60, 42), 0.55, flags=theme.outfit(kind))
        app.kit.figure(queue, VASE.art, (0, 40), flags=["lit"] * is_endless(level), scale=0.62)
        for name in [*named.get("plants", ())][:1]:
            app.kit.figure(queue, content.plants[name].art, (-37, 42), scale=0.52)


class Glimpses(LevelWidget):
    id = "vase_glimpses"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return VasePuzzle.id in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        match.view.painters.append(self._paint_contents)

    def _paint_contents(self, queue: RenderQueue, now: float) -> None:
        world, part = self.world, self.world.parts[VasePuzzle.id]
        assert isinstance(part, VasePuzzle)
        for vase, filling in part.vases(world):
            if "lit" in vase.flags and (kind := world.content.all(filling.sort).get(filling.kind)):
                x, y = vase.position(world.stage)
                box = x + INSIDE[0], y + INSIDE[1], x + INSIDE[2], y + INSIDE[3]
                z = vase.row * Depth.ROW + Depth.OBSTACLE + 0.5
                theme.portrait(queue, self.kit, kind.art, box, 0.6, now, flags=theme.outfit(kind), z=z)


class Streak(Readout):
    id = "vase_streak"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return is_endless(world.level) or "for_sale" in world.level.parts.get(VasePuzzle.id, ())

    def words(self) -> str:
        return phrase("Streak: {count}, sun: {sun}", count=self.world.progress.round, sun=self.world.sun)

    def update(self) -> None:
        super().update()
        self.match.counters["sun"] = self.on_screen()
