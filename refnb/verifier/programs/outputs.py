"""Reading what a program returned: a label, or a number for each class, however it is wrapped."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple, Union

from ...errors import quote

Number = Union[float, Fraction, Decimal]
PREDICTIONS = "predictions"
# How numbers are matched with classes. One number alone is about the second of two classes.
KEYED, OWN_ORDER, SORTED, AS_MET, REVERSED = "keyed", "own", "sorted", "as met", "reversed"
ONE_SHARE, ONE_ODDS, ONE_LOG_ODDS = "P(second class)", "odds", "log odds"
ORDERS = (KEYED, OWN_ORDER, SORTED, AS_MET, REVERSED, ONE_SHARE, ONE_ODDS, ONE_LOG_ODDS)
LONGEST_SHOWN = 60  # characters of an answer, in a message
_NUMBER = r"-?\d[\d.]*(e[-+]\d+)?"
_ROUNDING = 0.02  # how far from 1 the sum of two probabilities may be, if cut to two places


class NoAnswerError(ValueError):
    """The call came to its end, but did not return an answer for each query."""


class Classes(NamedTuple):
    """The request's classes, sorted, and as the program knows them."""

    names: list[str]
    given: list[object]
    as_met: list[str]
    own_order: Sequence[object]  # from its `classes_`, if it has one


class Reading(NamedTuple):
    kind: str = PREDICTIONS  # the protocol's name for what it gives
    part: int | str | None = None  # where that is, in an answer that holds several things
    order: str = ""
    scale: int = 1  # what its numbers are divided by: 100 for percentages, -1 for costs
    own_labels: tuple[object, ...] = ()  # if it answers in other labels than it was given
    is_a_guess: bool = False  # numbers above 1 may be products, or logs

    def read(self, answer: Any, classes: Classes) -> object:
        answer = answer if self.part is None else answer[self.part]
        names = dict(zip(map(_key, self.own_labels or classes.given), classes.names))
        if self.kind == PREDICTIONS:
            return names.get(_key(answer), quote(answer))
        if self.order == KEYED:
            numbers = {names[_key(label)]: n for label, n in _keyed(answer).items()}
            if len(numbers) != len(set(classes.names)):
                raise ValueError(f"it gave {quote(answer)} for {len(classes.names)} classes")
        elif self.order == ONE_SHARE:
            numbers = _in_order(classes.names, [1 - _number(answer), answer])
        elif self.order in (ONE_ODDS, ONE_LOG_ODDS):
            numbers = _in_order(classes.names, [1.0 if self.order == ONE_ODDS else 0.0, answer])
        elif self.order == OWN_ORDER:
            numbers = _in_order([names[_key(label)] for label in classes.own_order], answer)
        else:
            orders = {SORTED: classes.names, AS_MET: classes.as_met, REVERSED: classes.names[::-1]}
            numbers = _in_order(orders[self.order], answer)
        return {
            name: _number(n) if self.scale == 1 else _number(n) / self.scale
            for name, n in numbers.items()
        }


def _key(label: object) -> object:
    """An array may turn the label 1 into 1.0 or "1"."""
    label = label.value if isinstance(label, Enum) else label
    with suppress(TypeError, ValueError):
        return float(label)  # type: ignore[arg-type]
    return label if isinstance(label, str) else repr(label)


def _number(value: object) -> Number:
    if isinstance(value, bool) or not isinstance(value, (int, float, Fraction, Decimal)):
        raise TypeError(f"it gave {quote(value)} for a number")
    return value


def _keyed(answer: Any) -> dict[object, object]:
    if isinstance(answer, dict):
        return answer
    return dict(pair[::-1] if isinstance(pair[0], float) else pair for pair in answer)


def _in_order(names: Sequence[str], numbers: object) -> dict[str, object]:
    if not isinstance(numbers, list) or len(numbers) != len(names):
        raise ValueError(f"it gave {quote(numbers)} for {len(names)} classes")
    return dict(zip(names, numbers))


def plain(value: Any) -> Any:
    """Lists, dicts and Python's own numbers, for whatever arrays and wrappers it used."""
    if hasattr(value, "samples") and hasattr(value, "prob"):  # NLTK's distributions
        value = {label: value.prob(label) for label in value.samples()}
    elif hasattr(value, "columns") and hasattr(value, "to_dict"):
        value = value.to_dict("records")
    elif hasattr(value, "to_dict") and len(value) > 1:
        value = value.to_dict()
    elif hasattr(value, "tolist"):
        value = value.tolist()
    elif isinstance(value, Enum):
        value = value.value
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple, Iterator)):
        items = list(map(plain, value))
        return items[0] if len(items) == 1 else items
    return value


def as_printed(text: str, labels: Sequence[object]) -> dict[str, object]:
    """The last label that the text names, and its last line without its numbers.

    >>> as_printed("P(0) = 0.1, P(1) = 0.9\\nClass: 1.\\n", [0, 1])
    {'label': '1', 'line': 'Class: '}
    """
    choices = "|".join(re.escape(str(label)) for label in labels)
    named = re.findall(rf"(?<![\w.])({choices})(?:\.0)?(?!\w|\.\d)", text)
    last_line = text.strip().rpartition("\n")[2]
    return {"label": named[-1] if named else None, "line": re.sub(_NUMBER, "", last_line)}


def per_query(result: Any, queries: int) -> list[Any]:
    """The answer to each query, from a result that holds them all."""
    if isinstance(result, tuple):  # as in `return labels, probabilities, accuracy`
        parts = []
        for part in result:
            with suppress(ValueError):
                parts.append(per_query(part, queries))
        if parts:
            return list(map(plain, zip(*parts)))
    answers = plain(result)
    answers = list(answers.values()) if isinstance(answers, dict) else answers
    if not isinstance(answers, list) or len(answers) != queries:
        raise NoAnswerError(f"gave {quote(answers)[:LONGEST_SHOWN]} for {queries} queries")
    return answers


def readings(answers: list[Any], classes: Classes) -> Iterator[Reading]:
    """Every way in which these answers, to a case of two classes, make sense."""
    for part in (None, *_parts(answers[0])):
        with suppress(LookupError, TypeError):
            yield from _label_readings(
                [a if part is None else a[part] for a in answers], part, classes
            )
        for order in ORDERS:
            with suppress(LookupError, TypeError, ValueError, ArithmeticError):
                reading = Reading("scores", part, order)
                yield from _number_readings(reading, [reading.read(a, classes) for a in answers])


def _parts(answer: object) -> Iterable[int | str]:
    """Of something like (label, scores). A list of like things, as for each word, has none."""
    if isinstance(answer, list) and len(set(map(type, answer))) > 1:
        return range(len(answer))
    return [key for key in answer if isinstance(key, str)] if isinstance(answer, dict) else ()


def _label_readings(labels: list[object], part: Any, classes: Classes) -> Iterator[Reading]:
    if set(map(_key, labels)) <= set(map(_key, classes.given)):
        yield Reading(part=part)
    elif all(isinstance(label, (str, int)) for label in labels) and len(set(labels)) == 2:
        own = tuple(dict.fromkeys(labels))
        yield Reading(part=part, own_labels=own)
        yield Reading(part=part, own_labels=own[::-1])


def _number_readings(reading: Reading, answers: list[Any]) -> Iterator[Reading]:
    numbers = [float(n) for answer in answers for n in answer.values()]
    totals = [sum(map(float, answer.values())) for answer in answers]
    is_tied = any(len(set(answer.values())) == 1 for answer in answers)
    if is_tied or any(map(math.isnan, numbers)):
        return
    if reading.order in (ONE_SHARE, ONE_ODDS, ONE_LOG_ODDS):
        fits = {
            ONE_SHARE: ("probabilities", min(numbers) >= 0),
            ONE_ODDS: ("scores", min(numbers) > 0),
            ONE_LOG_ODDS: ("log_scores", min(numbers) < 0),
        }
        kind, is_possible = fits[reading.order]
        if is_possible and not all(number.is_integer() for number in numbers):
            yield reading._replace(kind=kind)
    elif min(numbers) < 0:
        yield reading._replace(kind="log_scores")
        yield reading._replace(kind="log_scores", scale=-1)
    elif all(abs(total - 1) < _ROUNDING for total in totals):
        yield reading._replace(kind="probabilities")
    elif all(abs(total / 100 - 1) < _ROUNDING for total in totals):
        yield reading._replace(kind="probabilities", scale=100)
    elif not min(numbers) or any(len({each[c] for each in answers}) == 1 for c in answers[0]):
        return  # no count is 0 in the easy case, and no class's score is the same for every query
    elif max(numbers) <= 1:
        yield reading
    elif reading.order != REVERSED:
        yield reading._replace(kind="log_scores", scale=-1)
        yield reading._replace(kind="log_scores", is_a_guess=True)
        yield reading._replace(is_a_guess=True)
