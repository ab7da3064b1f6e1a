"""What lies over every screen."""

from pvz.core import RenderQueue
from pvz.game import SCREEN, App, Overlay, Widget, phrase
from pvz.game.ui import theme

TOOLTIP_DELAY = 0.55
NOTICE_SECONDS = 6


class FocusMark(Overlay):
    id = "focus_mark"
    order = 10

    def update(self) -> None:
        focus = self.app.screens[-1].focus
        self.visible = bool(self.app.keyboard and focus and focus.area and focus.visible)
        if self.visible and focus:
            left, top, right, bottom = map(round, focus.area_on_screen())
            self.paint(theme.corners, self.kit, (left - 3, top - 3, right + 3, bottom + 3))


class Tooltip(Overlay):
    id = "tooltip"
    order = 20
    WIDTH = 350

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._subject: Widget | None = None
        self._since = 0.0

    def update(self) -> None:
        app, subject = self.app, self.app.pointed
        if subject is not self._subject or app.pressed:
            self._subject, self._since = subject, app.now
        self.visible = bool(subject and subject.tooltip and app.now > self._since + TOOLTIP_DELAY)
        if self.visible and subject:
            self.paint(self._paint, subject.tooltip, subject.on_screen(), subject.area or (0, 0, 0, 0))

    def _paint(self, queue: RenderQueue, text: str, at: tuple[float, float], area: tuple[float, ...]) -> None:
        kit, (heading, _, body) = self.kit, text.partition("\n")
        width, half = (self.WIDTH, 48) if body else (kit.text.measure(heading, theme.SMALL)[0] + 30, 16)
        x = round(min(max(at[0], width / 2 + 4), SCREEN[0] - width / 2 - 4))
        y = round(at[1] + area[3] + half + 8)
        if y + half > SCREEN[1]:
            y = round(at[1] + area[1] - half - 8)
        theme.strip(queue, kit, "sheet" if body else "slip", width, (x, y))
        theme.words(
            queue, kit, heading, (x, y - 33 if body else y - 1), color=theme.GREEN if body else theme.INK
        )
        theme.words(
            queue,
            kit,
            theme.shortened(kit, body, theme.SMALL, 2.7 * width - 80),
            (x, y + 7),
            width=width - 28,
        )


class Notices(Overlay):
    """Trouble that the player should know of, such as a full disk."""

    id = "notices"
    order = 30

    def __init__(self, app: App) -> None:
        super().__init__(app, (theme.CENTRE[0], 520))
        self._until = -1.0

    def update(self) -> None:
        app = self.app
        if app.notices and app.now > self._until:
            self.paint(self._paint, app.notices.pop(0))
            self._until = app.now + NOTICE_SECONDS
            app.wake(NOTICE_SECONDS + 0.2)
        self.visible = app.now <= self._until

    def _paint(self, queue: RenderQueue, notice: str) -> None:
        text = notice[:1].upper() + notice[1:360]
        long = self.kit.text.measure(text, theme.SMALL)[0] > 720 or "\n" in text
        theme.strip(queue, self.kit, "sheet" if long else "slip", 760)
        theme.words(queue, self.kit, text, (0, -2), color=theme.BROWN, width=725)


class Fade(Overlay):
    id = "fade"
    order = 40

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.paint(theme.veil, self.kit, (0.07, 0.04, 0.1, 1))

    def update(self) -> None:
        self.opacity = self.app.fade


class Progress(Overlay):
    """The bar that fills while a screen loads. It is made of plain colour, which needs no loading itself."""

    id = "progress"
    order = 45
    LENGTH = 360

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._waited = 0.0

    def update(self) -> None:
        progress = self.app.progress
        self._waited = 0 if progress is None else self._waited + self.app.elapsed
        self.visible = self._waited > 0.15  # it would only flicker
        if self.visible and progress is not None:
            self.position, self.scale = self.app.layout.point(0.5, 0.5), self.app.layout.zoom
            self.paint(self._paint, round(progress * self.LENGTH))

    def _paint(self, queue: RenderQueue, filled: int) -> None:
        half, sap = self.LENGTH / 2, (0.66, 0.93, 0.35, 1)
        for rim, right, color in ((7, half, theme.INK), (5, half, theme.BROWN), (0, half, theme.INK)):
            theme.block(queue, self.kit, (-half - rim, -8 - rim, right + rim, 8 + rim), color)
        theme.block(queue, self.kit, (-half, -8, filled - half, 8), sap)
        theme.lettering(queue, self.kit, phrase("Loading"), (0, -38))
