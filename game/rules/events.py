"""What the world reports. Events are not state: neither the hash nor a save sees them."""

import json
from dataclasses import dataclass
from typing import Any

from pvz.game.rules.entity import Entity


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened in a world."""

    tick: int  # at which it happened
    name: str  # such as "planted" or "died"
    subject: Entity | None  # that it is about
    data: dict[str, Any]  # whatever else was said of it
    # A cue is for effects and sound alone, and `pvz sim` does not print it.
    is_cue: bool = False

    def _to_json(self) -> str:
        about = {"id": self.subject.id, "kind": self.subject.kind.id} if self.subject else {}
        return json.dumps({"tick": self.tick, "event": self.name, **about, **self.data})
