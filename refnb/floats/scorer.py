"""A way to compute float log scores, and what can safely be concluded from them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Callable, NamedTuple

from ..factors import Term, Working, log_product
from ..loss import expected_losses
from .lanes import Lanes

ROUNDING = 2.0**-49  # sixteen units in the last place: a log, a few sums and a product
SLACK = 2.0**-36  # fixed-point steps, over the longest document
TOLERANCE = 1e-9  # an error this large in each log moves a probability by at most half of it
_NEGLIGIBLE = 40  # a class this far behind has a probability under 1e-17

Scores = Callable[[Any], list[float]]


class Scorer(NamedTuple):
    """`scores(row)` gives a log per class, each within slack + relative · |log| of the truth."""

    scores: Scores
    slack: float = SLACK
    relative: float = ROUNDING
    packed: Callable[[Any], int] | None = None  # the same scores in lanes, for the usual rows

    def decider(
        self, outcomes: Sequence[Any], settle: Callable[[Any], Any]
    ) -> Callable[[Any], Any]:
        """A function from a row to the best class's outcome, or to `settle(row)` if in doubt."""
        scores, slack, relative = self.scores, 3 * self.slack, 3 * self.relative

        def decide(row: Any) -> Any:
            logs = scores(row)
            *_, second, first = sorted(logs)
            if first - second > slack + relative * abs(first):
                return outcomes[logs.index(first)]
            return settle(row)

        def decide_between_two(row: Any) -> Any:
            left, right = scores(row)
            if abs(left - right) > slack + relative * abs(left if left > right else right):
                return outcomes[left < right]
            return settle(row)

        careful = {1: settle, 2: decide_between_two}.get(len(outcomes), decide)
        if self.packed is None:
            return careful
        return Lanes(len(outcomes)).decider(self.packed, outcomes, careful)

    def relative_logs(self, row: Any) -> list[float] | None:
        """The logs less the largest; None if they leave the winner or a probability in doubt."""
        logs = self.scores(row)
        *_, second, first = sorted([-math.inf, *logs])
        error = self.slack + self.relative * abs(first)
        if first - second > 3 * error + (_NEGLIGIBLE if error > TOLERANCE else 0):
            return [log - first for log in logs]
        return None


def least_loss(costs: Sequence[Sequence[float]], posterior: Sequence[float]) -> int | None:
    """The decision with the least expected loss, or None if rounding could change it.

    No cost may be above 1.
    """
    losses = expected_losses(costs, posterior)
    least, runner_up, *_ = sorted([*losses, math.inf])
    return losses.index(least) if runner_up - least > 10 * TOLERANCE else None


def plain_scorer(working: Callable[[Any], Working], classes: int) -> Scorer:
    """No tables: the log of each factor, for each row afresh."""

    def scores(row: Any) -> list[float]:
        prior, terms, norm = working(row)
        logs = log_product([Term(None, None, prior), *terms], classes)
        return [log / n for log, n in zip(logs, log_product(norm, classes))] if norm else logs

    return Scorer(scores)
