"""The state as saves hold it, and as its hash sees it.

Replays of every release are checked against that hash, so the keys of version 1 keep their places, and
anything newer is written only when it is in use.
"""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from pvz.game.rules.cards import SEED, CardType
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.entity import Entity
from pvz.game.rules.schema import adapter, state_reader
from pvz.game.rules.state import State
from pvz.game.rules.world import World

# The entries of a zombie's tables that have keys of their own.
_OWN_KEYS = {
    "armour": ("helmet", "shield", "balloon"),
    "statuses": ("hypnotised", "chilled", "frozen", "stuck"),
}
_ZOMBIE = dict.fromkeys(
    (
        *(field.name for field in fields(Entity)),
        *("body", "helmet", "shield", "balloon", "speed", "walked", "direction", "stance", "meal", "wave"),
        *("has_head", "hypnotised", "carried", "shift", "stature", "vigour", "immersion"),
        *("chilled", "frozen", "stuck", "rising", "dropping", "recoiling"),
    ),
    0,
)


def write_state(world: World) -> dict[str, Any]:
    """As JSON types. The order of keys matters."""
    data: dict[str, Any] = adapter(State).dump_python(world, mode="json", warnings=False)
    for key in ("zombies", "fallen"):
        data[key] = [_spread(zombie) for zombie in data[key]]
    for card in data["cards"]:
        if card["type"] == SEED:
            del card["type"]
    data["parts"] = {
        name: adapter(type(part)).dump_python(part, mode="json", warnings=False)
        for name, part in world.parts.items()
    }
    return data


def read_state(content: Catalogue, data: Mapping[str, Any]) -> State:
    """Without the parts. Every id in `data` must be in `content`."""
    zombies = {key: [_gathered(zombie) for zombie in data[key]] for key in ("zombies", "fallen")}
    cards = [card | {"kind": content.find(sort_on(content, card), card["kind"])} for card in data["cards"]]
    state: State = state_reader(State).validate_python({**data, **zombies, "cards": cards}, context=content)
    return state


def sort_on(content: Catalogue, card: Mapping[str, Any]) -> str:
    """The sort of thing that a stored card holds."""
    return content.kind(CardType, card.get("type", SEED)).holds


def table_of(zombie: Mapping[str, Any], table: str) -> dict[str, int]:
    """A stored zombie's "armour" or "statuses"."""
    return {**{key: +zombie[key] for key in _OWN_KEYS[table] if zombie.get(key)}, **zombie.get(table, {})}


def _spread(zombie: dict[str, Any]) -> dict[str, Any]:
    stored: dict[str, Any] = _ZOMBIE | zombie
    for table, keys in _OWN_KEYS.items():
        if entries := stored[table]:
            stored |= {key: entries.pop(key) for key in keys if key in entries}
        if not entries:
            del stored[table]
    if stored["hypnotised"] <= 1:  # unless a mod makes it wear off, it is on or off
        stored["hypnotised"] = bool(stored["hypnotised"])
    return stored


def _gathered(zombie: dict[str, Any]) -> dict[str, Any]:
    return zombie | {table: table_of(zombie, table) for table in _OWN_KEYS}
