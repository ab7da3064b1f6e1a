"""Sets aside what a save holds of plugins and mods that are gone, and says which outcomes hang on it."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from pvz.core.errors import PvzError
from pvz.core.plugins import Key
from pvz.game.rules.bounds import UnknownId, Vocabulary
from pvz.game.rules.cards import SEED
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.layout import sort_on, table_of
from pvz.game.rules.schema import state_reader
from pvz.game.rules.world import World
from pvz.game.words import phrase

# The lists of the state whose entries have a `kind`, and the sort of that kind.
_SORTS = {
    "script": "zombie",
    "cards": "card_type",
    "plants": "plant",
    "zombies": "zombie",
    "fallen": "zombie",
    "projectiles": "projectile",
    "pickups": "pickup",
    "mowers": "mower",
    "obstacles": "obstacle",
}
# Fewer or weaker zombies cannot be why a game was lost, nor fewer defences why one was won.
_CANNOT_LOSE = ("zombie", "armour")
_CANNOT_WIN = ("plant", "card_type", "projectile", "pickup", "mower", "status")


def stage_for(content: Catalogue, name: str, terrain: list[str]) -> str:
    """The stage itself, or while its plugin is missing, the one that is most like it."""
    if name in content.stages:
        return name
    alike = [stage for stage in content.stages.values() if stage.rows == len(terrain)]
    if not alike:
        raise PvzError(
            phrase(
                "the saved game needs the stage {name}; bring back the plugin or mod that adds it",
                name=repr(name),
            )
        )
    return max(alike, key=lambda stage: sum(map(str.__eq__, stage.terrain, terrain))).id


def _lacked(content: Catalogue, key: str, entry: Mapping[str, Any]) -> list[Key]:
    """What an entry of one of the state's lists needs and the content has not."""
    needs = [("plant", entry[name]) for name in ("via", "becomes") if entry.get(name)]
    if key != "cards":
        needs += [(_SORTS[key], entry["kind"]), *(("armour", name) for name in table_of(entry, "armour"))]
    elif entry.get("type", SEED) in content.all("card_type"):
        needs.append((sort_on(content, entry), entry["kind"]))
    else:
        needs.append(("card_type", entry.get("type", SEED)))
    return [(sort, name) for sort, name in needs if name not in content.all(sort)]


def split(
    content: Catalogue, state: Mapping[str, Any], set_aside: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Sort what was in play and what was set aside into what the content has and what it lacks."""
    present, missing = dict(state), dict[str, Any]()
    for key in _SORTS:
        entries = [*state[key], *set_aside.get(key, ())]
        present[key], missing[key] = [], []
        for entry in entries:
            (missing if _lacked(content, key, entry) else present)[key].append(entry)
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


def note_absence(world: World, stored_parts: Mapping[str, Any]) -> None:
    """Tell a restored world what it lacks, so that none of that decides it."""
    absent = sorted({*_set_aside(world), *_named(world, stored_parts)})
    world.absent = sorted({name for _, name in absent})
    world._undecided = {
        "won": [name for sort, name in absent if sort not in _CANNOT_WIN],
        "lost": [name for sort, name in absent if sort not in _CANNOT_LOSE],
    }


def _set_aside(world: World) -> Iterator[Key]:
    aside = world._set_aside
    yield from (("part", name) for name in aside.get("parts", ()))
    yield from (("stage", name) for name in aside.get("stage", ()))
    for key in _SORTS.keys() - {"fallen"}:
        for entry in aside.get(key, ()):
            yield from _lacked(world.content, key, entry)


def _named(world: World, stored_parts: Mapping[str, Any]) -> Iterator[Key]:
    """What the level and its parts would bring on later, and the statuses that rest meanwhile."""
    content = world.content
    yield from (("zombie", name) for name in world.level.zombies if name not in content.zombies)
    for zombie in world.zombies:
        yield from (("status", name) for name in zombie.statuses if name not in content.statuses)
    for name, part in world.parts.items():
        try:
            state_reader(type(part)).validate_python(stored_parts[name], context=Vocabulary(content, None))
        except ValidationError as error:
            causes = (mistake.get("ctx", {}).get("error") for mistake in error.errors())
            # An empty id, such as that of waves without a leader, names nothing.
            yield from (cause.key for cause in causes if isinstance(cause, UnknownId) and cause.key[1])
