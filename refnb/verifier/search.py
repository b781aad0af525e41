"""Finding the simplest recipe that explains every observation.

A step is branched on only when some observation's arithmetic reaches it, so steps that the data
never exercises cost nothing. Fewer mistakes always win, and then fewer departures from refnb.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from .answers import Observation
from .catalogue import OF_THE_OUTPUT, mistake_in
from .excuses import too_many_excused
from .guess import Guess
from .recipe import Recipe, Undecided

Choices = Mapping[str, Sequence[Any]]

_DEPARTURES = (0, 1, 2, 3, 20)  # tried in turn, so that simple recipes come before the budget ends
_KILLERS = 8
_LONG = 100  # cells
_OPENING = 3  # simple observations that prune the search before any hard one may widen it
_MOST_DOUBTS = 3  # observations that fault a guess but not its range, before the range is halved


class _OutOfWorkError(Exception):
    pass


def departure(choices: Choices, step: str, choice: Any) -> int:
    """Loose arithmetic, and a constant that is on no library's list, count double."""
    options = choices[step]
    if mistake_in(choice) or choice == options[0] or isinstance(choice, Guess):
        return 0
    return 1 if choice in options[:5] and step not in OF_THE_OUTPUT else 2


class Search:
    """`work` bounds each pass, counted in cells rather than seconds so that results repeat."""

    def __init__(self, observations: Sequence[Observation], choices: Choices, work: int) -> None:
        self.observations, self.choices, self.work = observations, choices, work
        self.found: dict[tuple[str, ...], Recipe] = {}  # the simplest, by their mistakes
        self.furthest = 0, Recipe()  # the longest run explained, where nothing explains all
        self._killers: list[Observation] = []  # recent refuters, which are tried first
        self._doubts: set[Observation] = set()
        self._limit = self._left = 0
        self._options = {
            step: [(c, bool(mistake_in(c)), departure(choices, step, c)) for c in options]
            for step, options in choices.items()
        }

    def run(self, mistakes: int, start: Recipe, benefit: int = 4) -> list[Recipe]:
        """The equally simple recipes that add at most so many mistakes to `start`.

        A search for one with no mistake gets `benefit` times the work.
        """
        self.found, self._left = {}, self.work * (1 if mistakes else benefit)
        try:
            for self._limit in _DEPARTURES:
                self._extend(start, 0, mistakes, 0)
                if self.found:
                    break
        except _OutOfWorkError:
            pass
        return list(self.found.values())

    def _spend(self, observation: Observation, times: int = 1) -> None:
        self._left -= times * (4 + len(observation.query.parts))
        if self._left < 0:
            raise _OutOfWorkError

    def _extend(self, recipe: Recipe, index: int, mistakes: int, cost: int) -> None:
        self._doubts, step = set(), None
        try:
            if self._is_killed(recipe, may_branch=index >= _OPENING):
                return
            while index < len(self.observations) and not (self._doubts and self._is_long(index)):
                if index == _OPENING and self._is_killed(recipe, may_branch=True):
                    return
                observation = self.observations[index]
                was_clear = not self._doubts
                is_refuted = self._refutes(observation, recipe)
                is_end = was_clear and (is_refuted or self._doubts)
                if is_end and index > self.furthest[0] + 2 * len(recipe.mistakes()):
                    self.furthest = index, recipe
                if is_refuted:
                    self._spend(observation)
                    self._remember(observation)
                    return
                if index < 30:  # a long run of successes is no sign of a search gone astray
                    self._spend(observation)
                index += 1
            if not self._doubts and too_many_excused(self.observations, recipe):
                self._spend(self.observations[-1], times=len(self.observations))
                return
        except Undecided as undecided:
            step = undecided.args[0]
        if self._doubts:
            for half in recipe["alpha"].halves():
                self._branch(recipe.choosing("alpha", half), 0, mistakes, cost)
        elif step:
            for choice, is_mistake, price in self._options[step]:
                branch = recipe.choosing(step, choice)
                self._branch(branch, index, mistakes - is_mistake, cost + price)
        else:
            if cost < self._limit:
                self.found, self._limit = {}, cost
            self.found.setdefault(tuple(recipe.mistakes()), recipe)

    def _is_long(self, index: int) -> bool:
        """Too costly to try with a guess that is already known to be off."""
        return len(self.observations[index].query.parts) > _LONG

    def _branch(self, recipe: Recipe, index: int, mistakes: int, cost: int) -> None:
        """Go on, unless the recipe is past the limits or could only repeat one that is found."""
        if mistakes < 0 or cost > self._limit:
            return
        if mistakes or cost < self._limit or tuple(recipe.mistakes()) not in self.found:
            self._extend(recipe, index, mistakes, cost)

    def _refutes(self, observation: Observation, recipe: Recipe) -> bool:
        """Whether it rules out the recipe, and with a guessed alpha, the guess's whole range."""
        excess, alpha = observation.excess(recipe), recipe.get("alpha")
        if excess <= 0 or observation in self._doubts:
            return False
        if observation.is_broken or not isinstance(alpha, Guess):
            return True
        self._spend(observation, times=3)
        if excess > alpha.sway(observation, recipe):
            return True
        self._doubts.add(observation)
        if observation not in self._killers:
            self._remember(observation)
        if len(self._doubts) >= _MOST_DOUBTS:
            raise Undecided("alpha")
        return False

    def _remember(self, killer: Observation) -> None:
        others = [other for other in self._killers if other is not killer]
        self._killers = [killer, *others[: _KILLERS - 1]]

    def _is_killed(self, recipe: Recipe, may_branch: bool) -> bool:
        for place, killer in enumerate(self._killers):
            try:
                if self._refutes(killer, recipe):
                    self._left -= 4 * place
                    self._spend(killer)
                    self._remember(killer)
                    return True
            except Undecided:
                if may_branch or len(self._doubts) >= _MOST_DOUBTS:
                    raise
                if "naming" not in recipe:
                    return False  # too little is decided for any of them to speak
        return False
