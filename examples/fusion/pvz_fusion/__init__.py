"""A fusion: a Peashooter and a Wall-nut, one put on the other, become a wall that shoots."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import Fusion, LevelFile, Shooter, art_file

SENTRY_NUT = Shooter(
    id="sentry_nut",
    name="Sentry-nut",
    about="A Wall-nut who has borrowed a slingshot.",
    art=art_file(__file__, "sentry_nut"),
    traits=("wall",),
    listed=False,  # it has no card of its own
    cost=150,
    health=4000,
    projectile="pea",
    muzzle_height=55,
)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    registry.add(SENTRY_NUT)
    registry.add(
        Fusion(id="sentry_nut", name="Sentry-nut", plant="peashooter", host="wall_nut", result=SENTRY_NUT.id)
    )
    registry.add(LevelFile(Path(__file__).parent / "levels" / "fusion_demo.toml"))
