"""Looking at a call's variables as it ends, and at what it compares on the way.

Most programs return only a label, but hold each class's score just before. Those scores show a
formula far more exactly than labels can. Some programs return nothing, and hold the label too.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import permutations
from types import FrameType
from typing import Any, NamedTuple

from .outputs import plain
from .tracing import is_loaded, traced_by

_MOST_PAIRED = 16  # of a function's numbers, those that it set last

Seen = Mapping[str, Mapping[str, object]]  # each function's variables, as it last returned


class Comparison(NamedTuple):
    """One side of a `<` or `>` in the program, which can be worked out again without harm."""

    file_name: str
    line: int
    side: str

    @property
    def place(self) -> str:
        return f"line {self.line}"


class Variables(NamedTuple):
    """One variable with a number for each class, or two with a number each.

    A side of a comparison counts as a variable, which holds every value that the side has had.
    """

    function: str
    names: tuple[str, ...]
    comparisons: tuple[Comparison, ...] = ()

    def value(self, seen: Seen) -> Any:
        return plain([seen[self.function][name] for name in self.names])

    def __str__(self) -> str:
        return f"{' and '.join(self.names)} in {self.function}"


@contextmanager
def watching(file_name: str | None, comparisons: Collection[Comparison]) -> Iterator[Seen]:
    """The functions of that file, and of the files that refnb has loaded."""
    seen: dict[str, dict[str, object]] = {}
    compared: dict[str, dict[str, list[object]]] = {}
    lines = {each.line for each in comparisons}

    def in_own_code(frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        if event == "line" and frame.f_lineno in lines:
            for each in comparisons:
                if (each.file_name, each.line) == (code.co_filename, frame.f_lineno):
                    with suppress(Exception):
                        value = plain(eval(each.side, frame.f_globals, frame.f_locals))
                        sides = compared.setdefault(each.place, {})
                        sides.setdefault(each.side, []).append(value)
        elif event == "return":
            variables = dict(frame.f_locals)
            attributes = getattr(variables.get("self"), "__dict__", {})
            seen.pop(code.co_name, None)
            seen[code.co_name] = {**{f"self.{k}": v for k, v in attributes.items()}, **variables}
        return in_own_code

    def on_call(frame: FrameType, *_: object) -> Any:
        name = frame.f_code.co_filename
        if name != file_name and not is_loaded(name):
            return None
        frame.f_trace_lines = bool(lines)
        return in_own_code

    with traced_by(on_call):
        yield seen
    seen.update({line: dict(sides) for line, sides in compared.items()})


def candidates(seen: Seen, comparisons: Collection[Comparison]) -> Iterator[Variables]:
    """Variables that may hold scores. The last to be set come first, being nearest the decision."""
    places = {each.place for each in comparisons}
    functions = [name for name in reversed(list(seen)) if name not in places]
    for function in (*functions, *filter(places.__contains__, seen)):
        variables = seen[function]
        own = tuple(each for each in comparisons if each.place == function)
        numbers = []
        for name in reversed(list(variables)):
            with suppress(Exception):
                if isinstance(plain(variables[name]), float):
                    numbers.append(name)
                yield Variables(function, (name,), own)
        pairs = permutations(numbers[:_MOST_PAIRED], 2)
        yield from (Variables(function, pair, own) for pair in pairs)
