"""A world as plain data and back, and the hash of its state."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from pvz.core.errors import PvzError, warn
from pvz.game.rules.level import Level
from pvz.game.rules.schema import adapter, describe
from pvz.game.rules.state import State
from pvz.game.rules.world import World

if TYPE_CHECKING:
    from pvz.game.rules.catalogue import Catalogue

# The lists of the state whose entries have a `kind`, and the sort of that kind.
_SORTS = {
    "script": "zombie",
    "cards": "plant",
    "plants": "plant",
    "zombies": "zombie",
    "fallen": "zombie",
    "projectiles": "projectile",
    "pickups": "pickup",
    "mowers": "mower",
    "obstacles": "obstacle",
}


def state_hash(world: World) -> str:
    """Equal for equal games, whatever the level's file is called and however the game was shown."""
    text = json.dumps(_state_data(world), separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def snapshot(world: World) -> dict[str, Any]:
    """All that `restore` needs, as JSON types that share nothing with the world. Keep the keys' order."""
    return {
        "level": adapter(Level).dump_python(world.level, mode="json"),
        "seed": world.seed,
        "chosen": list(world.chosen),
        "state": _state_data(world),
        "set_aside": json.loads(json.dumps(world._set_aside)),
    }


def _state_data(world: World) -> dict[str, Any]:
    data: dict[str, Any] = adapter(State).dump_python(world, mode="json")
    data["parts"] = {
        name: adapter(type(part)).dump_python(part, mode="json") for name, part in world.parts.items()
    }
    return data


def restore(content: Catalogue, data: Mapping[str, Any]) -> World:
    """The world that `snapshot` described. What belongs to a missing plugin is set aside, with a warning."""
    try:
        present, missing = _split(content, data["state"], data["set_aside"])
        level = adapter(Level).validate_python(data["level"])
        present["stage"] = _stage_for(content, level.stage, present["terrain"])
        if present["stage"] != level.stage:
            missing["stage"] = [level.stage]
        state = adapter(State).validate_python(present, context=content)
        for entity in (*state.plants, *state.zombies, *state.projectiles, *state.mowers, *state.obstacles):
            if not 0 <= entity.row < state.stage.rows:
                raise ValueError(f"a {entity.kind.id} is off the board")
        world = World(content, level, int(data["seed"]), data["chosen"], state)
        for name in level.parts:
            if name in present["parts"]:
                world._attach(adapter(content.part(name)).validate_python(present["parts"][name]))
    except ValidationError as error:
        raise PvzError(f"the saved game is damaged: {describe(error)[0]}") from None
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise PvzError(f"the saved game is damaged: {type(error).__name__}: {error}") from None
    if missing:
        world._set_aside = missing
        names = {
            *missing.get("parts", ()),
            *missing.get("stage", ()),
            *(each["kind"] for key in _SORTS for each in missing.get(key, ())),
        }
        warn(f"the saved game uses {', '.join(sorted(names))}, which no plugin provides; kept for its return")
    return world


def _stage_for(content: Catalogue, name: str, terrain: list[str]) -> str:
    """The stage itself, or while its plugin is missing, the one that is most like it."""
    if name in content.stages:
        return name
    alike = [stage for stage in content.stages.values() if stage.rows == len(terrain)]
    if not alike:
        raise PvzError(f"the saved game needs the stage {name!r}; bring back the plugin or mod that adds it")
    return max(alike, key=lambda stage: sum(map(str.__eq__, stage.terrain, terrain))).id


def _kinds_in(entry: Mapping[str, Any]) -> set[str]:
    return {entry["kind"], *filter(None, (entry.get("via"), entry.get("becomes")))}


def _split(
    content: Catalogue, state: Mapping[str, Any], set_aside: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Sort what was in play and what was set aside into what the content has and what it lacks."""
    present, missing = dict(state), dict[str, Any]()
    for key, sort in _SORTS.items():
        entries = [*state[key], *set_aside.get(key, ())]
        present[key] = [each for each in entries if _kinds_in(each) <= content.all(sort).keys()]
        missing[key] = [each for each in entries if not _kinds_in(each) <= content.all(sort).keys()]
    present["script"].sort(key=lambda arrival: -arrival["tick"])
    # A plant that returns waits on if its place has been taken meanwhile.
    taken = set()
    for plant in tuple(present["plants"]):
        place = plant["row"], plant["column"], content.plants[plant.get("becomes") or plant["kind"]].slot
        if place in taken and plant in set_aside.get("plants", ()):
            present["plants"].remove(plant)
            missing["plants"].append(plant)
        taken.add(place)
    # Things act in the order in which they came, so what returns takes its old turn.
    for key in set_aside.keys() & _SORTS.keys() - {"script", "fallen"}:
        present[key].sort(key=lambda each: each["id"])
    parts = {**state["parts"], **set_aside.get("parts", {})}
    present["parts"] = {name: part for name, part in parts.items() if name in content.parts}
    missing["parts"] = {name: part for name, part in parts.items() if name not in content.parts}
    return present, {key: entries for key, entries in missing.items() if entries}
