"""Everything that a program may be given, made from one request."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Callable

from .calls import ALPHA, EXAMPLES, FIRST_CLASS, LABELS, OPTIONAL_ALPHA, ROWS, SECOND_CLASS
from .forms import FIRST, LIST, NAMED, PLAIN, CannotTakeError, Forms, Row
from .protocol import Request

CLASSES, NUMBER_OF_CLASSES, NUMBER_OF_ROWS = "classes", "number_of_classes", "number_of_rows"
COLUMNS, NUMBER_OF_COLUMNS = "columns", "number_of_columns"
HEADER = "columns_and_label_column"
COLUMN_NUMBERS, NUMBERS_BY_COLUMN = "column_numbers", "number_by_column"
VALUES, NUMBERS_OF_VALUES = "values_by_column", "number_of_values_by_column"
LABEL_COLUMN, LABEL_POSITION, OPTIONS = "label_column", "label_position", "options"
_GAUSSIAN_SMOOTHING = 1e-9  # scikit-learn's, for a program that insists on being given one


class Supplies:
    """`given` are the classes as the program knows them, and `names` as the request does."""

    def __init__(self, request: Request, forms: Forms) -> None:
        self._request, self._forms = request, forms
        self._cells, self.queries = _cells(forms, request)
        self.names = sorted(set(request["labels"]))
        copies = max(forms.classes - len(self.names), 0)
        self.given = forms.label_values(len(self.names) + copies)
        self.labels = [self.given[self.names.index(label)] for label in request["labels"]]
        first = [row for row, label in zip(self._cells, self.labels) if label == self.given[0]]
        for label in self.given[len(self.names) :]:
            self.names.append(self.names[0])  # its scores are the first class's too
            self._cells += map(list, first)
            self.labels += [label] * len(first)

    @property
    def has_alpha(self) -> bool:
        return self._request["model"] != "gaussian" and self._request["alpha"] is not None

    @property
    def width(self) -> int:
        return len(self._columns())

    def in_batches(self, queries: list[Row]) -> list[tuple[list[Row], int]]:
        """Batches of a size that the program takes, and how many of each are wanted."""
        # A lone query is asked twice, since one answer cannot be told from a list of answers.
        size = len(self._cells) if self._forms.pads_queries else max(len(queries), 2)
        parts = [queries[start : start + size] for start in range(0, len(queries), size)]
        return [(list(islice(cycle(part), size)), len(part)) for part in parts]

    def make(self, source: str) -> object:
        forms = self._forms
        makers: dict[str, Callable[[], object]] = {
            ROWS: lambda: forms._replace(layout="").rows(self._cells, ()),
            LABELS: lambda: forms.label_batch(self.labels),
            EXAMPLES: lambda: forms.rows(self._cells, self.labels),
            FIRST_CLASS: lambda: self._rows_of(0),
            SECOND_CLASS: lambda: self._rows_of(1),
            ALPHA: self._alpha,
            OPTIONAL_ALPHA: self._alpha,
            CLASSES: lambda: list(self.given),
            NUMBER_OF_CLASSES: lambda: len(self.given),
            NUMBER_OF_ROWS: lambda: len(self._cells),
            NUMBER_OF_COLUMNS: lambda: self.width,
            COLUMNS: self._columns,
            HEADER: self._header,
            COLUMN_NUMBERS: lambda: list(range(self.width)),
            NUMBERS_BY_COLUMN: lambda: {name: n for n, name in enumerate(self._columns())},
            VALUES: lambda: dict(zip(self._keys(), self._values())),
            NUMBERS_OF_VALUES: lambda: list(map(len, self._values())),
            LABEL_COLUMN: lambda: forms.label_column,
            LABEL_POSITION: lambda: self.width,
            OPTIONS: lambda: {"alpha": self._alpha()},
        }
        return makers[source]()

    def _alpha(self) -> object:
        if self._request["model"] == "gaussian":
            return _GAUSSIAN_SMOOTHING
        return self._request["alpha"] if self.has_alpha else 1

    def _rows_of(self, place: int) -> object:
        own = [row for row, label in zip(self._cells, self.labels) if label == self.given[place]]
        return self._forms._replace(layout="").rows(own, (), f"class-{place}")

    def _columns(self) -> list[str]:
        """For texts, that is the vocabulary."""
        if self._forms.is_text:
            return sorted({word for row in self._cells for word in row})
        return self._forms.column_names(len(self._cells[0]))

    def _header(self) -> list[str]:
        columns = self._columns()
        columns.insert(0 if self._forms.layout == FIRST else len(columns), self._forms.label_column)
        return columns

    def _keys(self) -> Sequence[object]:
        return self._columns() if self._forms.row == NAMED else range(self.width)

    def _values(self) -> list[list[object]]:
        return [list(dict.fromkeys(column)) for column in zip(*self._cells)]


def _cells(forms: Forms, request: Request) -> tuple[list[Row], list[Row]]:
    """The request's rows and queries, with the kind of cell that the program takes."""
    model, size = request["model"], len(request["rows"])
    rows = [list(row) for row in (*request["rows"], *request["queries"])]
    if (forms.batch != LIST or forms.row != PLAIN) and any(None in row for row in rows):
        raise CannotTakeError("its rows have no agreed way to hold a missing cell")
    if model.endswith("tokens"):
        if not forms.is_text:
            vocabulary = sorted({word for row in rows[:size] for word in row})
            rows = [list(map(row.count, vocabulary)) for row in rows]
    elif forms.is_text:
        rows = [[_word(place) for place, n in enumerate(row) for _ in range(n)] for row in rows]
    elif model == "gaussian":
        rows = [[None if cell is None else float(cell) for cell in row] for row in rows]
    elif model == "categorical" and not forms.takes_words:
        rows = list(map(list, zip(*map(_coded, zip(*rows)))))
    if forms.cells and not forms.is_text:
        own = dict(enumerate(forms.cells))
        rows = [[own.get(cell, cell) for cell in row] for row in rows]
    return rows[:size], rows[size:]


def _coded(column: Sequence[object]) -> list[int | None]:
    """Categories as 0, 1, 2… in the order met, so that unseen ones come last."""
    codes: dict[object, int] = {}
    return [None if cell is None else codes.setdefault(cell, len(codes)) for cell in column]


def _word(place: int) -> str:
    """A word for a column of counts, which no stemmer or list of stop words will touch.

    The first four are two pairs of anagrams. So a program that is wrongly handed a text for a list
    of words, and counts its letters, finds nothing to tell the classes apart.
    """
    first = ("lemon", "garden", "melon", "danger")
    if place < len(first):
        return first[place]
    return "".join(f"{'bdfgkmnprz'[int(digit)]}a" for digit in str(place)) + "tok"
