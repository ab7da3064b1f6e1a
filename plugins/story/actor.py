"""One side of a cutscene's stage, and whoever stands there."""

from pathlib import Path

from pvz.core import Node, RenderQueue
from pvz.game import App, Box, Kind, Widget
from pvz.game.ui import theme
from pvz.plugins.story.script import Speaker

SPEAKER_SCALE, EXHIBIT_SCALE = 1.28, 2  # at most
LISTENING = (0.8, 0.78, 0.88, 1)


class Actor(Widget):
    """Its position is on the floor of its `room`."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.room: Box = (0, 0, 0, 0)
        self.part: Speaker | Kind | None = None
        self.mood, self.talking, self.listening = "calm", False, False
        self._met: set[Path] = set()
        self._came, self._entrance = 0.0, 0.0
        self._figure = self.add(Node())

    def play(self, part: Speaker | Kind | None) -> None:
        """A rig's own entrance is kept for the first time that it comes on."""
        if part and part is not self.part:
            entrance = self.app.close_up.puppets.durations(part.art).get("enter", 0)
            is_first = isinstance(part, Speaker) and part.art not in self._met
            self._came, self._entrance = self.app.now, entrance if is_first else 0
            self._met.add(part.art)
        self.part = part

    def update(self) -> None:
        self.visible = self.part is not None
        if not self.part:
            return
        still, age = self.app.gentle, self.app.now - self._came
        self.scale = 1 if still or self._entrance else 0.5 + 0.5 * theme.pop(age)
        wanted = ["enter"] if age < self._entrance and not still else []
        wanted += [f"{self.mood}_talk", "talk"] if self.talking and not still else []
        clips = self.app.close_up.puppets.durations(self.part.art)
        clip = next((each for each in (*wanted, self.mood) if each in clips), "idle")
        self._figure.paint(
            self._paint, self.part, self.room, clip, self.mood, self.listening, age * (not still)
        )

    def _paint(
        self, queue: RenderQueue, part: Speaker | Kind, room: Box, clip: str, mood: str, dim: bool, age: float
    ) -> None:
        kit, (left, top, right, _) = self.app.close_up, room
        if isinstance(part, Speaker):
            color = LISTENING if dim else (1, 1, 1, 1)
            theme.portrait(queue, kit, part.art, room, SPEAKER_SCALE, age, clip, (mood,), color=color)
        else:
            theme.piece(queue, kit, "glow", (0, top * 0.45), scale=3.4, color=(1, 0.95, 0.7, 0.6))
            box, flags = (left, top, right, top * 0.24), theme.outfit(part)
            theme.portrait(queue, kit, part.art, box, EXHIBIT_SCALE, age, flags=flags)
