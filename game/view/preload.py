"""Loads the art that a level can come to show, so that no frame of play waits for it."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from pvz.game.rules.entity import Kind
from pvz.game.rules.world import World
from pvz.game.view.kit import Kit

_NAMED_SORTS = ("plant", "zombie", "projectile")
_COMMON_SORTS = ("pickup", "mower", "obstacle")


def preload(kit: Kit, world: World) -> None:
    effects = world.content.all("effect").values()
    pieces = [effect.piece for effect in effects if effect.piece]
    kinds = _kinds_of(world)
    rigs = [kind.art for kind in kinds] + [getattr(kind, "art_behind", None) for kind in kinds]
    for rig in filter(None, rigs + [effect.rig for effect in effects]):
        kit.load(rig)
        for piece in pieces:
            if kit.puppets.pivot(rig, piece):
                kit.puppets.clip(rig, piece=piece)
    for effect in effects:
        for burst in effect.bursts:
            kit.art.picture(burst.drawing, burst.group)


def _kinds_of(world: World) -> list[Kind]:
    """The kinds that the level names, those that their own fields name, and so on."""
    content, level = world.content, world.level
    found = [kind for sort in _COMMON_SORTS for kind in content.all(sort).values()]
    present = (
        [(card.kind, card.via) for card in world.cards],
        [each.kind for each in (*world.plants, *world.zombies, *world.projectiles)],
    )
    names = list(
        _strings([present, level.zombies, world.progress.coming, level.reward, world.script, world.parts])
    )
    for name in names:
        for sort in _NAMED_SORTS:
            if (kind := content.all(sort).get(name)) and kind not in found:
                found.append(kind)
                names += _strings(kind)
    return found


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _strings(list(value.items()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _strings(each)
    elif is_dataclass(value):
        yield from _strings([getattr(value, field.name) for field in fields(value)])
