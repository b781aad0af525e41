"""A program that has learnt one request's rows, and asking it the queries."""

from __future__ import annotations

import io
import marshal
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from functools import partial
from types import FunctionType
from typing import Any, NamedTuple

from .calls import (
    EACH_CLASS,
    OPTIONAL_ALPHA,
    QUERIES,
    SPLITTER,
    STAND_INS,
    Call,
    Calls,
    Result,
    Source,
    Spelt,
)
from .forms import Forms, Row
from .outputs import Classes, Reading, as_printed, per_query, plain
from .protocol import Request
from .supplies import Supplies
from .variables import Comparison, Seen, Variables, watching

RETURNED, PRINTED = "returned", "printed"
OUTCOME = "refnb_outcome"  # the variable in which an excerpt leaves its result


class Question(NamedTuple):
    """The calls that answer queries, the queries' form, and where and how an answer is read."""

    calls: Calls
    forms: Forms
    place: str | Variables = RETURNED
    reading: Reading = Reading()

    @property
    def name(self) -> str:
        return self.calls[-1].name


class Session:
    def __init__(self, module: object, request: Request, forms: Forms) -> None:
        self._module, self._supplies = module, Supplies(request, forms)
        self._as_met = list(dict.fromkeys(request["labels"]))
        self._results: dict[str, Any] = {}

    def learn(self, call: Call) -> None:
        values = self._values(call, {})
        items = zip(*(_items(values[source]) for source in call.varying))
        for each in items if call.row_by_row else [()]:
            self._run(call, {**values, **dict(zip(call.varying, each))})

    @property
    def classes(self) -> Classes:
        own_orders = (
            plain(getattr(result, name))
            for result in self._results.values()
            for name in ("classes_", "classes", "_classes")
            if hasattr(result, name)
        )
        names = self._supplies.names
        as_met = [*self._as_met, *names[len(self._as_met) :]]
        return Classes(names, self._supplies.given, as_met, next(own_orders, ()))

    def ask(self, question: Question) -> list[Any]:
        """Its answer to each query, as plain data."""
        queries, given = self._supplies.queries, self._supplies.given
        if isinstance(question.place, Variables):
            return list(map(question.place.value, self.watch(question, question.place.comparisons)))
        if question.place == PRINTED:
            return [as_printed(self._printed(question, query), given) for query in queries]
        if any(EACH_CLASS in call.sources for call in question.calls):
            by_class = [self._returned(question, label) for label in given]
            return [dict(zip(given, each)) for each in zip(*by_class)]
        return self._returned(question, None)

    def watch(self, question: Question, comparisons: Collection[Comparison]) -> Iterator[Seen]:
        """Its variables, after each query is asked alone."""
        last = question.calls[-1]
        is_loaded = hasattr(self._module, "__file__")
        code = None if is_loaded else self._function(last).__code__
        for query in self._supplies.queries:
            with watching(code and code.co_filename, comparisons) as seen:
                self._answer(question, [query], None)
            yield seen

    def _printed(self, question: Question, query: Row) -> str:
        with redirect_stdout(io.StringIO()) as output:
            self._answer(question, [query], None)
        return output.getvalue()

    def _returned(self, question: Question, label: object) -> list[Any]:
        queries = self._supplies.queries
        if question.calls[0].row_by_row:
            return list(map(plain, self._answer(question, queries, label)))
        return [
            answer
            for batch, wanted in self._supplies.in_batches(queries)
            for answer in per_query(self._answer(question, batch, label)[0], len(batch))[:wanted]
        ]

    def _answer(self, question: Question, queries: list[Row], label: object) -> list[Any]:
        """What the last call returns: once, or for each query."""
        answers = []
        for given in self._as_given(question, queries):
            known: dict[Source, object] = {**given, EACH_CLASS: label}
            for call in question.calls:
                self._run(call, self._values(call, known))
            answers.append(self._results[question.name])
        return answers

    def _as_given(self, question: Question, queries: list[Row]) -> Iterator[dict[Source, object]]:
        """The queries together, or each in turn."""
        forms, is_apart = question.forms, question.calls[0].row_by_row
        is_labelled = any(STAND_INS in call.sources for call in question.calls)
        for batch in [[query] for query in queries] if is_apart else [queries]:
            # For a program that expects its queries to be labelled. These give nothing away.
            stand_ins = self._supplies.labels[:1] * len(batch)
            rows: Any = forms.rows(batch, stand_ins, QUERIES)
            if is_apart and not forms.is_of_one:
                (rows,) = _items(rows.T if forms.is_transposed else rows)
            yield {QUERIES: rows, STAND_INS: forms.label_batch(stand_ins) if is_labelled else None}

    def _function(self, call: Call) -> Any:
        owner = self._results[call.of] if call.of else self._module
        is_closure = call.name == "__call__" and isinstance(owner, FunctionType)
        return owner if is_closure else getattr(owner, call.name)

    def _run(self, call: Call, values: Mapping[Source, object]) -> None:
        has_alpha, names = self._supplies.has_alpha, vars(self._module)
        arguments = [a for a in call.arguments if has_alpha or a.source != OPTIONAL_ALPHA]
        names.update({a.keyword: values[a.source] for a in arguments if a.is_global})
        if any(a.keyword == SPLITTER for a in arguments):
            names[SPLITTER] = partial(_split, values[QUERIES])
        if call.excerpt:
            exec(marshal.loads(call.excerpt.code), names)
            self._results[call.name] = names[OUTCOME]
            return
        in_order = [values[a.source] for a in arguments if not a.keyword]
        named = {a.keyword: values[a.source] for a in arguments if a.keyword and not a.is_global}
        result = self._results[call.name] = self._function(call)(*in_order, **named)
        if call.of and type(result) is type(self._results[call.of]):  # as from `from_rows`
            self._results[call.of] = result

    def _values(self, call: Call, known: Mapping[Source, object]) -> dict[Source, object]:
        return {s: known[s] if s in known else self._value(s) for s in call.sources}

    def _value(self, source: Source) -> object:
        if isinstance(source, Result):
            result = self._results[source.function]
            return result if source.part is None else result[source.part]
        if isinstance(source, Spelt):
            value = eval(source.text, vars(self._module))
            return [value] * self._supplies.width if source.for_each_column else value
        return self._supplies.make(source)


def _split(queries: Any, rows: object, *labels: Any, **_: object) -> list[object]:
    """Every row is learnt. The queries' labels are those of the first rows, and so tell nothing."""
    return [rows, queries, *(part for each in labels for part in (each, each[: len(queries)]))]


def _items(batch: Any) -> Iterable[object]:
    return (row for _, row in batch.iterrows()) if hasattr(batch, "iterrows") else batch
