"""Seeded tables of ordinary data, made so that only chosen parts of the formula show in them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeVar

from ...quirks.pipeline import Pipeline
from ...quirks.symbols import CATEGORICAL, GAUSSIAN
from ...quirks.training import Row
from .questions import LEAST_VALUES, MIXED, MOST_VALUES, Case, Numbers, Sheet

Item = TypeVar("Item")
Cells = list[float]  # one class's cells in one column

_QUERIES = 10  # of each table, at first
_POOL = 240  # queries to choose from; the nearest lie some 0.01 from the boundary, in log odds
_MOST_WORDS = 5  # in a query, so that a program that multiplies floats is far from underflow
_GRAIN = 16  # measurements are whole sixteenths, which float32 holds exactly


class Design(NamedTuple):
    name: str
    sizes: tuple[int, ...]  # each class's rows
    width: int
    alpha: float = 1
    even: bool = False  # the classes have the same token total, or the same variances
    repeats: bool = False  # a word may occur more than once in a document
    lacking: bool = False  # some counts are zero, and 1 in the other classes, for labels to weigh
    asks_zeros: bool = False  # and the queries meet them


class Dice:
    """Built on `random()` alone, the one method that every Python promises to repeat."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def choice(self, options: Sequence[Item]) -> Item:
        return options[self.between(0, len(options) - 1)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.random())


class Probe:
    """A table made to a design, and as many queries as are wanted."""

    def __init__(self, design: Design, sheet: Sheet, seed: int = 0) -> None:
        self.design, self.sheet = design, sheet
        self._dice = Dice(f"{sheet.kind} {design.name} {seed}")
        self._kinds = sheet.kinds(sheet.limits.width(design.width))
        self._is_document = sheet.kind not in (CATEGORICAL, GAUSSIAN, MIXED)
        self._columns = self._words() if self._is_document else self._table()
        by_class = dict(zip("abcd", (list(zip(*own)) for own in zip(*self._columns))))
        queries = list(dict.fromkeys(self._query() for _ in range(_QUERIES)))
        case = sheet.case(design.name, by_class, queries, design.alpha)
        order = self._dice.shuffled(range(len(case.rows)))
        rows, labels = [case.rows[i] for i in order], [case.labels[i] for i in order]
        self.case: Case = case._replace(rows=rows, labels=labels)

    def near_boundary(self, pipeline: Pipeline, count: int) -> list[Row]:
        """New queries whose two best classes are nearest to a tie, without being one."""

        def lead(row: Row) -> float:
            second, best = sorted(pipeline.scores(row).logs)[-2:]
            return best - second if best > second and not math.isclose(best, second) else math.inf

        self._pool.sort(key=lead)
        chosen, self._pool[:count] = self._pool[:count], []
        return chosen

    @cached_property
    def _pool(self) -> list[Row]:
        return list(map(self.sheet.row, dict.fromkeys(self._query() for _ in range(_POOL))))

    # Columns are indexed by column, then class, then row.

    def _table(self) -> list[list[Cells]]:
        return [
            self._measurements() if kind == GAUSSIAN else self._categories(position)
            for position, kind in enumerate(self._kinds)
        ]

    def _categories(self, position: int) -> list[Cells]:
        dice, sizes = self._dice, self.design.sizes
        wanted = LEAST_VALUES + (position + len(self._kinds)) % (MOST_VALUES - LEAST_VALUES + 1)
        values = range(min(*sizes, wanted, self.sheet.limits.most_values))
        rare = dice.choice(values) if self.design.lacking else -1
        column = []
        for place, size in enumerate(sizes):
            is_lacking = place == position % 3 % len(sizes)
            own = [value for value in values if not (is_lacking and value == rare)]
            # Drawing from the cells so far makes common values commoner, and the counts varied.
            cells: Cells = [value for value in own if value != rare]
            while len(cells) < size - own.count(rare):
                cells.append(dice.choice(cells))
            column.append(dice.shuffled([*cells, rare][:size]))
        return column

    def _measurements(self) -> list[Cells]:
        dice = self._dice
        column: list[Cells] = []
        scale = dice.between(2, 4)  # so that variances are from about 1 to 25
        for size in self.design.sizes:
            if not (self.design.even and column):
                spread = dice.between(3, 6) * scale
                ends = [-spread * 2, spread * 2]
                offsets = ends + [dice.between(-spread * 2, spread * 2) for _ in range(size - 2)]
            middle = 4 * _GRAIN + dice.between(-6, 6) * scale
            column.append([(middle + offset) / (_GRAIN / 2) for offset in dice.shuffled(offsets)])
        return column

    def _words(self) -> list[list[Cells]]:
        """No document is empty, and no word is in all of a class's documents."""
        dice, width = self._dice, len(self._kinds)
        by_class: list[list[Cells]] = []
        stop = width - 1 if self.design.lacking else 0
        lacks = [range(place, stop, 4 + place) for place in range(len(self.design.sizes))]
        rare = set().union(*lacks)
        for place, size in enumerate(self.design.sizes):
            if not (self.design.even and by_class):
                most = max(size - 3, math.ceil(size / (width - len(lacks[place]))))
                counts = [
                    0 if word in lacks[place] else 1 if word in rare else dice.between(1, most)
                    for word in range(width)
                ]
                while sum(counts) < size:
                    counts = [min(count + 1, most) if count else 0 for count in counts]
            else:
                counts = counts[::-1] if width <= 2 else dice.shuffled(counts)
            columns, start = [], 0
            for count in counts:
                rows = {(start + step) % size for step in range(count)}
                columns.append([self._occurrences() if row in rows else 0 for row in range(size)])
                start += count
            by_class.append(columns)
        return [list(column) for column in zip(*by_class)]

    def _occurrences(self) -> float:
        takes_counts = self.sheet.model != "bernoulli"
        return self._dice.choice((1, 1, 2, 3)) if self.design.repeats and takes_counts else 1

    def _query(self) -> Numbers:
        dice, may_meet_zeros = self._dice, self.design.asks_zeros
        if not self._is_document:
            return tuple(map(self._cell, self._kinds, self._columns))
        known = all if not may_meet_zeros else any
        words = [w for w, column in enumerate(self._columns) if known(map(any, column))]
        chosen = dice.shuffled(words)[: dice.between(1, _MOST_WORDS)]
        return tuple(self._occurrences() if w in chosen else 0 for w in range(len(self._columns)))

    def _cell(self, kind: str, column: list[Cells]) -> float:
        cells = [cell for own in column for cell in own]
        if kind == GAUSSIAN:
            # Near every class's numbers, where no guard against small densities shows.
            low = max(min(own) - (max(own) - min(own)) / 2 for own in column)
            high = min(max(own) + (max(own) - min(own)) / 2 for own in column)
            return self._dice.between(int(low * _GRAIN), int(high * _GRAIN)) / _GRAIN
        shared = [value for value in sorted(set(cells)) if all(value in own for own in column)]
        return self._dice.choice(sorted(set(cells)) if self.design.asks_zeros else shared)
