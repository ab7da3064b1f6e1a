"""A level in play, and the ways into one."""

from collections.abc import Callable
from typing import Any

from pvz.core import Layer, Loading, Node, PvzError, RenderQueue
from pvz.game import App, Level, LevelWidget, Match, Run, SavedGame, Screen, World, level_loading, phrase
from pvz.game.ui import theme
from pvz.plugins.ui import campaign
from pvz.plugins.ui.level.bank import CardRack, is_murky
from pvz.plugins.ui.level.dock import Berth, Dock
from pvz.plugins.ui.level.messages import BEAT, COUNTDOWN


def enter(app: App, level: Level) -> None:
    """Carry on with the player's unfinished game of a level, or else begin it."""
    saved = app.profile.saved_game(level) if app.profile else None
    if not (saved and resume(app, saved)):
        campaign.by_way_of_interludes(app, "before", level, lambda: begin(app, level))


def begin(app: App, level: Level) -> bool:
    """False, with a notice, if the level needs what is not installed, as that of a saved game may."""
    try:
        app.content.check(level)
        if app.profile:
            level = app.profile.equip(app.content, level)
        world = World.start(app.content, level, app.new_seed())
    except PvzError as error:
        app.notices.append(phrase("This level cannot start: {reason}", reason=str(error)))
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


def _widgets_of(app: App, world: World) -> list[type[LevelWidget]]:
    wanted: list[type[LevelWidget]] = [
        each for each in app.content.all("widget").values() if each.wanted(world)
    ]
    replaced = {name for widget in wanted for name in widget.replaces}
    return sorted((each for each in wanted if each.id not in replaced), key=lambda each: each.order)


class Play(Screen):
    """With a `run`, it is a resumed game and opens `paused`. With a `step` or a `retry`, it is not saved."""

    id = "play"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        world = arguments["world"]
        widgets = Loading(*(widget.art_ahead(app, world) for widget in _widgets_of(app, world)))
        return Loading(
            level_loading(app.kit, world), Loading(theme.loading(app.kit), widgets, Run.preparation(world))
        )

    def __init__(
        self,
        app: App,
        world: World,
        run: Run | None = None,
        step: Callable[[], None] | None = None,
        countdown: bool = False,
        paused: bool = True,
        retry: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(app)
        resumed = run is not None
        if not (run or step or retry) and (player := app.player()):
            run = player.start(world)
        self.match = match = Match(app, world, run, step)
        match.retry = retry
        match.delay = BEAT * len(COUNTDOWN) if countdown else 0
        self._behind, self._before = Node(), self.add(Node())
        app.audio.music(world.stage.id)  # first, so that a widget may choose another
        rack, berths = None, []
        for widget in _widgets_of(app, world):
            made = widget(match)
            if made.dock:
                berths.append(Berth(made))
                # Like the cards, tools lie under the characters so as to hide no head, but out of any fog.
                beneath = made.dock == "tools" and not is_murky(world)
                self.attach(berths[-1], self._behind if beneath else self._before)
            else:
                self.attach(made, self._behind if made.behind else self)
            rack = made if isinstance(made, CardRack) else rack
        self.attach(Dock(app, rack, berths))
        if resumed and paused:
            app.push("pause", match=match, heading=phrase("Welcome back"))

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
        self._before.visible = camera.zoom == 1
        if self._before.visible:  # or the board would swell under the HUD
            self._behind.draw(queue, layer=Layer.WORLD)
        camera.board.draw(queue, layer=Layer.WORLD)
        super().draw(queue, layer=layer, z=z)

    def interrupt(self) -> None:
        if self.match.playable:
            self.app.push("pause", match=self.match)

    def leave(self) -> None:
        if self.match.run:
            self.match.run.close()
