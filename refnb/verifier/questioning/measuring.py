"""Measuring the formula: one part after another, with an account of the answers after each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...quirks.catalogue import find, quirks_at
from ...quirks.pipeline import Pipeline
from ...quirks.recipe import Recipe
from ...quirks.records import OTHER_FORMULA, Quirk
from ...quirks.symbols import GAUSSIAN
from ..judging.answers import LOG_SCORES
from ..programs.protocol import ANSWERED, CRASH, ERROR
from .accounts import Search, with_any_smoothing
from .combinations import Shown, combined
from .contact import Contact
from .parts import ANSWER, CONSTANTS, ZEROS, Part, parts
from .probes import Probe
from .questions import Options, sheets
from .reading import Reader, measuring_cases
from .results import Asker, Evidence, Result, Rounds

_NEAR_QUERIES = 8  # of each table, in each round
_MOST_ROUNDS = 10  # each round refutes an account; few programs need more than three
# A factor of 0 leaves no boundary to ask near. These counts, in place of 0, give some.
_STAND_IN_COUNTS = (0.5, 0.1, 0.01)


class Stage(NamedTuple):
    """A part of the formula, its tables, and what the program made of them."""

    part: Part
    kind: str
    probes: list[Probe]
    results: list[Result]

    @property
    def usable(self) -> list[Result]:
        """At a count of zero an error is an answer too: it shows that the program fails there."""
        failing = (ANSWERED, ERROR, CRASH) if self.part is ZEROS else ()
        return [result for result in self.results if result.is_sound or result.status in failing]


class Measuring:
    """`accounts` has one for each stage, up to the first for which none was found."""

    def __init__(self, contact: Contact, options: Options, asker: Asker) -> None:
        self._contact, self._asker = contact, asker
        self._sheets = sheets(contact.model, contact.limits)
        self.stages = []
        for sheet in self._sheets:
            for part in parts(sheet):
                probes = [Probe(design, sheet, options.seed) for design in part.designs]
                chosen = [probe for probe in probes if options.is_chosen(probe.case.name)]
                self.stages.append(Stage(part, sheet.kind, chosen, []))
        self.stages.append(Stage(ANSWER, self._sheets[0].kind, [], []))
        self.results: list[Result] = []
        self.accounts: list[Recipe] = []
        self.is_settled = True  # false if its labels refuted every account that was tried
        self._doubted: frozenset[str] = frozenset()  # mistakes that led nowhere
        self._not_listed: set[tuple[int, Recipe, frozenset[str]]] = set()

    @property
    def recipe(self) -> Recipe:
        return self._before(len(self.accounts))

    @property
    def failed(self) -> Stage | None:
        return self.stages[len(self.accounts)] if len(self.accounts) < len(self.stages) else None

    @property
    def has_numbers(self) -> bool:
        return any(seen.bounds for result in self.results for seen in result.observations)

    def evidence(self, stop: int) -> Evidence:
        """That of the first stages, with the latest first."""
        stages = self.stages[:stop]
        results = [result for stage in reversed(stages) for result in stage.usable]
        return Evidence(results, whole=stop == len(self.stages))

    def quirks(self, steps: Iterable[str]) -> list[Quirk]:
        """Those that these replies could show. Logs may be in any base, if they stay logs."""
        kind = self.has_numbers and self._contact.first.answers[0].kind
        return [
            quirk
            for step in dict.fromkeys(steps)
            for quirk in quirks_at(step, [sheet.kind for sheet in self._sheets])
            if step != "log_base"
            or quirk.is_own
            or (kind and quirk.mistake != (kind == LOG_SCORES))
            if quirk.id not in self._doubted
        ]

    def run(self) -> Rounds[None]:
        cases = [probe.case for stage in self.stages for probe in stage.probes]
        first = self._sheets[0]
        is_measurable = first.kind != GAUSSIAN and self._contact.first.answers[0].numbers
        results = yield from self._asker.ask(
            [*cases, *(measuring_cases(first) if is_measurable else [])]
        )
        self.results, measured = results[: len(cases)], results[len(cases) :]
        self._reader = Reader(measured, self._contact.seems_to_ignore_alpha)
        in_turn = iter(self.results)
        for stage in self.stages:
            stage.results.extend(next(in_turn) for _ in stage.probes)
        self._account_for_the_stages()
        if self.has_numbers and self.failed and self.failed.part is not ANSWER:
            self._try_combinations()
        if not self.has_numbers:
            yield from self._ask_near_the_boundary()
            if self._clear_of_mistakes():
                yield from self._ask_near_the_boundary()

    def _before(self, position: int) -> Recipe:
        """The account that the stage starts from."""
        if position:
            return self.accounts[position - 1]
        recipe = Recipe({"alpha": 1} if self._contact.seems_to_ignore_alpha else {})
        if str(self._contact.first.answers[0].label).isdigit():
            recipe = recipe.choosing(find("naming", "index-for-label"))
        return recipe

    def _account_for_the_stages(self) -> None:
        self._go_on(self.accounts)
        # Labels cannot tell a score from its square, so two mistakes may stand in for one.
        mistakes = self.recipe.mistakes()
        is_doubtful = self.failed or (
            not self.has_numbers and mistakes[1:] and OTHER_FORMULA in mistakes
        )
        for position in reversed(range(len(self.accounts) if is_doubtful else 0)):
            known = {OTHER_FORMULA, *self._before(position).mistakes()}
            if suspects := set(self.accounts[position].mistakes()) - known:
                self._try_without(suspects, position)
                return

    def _try_without(self, suspects: set[str], position: int) -> None:
        """The last mistake that was named may have matched by chance, and led nowhere."""
        first_try, doubted, merit = self.accounts, self._doubted, self._merit()
        self._doubted |= suspects
        self._go_on(first_try[:position])
        if self._merit() <= merit:
            self.accounts, self._doubted = first_try, doubted

    def _try_combinations(self) -> None:
        if len(self._sheets) > 1:  # a mixed model has too many
            return
        parts = [
            Shown(self.evidence(position + 1), stage.part.steps)
            for position, stage in enumerate(self.stages[:-1])
            if stage.usable
        ]
        start = self._before(0)
        if parts and (account := combined(start, self._sheets[0].kind, self._reader, parts)):
            self._go_on([account] * len(self.stages))

    def _merit(self) -> tuple[int, int]:
        return len(self.accounts), 0 if self.failed else -len(self.recipe.mistakes())

    def _go_on(self, earlier: Sequence[Recipe]) -> None:
        """Earlier accounts are kept while they fit, so a round redoes only what it refuted."""
        self.accounts = []
        start = 0  # a stage with no answers leaves its steps to the next
        for position, stage in enumerate(self.stages):
            if position < len(earlier) and self.evidence(position + 1).fits(earlier[position]):
                account: Recipe | None = earlier[position]
            else:
                earlier, account = [], self._search(start, position)
            if account is None:
                return
            self.accounts.append(account)
            start = position + 1 if stage.usable else start

    def _search(self, start: int, position: int) -> Recipe | None:
        recipe, stages = self._before(start), self.stages[start : position + 1]
        search = Search(self.evidence(position + 1), recipe, self.quirks(steps_of(stages)))
        # More answers cannot bring back what fewer have refuted.
        attempt = (position, recipe, self._doubted)
        if attempt not in self._not_listed:
            if account := search.listed(self.quirks(steps_of(self.stages[:start]))):
                return account
            self._not_listed.add(attempt)
        reads = [step for stage in stages for step in stage.part.reads]
        return search.among(self._reader.formulas(reads, stages[-1].kind, recipe))

    def _ask_near_the_boundary(self) -> Rounds[None]:
        """Labels say little, except where the account is nearest to a tie. So ask there."""
        for _ in range(_MOST_ROUNDS):
            asked = [
                (result, probe.case._replace(queries=queries))
                for stage in self.stages[: len(self.accounts)]
                for probe, result in zip(stage.probes, stage.results)
                if result.is_sound and (queries := self._near(stage, probe, result))
            ]
            replies = yield from self._asker.ask([case for _, case in asked])
            for (result, _), more in zip(asked, replies):
                if more.is_sound:
                    result.observations[:0] = more.observations
            if self.evidence(len(self.accounts)).fits(self.recipe):
                return
            self._account_for_the_stages()
        self.is_settled = False

    def _clear_of_mistakes(self) -> bool:
        """Labels are weak evidence, so a right formula gets a last hearing before it is failed."""
        if not (self.recipe.mistakes() or self.failed or not self.is_settled):
            return False
        stages = min(len(self.accounts) + 1, len(self.stages))
        right = with_any_smoothing(
            self.evidence(stages), self.recipe.mended(*self.recipe.mistakes())
        )
        if right is None:
            return False
        self.is_settled = True
        self._go_on([right] * stages)
        return True

    def _near(self, stage: Stage, probe: Probe, result: Result) -> list[object]:
        recipes = [self.recipe]
        if stage.part is ZEROS:
            recipes += [
                self.recipe.choosing(find("at_zero", f"count {n}")) for n in _STAND_IN_COUNTS
            ]
        pipelines = [Pipeline(result.training, recipe) for recipe in recipes]
        return [query for each in pipelines for query in probe.near_boundary(each, _NEAR_QUERIES)]


def steps_of(stages: Sequence[Stage]) -> list[str]:
    return [*CONSTANTS, *(step for stage in stages for step in stage.part.steps)]
