"""The exact reader: multiplies the factors, and compares the products with certainty.

A score is r · exp(-q) / √(v · (2π)^k), with r, q and v rational. Counting models have only r.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, Union

from . import limits
from .errors import NaiveBayesError
from .factors import Density, Term, Working
from .rationals import UNROUNDED, Rational, decimal_context, magnitude, rounded

Exact = Union[Fraction, Decimal]
Powers = tuple[tuple[int, Rational], ...]

_GUARD = 15  # extra digits, against rounding in the steps
_TIE_DIGITS = 300  # where no theorem decides, scores that agree this far are tied


class Score(NamedTuple):
    numerator: int  # r, not reduced, because reducing is the slow part
    denominator: int
    q: Rational = 0
    v: Rational = 1
    k: int = 0
    powers: Powers = ()  # further factors base^power, fractional or too large to multiply out
    norm: Score | None = None  # its log divides this score's log

    @property
    def is_rational(self) -> bool:
        return not (self.k or self.powers or self.norm)

    def log(self, digits: int) -> Decimal:
        """The natural log, to within 10^-digits."""
        if not self.numerator:
            return Decimal("-Infinity")
        if self.norm is None:
            halves = [(self.v.numerator, Fraction(-1, 2)), (self.v.denominator, Fraction(1, 2))]
            pairs: list[Any] = [(self.numerator, 1), (self.denominator, -1), *halves, *self.powers]
            logs = [_times_log(power, base, digits) for base, power in pairs if base != 1]
            with localcontext(UNROUNDED):
                log_tau = _log_tau(digits + _GUARD) * self.k * Decimal("0.5") if self.k else 0
                return sum(logs, -_decimal(self.q, digits)) - log_tau
        top = self._replace(norm=None)
        digits += _GUARD + max(0, top.log(1).adjusted())
        return decimal_context(digits).divide(top.log(digits), self.norm.log(digits))

    def value(self, digits: int) -> Exact:
        if self.is_rational:
            return Fraction(self.numerator, self.denominator)
        return _exp(self.log(digits + _GUARD), digits)


def scores(working: Working, classes: int, refuse_huge: bool = False) -> list[Score]:
    terms = [Term(None, None, working.prior), *working.terms]
    products = multiply(terms, classes, refuse_huge)
    if not working.norm:
        return products
    return [s._replace(norm=n) for s, n in zip(products, multiply(working.norm, classes))]


def multiply(terms: Sequence[Term], classes: int, refuse_huge: bool = False) -> list[Score]:
    """Each class's product over the terms."""
    scored = [term for term in terms if term.factors]
    gathered = [_gather(scored, index) for index in range(classes)]
    bits = (
        sum(magnitude(p) * b.bit_length() for powers, _ in gathered for b, p in powers.items()) // 2
    )
    huge = bits > limits.EXACT_BITS
    if huge and refuse_huge:
        raise NaiveBayesError(
            f"the exact products would pass the limit of {limits.EXACT_BITS:,} bits; "
            "float mode gives the same label"
        )
    products = []
    for powers, densities in gathered:
        if powers.pop(0, 0):
            products.append(Score(0, 1))
            continue
        whole = {} if huge else {b: int(p) for b, p in powers.items() if p.denominator == 1}
        products.append(
            Score(
                numerator=_product([base**power for base, power in whole.items() if power > 0]),
                denominator=_product([base**-power for base, power in whole.items() if power < 0]),
                q=sum(density.exponent for density in densities),
                v=math.prod(density.variance for density in densities),
                k=len(densities),
                powers=tuple(sorted((b, p) for b, p in powers.items() if p and b not in whole)),
            )
        )
    return products


def _product(numbers: list[int]) -> int:
    """In halves, so that the long numbers are multiplied only a few times."""
    if len(numbers) < 32:
        return math.prod(numbers)
    return _product(numbers[::2]) * _product(numbers[1::2])


def _gather(terms: Sequence[Term], index: int) -> tuple[dict[int, Rational], list[Density]]:
    """One class's factors as integers to powers, and its densities."""
    bases: dict[Rational, Rational] = {}
    densities = []
    for _, _, factors, power, _ in terms:
        factor = factors[index]
        if isinstance(factor, Density):
            densities.append(factor)
        else:
            bases[factor.numerator] = bases.get(factor.numerator, 0) + power
            bases[factor.denominator] = bases.get(factor.denominator, 0) - power
    powers: dict[int, Rational] = {}
    for base, power in bases.items():
        powers[base.numerator] = powers.get(base.numerator, 0) + power
        powers[base.denominator] = powers.get(base.denominator, 0) - power
    powers.pop(1, None)
    return powers, densities


def posterior(joints: Sequence[Score], digits: int) -> list[Exact]:
    """Each joint over the sum of the joints."""
    if all(joint.is_rational for joint in joints):
        if len(joints) == 2:  # the second share needs no reducing of its own
            mine, other = (a.numerator * b.denominator for a, b in (joints, joints[::-1]))
            first = Fraction(mine, mine + other)
            return [first, 1 - first]
        common = math.lcm(*(joint.denominator for joint in joints))
        shares = [joint.numerator * (common // joint.denominator) for joint in joints]
        total = sum(shares)
        return [Fraction(share, total) for share in shares]
    return [_exp(log, digits) for log in log_posterior(joints, digits + _GUARD)]


def log_posterior(joints: Sequence[Score], digits: int) -> list[Decimal]:
    logs = relative_logs(joints, digits)
    with localcontext(decimal_context(digits + _GUARD)):
        log_total = sum((log.exp() for log in logs), Decimal(0)).ln()
    return [UNROUNDED.subtract(log, log_total) for log in logs]


def best(joints: Sequence[Score], costs: Sequence[Sequence[Rational]] | None = None) -> list[int]:
    """The classes that share the highest score or, given costs, the least expected loss."""
    winners = [0]
    for rival in range(1, len(joints)):
        leader = winners[0]
        if costs is None:
            lead = sign([(1, joints[leader]), (-1, joints[rival])])
        else:
            lead = sign(
                [(r - w, joint) for r, w, joint in zip(costs[rival], costs[leader], joints)]
            )
        if lead <= 0:
            winners = [rival] if lead else [*winners, rival]
    return winners


def sign(weighted: Sequence[tuple[Rational, Score]]) -> int:
    """The sign of Σ weight · score.

    Scores that are rational multiples of one another are added exactly. What is left cannot
    cancel (the Lindemann-Weierstrass theorem), so enough digits always show its sign.
    """
    groups: list[tuple[int, int, Score]] = []  # top / bottom · a score
    for weight, score in weighted:
        if not (weight and score.numerator):
            continue
        top, bottom = weight.numerator, weight.denominator
        if score.norm is None:
            top, bottom = top * score.numerator, bottom * score.denominator
            score = score._replace(numerator=1, denominator=1)
        for place, (other_top, other_bottom, other) in enumerate(groups):
            if multiple := _rational_multiple(score, other):
                top, bottom = top * multiple.numerator, bottom * multiple.denominator
                groups[place] = (
                    top * other_bottom + other_top * bottom,
                    bottom * other_bottom,
                    other,
                )
                break
        else:
            groups.append((top, bottom, score))
    groups = [group for group in groups if group[0]]
    signs = [1 if top > 0 else -1 for top, _, _ in groups]
    if len(set(signs)) < 2:
        return signs[0] if signs else 0
    certain = not any(score.powers or score.norm for _, _, score in groups)
    digits = 20
    while certain or digits < 2 * _TIE_DIGITS:
        with localcontext(UNROUNDED):
            logs = [Score(abs(t), b).log(digits) + score.log(digits) for t, b, score in groups]
            top_log, doubt = max(logs), Decimal(10 * len(groups)).scaleb(-digits)
            total = sum(s * _exp(log - top_log, digits, floor=True) for s, log in zip(signs, logs))
            if not -doubt <= total <= doubt:
                return 1 if total > 0 else -1
        digits *= 2
    return 0


def _rational_multiple(score: Score, other: Score) -> Fraction | None:
    """score / other, if they differ at most by the square root of a rational square."""
    if score._replace(v=other.v) != other:
        return None
    square = Fraction(other.v, score.v)
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return root if root**2 == square else None


def relative_logs(joints: Sequence[Score], digits: int) -> list[Decimal]:
    logs = [joint.log(digits) for joint in joints]
    top = max(logs)
    return [UNROUNDED.subtract(log, top) for log in logs]


def to_places(log: Decimal, places: int) -> Decimal:
    return UNROUNDED.quantize(log, Decimal(1).scaleb(-places)) if log.is_finite() else log


def _exp(log: Decimal, digits: int, floor: bool = False) -> Decimal:
    """With `floor`, what is far below 10^-digits is 0, so that exact sums stay short."""
    if floor and log < -3 * digits:
        return Decimal(0)
    try:
        return decimal_context(digits).exp(log)
    except ArithmeticError:
        raise NaiveBayesError("the score is too large for a Decimal; use log_joint") from None


def _whole_digits(number: Rational) -> int:
    return int(number).bit_length() // 3 + 1


def _decimal(number: Rational, places: int) -> Decimal:
    return rounded(number, places + _GUARD + _whole_digits(number))


def _times_log(power: Rational, base: int, places: int) -> Decimal:
    """power · ln(base). Only the leading bits of a long base matter."""
    digits = places + _GUARD + _whole_digits(power)
    dropped = max(0, base.bit_length() - 4 * digits)
    with localcontext(decimal_context(digits)):
        log = Decimal(base >> dropped).ln() + (dropped * Decimal(2).ln() if dropped else 0)
        return log * power.numerator / power.denominator


@lru_cache(maxsize=16)
def _log_tau(digits: int) -> Decimal:
    """ln 2π, with π from the Gauss-Legendre iteration, which doubles its digits each round."""
    with localcontext(decimal_context(digits + _GUARD)):
        a, b, t = Decimal(1), Decimal("0.5").sqrt(), Decimal("0.25")
        for step in range(digits.bit_length() + 1):
            a, b, t = (a + b) / 2, (a * b).sqrt(), t - 2**step * ((a - b) / 2) ** 2
        return ((a + b) ** 2 / (2 * t)).ln()
