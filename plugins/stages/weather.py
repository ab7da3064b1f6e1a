"""What hides the board from the player. Neither changes what plants and zombies do."""

from pvz.game import COLUMNS, Column, Event, Part, Ticks, World

GUST_TICKS = 100
RETURN_TICKS = 600
FLASH_TICKS = 300
DARKEST = 0.94


class Fog(Part):
    """Hides the columns from `column` on, except near a light and for a while after a wind."""

    id = "fog"
    traits = ("murky",)
    settings = ("column", "cleared_for")
    listens = ("wind",)

    column: Column = 5
    cleared_for: Ticks = 4000

    blown_at: int | None = None

    def hear(self, world: World, event: Event) -> None:
        already_clear = self._retreat(world) >= 1
        self.blown_at = world.tick - (GUST_TICKS if already_clear else 0)

    def _retreat(self, world: World) -> float:
        if self.blown_at is None:
            return 0
        since = world.tick - self.blown_at
        return max(min(since / GUST_TICKS, 1, 1 - (since - self.cleared_for) / RETURN_TICKS), 0)

    def fog(self, world: World) -> dict[tuple[int, int], float]:
        edge = self.column + self._retreat(world) * (COLUMNS + 1 - self.column)
        lights = [
            (plant, plant.kind.light) for plant in world.plants if plant.kind.light and not plant.asleep
        ]

        def is_lit(row: int, column: int) -> bool:
            for plant, (rows, columns) in lights:
                dy, dx = abs(row - plant.row), abs(column - plant.column)
                if dy <= rows and dx <= columns and (dy, dx) != (rows, columns):
                    return True
            return False

        cells = ((row, column) for row in range(world.stage.rows) for column in range(int(edge), COLUMNS + 1))
        return {cell: min(cell[1] + 1 - edge, 1) for cell in cells if not is_lit(*cell)}


class Storm(Part):
    """It is dark but for a moment after each flash of lightning."""

    id = "storm"
    traits = ("murky",)
    replaces = ("fog",)

    since: int = 0
    next_at: int = 500

    def tick(self, world: World) -> None:
        self.since += 1
        if self.since >= self.next_at:
            self.since, self.next_at = 0, world.rng.between(450, 800)
            world.cue("thunder")

    def darkness(self, world: World) -> float:
        return DARKEST * min(self.since / FLASH_TICKS, 1) ** 2
