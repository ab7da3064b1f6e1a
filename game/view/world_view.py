"""One view for every world. An entity's kind gives the rig, its action the clip, its state the tint."""

from collections.abc import Callable, Iterable

from pvz.core import RenderQueue
from pvz.game.rules.entity import SCREEN_RIGHT, TICKS_PER_SECOND, Entity, Kind
from pvz.game.rules.events import Event
from pvz.game.rules.obstacle import Obstacle
from pvz.game.rules.world import World
from pvz.game.rules.zombie import Zombie
from pvz.game.view.camera import Camera
from pvz.game.view.cast import PLAIN, Cast, Style, tilt
from pvz.game.view.depth import Depth
from pvz.game.view.effects import Effects
from pvz.game.view.garden import SLOT_DEPTHS, Garden, cell_depth
from pvz.game.view.horde import LEAP, Horde
from pvz.game.view.kit import Kit
from pvz.game.view.looks import Looks
from pvz.game.view.preload import level_loading
from pvz.game.view.scenery import paint_hedge, paint_stage
from pvz.game.view.street import ARRIVED, remoteness, shot_opacity

FADE_TICKS = 40


class WorldView:
    """Shows the world part of the way from its previous tick to its present one."""

    def __init__(self, kit: Kit, world: World) -> None:
        self.camera = Camera()  # through which the board is seen
        self.gentle = False  # fainter flashes and no shaking
        # Each draws among the characters, at any `Depth`. It is given the seconds of the game's clock.
        self.painters: list[Callable[[RenderQueue, float], None]] = []
        self._kit, self._world, self._looks = kit, world, Looks(kit)
        self._garden, self._horde = Garden(world, self._looks), Horde(kit, world, self._looks)
        self._effects = Effects(kit, world.content.all("effect"), world.stage, world.seed)
        self._before: dict[int, tuple[float, float]] = {}
        self._girths: dict[Kind, float] = {}
        self._loaded_for: object = None
        # A zombie that covers every row would hide the shots that hit it, so these are drawn over it.
        self._has_wide = any("wide" in zombie.kind.traits for zombie in world.zombies)
        self._load_art()
        self._fit()

    def _load_art(self) -> None:
        """Once, and again whenever a new round brings other zombies or other cards."""
        world = self._world
        wanted = world.progress.coming, [card.id for card in world.cards if not card.single_use]
        if wanted != self._loaded_for:
            self._loaded_for = wanted
            level_loading(self._kit, world).finish()

    def _fit(self) -> None:
        """The street ends at the edge of the view or, in a narrower picture, at the hedge."""
        self._opening = self._kit.scenery(self._world.stage.art).bounds
        self._horde.street = min(self._kit.view[2], self._opening[2]) - SCREEN_RIGHT

    def dress(self, *flags: str) -> None:
        """Show every zombie with these flags of its rig besides its own. The rules know nothing of it."""
        self._horde.flags = flags
        self.camera.board.repaint()

    def remember(self) -> None:
        """Note where things are. Call it just before the last tick of a frame."""
        world, stage = self._world, self._world.stage
        moving = *world.projectiles, *world.pickups, *[each for each in world.mowers if each.action != "idle"]
        self._before = {each.id: each.position(stage) for each in moving}
        self._horde.remember()

    def show(self, events: Iterable[Event]) -> None:
        for event in events:
            kind = event.subject.kind if self._has_wide and event.subject else None
            overhead = bool(kind and (kind.sort == "projectile" or "wide" in kind.traits))
            self._effects.show(event, overhead, self._horde.street and self._lag_at(event.subject))
            if event.data.get("shake") and not self.gentle:
                self.camera.shake(event.data["shake"], event.tick / TICKS_PER_SECOND)

    def _lag_at(self, subject: Entity | None) -> float:
        """A zombie that is still crossing the street takes its effects along, and those of its hits."""
        if subject and subject.kind.sort == "projectile" and subject.x > ARRIVED:
            lane, x = self._world.lanes[subject.row], subject.x
            subject = min(lane, key=lambda zombie: abs(zombie.left - x), default=None)
        return self._horde.lag(subject) if isinstance(subject, Zombie) else 0

    def update(self, blend: float) -> None:
        """Bring the camera's nodes up to date. `blend` is 0 at the previous tick and 1 at this one."""
        world, camera = self._world, self.camera
        self._load_art()
        self._looks.gentle = self.gentle
        camera.update((world.tick - 1 + blend) / TICKS_PER_SECOND)
        camera.scenery.paint(paint_stage, self._kit, world.stage, tuple(world.terrain))
        camera.board.paint(self._paint, world.tick, blend, len(world.history))

    def repaint(self) -> None:
        """Take up the kit's new images and view after a resize."""
        self._fit()
        self.camera.scenery.repaint()
        self.camera.board.repaint()

    def _paint(self, queue: RenderQueue, tick: int, blend: float, _inputs: int) -> None:
        cast, now = Cast(), (tick - 1 + blend) / TICKS_PER_SECOND
        self._garden.add_to(cast, blend, now)
        self._horde.add_to(cast, blend)
        for obstacle in self._world.obstacles:
            self._add_obstacle(cast, obstacle, blend)
        self._add_movers(cast, blend)
        self._effects.add_to(cast, now)
        cast.draw(queue, self._kit)
        self._effects.particles.draw(queue, now)
        for painter in self.painters:
            painter(queue, now)
        if (view := self._kit.view)[2] > self._opening[2]:  # zombies come out from under the hedge
            edge = (self._opening[2], view[1], view[2], view[3])
            paint_hedge(queue, self._kit.art, self._opening, edge, self._world.stage.night, Depth.WEATHER - 1)

    def _add_obstacle(self, cast: Cast, obstacle: Obstacle, blend: float) -> None:
        world, kind = self._world, obstacle.kind
        look = self._looks.of(obstacle, more=(f"on_{world.terrain[obstacle.row]}",))
        (x, y), style = obstacle.position(world.stage), PLAIN
        z: float = obstacle.row * Depth.ROW + Depth.OBSTACLE
        if kind.layer == "front":
            z = cell_depth(obstacle.row, obstacle.column) + SLOT_DEPTHS["front"]
            y += min((plant.y for plant in world.plants_at(obstacle.row, obstacle.column)), default=0)
        elif kind.layer == "ground":
            arrived = obstacle.clock if obstacle.clock < world.tick else FADE_TICKS
            left = FADE_TICKS if kind.lasts is None else kind.lasts - obstacle.age
            opacity = max(min(arrived, left, FADE_TICKS), 0) / FADE_TICKS
            z, style = Depth.GROUND, (tilt(world.stage, x), 1, 1, 1, 1, 1, opacity, 0, 0)
        cast.add(look.clip, look.flags, look.seconds(obstacle, blend), x, y, z, style)

    def _add_movers(self, cast: Cast, blend: float) -> None:
        world, stage, street, view = self._world, self._world.stage, self._horde.street, self._kit.view
        for mower in world.mowers:
            style = (tilt(stage, mower.x + mower.anchor), *PLAIN[1:]) if stage.slopes else PLAIN
            self._add(
                cast,
                mower,
                blend,
                mower.row * Depth.ROW + Depth.MOWER,
                style,
                street and street * remoteness(mower),
            )
        for shot in world.projectiles:
            plain = shot.direction > 0 and not shot.kind.points_ahead
            style = PLAIN if plain else (shot.angle, shot.direction, 1, 1, 1, 1, 1, 0, 0)
            if street and (opacity := shot_opacity(shot.x, view)) < 1:
                style = (style[0], style[1], 1, 1, 1, 1, opacity, 0, 0)
            z = Depth.OVERHEAD - 1 if self._has_wide else shot.row * Depth.ROW + Depth.PROJECTILE
            x = self._add(cast, shot, blend, z, style)
            if shot.y < 0 and shot.kind.shadow:
                cast.shade(x, stage.ground(shot.row, int(x)), self._girth(shot.kind) * style[6], -shot.y)
        for pickup in world.pickups:
            size = min(0.4 + (pickup.age + blend) / 25, 1) * pickup.size
            self._add(cast, pickup, blend, Depth.PICKUP, (0, size, size, 1, 1, 1, pickup.opacity, 0, 0))

    def _girth(self, kind: Kind) -> float:
        """The size of its shadow, where a pea's is about 1."""
        if kind not in self._girths:
            left, _, right, _ = self._kit.extent(kind.art)
            self._girths[kind] = min((right - left) / 26, 4)
        return self._girths[kind]

    def _add(self, cast: Cast, entity: Entity, blend: float, z: float, style: Style, lag: float = 0) -> float:
        """Gives the x at which it is shown."""
        look, (x, y) = self._looks.of(entity), entity.position(self._world.stage)
        if (before := self._before.get(entity.id)) and abs(before[0] - x) < LEAP:
            x, y = before[0] + (x - before[0]) * blend, before[1] + (y - before[1]) * blend
        seconds = (entity.clock + blend) / TICKS_PER_SECOND + entity.id * look.stagger
        cast.add(look.clip, look.flags, seconds, x + lag, y, z, style)
        return x
