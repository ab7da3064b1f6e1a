"""After a win: the prize, and the way on."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pvz.core import Burst, KeyEvent, Loading, Node, Particles, RenderQueue
from pvz.game import PARTICLES, App, Level, mode_of, paint_stage, phrase, plural
from pvz.game.ui import Button, Note, Page, theme
from pvz.plugins.ui import campaign
from pvz.plugins.ui.level.outcome import GIFTS
from pvz.plugins.ui.screens.play import enter

CONFETTI = [
    Burst(
        PARTICLES, group, 22, (1.6, 3), (220, 760), (190, 350), gravity=130, drag=2, spin=(-240, 240),
        scale=(0.7, 1.4), color=color,
    )
    for group, color in (("leaf", (0.5, 0.9, 0.4, 1)), ("star", theme.GOLD), ("leaf", (1, 0.6, 0.7, 1)))
]  # fmt: skip
GIFT_HEADINGS = {
    "shop": phrase("The shop is open!"),
    "note": phrase("They left a note"),
    "trophy": phrase("The lawn is yours!"),
}


def _is_note(level: Level) -> bool:
    """Whether a note is all that there is to show."""
    return level.gift == "note" and bool(level.note) and not (level.reward or level.coins)


class Reward(Page):
    id = "reward"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        kit, level = app.kit, arguments["level"]
        plant = app.content.plants.get(level.reward or "")
        return Loading(
            kit.scenery(app.content.stages[level.stage].art).loading(kit.view),
            Loading(theme.loading(kit), kit.art.loading(PARTICLES, "leaf")),
            app.close_up.interface_art.loading(theme.PIECES, "rays"),
            app.close_up.loading((plant.art, plant.art_behind) if plant else ()),
            Note.loading(app) if _is_note(level) else Loading(),
        )

    def __init__(self, app: App, level: Level, summary: tuple[str, str] | None = None) -> None:
        super().__init__(app)
        self._level, self._summary, self._opened = level, summary, app.now
        self._plant = app.content.plants.get(level.reward or "")
        self.scenery.paint(self._paint_scenery)
        self._confetti = Particles(self.kit.art)
        for burst in () if app.gentle or _is_note(level) else CONFETTI:
            self._confetti.emit(burst, (0, 0), app.now + 0.15)
        app.audio.music("choose")

    def _ways_on(self) -> list[tuple[str, Callable[[], object]]]:
        app, level, mode = self.app, self._level, mode_of(self.app.content, self._level)
        if level.finale:
            return [(phrase("Good morning!"), lambda: app.show("ending", level=level))]
        ways: list[tuple[str, Callable[[], object]]] = [(phrase("Main menu"), self.back)]
        ways += ((entry.label, partial(entry.action, app)) for entry in app.menu("reward"))
        ahead = [each for each in campaign.levels(app) if mode_of(app.content, each) is mode]
        if mode:
            later = ahead[ahead.index(level) + 1 :] if level in ahead else ahead
            ahead = [each for each in later if not (mode.lock(app, each) or mode.is_won(app, each))]
            ways.append((phrase("Levels"), lambda: app.show("levels", at=level)))
        if onward := next((each for each in ahead if mode or each.after == level.id), None):
            ways.append((phrase("Next level"), lambda: enter(app, onward)))
        return ways

    def build(self, width: float, height: float) -> None:
        """The prize stands over its words or, where there is little height, beside them."""
        sheet, low = self.sheet, height < 580
        spot, words, wide = ((-215, 0), (105, 16), 420) if low else ((0, -104), (0, 104), theme.PANEL_WIDTH)
        top, bottom = (-148, 152) if low else (-246, 250)
        self._size = 1 / self.app.layout.zoom  # it is drawn from art that is not magnified
        self._rays, self._prize = sheet.add(Node(spot, scale=self._size)), sheet.add(Node(spot))
        self._rays.paint(self._paint_rays)
        heading, name, text = self._words()
        sheet.add(Node()).paint(theme.label, self.kit, heading, (0, top), 640, 44, theme.GOLD, 0.5, True)
        if _is_note(self._level):
            self._prize.visible, self._rays.position = False, (0, 0)
            sheet.add(Note(self.app, text, (0, 4), (width - 24, bottom - top - 48)))
        else:
            sheet.add(Node(words)).paint(self._paint_words, name, text, wide)
        self._shower, ways = sheet.add(Node(spot, scale=self._size)), self._ways_on()
        step = min(224, width // len(ways))
        for place, (label, action) in enumerate(ways, 1):
            at = step * (place - (len(ways) + 1) / 2), bottom
            self.focus = sheet.attach(Button(self.app, label, at, action, step - 14, place == len(ways)))

    def _paint_scenery(self, queue: RenderQueue) -> None:
        paint_stage(queue, self.kit, self.app.content.stages[self._level.stage])
        theme.veil(queue, self.kit, (0.24, 0.12, 0.48, 0.8))

    def _paint_rays(self, queue: RenderQueue) -> None:
        theme.piece(queue, self.app.close_up, "rays", scale=5, color=(1, 0.85, 0.45, 0.8))
        theme.piece(queue, self.kit, "glow", scale=3, color=(1, 0.95, 0.7, 0.8))

    def _words(self) -> tuple[str, str, str]:
        """A heading, the prize's name, and what there is to say of it."""
        level, plant = self._level, self._plant
        if plant:
            return phrase("A new plant!"), plant.name, plant.about
        if level.gift:
            coins = plural("{count} coin", "{count} coins", level.coins)
            heading = GIFT_HEADINGS.get(level.gift, phrase("You found something!"))
            return heading, coins if level.coins else level.gift.capitalize(), level.note
        usual = phrase("Level complete!"), level.note or phrase("Not one sleepwalker got past you.")
        heading, text = self._summary or usual
        return heading, level.name or level.id, text

    def _paint_words(self, queue: RenderQueue, name: str, text: str, width: float) -> None:
        theme.panel(queue, self.kit, 180, width)
        theme.strip(queue, self.kit, "green", 290, (0, -88))
        theme.label(queue, self.kit, name, (0, -90), 246, 26, theme.CREAM, outlined=True)
        theme.paragraph(queue, self.kit, text, (0, 2), (width - 64, 126), 20)

    def update(self) -> None:
        now = self.app.now
        self._rays.rotation = self.app.ambient * 12
        self._prize.scale = self._size * (1 if self.app.gentle else theme.pop(now - self._opened - 0.1, 0.5))
        self._prize.paint(self._paint_prize, self.app.ambient if self._plant else 0)
        self._shower.paint(self._confetti.draw, now if len(self._confetti) else 0)

    def _paint_prize(self, queue: RenderQueue, now: float) -> None:
        kit, gift = self.app.close_up, self._level.gift
        if self._plant:
            theme.portrait(
                queue, kit, self._plant.art, (-150, -110, 150, 76), 2, now, behind=self._plant.art_behind
            )
        else:
            theme.piece(queue, kit, gift if gift in GIFTS else "trophy", scale=2)

    def key(self, event: KeyEvent) -> bool:
        if event.key == "escape" and "mouse" not in event.modifiers:
            self.back()
        return event.key == "escape"
