"""Steps a world through a replay."""

from collections import deque
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from pvz.core.errors import PvzError, warn
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.entity import TICKS_PER_SECOND
from pvz.game.rules.level import MAX_TICK
from pvz.game.rules.level_file import checked
from pvz.game.rules.snapshot import restore, snapshot, state_hash
from pvz.game.rules.world import World
from pvz.game.storage.fingerprint import differences
from pvz.game.storage.recording import REPLAY, Replay, to_input
from pvz.game.words import joined, phrase

BOOKMARK_TICKS = 60 * TICKS_PER_SECOND


class Playback:
    """A replay as it is shown or checked."""

    def __init__(self, content: Catalogue, replay: Replay) -> None:
        if replay.ticks > MAX_TICK:
            raise PvzError(f"this replay has {replay.ticks:,} ticks; the limit is {MAX_TICK:,}")
        self._content = content
        self._replay = replay
        self.ticks = replay.ticks  # that it lasts
        changes = differences(replay.rules, content)
        if replay.rules_changed:
            changes.append(phrase("the plugins changed between two sittings of its game"))
        words = phrase("this replay was made under other rules: {changes}", changes=joined("; ", changes))
        self.warning = words if changes else None  # how its rules differ from those installed, if they do
        if self.warning:
            # Said first, since it is the cause if the level cannot start.
            warn(self.warning)
        self._level = checked(replay.level, content)
        self._recorded = [(row[0], to_input(content, row)) for row in replay.inputs]
        self._bookmarks: dict[
            int, tuple[dict[str, Any], int]
        ] = {}  # a snapshot, and the inputs given by then
        self.rewind()

    def rewind(self) -> None:
        """Put a new `world` at tick 0."""
        replay = self._replay
        # As far as it has been played.
        self.world = World.start(self._content, self._level, replay.seed, replay.chosen)
        self.finished = False  # whether it has reached its end
        self.matches = False  # whether it finished in the recorded state
        self._inputs = deque(self._recorded)

    def step(self) -> None:
        """Give this tick's inputs, then advance by one tick or finish."""
        if self.finished:
            return
        world = self.world
        while self._inputs and self._inputs[0][0] <= world.tick:
            world.act(self._inputs.popleft()[1])
        if world.outcome or world.tick >= self.ticks:
            self._finish()
        else:
            world.step()
            if world.outcome:
                self._finish()

    def seeking(self, tick: int) -> Iterator[float]:
        """Bring `world`, perhaps a new one, to a tick, as part of a `Loading`. Events are dropped."""
        nearest = max((each for each in self._bookmarks if each <= tick), default=0)
        if not (tick and nearest <= self.world.tick <= tick):
            self.rewind()
            if nearest:
                state, given = self._bookmarks[nearest]
                self.world = restore(self._content, deepcopy(state))
                self._inputs = deque(self._recorded[given:])
        world, start = self.world, self.world.tick
        # The last inputs come after the last step, so the very end takes one more.
        while not self.finished and (world.tick < tick or tick >= self.ticks > 0):
            self.step()
            world.take_events()
            if not (world.tick % BOOKMARK_TICKS or self.finished):
                self._bookmarks[world.tick] = snapshot(world), len(self._recorded) - len(self._inputs)
            yield (world.tick - start) / max(tick - start, 1)

    def branch(self) -> Callable[[], World]:
        """What makes copies of `world` as it is now, to be played differently."""
        state = snapshot(self.world)
        return lambda: restore(self._content, deepcopy(state))

    def export(self) -> bytes:
        """The file that `pvz replay` takes."""
        return REPLAY.encode(self._replay)

    def _finish(self) -> None:
        self.finished = True
        self.matches = state_hash(self.world) == self._replay.state_hash
