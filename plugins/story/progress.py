"""Which cutscenes a player has come to, and which are due."""

from collections.abc import Callable
from functools import partial

from pvz.game import App, Level
from pvz.plugins.story.script import Cutscene

SETTING = "story.shown"  # "once", "always" or "never"


def cutscenes(app: App) -> list[Cutscene]:
    """Without those that a mod has emptied."""
    return [each for each in app.content.all("cutscene").values() if each.lines]


def note_seen(app: App, cutscene: Cutscene) -> None:
    if player := app.player():
        player.keep_best(f"story:{cutscene.id}", 1)


def is_seen(app: App, cutscene: Cutscene) -> bool:
    return bool(app.profile and app.profile.count(f"story:{cutscene.id}"))


def reached(app: App) -> list[Cutscene]:
    """Those that can be watched again, in the order of their levels."""
    won = app.profile.won if app.profile else ()
    places = {name: place for place, name in enumerate(app.content.levels)}
    found = [each for each in cutscenes(app) if not each.level or each.level in won or is_seen(app, each)]
    return sorted(found, key=lambda each: (places.get(each.level or "", len(places)), bool(each.after)))


def tell(moment: str, app: App, level: Level, onward: Callable[[], object]) -> None:
    """Show what is due "before" or "after" a level, and go `onward`."""
    shown, won = app.settings.of_plugins.get(SETTING), app.profile.won if app.profile else ()
    # A win is noted before its prize is taken, so a first win is the latest.
    is_new = level.id not in (won if moment == "before" else won[:-1])
    for cutscene in () if shown == "never" else reversed(cutscenes(app)):
        if getattr(cutscene, moment) == level.id and (
            shown == "always" or (is_new and not is_seen(app, cutscene))
        ):
            onward = partial(app.show, "cutscene", cutscene=cutscene, onward=onward)
    onward()
