"""One class's prior and factor, step by step, as a recipe has them.

These are plain arithmetic, so they run on exact numbers, on floats, and on symbols.
"""

from __future__ import annotations

from fractions import Fraction

from ..textbook import bernoulli, categorical, complement, multinomial
from ..textbook.bayes import Number
from ..textbook.factors import Absent, Given, Ratio, Rational
from ..textbook.smoothing import Smoothing
from .expressions import sqrt, times_pi
from .recipe import Recipe
from .symbols import BERNOULLI, CATEGORICAL, MULTINOMIAL, Point, Symbols


def prior(s: Symbols, recipe: Recipe) -> Ratio:
    added = recipe.apply("prior_alpha", 0, recipe.apply("alpha", s.alpha))
    return recipe.apply("prior", Smoothing(added).ratio(s.n_c, s.N, s.C), s)


def probability(
    s: Symbols, recipe: Recipe, m: Rational | None = None, guess: Rational | None = None
) -> Ratio:
    """P(value | c), before any rule for a zero count. For the complement model, it is q."""
    smoothing = Smoothing(recipe.apply("alpha", s.alpha), m)
    outcomes = recipe.apply("state", recipe.apply("domain", s.K, s), s)
    if s.kind == CATEGORICAL:
        rows = recipe.apply("denominator", s.n_c, s)
        ratio = categorical.probability(s.n, rows, outcomes, smoothing, guess)
    elif s.kind == BERNOULLI and (values := recipe["off"].constant):
        ratio = categorical.probability(s.d, s.n_c, values, smoothing, guess)
    elif s.kind == BERNOULLI:
        ratio = bernoulli.probability(s.d, s.n_c, smoothing, guess)
    elif s.kind == MULTINOMIAL:
        tokens = recipe.apply("denominator", s.T_c, s)
        ratio = multinomial.probability(s.n, tokens, outcomes, smoothing, guess)
    else:
        ratio = complement.probability(s.n_v - s.n, s.T - s.T_c, outcomes, smoothing, guess)
    return recipe.apply("factor", recipe.apply("added_below", ratio), s)


def guarded(ratio: Ratio, recipe: Recipe) -> Ratio:
    """The factor, kept away from zero."""
    if "guard" not in recipe or not ratio.denominator:
        return ratio
    if ratio.numerator and recipe["guard"].quirk.name == "zero {}":
        return ratio  # as below, but making a fraction takes long
    value = ratio.numerator / Fraction(ratio.denominator)
    kept = recipe.apply("guard", value)
    if kept == value:
        return ratio
    is_exact = not isinstance(kept, float)
    return Absent(Given(1 - kept)) if isinstance(ratio, Absent) and is_exact else Given(kept)


def variance(s: Symbols, recipe: Recipe) -> Number:
    """Before any rule for a zero variance."""
    sample_variance = 0 if s.n_c == 1 else s.variance * s.n_c / (s.n_c - 1)
    return recipe.apply("added_variance", recipe.apply("ddof", sample_variance, s), s)


def density(at: Point, recipe: Recipe) -> tuple[Number, Number]:
    """The exponent and the normaliser of exp(exponent) / normaliser."""
    exponent = -((at.x - at.mean) ** 2) / (2 * at.variance)
    normaliser = sqrt(2 * times_pi(at.variance))
    return recipe.apply("exponent", exponent, at), recipe.apply("normaliser", normaliser, at)
