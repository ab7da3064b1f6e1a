"""The random stream of the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
_MASK = 2**64 - 1


@dataclass(slots=True)
class Rng:
    """SplitMix64: its whole state is one integer, and it is the same on every Python."""

    state: int

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included. Ends the other way round are left out."""
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return low + (bits ^ bits >> 31) % (high - low + 1 or 1)

    def chance(self, percent: int) -> bool:
        """True in so many cases of a hundred."""
        return self.between(1, 100) <= percent

    def pick(self, choices: Sequence[T]) -> T:
        """Any one of them."""
        return choices[self.between(0, len(choices) - 1)]

    def weighted(self, weights: Mapping[T, int]) -> T:
        """One key, as likely as its weight. At least one weight must be positive."""
        ticket = self.between(1, sum(weights.values()))
        for choice, weight in weights.items():
            ticket -= weight
            if ticket <= 0:
                return choice
        raise ValueError("no weight is positive")
