"""One plant against one zombie. The tests fight a sample; `benchmarks/rules.py sweep` fights all."""

from functools import cache

from pvz.core.art.rig import load_rig
from pvz.game import Aim
from pvz.game.rules.snapshot import state_hash
from support.games import Game, installed, through_json

STAGES = ("day", "night", "pool", "fog", "roof")
BASES = {"water": "lily_pad", "roof": "flower_pot"}
COLUMN = 1
GIVE_UP = 30_000
rig = cache(load_rig)


def ground_for(plant, zombie, stage):
    """A row that allows both, in the water if it can be, and the base that the plant needs there."""
    for terrain in sorted(set(stage.terrain), reverse=True):
        stands = terrain in plant.terrain
        if terrain in zombie.terrain and (stands or "platform" in plant.terrain):
            return stage.terrain.index(terrain) + 1, [] if stands else [BASES[terrain]]
    return None


@cache
def duels():
    content = installed()
    return [
        (plant.id, zombie.id, stage)
        for plant in content.plants.values()
        for zombie in content.zombies.values()
        for stage in STAGES
        if ground_for(plant, zombie, content.stages[stage])
    ]


def advance(world, ticks, shown):
    for _ in range(ticks // 20):
        for plant in world.plants:
            if plant.kind.can_aim(plant):
                world.act(Aim(plant.id, 200, world.stage.ground(plant.row, 200)))
        for _ in range(20):
            world.step()
        things = (*world.plants, *world.zombies, *world.fallen, *world.projectiles, *world.obstacles)
        shown.update((each.kind.art, each.action) for each in things)
        if world.outcome:
            break
    return [event._to_json() for event in world.take_events() if not event.is_cue]


def fight(plant, zombie, stage):
    """What went wrong, if anything. It is saved in mid-fight, and both copies play on."""
    content = installed()
    kind = content.plants[plant]
    row, base = ground_for(kind, content.zombies[zombie], content.stages[stage])
    plants = [(name, row, COLUMN + step) for name in base for step in range(kind.width)] + [
        (plant, row, COLUMN)
    ]
    world = Game(plants, [(zombie, row, 164)], stage=stage, mowers=True, cards=[]).world
    shown = set()
    advance(world, 80 + 20 * (len(plant + zombie + stage) % 12), shown)
    twin = through_json(world)
    if advance(world, 300, shown) != advance(twin, 300, shown) or state_hash(world) != state_hash(twin):
        return "the resumed game differs"
    advance(world, GIVE_UP, shown)
    if not world.outcome:
        return "it does not end"
    missing = sorted(f"{art.name} {action}" for art, action in shown if action not in rig(art).clips)
    return f"no clip for {', '.join(missing)}" if missing else None
