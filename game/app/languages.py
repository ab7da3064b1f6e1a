"""Which language a running game speaks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pvz.game.app.layout import Layout
from pvz.game.languages.shelf import AUTO, Shelf

if TYPE_CHECKING:
    from pvz.game.app.application import App


class Languages:
    """Those of the game's content. `kit.language` is the one in use."""

    def __init__(self, app: App, named: str | None) -> None:
        self._app, self._shelf = app, Shelf(app.content.plugins.all)
        self._named = named  # by the command line, until the options choose another
        self._system = app.renderer.platform.languages() if app.store else []  # a scene is alike everywhere
        self._stored = app.settings.language
        self._choose()

    @property
    def codes(self) -> list[str]:
        """English first."""
        return self._shelf.codes

    @property
    def asked(self) -> str:
        """The code that the command line or else the options give, or "auto"."""
        return self._shelf.nearest(self._named or self._stored) or AUTO

    def _follow(self, chosen: bool = False) -> None:
        """Take up a change of the settings or the mods. One that was just `chosen` beats a named one."""
        app = self._app
        other_mods = self._shelf.plugins is not app.content.plugins.all
        if other_mods:
            self._shelf = Shelf(app.content.plugins.all)
        if chosen or other_mods or self._stored != app.settings.language:
            self._named, self._stored = None if chosen else self._named, app.settings.language
            self._choose()

    def _choose(self) -> None:
        app, asked = self._app, None if self.asked == AUTO else self.asked
        language = self._shelf.choose([asked] if asked else self._system)
        app.renderer.platform.follow_language(asked)
        if language is not app.kit.language:
            app.kit.language = app.close_up.language = language
            app.layout = Layout(*app.layout)  # a new one has every widget arrange itself again
            app._repaint()
