"""Calls to a program, and where each argument comes from."""

from __future__ import annotations

from typing import NamedTuple, Union

ROWS, LABELS, EXAMPLES, QUERIES = "rows", "labels", "examples", "queries"
FIRST_CLASS, SECOND_CLASS, EACH_CLASS = "rows_of_first_class", "rows_of_second_class", "a_class"
ALPHA, OPTIONAL_ALPHA = "alpha", "alpha, or its default"
STAND_INS = "stand_in_labels"
SPLITTER = "train_test_split"  # which is replaced, to give the queries as the rows held out
_ONE_OF = {ROWS: "row", LABELS: "label", EXAMPLES: "example", QUERIES: "query"}


class Result(NamedTuple):
    """What a function returns, or one part of the tuple that it returns."""

    function: str
    part: int | None = None

    def __str__(self) -> str:
        return f"{self.function}(…)" + ("" if self.part is None else f"[{self.part}]")


class Spelt(NamedTuple):
    """An expression, to be worked out among the program's own names."""

    text: str
    for_each_column: bool = False

    def __str__(self) -> str:
        return f"[{self.text}, …]" if self.for_each_column else self.text


Source = Union[str, Result, Spelt]  # a str names something that is made from the request
TRAINING: list[tuple[Source, ...]] = [(ROWS, LABELS), (EXAMPLES,), (FIRST_CLASS, SECOND_CLASS)]
DATA = {QUERIES, *(source for data in TRAINING for source in data)}


class Argument(NamedTuple):
    source: Source
    keyword: str = ""
    is_global: bool = False  # it is not passed, but set in the module as the script would set it
    # For one that is neither data nor a result: the sources that its name or the script suggests.
    suggested: tuple[Source, ...] | None = None

    @property
    def is_a_guess(self) -> bool:
        return self.suggested is not None and self.source not in self.suggested


class Excerpt(NamedTuple):
    """Statements from the program's script, compiled and marshalled."""

    code: bytes
    lines: str


class Call(NamedTuple):
    name: str
    arguments: tuple[Argument, ...] = ()
    of: str = ""  # for a method, the earlier call that made the object
    row_by_row: bool = False
    excerpt: Excerpt | None = None  # if that is run, and not a function

    @property
    def sources(self) -> list[Source]:
        return [argument.source for argument in self.arguments]

    @property
    def varying(self) -> list[Source]:
        """The arguments that change from one turn to the next, if it is made row by row."""
        rows = [QUERIES] if QUERIES in self.sources else _ONE_OF
        return [source for source in self.sources if self.row_by_row and source in rows]

    def __str__(self) -> str:
        def spelt(argument: Argument) -> str:
            source, name = argument.source, argument.keyword
            text = ALPHA if source == OPTIONAL_ALPHA else str(source)
            text = _ONE_OF[text] if source in self.varying else text
            name = f"global {name}" if argument.is_global else name
            return f"{name}={text}" if name else text

        if self.excerpt:
            return f"its script ({self.excerpt.lines}), on {' and '.join(map(str, self.sources))}"
        return f"{'.' if self.of else ''}{self.name}({', '.join(map(spelt, self.arguments))})"


Calls = tuple[Call, ...]  # each after those whose results it takes


class Plan(NamedTuple):
    learning: Calls
    answering: Calls  # from the call that is given the queries on

    @classmethod
    def of(cls, calls: Calls) -> Plan:
        first = next(place for place, call in enumerate(calls) if QUERIES in call.sources)
        return cls(calls[:first], calls[first:])

    @property
    def calls(self) -> Calls:
        return (*self.learning, *self.answering)

    @property
    def outline(self) -> tuple[object, ...]:
        """What is called, and how much of that is learning, whatever the arguments."""
        return (len(self.learning), *(call.excerpt or call.name for call in self.calls))

    @property
    def is_scripted(self) -> bool:
        return any(call.excerpt for call in self.calls)

    def uses(self, source: Source) -> bool:
        return any(source in call.sources for call in self.calls)

    def __str__(self) -> str:
        return ", then ".join(map(str, self.calls))
