"""The quirks of a counted factor, (n + alpha) / (n_c + alpha · K), and of what goes into it."""

from __future__ import annotations

import math
from dataclasses import replace

from ..errors import NaiveBayesError, quote
from ..textbook.bayes import Number
from ..textbook.factors import Given, Ratio
from ..textbook.tally import Tally
from .records import (
    CATEGORY,
    OTHER_FORMULA,
    PRESENCE,
    SMALL_GUARD,
    TEXT,
    TWO_COLUMNS,
    VECTOR,
    Quirk,
    Witness,
    other_formula,
)
from .symbols import BERNOULLI, CATEGORICAL, COMPLEMENT, COUNTED, GAUSSIAN, MULTINOMIAL, Symbols
from .training import SKIPPED, Column, Training

REQUESTED = "as requested"
UNSEEN = "not seen in training"
ANY_ALPHA = (1e-12, 1e3)
_WORDS = (MULTINOMIAL, COMPLEMENT)
_MANY_VALUED = (CATEGORICAL, *_WORDS)
_NAN: Number = math.nan
_MEMBERS = ("constructor", "toString", "__proto__")  # of every JavaScript object
_PLACES = ("first", "last", "first seen", "last seen")

_RESERVED = TEXT._replace(rows=[["constructor"], ["b"]], labels="ab", query=["constructor"])
_HALF_ALPHA = TEXT._replace(alpha=0.5)
_GAPS = CATEGORY._replace(rows=[["r"], [None], ["g"], ["g"]], labels="aabb")
_EMPTY_CLASS = CATEGORY._replace(rows=[["r"], ["r"], ["g"], [None]], labels="aabc")
_ZERO = CATEGORY._replace(query=["g"])
_UNSMOOTHED = _ZERO._replace(alpha=0)
_ASKED_BEFORE = TEXT._replace(earlier=[["new"]], query=["ab", "ab", "b"])


def _once_per_document(column: Column, *_: object) -> Column:
    return replace(column, tally=column.documents or column.tally, is_binary=True)


def _without_unused(column: Column, *_: object) -> Column:
    return replace(column, values=column.tally.overall.keys()) if column.vector else column


def _missing_as_a_value(column: Column, training: Training, _: object) -> Column:
    if column.kind != CATEGORICAL:
        return column
    tally, sizes = column.tally, dict(zip(training.classes, training.sizes))
    gaps = {label: size - tally.rows.get(label, 0) for label, size in sizes.items()}
    counts = {c: {**tally.of(c), None: gaps[c]} if gaps[c] else tally.of(c) for c in sizes}
    values = [*column.values, None] if any(gaps.values()) else column.values
    return replace(column, tally=Tally(sizes, counts), values=values, missing_as=None)


def _missing_as_a_value_in_training(column: Column, training: Training, _: object) -> Column:
    return replace(_missing_as_a_value(column, training, _), missing_as=SKIPPED)


def _missing_as_zero(column: Column, training: Training, _: object) -> Column:
    if column.kind == CATEGORICAL:
        return column
    sizes = dict(zip(training.classes, training.sizes))
    tally = Tally(sizes, {label: column.tally.of(label) for label in sizes})
    return replace(column, tally=tally, gaps=None, missing_as=0)


def _empty_class_as_counted(column: Column, training: Training, _: object) -> Column:
    if column.kind == GAUSSIAN or not column.tally.rows:
        return column
    rows = {label: column.tally.rows.get(label, 0) for label in training.classes}
    return replace(column, tally=Tally(rows, {label: column.tally.of(label) for label in rows}))


def _skipped_if_a_class_is_empty(column: Column, training: Training, _: object) -> Column:
    is_whole = len(column.tally.rows) == len(training.classes)
    return column if is_whole else replace(column, tally=Tally({}, {}))


def _refuse_unseen(_: object, unseen: tuple[Column, object, list[Ratio]], __: object) -> Number:
    column, value, _ = unseen
    raise NaiveBayesError(f"{quote(value)} was {UNSEEN}", column=column.name)


def _class_at(place: str, s: Symbols) -> int:
    order = s.met if place.endswith("seen") else range(s.C)
    return order[0 if place.startswith("first") else -1]


def _total_with_others(total: Number, s: Symbols, place: str) -> Number:
    if place == "running":
        return sum(s.totals[: s.position + 1])
    return s.T if s.position == _class_at(place, s) else total


def _added_below(ratio: Ratio, added: Number) -> Ratio:
    return Ratio(ratio.count, ratio.total, ratio.added, added)


def _over_another_total(ratio: Ratio, s: Symbols, place: str) -> Ratio:
    return Ratio(0, s.totals[_class_at(place, s)], ratio.added, ratio.added_total)


# fmt: off
QUIRKS = [
    # What is counted. Each takes a column, and gives the column as the program has it.
    Quirk("binary", False, kinds=_WORDS),
    Quirk("binary", True, "each word counted once per document",
          _once_per_document, Witness(TEXT, 0.77142857), _WORDS),

    Quirk("unused_columns", "counted", kinds=(*_WORDS, BERNOULLI)),
    Quirk("unused_columns", "dropped", "all-zero columns left out of the vocabulary",
          _without_unused, Witness(VECTOR, 0.90365073), (*_WORDS, BERNOULLI)),

    Quirk("missing", "skip", "missing cells skipped"),
    Quirk("missing", "category", "missing cells as a value of their own",
          _missing_as_a_value, Witness(_GAPS._replace(query=[None]), 0.66666667), [CATEGORICAL]),
    Quirk("missing", "category in training",
          "missing cells as a value in training, and skipped in a query",
          _missing_as_a_value_in_training, Witness(_GAPS, 0.66666667), [CATEGORICAL]),
    Quirk("missing", "zero", "missing cells as 0", _missing_as_zero,
          Witness(VECTOR._replace(model="bernoulli", query=[1, None, 0, 0]), 0.91929382),
          (BERNOULLI, GAUSSIAN)),

    Quirk("empty_class", "all classes"),
    Quirk("empty_class", "smooth", "a class with no value in a column smoothed from counts of 0",
          _empty_class_as_counted, Witness(_EMPTY_CLASS, 0.64285714), COUNTED),
    Quirk("empty_class", "skip", "a column skipped if some class has no value in it",
          _skipped_if_a_class_is_empty, Witness(_EMPTY_CLASS, 0.5)),

    # The smoothing.
    Quirk("alpha", REQUESTED, "alpha as requested", kinds=COUNTED),
    Quirk("alpha", "{}", "alpha = {}", lambda _, __, alpha: alpha,
          Witness(TEXT, 0.98405467), COUNTED, usual=(0.5, 1, 0), span=ANY_ALPHA),

    # K.
    Quirk("domain", "seen", kinds=_MANY_VALUED),
    Quirk("domain", "one more", "one more slot than there are values",
          lambda k, *_: k + 1, Witness(TEXT, 0.9588951), _MANY_VALUED),
    Quirk("domain", "largest code", "a slot for each code from 0 to the largest",
          lambda k, s, _: max(k, s.codes),
          Witness(CATEGORY._replace(rows=[[code] for code in "1121113"], query=["1"]), 0.39130435),
          [CATEGORICAL]),
    Quirk("domain", "with queries", "slots for the queries' values too",
          lambda k, s, _: k + s.asked, Witness(_ASKED_BEFORE, 0.9588951), _MANY_VALUED),
    Quirk("domain", "at least {}", "at least {} slots",
          lambda k, s, least: max(k, s.codes, least),
          Witness(CATEGORY, 0.37724551), _MANY_VALUED, usual=(10,), span=(3, 1e6)),
    Quirk("domain", "values-per-class", "it counts the values or the vocabulary within each class",
          lambda _, s, __: s.K_c, Witness(CATEGORY, 0.40298507), _MANY_VALUED, mistake=True),
    Quirk("domain", "plus-two/alphas", "its denominator adds 2, not the number of values or words",
          lambda *_: 2, Witness(TEXT, 0.95272226), _MANY_VALUED, mistake=True),
    Quirk("domain", "columns-for-values", "its K is the number of columns, not of values",
          lambda _, s, __: len(s.widths), Witness(CATEGORY, 0.41284404), [CATEGORICAL],
          mistake=True),
    Quirk("domain", "values-of-all-columns/{}", "its K counts the values of other columns too",
          lambda _, s, how: sum(s.widths) if how == "summed" else max(s.widths),
          Witness(TWO_COLUMNS, 0.51641086), [CATEGORICAL], usual=("summed", "shared"),
          mistake=True),

    Quirk("state", "kept", kinds=COUNTED),
    Quirk("state", "predict-changes-model", "a query enlarges its vocabulary",
          lambda k, s, _: k + s.asked, Witness(_ASKED_BEFORE, 0.9588951), COUNTED, mistake=True),

    # The class's total.
    Quirk("denominator", "class", kinds=COUNTED),
    Quirk("denominator", "value-count-denominator",
          "it divides by the count of the value (or another that is the same for every class)",
          lambda _, s, __: s.n_v, Witness(CATEGORY, 0.36), (CATEGORICAL, MULTINOMIAL),
          mistake=True),
    Quirk("denominator", "class-total-includes-others/{}",
          "one class's token total counts other classes too", _total_with_others,
          Witness(TEXT, 0.88176094), [MULTINOMIAL], usual=(*_PLACES, "running"), mistake=True),
    Quirk("denominator", "documents-denominator",
          "it divides a word's count by the class's documents, not its tokens",
          lambda _, s, __: s.n_c, Witness(TEXT, 0.9487666), [MULTINOMIAL], mistake=True),

    # What the smoothing adds to that total.
    Quirk("added_below", "alpha K", kinds=COUNTED),
    Quirk("added_below", "numerator-only-smoothing",
          "it smooths the numerator but not the denominator",
          lambda ratio, *_: _added_below(ratio, 0), Witness(CATEGORY, 0.42857143), COUNTED,
          mistake=True),
    Quirk("added_below", "alpha-not-in-denominator", "its denominator adds K, not alpha times K",
          lambda ratio, *_: _added_below(ratio, ratio.outcomes),
          Witness(_HALF_ALPHA, 0.98567921), COUNTED, mistake=True),
    Quirk("added_below", "plus-two/whatever alpha is",
          "its denominator adds 2, not the number of values or words",
          lambda ratio, *_: _added_below(ratio, 2),
          Witness(TEXT, 0.95272226), _MANY_VALUED, mistake=True),
    Quirk("added_below", OTHER_FORMULA + "/constant {}", "its denominator adds {}, whatever K is",
          lambda ratio, _, added: _added_below(ratio, added), Witness(CATEGORY, 0.36022963),
          COUNTED, usual=[1000], span=(0.01, 1e7), mistake=True),

    # The whole ratio, and the ratio where the count is zero.
    Quirk("factor", "counted", kinds=COUNTED),
    other_formula("factor", lambda _, s, formula: Given(formula.at(s)), COUNTED),

    Quirk("at_zero", "as any count", kinds=COUNTED),
    Quirk("at_zero", "count {}", "a zero count replaced by {}",
          lambda ratio, _, count: Ratio(count, ratio.denominator),
          Witness(_UNSMOOTHED, 0.999001), COUNTED, usual=(1e-3,), span=SMALL_GUARD),
    Quirk("at_zero", "zero-count-skipped",
          "it leaves out a value that a class never had, which rewards that class",
          lambda *_: Given(1), Witness(_ZERO, 0.2), COUNTED, mistake=True),
    Quirk("at_zero", "zero-count-wrong-total/{}",
          "where a count is zero, it divides by another class's total", _over_another_total,
          Witness(_ZERO, 0.6), (CATEGORICAL, MULTINOMIAL), usual=_PLACES, mistake=True),
    Quirk("at_zero", "zero-count-fails", "it fails on a value that one class never had",
          lambda *_: Given(_NAN), Witness(_ZERO, math.nan), COUNTED, mistake=True),
    Quirk("at_zero", OTHER_FORMULA + "/zero", "a zero count is not smoothed",
          lambda *_: Given(0), Witness(_ZERO, 1), COUNTED, mistake=True),
    Quirk("at_zero", OTHER_FORMULA + "/constant {}", "a zero count gives a factor of {}",
          lambda _, __, constant: Given(constant),
          Witness(_ZERO, 0.96153846), COUNTED, usual=(0.01,), span=(1e-300, 1), mistake=True),
    Quirk("at_zero", OTHER_FORMULA + "/count {}", "a zero count is taken for {}",
          lambda ratio, _, count: Ratio(count, ratio.denominator),
          Witness(_UNSMOOTHED, 0.90909091), COUNTED, usual=(0.1,), span=(1e-300, 10), mistake=True),
    other_formula("at_zero", lambda _, s, formula: Given(formula.at(s)), COUNTED),

    # A value that training never saw. The context is its column, itself, and its factors at 0.
    Quirk("unseen", "skip", "unseen values skipped", kinds=COUNTED),
    Quirk("unseen", "smooth", "unseen values scored as count 0",
          lambda _, unseen, __: unseen[2], Witness(TEXT, 0.95232975), COUNTED),
    Quirk("unseen", "error", "unseen values refused", _refuse_unseen, Witness(TEXT, math.nan),
          COUNTED),
    Quirk("unseen", "unseen-zeroes-every-class", "an unseen value makes every class's score zero",
          lambda _, unseen, __: [Given(0)] * len(unseen[2]),
          Witness(TEXT, math.nan), COUNTED, mistake=True),

    # Every class's factor. The context is the value.
    Quirk("lookup", "any word", kinds=COUNTED),
    Quirk("lookup", "reserved-word", "a word such as constructor finds a member of every object",
          lambda ratios, word, _: [Given(_NAN)] * len(ratios) if word in _MEMBERS else ratios,
          Witness(_RESERVED, math.nan), COUNTED, mistake=True),
    Quirk("lookup", "shared-values-only", "it leaves out a value unless every class has had it",
          lambda ratios, *_: ratios if all(ratio.count for ratio in ratios) else [],
          Witness(_ZERO, 0.42857143), COUNTED, mistake=True),

    # What a Bernoulli feature that is off gives. With the right formula, both come to the same.
    Quirk("off", "1 - p", kinds=[BERNOULLI]),
    Quirk("off", "counted", "the same formula for the documents that lack a word", lambda *_: True,
          Witness(PRESENCE, 0.52941176, {"added_below": "numerator-only-smoothing"}), [BERNOULLI]),
    Quirk("off", "one of {}", "0 and 1 as two of {} possible values", lambda *_: True,
          Witness(PRESENCE, 0.88056564), [BERNOULLI], usual=[3]),

    # How many times a factor is multiplied in.
    Quirk("absent", "scored", kinds=[BERNOULLI]),
    Quirk("absent", "absent-terms-ignored", "it leaves out 1 - p for the features that are off",
          lambda *_: 0, Witness(PRESENCE, 0.77142857), [BERNOULLI], mistake=True),

    Quirk("repeats", "scored", kinds=(*_WORDS, BERNOULLI)),
    Quirk("repeats", "query-repeats-ignored",
          "it scores each query word once, though training counts repeats",
          lambda *_: 1, Witness(TEXT, 0.86340641), _WORDS, mistake=True),
    Quirk("repeats", "query-repeats-squared", "it scores a word that occurs k times k² times",
          lambda times, *_: times**2, Witness(TEXT, 0.99649275), _WORDS, mistake=True),
    Quirk("repeats", "query-repeats-scored",
          "it scores a word each time that it occurs, though training counts it once",
          lambda _, occurrences, __: occurrences, Witness(PRESENCE, 0.92761205),
          (*_WORDS, BERNOULLI),
          mistake=True),
]
# fmt: on
