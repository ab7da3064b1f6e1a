"""Shows the plants. Most stand as they did in the last frame, so only their clocks are read again."""

import math

from pvz.game.rules.entity import TICKS_PER_SECOND
from pvz.game.rules.plant import Plant
from pvz.game.rules.stage import CELL_WIDTH, COLUMNS, WATER, cell_left
from pvz.game.rules.world import World
from pvz.game.view.cast import PLAIN, Cast, Style, at_time, stance, tilt
from pvz.game.view.depth import Depth
from pvz.game.view.looks import FLASH_TICKS, Looks

SPROUT_TICKS = 28
IMITATION_GREY = 0.7
# Within a cell. `behind` is a plant's second rig, and `front` an obstacle that leans on the plants.
SLOT_DEPTHS = {"base": 0.0, "behind": 0.01, "main": 0.02, "shell": 0.04, "top": 0.06, "front": 0.08}
MOST_REMEMBERED = 2000


class Garden:
    def __init__(self, world: World, looks: Looks) -> None:
        self._world, self._looks = world, looks
        self._settled: dict[object, tuple[float, list[bytes]]] = {}

    def add_to(self, cast: Cast, blend: float, now: float) -> None:
        terrain, calm_since, settled = self._world.terrain, self._world.tick - FLASH_TICKS, self._settled
        records = cast.records
        if len(settled) > MOST_REMEMBERED:
            settled.clear()
        for plant in self._world.plants:
            clock = plant.clock
            restless = plant.hit_at > calm_since or (clock if plant.asleep else plant.age) < SPROUT_TICKS
            # All that decides the look of a plant that is neither restless nor afloat.
            state = (
                plant.kind, plant.action, plant.flags, plant.becomes,
                plant.row, plant.column, plant.x, plant.y, plant.x_fine, plant.y_fine,
            )  # fmt: skip
            if restless or terrain[plant.row] == WATER:
                shown = self._shown(plant, blend, now, restless)
            elif (known := settled.get(state)) is None:
                shown = settled[state] = self._shown(plant, blend, now, restless)
            else:
                shown = known
            seconds = at_time((clock + blend) / TICKS_PER_SECOND + plant.id * shown[0])
            for each in shown[1]:
                records += seconds, each

    def _shown(self, plant: Plant, blend: float, now: float, restless: bool) -> tuple[float, list[bytes]]:
        """Its clip's stagger, and the stance of each of its rigs."""
        look, (x, y) = self._looks.of(plant), plant.position(self._world.stage)
        if self._world.terrain[plant.row] == WATER:
            y += 1.3 * math.sin(now * 2 + plant.column * 0.9 + plant.row * 2)
        style = self._style(plant, blend) if restless or plant.flags or plant.kind.width > 1 else PLAIN
        z = cell_depth(plant.row, plant.column)
        if plant.x != cell_left(plant.column):  # it has left its cell to land on someone
            z = plant.row * Depth.ROW + Depth.PROJECTILE
        stances = [stance(look.clip, look.flags, x, y, z + SLOT_DEPTHS[plant.slot], style)]
        if plant.kind.art_behind:
            behind = self._looks.of(plant, plant.kind.art_behind)
            stances.append(stance(behind.clip, behind.flags, x, y, z + SLOT_DEPTHS["behind"], style))
        return look.stagger, stances

    def _style(self, plant: Plant, blend: float) -> Style:
        tick, squash = self._world.tick, 0.0
        age = plant.clock if plant.asleep else plant.age
        if age < SPROUT_TICKS and age < tick:
            grown = (age + blend) / SPROUT_TICKS
            squash = 0.3 * math.cos(grown * 9) * (1 - grown)
        grey = IMITATION_GREY if "imitation" in plant.flags else 0
        turn = tilt(self._world.stage, plant.x + CELL_WIDTH) if plant.kind.width > 1 else 0
        return (turn, 1 + squash, 1 - squash, 1, 1, 1, 1, grey, self._looks.flash(plant, tick) * 0.6)


def cell_depth(row: int, column: int) -> float:
    return row * Depth.ROW + Depth.PLANT + (COLUMNS - 1 - column) / 10
