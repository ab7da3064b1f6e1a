"""What lies over every screen."""

from pvz.core import RenderQueue
from pvz.game import App, Box, Match, Overlay, Widget, phrase, verbatim
from pvz.game.ui import theme
from pvz.plugins.ui.screens.play import Play
from pvz.plugins.ui.screens.replay import Replay

TOOLTIP_DELAY = 0.55
LONGEST_NOTICE = 14  # seconds
READ_A_SECOND = 115  # units of a line; a count of letters would hurry a reader of Chinese


class FocusMark(Overlay):
    id = "focus_mark"
    order = 10

    def update(self) -> None:
        focus = self.app.screens[-1].focus
        self.visible = bool(self.app.keyboard and focus and focus.area and focus.visible)
        if self.visible and focus:
            left, top, right, bottom = map(round, focus.area_on_screen())
            self.paint(self._paint, (left - 2, top - 2, right + 2, bottom + 2), self.app.layout.zoom)

    def _paint(self, queue: RenderQueue, box: Box, zoom: float) -> None:
        theme.corners(queue, self.kit, box, min(1.5 * zoom, (box[3] - box[1]) / 34))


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
        reading = next((each.widget for each in app.contacts if each.reading), None)
        subject = reading or subject
        self.visible = bool(
            subject and subject.tooltip and (reading or app.now > self._since + TOOLTIP_DELAY)
        )
        if self.visible and subject:
            self.scale = zoom = app.layout.zoom
            area, safe = (
                [round(edge / zoom) for edge in box] for box in (subject.area_on_screen(), app.layout.safe)
            )
            key = app.hint(subject.shortcut)
            self.paint(self._paint, subject.tooltip, key, tuple(area), tuple(safe), reading is not None)

    def _paint(self, queue: RenderQueue, text: str, key: str, area: Box, safe: Box, held: bool) -> None:
        kit = self.kit
        heading, _, body = map(verbatim, kit.say(text).partition("\n"))
        heading = phrase("{action} ({key})", action=heading, key=key) if key else heading
        width = (
            self.WIDTH if body else min(kit.text.measure(heading, theme.SMALL)[0] + 30, safe[2] - safe[0] - 8)
        )
        lines = min(kit.text.measure(body, theme.SMALL, width - 28)[1], 6 * theme.LINE) if body else 0
        half = (lines + (42 if body else 32)) / 2
        x = round(min(max((area[0] + area[2]) / 2, safe[0] + width / 2 + 4), safe[2] - width / 2 - 4))
        y = round(area[3] + half + 6)
        # A hand hides what is below its finger.
        if y + half > safe[3] or (held and area[1] - 2 * half - 6 >= safe[1]):
            y = round(max(area[1] - half - 6, safe[1] + half))
        theme.paper(queue, kit, width, 2 * half, (x, y))
        color = theme.GREEN if body else theme.INK
        theme.label(queue, kit, heading, (x, y - lines / 2 - 2), width - 28, theme.SMALL, color)
        if body:
            theme.paragraph(queue, kit, body, (x, y + 8), (width - 28, lines))


class Notices(Overlay):
    """Trouble that the player should know of, such as a full disk. In a level, it is the hint for a while."""

    id = "notices"
    order = 30

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._text, self._until = "", -1.0
        self._lent: tuple[Match, str] | None = None  # the level that shows it, and its own hint

    def update(self) -> None:
        app, screen = self.app, self.app.screens[-1]
        match = screen.match if isinstance(screen, Play) and screen.match.playable else None
        if self._lent and (app.now > self._until or match is not self._lent[0]):
            (lender, hint), self._lent = self._lent, None
            lender.hint = hint if lender.hint == self._text else lender.hint
        if app.notices and app.now > self._until and not app.fade:
            notice = self.kit.say(app.notices.pop(0))
            self._text = verbatim(notice[:1].upper() + notice[1:600])
            seconds = min(
                2 + self.kit.text.measure(self._text, theme.SMALL)[0] / READ_A_SECOND, LONGEST_NOTICE
            )
            self._until = app.now + seconds
            app.wake(seconds + 0.2)
        if match and not self._lent and app.now <= self._until:
            self._lent, match.hint = (match, match.hint), self._text
        self.visible = app.now <= self._until and not match
        if self.visible:
            floor = screen.bar.top if isinstance(screen, Replay) else app.layout.point(0.5, 1)
            self.position, self.scale = floor, app.layout.zoom
            self.paint(self._paint, self._text, min(app.layout.size[0], 800) - 50)

    def _paint(self, queue: RenderQueue, text: str, room: float) -> None:
        width, height = self.kit.text.measure(text, theme.SMALL, room)
        height = min(height, 4 * theme.LINE)
        theme.paper(queue, self.kit, width + 34, height + 16, (0, -10 - height / 2))
        theme.paragraph(queue, self.kit, text, (0, -11 - height / 2), (room, height), color=theme.BROWN)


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
