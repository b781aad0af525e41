"""What every kind of data file offers: named columns, and records that know their place."""

from __future__ import annotations

import os
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from .. import limits
from ..errors import NaiveBayesError, quote
from .settings import Settings, file_error, name_key

Record = tuple[Any, list[str]]  # a place (a line number, or a file) and its cells

_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_CHUNK_CELLS, _CHUNK_ROWS, _CHUNK_CHARACTERS = 50_000, 4_096, 2_000_000


class TextFile:
    """A file that can be read more than once. A pipe, or "-", is first copied aside."""

    def __init__(self, path: str, encoding: str) -> None:
        self.name = "standard input" if path == "-" else path
        self.path, self.encoding = path, encoding
        self.characters = 0  # read so far
        if path == "-" or (
            os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
        ):
            self._copy_aside()

    def _copy_aside(self) -> None:
        import shutil
        import tempfile

        self._folder = tempfile.TemporaryDirectory()
        source, self.path = self.path, os.path.join(self._folder.name, "input")
        with open(self.path, "wb") as copy:
            if source == "-":
                shutil.copyfileobj(sys.stdin.buffer, copy)
            else:
                with open(source, "rb") as pipe:
                    shutil.copyfileobj(pipe, copy)

    def lines(self) -> Iterator[str]:
        number = 0
        try:
            with open(self.path, encoding=self.encoding, errors="surrogateescape") as file:
                for number, line in enumerate(iter(partial(file.readline, limits.CELL), ""), 1):
                    if len(line) == limits.CELL:
                        raise self.error(number, f"it is longer than {limits.CELL:,} characters")
                    if ("\0" in line or not line.isascii()) and _NOT_TEXT.search(line):
                        raise self._not_text(number)
                    self.characters += len(line)
                    yield line.removeprefix("\ufeff")
        except UnicodeError:
            raise self._not_text(number + 1) from None
        except LookupError:
            raise NaiveBayesError(f"--encoding: {quote(self.encoding)} is not known") from None
        except OSError as error:
            raise file_error(self.name, error.strerror or str(error)) from None

    def read(self) -> str:
        """The whole file, as one document."""
        lines, start = [], self.characters
        for line in self.lines():
            lines.append(line)
            if self.characters - start > limits.CELL:
                raise file_error(self.name, f"it is longer than {limits.CELL:,} characters")
        return "".join(lines)

    def error(self, line: int, cause: str, column: str | None = None) -> NaiveBayesError:
        return file_error(f"{self.name}, line {line}", cause, column)

    def _not_text(self, line: int) -> NaiveBayesError:
        return self.error(
            line,
            f"this is not {self.encoding} text; give the file's encoding with --encoding "
            "(such as cp1252 or utf-16), or save it as CSV in UTF-8",
        )


class Chunk(NamedTuple):
    places: Sequence[Any]
    columns: Sequence[Sequence[str]]


class Source(ABC):
    names: list[str]
    has_names = True  # False if the columns are known only by position
    guessed_header: Record | None = None  # a first row that was taken for a header unasked
    is_corpus = False
    sparse = False  # True if a column may be left out
    decimal: str | None = None  # the mark that the format itself fixes
    separator: str | None = None

    def __init__(self, file: TextFile, settings: Settings) -> None:
        self.file, self.settings = file, settings
        self.name = file.name
        self.notes: dict[str, str] = {}  # by topic, so that a second pass does not repeat one

    @abstractmethod
    def records(self) -> Iterator[Record]:
        """Each row, with a cell for each of `names`."""

    def error(self, place: Any, cause: str, column: str | None = None) -> NaiveBayesError:
        return self.file.error(place, cause, column)

    def last_column(self) -> str:
        """The label's column, unless the user names another."""
        return self.names[-1]

    def fold(self, place: Any) -> str | None:
        """The fold that the source itself puts this record in."""
        return None

    def chunks(self) -> Iterator[Chunk]:
        most = max(1, min(_CHUNK_ROWS, _CHUNK_CELLS // len(self.names)))
        batch: list[Record] = []
        file, start = self.file, self.file.characters
        for record in self.records():
            batch.append(record)
            if len(batch) == most or file.characters - start > _CHUNK_CHARACTERS:
                yield _as_chunk(batch)
                batch, start = [], file.characters
        if batch:
            yield _as_chunk(batch)

    def check_names(self, line: int) -> None:
        if len(self.names) > limits.COLUMNS:
            raise self.error(line, f"there are more than {limits.COLUMNS:,} columns")
        first: dict[str, int] = {}
        for position, name in enumerate(self.names):
            if first.setdefault(name_key(name), position) != position:
                raise self.error(
                    line,
                    f"columns {first[name_key(name)] + 1} and {position + 1} are both named "
                    f"{quote(name)}; rename one, or if this line is data, say --no-header",
                )


def _as_chunk(batch: list[Record]) -> Chunk:
    places, rows = zip(*batch)
    return Chunk(places, [list(map(str.strip, column)) for column in zip(*rows)])
