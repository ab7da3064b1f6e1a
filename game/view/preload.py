"""Loads the art that a level can come to show, so that no frame of play waits for it."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pvz.core import Loading
from pvz.game.rules.entity import Entity, Kind
from pvz.game.rules.stage import BARE
from pvz.game.rules.world import World
from pvz.game.view.cast import MARKS
from pvz.game.view.kit import Kit
from pvz.game.view.scenery import bare_soil

_SORTS = ("plant", "zombie", "projectile", "obstacle", "mower")


def level_loading(kit: Kit, world: World) -> Loading:
    """The art of a world. A `Match` finishes whatever of it was not done ahead."""
    kinds, words = _survey(world)
    effects = [
        effect
        for effect in world.content.all("effect").values()
        if effect.only_with is None or not words.isdisjoint((effect.id, *effect.only_with))
    ]
    pieces = [effect.piece for effect in effects if effect.piece]
    rigs = [kind.art for kind in kinds] + [getattr(kind, "art_behind", None) for kind in kinds]
    rigs += [status.art for status in world.content.statuses.values()]
    pictures = [
        (MARKS, "shadow"),
        *((each.drawing, each.group) for effect in effects for each in effect.bursts),
    ]
    if BARE in world.terrain and (soil := bare_soil(world.stage)):
        pictures.append((soil, None))
    unique = dict.fromkeys(filter(None, rigs + [effect.rig for effect in effects]))
    return Loading(
        kit.scenery(world.stage.art).loading(kit.view),
        Loading(
            *(Loading(kit.puppets.loading(rig), partial(_load_pieces, kit, rig, pieces)) for rig in unique),
            Loading(*(kit.art.loading(*picture) for picture in dict.fromkeys(pictures))),
        ),
    )


def _load_pieces(kit: Kit, rig: Path, pieces: list[str]) -> None:
    for piece in pieces:
        if kit.puppets.pivot(rig, piece):
            kit.puppets.clip(rig, piece=piece)


def _survey(world: World) -> tuple[list[Kind], set[str]]:
    """The kinds that the level names, those that their own fields name, and so on; and every word met."""
    content, level = world.content, world.level
    found = list(content.all("pickup").values())
    present: tuple[Entity, ...] = (
        *world.plants,
        *world.zombies,
        *world.projectiles,
        *world.obstacles,
        *world.mowers,
    )
    kinds = {each.kind: None for each in present}, [(card.kind, card.via) for card in world.cards]
    named = level.zombies, level.reward, world.progress.coming, world.script, world.parts, world.terrain
    names = list(_strings([kinds, named, [part.brings(world) for part in world.parts.values()]]))
    for name in names:
        for sort in _SORTS:
            if (kind := content.all(sort).get(name)) and kind not in found:
                found.append(kind)
                names += _strings(kind)
    return found, set(names)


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
