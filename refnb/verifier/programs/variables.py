"""Looking at a call's variables as it ends.

Most programs return only a label, but hold each class's score just before. Those scores show a
formula far more exactly than labels can. Some programs return nothing, and hold the label too.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import permutations
from types import FrameType
from typing import Any, NamedTuple

from .outputs import plain
from .tracing import is_loaded

Seen = Mapping[str, Mapping[str, object]]  # each function's variables, as it last returned


class Variables(NamedTuple):
    """One variable with a number for each class, or two with a number each."""

    function: str
    names: tuple[str, ...]

    def value(self, seen: Seen) -> Any:
        return plain([seen[self.function][name] for name in self.names])

    def __str__(self) -> str:
        return f"{' and '.join(self.names)} in {self.function}"


@contextmanager
def watching(file_name: str | None) -> Iterator[Seen]:
    """The functions of that file or, with none, of the files that refnb has loaded."""
    seen: dict[str, dict[str, object]] = {}

    def watch(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if event == "return" and (code.co_filename == file_name or is_loaded(code.co_filename)):
            variables = dict(frame.f_locals)
            attributes = getattr(variables.get("self"), "__dict__", {})
            seen.pop(code.co_name, None)
            seen[code.co_name] = {**{f"self.{k}": v for k, v in attributes.items()}, **variables}

    profiler = sys.getprofile()
    if profiler is not None and not callable(profiler):  # cProfile's, which cannot be put back
        yield seen
        return
    sys.setprofile(watch)
    try:
        yield seen
    finally:
        sys.setprofile(profiler)


def candidates(seen: Seen) -> Iterator[Variables]:
    """Variables that may hold scores. The last to be set come first, being nearest the decision."""
    for function, variables in reversed(list(seen.items())):
        numbers = []
        for name in reversed(list(variables)):
            with suppress(Exception):
                if isinstance(plain(variables[name]), float):
                    numbers.append(name)
                yield Variables(function, (name,))
        yield from (Variables(function, pair) for pair in permutations(numbers, 2))
