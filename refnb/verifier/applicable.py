"""Which of the catalogue's choices could apply to a program's answers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .answers import Observation
from .catalogue import STEPS, mistake_in


def applicable_choices(observations: Sequence[Observation]) -> dict[str, list[Any]]:
    """The catalogue, less what cannot apply to these columns and these answers."""
    trained = list({id(o.query.trained): o.query.trained for o in observations}.values())
    columns = [column for each in trained for column in each.columns]
    families = {column.family for column in columns}
    counted, slotted = families - {"gaussian"}, families - {"gaussian", "bernoulli"}
    numbers, words = "gaussian" in families, any(column.is_words for column in columns)
    answers = [o.answer for o in observations]
    widest = max(o.query.width for o in observations)
    odd_keys = any(not o.answer.numbers.keys() <= set(o.query.trained.names) for o in observations)
    applies = {
        "token-prior": words,
        "one more": slotted,
        "largest code": any(
            column.codes > len(column.domain)
            for column in columns
            if column.family == "categorical"
        ),
        "with queries": slotted and any(column.asked for column in columns),
        "values-per-class": slotted,
        "plus-two": slotted,
        "numerator-only-smoothing": counted,
        "alpha-not-in-denominator": counted,
        "value-count-denominator": counted,
        "class-total-includes-others": "multinomial" in families,
        "category": "categorical" in families,
        "category in training": "categorical" in families,
        "zero": numbers or "bernoulli" in families,
        "absent-terms-ignored": "bernoulli" in families,
        "query-repeats-ignored": families & {"multinomial", "complement"},
        "predict-changes-model": counted,
        "predict-changes-model/somehow": _answers_changed(observations),
        "clip 0.001": "bernoulli" in families,
        "marginal-product-evidence": not all(o.sums_to_one() for o in observations),
        "index-for-label": odd_keys or any(answer.label is not None for answer in answers),
        "last-positive-class": any(answer.label is not None for answer in answers),
        "trailing-features-ignored": widest > 1,
        **{f"trailing-features-ignored/{kept}": kept < widest - 1 for kept in range(1, 11)},
        **dict.fromkeys(["variance-as-sd", "densities-added", "pooled-gaussian"], numbers),
        **dict.fromkeys(["log-of-density", "variance-cancellation", "no-variance-floor"], numbers),
    }
    return {
        step: [
            c for c in options if applies.get(c, True) and applies.get(mistake_in(c) or "", True)
        ]
        for step, options in STEPS.items()
    }


def _answers_changed(observations: Sequence[Observation]) -> bool:
    """Whether the same query to the same model got two different answers."""
    first: dict[tuple[int, str], Any] = {}
    for o in (o for o in observations if not o.is_broken):
        numbers = [float(number) for number in o.answer.numbers.values()]
        before = first.setdefault((id(o.query.trained), repr(o.query.row)), numbers)
        if any(abs(a - b) > 1e-5 * abs(a) for a, b in zip(before, numbers)):
            return True
    return False
