"""Marks on the ground: where the player aims a cannon, and where a thief is coming down."""

from pvz.core import KeyEvent, Loading, Node, RenderQueue
from pvz.game import COLUMNS, Aim, App, Depth, LevelWidget, Match, Plant, Point, World, cell_left
from pvz.plugins.ui.folders import ART

TARGET = ART.parents[1] / "stages" / "art" / "target.toml"
MARK_TICKS = 373  # from the order to fire until the shell lands


class Gunsight(LevelWidget):
    """One click takes a plant that can be aimed, and the next says where it fires."""

    id = "gunsight"
    order = 65

    @classmethod
    def art_ahead(cls, app: App, world: World) -> Loading:
        return app.kit.loading([TARGET])

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.gun: Plant | None = None
        self._marks: list[tuple[int, Point]] = []
        self._sight = self.add(Node())
        self.kit.load(TARGET)
        match.view.painters.append(self._paint_marks)

    def _loaded(self) -> list[Plant]:
        return [plant for plant in self.world.plants if plant.kind.can_aim(plant)]

    def _gun_at(self, point: Point) -> Plant | None:
        cell = self.world.stage.cell_at(*point)
        plants = self.world.plants_at(*cell) if cell else ()
        return next((plant for plant in plants if plant.kind.can_aim(plant)), None)

    def _landing(self, point: Point) -> Point | None:
        """The spot on the ground that a point of the screen stands for."""
        stage, x = self.world.stage, round(point[0])
        cell = stage.cell_at(min(x, cell_left(COLUMNS) - 1), point[1])
        return (x, stage.ground(cell[0], x) - 10) if cell else None

    def contains(self, point: Point) -> bool:
        match = self.match
        if not match.playable or match.held or match.digging or self.world.pickup_at(*point):
            return False
        return bool(self._landing(point) if self.gun else self._gun_at(point))

    def press(self, point: Point) -> None:
        contact = self.match.carrier = self.app.contact
        if not (contact and contact.touch and self.gun and not self._gun_at(point)):
            self.tap(point)

    def release(self, point: Point) -> None:
        """A finger fires as it lifts, so that it can slide to the spot. So does a drag from the plant."""
        contact = self.app.contact
        if (
            contact
            and (contact.touch or contact.dragged)
            and self._landing(point)
            and not self._gun_at(point)
        ):
            self.tap(point)

    def tap(self, point: Point) -> bool:
        gun, other = self.gun, self._gun_at(point)
        if gun and not other:
            self.match.act(Aim(gun.id, round(point[0]), round(point[1])))
        if gun or other:
            self._take(None if other is gun else other)
        return bool(gun or other)

    def _take(self, gun: Plant | None) -> None:
        self.gun = gun
        self.app.audio.play("card" if gun else "card_back")

    def perform(self, action: str) -> bool:
        if action != "aim" or not ((loaded := self._loaded()) and self.match.playable):
            return False
        self.match.take_up()
        self._take(loaded[(loaded.index(self.gun) + 1) % len(loaded) if self.gun in loaded else 0])
        return True

    def key(self, event: KeyEvent) -> bool:
        if event.key != "escape" or not self.gun:
            return False
        self._take(None)
        return True

    def update(self) -> None:
        match, world, gun = self.match, self.world, self.gun
        if gun and (gun.gone or not gun.kind.can_aim(gun) or match.held or match.digging or world.outcome):
            self.gun = None
        if any(event.name == "aimed" for event in match.events):
            orders = [(tick, move) for tick, move in world.history[-50:] if isinstance(move, Aim)]
            self._marks = [(tick, spot) for tick, move in orders if (spot := self._landing((move.x, move.y)))]
        lifted = self.app.device == "touch" and match.carrier not in self.app.contacts
        spot = self._landing(match.aim) if self.gun and not lifted else None
        self._sight.visible = spot is not None
        if spot:
            self._sight.position = spot
            self._sight.scale = 2 if self.app.device == "touch" else 1  # wider than the finger
            self._sight.paint(self._paint_sight, self.app.now)

    def _paint_sight(self, queue: RenderQueue, now: float) -> None:
        self.kit.figure(queue, TARGET, seconds=now, scale=1.3)

    def _paint_marks(self, queue: RenderQueue, now: float) -> None:
        world, stage = self.world, self.world.stage
        spots = [(*spot, 1.0, Depth.GROUND) for tick, spot in self._marks if world.tick < tick + MARK_TICKS]
        for zombie in world.zombies:
            if zombie.action == "drop" and zombie.y < 0:
                x = zombie.position(stage)[0]
                spots.append((x, stage.ground(zombie.row, int(x)) - 30, 0.85, Depth.OVERHEAD))
        for gun in self._loaded() if self.match.playable else ():
            x, y = gun.position(stage)
            spots.append((x + 44, y - 48, 0.75 if gun is self.gun else 0.45, Depth.OVERHEAD))
        if spots:
            xs, ys, sizes, depths = map(list, zip(*spots, strict=True))
            places = list(zip(xs, ys, strict=True))
            self.kit.puppets.draw(queue, self.kit.clip(TARGET, "idle"), now, places, scale=sizes, z=depths)
