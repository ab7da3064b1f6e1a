"""A world as plain data and back, and the hash of its state."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from pvz.core.errors import PvzError
from pvz.game.rules import absence
from pvz.game.rules.layout import read_state, write_state
from pvz.game.rules.level import Level
from pvz.game.rules.level_file import checked
from pvz.game.rules.schema import adapter, describe, state_reader
from pvz.game.rules.world import World
from pvz.game.words import joined, phrase

if TYPE_CHECKING:
    from pvz.game.rules.catalogue import Catalogue

_MISFIT = phrase("this saved game does not fit the installed plugins")


def state_hash(world: World) -> str:
    """Equal for equal games, whatever the level's file is called and however the game was shown."""
    text = json.dumps(write_state(world), separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def snapshot(world: World) -> dict[str, Any]:
    """All that `restore` needs, as JSON types that share nothing with the world. Keep the keys' order."""
    return {
        "level": adapter(Level).dump_python(world.level, mode="json"),
        "seed": world.seed,
        "chosen": list(world.chosen),
        "state": write_state(world),
        "set_aside": json.loads(json.dumps(world._set_aside)),
    }


def restore(content: Catalogue, data: Mapping[str, Any], level: Level | None = None) -> World:
    """The world that `snapshot` described. What belongs to a missing plugin is set aside: see `absent`.

    `level` is that of an earlier restore of the same game, which spares checking it again.
    """
    try:
        present, missing = absence.split(content, data["state"], data["set_aside"])
        level = level or checked(adapter(Level).validate_python(data["level"]), content, absent_ok=True)
        present["stage"] = absence.stage_for(content, level.stage, present["terrain"])
        if present["stage"] != level.stage:
            missing["stage"] = [level.stage]
        state = read_state(content, present)
        for entity in (*state.plants, *state.zombies, *state.projectiles, *state.mowers, *state.obstacles):
            if not 0 <= entity.row < state.stage.rows:
                raise ValueError(f"a {entity.kind.id} is off the board")
        if not {*level.rows, *(arrival.row for arrival in state.script)} <= {*range(state.stage.rows)}:
            raise ValueError("a row of its level is off the board")
        world = World(content, level, int(data["seed"]), data["chosen"], state)
        for name in level.parts:
            if name in present["parts"]:
                world._attach(state_reader(content.part(name)).validate_python(present["parts"][name]))
        world._set_aside = missing
        absence.note_absence(world, present["parts"])
    except ValidationError as error:
        raise PvzError(joined(": ", (_MISFIT, describe(error)[0]))) from None
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise PvzError(joined(": ", (_MISFIT, type(error).__name__, str(error)))) from None
    return world
