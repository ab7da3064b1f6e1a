"""What a player has earned, read from the profile."""

from pvz.game import Achievement, App, Mode, Profile


def counter_of(achievement: Achievement) -> str:
    return f"achievements:{achievement.id}"


def is_earned(app: App, achievement: Achievement) -> bool:
    return bool(app.profile and app.profile.count(counter_of(achievement)))


def listed(app: App) -> list[Achievement]:
    """Those that can be earned with the plugins that are on, and any that have been."""
    loaded = {plugin.name for plugin in app.content.plugins.all if plugin.loaded}
    every: list[Achievement] = list(app.content.all("achievement").values())
    return [each for each in every if loaded.issuperset(each.needs) or is_earned(app, each)]


def trophies(app: App, profile: Profile | None) -> dict[Mode, list[bool]]:
    """For each mode that has trophies, which of them are won."""
    modes: list[Mode] = sorted(app.content.all("mode").values(), key=lambda mode: mode.order)
    won = set(profile.won if profile else ())
    shelves = {
        mode: [level.id in won for level in mode.levels(app.content) if mode.can_be_won(level)]
        for mode in modes
    }
    return {mode: cups for mode, cups in shelves.items() if cups}
