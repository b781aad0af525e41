"""From whatever a user points at to a program that can be questioned."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...errors import NaiveBayesError, quote
from .command import Command
from .process import signals_as_exits
from .protocol import MODELS, Program
from .python_file import PythonFile

_FILE_AND_NAME = re.compile(r"(?P<file>.*\.(py|ipynb))(:(?P<name>\w+))?", re.IGNORECASE | re.DOTALL)
_LONGEST_TIMEOUT = 1e6  # seconds; past any real wait, and within what timers take


@contextmanager
def open_program(
    target: object, models: Sequence[str] | None = None, timeout: float = 10
) -> Iterator[Program]:
    """The program, which is stopped on leaving. `models` are those that the user named."""
    check_timeout(timeout)
    with signals_as_exits(), _program(target, models or (), timeout) as program:
        yield program


def _program(target: object, models: Sequence[str], timeout: float) -> Program:
    if isinstance(target, (list, tuple)) and target:
        return Command(list(map(str, target)), models or MODELS, timeout)
    if isinstance(target, (str, os.PathLike)):
        return PythonFile(*file_and_name(os.fspath(target)), models, timeout)
    if hasattr(target, "fit") or callable(target):
        from .in_process import in_process  # the search, which a command has no use for

        return in_process(target, models, timeout)
    raise NaiveBayesError(
        f"verify takes a class, a function, a file's name or a command list, not {quote(target)}"
    )


def check_timeout(timeout: object) -> None:
    if not (isinstance(timeout, (int, float)) and 0 < timeout < _LONGEST_TIMEOUT):
        raise NaiveBayesError(f"timeout must be a positive number of seconds, not {timeout}")


def names_a_file(text: str) -> bool:
    return bool(_FILE_AND_NAME.fullmatch(text))


def file_and_name(text: str) -> tuple[Path, str]:
    """The parts of FILE or FILE:NAME."""
    parts = _FILE_AND_NAME.fullmatch(text)
    if not parts:
        raise NaiveBayesError(
            f"{quote(text)} is no .py or .ipynb file; give a command as a list, or after --"
        )
    if not os.path.lexists(parts["file"]):
        raise NaiveBayesError(f"{parts['file']}: there is no such file")
    return Path(parts["file"]), parts["name"] or ""
