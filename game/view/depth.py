"""The order of what is drawn on the board."""


class Depth:
    """Values of `z`, back to front. A row's are `row * ROW` plus one of those from `OBSTACLE` on."""

    GROUND = -1
    OBSTACLE, PLANT, ZOMBIE, GIANT, PROJECTILE, MOWER, PARTICLE, ROW = range(8)
    OVERHEAD = 1000
    WEATHER = 1500
    PICKUP = 2000
