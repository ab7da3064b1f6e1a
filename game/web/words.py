"""The few words that the page says for itself, before Python runs or after it has stopped."""

from collections.abc import Sequence

from pvz.core.plugins import Plugin
from pvz.game.languages.shelf import Shelf
from pvz.game.words import phrase

WORDS = {
    "loading": phrase("Loading…"),
    "starting": phrase("Starting…"),
    "again": phrase("Start again"),
    "fullscreen": phrase("Full screen"),
    "turn": phrase("Turn your phone sideways"),
    "ended": phrase("Goodbye!"),
    "failed": phrase("Something went wrong, and it had to stop."),
    "not_loaded": phrase("It could not be loaded. Check your connection, and try again."),
    "not_kept": phrase("The browser would not store your mods, so they last only until this page closes."),
    "unreadable": phrase("That file is too large, or cannot be read."),
    "no_script": phrase("This needs JavaScript, which is switched off."),
    "no_server": phrase("This page must come from a web server, not from a file."),
    "no_webgl": phrase("This needs WebGL, which this browser lacks or has switched off."),
    "no_webassembly": phrase("This needs WebAssembly, which this browser lacks or has switched off."),
    "too_old": phrase("This browser is too old. Update it, or try another."),
}


def in_each_language(plugins: Sequence[Plugin] = ()) -> dict[str, dict[str, str]]:
    """By the tag that a browser would give, in lower case."""
    shelf = Shelf(plugins)
    return {
        code.lower().replace("_", "-"): {name: shelf.choose([code]).say(each) for name, each in WORDS.items()}
        for code in shelf.codes
    }
