"""Reasons not to call a formula wrong, though its answers are not the right ones.

Right answers show that a program was called as it should be. Wrong ones do not.
"""

from __future__ import annotations

from ...quirks.pipeline import Pipeline
from .measuring import Measuring
from .parts import ANSWER, LACKING, ZEROS
from .questions import Options

_AS_BY_ROUNDING = 0.02  # in log odds: about what factors rounded to three places can cause


def doubt(measuring: Measuring, options: Options) -> str:
    """Empty if there is none."""
    if options.guesses:
        return f"its answers seem wrong, but refnb had to guess an argument in {options.guesses[0]}"
    stage, recipe = measuring.failed, measuring.recipe
    if stage is None:
        return ""
    if options.is_roundabout or (options.is_recognised and not measuring.accounts):
        return (
            f"no formula fits {stage.part.words}; it may be wrong, or may change its data first,"
            " as by n-grams, TF-IDF or scaling"
        )
    if recipe.mistakes() or stage.part is ANSWER:
        return ""
    if stage.part in (LACKING, ZEROS) and recipe["alpha"].constant == 0:
        return "it does not smooth, and what it puts in place of a zero is no known guard"
    if measuring.has_numbers and _worst_misfit(measuring) < _AS_BY_ROUNDING:
        return "its numbers are all but right; it may round its factors, or a constant such as e"
    return ""


def _worst_misfit(measuring: Measuring) -> float:
    misfits = [0.0]
    for result in measuring.results:
        pipeline = Pipeline(result.training, measuring.recipe)
        misfits += (
            each.misfit(pipeline, pipeline.scores(each.row)) for each in result.observations
        )
    return max(misfits)
