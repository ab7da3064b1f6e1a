"""The side of a zombie that bears statuses."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from pvz.game.rules.entity import Entity
from pvz.game.rules.status import Status

if TYPE_CHECKING:
    from pvz.game.rules.world import World
    from pvz.game.rules.zombie import Zombie


class Afflicted(Entity):
    """Its slots follow from the world and from `statuses`, and so are not saved."""

    __slots__ = ("_glide", "_pace", "_world", "hypnotised")

    statuses: dict[str, int]  # ticks left of each; change it with `afflict`
    hypnotised: bool  # a status has turned it to the plants' side
    _glide: int
    _pace: int
    _world: World

    @property
    def _zombie(self) -> Zombie:
        return cast("Zombie", self)

    def afflict(self, status: str, ticks: int = 1) -> bool:
        """Give it a status for at least so many ticks, if that suits it. Says whether it did."""
        kind = self._world.content.kind(Status, status)
        if suits := kind.suits(self._zombie):
            self._set_status(kind, max(self.statuses.get(status, 0), ticks))
        return suits

    def cure(self, status: str) -> None:
        """End a status now."""
        self._set_status(self._world.content.kind(Status, status), 0)

    def chill(self, ticks: int) -> None:
        """Give it the status `chilled`, which halves its pace."""
        self._afflict_if_known("chilled", ticks)

    def freeze(self, ticks: int) -> None:
        """Give it the status `frozen`, which stops it."""
        self._afflict_if_known("frozen", ticks)

    def thaw(self) -> None:
        """End each status that has the trait `cold`."""
        for status in self._borne():
            if "cold" in status.traits:
                self._set_status(status, 0)

    def hypnotise(self, world: World) -> None:
        """Give it the status `hypnotised`: it turns round and fights for the plants."""
        self._afflict_if_known("hypnotised", 1)

    def _afflict_if_known(self, status: str, ticks: int) -> None:
        if status in self._world.content.statuses:
            self.afflict(status, ticks)

    def _borne(self) -> list[Status]:
        """In an order that a save keeps. One whose plugin is absent rests until it is back."""
        known = self._world.content.statuses
        return [known[name] for name in sorted(self.statuses) if name in known]

    def _join(self, world: World) -> None:
        self._world = world
        self.hypnotised = self._weigh_statuses()

    def _weigh_statuses(self) -> bool:
        """Work out how they slow it, and say whether they turn it."""
        borne = self._borne()
        self._pace = min((status.pace for status in borne), default=100)
        self._glide = min((status.glide for status in borne), default=100)
        return any(status.turns for status in borne)

    def _bear_statuses(self, world: World) -> None:
        for status in self._borne():
            if status.id in self.statuses and not self.gone:
                status.tick(world, self._zombie)
                if status.wears_off and status.id in self.statuses:
                    self._set_status(status, self.statuses[status.id] - 1)

    def _set_status(self, status: Status, ticks: int) -> None:
        had, world = status.id in self.statuses, self._world
        if ticks > 0:
            self.statuses[status.id] = ticks
        elif had:
            del self.statuses[status.id]
            status.end(world, self._zombie)
        if had != (ticks > 0) and self._weigh_statuses() != self.hypnotised and not self.gone:
            self._change_sides(world)

    def _change_sides(self, world: World) -> None:
        raise NotImplementedError
