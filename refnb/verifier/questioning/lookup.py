"""Looking a measured factor up among all the quotients of short sums and products."""

from __future__ import annotations

import math
import operator
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from ...quirks.expressions import Expression, Operand, expression
from ...quirks.symbols import Symbols

_MOST_SYMBOLS = 4  # above the line, and below it: some 16,000 different sums and products
_MOST_MATCHES = 20  # more than this means that the numbers have too few digits to tell
_DISTINCT_PLACES = 11  # sums that agree this far differ by something that cancels
_LEAST_MEASUREMENTS = 6  # with fewer, different formulas agree by chance

Values = tuple[float, ...]  # at each class of each measurement
Tree = tuple[Any, ...]  # a symbol alone, or an operation and two trees


class Measurement(NamedTuple):
    """ln(f(one) / f(other)) lies between `low` and `high`, for the formula f that is sought."""

    one: Symbols
    other: Symbols
    low: float
    high: float


def look_up(measurements: Sequence[Measurement], symbols: Sequence[Operand]) -> list[Operand]:
    """The shortest quotients that give every measurement."""
    if len(measurements) < _LEAST_MEASUREMENTS:
        return []
    places = [side for measurement in measurements for side in measurement[:2]]
    # Indexed by the sum of their log ratios, so that a quotient's is the difference of two.
    by_size: list[list[tuple[float, Values, Tree]]] = []
    known = set()
    for level in _sums_and_products([each for each in symbols if each != 0], places):
        entries = []
        for values, tree in level:
            ratios = _log_ratios(values)
            if (key := round(sum(ratios), _DISTINCT_PLACES)) not in known:
                known.add(key)
                entries.append((key, ratios, tree))
        by_size.append(sorted(entries, key=operator.itemgetter(0)))
    sums = [[entry[0] for entry in level] for level in by_size]
    low, high = sum(m.low for m in measurements), sum(m.high for m in measurements)

    first = measurements[0]

    def matches() -> Iterator[Operand]:
        for above, below in sorted(product(range(_MOST_SYMBOLS), repeat=2), key=sum):
            for total, top_ratios, top in by_size[above]:
                # The allowance for rounding is wide, but the true sum is mostly near its middle.
                middle = bisect_left(sums[below], total - (low + high) / 2)
                start = max(bisect_left(sums[below], total - high), middle - _MOST_MATCHES // 2)
                stop = min(bisect_right(sums[below], total - low), middle + _MOST_MATCHES // 2)
                for _, ratios, bottom in by_size[below][start:stop]:
                    if not first.low <= top_ratios[0] - ratios[0] <= first.high:
                        continue  # as nearly all do, so this spares setting up the full check
                    quotients = map(operator.sub, top_ratios, ratios)
                    if all(m.low <= q <= m.high for m, q in zip(measurements, quotients)):
                        yield _built(top) / _built(bottom)

    return list(islice(matches(), _MOST_MATCHES))


def _sums_and_products(
    symbols: Sequence[Operand], places: Sequence[Symbols]
) -> list[list[tuple[Values, Tree]]]:
    """By how many symbols they have. Of those with the same values, only the first is kept."""
    known: dict[Values, Tree] = {}
    for each in symbols:
        known.setdefault(tuple(map(expression(each).at, places)), (each,))
    levels = [list(known.items())]
    for size in range(2, _MOST_SYMBOLS + 1):
        count = len(known)
        for smaller in range(1, size // 2 + 1):
            for (a, left), (b, right) in product(levels[smaller - 1], levels[size - smaller - 1]):
                known.setdefault(tuple(map(operator.add, a, b)), (operator.add, left, right))
                known.setdefault(tuple(map(operator.mul, a, b)), (operator.mul, left, right))
        levels.append(list(known.items())[count:])
    return levels


def _log_ratios(values: Values) -> Values:
    return tuple(map(math.log, map(operator.truediv, values[::2], values[1::2])))


def _built(tree: Tree) -> Expression:
    if len(tree) == 1:
        return expression(tree[0])
    operation, left, right = tree
    return expression(operation(_built(left), _built(right)))
