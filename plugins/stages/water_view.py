"""Water: rings round whatever floats in it, and light on its surface."""

import numpy as np

from pvz.core import Loading, RenderQueue
from pvz.game import COLUMNS, App, Depth, LevelWidget, Match, World, art_file, cell_left
from pvz.game.ui import theme

RIPPLE = art_file(__file__, "ripple")
GLINTS_A_ROW = 12
GLINT_SECONDS = 3.2


class Water(LevelWidget):
    id = "water"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return "water" in world.terrain

    @classmethod
    def art_ahead(cls, app: App, world: World) -> Loading:
        return app.kit.loading([RIPPLE])

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._rows = [row for row, terrain in enumerate(self.world.terrain) if terrain == "water"]
        self._tops = np.repeat([self.world.stage.cell_top(row, 0) for row in self._rows], GLINTS_A_ROW)
        self._glints = np.arange(len(self._tops))
        self.kit.load(RIPPLE)
        match.view.painters += [self._paint_glints, self._paint_ripples]

    def _paint_glints(self, queue: RenderQueue, now: float) -> None:
        """Each swells, drifts and fades, and then comes up somewhere else."""
        life, age = np.divmod(now / GLINT_SECONDS + self._glints * 0.618, 1)
        across, down = (self._glints * 0.755 + life * 0.414) % 1, (self._glints * 0.57 + life * 0.732) % 1
        x = cell_left(0) + 45 + across * (cell_left(COLUMNS) - cell_left(0) - 75) - 16 * age
        y = self._tops + 16 + down * (self.world.stage.row_height - 28)
        color = np.ones((len(x), 4))
        color[:, 3] = np.sin(age * np.pi) ** 2 * (0.3 if self.world.stage.night else 0.75)
        image = self.kit.art.picture(theme.PIECES, "wavelet").image
        queue.sprites(image, np.c_[x, y], scale=0.6 + 0.5 * age, color=color, z=Depth.GROUND - 1)

    def _paint_ripples(self, queue: RenderQueue, now: float) -> None:
        world, stage = self.world, self.world.stage
        rings: list[tuple[float, ...]] = []  # place, size, depth and a head start
        for each in (*world.zombies, *world.fallen):
            if each.immersion:
                x, size = each.position(stage)[0], each.size * (0.5 + 0.5 * each.depth)
                z = each.row * Depth.ROW + Depth.GIANT + 0.5
                rings.append((x - 4, stage.ground(each.row, int(x)) + 1, size, z, each.id))
        afloat = {(plant.row, plant.column) for plant in world.plants if plant.row in self._rows}
        for row, column in sorted(afloat):
            x = cell_left(column) + 40
            rings.append((x, stage.ground(row, int(x)), 0.95, Depth.GROUND, row * 3 + column))
        if rings:
            table, clip = np.array(rings), self.kit.clip(RIPPLE, "idle")
            seconds = now + table[:, 4] * 0.37
            self.kit.puppets.draw(queue, clip, seconds, table[:, :2], scale=table[:, 2], z=table[:, 3])
