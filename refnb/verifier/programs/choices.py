"""The forms to try first, and the ways that differ from a given one in a single choice."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import Any

from .bindings import guesses
from .calls import ALPHA, EXAMPLES, Argument, Calls, Plan, Source
from .forms import (
    ARRAY,
    CODES,
    FILE,
    FIRST,
    FRAME,
    LABELS,
    LAST,
    LAYOUTS,
    LINES,
    LIST,
    NAMED,
    NAMES,
    ROWS,
    TABLE_ROWS,
    TEXT_ROWS,
    Forms,
    LabelForm,
)
from .literals import Literals
from .names import GUESSES
from .ways import Way

Change = dict[str, Any]  # to some fields of Forms

_MISSING_NAME = re.compile(r"(KeyError|AttributeError): .*?'(?P<name>[^']+)'[^']*$")
_WRONG_SIZE = re.compile(r"IndexError|AssertionError|ValueError.*(shape|unpack|dimension|length)")
_NO_FILE = re.compile(r"FileNotFoundError|TypeError.*PathLike")
_WIDE = 12  # columns, since some programs need ten words or more
_USUAL_CLASSES, _MOST_CLASSES = (3, 10), 26  # as there are irises, digits and letters


class Choices:
    """`batches` are those that are at hand, and `models` those that the user named."""

    def __init__(self, literals: Literals, batches: Sequence[str], models: Sequence[str]) -> None:
        self._literals, self._batches = literals, batches
        self.is_about_words = literals.uses_words
        words_first = models and all(model.endswith("tokens") for model in models)
        rows = {**TEXT_ROWS, **ROWS} if words_first else ROWS
        hinted = {LIST: True, ARRAY: True, FRAME: literals.uses_frames, LINES: literals.uses_lines}
        usual = [batch for batch in hinted if hinted[batch] and batch in batches]
        label_forms: list[LabelForm] = [CODES, NAMES, *literals.plain_labels]
        self.usual = [
            Forms(row, batch, labels, "", *literals.column_names, separator=literals.separators[0])
            for batch, row, labels in product(usual, rows, label_forms)
        ]

    def hinted(self, way: Way, error: str, has_learnt: bool) -> Iterator[Way]:
        """The few that its error points to, or that the names of its parameters do."""
        changed = (way.with_forms(**change) for change in self._from_the_error(way.forms, error))
        named = (w for w in with_other_arguments(way) if guesses(w.plan.calls) == 0)
        queries = self._with_other_queries(way) if has_learnt else ()
        return _possible(chain(changed, chain.from_iterable(map(_with_a_layout, named)), queries))

    def near(self, way: Way) -> Iterator[Way]:
        return _possible(
            chain(
                (each for other in with_other_arguments(way) for each in _with_a_layout(other)),
                (way.with_forms(**change) for change in self._changes(way.forms)),
                _with_other_layouts(way),
            )
        )

    def for_queries(self, forms: Forms) -> list[Forms]:
        """The forms that queries may have, given that training rows have these."""
        rows = dict.fromkeys([forms.row, *(TEXT_ROWS if forms.is_text else TABLE_ROWS)])
        batches = dict.fromkeys([forms.batch, *(b for b in (LIST, ARRAY) if b in self._batches)])
        around = dict.fromkeys([("", None), ("", forms.id_place), (forms.layout, forms.id_place)])
        found = [
            forms._replace(row=row, batch=batch, layout=layout, id_place=id_place)
            for row, batch, (layout, id_place) in product(rows, batches, around)
        ]
        return [each for each in found if each.exists() and not each.is_grouped]

    def with_other_labels(self, way: Way) -> Iterator[Way]:
        return (way.with_forms(labels=labels) for labels in (*LABELS, *self._literals.label_sets))

    def _with_other_queries(self, way: Way) -> Iterator[Way]:
        (question,) = way.questions
        first, *later = question.calls
        for forms, is_apart in product(self.for_queries(way.forms), (True, False)):
            calls = (first._replace(row_by_row=is_apart), *later)
            yield way.asking(question._replace(calls=calls, forms=forms))
        calls = (first._replace(row_by_row=True), *later)
        for forms in self.for_queries(way.forms):
            yield way.asking(question._replace(calls=calls, forms=forms._replace(is_of_one=True)))

    def _from_the_error(self, forms: Forms, error: str) -> Iterator[Change]:
        if missing := _MISSING_NAME.match(error):
            yield from _with_column(forms, missing["name"])
            yield from _with_label(forms, missing["name"])
        elif error.startswith(("KeyError: 0", "KeyError: 1")) and not forms.is_text:
            yield from ({"cells": cells} for cells in self._literals.truth_values)
        elif _NO_FILE.match(error):
            yield from self._as_lines(FILE)
        elif _WRONG_SIZE.match(error):
            yield from self._sizes(forms)

    def _changes(self, forms: Forms) -> Iterator[Change]:
        literals = self._literals
        yield from ({"labels": labels} for labels in LABELS)
        yield from ({"batch": batch} for batch in self._batches if batch not in (LINES, FILE))
        yield from ({"row": row} for row in ROWS)
        for labels in literals.label_sets:
            yield {"labels": labels, "classes": len(labels) if len(labels) > 2 else 0}
        for label in literals.labels:
            yield from _with_label(forms, label)
        yield from (*self._as_lines(LINES), *self._as_lines(FILE))
        for key in literals.keys:
            yield from _with_column(forms, key)
        for columns in literals.column_sets:
            for label in dict.fromkeys([forms.label_column, columns[-1], columns[0]]):
                own = tuple(name for name in columns if name != label)
                yield {"row": NAMED, "label_column": label, "columns": own, "width": len(own)}
        if not forms.is_text:
            yield from ({"cells": cells} for cells in (*literals.truth_values, (0.0, 1.0)))
        yield from self._sizes(forms)

    def _as_lines(self, batch: str) -> list[Change]:
        separators = self._literals.separators if batch in self._batches else []
        return [{"batch": batch, "separator": separator} for separator in separators]

    def _sizes(self, forms: Forms) -> Iterator[Change]:
        sizes = self._literals.sizes
        if not forms.columns:
            yield from ({"width": width} for width in (*(() if forms.is_text else sizes), _WIDE))
        yield from ({"classes": n} for n in (*_USUAL_CLASSES, *sizes) if 2 < n <= _MOST_CLASSES)
        yield from ({"pads_queries": True}, {"labels_upright": True}, {"is_transposed": True})
        yield from ({"id_place": 0}, {"id_place": 1})


def _possible(ways: Iterable[Way]) -> Iterator[Way]:
    return (way for way in ways if way.forms.exists() and way.questions[0].forms.exists())


def with_other_arguments(way: Way) -> Iterator[Way]:
    """With another source for one of the arguments that are neither data nor a result."""
    split, (question, *others) = len(way.learning), way.questions
    for calls in _other_calls(way.plan.calls):
        plan = Plan(calls[:split], calls[split:])
        asked = question._replace(calls=plan.answering)
        yield way._replace(learning=plan.learning, questions=(asked, *others))


def _other_calls(calls: Calls) -> Iterator[Calls]:
    for place, call in enumerate(calls):
        for position, argument in enumerate(call.arguments):
            for source in _rivals(argument):
                arguments = list(call.arguments)
                arguments[position] = argument._replace(source=source)
                changed = call._replace(arguments=tuple(arguments))
                yield (*calls[:place], changed, *calls[place + 1 :])


def _rivals(argument: Argument) -> list[Source]:
    if argument.suggested is None or argument.suggested == (ALPHA,):
        return []
    every = dict.fromkeys([*argument.suggested, *GUESSES])
    return [source for source in every if source != argument.source]


def _with_other_layouts(way: Way) -> Iterator[Way]:
    (question,) = way.questions
    for layout in LAYOUTS if way.plan.uses(EXAMPLES) else ():
        forms = way.forms._replace(layout=layout)
        own = layout if question.forms.layout and not forms.is_grouped else ""
        asked = question._replace(forms=question.forms._replace(layout=own))
        yield way._replace(forms=forms, questions=(asked,))


def _with_label(forms: Forms, label: object) -> list[Change]:
    first, second = forms.label_values(2)
    is_new = label not in (first, second)
    return [{"labels": pair} for pair in [(label, second), (first, label)] if is_new]


def _with_column(forms: Forms, name: str) -> list[Change]:
    if forms.has_row_in_one_field:
        return [{"label_column": name}, {"text_column": name}]
    has_label_field = forms.layout in (LAST, FIRST) or forms.batch == FRAME
    return [{"label_column": name, "row": NAMED}] if has_label_field and not forms.is_text else []


def _with_a_layout(way: Way) -> Iterable[Way]:
    return _with_other_layouts(way) if way.plan.uses(EXAMPLES) and not way.forms.layout else [way]
