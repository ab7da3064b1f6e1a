"""The options: tabs of rows, to which any plugin can add."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pvz.core import KeyEvent, Node, PvzError, RenderQueue
from pvz.game import App, Option, Widget, phrase, verbatim
from pvz.game.ui import Button, Choice, Dialog, IconButton, Slider, Switch, theme
from pvz.plugins.ui.exporting import export
from pvz.plugins.ui.screens import rebinding

TABS = {
    "general": phrase("General"),
    "play": phrase("Gameplay"),
    "comfort": phrase("Comfort"),
    "controls": phrase("Controls"),
    "data": phrase("Data"),
}
ROWS, STEP, TOP = 5, 46, -112
TABS_X, ROWS_X, FOOT = -218, 84, TOP + ROWS * STEP + 2
SPEEDS = {
    1.0: phrase("Normal"),
    0.75: phrase("Three quarters"),
    0.5: phrase("Half"),
    0.25: phrase("A quarter"),
}


class BackendChoice(Choice):
    """Changes over at once, and skips the backends that cannot run here."""

    def __init__(self, app: App) -> None:
        names = {name: verbatim(name) for name in ("auto", *app.content.all("backend"))}
        tooltip = phrase("All draw the same picture, at different speeds")
        super().__init__(app, phrase("Renderer"), "backend", names, tooltip)

    def describe(self, value: object) -> str:
        automatic = phrase("auto ({choice})", choice=verbatim(self.app.renderer.backend))
        return automatic if value == "auto" else super().describe(value)

    def choose(self, value: object) -> bool:
        try:
            self.app.renderer.switch(str(value))
        except PvzError as error:
            self.app.notices.append(str(error))
            return False
        return super().choose(value)


class LanguageChoice(Choice):
    """Each language goes by its own name, so that a player can find theirs from any other."""

    def __init__(self, app: App) -> None:
        super().__init__(
            app, phrase("Language"), "language", dict.fromkeys(("auto", *app.languages.codes), "")
        )

    @property
    def value(self) -> str:
        return self.app.languages.asked

    def describe(self, value: object) -> str:
        name = self.kit.language.name
        return phrase("auto ({choice})", choice=name) if value == "auto" else name


class GentleSwitch(Switch):
    def __init__(self, app: App) -> None:
        tooltip = phrase("It is on whenever your system asks for less motion")
        super().__init__(app, phrase("Less motion and flashing"), "reduced_flashing", tooltip=tooltip)

    @property
    def value(self) -> bool:
        return self.app.gentle


def _switch(
    name: str, tab: str, label: str, tooltip: str = "", order: int = 50, shortcut: str = ""
) -> Option:
    def row(app: App) -> Widget:
        switch = Switch(app, label, name, tooltip=tooltip)
        switch.shortcut = shortcut
        return switch

    return Option(name, tab, row, order)


def _button(name: str, label: str, action: Callable[[App], object], order: int) -> Option:
    return Option(name, "data", lambda app: Button(app, label, (0, 0), partial(action, app), 410), order)


def _export(app: App) -> None:
    if app.store:
        export(app, "pvz-progress.zip", app.store.export)


def _ask_for_export(app: App) -> None:
    if not app.renderer.platform.ask_for_file([".zip"]):
        app.notices.append(phrase("Drop the exported file on this window"))


OPTIONS = (
    Option("language", "general", LanguageChoice, 10),
    Option("music_volume", "general", lambda app: Slider(app, phrase("Music"), "music_volume"), 20),
    Option("sound_volume", "general", lambda app: Slider(app, phrase("Sounds"), "sound_volume"), 30),
    _switch("fullscreen", "general", phrase("Full screen"), phrase("Full screen"), 40, "fullscreen"),
    Option("backend", "general", BackendChoice, 45),
    _switch("auto_collect", "play", phrase("Collect sun and coins for me"), order=10),
    Option("game_speed", "play", lambda app: Choice(app, phrase("Speed"), "game_speed", SPEEDS), 20),
    _switch(
        "plant_paused",
        "play",
        phrase("Plant while paused"),
        phrase("Pausing stops time, and you can still plant and dig"),
        30,
    ),
    _switch("larger_text", "comfort", phrase("Larger text"), order=10),
    Option("reduced_flashing", "comfort", GentleSwitch, 20),
    _switch("captions", "comfort", phrase("Captions for warning sounds"), order=30),
    _button("plugins", phrase("Plugins and mods"), lambda app: app.push("plugins"), 10),
    _button("export", phrase("Export all progress to a file"), _export, 20),
    _button("import", phrase("Import progress from a file"), _ask_for_export, 30),
)


class Options(Dialog):
    id = "options"

    def __init__(self, app: App, tab: str = "general") -> None:
        super().__init__(app, phrase("Options"), 336, 650)
        self._tabs = {
            name: self.button(label, TABS_X, TOP + STEP * place, partial(self._open, name), width=156)
            for place, (name, label) in enumerate(TABS.items())
        }
        self._sheet = self.board.attach(Widget(app, (ROWS_X, 0)))
        self.button(phrase("Done"), TABS_X, FOOT + 4, app.pop, width=156)
        self._mark = self.board.add(Node())
        self._mark.paint(partial(theme.piece, scale=0.7, color=theme.GOLD), self.kit, "next")
        self._open(tab)

    def _rows(self, tab: str) -> list[Callable[[App], Widget]]:
        options: list[Option] = [each for each in self.app.content.all("option").values() if each.tab == tab]
        rows = [option.row for option in sorted(options, key=lambda option: option.order)]
        if tab == "controls":
            actions = self.app.content.all("action").values()
            usual_first = sorted(actions, key=lambda action: "/" in action.scope)  # then those of one mode
            rows += [partial(rebinding.Row, action=each) for each in usual_first]
        return rows

    def _count_pages(self, tab: str) -> int:
        return max(math.ceil(len(self._rows(tab)) / ROWS), 1)

    def _open(self, tab: str, page: int = 0) -> None:
        app, sheet, pages = self.app, self._sheet, self._count_pages(tab)
        self._tab, self._page = tab, page % pages
        self.focus = self._tabs[tab]
        self._mark.position = (TABS_X + 82, self.focus.position[1])
        for name, button in self._tabs.items():
            button.main = name == tab
        for widget in tuple(sheet.widgets):
            widget.detach()
        for place, row in enumerate(self._rows(tab)[self._page * ROWS :][:ROWS]):
            sheet.attach(row(app)).position = (0, TOP + STEP * place)
        if tab == "controls":
            sheet.attach(Button(app, phrase("Reset"), (120, FOOT + 4), partial(rebinding.reset, app), 170))
        self._arrows = {
            step: sheet.attach(IconButton(app, icon, (-124 + 60 * step, FOOT + 4), partial(self._leaf, step)))
            for step, icon in ((-1, "previous"), (1, "next"))
            if pages > 1
        }
        sheet.paint(self._paint_page, self._page, pages)

    def _paint_page(self, queue: RenderQueue, page: int, pages: int) -> None:
        if pages > 1:
            words = phrase("{page} / {pages}", page=page + 1, pages=pages)
            theme.words(queue, self.kit, words, (-124, FOOT + 4), color=theme.BROWN)

    def _leaf(self, step: int) -> None:
        self._open(self._tab, self._page + step)
        self.focus = self._arrows[step]

    def key(self, event: KeyEvent) -> bool:
        """The page keys go through every page of every tab."""
        if event.key not in ("pageup", "pagedown"):
            return super().key(event)
        leaves = [(tab, page) for tab in TABS for page in range(self._count_pages(tab))]
        step = 1 if event.key == "pagedown" else -1
        self._open(*leaves[(leaves.index((self._tab, self._page)) + step) % len(leaves)])
        self.app.audio.play("page")
        return True

    def drop(self, path: Path) -> bool:
        app = self.app
        try:
            names = [profile.name for profile in app.store.import_file(path)] if app.store else []
        except PvzError as error:
            app.notices.append(phrase("Nothing was imported: {reason}", reason=str(error)))
        else:
            news = phrase("Imported {players}", players=verbatim(", ".join(names)))
            app.notices.append(news if names else phrase("Imported. All its players were here already."))
            app.change_settings()
        return True
