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


def next_level(app: App) -> Level | None:
    """The first level that is open and not yet won. Later ones are not read."""
    unread = (app.content.level(name) for name in app.content.levels)
    return next((level for level in unread if is_open(app, level) and not is_won(app, level)), None)


def chapters(app: App) -> list[list[Level]]:
    """The levels in pages of ten at most. Ids that are alike up to a dash, such as 2-1 and 2-2, share one."""
    runs = [list(run) for _, run in groupby(levels(app), key=lambda level: level.id.rpartition("-")[0])]
    return [run[start : start + PAGE] for run in runs for start in range(0, len(run), PAGE)]


def secrets(app: App) -> set[PlantKind | ZombieKind]:
    """The kinds that only levels still ahead bring. The gift of the almanac gives them all away."""
    everything, content = levels(app), app.content
    if any(level.gift == "almanac" and is_won(app, level) for level in everything):
        return set()
    met = {name for level in everything if is_open(app, level) for name in level.zombies}
    zombies = {name for level in everything for name in level.zombies} - met
    # Those that a secret kind summons, by naming them in a field, are as secret as it is.
    zombies |= {
        name for each in zombies for name in content.zombies if name in vars(content.zombies[each]).values()
    } - met
    plants = {level.reward for level in everything if level.reward and not is_won(app, level)}
    return {*(content.plants[name] for name in plants), *(content.zombies[name] for name in zombies)}
