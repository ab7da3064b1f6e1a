"""Keeps the game open when a plugin raises in it."""

from pvz.core.errors import warn
from pvz.game import blame
from pvz.game.app.application import App
from pvz.game.app.match import Match

SCREEN_ID = "stopped"


def rescue(app: App, error: BaseException, is_again: bool = False) -> bool:
    """Go back to the title and say who failed. False if no plugin did."""
    plugin = blame.culprit(app.content, error)
    if not (plugin and app.store):
        return False
    overlays = app._drop_overlays(plugin.added.values())
    if not overlays and (is_again or (app.screens and app.screens[-1].id == SCREEN_ID)):
        # Not even the title can be shown with it.
        app.content.plugins.leave_out(plugin, error)
        app.content._take_stock()
    words = blame.report(app.content, plugin, error, app.store.folder)
    warn(words.replace("\n", ". "))
    # Not `_close`: a level that is left saves itself, and this one broke in the middle of a tick.
    for screen in app.screens:
        if isinstance(match := getattr(screen, "match", None), Match) and match.run:
            match.run._break_off()
    app.screens.clear()
    app.audio.pause(False)
    try:
        app.show("title")
        app.push(SCREEN_ID, plugin=plugin.name, words=words)
    except BaseException as again:
        if not rescue(app, again, is_again=True):
            raise
    return True
