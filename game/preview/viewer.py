"""The preview window: one character, which follows its files as they are edited."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from pvz.core import (
    Art,
    Event,
    KeyEvent,
    Loop,
    PointerEvent,
    Program,
    PvzError,
    Renderer,
    RenderQueue,
    ResizeEvent,
    Text,
)
from pvz.core.errors import warn
from pvz.core.files import noting_files
from pvz.game.preview.figure import FAINT, GOLD, GRASS, GROUND_LINE, INK, PANEL, WHITE_DOT, Box, Color, Figure
from pvz.game.scenes import FRAMES_A_SECOND, SCREEN
from pvz.game.view.kit import DRESSED

SIDEBAR, FOOTER, LINE = 190, 56, 22
STAGE = Box(SIDEBAR, 0, SCREEN[0] - SIDEBAR, SCREEN[1] - FOOTER)
BACKDROPS: tuple[Color, ...] = (GRASS, (0.16, 0.2, 0.33, 1), (1, 1, 1, 1), (0.5, 0.5, 0.5, 1))
ALARM: Color = (0.55, 0.1, 0.1, 0.94)
ZOOM = 3
FLAG_KEYS = "1234567890qwertyuiop"
KEYS = "Up, Down: clip    Space: pause    Left, Right: step    B: backdrop    Z: game size    Esc: quit"
POLL_SECONDS = 0.25
REST_SECONDS = 0.6  # before a clip that plays once starts again


class Viewer(Program):
    def __init__(self, renderer: Renderer, path: Path, clip: str | None, flags: Iterable[str] | None) -> None:
        super().__init__(renderer)
        self.figure: Figure | None = None
        self.error: str | None = None
        self.clip, self.flags = clip or "idle", set(DRESSED if flags is None else flags)
        self.seconds, self.paused = 0.0, False
        self._path, self._dot = path, renderer.images.add(WHITE_DOT)
        self._art = Art(renderer.images, renderer.scale)
        self._text = Text(self._art)
        self._backdrop, self._game_size = 0, False
        self._buttons: dict[Box, Callable[[], None]] = {}
        self._stamps: dict[Path, object] = {}
        self._since_poll = 0.0
        self._reload()
        if self.figure:
            self.figure.chosen(clip, flags)

    def run(self) -> None:
        self.renderer.set_title(f"{self._path.name} - pvz preview")
        self.renderer.platform.run(Loop(self))

    def handle(self, event: Event) -> None:
        match event:
            case KeyEvent("escape", True):
                self.quit()
            case ResizeEvent() if self._art.rescale(self.renderer.scale):
                self._reload()
            case PointerEvent("press", position):
                for box, act in self._buttons.items():
                    if box.holds(*position):
                        act()
            case KeyEvent(key, True) if self.figure:
                self._press(key, self.figure)

    def update(self, seconds: float) -> None:
        self.seconds += 0 if self.paused else seconds
        self._since_poll += seconds
        if self._since_poll >= POLL_SECONDS:
            self._since_poll = 0
            if any(_stamp(file) != stamp for file, stamp in self._stamps.items()):
                self._reload()

    def draw(self, queue: RenderQueue) -> None:
        STAGE.fill(queue, self._dot, BACKDROPS[self._backdrop])
        Box(0, 0, SIDEBAR, SCREEN[1]).fill(queue, self._dot, PANEL)
        Box(0, STAGE.height, SCREEN[0], FOOTER).fill(queue, self._dot, PANEL)
        self._text.draw(queue, KEYS, (SCREEN[0] / 2, SCREEN[1] - 22), size=13, color=FAINT, align="center")
        if self.figure:
            self._draw_figure(queue, self.figure)
            self._draw_lists(queue, self.figure)
        if self.error:
            words, width = self.error.replace(f"{self._path.parent}/", "")[:900], STAGE.width - 24
            STAGE._replace(height=self._text.measure(words, 15, width)[1] + 20).fill(queue, self._dot, ALARM)
            self._text.draw(queue, words, (STAGE.left + 12, 10), size=15, width=width)

    def _reload(self) -> None:
        # Stamps from before the reading notice a file that is saved again during it.
        before = {file: _stamp(file) for file in (self._path, *self._stamps)}
        with noting_files() as files:
            try:
                figure = Figure(self.renderer, self._path, 1 if self._game_size else ZOOM)
            except PvzError as error:
                self.error = str(error)
                warn(self.error)
            else:
                if self.figure:
                    self.figure.art.clear()
                self.figure, self.error = figure, None
                self._choose(self.clip if self.clip in figure.clips else "idle", self.seconds)
        self._stamps = {file: before.get(file, _stamp(file)) for file in files}

    def _press(self, key: str, figure: Figure) -> None:
        if key in ("up", "down"):
            names = list(figure.clips)
            self._choose(names[(names.index(self.clip) + (1 if key == "down" else -1)) % len(names)])
        elif key in ("left", "right"):
            self.paused = True
            self.seconds += (1 if key == "right" else -1) / FRAMES_A_SECOND
        elif key == "space":
            self.paused = not self.paused
        elif key == "b":
            self._backdrop = (self._backdrop + 1) % len(BACKDROPS)
        elif key == "z":
            self._game_size = not self._game_size
            self._reload()
        elif flag := dict(zip(FLAG_KEYS, figure.flags, strict=False)).get(key):
            self._switch(flag)

    def _switch(self, flag: str) -> None:
        self.flags ^= {flag}
        self._choose(self.clip, self.seconds)

    def _choose(self, clip: str, seconds: float = 0) -> None:
        assert self.figure
        self.clip, self.seconds = clip, seconds
        self._extent = self.figure.extent([clip], self.flags)

    def _draw_figure(self, queue: RenderQueue, figure: Figure) -> None:
        clip, extent = figure.clips[self.clip], self._extent
        seconds = min(self.seconds % (clip.seconds + (0 if clip.loop else REST_SECONDS)), clip.seconds)
        fitting = 0.85 * min(STAGE.width / extent.width, STAGE.height / extent.height)
        zoom = min(1 if self._game_size else ZOOM, fitting)
        x = STAGE.left + STAGE.width / 2 - (extent.left + extent.width / 2) * zoom
        y = STAGE.height / 2 - (extent.top + extent.height / 2) * zoom
        Box(STAGE.left, round(y), STAGE.width, 1).fill(queue, self._dot, GROUND_LINE)
        Box(round(x), 0, 1, STAGE.height).fill(queue, self._dot, GROUND_LINE)
        figure.draw(queue, self.clip, seconds, self.flags, (x, y), zoom)
        track = Box(SIDEBAR, STAGE.height + 12, STAGE.width - 16, 6)
        track.fill(queue, self._dot, FAINT)
        track._replace(width=track.width * seconds / clip.seconds).fill(queue, self._dot, GOLD)
        clock = f"{seconds:.2f} of {clip.seconds:.2f} s" + ", paused" * self.paused
        self._text.draw(queue, clock, (14, STAGE.height + 6), size=14, color=INK)

    def _draw_lists(self, queue: RenderQueue, figure: Figure) -> None:
        names = list(figure.clips)
        room = max(4, int(STAGE.height // LINE) - 3 - len(figure.flags))
        first = max(0, min(names.index(self.clip) - room // 2, len(names) - room))
        rows: list[tuple[str, bool, Callable[[], None] | None]] = [("Clips", False, None)]
        rows += [(name, name == self.clip, partial(self._choose, name)) for name in names[first:][:room]]
        rows += [("", False, None), ("Flags" if figure.flags else "", False, None)]
        for key, flag in zip(FLAG_KEYS.upper().ljust(len(figure.flags)), figure.flags, strict=False):
            rows.append((f"{key}  {flag}", flag in self.flags, partial(self._switch, flag)))
        self._buttons.clear()
        height = min(LINE, (STAGE.height - 8) / len(rows))
        for row, (label, lit, act) in enumerate(rows):
            box = Box(6, 8 + row * height, SIDEBAR - 12, height - 1)
            if act:
                self._buttons[box] = act
            if lit:
                box.fill(queue, self._dot, GOLD)
            color = PANEL if lit else INK if act else FAINT
            at, bounds = (14, box.top + box.height / 2), (0, 0, SIDEBAR - 6, STAGE.height)
            self._text.draw(queue, label, at, size=min(15, height), color=color, anchor=(0, 0.5), clip=bounds)


def _stamp(file: Path) -> object:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
