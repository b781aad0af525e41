"""The forms in which programs take their data: a few tables of independent choices."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, Callable, NamedTuple, Union

Row = list[Any]
USUAL_WIDTH = 4  # as in iris, since some programs take no other number of columns


class CannotTakeError(Exception):
    """The request cannot be put in the program's form."""


PLAIN, NAMED, STRINGS = "a list", "a dict", "a list of strings"
WORDS, TEXT = "a list of words", "a text"
TABLE_ROWS: dict[str, Callable[[Row], object]] = {
    PLAIN: list,
    NAMED: list,  # which `Forms.rows` gives its keys
    STRINGS: lambda row: list(map(str, row)),
}
TEXT_ROWS: dict[str, Callable[[Row], object]] = {
    WORDS: list,
    TEXT: " ".join,
    "a dict of word counts": Counter,
}
ROWS = {**TABLE_ROWS, **TEXT_ROWS}

LIST, ARRAY, FRAME = "a list", "a NumPy array", "a pandas frame"
SPARSE, LINES, FILE = "a SciPy sparse matrix", "lines of text", "the name of a file"
PACKAGES = {ARRAY: "numpy", FRAME: "pandas", SPARSE: "scipy"}

CODES, NAMES, DIGITS = "0, 1, 2…", "strings", "'0', '1', '2'…"
LABELS: dict[str, Callable[[int], object]] = {
    CODES: lambda place: place,
    NAMES: lambda place: chr(ord("a") + place),
    "1, 2, 3…": lambda place: place + 1,
    DIGITS: str,
}
LabelForm = Union[str, tuple[object, ...]]  # or the only labels that it takes

# Where the label goes, when a program takes rows and labels as one argument.
LAST, FIRST = "with the label last", "with the label first"
ROW_AND_LABEL, LABEL_AND_ROW = "paired as (row, label)", "paired as (label, row)"
RECORD, BY_CLASS, BY_POSITION = "in a record with its label", "in a dict by class", "by class"
LAYOUTS = (LAST, ROW_AND_LABEL, FIRST, LABEL_AND_ROW, BY_CLASS, RECORD, BY_POSITION)
_PAIRED = (ROW_AND_LABEL, LABEL_AND_ROW)


class Record(dict[str, object]):
    """It stands in for a dict, and for whatever class holds a row and its label."""

    def __getattr__(self, name: str) -> object:
        if name not in self:
            raise AttributeError(f"a row has no {name!r}")
        return self[name]


class Forms(NamedTuple):
    row: str = PLAIN
    batch: str = LIST
    labels: LabelForm = CODES
    layout: str = ""  # none if the labels are an argument of their own
    label_column: str = "label"
    text_column: str = "text"
    columns: tuple[str, ...] = ()  # if the program has names of its own for them
    id_place: int | None = None  # where it expects an id in each row
    separator: str = ","  # in lines of text
    is_transposed: bool = False  # a matrix with a column for each row
    labels_upright: bool = False  # as a matrix of one column
    takes_words: bool = False  # as categories; if not, they become 0, 1, 2…
    cells: tuple[object, ...] = ()  # what it has in place of 0 and 1
    width: int = USUAL_WIDTH  # one that it takes
    classes: int = 0  # if it was written for so many; copies of the first make up the number
    is_of_one: bool = False  # a query that is asked alone is still in a list, or a table
    pads_queries: bool = False  # it takes exactly as many queries as it learnt rows

    @property
    def is_text(self) -> bool:
        return self.row in TEXT_ROWS

    @property
    def is_grouped(self) -> bool:
        return self.layout in (BY_CLASS, BY_POSITION)

    @property
    def has_row_in_one_field(self) -> bool:
        """Which is named `text_column`, and lies beside that of the label."""
        is_apart = self.layout in _PAIRED or (self.is_text and self.layout in (LAST, FIRST))
        return self.layout == RECORD or (self.batch == FRAME and is_apart)

    def exists(self) -> bool:
        """Whether these choices go together."""
        if self.id_place is not None and (self.layout == RECORD or self.is_grouped):
            return False
        if self.labels_upright and self.batch not in (ARRAY, FRAME):
            return False
        if self.is_transposed or self.batch == SPARSE:
            return self.batch in (ARRAY, SPARSE) and self.row == PLAIN and not self.layout
        if self.batch == LIST:
            return True
        if self.batch == FRAME:
            unfit = (STRINGS, NAMED) if self.has_row_in_one_field else (STRINGS,)
            return self.layout != RECORD and self.row not in unfit
        if self.layout in (RECORD, *_PAIRED):
            return False
        if self.batch == ARRAY:
            return self.row in (PLAIN, STRINGS, TEXT)
        return self.row in (PLAIN, NAMED, TEXT) and not self.is_grouped

    def __str__(self) -> str:
        if self.batch == SPARSE or (self.batch == ARRAY and self.row == PLAIN):
            whole = f"{self.batch}, transposed" if self.is_transposed else self.batch
        elif self.batch in (FRAME, LINES, FILE) and not self.is_text:
            whole = f"{self.batch} with {'named' if self.row == NAMED else 'numbered'} columns"
        else:
            whole = f"{self.batch}, each {self.row}"
        parts = [
            whole,
            "of one row" if self.is_of_one else "",
            self.layout,
            "" if self.id_place is None else "with an id",
        ]
        return ", ".join(filter(None, parts))

    def column_names(self, width: int) -> list[str]:
        if self.columns and width != len(self.columns):
            raise CannotTakeError(f"it takes exactly {len(self.columns)} columns")
        return list(self.columns) or [f"x{place}" for place in range(width)]

    def label_values(self, count: int) -> list[object]:
        if isinstance(self.labels, str):
            return list(map(LABELS[self.labels], range(count)))
        if len(self.labels) < count:
            raise CannotTakeError(f"it takes {len(self.labels)} classes only")
        return list(self.labels[:count])

    def rows(self, cells: list[Row], labels: Sequence[object], name: str = "rows") -> object:
        """The rows in this form. They include their labels if there is a layout."""
        if self.is_grouped:
            plain = self._replace(layout="")
            groups = {
                label: plain.rows([row for row, its in zip(cells, labels) if its == label], ())
                for label in dict.fromkeys(labels)
            }
            in_order = self.label_values(len(groups))
            return groups if self.layout == BY_CLASS else [groups[label] for label in in_order]
        rows = list(map(ROWS[self.row], cells))
        if self.row == NAMED:
            rows = [dict(zip(self.column_names(len(row)), row)) for row in cells]
        if self.layout:
            rows = list(map(self._labelled, rows, labels))
        if self.id_place is not None:
            rows = [self._numbered(row, number) for number, row in enumerate(rows, 1)]
        if self.batch in (LINES, FILE):
            return self._written(rows, Path(f"{name}.csv"))
        matrix = self._batched(list(zip(*cells)) if self.is_transposed else rows)
        return import_module("scipy.sparse").csr_matrix(matrix) if self.batch == SPARSE else matrix

    def label_batch(self, labels: Sequence[object]) -> object:
        if self.batch == FRAME:
            column = self._batched(list(labels)).rename(self.label_column)
            return column.to_frame() if self.labels_upright else column
        if self.batch in (ARRAY, SPARSE):
            return self._batched([[label] for label in labels] if self.labels_upright else labels)
        return list(labels)

    def _labelled(self, row: Any, label: object) -> object:
        if self.layout in _PAIRED and self.batch != FRAME:
            return (row, label) if self.layout == ROW_AND_LABEL else (label, row)
        if not self.has_row_in_one_field and not isinstance(row, dict):
            cells = [row] if self.row == TEXT else row
            return [*cells, label] if self.layout == LAST else [label, *cells]
        fields = {self.text_column: row} if self.has_row_in_one_field else row
        own = {self.label_column: label}
        is_first = self.layout in (FIRST, LABEL_AND_ROW)
        return Record({**own, **fields} if is_first else {**fields, **own})

    def _numbered(self, row: object, number: int) -> object:
        if isinstance(row, dict):
            return {"id": number, **row}
        fields = list(row) if isinstance(row, (list, tuple)) else [row]
        return [*fields[: self.id_place], number, *fields[self.id_place :]]

    def _written(self, rows: Sequence[Any], path: Path) -> object:
        if isinstance(rows[0], dict):
            rows = [list(rows[0]), *(row.values() for row in rows)]
        lines = [
            row if isinstance(row, str) else self.separator.join(map(str, row)) for row in rows
        ]
        if self.batch == LINES:
            return lines
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return str(path)

    def _batched(self, items: Sequence[object]) -> Any:
        if self.batch == LIST:
            return items
        if self.batch != FRAME:
            return import_module("numpy").array(items)
        pandas = import_module("pandas")
        is_fields = isinstance(items[0], Record if self.is_text else (dict, list))
        if not is_fields:
            return pandas.Series(items)
        # Programs tell words from numbers by the type that pandas gave them before version 3.
        frame = pandas.DataFrame([dict(row) if isinstance(row, dict) else row for row in items])
        words = [name for name, cell in zip(frame, frame.values[0]) if isinstance(cell, str)]
        return frame.astype(dict.fromkeys(words, object)) if words else frame
