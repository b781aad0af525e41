"""A last search, for a program with several faults that hide one another.

accounts.py settles each part of the formula before it goes on. This keeps every usual formula
that gives the answers so far, and lets the later parts choose among them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from ...quirks.catalogue import choices, find
from ...quirks.recipe import Recipe
from ...quirks.records import OTHER_FORMULA, Choice
from ...quirks.symbols import GAUSSIAN
from .reading import Reader
from .results import Evidence

_MOST_KEPT = 150  # accounts, after each part
_MOST_MENDED = 60  # of those that the next part refutes, each by one more change
_SHOWN_LATER = ("prior", "prior_alpha", "combining", "repeats", "binary", "at_zero", "lookup")
# Where the terms are added to the prior, its size shows even if the classes are of one size.
_ADDED_TO = ("terms-added/to the prior", "terms-added/to the log prior")
_STAND_INS = (0.5, 0.1, *(10.0**-power for power in range(2, 11)))  # for a factor of 0


class Shown(NamedTuple):
    """One part's answers, and the steps of the arithmetic that they can show."""

    evidence: Evidence
    steps: Sequence[str]


def combined(start: Recipe, kind: str, reader: Reader, parts: Sequence[Shown]) -> Recipe | None:
    """The account with the fewest mistakes that gives every part's answers."""
    kept = _fewest_first(list(filter(parts[0].evidence.fits, _first_parts(start, kind, reader))))
    for part, steps in parts[1:]:
        changes = list(_changes(start, kind, reader, [s for s in steps if s in _SHOWN_LATER]))
        fitting = list(filter(part.fits, kept))
        refuted = islice((each for each in kept if each not in fitting), _MOST_MENDED)
        mended = (each.choosing(change) for each, change in product(refuted, changes))
        kept = _fewest_first([*fitting, *filter(part.fits, mended)])
    return next(iter(kept), None)


def _first_parts(start: Recipe, kind: str, reader: Reader) -> Iterator[Recipe]:
    """Each factor, with each way of making a score from the factors."""
    factors = [start] if kind == GAUSSIAN else [start, start.choosing(find("alpha", 0))]
    factors += reader.formulas(["factor", "exponent", "normaliser"], kind, start)
    ways = [[combining] for combining in choices("combining", [kind])]
    ways += [[way, find("prior", "prior-omitted")] for (way,) in ways if way.written in _ADDED_TO]
    for absent, way, factor in product(
        choices("absent", [kind]) or [start["absent"]], ways, factors
    ):
        yield factor.choosing(absent, *way)


def _changes(start: Recipe, kind: str, reader: Reader, steps: Sequence[str]) -> Iterator[Choice]:
    for step in steps:
        yield from choices(step, [kind])
        yield from (recipe[step] for recipe in reader.formulas([step], kind, start))
    if "at_zero" in steps:
        yield from (find("at_zero", f"{OTHER_FORMULA}/constant {size:g}") for size in _STAND_INS)


def _fewest_first(recipes: list[Recipe]) -> list[Recipe]:
    def mistakes(recipe: Recipe) -> int:
        return sum(choice.quirk.mistake for choice in recipe.choices.values())

    return sorted(recipes, key=mistakes)[:_MOST_KEPT]
