"""How far a player has come, read from the levels and the profile."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from pvz.game import App, Level, PlantKind, ZombieKind, mode_of

PAGE = 10


def levels(app: App) -> list[Level]:
    return list(app.content.playable())


def is_won(app: App, level: Level) -> bool:
    return app.profile is not None and level.id in app.profile.won


def is_open(app: App, level: Level) -> bool:
    return app.profile.has_unlocked(level) if app.profile else level.after is None


def unfinished(app: App) -> set[str]:
    """The ids of the levels that have a saved game."""
    return {game.level.id for game in app.profile.saved_games()} if app.profile else set()


def next_level(app: App) -> Level | None:
    """The adventure's first level that is open and not yet won. Later ones are not read."""
    ahead = (each for each in app.content.playable() if not (is_won(app, each) or mode_of(app.content, each)))
    return next((level for level in ahead if is_open(app, level)), None)


def by_way_of_interludes(app: App, moment: str, level: Level, onward: Callable[[], object]) -> None:
    """Go `onward`, once each plugin in turn has shown what it has for this moment."""
    for interlude in reversed(list(app.content.all("interlude").values())):
        if interlude.moment == moment:
            onward = partial(interlude.show, app, level, onward)
    onward()


def chapters(app: App) -> list[list[Level]]:
    """The adventure's levels, in pages. Ids that are alike up to a dash share one."""
    own = [level for level in levels(app) if not mode_of(app.content, level)]
    runs = [list(run) for _, run in groupby(own, key=lambda level: level.id.rpartition("-")[0])]
    return [run[start : start + PAGE] for run in runs for start in range(0, len(run), PAGE)]


def _zombies_of(app: App, level: Level) -> list[str]:
    """Those that it or its parts name, and those that these summon by naming them in a field."""
    known = app.content.zombies
    settings = [value for part in level.parts.values() for value in part.values() if isinstance(value, str)]
    names = [name for name in (*level.zombies, *settings) if name in known]
    for name in names:
        summoned = {each for each in vars(known[name]).values() if isinstance(each, str) and each in known}
        names += summoned.difference(names)
    return names


def secrets(app: App) -> set[PlantKind | ZombieKind]:
    """The kinds that only levels still ahead bring. The gift of the almanac gives them all away."""
    everything, content = levels(app), app.content
    if any(level.gift == "almanac" and is_won(app, level) for level in everything):
        return set()
    met = {name for level in everything if is_open(app, level) for name in _zombies_of(app, level)}
    zombies = {name for level in everything for name in _zombies_of(app, level)} - met
    plants = {level.reward for level in everything if level.reward and not is_won(app, level)}
    plants |= {ware.plant for ware in content.all("ware").values() if ware.plant in content.plants}
    return {*(content.plants[name] for name in plants), *(content.zombies[name] for name in zombies)}
