"""Small cases whose labels are plain, whatever the smoothing, and even if the formula is off."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Callable, NamedTuple

from .forms import Row
from .protocol import Request


class Probe(NamedTuple):
    by_class: dict[str, list[Row]]
    queries: list[Row]
    expected: str  # a label for each query

    @property
    def opposite(self) -> str:
        return self.expected.translate(str.maketrans("ab", "ba"))

    def request(self, model: str = "multinomial") -> Request:
        """The default model has its cells passed on as they are, or as so many words."""
        return {
            "model": model,
            "alpha": None,  # the program's own
            "rows": [row for rows in self.by_class.values() for row in rows],
            "labels": [label for label, rows in self.by_class.items() for _ in rows],
            "queries": self.queries,
        }

    def backwards(self) -> Probe:
        """With the last class first."""
        return self._replace(by_class=dict(reversed(self.by_class.items())))

    def swapped(self) -> Probe:
        """With two classes' rows exchanged."""
        return self._replace(by_class=dict(zip(self.by_class, reversed(self.by_class.values()))))

    def with_width(self, width: int) -> Probe:
        """With its columns repeated, or cut short."""
        return self._with_rows(lambda row: list(islice(cycle(row), width)))

    def with_cells(self, values: Sequence[object]) -> Probe:
        return self._with_rows(lambda row: [values[cell] for cell in row])

    def _with_rows(self, change: Callable[[Row], Row]) -> Probe:
        by_class = {label: list(map(change, rows)) for label, rows in self.by_class.items()}
        return Probe(by_class, list(map(change, self.queries)), self.expected)


def _probe(queries: str, expected: str, **by_class: str) -> Probe:
    def rows(text: str) -> list[Row]:
        return [list(map(int, row)) for row in text.split()]

    return Probe({label: rows(text) for label, text in by_class.items()}, rows(queries), expected)


# Each column has both 0 and 1 in each class, so that every model can learn these.
_A = "1100 1100 1100 1100 1110 1001 0110 1101"
_B = "0011 0011 0011 0011 1011 0110 1001 0111"
_C = "1010 1010 1010 1010 1010 0111 1101 1010"
CONTACT = _probe("1100 0011 0011 1100 0011", "abbab", a=_A, b=_B)
# Among thousands of wrong calls, one may give five right labels by chance. It will not do so twice.
CONFIRMATION = _probe("1100 1100 0011 1100 0011 0011 0011", "bbabaaa", a=_B, b=_A)
# The first and last rows of each class are like those of the other.
ODD_ENDS = _probe("1100 0011", "ab", a=f"0011 {_A} {_A} 0011", b=f"1100 {_B} {_B} 1100")
# No query is among the rows, so that it is no use to take a whole row for one value.
NEW_ROWS = _probe("1000 0001 0100 0010", "abab", a=_A, b=_B)
# The last query is there for a program that picks the worst class.
THREE_CLASSES = _probe("1100 0011 1010 0101", "", a=_A, b=_B, c=_C)
# Every row that there is. In each model, some labels turn if the prior is left out or used twice.
CLOSE_CALLS = _probe(
    " ".join(f"{number:04b}" for number in range(1, 16)),
    "",
    a="0100 1011 0101 1101 1110 1010 1110",
    b="1010 0101 0111 0010 1001 0110 0111 0110 0010 0011 0111",
)
# The classes have the same rows, so that only the prior can decide. One has them more often.
_EITHER = "1100 0011 1010 0101 " * 4
PRIOR_DECIDES = [
    _probe("1001", "a", a=_EITHER * 3, b=_EITHER),
    _probe("1001", "b", a=_EITHER, b=_EITHER * 3),
]
# The first two queries hold between them the same cells as the last two.
SAME_CELLS = CLOSE_CALLS._replace(queries=[[1, 1, 0, 0], [0, 0, 1, 1], [1, 0, 1, 0], [0, 1, 0, 1]])


def end_columns(width: int) -> list[Probe]:
    """In each, only the first or the last column tells the classes apart.

    Those are where a label or an id could be. A tie may go to the first class by name or by
    order, so class a is the first in both, and wins only one of each pair.
    """
    others = ["".join(islice(cycle(row), width - 1)) for row in ("110", "011", "101")]

    def rows(column: int, cells: str) -> str:
        return " ".join(r[:column] + cell + r[column:] for r, cell in zip(cycle(others), cells))

    often, seldom = "111110", "000001"
    return [
        _probe(query, winner, a=rows(column, in_a), b=rows(column, in_b))
        for column, query in ((0, "1".ljust(width, "0")), (width - 1, "1".rjust(width, "0")))
        for winner, in_a, in_b in (("a", often, seldom), ("b", seldom, often))
    ]


# The classes have the same means, variances and proportions, but different values.
VALUES_ARE_NAMES = _probe(
    "0000 1111 2222 3333 1111",
    "ababb",
    a="0000 2222 2222 2222 " * 3 + "0000 1111 2222 3333",
    b="3333 1111 1111 1111 " * 3 + "0000 1111 2222 3333",
)
# The same proportions, at different sizes. No query's value is in the training rows.
SIZE_MATTERS = _probe(
    "2222 8888 8888 2222 2222", "abbaa", a="1313 3131 1331 3113", b="7979 9797 7997 9779"
)
# The same proportions, but one class has more of everything.
ABSENCE_COUNTS = _probe(
    "1111 1000 0001 1111 0100",
    "abbab",
    a="1111 1111 1111 1111 0111 1011 1101 1110",
    b="1000 0100 0010 0001 1000 0100 0010 0001",
)
# The first word is as common in both. The others are more evenly spread in the class that wins.
_EVEN, _UNEVEN = "1100 1010 1001 0100 0010 0001 " * 2, "1100 " * 5 + "1010 0001 " + "0100 " * 5
ABSENCE_BREAKS_TIES = [
    _probe("1000", "a", a=_EVEN, b=_UNEVEN),
    _probe("1000", "b", a=_UNEVEN, b=_EVEN),
]
# Both classes have each word in as many rows, but not as many times.
REPEATS_COUNT = _probe(
    "1000 0001 0001 1000 0001", "abbab", a="6111 5111 6111 0110", b="1116 1115 1116 0110"
)
# The first word is in more of a's rows, but is a greater share of b's words.
SHARE_OF_WORDS = _probe("1000", "b", a="1111 " * 7 + "0111", b="1000 " * 5 + "0100 0010 0001")
# The first word is commonest in a. But a is small, so the word is rarest outside b.
OTHER_CLASSES_COUNT = _probe(
    "3000", "b", a="6111 6111 6111 6111", b="9333 9333 9333 9333", c="1555 1555 1555 1555"
)
