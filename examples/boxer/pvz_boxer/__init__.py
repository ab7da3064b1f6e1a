"""A plant with a new mechanic: it punches zombies back down the lawn."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import LevelFile, Plant, PlantKind, World, art_file, fine


class Boxer(PlantKind):
    damage: int = 40
    shove: int = 70  # pixels
    rest: int = 300  # ticks between punches

    def tick(self, world: World, plant: Plant) -> None:
        near = world.targets(plant.row, plant.x + 40, plant.x + 110)
        if plant.action == "idle" and near:
            plant.play("punch")
        elif plant.action == "punch" and plant.clock == 20:  # the clip's glove lands at 0.2 s
            for zombie in near:
                zombie.move(0 if "giant" in zombie.kind.traits else fine(self.shove))
                zombie.hit(world, self.damage)
                world.effect("bonk", zombie, dy=-70)
        elif plant.clock >= self.rest and plant.action == "punch":
            plant.play("idle")


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    about = "A spring onion, with the spring. Knocks zombies back for your shooters."
    registry.add(Boxer(id="boxer", name="Boxer", about=about, art=art_file(__file__, "boxer"), cost=125))
    registry.add(LevelFile(Path(__file__).parent / "levels" / "boxer_demo.toml"))
