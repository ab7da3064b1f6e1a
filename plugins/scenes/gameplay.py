"""The scenes that use the game's own art: `garden`, `wave10` and `battle`."""

from itertools import cycle, islice

import numpy as np

from pvz.core import Blend, Layer, Renderer, RenderQueue
from pvz.game import (
    COLUMNS,
    PARTICLES,
    SCREEN,
    Catalogue,
    Collect,
    Kit,
    Level,
    Painter,
    Pickup,
    PickupKind,
    Scene,
    World,
    Zombie,
    watch_world,
)

CARDS = (
    "peashooter",
    "sunflower",
    "cherry_bomb",
    "wall_nut",
    "potato_mine",
    "snow_pea",
    "chomper",
    "repeater",
)
COLUMN_PLANTS = ("sunflower", "sunflower", "repeater", "peashooter", "snow_pea", "peashooter", "repeater")
ZOMBIES = ("basic", "conehead", "buckethead", "flag", "pole_vaulter")


def _planted(content: Catalogue, name: str, front: tuple[str, str]) -> World:
    """A day lawn with a plant in each of its 45 cells, at the tenth of twenty waves."""
    rows = content.stages["day"].rows
    parts: dict[str, dict[str, object]] = {"mowers": {}, "cards": {}, "sky_sun": {}}
    level = Level(
        stage="day", name=name, sun=175, rows=tuple(range(rows)), plants=CARDS, slots=8, parts=parts
    )
    world = World.start(content, level, seed=1)
    world.progress.wave, world.progress.waves, world.progress.flags = 10, 20, (10, 20)
    for row in range(rows):
        for column, plant in zip(range(COLUMNS), COLUMN_PLANTS + front, strict=True):
            world.plant(plant, row, column)
    return world


def _garden(renderer: Renderer, content: Catalogue) -> Painter:
    world = _planted(content, "Garden", ("chomper", "wall_nut"))
    for number, kind in enumerate(islice(cycle(ZOMBIES[:4]), 20)):
        rank, row = divmod(number, world.stage.rows)
        world.spawn(kind, row, 440 + 75 * rank + world.rng.between(0, 30))
    sun = content.kind(PickupKind, "sun")
    for _ in range(30):
        x, y = world.rng.between(60, 740), world.rng.between(110, 560)
        world.add(Pickup(kind=sun, value=25, x=x, y=y, floor=y, age=100))
    for plant in world.plants:
        plant.age = 100
    world.take_events()

    def animate() -> None:
        """Everything moves on the spot; the rules do not run."""
        world.tick += 1
        for entity in (*world.plants, *world.zombies, *world.pickups, *world.mowers):
            entity.clock += 1
        for zombie in world.zombies:
            zombie.walked += zombie.speed

    return watch_world(renderer, world, animate)


def _wave10(renderer: Renderer, content: Catalogue) -> Painter:
    world = _planted(content, "Wave 10", ("wall_nut", "wall_nut"))
    cells = [(plant.kind.id, plant.row, plant.column) for plant in world.plants]
    kinds = cycle(ZOMBIES)

    def reinforce() -> Zombie:
        row = min(world.level.rows, key=lambda row: len(world.lanes[row]))
        return world.spawn(next(kinds), row, world.rng.between(670, 740))

    def step() -> None:
        """The real rules, with every loss made good, so that the scene is as full at any time."""
        world.step()
        while len(world.zombies) < 30:
            reinforce()
        if len(world.plants) < len(cells):
            for name, row, column in cells:
                if not world.plants_at(row, column):
                    world.plant(name, row, column)
        for pickup in [each for each in world.pickups if each.age > 600]:
            world.act(Collect(pickup.id))

    for _ in range(800):  # until there are shots in the air and suns on the ground
        world.take_events()
        step()
    return watch_world(renderer, world, step)


def _battle(renderer: Renderer, content: Catalogue) -> Painter:
    kit, random = Kit(renderer), np.random.default_rng(1)
    roles = [(content.plants[name].art, "shoot") for name in ("peashooter", "snow_pea", "repeater")]
    roles += [(content.zombies[name].art, "walk") for name in ("basic", "conehead", "buckethead")]
    cast = list(islice(cycle(roles), 100))
    clips = np.array([kit.clip(*role) for role in cast])
    flags = np.array([kit.puppets.flags(rig, ["armoured"]) for rig, _ in cast])
    lengths = np.array([kit.puppets.durations(rig)[action] for rig, action in cast])
    places = random.uniform((40, 130), (400, 590), (100, 2))
    places[:, 0] += [360 * (action == "walk") for _, action in cast]
    phases = random.uniform(0, 3, 100)

    lawn, count = kit.scenery(content.stages["day"].art), 4000
    groups = ("leaf", "spark", "drop", "star", "crumb", "spark")
    images = np.resize([kit.art.picture(PARTICLES, group).image for group in groups], count)
    blends = np.resize([Blend.NORMAL, Blend.ADD], count)
    colors = random.uniform((0.4, 0.3, 0.1, 0.5), (1, 1, 0.7, 0.9), (count, 4)).astype(np.float32)
    starts, speeds = random.uniform(0, SCREEN, (count, 2)), random.uniform(-90, 90, (count, 2))
    spins, depths = random.uniform(-180, 180, count), np.sort(random.uniform(130, 590, count))

    def paint(queue: RenderQueue, seconds: float) -> None:
        lawn.draw(queue, kit.view, layer=Layer.BACKGROUND)
        kit.puppets.draw(queue, clips, (seconds + phases) % lengths, places, flags=flags, z=places[:, 1])
        points = (starts + speeds * seconds) % SCREEN
        queue.sprites(images, points, rotation=spins * seconds, color=colors, blend=blends, z=depths)

    return paint


SCENES = (
    Scene("garden", "45 plants, 20 zombies and 30 suns, animated, with the whole interface", _garden),
    Scene("wave10", "The game running: 45 plants against 30 zombies", _wave10),
    Scene("battle", "100 rigged characters among 4,000 normal and additive sprites", _battle),
)
