"""How far a player has come, read from the levels and the profile."""

from itertools import groupby

from pvz.game import App, Level, PlantKind, ZombieKind

PAGE = 10


def levels(app: App) -> list[Level]:
    return [app.content.level(name) for name in app.content.levels]


def is_won(app: App, level: Level) -> bool:
    return app.profile is not None and level.id in app.profile.won


def is_open(app: App, level: Level) -> bool:
    return app.profile.has_unlocked(level) if app.profile else level.after is None


def is_endless(level: Level) -> bool:
    return "endless" in level.parts


def best_key(level: Level) -> str:
    return f"best:{level.id}"


def best(app: App, level: Level) -> int:
    """The most waves that the player has survived in an endless level."""
    return app.profile.count(best_key(level)) if app.profile else 0


def shop_is_open(app: App) -> bool:
    profile = app.profile
    wares = app.content.all("ware").values()
    return profile is not None and any(ware.is_stocked(profile.won, profile.purchases) for ware in wares)


def next_level(app: App) -> Level | None:
    """The first level that is open, and can be won but has not been. Later ones are not read."""
    unread = (app.content.level(name) for name in app.content.levels)
    ahead = (level for level in unread if not (is_won(app, level) or is_endless(level)))
    return next((level for level in ahead if is_open(app, level)), None)


def chapters(app: App) -> list[list[Level]]:
    """The levels in pages of ten at most. Ids that are alike up to a dash, such as 2-1 and 2-2, share one."""
    runs = [list(run) for _, run in groupby(levels(app), key=lambda level: level.id.rpartition("-")[0])]
    return [run[start : start + PAGE] for run in runs for start in range(0, len(run), PAGE)]


def _zombies_of(app: App, level: Level) -> list[str]:
    """Those that it or its parts name, and those that these summon by naming them in a field."""
    known = app.content.zombies
    settings = [value for part in level.parts.values() for value in part.values() if isinstance(value, str)]
    names = [name for name in (*level.zombies, *settings) if name in known]
    for name in names:
        names += [each for each in known if each not in names and each in vars(known[name]).values()]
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
