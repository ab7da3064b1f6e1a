"""Tells when a game that nobody watches will never end."""

from pvz.game.rules.entity import TICKS_PER_SECOND
from pvz.game.rules.level import MAX_TICK
from pvz.game.rules.world import World
from pvz.game.rules.zombie import Zombie

ONE_MINUTE = 60 * TICKS_PER_SECOND
ONE_HOUR = 60 * ONE_MINUTE


class Stalling:
    def __init__(self) -> None:
        self._calm_after: int | None = None  # inputs by the last minute, if the level was waiting then
        self._since: dict[tuple[int, ...], int] = {}  # for each attacker as it is now, the tick it became so

    def reason(self, world: World) -> str | None:
        """Why to stop now. A zombie that stays out of reach and never comes blocks both a win and a loss."""
        if world.tick >= MAX_TICK:
            return "this game has not ended within the limit"
        if world.tick % ONE_MINUTE or world.script:
            return None
        calm = not world.zombies and any(part.waits_for_a_move(world) for part in world.parts.values())
        before, self._calm_after = self._calm_after, len(world.history) if calm else None
        if calm and before == self._calm_after:
            return "this level waits for a move"
        attackers: dict[tuple[int, ...], Zombie] = {
            (each.id, each.x, each.x_fine, each.body, *each.armour.values()): each
            for each in world.attackers()
        }
        self._since = {state: self._since.get(state, world.tick) for state in attackers}
        for state, tick in self._since.items():
            if world.tick - tick >= ONE_HOUR:
                return f"zombie {attackers[state].kind.id} has neither moved nor been hurt for an hour"
        return None
