"""The switches of plugins and mods, and the notice that one has failed."""

from pvz.core import Node, RenderQueue
from pvz.game import App, phrase
from pvz.game.ui import Dialog, Grid, Switch, theme


def _set_disabled(app: App, name: str, disabled: bool) -> None:
    others = [each for each in app.settings.disabled_plugins if each != name]
    app.change_settings(disabled_plugins=(*others, name) if disabled else tuple(others))


class PluginSwitch(Switch):
    def __init__(self, app: App, plugin: str, tooltip: str) -> None:
        super().__init__(app, theme.shortened(app.kit, plugin, 20, 350), "disabled_plugins", 0, tooltip)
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
        rows = 4 if app.layout.compact else 6
        height = 154 + 44 * rows
        super().__init__(app, phrase("Plugins and mods"), height, 560)
        switches = []
        for plugin in (each for each in app.content.plugins.all if not each.built_in):
            trouble = phrase("Left out\n{reason}", reason=plugin.error) if plugin.error else ""
            switches.append(switch := PluginSwitch(app, plugin.name, trouble or plugin.version))
            switch.label = phrase("(!) {plugin}", plugin=switch.label) if trouble else switch.label
        top, foot = 50 - height / 2, height / 2 - 46
        self.board.attach(Grid(app, (0, top), switches, (1, rows), (0, 44), (-150, foot - top), slots=False))
        if switches:
            hint = phrase("Changes count from the next time that you start the game.")
            self.board.add(Node()).paint(
                theme.paragraph, self.kit, hint, (0, foot - 52), (500, 36), 15, theme.BROWN
            )
        elif app.store:
            folder = str(app.store.folder / "mods")
            words = phrase("None are installed. Put a mod into {folder} and start again.", folder=folder)
            self.say(words, 0, -30, 490, 170)
        self.button(phrase("Done"), 130 * (len(switches) > rows), foot, app.pop, main=True)


class Stopped(Dialog):
    id = "stopped"

    def __init__(self, app: App, plugin: str, words: str) -> None:
        super().__init__(app, phrase("A plugin failed"), 320, 620)
        self._plugin = plugin
        cause, _, log = words.partition("\n")
        name = theme.shortened(self.kit, plugin, 20, 300)
        self.say(phrase("{plugin} had to be stopped. Your last save is safe.", plugin=name), 0, -102, 550, 50)
        for text, y, color in ((cause.partition(" failed: ")[2], -40, theme.INK), (log, 36, theme.BROWN)):
            short = text if len(text) <= 170 else f"{text[:80]}...{text[-87:]}"
            self.board.add(Node()).paint(
                theme.paragraph, self.kit, short, (0, y), (550, 72), theme.SMALL, color
            )
        self.button(phrase("Switch it off"), -112, 110, self._switch_off)
        self.button(phrase("OK"), 112, 110, app.pop, main=True)

    def _switch_off(self) -> None:
        _set_disabled(self.app, self._plugin, True)
        self.app.notices.append(
            phrase("{plugin} is left out from the next time that you start the game.", plugin=self._plugin)
        )
        self.app.pop()
