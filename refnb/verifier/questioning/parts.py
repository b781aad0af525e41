"""The parts of the formula, in the order in which they are measured.

Each part's tables bring in one thing more than those before. In the first, the classes are of one
size, so the prior and the denominators cancel. So the first part that fails is where the fault is.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...quirks.symbols import BERNOULLI, CATEGORICAL, GAUSSIAN
from .probes import Design
from .questions import MIXED, Sheet


class Part(NamedTuple):
    words: str
    steps: Sequence[str]  # those at which it can show a quirk
    designs: Sequence[Design]
    reads: Sequence[str] = ()  # the steps whose formula may be read from it


# Any part may be the first to show one of these, or may pin it down more closely.
CONSTANTS = ("alpha", "prior_alpha", "added_variance", "guard")
_COMBINING = ("label", "naming", "likelihood", "features", "combining", "log_base")
DENOMINATOR = ("domain", "added_below", "denominator", "off")
_PRIOR = ("prior", "complement_prior", "combining", "label", "likelihood")
_VARIANCE = ("ddof", "numeric", "width", "exponent", "densities")
_RANDOM_CASES = 3

_COUNTS = Part(
    "how counts make a factor, and factors a score",
    ("absent", "norm", *_COMBINING, *DENOMINATOR, "prior"),
    [
        Design("equal-classes", (12, 12), 6, even=True),
        Design("twelve-columns", (9, 9), 12, even=True),
        Design("half-alpha", (8, 8), 7, 0.5, even=True),
        Design("large-alpha", (14, 14), 8, 2.5, even=True),
    ],
    reads=["factor"],
)
_TOTALS = Part(
    "the denominator",
    (*DENOMINATOR, "prior", "combining", "norm"),
    [
        Design("unequal-totals", (7, 7), 5),
        Design("unequal-totals-half-alpha", (6, 6), 9, 0.5),
        Design("unequal-totals-large-alpha", (10, 10), 7, 2.5),
    ],
    reads=["factor", "prior"],
)
_SIZES = [
    Design("unequal-classes", (5, 13), 7),
    Design("unequal-classes-half-alpha", (14, 6), 5, 0.5),
    Design("unequal-classes-large-alpha", (7, 11), 8, 2.5),
    Design("one-column", (9, 4), 1),
]
_REPEATS = Part(
    "words that occur more than once",
    ("binary", "repeats", "prior"),
    [Design("repeats", (6, 9), 7, repeats=True), Design("more-repeats", (8, 5), 5, repeats=True)],
    reads=["factor"],
)
LACKING = Part(
    "K, where a class lacks some values",
    ("domain", "at_zero"),
    [
        Design("lacking-values", (6, 9), 8, lacking=True),
        Design("lacking-values-large-alpha", (8, 5), 6, 2.5, lacking=True),
    ],
    reads=["factor", "at_zero"],
)
ZEROS = Part(
    "the factor at a count of zero",
    ["at_zero", "lookup"],
    [
        Design("zero-in-one-class", (7, 10), 6, repeats=True, lacking=True, asks_zeros=True),
        Design("zeros-half-alpha", (11, 5), 8, 0.5, repeats=True, lacking=True, asks_zeros=True),
    ],
    reads=["at_zero"],
)
_EXPONENT = Part(
    "the exponent, and how densities make a score",
    (*_COMBINING, *_VARIANCE, "moments", "prior"),
    [
        Design("equal-classes", (3, 3), 3, even=True),
        Design("twelve-columns", (6, 6), 12, even=True),
        Design("two-columns", (4, 4), 2, even=True),
    ],
    reads=["exponent"],
)
_NORMALISER = Part(
    "the normaliser",
    (*_VARIANCE, "normaliser", "combining"),
    [Design("unequal-variances", (3, 3), 3), Design("one-column", (5, 5), 1)],
    reads=["normaliser"],
)
_GAUSSIAN_SIZES = [
    Design("unequal-classes", (3, 9), 2),
    Design("more-unequal-classes", (11, 4), 4),
    Design("unequal-classes-one-column", (6, 3), 1),
]
ANSWER = Part("the normalising, and the label", ("evidence", "label", "naming"), [])


def parts(sheet: Sheet) -> list[Part]:
    if sheet.kind == MIXED:
        designs = [Design("both-kinds", (5, 8), 4), Design("both-kinds-half-alpha", (9, 6), 5, 0.5)]
        return [Part("columns of both kinds together", ["features"], designs)]
    if sheet.kind == GAUSSIAN:
        prior = Part("the prior", (*_PRIOR, *_VARIANCE), _GAUSSIAN_SIZES, ["prior", "ddof"])
        found = [_EXPONENT, _NORMALISER, prior]
    elif sheet.kind == CATEGORICAL:
        # A class's size is both its prior and its denominator, so here they show together.
        steps = (*_PRIOR, *DENOMINATOR)
        sizes = Part("the prior and the denominator", steps, _SIZES, ["factor", "prior"])
        found = [_COUNTS, sizes, LACKING, ZEROS]
    else:
        prior = Part("the prior", (*_PRIOR, *DENOMINATOR), _SIZES, ["prior", "factor"])
        repeats = [] if sheet.model == BERNOULLI else [_REPEATS]
        found = [_COUNTS, _TOTALS, prior, *repeats, LACKING, ZEROS]
    if not sheet.limits.two_classes:
        designs = [Design("three-classes", (8, 5, 11), 6), Design("four-classes", (6, 9, 5, 7), 5)]
        designs = designs[:1] if sheet.limits.three_classes else designs
        found.append(Part("more than two classes", (*DENOMINATOR, *_PRIOR), designs, ["factor"]))
    fresh = [
        Design(f"random-{n}", (4 + 3 * n, 14 - 2 * n), 3 + n, (1, 0.5, 2.5)[n - 1], repeats=True)
        for n in range(1, _RANDOM_CASES + 1)
    ]
    return [*found, Part("fresh cases", (), fresh)]
