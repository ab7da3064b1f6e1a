"""A new status, poison, and a plant whose berries cause it."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import Damage, LevelFile, ProjectileKind, Shooter, Status, World, Zombie, art_file

FROM_WITHIN = Damage(inward=True)


class Poison(Status):
    """Eats at the body, whatever armour is round it."""

    damage: int = 10
    every: int = 50  # ticks

    def suits(self, zombie: Zombie) -> bool:
        return "vehicle" not in zombie.kind.traits

    def tick(self, world: World, zombie: Zombie) -> None:
        if world.tick % max(self.every, 1) == 0:
            zombie.wound(world, self.damage, FROM_WITHIN)


POISONED = Poison(id="poisoned", name="Poisoned", tint=(0.7, 1, 0.5), art=art_file(__file__, "bubbles"))
BERRY = ProjectileKind(
    id="berry", name="Berry", art=art_file(__file__, "berry"), damage=5, inflicts={POISONED.id: 600}
)
NIGHTSHADE = Shooter(
    id="nightshade",
    name="Nightshade",
    about="Her berries hardly sting, but go on working for six seconds. A helmet is no help.",
    art=art_file(__file__, "nightshade"),
    cost=150,
    projectile=BERRY.id,
    cycle=(290, 310),
)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (
        POISONED,
        BERRY,
        NIGHTSHADE,
        LevelFile(Path(__file__).parent / "levels" / "poison_demo.toml"),
    ):
        registry.add(thing)
