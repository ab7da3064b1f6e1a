"""Short games that put one thing of a plugin through its paces."""

import json
import warnings
from collections.abc import Callable
from dataclasses import MISSING, fields
from typing import Any

from pvz.core.errors import PvzError
from pvz.core.plugins import Key
from pvz.game.rules.archetypes import Shooter
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.inputs import Aim, Collect
from pvz.game.rules.level_file import parse_level
from pvz.game.rules.mower import Mower
from pvz.game.rules.snapshot import restore, snapshot, state_hash
from pvz.game.rules.stage import COLUMNS, Stage
from pvz.game.rules.world import World

TICKS = 4000
LEVEL_TICKS = 120_000
SAVE_TICKS = (20, 130, 700, 1900)
# Games are compared all along, since what differs may be eaten before the end.
COMPARED_EVERY = 70
# What is only seen or heard has no rules to try.
PLAYED = (
    *("plant", "zombie", "projectile", "pickup", "mower", "obstacle", "stage", "level", "part"),
    *("status", "armour", "fusion"),
)

_REPEATABLE = "keep all state in the entity's timer and memory, as whole numbers, and draw from world.rng"


class Unrepeatable(PvzError):
    """The same start gave two different games."""


def start(content: Catalogue, key: Key) -> World:
    """A board on which the thing has something to do."""
    (sort, name), thing = key, content.find(*key)
    if user := user_of(content, key):
        return start(content, user)
    if sort == "level":
        level = content.level(name)
        return World.start(
            content, level, 0, content.bot().choose_cards(content, level) if content.all("bot") else None
        )
    stage, row = _ground_for(content, thing)
    table: dict[str, Any] = {"stage": stage.id, "sun": 5000, **({name: True} if sort == "part" else {})}
    world = World.start(content, parse_level(table, content), 0, [name] if sort == "plant" else None)
    shooters = [kind.id for kind in content.plants.values() if isinstance(kind, Shooter)]
    walkers = [kind.id for kind in content.zombies.values() if kind.weight and kind.suits_row(world, row)]
    if sort == "plant":
        # One is bitten at once, and the other has time to grow.
        for column in dict.fromkeys((0, min(3, COLUMNS - thing.width))):
            thing.refusal(world, row, column)
            if thing.stands_on:
                world.place(thing.stands_on, row, column)
            world.plant(name, row, column)
    else:
        defenders = [world.plant(kind, row, column) for kind in shooters[:1] for column in (0, 3)]
        if sort == "projectile" and defenders:
            world.shoot(name, defenders[0])
        elif sort == "pickup" and defenders:
            world.toss(name, 25, defenders[0])
            world.act(Collect(world.toss(name, 25, defenders[1]).id))
        elif sort == "effect" and defenders:
            world.effect(name, defenders[1])
        elif sort == "fusion":
            kinds = content.plants.values()
            for sown, host in [(sown, host) for sown in kinds for host in kinds if thing.gives(sown, host)][
                :1
            ]:
                world.plant(host.id, row, 1)
                sown.refusal(world, row, 1)
                world.plant(sown.id, row, 1)
        elif sort == "obstacle":
            world.place(name, row, 5)
        elif sort == "mower":
            world.add(Mower(kind=thing, row=row, x=400))
    # One is near enough to bite before it is shot down, and one far enough to be shot at.
    for kind in [name] if sort == "zombie" else walkers[:2]:
        for x in (330, 640):
            zombie = world.spawn(kind, row, x)
            if sort == "status":
                zombie.afflict(name, 300)
            elif sort == "armour":
                zombie.armour[name] = 50
    return world


def play(content: Catalogue, key: Key) -> set[str]:
    """Play, play again, and resume from several saves. Gives the actions that the thing was seen in."""
    world, saves, actions = start(content, key), [], set[str]()

    def watch() -> None:
        everyone = (*world.plants, *world.zombies, *world.fallen, *world.projectiles, *world.mowers)
        actions.update(each.action for each in everyone if (each.kind.sort, each.kind.id) == key)
        if world.tick in SAVE_TICKS:
            saves.append((world.tick, json.dumps(snapshot(world))))

    with warnings.catch_warnings():
        # What pydantic would warn of while saving comes up as an error on resuming.
        warnings.filterwarnings("ignore", "Pydantic serializer")
        course = _finish(world, key, watch)
        if _finish(start(content, key), key) != course:
            raise Unrepeatable(f"two games from the same seed went differently; {_REPEATABLE}")
        for tick, save in saves:
            try:
                resumed = restore(content, json.loads(save))
            except PvzError as error:
                raise Unrepeatable(
                    f"a save from tick {tick} does not load ({error}); {_REPEATABLE}"
                ) from None
            if not _finish(resumed, key).items() <= course.items():
                raise Unrepeatable(f"a game resumed from tick {tick} went differently; {_REPEATABLE}")
    return actions


def play_out(content: Catalogue, key: Key) -> World:
    """A level up to its end, since its last waves may be the first to bring something."""
    world = start(content, key)
    _finish(world, key, ticks=LEVEL_TICKS)
    return world


def step(world: World) -> None:
    """A tick in which whatever can be aimed is."""
    for plant in world.plants:
        if world.zombies and plant.kind.can_aim(plant):
            world.act(Aim(plant.id, *map(int, world.zombies[0].position(world.stage))))
    world.step()


def _finish(
    world: World, key: Key, watch: Callable[[], None] = lambda: None, ticks: int = TICKS
) -> dict[int, str]:
    """The state's hash at some ticks, and at the last."""
    hashes = {}
    while not world.over and world.tick < ticks:
        if key[0] in ("level", "part", "stage") and world.content.all("bot"):
            world.content.bot().play(world)
        step(world)
        for event in world.take_events():
            if not event.is_cue:
                event._to_json()
        watch()
        if world.tick % COMPARED_EVERY == 0 and world.tick <= TICKS:
            hashes[world.tick] = state_hash(world)
    return hashes | {world.tick: state_hash(world)}


def user_of(content: Catalogue, key: Key) -> Key | None:
    """A projectile may need its own kind to launch it, and a part the settings of a level."""
    sort, name = key
    if sort == "projectile":
        kinds = (*content.plants.values(), *content.zombies.values())
        return next(
            ((kind.sort, kind.id) for kind in kinds if getattr(kind, "projectile", None) == name), None
        )
    if sort == "part" and any(
        each.default is MISSING and each.default_factory is MISSING for each in fields(content.find(*key))
    ):
        for level in reversed(list(content.levels)):
            if name in content.level(level).parts:
                return "level", level
        raise PvzError("it has settings without defaults, so add a level that uses it")
    return None


def _ground_for(content: Catalogue, thing: object) -> tuple[Stage, int]:
    """The first stage and row that suit it, at night if it sleeps by day."""
    if isinstance(thing, Stage):
        return thing, thing.rows // 2
    wanted = getattr(thing, "terrain", ("soil",))
    nocturnal = "nocturnal" in getattr(thing, "traits", ())
    places = [(stage, row) for stage in content.stages.values() for row in range(stage.rows)]
    if not places:
        raise PvzError("there is no stage to try it on; enable the plugin that brings them")

    def drawbacks(place: tuple[Stage, int]) -> tuple[bool, bool, int]:
        stage, row = place
        return stage.terrain[row] not in wanted, stage.night != nocturnal, abs(row - 2)

    return min(places, key=drawbacks)
