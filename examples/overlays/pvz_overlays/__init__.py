"""Two pieces of interface: health bars in every level, and a stopwatch over every screen."""

from pathlib import Path

from pvz.core import KeyEvent, Registry, RenderQueue, hookimpl
from pvz.game import LevelWidget, Overlay, Zombie

BAR = Path(__file__).parent / "art" / "bar.svg"


def health(zombie: Zombie) -> float:
    kind = zombie.kind
    return (zombie.body + zombie.helmet + zombie.shield) / (kind.body + kind.helmet + kind.shield)


class HealthBars(LevelWidget):
    """H shows and hides them."""

    id = "health_bars"
    order = 5  # under the seed cards
    showing = True  # not `visible`, since a hidden widget gets no keys

    def update(self) -> None:
        hurt = [zombie for zombie in self.world.zombies if self.showing and health(zombie) < 1]
        # `paint` calls its function again only when the arguments differ from the last frame's.
        self.paint(self._paint, tuple((*each.position(self.world.stage), health(each)) for each in hurt))

    def _paint(self, queue: RenderQueue, bars: tuple[tuple[float, float, float], ...]) -> None:
        for x, y, left in bars:
            self.kit.picture(queue, BAR, "frame", (x, y + 8))
            color = (min(2 - 2 * left, 1), min(2 * left, 0.9), 0.3, 1)
            self.kit.picture(queue, BAR, "fill", (x - 20, y + 8), scale=(left, 1), color=color)

    def key(self, event: KeyEvent) -> bool:
        if event.key == "h":
            self.showing = not self.showing
        return event.key == "h"


class Stopwatch(Overlay):
    id = "stopwatch"

    def update(self) -> None:
        self.paint(self._paint, int(self.app.now))

    def _paint(self, queue: RenderQueue, seconds: int) -> None:
        time = f"{seconds // 60}:{seconds % 60:02}"
        self.kit.text.draw(queue, time, (8, 576), size=15, color=(1, 1, 1, 1), outline=(0.16, 0.1, 0.21, 1))


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    registry.add(HealthBars)
    registry.add(Stopwatch)
