"""The quirks of a Gaussian factor: its mean and variance, its exponent and its normaliser."""

from __future__ import annotations

import math
from dataclasses import replace

from ..textbook.bayes import Number
from ..textbook.tally import Tally
from .expressions import sqrt, times_pi
from .grid import Grid
from .records import NUMBER, SMALL_GUARD, Quirk, Witness, other_formula
from .symbols import GAUSSIAN, Point, Symbols
from .training import Column, Training

LEAST_LOG = {64: -745.2, 32: -104.0}  # by bits: exp of anything less is 0
_ANY_SIZE = (1e-30, 1e3)
_NUMBERS = [GAUSSIAN]

_CONSTANT = NUMBER._replace(rows=[[1], [1], [1], [2], [4]], query=[1.001])
_FAR = NUMBER._replace(rows=[[0], [1], [2], [0.01], [1.01], [2.01]], labels="aaabbb", query=[41])
_SHIFTED = NUMBER._replace(rows=[[x + 1e9] for (x,) in NUMBER.rows], query=[4 + 1e9])


def _pooled(column: Column, training: Training, _: object) -> Column:
    if column.kind != GAUSSIAN:
        return column
    rows, sums = column.tally.evidence(None)
    tally = Tally(dict.fromkeys(training.classes, rows), dict.fromkeys(training.classes, sums))
    return replace(column, tally=tally)


def _empty_class_without_spread(column: Column, training: Training, _: object) -> Column:
    if column.kind != GAUSSIAN or not column.tally.rows:
        return column
    rows = {label: column.tally.rows.get(label, 1) for label in training.classes}
    return replace(column, tally=Tally(rows, {label: column.tally.of(label) for label in rows}))


def _from_squares(s: Symbols, *_: object) -> Symbols:
    """The variance as floats give it, from the mean of squares less the squared mean."""
    return s._replace(variance=float(s.variance + s.mean**2) - float(s.mean) ** 2)


def _padded_exponent(_: Number, at: Point, padding: Number) -> Number:
    return -((at.x - at.mean) ** 2) / (2 * at.variance + padding)


# fmt: off
QUIRKS = [
    Quirk("moments", "by class", kinds=_NUMBERS),
    Quirk("moments", "pooled-gaussian", "it takes the mean and variance over all classes",
          _pooled, Witness(NUMBER, 0.6), _NUMBERS, mistake=True),

    Quirk("empty_class", "no spread", "a class with no number in a column given a variance of 0",
          _empty_class_without_spread,
          Witness(NUMBER._replace(rows=[[0], [2], [4], [None], [None]]), 0.99445736), _NUMBERS),

    Quirk("numeric", "density", kinds=_NUMBERS),
    Quirk("numeric", "grid", "numbers rounded to a grid, and scored by its mass",
          lambda _, source, __: Grid(*source), Witness(NUMBER, 0.59529794), _NUMBERS),

    Quirk("sums", "stable", kinds=_NUMBERS),
    Quirk("sums", "variance-cancellation",
          "its variance is the mean of squares less the squared mean",
          _from_squares, Witness(_SHIFTED, 0.33998066), _NUMBERS, mistake=True),

    # The variance. Each step is given the one before's.
    Quirk("ddof", "{}", "the variance divided by n - 1", kinds=_NUMBERS, usual=[1]),
    Quirk("ddof", "{}", "the variance divided by n",
          lambda _, s, __: s.variance, Witness(NUMBER, 0.49579951), _NUMBERS, usual=[0]),
    Quirk("ddof", "pooled-variance", "it takes the variance over all classes",
          lambda _, s, __: s.column_variance, Witness(NUMBER, 0.53136236), _NUMBERS,
          mistake=True),
    other_formula("ddof", lambda _, s, formula: formula.at(s), _NUMBERS),

    Quirk("added_variance", "{}", kinds=_NUMBERS, usual=[0]),
    Quirk("added_variance", "{} of the largest", "{} of the largest variance added to each",
          lambda variance, s, share: variance + share * s.largest_variance,
          Witness(_CONSTANT, 3.3620809e-155), _NUMBERS, usual=[1e-9], span=_ANY_SIZE),
    Quirk("added_variance", "{}", "{} added to each variance",
          lambda variance, _, added: variance + added,
          Witness(_CONSTANT, 0.99971387), _NUMBERS, usual=(1e-6, 1e-9), span=_ANY_SIZE),
    Quirk("added_variance", "{} added to each deviation", "{} added to each deviation",
          lambda variance, _, added: (sqrt(variance) + added) ** 2,
          Witness(_CONSTANT, 0.99971367), _NUMBERS, usual=(1e-3, 1e-6), span=_ANY_SIZE),
    Quirk("added_variance", "at least {}", "each variance at least {}",
          lambda variance, _, least: max(variance, least),
          Witness(_CONSTANT, 0.99971387), _NUMBERS, usual=(1e-6, 1e-9), span=(1e-30, 1)),

    Quirk("zero_variance", "the column's over n + 1",
          "a zero variance replaced by the column's over n + 1", kinds=_NUMBERS),
    Quirk("zero_variance", "{} of the column's", "a zero variance replaced by {} of the column's",
          lambda _, s, share: share * s.column_variance,
          Witness(_CONSTANT, 3.3620809e-155), _NUMBERS, usual=[1e-9], span=_ANY_SIZE),
    Quirk("zero_variance", "{}", "a zero variance replaced by {}", lambda _, __, variance: variance,
          Witness(_CONSTANT, 0.99971387), _NUMBERS, usual=(1e-6, 1e-9), span=_ANY_SIZE),
    Quirk("zero_variance", "density 0", "a zero variance giving density 0",
          lambda *_: 0, Witness(_CONSTANT, 0), _NUMBERS),
    Quirk("zero_variance", "no-variance-floor", "a zero variance gives it no answer",
          lambda *_: math.nan, Witness(_CONSTANT, math.nan), _NUMBERS, mistake=True),

    Quirk("no_spread", "skip", kinds=_NUMBERS),
    Quirk("no_spread", "nan-without-spread", "it gives NaN where every column is constant",
          lambda *_: math.nan, Witness(NUMBER._replace(rows=[[1]] * 5), math.nan), _NUMBERS,
          mistake=True),

    Quirk("width", "deviation", kinds=_NUMBERS),
    Quirk("width", "variance-as-sd", "it uses the variance where the standard deviation belongs",
          lambda variance, *_: variance**2, Witness(NUMBER, 0.72739083), _NUMBERS, mistake=True),
    Quirk("width", "sd-as-variance", "it uses the standard deviation where the variance belongs",
          lambda variance, *_: sqrt(variance), Witness(NUMBER, 0.43918474), _NUMBERS, mistake=True),

    # The density is exp(exponent) / normaliser.
    Quirk("exponent", "halved", kinds=_NUMBERS),
    Quirk("exponent", "add {}", "{} added to 2 · variance in the exponent",
          _padded_exponent, Witness(NUMBER, 0.57799415), _NUMBERS, usual=[1e-4], span=SMALL_GUARD),
    Quirk("exponent", "exponent-not-halved", "its exponent divides by the variance, not twice it",
          lambda _, at, __: -((at.x - at.mean) ** 2) / at.variance,
          Witness(NUMBER, 0.46929835), _NUMBERS, mistake=True),
    other_formula("exponent", lambda _, at, formula: formula.at(at), _NUMBERS),

    Quirk("normaliser", "root", kinds=_NUMBERS),
    Quirk("normaliser", "add {}", "{} added to 2π · variance in the normaliser",
          lambda _, at, padding: sqrt(2 * times_pi(at.variance) + padding),
          Witness(NUMBER, 0.57799247), _NUMBERS, usual=[1e-4], span=SMALL_GUARD),
    Quirk("normaliser", "add {} to the root", "{} added to the normaliser",
          lambda root, _, padding: root + padding,
          Witness(NUMBER, 0.57799129), _NUMBERS, usual=[1e-4], span=SMALL_GUARD),
    Quirk("normaliser", "normaliser-omitted", "it does not divide the density by the deviation",
          lambda *_: 1, Witness(NUMBER, 0.49199196), _NUMBERS, mistake=True),
    other_formula("normaliser", lambda _, at, formula: formula.at(at), _NUMBERS),

    Quirk("densities", "multiplied", kinds=_NUMBERS),
    Quirk("densities", "densities-added", "it adds the densities to the log prior, not their logs",
          lambda log, *_: math.exp(log), Witness(NUMBER, 0.59723291), _NUMBERS, mistake=True),

    Quirk("tails", "logs", kinds=_NUMBERS),
    Quirk("tails", "log-of-density/{}", "the density reaches 0 before its log is taken",
          lambda log, _, bits: -math.inf if log < LEAST_LOG[bits] else log,
          Witness(_FAR, math.nan), _NUMBERS, usual=(64, 32), mistake=True),
]
# fmt: on
