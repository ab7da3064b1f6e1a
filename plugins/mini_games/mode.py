"""The mini-games' place in the menus: how they open, what they pay, and their records."""

from collections.abc import Callable, Mapping

from pvz.core import RenderQueue
from pvz.game import TICKS_PER_SECOND, App, Level, Mode, Part, PlantId, World, ZombieId, phrase
from pvz.game.ui import theme

SLOWEST = 1_000_000  # seconds; a score is this less the time taken, so that more is better


class MiniGame(Part):
    """Makes a level a mini-game, and names who stands on its picture."""

    id = "mini_game"
    traits = ("set_piece",)
    settings = ("plant", "zombie")

    plant: PlantId | None = None
    zombie: ZombieId | None = None


class MiniGames(Mode):
    id = "mini_games"
    name = "Mini-games"
    about = "Short games, each with a rule of its own."
    order = 10
    part = MiniGame.id
    head_start = 3
    prizes = (1000, 250)

    def __init__(self, pictures: Mapping[str, Callable[[RenderQueue, App], None]]) -> None:
        self._pictures = pictures

    def score(self, world: World) -> int:
        return max(SLOWEST - world.tick // TICKS_PER_SECOND, 1) if world.outcome == "won" else 0

    def record(self, app: App, level: Level) -> str:
        if not (best := self.best(app, level)):
            return ""
        minutes, seconds = divmod(SLOWEST - best, 60)
        return phrase("Best time: {time}", time=f"{minutes}:{seconds:02}")

    def summary(self, app: App, world: World) -> tuple[str, str] | None:
        defeats = (getattr(part, "defeat", None) for part in world.parts.values() if world.outcome == "lost")
        return next(filter(None, defeats), None) or super().summary(app, world)

    def paint(self, queue: RenderQueue, app: App, level: Level) -> None:
        if level.id in self._pictures:
            return self._pictures[level.id](queue, app)
        named = level.parts[MiniGame.id]
        kinds = [
            kind for sort in MiniGame.settings if (kind := app.content.all(sort).get(named.get(sort, "")))
        ]
        for place, kind in enumerate(kinds):
            left, width = -56 + 112 * place / len(kinds), 112 / len(kinds)
            theme.portrait(
                queue, app.kit, kind.art, (left, -42, left + width, 40), 0.65, flags=theme.outfit(kind)
            )
        if not kinds:
            super().paint(queue, app, level)
