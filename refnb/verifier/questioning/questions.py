"""A case is one training set and its queries. A sheet writes cases within a program's limits."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice, product
from typing import NamedTuple, Optional

from ...quirks.symbols import CATEGORICAL, GAUSSIAN
from ...quirks.training import Row, Training

Numbers = Sequence[Optional[float]]  # a row as measurements, counts, or the codes of categories
MIXED = "mixed"
LEAST_VALUES, MOST_VALUES = 3, 5  # in an ordinary column of categories

# Real tokenisers fold case, stem, and drop short words and stop words. These survive that.
_NOUNS = "melon tiger piano robot lemon wagon camel violin carrot rocket walnut dragon"
_SYLLABLES = ["".join(pair) for pair in product("bdfgklmnprtv", "aiou")]
WORDS = [*_NOUNS.split(), *(f"{one}{two}k" for one, two in product(_SYLLABLES, repeat=2))]
VALUES = ["red", "green", "blue", "black", "white", "brown", "purple", "yellow", *WORDS]


class Case(NamedTuple):
    name: str  # model/what
    rows: Sequence[Row]
    labels: Sequence[str]
    queries: Sequence[Row]
    alpha: float = 1
    kinds: Sequence[str] = ()  # of a mixed model's columns

    @property
    def model(self) -> str:
        return self.name.partition("/")[0]

    def request(self) -> dict[str, object]:
        kinds = {"kinds": list(self.kinds)} if self.kinds else {}
        data = {"rows": self.rows, "labels": self.labels, "queries": self.queries}
        return {"id": self.name, "model": self.model, "alpha": self.alpha, **kinds, **data}

    def training(self) -> Training:
        counted = Training.of(self.model, self.rows, self.labels, self.alpha, self.kinds)
        return counted.after(self.queries)


class Options(NamedTuple):
    cases: Collection[str] | None = None  # the names of those to ask, if not all
    uniform: bool = False  # the program means to have no prior
    seed: int = 0
    hard: bool = True
    # For a program whose calls refnb had to find:
    width: int | None = None  # one that it is known to take
    is_recognised: bool = False  # its model was taken from its answers, and not named
    is_roundabout: bool = False  # they run some of its script, or are of an unusual form
    guesses: Sequence[str] = ()  # calls with a guessed argument that changes its answers

    def is_chosen(self, name: str) -> bool:
        return self.cases is None or name in self.cases

    def asks_about(self, model: str) -> bool:
        return self.cases is None or any(name.startswith(f"{model}/") for name in self.cases)


@dataclass
class Limits:
    """What a program cannot take. A text's width is its vocabulary."""

    least_width: int = 1
    most_width: int | None = None
    most_values: int = MOST_VALUES  # in a column of categories
    two_classes: bool = False
    three_classes: bool = False  # and no more
    refused_alphas: set[float] = field(default_factory=set)

    def width(self, wanted: int) -> int:
        return min(max(wanted, self.least_width), self.most_width or max(wanted, self.least_width))

    def alpha(self, wanted: float) -> float:
        return 1 if wanted in self.refused_alphas else wanted


class Sheet(NamedTuple):
    """`kind` is the kind of column to write. A mixed model is asked about each, and about MIXED."""

    model: str
    kind: str
    limits: Limits

    @property
    def is_text(self) -> bool:
        return self.model.endswith("-tokens")

    def named(self, name: str) -> str:
        """A mixed model is asked cases of the same names about each kind of column."""
        is_apart = self.model == MIXED and self.kind == CATEGORICAL
        return f"{self.model}/categorical-{name}" if is_apart else f"{self.model}/{name}"

    def kinds(self, width: int) -> list[str]:
        kinds = (CATEGORICAL, GAUSSIAN) if self.kind == MIXED else (self.kind,)
        return list(islice(cycle(kinds), width))

    def row(self, numbers: Numbers) -> Row:
        """In the model's own form. A row that is too narrow for the program is repeated."""
        width = max(len(numbers), self.limits.least_width)
        cells = list(islice(cycle(numbers), width))
        if self.is_text:
            return [word for word, count in zip(WORDS, cells) for _ in range(int(count or 0))]
        return [
            VALUES[int(cell)] if kind == CATEGORICAL and cell is not None else cell
            for kind, cell in zip(self.kinds(width), cells)
        ]

    def case(
        self,
        name: str,
        by_class: Mapping[str, Sequence[Numbers]],
        queries: Sequence[Numbers],
        alpha: float = 1,
    ) -> Case:
        rows = [self.row(row) for own in by_class.values() for row in own]
        labels = [label for label, own in by_class.items() for _ in own]
        kinds = self.kinds(len(rows[0])) if self.model == MIXED else ()
        asked = list(map(self.row, queries))
        alpha = 1 if self.model == GAUSSIAN else self.limits.alpha(alpha)
        return Case(self.named(name), rows, labels, asked, alpha, kinds)


def sheets(model: str, limits: Limits) -> list[Sheet]:
    """The last is the one that has every kind of column that the model takes."""
    kinds = (CATEGORICAL, GAUSSIAN, MIXED) if model == MIXED else (model.removesuffix("-tokens"),)
    return [Sheet(model, kind, limits) for kind in kinds]
