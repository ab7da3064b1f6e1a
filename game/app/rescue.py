"""Keeps the game open when a plugin raises in it."""

import gc

from pvz.core.errors import warn
from pvz.game import blame
from pvz.game.app import loop
from pvz.game.app.application import App

SCREEN_ID = "stopped"


def run(app: App) -> None:
    """`loop.run`, except that a plugin's failure only stops what was on the screen."""
    while app._running:
        try:
            loop.run(app)
        except Exception as error:
            if not rescue(app, error):
                raise
        # A run that nothing holds gives up its save's lock, so the save can be resumed in place.
        gc.collect()


def rescue(app: App, error: Exception) -> bool:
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
