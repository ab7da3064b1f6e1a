"""The list of plugins and mods, the installing of one, and the notices that one has failed."""

from pathlib import Path

from pvz.core import Node, PvzError, RenderQueue
from pvz.game import App, Overlay, joined, phrase, verbatim
from pvz.game.ui import Dialog, Grid, IconButton, Switch, theme

ROW = 44


def _set_disabled(app: App, name: str, disabled: bool) -> None:
    others = [each for each in app.settings.disabled_plugins if each != name]
    app.change_settings(disabled_plugins=(*others, name) if disabled else tuple(others))


def _brief(reason: str, source: str) -> str:
    """Its first few mistakes, with each file by its path in the mod."""
    return "\n".join(reason.replace(source, Path(source).name).splitlines()[:4])


class PluginSwitch(Switch):
    """A row of the list. Its button opens the details."""

    room = 210

    def __init__(self, screen: "PluginList", name: str) -> None:
        super().__init__(
            screen.app, theme.shortened(screen.kit, verbatim(name), 20, self.room), "disabled_plugins"
        )
        self._screen, self._plugin = screen, name
        self.attach(IconButton(self.app, "next", (246, 0), lambda: self.app.push("plugin", plugin=name)))

    @property
    def value(self) -> tuple[bool, tuple[str, theme.Color]]:
        on, plugin = (
            self._plugin not in self.app.settings.disabled_plugins,
            self._screen.plugins[self._plugin],
        )
        if plugin.error:
            return on, (phrase("Failed"), theme.WARNING)
        return on, (phrase("Next start") if on == plugin.disabled else plugin.version, theme.BROWN)

    def paint_value(self, queue: RenderQueue, value: tuple[bool, tuple[str, theme.Color]]) -> None:
        on, (state, color) = value
        super().paint_value(queue, on)
        theme.label(queue, self.kit, state, (160, 0), 140, theme.SMALL, color, side=1)

    def change(self) -> None:
        _set_disabled(self.app, self._plugin, self.value[0])
        if self.app.mods:
            self.app.mods.refresh()


class PluginList(Dialog):
    """Built-ins have no switch here. A mod's counts at once, and a plugin's from the next start."""

    id = "plugins"

    def __init__(self, app: App) -> None:
        self._rows = 5 if app.layout.compact else 7
        height = 116 + ROW * self._rows
        super().__init__(app, phrase("Plugins and mods"), height, 620)
        self._top, self._foot = 52 - height / 2, height / 2 - 44
        self._grid: Grid | None = None
        self._names: list[str] | None = None
        self._empty = self.board.add(Node())
        if app.mods:
            self.button(phrase("Add a mod"), -186, self._foot, self._ask_for_mod, width=180)
        self.button(phrase("Done"), 186, self._foot, self.cancel, main=True, width=180)
        self._list()

    def _list(self) -> None:
        app = self.app
        content = app.mods.content if app.mods else app.content
        self.plugins = {each.name: each for each in content.plugins.all if not each.built_in}
        if list(self.plugins) == self._names:
            return
        self._names = list(self.plugins)
        if self._grid:
            self._grid.detach()
        rows, pager = [PluginSwitch(self, name) for name in self._names], (26, self._foot - self._top)
        grid = Grid(app, (-26, self._top), rows, (1, self._rows), (0, ROW), pager, slots=False)
        self._grid = self.board.attach(grid)
        words = "" if rows else phrase("None are installed. Add a mod's zip, or drop one on the window.")
        self._empty.paint(theme.paragraph, self.kit, words, (0, -30), (490, 120), 20)

    def update(self) -> None:
        super().update()
        self._list()

    def _ask_for_mod(self) -> None:
        if not self.app.renderer.platform.ask_for_file([".zip"]):
            self.app.notices.append(phrase("Drop the mod's zip on this window."))

    def cancel(self) -> None:
        app = self.app
        changed = app.mods and app.mods.content is not app.content
        if changed and app.screens[0].id != "play":
            app.show("title")
            return
        if changed:
            app.notices.append(phrase("Changes to mods count once you are back at the main menu."))
        app.pop()


class PluginDetails(Dialog):
    """What a plugin or mod is, or why it was left out."""

    id = "plugin"

    def __init__(self, app: App, plugin: str) -> None:
        super().__init__(app, verbatim(plugin), 320, 620)
        content = app.mods.content if app.mods else app.content
        found = next((each for each in reversed(content.plugins.all) if each.name == plugin), None)
        if found and found.error:
            words, color = _brief(found.error, found.source), theme.WARNING
        else:
            told = [found.about, *found.notes] if found else []
            words, color = joined("\n", told) or phrase("It says nothing about itself."), theme.INK
        self.board.add(Node()).paint(theme.paragraph, self.kit, words, (0, -26), (540, 190), 20, color)
        removable = bool(app.mods and plugin in app.mods.installed())
        if removable:
            self.button(phrase("Remove"), -112, 112, lambda: self._remove(plugin))
        self.button(phrase("Back"), 112 * removable, 112, app.pop, main=True)

    def _remove(self, name: str) -> None:
        assert self.app.mods
        try:
            self.app.mods.remove(name)
            self.app.notices.append(phrase("{mod} has moved to the folder removed_mods.", mod=verbatim(name)))
        except PvzError as error:
            self.app.notices.append(str(error))
        self.app.pop()


class Modding(Overlay):
    """Installs a mod that is dropped on the window, and shows what `--watch` cannot load."""

    id = "modding"
    order = 25

    def drop(self, path: Path) -> bool:
        app = self.app
        if not app.mods or (app.screens[-1].id == "options" and not app.mods.is_mod(path)):
            return False  # the options take a file of exported progress
        try:
            names = app.mods.install(path)
        except PvzError as error:
            app.notices.append(
                phrase("Nothing was installed: {reason}", reason=_brief(self.kit.say(str(error)), str(path)))
            )
            return True
        app.notices.append(phrase("Installed {mod}", mod=verbatim(", ".join(names))))
        if all(screen.id != PluginList.id for screen in app.screens):
            app.screens[-1].interrupt()
            app.push(PluginList.id)
        return True

    def update(self) -> None:
        layout = self.app.layout
        error = self.app.mods.error if self.app.mods else ""
        if error:
            self.position, self.scale = layout.point(0.5, 1), layout.zoom
        self.paint(self._paint, error, min(layout.size[0], 800) - 50)

    def _paint(self, queue: RenderQueue, error: str, room: float) -> None:
        if error:
            words = phrase("Still playing the last version that loaded.\n{reason}", reason=error[:500])
            theme.paper(queue, self.kit, room + 34, 116, (0, -64))
            theme.paragraph(queue, self.kit, words, (0, -65), (room, 96), color=theme.WARNING)


class Stopped(Dialog):
    id = "stopped"

    def __init__(self, app: App, plugin: str, words: str) -> None:
        super().__init__(app, phrase("A plugin failed"), 320, 620)
        self._plugin = plugin
        cause, _, log = self.kit.say(words).partition("\n")
        name = theme.shortened(self.kit, verbatim(plugin), 20, 300)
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
            phrase(
                "{plugin} is left out from the next time that you start the game.",
                plugin=verbatim(self._plugin),
            )
        )
        self.app.pop()
