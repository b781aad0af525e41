"""Finding a source for each of a function's parameters.

That is the data, something that the parameter's name asks for, or another function's result.
Failing those it is a guess, which the search may change.
"""

from __future__ import annotations

import inspect
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice, permutations, product
from typing import Any, NamedTuple

from . import names
from .calls import (
    ALPHA,
    DATA,
    EACH_CLASS,
    EXAMPLES,
    FIRST_CLASS,
    LABELS,
    OPTIONAL_ALPHA,
    QUERIES,
    ROWS,
    SECOND_CLASS,
    TRAINING,
    Argument,
    Call,
    Calls,
    Result,
    Source,
)
from .hints import Hints
from .supplies import CLASSES, NUMBER_OF_CLASSES, NUMBER_OF_COLUMNS

_DEEPEST = 4  # functions in a chain, each taking the last one's result
_MOST_BINDINGS = 6  # of one function; names and order make later ones unlikely
_MOST_CHOICES = 256  # of sources for its other parameters
_MOST_PLACINGS = 24  # of the data among its parameters
_MOST_PARAMETERS = 12  # more would make too many placings
_MOST_GUESSES = 2  # in one call
_MEANT_FOR_OTHER_DATA = (NUMBER_OF_CLASSES, NUMBER_OF_COLUMNS, names.KEEP_RARE_WORDS)


class Parameter(NamedTuple):
    name: str
    is_required: bool = True
    default: object = None
    is_positional: bool = True
    is_global: bool = False  # a variable of the script's, which the function reads


def parameters(function: Any) -> list[Parameter]:
    try:
        declared = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        Parameter(p.name, p.default is p.empty, p.default, p.kind != p.KEYWORD_ONLY)
        for p in declared
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]


def methods(kind: type) -> dict[str, list[Parameter]]:
    found = {}
    for name in dict.fromkeys(name for base in kind.__mro__[:-1] for name in vars(base)):
        if name == "__call__" or not name.startswith("__"):
            with suppress(AttributeError):
                if inspect.isroutine(method := getattr(kind, name)):
                    takes_self = inspect.isfunction(inspect.getattr_static(kind, name))
                    found[name] = parameters(method)[1:] if takes_self else parameters(method)
    return found


def guesses(calls: Calls) -> int:
    return sum(argument.is_a_guess for call in calls for argument in call.arguments)


class Binder:
    """For a module's functions or, if `maker` names what makes an object, for its methods too."""

    def __init__(
        self, functions: Mapping[str, Sequence[Parameter]], hints: Hints, maker: str = ""
    ) -> None:
        self.hints, self.maker, self._parameters = hints, maker, functions
        others = [name for name in functions if name != maker]
        self.names = list(filter(self._may_be_called, others)) or others[:1]
        self._suggested = cache(self._suggestions)
        self._loads = cache(self._may_open_a_file)
        self._known: dict[tuple[object, ...], list[Calls]] = {}

    def _may_be_called(self, name: str) -> bool:
        """An object may have to be given its data by a method that is named for loading."""
        takes_data = any(names.means(p.name, EXAMPLES) for p in self._parameters[name])
        is_loader = names.suggests(name, names.LOADERS) and "model" not in name.lower()
        return not names.is_script(name) or bool(self.maker and is_loader and takes_data)

    def parameters(self, name: str) -> Sequence[Parameter]:
        return self._parameters[name]

    def bindings(
        self, name: str, given: Sequence[Source], chain: Sequence[str] = ()
    ) -> list[Calls]:
        """Calls of the function in which it is given all of `given`, likeliest first."""
        key = (name, tuple(given), tuple(chain))
        if key not in self._known:
            found = (
                calls
                for placed in self._placings(name, given)
                for calls in islice(self._filled(name, placed, (*chain, name)), _MOST_BINDINGS)
            )
            self._known[key] = sorted(found, key=self.doubts)[:_MOST_BINDINGS]
        return self._known[key]

    def trainings(self, name: str, chain: Sequence[str] = ()) -> list[Calls]:
        return self._by_names(name, TRAINING, chain)

    def with_queries(self, name: str) -> list[Calls]:
        """Given the queries, and perhaps the training data too."""
        return self._by_names(name, [(QUERIES,), *((*data, QUERIES) for data in TRAINING)], ())

    def with_any_data(self, name: str, chain: Sequence[str] = ()) -> list[Calls]:
        """As a prior needs only the labels, and a vocabulary only the rows."""
        return self._by_names(name, [*TRAINING, (LABELS,), (ROWS,), ()], chain)[:_MOST_BINDINGS]

    def _by_names(
        self, name: str, choices: Sequence[Sequence[Source]], chain: Sequence[str]
    ) -> list[Calls]:
        every = [calls for data in choices for calls in self.bindings(name, data, chain)]
        return sorted(every, key=self.doubts)

    def doubts(self, calls: Calls) -> int:
        arguments = [argument for call in calls for argument in call.arguments]
        return _doubts_among(arguments) + 2 * sum(map(self._misnamed, calls))

    def _misnamed(self, call: Call) -> int:
        """How many of its parameters are given data that they are not named for.

        One that seems meant for something else counts twice.
        """
        declared = () if call.excerpt else self._parameters.get(call.name, ())
        by_name = {p.name: p for p in declared}
        given = [*zip(declared, (a for a in call.arguments if not a.keyword))]
        given += [(by_name[a.keyword], a) for a in call.arguments if a.keyword in by_name]
        return sum(
            2 if set(self._suggested(call.name, p)) - {EACH_CLASS, CLASSES} else 1
            for p, a in given
            if a.source in DATA and a.suggested is None and not names.means(p.name, a.source)
        )

    def takes_rows(self, name: str) -> bool:
        """Whether a parameter is named for rows, as one that takes scores would not be."""
        return any(
            names.means(p.name, data) for p in self._parameters[name] for data in (QUERIES, ROWS)
        )

    def is_plausible(self, call: Call) -> bool:
        """Whether the function, or each parameter that is given data, is named for its part."""
        does_all = QUERIES in call.sources and len(DATA.intersection(call.sources)) > 1
        is_named = names.suggests(call.name, names.PLAINLY) and not does_all
        return is_named or len(self.names) == 1 or not self._misnamed(call)

    def _placings(self, name: str, given: Sequence[Source]) -> list[dict[str, Source]]:
        slots = [p for p in self._parameters[name] if p.is_required or p.default is None]
        if len(slots) > _MOST_PARAMETERS:
            return []

        def may_take(parameter: Parameter, source: Source) -> bool:
            """It must be named for it, unless it is required and that is the usual data."""
            if parameter.is_global:
                return bool(names.role(parameter.name)) and names.means(parameter.name, source)
            is_usual = source not in (FIRST_CLASS, SECOND_CLASS, EACH_CLASS)
            return (is_usual and parameter.is_required) or names.means(parameter.name, source)

        def likelihood(places: Sequence[Parameter]) -> tuple[int, bool]:
            positions = list(map(slots.index, places))
            named = sum(names.means(place.name, source) for place, source in zip(places, given))
            is_in_order = positions == sorted(positions)
            return named + int(is_in_order), is_in_order

        every = (p for p in permutations(slots, len(given)) if all(map(may_take, p, given)))
        return [
            {place.name: source for place, source in zip(places, given)}
            for places in sorted(every, key=likelihood, reverse=True)[:_MOST_PLACINGS]
        ]

    def _filled(
        self, name: str, placed: dict[str, Source], chain: Sequence[str]
    ) -> Iterator[Calls]:
        left = [p for p in self._parameters[name] if p.is_required and p.name not in placed]
        options = [self._options(name, p, chain, placed.values()) for p in left]
        choices: list[Sequence[Argument]] = list(islice(product(*options), _MOST_CHOICES))
        if (
            left
            and list(placed.values()) == [QUERIES]
            and name != self.maker
            and not any(p.is_global for p in left)
        ):
            choices += self._from_one_function(len(left), chain)
        for chosen in sorted(dict.fromkeys(map(tuple, choices)), key=_doubts_among)[
            :_MOST_BINDINGS
        ]:
            if sum(argument.is_a_guess for argument in chosen) > _MOST_GUESSES:
                continue
            given = {parameter: Argument(source) for parameter, source in placed.items()}
            call = self._call(name, {**given, **{p.name: a for p, a in zip(left, chosen)}})
            needed = dict.fromkeys(s.function for s in call.sources if isinstance(s, Result))
            for earlier in product(*(self.with_any_data(other, chain) for other in needed)):
                calls = tuple(dict.fromkeys(each for its in earlier for each in its))
                if len({each.name for each in calls}) == len(calls) and all(map(_is_fed, calls)):
                    yield (*calls, call)

    def _options(
        self, name: str, parameter: Parameter, chain: Sequence[str], placed: Collection[Source]
    ) -> list[Argument]:
        """Each result that it may be, and then the likeliest of anything else."""
        place = name, self._parameters[name].index(parameter), parameter.name
        may_chain = len(chain) < _DEEPEST and name != self.maker
        results = [
            Argument(result)
            for result in self.hints.results_for(*place)
            if result.function in self.names and result.function not in chain
        ]
        if parameter.is_global and not results and not names.suggests(parameter.name, names.TESTS):
            data = (each for each in (EXAMPLES, LABELS, ROWS) if names.means(parameter.name, each))
            return list(map(Argument, data))
        every = self._suggested(name, parameter)
        # Rows to test on are given in the form of those to learn from.
        unfit = [] if QUERIES in placed else [EACH_CLASS]
        unfit += (
            [EXAMPLES, ROWS] if QUERIES in placed else [ROWS if EXAMPLES in placed else EXAMPLES]
        )
        suggested = tuple(each for each in every if each not in unfit)
        is_open = not (results or parameter.is_global or self._loads(name))
        others = suggested[:1] or (names.GUESSES[:1] if is_open else ())
        return (results if may_chain else []) + [Argument(s, suggested=suggested) for s in others]

    def _suggestions(self, name: str, parameter: Parameter) -> list[Source]:
        place = name, self._parameters[name].index(parameter), parameter.name
        return [*names.extras(parameter.name), *self.hints.constants_for(*place)]

    def _may_open_a_file(self, name: str) -> bool:
        """A guess might be taken for a file."""
        return self.hints.graph.loads(*self.hints.graph.functions.get(name, ()))

    def _from_one_function(self, count: int, chain: Sequence[str]) -> Iterator[list[Argument]]:
        """A model whole, or the parts of a tuple in their order."""
        for other in names.ranked(self.names, names.LEARNS):
            if other not in chain and other not in self.hints.returns_nothing:
                if count == 1:
                    yield [Argument(Result(other))]
                elif self.hints.parts.get(other) == count:
                    yield [Argument(Result(other, part)) for part in range(count)]

    def _call(self, name: str, given: Mapping[str, Argument]) -> Call:
        arguments = []
        for p in self._parameters[name]:
            if p.name in given:
                keyword = "" if p.is_required and p.is_positional else p.name
                arguments.append(given[p.name]._replace(keyword=keyword, is_global=p.is_global))
            elif type(p.default) in (int, float):
                meant = next(iter(names.extras(p.name)), None)
                if meant == ALPHA:
                    arguments.append(Argument(OPTIONAL_ALPHA, p.name))
                elif meant in _MEANT_FOR_OTHER_DATA:
                    arguments.append(Argument(meant, p.name))
        return Call(name, tuple(arguments), "" if name == self.maker else self.maker)


def _doubts_among(arguments: Sequence[Argument]) -> int:
    """A guess counts double, and each function whose result is taken counts too."""
    chained = {each.source.function for each in arguments if isinstance(each.source, Result)}
    return 2 * sum(each.is_a_guess for each in arguments) + len(chained)


def _is_fed(call: Call) -> bool:
    """A function that is given no data has data of its own."""
    return any(source in DATA or isinstance(source, Result) for source in call.sources)
