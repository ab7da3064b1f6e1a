"""A level in play, and the ways into one."""

from collections.abc import Callable

from pvz.core import Layer, Node, PvzError, RenderQueue
from pvz.game import App, Level, LevelWidget, Match, Run, SavedGame, Screen, World
from pvz.plugins.ui.level.messages import BEAT, COUNTDOWN


def enter(app: App, level: Level) -> None:
    """Carry on with the player's unfinished game of a level, or else begin it."""
    saved = app.profile.saved_game(level) if app.profile else None
    if not (saved and resume(app, saved)):
        begin(app, level)


def begin(app: App, level: Level) -> bool:
    """False, with a notice, if the level needs what is not installed, as that of a saved game may."""
    try:
        app.content.check(level)
        if app.profile:
            level = app.profile.equip(app.content, level)
        world = World.start(app.content, level, app.new_seed())
    except PvzError as error:
        app.notices.append(f"This level cannot start: {error}")
        return False
    if "cards" in level.parts and len(app.content.offered(level)) > level.slots:
        app.show("chooser", level=level)
    else:
        app.show("play", world=world, countdown=True)
    return True


def resume(app: App, saved: SavedGame) -> bool:
    assert app.profile
    try:
        run = app.profile.resume(app.content, saved)
    except PvzError as error:
        app.notices.append(str(error))
        return False
    app.show("play", world=run.world, run=run)
    return True


class Play(Screen):
    """With a `run`, it is a resumed game and opens paused. With a `step`, it is not saved."""

    id = "play"

    def __init__(
        self,
        app: App,
        world: World,
        run: Run | None = None,
        step: Callable[[], None] | None = None,
        countdown: bool = False,
    ) -> None:
        super().__init__(app)
        resumed = run is not None
        if not (run or step) and (player := app.player()):
            run = player.start(world)
        self.match = match = Match(app, world, run, step)
        match.delay = BEAT * len(COUNTDOWN) if countdown else 0
        self._behind = Node()
        app.audio.music(world.stage.id)  # first, so that a widget may choose another
        widgets: list[type[LevelWidget]] = [
            widget for widget in app.content.all("widget").values() if widget.wanted(world)
        ]
        replaced = {name for widget in widgets for name in widget.replaces}
        for widget in sorted(widgets, key=lambda each: each.order):
            if widget.id not in replaced:
                made = widget(match)
                self.attach(made, self._behind if made.behind else self)
        if resumed:
            app.push("pause", match=match, heading="Welcome back")

    def update(self) -> None:
        running = self.app.screens[-1] is self and self.app.fade < 1
        self.match.advance(self.app.elapsed if running else 0)

    def repaint(self) -> None:
        super().repaint()
        self.match.view.repaint()
        self._behind.repaint()

    def draw(self, queue: RenderQueue, *, layer: int = Layer.UI, z: float = 0) -> None:
        camera = self.match.view.camera
        camera.scenery.draw(queue, layer=Layer.BACKGROUND)
        if camera.zoom == 1:  # the board would swell over it
            self._behind.draw(queue, layer=Layer.WORLD)
        camera.board.draw(queue, layer=Layer.WORLD)
        super().draw(queue, layer=layer, z=z)

    def interrupt(self) -> None:
        if self.match.playable:
            self.app.push("pause", match=self.match)

    def leave(self) -> None:
        if self.match.run:
            self.match.run.close()
