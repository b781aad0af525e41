"""A program's answers, and how far each is from an outcome, given the digits written."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from ..errors import NaiveBayesError, quote
from ..rationals import UNROUNDED, decimal_context
from .outcome import Outcome, Query
from .recipe import Recipe

_INFINITY = Decimal("Infinity")
_CLOSE = decimal_context(30)
_NO_COINCIDENCE = 8


class Answer(NamedTuple):
    """`kind` is "probabilities", "scores" or "log_scores"; or "" if there are no numbers."""

    kind: str = ""
    numbers: dict[str, Decimal] = {}  # noqa: RUF012 (never changed)
    label: str | None = None
    fault: str = ""  # what it did instead of answering
    is_no_class: bool = False  # the label is neither a class nor a class's position

    @property
    def is_broken(self) -> bool:
        numbers = self.numbers.values()
        is_nan = any(number.is_nan() or number == _INFINITY for number in numbers)
        return bool(self.fault) or self.is_no_class or is_nan


def read_number(value: Any) -> Decimal:
    """A number with the digits that it was written in. NaN and infinities are answers too."""
    if value is None:
        return Decimal("NaN")
    text = float.__repr__(value) if isinstance(value, float) else str(value).strip()
    if isinstance(value, bool) or len(text) > 100_000:
        raise NaiveBayesError(f"{quote(value)} is not a number")
    try:
        top, slash, bottom = text.partition("/")
        if slash:
            return _CLOSE.add(_CLOSE.divide(Decimal(top), Decimal(bottom)), Decimal("0e-30"))
        number = Decimal(text.removesuffix("%")).scaleb(-2 * text.endswith("%"), _CLOSE)
    except ArithmeticError:
        raise NaiveBayesError(f"{quote(value)} is not a number") from None
    return number


class Slack(NamedTuple):
    """How far arithmetic may have moved a probability: by `amount`, and by a `share` of itself."""

    amount: float = 1e-9
    share: float = 0


_DOUBLE_SLACK = Slack()


def single_slack(outcome: Outcome) -> Slack:
    """exp(log - log total) carries the rounding of those logs, which shows most near 1."""
    exponent = math.frexp(1 + abs(max(outcome.logs)))[1]
    return Slack(2e-7, 2.0 ** (exponent - 23))


class Digits(NamedTuple):
    """The most decimal places, and significant figures, in any of a program's numbers."""

    places: int
    figures: int

    @classmethod
    def of(cls, answers: Iterable[Answer]) -> Digits:
        numbers = [n for answer in answers for n in answer.numbers.values() if n.is_finite()]
        written = [number.as_tuple() for number in numbers]
        if not any(any(n.digits[int(n.exponent) :]) for n in written if int(n.exponent) < 0):
            return cls(0, 0)  # whole numbers, though they may be written as 1.0
        bare = {number.normalize(UNROUNDED) for number in numbers}
        if len(bare) >= _NO_COINCIDENCE:  # zeros that end so many numbers are padding
            written = [number.as_tuple() for number in bare]
        places = max(-int(number.exponent) for number in written)
        return cls(places, max((len(number.digits) for number in written), default=0))

    def unit(self, number: Decimal) -> Decimal:
        """The last digit's worth, whether the format fixes the places or the figures."""
        is_limited = number and self.figures
        by_figures = number.adjusted() - self.figures + 1 if is_limited else -self.places
        return Decimal(1).scaleb(max(-self.places, by_figures), _CLOSE)


def _log(number: Decimal) -> float:
    if number <= 0:
        return -math.inf
    return math.log(number.scaleb(-number.adjusted(), _CLOSE)) + number.adjusted() * math.log(10)


def _logit(p: float) -> float:
    return -math.inf if p <= 0 else math.inf if p >= 1 else math.log(p / (1 - p))


def shares(logs: Sequence[float]) -> list[float]:
    top = max(logs)
    weights = [math.exp(log - top) for log in logs]
    return [weight / sum(weights) for weight in weights]


def _logits(logs: Sequence[float]) -> list[float]:
    top = max(logs)
    best = logs.index(top)
    weights = [math.exp(log - top) for log in logs]
    total = sum(weights)
    rest = sum(weights[:best]) + sum(weights[best + 1 :])
    odds = [log - top - math.log(total - w) if log < top else 0.0 for log, w in zip(logs, weights)]
    for index in (i for i, log in enumerate(logs) if log == top):
        odds[index] = -math.log(rest) if rest else math.inf
    return odds


def _ignores_the_row(recipe: Recipe) -> bool:
    return not {"likelihood-ignored", "pooled-gaussian"}.isdisjoint(recipe.values())


class Observation:
    """One query, and what the program answered."""

    def __init__(self, query: Query, answer: Answer, digits: Digits, source: Any = None) -> None:
        ones = [name for name, number in answer.numbers.items() if not number.is_nan() and number]
        if (
            answer.kind == "probabilities"
            and not digits.places
            and len(ones) == 1 < len(answer.numbers)
        ):
            answer = Answer(label=answer.label or ones[0])  # nothing but 0 and 1 is only a label
        self.query, self.answer, self.digits, self.source = query, answer, digits, source
        self.is_broken = answer.is_broken
        self._bounds: dict[Any, dict[str, tuple[float, float]]] = {}

    def is_explained(self, recipe: Recipe) -> bool:
        return self.excess(recipe) <= 0

    def excess(self, recipe: Recipe) -> float:
        """The misfit less what rounding excuses. Of a large one, only a lower bound."""
        outcome = self.query.outcome(recipe)
        if outcome.anything:
            return 0
        if self.is_broken:
            return 0 if self._is_failure_explained(outcome, recipe) else math.inf
        if not outcome.logs:
            return 0 if self._is_a_shrug() else math.inf
        if self.misfit(outcome, recipe) <= 1e-6 + 1e-12 * outcome.size + 1e-14 * outcome.shake:
            return 0
        # Roundings mostly cancel, but verify's long cases repeat one factor, so there they add up.
        drift = self.query.terms / 2 if self.source else math.sqrt(self.query.terms)
        single = 2 * (1e-5 + 2.0**-23 * (outcome.size * (8 + drift) + 8 * outcome.shake))
        slack = single_slack(outcome)
        if (at_least := self.misfit(outcome, recipe, 1, slack) - single) > 0:
            return at_least
        is_single = recipe["precision"] == "float32"
        units = 1 if 0 < self.digits.figures < 8 and recipe["rounding"] == "cut" else 0.5
        misfit = self.misfit(outcome, recipe, units, slack if is_single else _DOUBLE_SLACK)
        return misfit - (single if is_single else 1e-6)

    def _is_failure_explained(self, outcome: Outcome, recipe: Recipe) -> bool:
        if self.answer.fault and -math.inf in outcome.logs:
            return True  # many a program will not take the log of 0
        if recipe.get("zero_variance") == "density 0" and not self.answer.fault:
            return False  # a rule for zero variance that ends in NaN is no rule
        return outcome.may_fail or (outcome.shake > 1e7 and recipe["precision"] == "float32")

    def misfit(
        self, outcome: Outcome, recipe: Recipe, units: float = 0.5, slack: Slack = _DOUBLE_SLACK
    ) -> float:
        """How far the logs would have to move to give the answer; 0 if they give it already."""
        answer, logs = self.answer, outcome.logs
        keys = by_label = {name: index for index, name in enumerate(self.query.trained.names)}
        if recipe["naming"] != "label":
            keys = {str(place): index for place, index in enumerate(self._order(recipe["naming"]))}
        worst = (
            0.0
            if answer.label is None
            else self._label_misfit(keys.get(answer.label), logs, recipe)
        )
        if not answer.numbers:
            return worst
        keys = keys if answer.numbers.keys() <= keys.keys() else by_label
        if not answer.numbers.keys() <= keys.keys():
            return math.inf
        return max(worst, self._numbers_misfit(logs, keys, recipe, units, slack))

    def _order(self, rule: str) -> Sequence[int]:
        trained = self.query.trained
        return trained.seen_order if rule.endswith("seen") else range(len(trained.classes))

    def _label_misfit(self, index: int | None, logs: list[float], recipe: Recipe) -> float:
        if recipe["label"] != "best":
            expected = [i for i in self._order(recipe["label"]) if logs[i] > -math.inf][-1]
        elif recipe.get("prior") == "prior-omitted" and _ignores_the_row(recipe):
            # Every row is then a tie, and accepting any tied label would excuse any program.
            rule = recipe["constant_tie"]
            expected = self._order(rule)[0 if rule.startswith("first") else -1]
        else:
            return math.inf if index is None else max(logs) - logs[index]
        return 0 if index == expected else math.inf

    def _numbers_misfit(
        self, logs: list[float], keys: dict[str, int], recipe: Recipe, units: float, slack: Slack
    ) -> float:
        kind, fixed_scale = self.answer.kind, self.answer.kind == "probabilities"
        if kind == "probabilities" and recipe["evidence"] != "total":
            evidence = self.query.log_marginals(recipe)
            if evidence is None:
                return 0
            kind, logs = "scores", [log - evidence for log in logs]
        elif kind == "probabilities":
            logs = _logits(logs)
        if (kind, units, slack) not in self._bounds:
            self._bounds[kind, units, slack] = self._find_bounds(kind, units, slack)
        bounds = self._bounds[kind, units, slack]
        fixed_scale |= all(low == -math.inf for low, _ in bounds.values())
        best = max(low for low, _ in bounds.values())
        rises, falls = [0.0] * fixed_scale, [0.0] * fixed_scale
        for key, (low, high) in bounds.items():
            log = logs[keys[key]]
            if log == -math.inf and not fixed_scale and low < best - 20:
                continue  # a zero that the program keeps just above zero
            rises.append(low - log if low > -math.inf else -math.inf)
            falls.append(high - log if high != log else 0 if math.isfinite(log) else math.inf)
        if fixed_scale:
            return max(*rises, *(-fall for fall in falls))
        gap = max(rises) - min(falls)
        return max(gap, 0) if gap == gap else math.inf

    def _find_bounds(self, kind: str, units: float, slack: Slack) -> dict[str, tuple[float, float]]:
        """The least and the most that each number could stand for, as a log or log odds."""
        bounds = {}
        for key, number in self.answer.numbers.items():
            radius = self.digits.unit(number) * Decimal(units) if number.is_finite() else 0
            low, high = _CLOSE.subtract(number, radius), _CLOSE.add(number, radius)
            if kind == "probabilities":
                is_share = high > -1e-6 and low < 1 + 1e-6 + slack.share
                least, most = min(float(low), 1), max(float(high), 0)
                play = slack.amount + slack.share * min(most, 1)
                pair = _logit(least - play), _logit(most + play)
                bounds[key] = pair if is_share else (math.inf, -math.inf)
            else:
                bounds[key] = (
                    (_log(low), _log(high)) if kind == "scores" else (float(low), float(high))
                )
        return bounds

    def _is_a_shrug(self) -> bool:
        """Whether this is what programs say once all their scores are lost: a tie, or the prior."""
        numbers = [float(number) for number in self.answer.numbers.values()]
        sizes = self.query.trained.sizes
        priors = sorted(float(Fraction(size, sum(sizes))) for size in sizes)
        is_prior = all(abs(a - b) < 0.005 for a, b in zip(sorted(numbers), priors))
        # A product can also stick at the least float, and so beat the ones that reached 0.
        return len(set(numbers)) < 2 or is_prior or set(numbers) == {0, 1}

    def sums_to_one(self) -> bool:
        numbers = self.answer.numbers
        if self.answer.kind != "probabilities" or self.is_broken:
            return True
        allowed = sum(float(self.digits.unit(number)) for number in numbers.values()) + 1e-5
        is_whole = len(numbers) == len(self.query.trained.classes)
        return is_whole and abs(sum(map(float, numbers.values())) - 1) <= allowed
