"""In a wide view, walkers come and go at its edge, while the rules know only the edge of the screen."""

from pvz.game.rules.entity import FINE, SCREEN_RIGHT, Entity
from pvz.game.rules.zombie import Zombie

# A zombie makes up the width of the street between these, just before the last column's plants stop it.
ENTERS, ARRIVED = 780, 705
# Whatever goes the other way gathers speed from here, to be out of sight when the rules remove it.
LEAVES, GONE = 725, SCREEN_RIGHT + 50
SHOT_FADE = 25


def remoteness(entity: Entity) -> float:
    """The part of the street's width by which a zombie or a mower is drawn to the right of its place."""
    x = entity.x + entity.x_fine / FINE
    if isinstance(entity, Zombie) and entity.direction < 0:
        # Going by the distance walked too keeps together a team that enters in file.
        part = min((x - ARRIVED) / (ENTERS - ARRIVED), 1 - entity.walked / FINE / (ENTERS - ARRIVED))
    else:
        part = min((x - LEAVES) / (GONE - LEAVES), 1)
    return part * part if part > 0 else 0


def shot_opacity(x: float, view: tuple[float, float, float, float]) -> float:
    """The rules drop a shot just past the screen. Where that would be seen, it fades first."""
    room = min(x if view[0] < 0 else SHOT_FADE, SCREEN_RIGHT - x if view[2] > SCREEN_RIGHT else SHOT_FADE)
    return min(max((room + 10) / SHOT_FADE, 0), 1)
