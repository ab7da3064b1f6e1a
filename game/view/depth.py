"""The order of what is drawn on the board."""


class Depth:
    """Values of `z`, back to front. A row's are `row * ROW` plus one of those from `OBSTACLE` on."""

    GROUND = -1  # under all rows
    # Within a row: add one to `row * ROW`.
    OBSTACLE, PLANT, ZOMBIE, GIANT, PROJECTILE, MOWER, PARTICLE, ROW = range(8)
    OVERHEAD = 1000  # over all rows
    WEATHER = 1500  # over all characters
    PICKUP = 2000  # over the weather
