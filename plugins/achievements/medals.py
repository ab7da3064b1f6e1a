"""Paints a medal, and the emblems that go on one."""

from collections.abc import Callable
from pathlib import Path

from pvz.core import Node, RenderQueue
from pvz.game import Achievement, App, Point
from pvz.game.ui import theme

ART = Path(__file__).parent / "art" / "medals.svg"

Emblem = Callable[[RenderQueue, App], None]


def paint_medal(queue: RenderQueue, app: App, achievement: Achievement, at: Point) -> None:
    medal = Node(at)
    medal.paint(app.kit.picture, ART, "medal")
    medal.add(Node()).paint(achievement.emblem, app)
    medal.draw(queue)


def drawn(group: str) -> Emblem:
    return lambda queue, app: app.kit.picture(queue, ART, group)


def starring(plant: str, mark: str = "") -> Emblem:
    """A plant's portrait, under a group of the medals' art."""

    def paint(queue: RenderQueue, app: App) -> None:
        if kind := app.content.plants.get(plant):
            theme.portrait(queue, app.kit, kind.art, (-21, -21, 21, 18), 0.6)
        if mark:
            app.kit.picture(queue, ART, mark)

    return paint
