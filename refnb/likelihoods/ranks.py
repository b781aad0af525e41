"""Weighted numbers in order, for cutting them into bins again and again."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, Callable

from ..rationals import Rational
from .base import add_weights

_MOST_CHANGES = 32


class _Mapped:
    """A function of each value, worked out only where `bisect` looks."""

    def __init__(self, function: Callable[[Any], Any], values: Sequence[Any]) -> None:
        self.function, self.values = function, values

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, place: int) -> Any:
        return self.function(self.values[place])


class Ranks:
    """Sorted once. Later changes are kept aside, so that leaving a row out needs no new sort."""

    def __init__(self, weights: Mapping[Any, Rational]) -> None:
        self._sorted = sorted(weights)
        self._before = [0, *accumulate(map(weights.__getitem__, self._sorted))]
        self._changes: dict[Any, Rational] = {}

    def absorbs(self, change: Iterable[tuple[Any, Rational]]) -> bool:
        """Take in the change. False once there are so many that sorting afresh is quicker."""
        add_weights(self._changes, change)
        self._changes = {value: weight for value, weight in self._changes.items() if weight}
        return len(self._changes) <= _MOST_CHANGES

    @property
    def total(self) -> Rational:
        return self._before[-1] + sum(self._changes.values())

    def below(self, value: Any) -> Rational:
        changed = sum(weight for other, weight in self._changes.items() if other < value)
        return self._before[bisect_left(self._sorted, value)] + changed

    def least_above(self, weight: Rational, present: Container[Any]) -> Any:
        """The least present value with at least so much weight below it, or None."""
        values = self._sorted
        place = bisect_left(_Mapped(self.below, values), weight)
        while place < len(values) and values[place] not in present:
            place += 1
        new = [value for value in self._changes if value in present and self.below(value) >= weight]
        return min([*values[place : place + 1], *new], default=None)

    def in_bins(self, bin_of: Callable[[Any], int], bins: int) -> dict[int, Rational]:
        numbers = _Mapped(bin_of, self._sorted)
        before = [self._before[bisect_left(numbers, index)] for index in range(bins + 1)]
        weights = {index: before[index + 1] - before[index] for index in range(bins)}
        add_weights(weights, zip(map(bin_of, self._changes), self._changes.values()))
        return weights
