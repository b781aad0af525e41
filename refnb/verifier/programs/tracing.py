"""Which of a program's own lines an attempt to call it reaches."""

from __future__ import annotations

import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import Any, Callable

from .protocol import LONGEST_DETAIL

_MOST_STEPS = 1_000_000  # lines run on one easy case; the slowest homework needs a tenth of that

Lines = set[tuple[str, int]]  # each with its file


class EndlessError(BaseException):
    """No Exception, so that the program does not carry on."""


@cache
def is_loaded(file_name: str) -> bool:
    """A loaded file's code has a bare file name, where all other code has a path."""
    return not re.search(r"[/\\<]", file_name)


@contextmanager
def tracing(reached: Lines) -> Iterator[None]:
    steps = iter(range(_MOST_STEPS))

    def in_own_code(frame: FrameType, event: str, _: object) -> Any:
        reached.add((frame.f_code.co_filename, frame.f_lineno))
        if next(steps, None) is None:
            raise EndlessError("it was still running after a million steps")
        return in_own_code

    def on_call(frame: FrameType, *_: object) -> Any:
        return in_own_code if is_loaded(frame.f_code.co_filename) else None

    with traced_by(on_call):
        yield


@contextmanager
def traced_by(on_call: Callable[..., Any]) -> Iterator[None]:
    """A debugger's tracer, or coverage's, is put back afterwards."""
    tracer = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(tracer)


def error_text(error: BaseException) -> str:
    """The error, and the last line of the program's own that it passed through."""
    codes = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(code.co_name, line) for code, line in codes if is_loaded(code.co_filename)]
    place = " (in {}, line {})".format(*own[-1]) if own else ""
    return f"{type(error).__name__}: {error}"[: LONGEST_DETAIL - len(place)] + place
