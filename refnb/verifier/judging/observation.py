"""One answer to one row, set against the scores that a recipe gives for it."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ...quirks.pipeline import Pipeline, Scores
from ...quirks.training import Row
from . import tolerance
from .answers import PROBABILITIES, Answer, Digits

_PRIOR_AS_WRITTEN = 0.01  # how near a lost score's stand-in must be to the prior


class Observation:
    """`unit` is the precision of the floats that the program is allowed."""

    def __init__(
        self, row: Row, answer: Answer, classes: Sequence[str], digits: Digits, unit: float
    ) -> None:
        self.row, self.answer, self.digits, self.unit = row, answer.simplified(digits), digits, unit
        self.is_broken = answer.is_broken
        has_numbers = self.answer.numbers and not self.is_broken
        self.bounds = tolerance.bounds(self.answer, classes, digits, unit) if has_numbers else []

    def misfit(self, pipeline: Pipeline, scores: Scores, rounded: bool = True) -> float:
        """How far the logs are from its numbers or, if it has none, from its label."""
        if has_no_answer(scores):
            is_nan = any(map(math.isnan, scores.logs))
            is_stand_in = not self.bounds if is_nan else self._is_a_stand_in(pipeline)
            return 0 if self.is_broken or is_stand_in else math.inf
        if self.is_broken:
            return math.inf
        errors = self._errors(scores) if rounded else [0.0] * len(scores.logs)
        if self.bounds:
            return tolerance.misfit(self.bounds, scores.logs, errors)
        return self._label_misfit(pipeline, scores.logs, errors)

    def is_whole(self, pipeline: Pipeline, scores: Scores) -> bool:
        """Whether the recipe also gives the numbers' scale, and the label that is beside them."""
        if not self.bounds or has_no_answer(scores):
            return True
        answer, errors = self.answer, self._errors(scores)
        if answer.label is not None and self._label_misfit(pipeline, scores.logs, errors):
            return False
        if answer.kind != PROBABILITIES or "evidence" not in pipeline.recipe:
            # exp(log - log total) carries the last digit of those logs.
            return tolerance.sums_to_one(
                answer, self.digits, self.unit * (1 + abs(max(scores.logs)))
            )
        shares = zip(pipeline.probabilities(self.row), self.bounds, errors)
        return all(
            math.exp(low - error) <= share <= math.exp(high + error)
            for share, (low, high), error in shares
        )

    def allows_any_label(self, scores: Scores, rounded: bool = True) -> bool:
        """Whether it is only a label, and the scores are tied or lost."""
        if self.bounds or self.is_broken:
            return False
        if has_no_answer(scores):
            return True
        spread = max(scores.logs) - min(scores.logs)
        return spread < math.inf and spread <= (sum(self._errors(scores)) if rounded else 0)

    def _errors(self, scores: Scores) -> list[float]:
        return [tolerance.rounding(size, scores.terms, self.unit) for size in scores.sizes]

    def _label_misfit(self, pipeline: Pipeline, logs: list[float], errors: list[float]) -> float:
        names = pipeline.names()
        if "label" in pipeline.recipe and self.answer.label in names:
            answered, expected = names.index(self.answer.label), pipeline.winners(logs)[0]
            gap = abs(logs[answered] - logs[expected])
            is_tied = gap < math.inf and gap <= errors[answered] + errors[expected]
            return 0 if answered == expected or is_tied else 1
        return tolerance.misfit(tolerance.label_bounds(self.answer.label, names), logs, errors)

    def _is_a_stand_in(self, pipeline: Pipeline) -> bool:
        """Whether it is what programs say once their scores are lost: a tie, or the prior."""
        if self.bounds and all(high < tolerance.AS_GOOD_AS_ZERO for _, high in self.bounds):
            return "at_zero" in pipeline.recipe or pipeline.recipe["alpha"].constant == 0
        numbers = sorted(map(float, self.answer.numbers.values()))
        sizes = sorted(pipeline.training.sizes)
        is_prior = all(abs(p - n / sum(sizes)) < _PRIOR_AS_WRITTEN for p, n in zip(numbers, sizes))
        # A product can also stick at the least float, and so beat those that reached 0.
        return is_prior or len(set(numbers)) == 1 or set(numbers) == {0, 1}


def has_no_answer(scores: Scores) -> bool:
    return math.isnan(sum(scores.logs)) or math.isinf(max(scores.logs))
