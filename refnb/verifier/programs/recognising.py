"""Which model a program is, from what its answers depend on rather than from its formula."""

from __future__ import annotations

from typing import Callable

from . import easy_cases
from .easy_cases import Probe
from .forms import USUAL_WIDTH

Passes = Callable[[Probe], bool]  # whether the program gives the labels that a probe expects


def recognise(passes: Passes, is_text: bool, width: int) -> list[str]:
    """Its model; two if it treats columns by their type; none if it is no model that refnb has."""
    if is_text:
        model = _word_model(passes)
        return [model if model == "complement" else f"{model}-tokens"]
    is_categorical = passes(easy_cases.VALUES_ARE_NAMES)
    is_numeric = passes(easy_cases.SIZE_MATTERS) or passes(_fractional(easy_cases.SIZE_MATTERS))
    if is_numeric and passes(_fractional(easy_cases.VALUES_ARE_NAMES)):
        return []  # it follows two peaks among measurements, as bins and kernels do
    found = [("categorical", is_categorical), ("gaussian", is_numeric)]
    models = [model for model, is_it in found if is_it]
    is_whole = width % USUAL_WIDTH == 0  # cases about words mean nothing once they are cut
    return models or ([_word_model(passes)] if is_whole else [])


def _word_model(passes: Passes) -> str:
    if passes(easy_cases.ABSENCE_COUNTS) or all(map(passes, easy_cases.ABSENCE_BREAKS_TIES)):
        return "bernoulli"
    if passes(easy_cases.SHARE_OF_WORDS):
        return "complement" if passes(easy_cases.OTHER_CLASSES_COUNT) else "multinomial"
    return "multinomial" if passes(easy_cases.REPEATS_COUNT) else "bernoulli"


def _fractional(probe: Probe) -> Probe:
    """With every training cell moved a little, and no two alike, as measurements are."""
    rows = [(label, row) for label, its in probe.by_class.items() for row in its]
    by_class: dict[str, list[list[float]]] = {label: [] for label in probe.by_class}
    for place, (label, row) in enumerate(rows, 1):
        by_class[label].append([cell + place / (100 * len(rows)) for cell in row])
    return probe._replace(by_class=by_class, queries=[list(map(float, q)) for q in probe.queries])
