"""Keeps the game open when a plugin raises in it."""

from pvz.core.errors import warn
from pvz.game import blame
from pvz.game.app.application import App

SCREEN_ID = "stopped"


def rescue(app: App, error: BaseException) -> bool:
    """Go back to the title and say who failed. False if no plugin did, or if the notice itself fails."""
    plugin = blame.culprit(app.content, error)
    if not (plugin and app.store):
        return False
    overlays = app._drop_overlays(plugin.added.values())
    if not overlays and app.screens and app.screens[-1].id == SCREEN_ID:
        return False
    words = blame.report(app.content, plugin, error, app.store.folder)
    warn(words.replace("\n", ". "))
    # Not `_close`: a level that is left saves itself, and this one broke in the middle of a tick.
    app.screens.clear()
    app.audio.pause(False)
    app.show("title")
    app.push(SCREEN_ID, plugin=plugin.name, words=words)
    return True
