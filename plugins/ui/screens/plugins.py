"""The switches of plugins and mods, and the notice that one has failed."""

from pvz.core import Node, RenderQueue
from pvz.game import App
from pvz.game.ui import Dialog, IconButton, Switch, theme

ROWS = 6


def _set_disabled(app: App, name: str, disabled: bool) -> None:
    others = [each for each in app.settings.disabled_plugins if each != name]
    app.change_settings(disabled_plugins=(*others, name) if disabled else tuple(others))


class PluginSwitch(Switch):
    def __init__(self, app: App, plugin: str, y: float, tooltip: str) -> None:
        super().__init__(app, theme.shortened(app.kit, plugin, 20, 350), "disabled_plugins", y, tooltip)
        self._plugin = plugin

    @property
    def _on(self) -> bool:
        return self._plugin not in self.app.settings.disabled_plugins

    def paint_value(self, queue: RenderQueue, value: float) -> None:
        super().paint_value(queue, self._on)

    def change(self) -> None:
        _set_disabled(self.app, self._plugin, self._on)


class PluginList(Dialog):
    """The game's own plugins have no switch, since it cannot start without them."""

    id = "plugins"

    def __init__(self, app: App) -> None:
        super().__init__(app, "Plugins and mods", 430)
        self._switches = []
        for index, plugin in enumerate(each for each in app.content.plugins.all if not each.built_in):
            trouble = f"Left out\n{plugin.error}" if plugin.error else ""
            switch = PluginSwitch(app, plugin.name, -152 + 42 * (index % ROWS), trouble or plugin.version)
            switch.label = f"(!) {switch.label}" if trouble else switch.label
            self._switches.append(self.board.attach(switch))
        self._page = 0
        if len(self._switches) > ROWS:
            self.board.attach(IconButton(app, "previous", (-170, 156), lambda: self._turn(-1))).cue = "page"
            self.board.attach(IconButton(app, "next", (170, 156), lambda: self._turn(1))).cue = "page"
        self._turn(0)
        if self._switches:
            hint = "Changes count from the next time that you start the game."
            self.board.add(Node()).paint(theme.words, self.kit, hint, (0, 104), theme.SMALL, theme.BROWN)
        else:
            where = f" Put a mod into {app.store.folder / 'mods'} and start again." if app.store else ""
            self.say(f"None are installed.{where}", 0, -30)
        self.button("Done", 0, 156, app.pop, main=True)

    def _turn(self, pages: int) -> None:
        self._page = (self._page + pages) % (max(len(self._switches) - 1, 0) // ROWS + 1)
        for index, switch in enumerate(self._switches):
            switch.visible = index // ROWS == self._page


class Stopped(Dialog):
    id = "stopped"

    def __init__(self, app: App, plugin: str, words: str) -> None:
        super().__init__(app, "A plugin failed", 380)
        self._plugin = plugin
        cause, _, log = words.partition("\n")
        name = theme.shortened(self.kit, plugin, 20, 300)
        self.say(f"{name} had to be stopped. Your last save is safe.", 0, -108)
        for text, y, color in ((cause.partition(" failed: ")[2], -34, theme.INK), (log, 48, theme.BROWN)):
            short = text if len(text) <= 170 else f"{text[:80]}...{text[-87:]}"
            self.board.add(Node()).paint(theme.words, self.kit, short, (0, y), theme.SMALL, color, 0.5, 430)
        self.button("Switch it off", -112, 130, self._switch_off)
        self.button("OK", 112, 130, app.pop, main=True)

    def _switch_off(self) -> None:
        _set_disabled(self.app, self._plugin, True)
        self.app.notices.append(f"{self._plugin} is left out from the next time that you start the game.")
        self.app.pop()
