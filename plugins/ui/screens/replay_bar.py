"""The controls of a replay. As a video's do, they lie over the picture and go away when left alone."""

from collections.abc import Callable
from functools import partial

from pvz.core import RenderQueue
from pvz.game import App, Layout, Playback, Point, Widget, phrase
from pvz.game.ui import IconButton, theme
from pvz.plugins.ui.level.dock import LAWN_BOTTOM, LINE
from pvz.plugins.ui.level.rack import MOWERS_LEFT

WIDTH, HEIGHT = 640, 80
WORDS_Y, BUTTONS_Y = -23, 12
SHOWN_SECONDS = 4
BUTTONS = (
    ("previous", "left", phrase("Slower"), -290),
    ("fast", "right", phrase("Faster"), -246),
    ("seedling", "aim", phrase("Take over from here, for practice"), 246),
    ("export", "shovel", phrase("Export to a file"), 290),
)


def icon_button(app: App, icon: str, action: str, words: str, at: Point) -> IconButton:
    button = IconButton(app, icon, at, partial(app.perform, action), words)
    button.shortcut, button.focusable = action, False
    return button


class Timeline(Widget):
    """A groove whose knob is dragged to a moment. The jump comes on letting go, since it may take a while."""

    id = "replay_timeline"
    LENGTH = 410
    area = (-LENGTH / 2 - 14, -22, LENGTH / 2 + 14, 22)

    def __init__(self, app: App, playback: Playback, scrub: Callable[[int], None]) -> None:
        super().__init__(app, (0, BUTTONS_Y))
        self._playback, self._scrub, self._dragged = playback, scrub, 0.0

    def update(self) -> None:
        played = min(self._playback.world.tick / max(self._playback.ticks, 1), 1)
        self.paint(self._paint, round((self._dragged if self.app.pressed is self else played) * self.LENGTH))

    def _paint(self, queue: RenderQueue, filled: int) -> None:
        theme.groove(queue, self.kit, -self.LENGTH / 2, self.LENGTH, filled)
        theme.piece(queue, self.kit, "knob", (filled - self.LENGTH / 2, 0))

    def press(self, point: Point) -> None:
        self.drag(point)

    def drag(self, point: Point) -> None:
        self._dragged = min(max(self.to_local(point)[0] / self.LENGTH + 0.5, 0), 1)

    def release(self, point: Point) -> None:
        self.drag(point)
        self._scrub(round(self._dragged * self._playback.ticks))


class ReplayBar(Widget):
    def __init__(
        self, app: App, playback: Playback, status: Callable[[], str], scrub: Callable[[int], None]
    ) -> None:
        super().__init__(app)
        self._playback, self._status = playback, status
        self._seen: object = None
        self.attach(Timeline(app, playback, scrub))
        for icon, action, words, x in BUTTONS:
            self.attach(icon_button(app, icon, action, words, (x, BUTTONS_Y)))
        self.show()

    @property
    def top(self) -> Point:
        """The middle of its upper edge."""
        return self.position[0], round(self.position[1] - HEIGHT / 2 * self.app.layout.zoom)

    def show(self) -> None:
        self._until = self.app.now + SHOWN_SECONDS
        self.app.wake(SHOWN_SECONDS + 1)

    def arrange(self, layout: Layout) -> None:
        _, _, right, bottom = layout.safe
        half = WIDTH / 2 * layout.zoom
        # Clear of a column of cards, and of the status line.
        x = min(max(theme.CENTRE[0], MOWERS_LEFT + half), right - half)
        floor = max(bottom - LINE * layout.zoom, min(bottom, LAWN_BOTTOM))
        self.position = round(x), round(floor - HEIGHT / 2 * layout.zoom)
        self.scale = layout.zoom
        self.show()

    def update(self) -> None:
        app = self.app
        if app.pressed or (app.pointer, self._playback.finished) != self._seen:
            self._seen = app.pointer, self._playback.finished
            self.show()
        wanted = app.now < self._until or app.hovered in self.widgets
        self.opacity = theme.approach(self.opacity, wanted, app.elapsed)
        self.visible = self.opacity > 0
        keys = ""
        if app.device != "touch":
            names = {action: app.hint(action) for action in ("previous_card", "next_card", "again")}
            keys = phrase("{previous_card}, {next_card}: 10 seconds. {again}: again.", **names)
        self.paint(self._paint, self._status(), keys)

    def _paint(self, queue: RenderQueue, status: str, keys: str) -> None:
        theme.paper(queue, self.kit, WIDTH, HEIGHT)
        edge = WIDTH / 2 - 16
        theme.label(queue, self.kit, status, (-edge, WORDS_Y), edge - 8, theme.SMALL, side=0)
        theme.label(queue, self.kit, keys, (edge, WORDS_Y), edge, theme.SMALL, theme.BROWN, side=1)
