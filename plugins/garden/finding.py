"""Sprouts and treats that fall out of zombies' pockets. The rules know nothing of them."""

from pvz.core import Loading, RenderQueue
from pvz.game import App, LevelWidget, Match, PlantKind, Point, World, Zombie, mode_of, phrase
from pvz.game.ui import theme
from pvz.plugins.garden.growing import GREENHOUSE, MOST_TREATS, NIGHT, WATER, Garden, home_of, roll
from pvz.plugins.garden.wares import BLOOMS_AFTER, TOOLS

# For each of a zombie's points, one sprout in so many. Treats are three times as common.
ODDS, ENDLESS_ODDS = 500, 4000
SHOW_SECONDS = 2.5


def sprout_of(world: World, luck: int) -> PlantKind | None:
    """Mushrooms come from the night, and water plants from stages with water."""
    homes = {NIGHT if world.stage.night else GREENHOUSE, *([WATER] if "water" in world.terrain else [])}
    kinds = [
        kind
        for kind in world.content.plants.values()
        if kind.listed and not kind.upgrades and home_of(kind) in homes
        if kind.slot != "base" or home_of(kind) == WATER  # nobody pots a pot
    ]
    return kinds[luck % len(kinds)] if kinds else None


def _paint_find(queue: RenderQueue, app: App, picture: str, at: Point, seconds: float) -> None:
    size = theme.pop(seconds) * min((SHOW_SECONDS - seconds) * 4, 1)
    at = min(max(at[0], 50), 750), at[1] - 30 - 50 * theme.pop(seconds, 0.8)
    theme.piece(queue, app.kit, "rays", at, rotation=0 if app.gentle else seconds * 40, scale=size)
    app.kit.picture(queue, TOOLS, picture, at, scale=size * 0.9)


class Finder(LevelWidget):
    """A drop follows from the level, the seed and the zombie, so a game that is played again has the same."""

    id = "garden_finds"

    @classmethod
    def art_ahead(cls, app: App, world: World) -> Loading:
        if not (app.profile and BLOOMS_AFTER in app.profile.won):
            return Loading()
        return Loading(
            *(app.kit.rehearse(_paint_find, app, each, (0, 0), 1) for each in ("seedling", "treat"))
        )

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        profile, level = self.app.profile, self.world.level
        self._profile = profile if profile and match.run and BLOOMS_AFTER in profile.won else None
        mode = mode_of(self.world.content, level)
        self._odds = ENDLESS_ODDS if mode and not mode.can_be_won(level) else ODDS
        self._shown: tuple[str, Point, float] | None = None
        self.visible = False

    def update(self) -> None:
        if not self._profile:
            return
        for event in self.match.events:
            if event.name == "died" and isinstance(event.subject, Zombie):
                self._search(event.subject)
        if self._shown:
            picture, at, since = self._shown
            self.visible = self.app.now - since < SHOW_SECONDS
            if self.visible:
                self.paint(_paint_find, self.app, picture, at, self.app.now - since)

    def _search(self, zombie: Zombie) -> None:
        world, profile = self.world, self._profile
        find = roll(world.level.id, world.seed, zombie.id)
        luck, draw = divmod(find, self._odds)
        if not profile or draw >= 4 * zombie.kind.points or find in (garden := profile.data(Garden)).finds:
            return
        if draw < zombie.kind.points and (kind := sprout_of(world, luck)):
            profile.change(Garden, lambda stored: stored.find(find, kind.id, home_of(kind)))
            picture, words = "seedling", phrase("A sprout! It is waiting in your garden.")
        elif profile.owned("snail") and garden.treats < MOST_TREATS:
            profile.change(Garden, lambda stored: stored.find(find, None))
            picture, words = "treat", phrase("A strawberry! It is waiting in your garden.")
        else:
            return
        self._shown = picture, zombie.position(world.stage), self.app.now
        self.app.notices.append(words)
        self.app.audio.play("garden_find")
