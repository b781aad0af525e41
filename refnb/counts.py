"""Counts, the only state a model has. They add and subtract exactly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import compress, repeat
from operator import add, not_, sub
from typing import Any, NamedTuple

from .errors import NaiveBayesError, quote
from .rationals import Rational

# A Counter of value to weight; the weights are ints or Fractions, which its type cannot say.
Weights = Any
ByClass = dict[Hashable, Weights]

ROWS = None  # the key for rows that have a value in the column; None is never a value itself


class Counts(NamedTuple):
    """What some rows contribute to a model."""

    sizes: Weights  # label -> rows
    names: tuple[Hashable, ...] | None  # the columns, in order, where the rows had any
    columns: dict[Hashable, ByClass]


class Tally:
    """One column's counts by class, with the sums over them that formulas need kept current."""

    def __init__(self) -> None:
        self.counts: dict[Hashable, dict[Hashable, Rational]] = {}  # label -> value -> weight
        self.rows: dict[Hashable, Rational] = {}  # label -> rows that have a value
        self.totals: dict[Hashable, Rational] = {}  # label -> the sum of its counts
        self.values: Counter[Hashable] = Counter()  # value -> classes that have it

    def add(self, label: Hashable, change: Weights, sign: int) -> None:
        """Add (sign 1) or take away (sign -1). What reaches zero is gone, as if never seen."""
        change = dict(change)
        rows = self.rows[label] = self.rows.get(label, 0) + sign * change.pop(ROWS, 0)
        self.totals[label] = self.totals.get(label, 0) + sign * sum(change.values())
        counts = self.counts.setdefault(label, {})
        if not counts and all(change.values()):
            counts.update(change)
            self.values.update(change.keys())
        else:
            self._add_each(counts, change, sign)
        if not rows:
            del self.counts[label], self.rows[label], self.totals[label]

    def _add_each(self, counts: dict[Hashable, Rational], change: Weights, sign: int) -> None:
        before = list(map(counts.get, change, repeat(0)))
        after = list(map(add if sign > 0 else sub, before, change.values()))
        counts.update(zip(change, after))
        values = self.values
        values.update(compress(change, map(not_, before)))
        for value in compress(change, map(not_, after)):
            del counts[value]
            if (classes := values.pop(value)) > 1:
                values[value] = classes - 1

    def of(self, label: Hashable) -> dict[Hashable, Rational]:
        return self.counts.get(label, {})

    def by_class(self) -> ByClass:
        return {label: {ROWS: self.rows[label], **self.counts[label]} for label in self.counts}


def in_order(labels: Iterable[Any]) -> list[Any]:
    """Sorted where the labels can be, else by type name and text."""
    # Sorting by text first makes the order repeatable for partly ordered labels, such as sets.
    by_text = sorted(labels, key=lambda label: (type(label).__name__, _text(label)))
    try:
        return sorted(by_text)
    except TypeError:
        return by_text


def label_names(labels: Sequence[Any]) -> list[str]:
    """The labels as text, quoted only if two would otherwise look alike, as 1 and "1" do."""
    names = list(map(str, labels))
    return names if len(set(names)) == len(names) else list(map(repr, labels))


def _text(label: Any) -> str:
    return str(in_order(label) if isinstance(label, frozenset) else label)


def refuse_forgetting(what: str, label: Hashable) -> NaiveBayesError:
    return NaiveBayesError(f"cannot forget {what}: the class {quote(label)} never learned that")
