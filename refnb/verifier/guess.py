"""An unknown alpha, found by halving the ranges in which it could lie."""

from __future__ import annotations

import math

from .answers import Observation
from .recipe import Recipe

_EDGES = (1e-10, 0.01, 0.1, 1, 10, 100)
_NARROWEST = 1e-9
_STRAIGHT = 2  # a range with ends this close is too short for a score to bend much
_OVERSHOOT = 4  # one half can be three times as long as the other, and a little steeper


def roundings(number: float) -> list[float]:
    """The number to one figure, to two, and so on."""
    return list(dict.fromkeys(float(f"{number:.{figures}g}") for figures in range(1, 18)))


class Guess(float):
    """The roundest number near the middle of a range. It stands for the whole range."""

    low: float
    high: float

    @classmethod
    def between(cls, low: float, high: float) -> Guess:
        middle, reach = math.sqrt(low * high), math.log(high / low) / 4
        guess = cls(next(x for x in roundings(middle) if abs(math.log(x / middle)) <= reach))
        guess.low, guess.high = float(low), float(high)
        return guess

    def halves(self) -> list[Guess]:
        if self.high / self.low - 1 < _NARROWEST:
            return []
        return [Guess.between(self.low, self), Guess.between(self, self.high)]

    def sway(self, observation: Observation, recipe: Recipe) -> float:
        """How much another alpha in the range could lessen the observation's misfit."""
        own, most = observation.query.outcome(recipe), 0.0
        misfit = observation.misfit(own, recipe) if own.logs else math.nan
        for end in (self.low, self.high):
            other = observation.query.outcome(recipe.choosing("alpha", end))
            change = observation.misfit(other, recipe) - misfit if other.logs else math.nan
            most = max(most, _OVERSHOOT * abs(change) if math.isfinite(change) else 0)
            if self.high > _STRAIGHT * self.low:
                # Misfits have no sign, so over a wide range they can match by chance.
                moves = [b - a for a, b in zip(own.logs, other.logs) if math.isfinite(b - a)]
                most = max(most, max(moves, default=0) - min(moves, default=0))
        return most


FIRST_GUESSES = sorted(map(Guess.between, _EDGES, _EDGES[1:]), key=lambda a: abs(math.log(a)))
