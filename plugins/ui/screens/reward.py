"""After a win: the prize, and the way on."""

from collections.abc import Callable
from functools import partial

from pvz.core import Burst, KeyEvent, Node, Particles, RenderQueue
from pvz.game import PARTICLES, App, Level, paint_stage
from pvz.game.ui import Backdrop, Button, theme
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
GIFT_HEADINGS = {"shop": "The shop is open!", "note": "They left a note", "trophy": "The lawn is yours!"}
SPOT = (400, 196)


class Reward(Backdrop):
    id = "reward"

    def __init__(self, app: App, level: Level, summary: tuple[str, str] | None = None) -> None:
        super().__init__(app)
        self._level, self._summary, self._opened = level, summary, app.now
        self._plant = app.content.plants.get(level.reward or "")
        self.scenery.paint(self._paint_scenery)
        self._rays, self._prize = self.add(Node(SPOT)), self.add(Node(SPOT))
        self._rays.paint(self._paint_rays)
        self.add(Node((400, 404))).paint(self._paint_words)
        self._confetti, self._shower = Particles(self.kit.art), self.add(Node())
        for burst in CONFETTI:
            self._confetti.emit(burst, SPOT, app.now + 0.15)
        onward = next((each for each in campaign.levels(app) if each.after == level.id), None)
        ways: list[tuple[str, Callable[[], object]]] = [("Main menu", lambda: app.show("title"))]
        ways += ((entry.label, partial(entry.action, app)) for entry in app.menu("reward"))
        if level.finale:
            ways = [("Good morning!", lambda: app.show("ending", level=level))]
        elif onward:
            ways.append(("Next level", lambda: enter(app, onward)))
        for place, (label, action) in enumerate(ways, 1):
            x = 400 + 224 * (place - (len(ways) + 1) / 2)
            self.focus = self.attach(Button(app, label, (x, 550), action, 210, main=place == len(ways)))
        app.audio.music("choose")

    def _paint_scenery(self, queue: RenderQueue) -> None:
        paint_stage(queue, self.kit, self.app.content.stages[self._level.stage])
        theme.veil(queue, self.kit, (0.24, 0.12, 0.48, 0.8))

    def _paint_rays(self, queue: RenderQueue) -> None:
        theme.piece(queue, self.app.close_up, "rays", scale=5, color=(1, 0.85, 0.45, 0.8))
        theme.piece(queue, self.kit, "glow", scale=3, color=(1, 0.95, 0.7, 0.8))

    def _paint_words(self, queue: RenderQueue) -> None:
        kit, level, plant = self.kit, self._level, self._plant
        if plant:
            heading, name, text = "A new plant!", plant.name, plant.about
        elif level.gift:
            heading = GIFT_HEADINGS.get(level.gift, "You found something!")
            name, text = f"{level.coins:,} coins" if level.coins else level.gift.capitalize(), level.note
        else:
            heading, text = self._summary or (
                "Level complete!",
                level.note or "Not one sleepwalker got past you.",
            )
            name = level.name or level.id
        theme.lettering(queue, kit, heading, (0, -350), 44, theme.GOLD)
        theme.panel(queue, kit, 180)
        theme.strip(queue, kit, "green", 270, (0, -88))
        theme.lettering(queue, kit, theme.shortened(kit, name, 26, 230), (0, -90), 26)
        theme.words(queue, kit, theme.shortened(kit, text, 20, 1550), (0, 4), 20, width=440)

    def update(self) -> None:
        now = self.app.now
        self._rays.rotation = now * 12
        self._prize.scale = theme.pop(now - self._opened - 0.1, 0.5)
        self._prize.paint(self._paint_prize, now if self._plant else 0)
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
            self.app.show("title")
        return event.key == "escape"
