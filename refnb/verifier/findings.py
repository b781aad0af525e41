"""What the replies to one model's cases show."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .answers import Answer, Digits, Observation
from .cases import Case
from .catalogue import REQUESTED, STEPS
from .diagnosis import Diagnosis
from .recipe import Recipe
from .replies import ANSWERED, CRASH, ERROR, NOT_RUN, UNSUPPORTED, Reply
from .shrink import size
from .verdict import Comparison

_WORK = 48_000


class Failure(NamedTuple):
    name: str  # the case that first showed it
    cause: str  # a mistake's id, "unexplained", or what the program did instead of answering
    case: Case
    detail: str = ""
    comparison: Comparison | None = None


class Findings:
    """What one model's cases showed."""

    def __init__(
        self,
        cases: Sequence[Case],
        replies: dict[str, Reply],
        uniform: bool,
        earlier: Sequence[Diagnosis],
    ) -> None:
        self.model, self.cases = cases[0].model, {case.name: case for case in cases}
        self.replies, self.uniform = replies, uniform
        self.digits = Digits.of(a for case in cases for a in replies[case.name].answers)
        self.statuses = {case.name: self._status(case, replies[case.name]) for case in cases}
        judged = [case for case in cases if self.statuses[case.name] in (ANSWERED, ERROR, CRASH)]
        observations = [o for case in judged for o in self.observe(case, replies[case.name])]
        alphas = self._alphas(observations, earlier)
        self.diagnosis = (
            Diagnosis(observations, {}, _WORK, alphas, earlier) if observations else None
        )
        self.failures = [
            Failure(name, status, self.cases[name], replies[name].detail)
            for name, status in self.statuses.items()
            if status not in (ANSWERED, ERROR, UNSUPPORTED, NOT_RUN, "refused")
        ]
        self.checked = len(self.diagnosis.answered) if self.diagnosis else 0
        if self.diagnosis:
            self._add_failures(self.diagnosis)

    def _status(self, case: Case, reply: Reply) -> str:
        if case.degenerate and reply.status in (ERROR, UNSUPPORTED):
            every = {self.replies[name].status for name in self.cases}
            return UNSUPPORTED if every == {UNSUPPORTED} else "refused"
        if reply.status == UNSUPPORTED and any(
            self.replies[n].status == ANSWERED for n in self.cases
        ):
            return "refused" if case.alpha != 1 else ERROR  # it may have only one alpha
        return reply.status

    def _alphas(
        self, observations: Sequence[Observation], earlier: Sequence[Diagnosis]
    ) -> list[Any]:
        """Twin cases that differ only in alpha show at once whether the program heeds it."""
        answers: dict[str, dict[Any, Answer]] = {}
        for o in (o for o in observations if not o.is_broken and o.query.trained.alpha):
            twins = answers.setdefault(repr((o.query.trained.rows, o.query.row)), {})
            twins.setdefault(o.query.trained.alpha, o.answer)
        if any(
            a != b for twins in answers.values() for a in twins.values() for b in twins.values()
        ):
            return [REQUESTED]
        found = [diagnosis.recipe["alpha"] for diagnosis in earlier if "alpha" in diagnosis.recipe]
        return list(dict.fromkeys([REQUESTED, *found, *STEPS["alpha"]]))

    def observe(self, case: Case, reply: Reply) -> list[Observation]:
        fault = Answer(fault=reply.detail or f"it answered {reply.status}")
        answers = reply.answers or [fault] * len(case.queries)
        queries = case.ask(
            **({"priors": "uniform"} if self.uniform and self.model != "complement" else {})
        )
        return [
            Observation(q, answer, self.digits, case.name) for q, answer in zip(queries, answers)
        ]

    def _add_failures(self, diagnosis: Diagnosis) -> None:
        left_over = {o.source: o for o in reversed(diagnosis.unexplained)}
        for mistake in diagnosis.recipe.mistakes():
            shown = (o for o in diagnosis.observations if self.shows(o, mistake))
            self.failures += [self.failure(o.source, mistake, o) for o in [next(shown, None)] if o]
        for name in (n for n in self.cases if n in left_over and self.statuses[n] != CRASH):
            cause = self.statuses[name] if left_over[name].answer.fault else "unexplained"
            self.failures.append(self.failure(name, cause, left_over[name]))

    def recipe(self) -> Recipe:
        assert self.diagnosis
        return self.diagnosis.completed(self.diagnosis.recipe)

    def shows(self, observation: Observation, cause: str) -> bool:
        """Whether the observation is a case of this failure."""
        recipe = self.recipe()
        if cause not in recipe.mistakes():
            return not observation.is_explained(recipe)
        return observation.is_explained(recipe) and not observation.is_explained(
            recipe.mended(cause)
        )

    def failure(
        self, name: str, cause: str, seen: Observation, case: Case | None = None
    ) -> Failure:
        right = self.recipe().mended(*self.recipe().mistakes())
        detail = seen.answer.fault or ("its answer is NaN, or no class" if seen.is_broken else "")
        return Failure(name, cause, case or self.cases[name], detail, Comparison(seen, right))


def smallest(
    findings: Findings, failure: Failure, trials: Sequence[Case], replies: dict[str, Reply]
) -> Failure:
    status = findings.replies[failure.name].status
    for case in trials:
        reply = replies[case.name]
        if reply.status == status and size(case) <= size(failure.case):
            seen = findings.observe(case, reply)[-1]
            was_broken = failure.comparison and failure.comparison.observation.is_broken
            if seen.is_broken == was_broken and findings.shows(seen, failure.cause):
                return findings.failure(failure.name, failure.cause, seen, case)
    return failure
