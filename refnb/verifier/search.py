"""Finding the simplest recipe that explains every observation.

A step is branched on only when some observation's arithmetic reaches it, so steps that the data
never exercises cost nothing. Fewer mistakes always win, and then fewer departures from refnb.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .answers import Observation
from .catalogue import OF_THE_OUTPUT, mistake_in
from .recipe import Recipe, Undecided

Choices = Mapping[str, Sequence[Any]]

_DEPARTURES = (0, 1, 2, 3, 20)  # tried in turn, so that simple recipes come before the budget ends
_KILLERS = 8
_OPENING = 3  # simple observations that prune the search before any hard one may widen it
_ALPHAS = (0.001, 0.03, 0.3, 1, 3, 20)  # where fitting may start
_TOO_FINE_TO_FIT = {"added_variance": 0, "guard": "none", "numeric": "density"}
_LOG_ALPHA_RANGE = math.log(1e-10), math.log(100)


class _OutOfWorkError(Exception):
    pass


def departure(choices: Choices, step: str, choice: Any) -> int:
    """Loose arithmetic, and a constant that is on no library's list, count double."""
    options = choices[step]
    if mistake_in(choice) or choice == options[0]:
        return 0
    return 1 if choice in options[:5] and step not in OF_THE_OUTPUT else 2


class Search:
    """`work` bounds each pass, counted in cells rather than seconds so that results repeat."""

    def __init__(self, observations: Sequence[Observation], choices: Choices, work: int) -> None:
        self.observations, self.choices, self.work = observations, choices, work
        self.found: dict[tuple[str, ...], Recipe] = {}  # the simplest, by their mistakes
        self.furthest = 0, Recipe()  # the longest run explained, where nothing explains all
        self._killers: list[Observation] = []  # recent refuters, which are tried first
        self._limit = self._left = 0
        self._options = {
            step: [(c, bool(mistake_in(c)), departure(choices, step, c)) for c in options]
            for step, options in choices.items()
        }

    def run(self, mistakes: int, start: Recipe, fit_alpha: bool = False) -> list[Recipe]:
        """The equally simple recipes that add at most so many mistakes to `start`."""
        self.found, self._left = {}, self.work * (1 if mistakes else 4)
        try:
            for self._limit in _DEPARTURES:
                if fit_alpha:
                    self._with_fitted_alpha(start, mistakes)
                else:
                    self._extend(start, 0, mistakes, 0)
                if self.found:
                    break
        except _OutOfWorkError:
            pass
        return list(self.found.values())

    def _spend(self, observation: Observation) -> None:
        self._left -= 4 + len(observation.query.parts)
        if self._left < 0:
            raise _OutOfWorkError

    def _branches(
        self, recipe: Recipe, step: str, mistakes: int, cost: int
    ) -> Iterator[tuple[Recipe, int, int]]:
        for choice, is_mistake, price in self._options[step]:
            if is_mistake <= mistakes and cost + price <= self._limit:
                yield recipe.choosing(step, choice), mistakes - is_mistake, cost + price

    def _extend(self, recipe: Recipe, index: int, mistakes: int, cost: int) -> None:
        try:
            if self._is_killed(recipe, may_branch=index >= _OPENING):
                return
            while index < len(self.observations):
                if index == _OPENING and self._is_killed(recipe, may_branch=True):
                    return
                observation = self.observations[index]
                if not observation.is_explained(recipe):
                    self._spend(observation)
                    self._killers = [observation, *self._killers[: _KILLERS - 1]]
                    if index > self.furthest[0] + 2 * len(recipe.mistakes()):
                        self.furthest = index, recipe
                    return
                if index < 30:  # a long run of successes is no sign of a search gone astray
                    self._spend(observation)
                index += 1
        except Undecided as undecided:
            step = undecided.args[0]
        else:
            if cost < self._limit:
                self.found, self._limit = {}, cost
            self.found.setdefault(tuple(recipe.mistakes()), recipe)
            return
        for branch, left, new_cost in self._branches(recipe, step, mistakes, cost):
            if left or new_cost < self._limit or tuple(branch.mistakes()) not in self.found:
                self._extend(branch, index, left, new_cost)

    def _is_killed(self, recipe: Recipe, may_branch: bool) -> bool:
        for place, killer in enumerate(self._killers):
            try:
                if not killer.is_explained(recipe):
                    self._left -= 4 * place
                    self._spend(killer)
                    self._killers.insert(0, self._killers.pop(place))
                    return True
            except Undecided:
                if may_branch:
                    raise
                if "naming" not in recipe:
                    return False  # too little is decided for any of them to speak
        return False

    def _with_fitted_alpha(self, start: Recipe, mistakes: int) -> None:
        informative = [o for o in self.observations if not o.is_broken and _is_informative(o)]
        probes = list(
            {repr((o.source, o.query.row)): o for o in informative or self.observations}.values()
        )
        self._fit(start, probes[:3], mistakes, 0, retries=10)

    def _fit(
        self, recipe: Recipe, probes: list[Observation], mistakes: int, cost: int, retries: int
    ) -> None:
        """Fit alpha to the probes; an observation that then disagrees becomes a probe too."""
        step = alpha = None
        try:
            alpha = self._best_alpha(Recipe({**_TOO_FINE_TO_FIT, **recipe}), probes)
        except Undecided as undecided:
            step = undecided.args[0]
        for branch, left, new_cost in self._branches(recipe, step, mistakes, cost) if step else ():
            self._fit(branch, probes, left, new_cost, retries)
        if alpha is None or not ("added_below" in recipe or recipe.get("prior_alpha") == "alpha"):
            return  # no alpha fits, or alpha plays no part
        before = dict(self.found)
        for rounded in dict.fromkeys(
            float(f"{alpha:.{figures}g}") for figures in (1, 2, 3, 4, 6, 9)
        ):
            self._extend(recipe.choosing("alpha", rounded), 0, mistakes, cost)
            if self.found != before:
                return
        fitted = Recipe({**_TOO_FINE_TO_FIT, **recipe, "alpha": alpha})
        refuter = next((o for o in self.observations if self._refutes(o, fitted)), None)
        if retries and refuter and refuter not in probes:
            self._fit(recipe, [*probes, refuter], mistakes, cost, retries - 1)

    def _refutes(self, observation: Observation, recipe: Recipe) -> bool:
        """Whether it fails under every convention that the undecided steps could take."""
        try:
            return not observation.is_explained(recipe)
        except Undecided as undecided:
            step = undecided.args[0]
        conventions = [choice for choice in self.choices[step] if not mistake_in(choice)]
        return all(self._refutes(observation, recipe.choosing(step, c)) for c in conventions)

    def _best_alpha(self, recipe: Recipe, probes: Sequence[Observation]) -> float | None:
        """Gauss-Newton on the probes' misfits, in ln alpha. None if no alpha fits them."""

        def misfits(log_alpha: float) -> list[float]:
            trial, found = recipe.choosing("alpha", math.exp(log_alpha)), []
            for probe in probes:
                outcome = probe.query.outcome(trial)
                found.append(min(probe.misfit(outcome, trial), 1e6) if outcome.logs else 0)
                self._spend(probe)
            return found

        def badness(found: Sequence[float]) -> float:
            return sum(misfit**2 for misfit in found)

        now, at = min(
            ((misfits(math.log(a)), math.log(a)) for a in _ALPHAS), key=lambda x: badness(x[0])
        )
        low, high = _LOG_ALPHA_RANGE
        for _ in range(12):
            if max(now) < 1e-9:
                break
            slopes = [
                (after - misfit) / 1e-7 * (misfit > 0)
                for misfit, after in zip(now, misfits(at + 1e-7))
            ]
            step = -sum(s * m for s, m in zip(slopes, now)) / (badness(slopes) or math.inf)
            at = min(max(at + min(max(step, -3), 1.5), low), high)
            before, now = now, misfits(at)
            if badness(now) > 0.8 * badness(before):
                break
        return math.exp(at) if max(now) < 1e-4 else None


def _is_informative(observation: Observation) -> bool:
    """Probabilities of 0 and 1 hardly depend on alpha."""
    numbers = observation.answer.numbers.values()
    return observation.answer.kind != "probabilities" or any(0.02 < n < 0.98 for n in numbers)
