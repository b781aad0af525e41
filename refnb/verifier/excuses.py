"""Answers that a recipe allows without predicting them.

Where floats fail, or every class scores zero, nearly any answer may come. `verify` has ordinary
cases to settle a recipe first. One table may have none, and then such a recipe proves nothing.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from .answers import Observation, single_slack
from .outcome import Outcome
from .recipe import Recipe

_MOST_EXCUSED = 0.25  # of the rows


def too_many_excused(observations: Sequence[Observation], recipe: Recipe) -> list[Observation]:
    """A table's excused answers, if there are more than a true account would need."""
    rows = [o for o in observations if not (o.source or o.is_broken)]
    excused, shrugs = [], {}
    for o in rows:
        outcome = o.query.outcome(recipe)
        if outcome.anything:
            # Data that cancels does so in every row, so that mistake can show in no other way.
            excused += [o] * (recipe.get("sums", "stable") == "stable")
        elif not outcome.logs or (recipe.mistakes() and _is_tie(outcome.logs)):
            shrugs[o] = o.answer.label, *o.answer.numbers.values()
        elif o.misfit(outcome, recipe, 1, single_slack(outcome)) > _most_rounding(o, outcome):
            excused.append(o)
    # A program that has lost its scores, or made them equal, says the same thing nearly each time.
    if max(Counter(shrugs.values()).values(), default=0) < 0.9 * len(shrugs):
        excused += shrugs
    return excused if len(excused) > _MOST_EXCUSED * len(rows) else []


def _most_rounding(observation: Observation, outcome: Outcome) -> float:
    """In a log score. One that is written out is still pinned down by its leading digits."""
    return 0.25 + 1e-4 * outcome.size * (observation.answer.kind == "log_scores")


def _is_tie(logs: Sequence[float]) -> bool:
    return sum(log > max(logs) - 1e-4 for log in logs) > 1
