"""The shapes that rows arrive in. Arrays and frames are recognised without importing anything."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import reduce
from itertools import chain
from operator import iconcat
from typing import Any, NamedTuple

from ..errors import NaiveBayesError, quote, quote_all

Row = Any  # a sequence, a mapping, a text, or one row of an array, a frame or a sparse matrix
Rows = Any  # any iterable of those, or an array, a frame or a sparse matrix

_SLICE = 1024  # rows converted from an array at a time


class FrameRow(dict[Hashable, object]):
    """A data frame's row: a mapping whose keys are fixed columns, so that none may be absent."""


class Vector(NamedTuple):
    """A row of counts: its non-zero cells by position, and the names of all positions."""

    cells: dict[int, Any]
    names: Sequence[Hashable]


def each(items: Rows, what: str) -> Iterator[Any]:
    """Plain Python values, one at a time, from any iterable, array, frame or sparse matrix."""
    if type(items) is list:
        return iter(items)
    if hasattr(items, "tocsr"):  # SciPy
        return _sparse_rows(items.tocsr())
    if hasattr(items, "itertuples"):  # pandas
        return _frame_rows(items.columns.tolist(), items.itertuples(index=False, name=None), what)
    if hasattr(items, "iter_rows"):  # polars
        return _frame_rows(items.columns, items.iter_rows(), what)
    if hasattr(items, "to_pylist"):  # pyarrow
        if hasattr(items, "column_names"):
            columns = [each(column, what) for column in items.columns]
            return _frame_rows(items.column_names, zip(*columns), what)
        starts = range(0, len(items), _SLICE)
        return chain.from_iterable(items.slice(i, _SLICE).to_pylist() for i in starts)
    if hasattr(items, "tolist") and getattr(items, "ndim", None):  # NumPy, or a pandas series
        by_position: Any = getattr(items, "iloc", items)
        starts = range(0, len(items), _SLICE)
        return chain.from_iterable(by_position[i : i + _SLICE].tolist() for i in starts)
    if not isinstance(items, (str, bytes, Mapping)):
        try:
            rows: Iterator[Any] = iter(items)
        except TypeError:
            pass
        else:
            return rows if type(items) is tuple else map(_as_it_is_now, rows)
    raise NaiveBayesError(f"{what} must be a list or other iterable, not {quote(items)}")


def _as_it_is_now(row: Row) -> Row:
    """Rows are read in batches, and an iterator may fill one list or array again and again."""
    if isinstance(row, (list, dict)):
        return copy(row)
    return row.copy() if getattr(row, "ndim", 0) and hasattr(row, "copy") else row


def is_one_column(items: Rows) -> bool:
    return getattr(items, "shape", ())[1:] == (1,) and not hasattr(items, "tocsr")


def each_value(items: Rows, what: str) -> Iterator[Any]:
    """As `each`, where one value is wanted for each row, so a one-column table is its column."""
    if is_one_column(items):
        return map(only_cell, each(items, what))
    return each(items, what)


def only_cell(row: list[object] | FrameRow) -> object:
    (cell,) = row.values() if isinstance(row, FrameRow) else row
    return cell


def _frame_rows(
    names: list[Hashable], rows: Iterable[Sequence[object]], what: str
) -> Iterator[FrameRow]:
    if len(set(names)) < len(names):
        raise NaiveBayesError(f"{what} repeat a column name: {quote_all(names)}")
    return (FrameRow(zip(names, row)) for row in rows)


def _sparse_rows(matrix: Any) -> Iterator[Vector]:
    if matrix.ndim == 1:
        matrix = matrix.reshape(1, -1).tocsr()
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    names, stops = range(matrix.shape[1]), matrix.indptr.tolist()
    for start, stop in zip(stops, stops[1:]):
        cells = zip(matrix.indices[start:stop].tolist(), matrix.data[start:stop].tolist())
        yield Vector(dict(cells), names)


def plain_row(row: Row) -> object:
    """One row of an array, frame or sparse matrix as a list, FrameRow or Vector."""
    if hasattr(row, "tocsr"):
        vectors = list(_sparse_rows(row.tocsr()))
        if len(vectors) != 1:
            raise NaiveBayesError(f"expected one row, found {len(vectors)}")
        return vectors[0]
    if hasattr(row, "to_dict") and getattr(row, "ndim", 0) == 1:
        return FrameRow(row.to_dict())
    if len(getattr(row, "shape", ())) > 1:
        raise NaiveBayesError(f"expected one row, found a table of shape {row.shape}")
    return row.tolist() if hasattr(row, "tolist") else row


def as_table_row(row: Row) -> Sequence[object] | Mapping[Hashable, object]:
    row = plain_row(row)
    if isinstance(row, Vector):
        return [row.cells.get(position, 0) for position in range(len(row.names))]
    if isinstance(row, (Sequence, Mapping)) and not isinstance(row, (str, bytes)):
        return row
    raise NaiveBayesError(
        f"a row must be a sequence or a mapping, not {quote(row)}; "
        "a row of one cell is written [cell], and predict takes a list of rows"
    )


def are_plain(rows: Sequence[Row], width: int) -> bool:
    """Whether the rows are all lists or tuples of that width, and so need no lining up."""
    return set(map(type, rows)) <= {list, tuple} and set(map(len, rows)) == {width}


def transposed(rows: Sequence[Row], width: int) -> list[list[Any]]:
    cells: list[Any] = reduce(iconcat, rows, [])
    return [cells[place::width] for place in range(width)]


def unknown_columns(unknown: Iterable[Hashable], known: Iterable[Hashable]) -> NaiveBayesError:
    return NaiveBayesError(
        f"the model has no column {quote_all(sorted(unknown, key=str))}; "
        f"its columns are {quote_all(known)}"
    )
