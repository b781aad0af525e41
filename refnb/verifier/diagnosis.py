"""From one model's observations to its conventions, its mistakes, and what is left over."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from .answers import Observation, Slack
from .applicable import applicable_choices
from .catalogue import NUMERICAL, OF_THE_OUTPUT, REQUESTED, STEPS, is_convention, mistake_in
from .dialects import DIALECTS
from .excuses import too_many_excused
from .guess import FIRST_GUESSES, roundings
from .recipe import Recipe, Undecided, Watched
from .search import Search, departure

_MOST_MISTAKES = 3
_BENEFIT_OF_THE_DOUBT = 24  # times the work goes into finding a program right, before accusing it


class Diagnosis:
    """`recipe` is the best account. `alternatives` are as simple, with other mistakes.

    `unexplained` holds the observations that it does not account for. `earlier` are the diagnoses
    of the same program's other models.
    """

    def __init__(
        self,
        observations: Sequence[Observation],
        stated: Mapping[str, Any],
        work: int,
        alphas: Sequence[Any] = STEPS["alpha"],
        earlier: Sequence[Diagnosis] = (),
    ) -> None:
        self._suspects = {mistake for diagnosis in earlier for mistake in diagnosis.mistakes}
        all_found = all(diagnosis.is_found for diagnosis in earlier)
        # Once the program is known to be wrong, the verdict is settled and short searches will do.
        self._benefit = _BENEFIT_OF_THE_DOUBT if all_found and not self._suspects else 2
        self._work = work if all_found else work // 6
        self.observations, self.stated = observations, Recipe(stated)
        self.answered = [o for o in observations if not o.is_broken]
        self.choices = {**applicable_choices(observations), "alpha": list(alphas)} | {
            step: [choice] for step, choice in stated.items()
        }
        self.unexplained: list[Observation] = []
        self.recipe, *self.alternatives = self._account()
        if self.recipe.get("precision") == "float32" and self._is_plainly_float64():
            self.stated["precision"] = "float64"  # so float32 is no excuse on the hard cases
            self.recipe, *self.alternatives = self._account()
        elif self.recipe.get("precision") == "float32" and self.is_found and not self.mistakes:
            self.recipe, *self.alternatives = self._exact_account() or [self.recipe]

    @property
    def mistakes(self) -> list[str]:
        """Those that the data cannot tell apart are all here."""
        named = (recipe.mistakes() for recipe in (self.recipe, *self.alternatives))
        return list(dict.fromkeys(mistake for mistakes in named for mistake in mistakes))

    @cached_property
    def conventions(self) -> dict[str, Any]:
        """Those that the answers exercise."""
        reached = Watched(self.completed(self.recipe))
        for observation in self.observations if self.stated else ():
            observation.is_explained(reached)
        idle = {step for step in OF_THE_OUTPUT if self.recipe.get(step) == STEPS[step][0]}
        idle |= self.stated.keys() - reached.keys()
        order = [step for step in STEPS if step in self.recipe and step not in idle]
        return {s: self.recipe[s] for s in order if is_convention(s, self.recipe[s])}

    def _account(self) -> list[Recipe]:
        self.unexplained = []
        recipes = self._as_before() or self._simplest()
        self.is_found = bool(recipes)
        recipes = recipes or [self._closest()]
        explained = [o for o in self.answered if o not in self.unexplained]
        cases: dict[int, list[Observation]] = {}
        for broken in (o for o in self.observations if o.is_broken):
            # An error speaks for a whole case, so any one of its queries may be the cause.
            cases.setdefault(
                id(broken.query.trained if broken.answer.fault else broken), []
            ).append(broken)
        for suspects in cases.values():
            for suspect in suspects:
                if self._is_mostly_explained() and (
                    better := self._including(suspect, explained, recipes)
                ):
                    recipes = better
                    explained.append(suspect)
                    break
            else:
                self.unexplained.append(suspects[0])
        return recipes

    def _as_before(self) -> list[Recipe]:
        """An account that needs no mistake beyond those of the program's other models."""
        if not self._suspects:
            return []
        known = {
            step: [choice for choice in options if mistake_in(choice) in (None, *self._suspects)]
            for step, options in self.choices.items()
        }
        search = Search(self.answered, known, self._work)
        for mistakes in range(len(self._suspects) + 1):
            if found := search.run(mistakes, self.stated, benefit=1):
                return found
        return []

    def _search(self, alphas: Sequence[Any]) -> Search:
        return Search(self.answered, {**self.choices, "alpha": alphas}, self._work)

    def _simplest(self) -> list[Recipe]:
        listed, guessing = self._search(self.choices["alpha"]), self._search(FIRST_GUESSES)
        self._searches = [listed, guessing]
        numbers = {repr((o.source, o.query.row)) for o in self.answered}
        # One number can be matched by some alpha whatever made it, which would prove nothing.
        can_guess = len(numbers) > 1 and len(self.choices["alpha"]) > 1
        for mistakes in range(_MOST_MISTAKES + 1):
            if found := listed.run(mistakes, self.stated, self._benefit):
                return self._stricter(found) if can_guess and not mistakes else found
            is_worth_guessing = can_guess and mistakes < _MOST_MISTAKES
            if is_worth_guessing and (found := self._guessed(guessing, mistakes)):
                return found
        return []

    def _guessed(self, guessing: Search, mistakes: int) -> list[Recipe]:
        found = guessing.run(mistakes, self.stated, self._benefit)
        near = guessing.furthest[1].get("alpha")
        if found or mistakes or not near:
            return found
        # A search that ran out has mostly come near alpha, and fixed values are cheap to try.
        return self._search(roundings(near)[:4]).run(0, self.stated, self._benefit)

    def _stricter(self, found: list[Recipe]) -> list[Recipe]:
        """With few digits, loose arithmetic would also cover for an alpha that is nearly right."""
        strict = {step: STEPS[step][0] for step in OF_THE_OUTPUT}
        is_strict = all(found[0].get(step, usual) == usual for step, usual in strict.items())
        if is_strict or self.answered[0].digits.figures >= 8:
            return found
        return self._search(FIRST_GUESSES).run(0, Recipe(strict | self.stated), benefit=1) or found

    def _is_mostly_explained(self) -> bool:
        """Short of this, a mistake that fits some answers may well fit them by chance."""
        return sum(not o.is_broken for o in self.unexplained) * 5 <= len(self.answered)

    def _closest(self) -> Recipe:
        """The recipe that got furthest; refnb's own if that leaves too much unexplained."""
        reached, recipe = max((s.furthest for s in self._searches), key=lambda pair: pair[0])
        if not any(o.answer.numbers or o.source for o in self.answered):
            reached = 0  # most recipes give most of one table's labels
        numerical = _only(self.choices, NUMERICAL)
        for observation in self.answered if reached else ():
            found = _alone(observation, self.choices, recipe, 0)
            if found := found or _alone(observation, numerical, recipe, 1):
                recipe = found[0]
            else:
                self.unexplained.append(observation)
            if not self._is_mostly_explained():
                break
        recipe = self._without_disproved(recipe)
        # One table has too few kinds of row to show a mistake that fits only some of them.
        is_hearsay = recipe.mistakes() and any(not o.source for o in self.unexplained)
        is_near = reached and self._is_mostly_explained() and not is_hearsay
        if is_near and not too_many_excused(self.answered, self.completed(recipe)):
            return recipe
        plain = Watched(self.completed(self.stated))
        excused = set(too_many_excused(self.answered, plain))
        self.unexplained = [o for o in self.answered if o in excused or not o.is_explained(plain)]
        return Recipe(plain)

    def _without_disproved(self, recipe: Recipe) -> Recipe:
        """A mistake is not the program's if some answer is right only without it."""
        for mistake in recipe.mistakes():
            mended = self.completed(recipe.mended(mistake))
            if any(o.is_explained(mended) for o in self.unexplained):
                recipe = recipe.mended(mistake)
                self.unexplained = [o for o in self.answered if not o.is_explained(mended)]
        return recipe

    def _including(
        self, broken: Observation, explained: list[Observation], recipes: list[Recipe]
    ) -> list[Recipe]:
        """The recipes, changed only in how their floats fail, so that they fail here too."""
        found: list[Recipe] = []
        for mistakes in range(3):
            for recipe in recipes:
                keep = {s: c for s, c in recipe.items() if s not in NUMERICAL or mistake_in(c)}
                search = Search([broken, *explained], _only(self.choices, NUMERICAL), self._work)
                found += search.run(mistakes, Recipe({**keep, **self.stated}))
            if found:
                break
        return list({tuple(recipe.mistakes()): recipe for recipe in found}.values())

    def _exact_account(self) -> list[Recipe]:
        """On long rows float32 excuses much, so an account that fits to the digit is likelier."""
        longest = max(o.query.terms for o in self.observations)
        if longest < 50 or any(o.source or o.digits.figures < 4 for o in self.observations):
            return []
        formulas = _only(self.choices, [step for step in STEPS if step not in NUMERICAL])
        search = Search(self.answered, formulas, self._work)
        start = self.stated.choosing("precision", "float64")
        return search.run(0, start, self._benefit) or search.run(1, start)

    def _is_plainly_float64(self) -> bool:
        recipe = self.completed(self.recipe)
        precise = [o for o in self.answered if min(o.digits) > 9]
        outcomes = [(o, o.query.outcome(recipe)) for o in precise]
        misfits = [
            o.misfit(outcome, recipe, slack=Slack(1e-15)) for o, outcome in outcomes if outcome.logs
        ]
        return bool(misfits) and sum(misfit < 1e-8 for misfit in misfits) > 0.85 * len(misfits)

    def completed(self, recipe: Recipe) -> Recipe:
        return Recipe({step: options[0] for step, options in self.choices.items()} | recipe)

    def fits(self, recipe: Recipe) -> bool:
        complete = self.completed(recipe)
        explained = [o for o in self.answered if o not in self.unexplained]
        is_allowed = all(o.is_explained(complete) for o in explained)
        return is_allowed and not too_many_excused(explained, complete)

    def rivals(self) -> list[Recipe]:
        """Recipes that differ at one step and fit as well: one per convention, and per mistake."""
        rivals: dict[str, Recipe] = {}
        for step, options in self.choices.items():
            if step in self.stated or mistake_in(self.recipe.get(step)):
                continue
            for choice in options:
                name = mistake_in(choice) or step
                if name in rivals or choice == self.recipe.get(step, options[0]):
                    continue
                rival = self.recipe.choosing(step, choice)
                if (
                    (mistake_in(choice) or departure(self.choices, step, choice) < 2)
                    and not self._repeats(step, choice)
                    and (step not in self.recipe or self.fits(rival))
                ):
                    rivals[name] = rival
        return list(rivals.values())

    def _repeats(self, step: str, choice: Any) -> bool:
        """Whether the choice is the recipe's own under another name."""
        if step in OF_THE_OUTPUT:
            return True
        own = self.recipe.get(step, 0)
        return step == "prior_alpha" and {own, choice} == {"alpha", self.recipe.get("alpha")}

    def dialects(self, model: str) -> list[str]:
        """The libraries whose conventions fit the answers."""
        if not self._is_mostly_explained():
            return []
        having = {name: models[model] for name, models in DIALECTS.items() if model in models}
        return [name for name, quirks in having.items() if self._fits_dialect(quirks)]

    def _fits_dialect(self, quirks: Mapping[str, Any]) -> bool:
        # What a library refuses, or leaves to an encoder, is its caller's choice.
        callers = ["unseen"] if quirks.get("unseen") == "error" else []
        callers += ["missing", "domain"] if quirks.get("encoded") else []
        callers += ["norm"] if "norm" in self.stated else []
        own = self.completed(self.recipe)
        kept = {s: c for s, c in own.items() if mistake_in(c) or s in (*OF_THE_OUTPUT, *callers)}
        alphas = {quirks.get("alpha", 1)}
        if own["alpha"] == REQUESTED or "alpha" in self.stated:
            alphas.add(own["alpha"])
        recipes = (Recipe({**quirks, **kept, "alpha": alpha}).completed() for alpha in alphas)
        return any(map(self.fits, recipes))


def _alone(observation: Observation, choices: Any, start: Recipe, mistakes: int) -> list[Recipe]:
    try:
        return [start] if observation.is_explained(start) else []
    except Undecided:
        return Search([observation], choices, 1_500).run(mistakes, start)


def _only(choices: Mapping[str, Sequence[Any]], steps: Sequence[str]) -> dict[str, list[Any]]:
    """Mistakes at these steps alone."""
    return {
        step: [choice for choice in options if step in steps or not mistake_in(choice)]
        for step, options in choices.items()
    }
