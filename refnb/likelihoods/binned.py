"""The binned likelihood: cut the number line into intervals, then count them as categories."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from .. import limits
from ..counts import ROWS, Weights
from ..errors import NaiveBayesError
from ..factors import EMPTY_CLASS, MISSING, NO_SPREAD, Term
from ..options import listed, one_of, whole_number
from ..rationals import Rational, as_written, divide, is_missing, nearest_float, rational
from ..smoothing import read_smoothing
from .base import Likelihood, add_weights
from .categorical import Categorical, count_cells


class Bin(NamedTuple):
    """A cell and the interval low ≤ cell < high that holds it. The outer bins are open."""

    cell: Any
    low: Rational | None
    high: Rational | None


class Cut:
    """The edges between bins."""

    def __init__(self, edges: Sequence[Rational]) -> None:
        self.edges = edges
        self._floats = [nearest_float(edge) for edge in edges]

    def index(self, cell: Any) -> int:
        x = cell if type(cell) is float and cell - cell == 0 else nearest_float(cell)
        index = bisect_right(self._floats, x)
        # Rounding keeps order, so only a float equal to an edge's can be on the wrong side.
        if index and self._floats[index - 1] == x:
            return bisect_right(self.edges, rational(cell))
        return index

    def bin(self, index: int, cell: Any = None) -> Bin:
        bounds = [None, *self.edges, None]
        return Bin(cell, bounds[index], bounds[index + 1])


class _BinNumbers:
    """The bins of some sorted numbers, worked out only where `bisect` looks."""

    def __init__(self, values: Sequence[Any], cut: Cut) -> None:
        self.values, self.cut = values, cut

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, place: int) -> int:
        return self.cut.index(self.values[place])


def equal_width(low: Rational, high: Rational, bins: int) -> list[Rational]:
    return [low + divide((high - low) * k, bins) for k in range(1, bins)] if low < high else []


def equal_frequency(weights: Mapping[Any, Rational], bins: int) -> list[Rational]:
    """Edge k is the least value that has at least k / bins of the weight below it."""
    values = sorted(weights)
    below = [0, *accumulate(map(weights.__getitem__, values))]
    places = {bisect_left(below, divide(below[-1] * k, bins)) for k in range(1, bins)}
    return [rational(values[place]) for place in sorted(places) if place < len(values)]


class Binned(Likelihood):
    """A column of numbers, in `bins` of equal "width" or "frequency", or between given `edges`.

    Edges cut from the data move as rows come and go, so such a column counts each distinct
    number. With given edges it counts only the bins.
    """

    kind = "binned"

    def __init__(
        self,
        bins: int = 5,
        *,
        strategy: str = "width",
        edges: Any = None,
        alpha: Any = 1,
        m: Any = None,
    ) -> None:
        self.bins = whole_number(bins, "bins", 2, limits.BINS)
        self.strategy = one_of(strategy, "strategy", ("width", "frequency"))
        self.given = None
        if edges is not None:
            edges = tuple(map(rational, listed(edges, "edges")))
            if not edges or any(low >= high for low, high in zip(edges, edges[1:])):
                raise NaiveBayesError("edges must be one or more numbers, each above the last")
            self.given = Cut(edges)
        self.smoothing = read_smoothing(alpha, m)
        self._range: tuple[Any, ...] = ()  # the least and greatest numbers at the last cut
        self._binned: tuple[Cut, Categorical] | None = None
        alpha, m = self.smoothing
        super().__init__(bins=self.bins, strategy=strategy, edges=edges, alpha=alpha, m=m)

    def binned(self) -> tuple[Cut, Categorical]:
        """The edges, and the categorical column of bin numbers that they give."""
        if self._binned is None:
            cut = self.given or Cut(self._edges())
            alpha, m = self.smoothing
            column = Categorical(alpha, m=m, values=range(len(cut.edges) + 1))
            for label, counts in self.tally.counts.items():
                in_bins = counts if self.given else _in_bins(counts, cut)
                column.add(label, {ROWS: self.tally.rows[label], **in_bins}, 1)
            self._binned = cut, column
        return self._binned

    def _edges(self) -> list[Rational]:
        values: Any = self.tally.values
        self._range = (min(values), max(values)) if values else ()
        if not self._range:
            return []
        if self.strategy == "width":
            return equal_width(rational(self._range[0]), rational(self._range[1]), self.bins)
        weights: Weights = {}
        for counts in self.tally.counts.values():
            add_weights(weights, counts.items())
        return equal_frequency(weights, self.bins)

    def terms(self, cell: Any, classes: Sequence[Hashable]) -> list[Term]:
        if is_missing(cell):
            return [Term(self.name, None, note=MISSING)]
        cut, column = self.binned()
        try:
            index = cut.index(cell)
        except NaiveBayesError as error:
            error.column = self.name
            raise
        if not cut.edges:
            return [Term(self.name, cell, note=NO_SPREAD if self.tally.rows else EMPTY_CLASS)]
        (term,) = column.terms(index, classes)
        return [term._replace(column=self.name, value=cut.bin(index, cell))]

    def count(self, cells: Sequence[Any], weights: Sequence[int] | None, into: Weights) -> None:
        counts = count_cells(cells, weights)
        keys = map(self.given.index if self.given else _key, counts)
        add_weights(into, zip(keys, counts.values()))
        into[ROWS] += sum(counts.values())

    def add(self, label: Hashable, change: Weights, sign: int) -> None:
        super().add(label, change, sign)
        if self._binned and self._keeps_its_edges(change):  # so leave-one-out need not cut again
            cut, column = self._binned
            counts = {value: weight for value, weight in change.items() if value is not ROWS}
            column.add(label, {ROWS: change.get(ROWS, 0), **_in_bins(counts, cut)}, sign)
        else:
            self._binned = None

    def _keeps_its_edges(self, change: Weights) -> bool:
        if self.given or self.strategy != "width" or not self._range:
            return False
        low, high = self._range
        is_inside = all(value is ROWS or low <= value <= high for value in change)
        return is_inside and low in self.tally.values and high in self.tally.values

    def is_possible(self, rows: Rational, counts: Mapping[Any, Rational]) -> bool:
        bins = range(len(self.given.edges) + 1) if self.given else None
        numbers = all(isinstance(key, (int, float, Fraction)) and key - key == 0 for key in counts)
        return numbers and Categorical(values=bins).is_possible(rows, counts)


def _key(cell: Any) -> float | Rational:
    """The float that is spelt as this number, if there is one: floats hash and sort fastest."""
    if type(cell) is float and -(2**53) < cell < 2**53:
        return cell
    x = nearest_float(cell)
    return x if abs(x) < 2**53 and as_written(x) == as_written(cell) else rational(cell)


def _in_bins(counts: Mapping[Any, Rational], cut: Cut) -> Weights:
    values = sorted(counts)
    bins: Any = _BinNumbers(values, cut)
    stops = [bisect_left(bins, index) for index in range(len(cut.edges) + 2)]
    return Counter(
        {
            index: sum(map(counts.__getitem__, values[start:stop]))
            for index, (start, stop) in enumerate(zip(stops, stops[1:]))
        }
    )
