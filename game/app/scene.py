"""Shows a world with its whole interface, but with no window, player, sound or saves."""

from collections.abc import Callable

from pvz.core import Renderer, RenderQueue
from pvz.game.app.application import App
from pvz.game.audio.system import Audio
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.level import Level
from pvz.game.rules.world import World
from pvz.game.scenes import Painter, Scene


def watch_world(renderer: Renderer, world: World, step: Callable[[], None] | None = None) -> Painter:
    """A scene's painter. `step` is called for each tick in place of `world.step`."""
    app = App(renderer, world.content, Audio(world.content))
    app.show("play", world=world, step=step)

    def paint(queue: RenderQueue, seconds: float) -> None:
        app._update(seconds - app.now)
        app.draw(queue)

    return paint


def level_scene(level: Level, seed: int = 0) -> Scene:
    """A level that nobody plays."""

    def start(renderer: Renderer, content: Catalogue) -> Painter:
        return watch_world(renderer, World.start(content, level, seed))

    return Scene(level.id, level.name, start)
