"""`verify`: question a program, and judge its answers model by model."""

from __future__ import annotations

import json
import shlex
from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from ..errors import NaiveBayesError, quote
from ..explain.blocks import Block, Code, Heading, Paragraph, Strong, Table
from ..options import one_of
from .answers import Answer, Digits, Observation
from .cases import PROTOCOL_MODELS, Case, all_cases
from .catalogue import REQUESTED, STEPS
from .command import Command
from .diagnosis import Diagnosis
from .in_process import InProcess, guess_model
from .recipe import Recipe
from .replies import ANSWERED, CRASH, ERROR, NOT_RUN, UNSUPPORTED, Reply
from .shrink import size, smaller_cases
from .verdict import Comparison, Verdict, brief, in_words, indistinguishable

_WORK = 48_000
_MOST_SHOWN = 6


def verify(
    target: Any,
    model: str | Sequence[str] | None = None,
    *,
    cases: Sequence[str] = (),
    priors: str | None = None,
    seed: int = 0,
    timeout: float = 10,
) -> Verification:
    """Question a scikit-learn-style class or instance, a function, or a command (a list).

    `cases` are patterns such as "gaussian/*". `priors="uniform"` says that the program means
    to have none. docs/verify.md gives the protocol.
    """
    if isinstance(target, (list, tuple)) and target:
        if not 0 < timeout < 1e6:
            raise NaiveBayesError(f"timeout must be a positive number of seconds, not {timeout}")
        program: Any = Command(list(map(str, target)), timeout)
        model = model or PROTOCOL_MODELS
    elif hasattr(target, "fit") or callable(target):
        program, model = InProcess(target), model or guess_model(target)
    else:
        raise NaiveBayesError(
            f"verify takes a class, a function or a command list, not {quote(target)}"
        )
    models = [
        one_of(m, "model", PROTOCOL_MODELS) for m in ([model] if isinstance(model, str) else model)
    ]
    chosen = select(cases, [case for case in all_cases(seed) if case.model in models])
    uniform = priors is not None and bool(one_of(priors, "priors", ["uniform"]))
    return Verification(program, chosen, uniform, seed)


def select(patterns: Sequence[str], cases: list[Case]) -> list[Case]:
    def matches(case: Case, pattern: str) -> bool:
        return any(fnmatchcase(name, pattern) for name in (case.name, *case.name.split("/")))

    patterns = [patterns] if isinstance(patterns, str) else patterns
    for pattern in patterns:
        if not any(matches(case, pattern) for case in cases):
            raise NaiveBayesError(
                f"no case is named {quote(pattern)}; refnb verify --list has them"
            )
    return [c for c in cases if not patterns or any(matches(c, pattern) for pattern in patterns)]


class Failure(NamedTuple):
    name: str  # the case that first showed it
    cause: str  # a mistake's id, "unexplained", or what the program did instead of answering
    case: Case
    detail: str = ""
    comparison: Comparison | None = None


class _Findings:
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
        # Once a long search has failed, the verdict is settled and short ones will do.
        work = _WORK if all(diagnosis.is_found for diagnosis in earlier) else _WORK // 6
        alphas = self._alphas(observations, earlier)
        self.diagnosis = Diagnosis(observations, {}, work, alphas) if observations else None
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


class Verification(Verdict):
    """`conventions` is by model. `like` names the libraries that fit every model checked."""

    def __init__(self, program: Any, cases: Sequence[Case], uniform: bool, seed: int) -> None:
        self._program, self._seed, self._uniform = program, seed, uniform
        replies = program.ask(cases)
        self._findings: list[_Findings] = []
        for model in dict.fromkeys(case.model for case in cases):
            earlier = [findings.diagnosis for findings in self._findings if findings.diagnosis]
            own = [case for case in cases if case.model == model]
            self._findings.append(_Findings(own, replies, uniform, earlier))
        diagnoses = {f.model: f.diagnosis for f in self._findings if f.diagnosis}
        self.checked = sum(findings.checked for findings in self._findings)
        self.failures = [failure for findings in self._findings for failure in findings.failures]
        self._like = {
            m: d.dialects(m.removesuffix("-tokens")) for m, d in diagnoses.items() if d.answered
        }
        self.like = [
            n
            for n in next(iter(self._like.values()), [])
            if all(n in v for v in self._like.values())
        ]
        self._together = [
            list(group)
            for group in {
                tuple(indistinguishable([d.recipe, *d.alternatives])): 0 for d in diagnoses.values()
            }
            if group
        ]
        super().__init__(
            {model: d.conventions for model, d in diagnoses.items() if d.answered},
            list(dict.fromkeys(mistake for d in diagnoses.values() for mistake in d.mistakes)),
            is_explained=bool(self.checked) and not self.failures,
        )
        self._shown = self._shrunk()

    def _shrunk(self) -> list[Failure]:
        """The first failure of each kind, on as few rows as still show it."""
        first: dict[str, tuple[_Findings, Failure]] = {}
        for findings in self._findings:
            for failure in findings.failures:
                is_named = failure.cause in self.mistakes
                first.setdefault(
                    failure.cause + findings.model * (not is_named), (findings, failure)
                )
        chosen = sorted(first.values(), key=lambda pair: pair[1].cause not in self.mistakes)[
            :_MOST_SHOWN
        ]
        trials = [self._trials(failure, n) for n, (_, failure) in enumerate(chosen)]
        asked = [case for cases in trials for case in cases]
        replies = self._program.ask(asked) if asked else {}
        return [_smallest(*pair, cases, replies) for pair, cases in zip(chosen, trials)]

    def _trials(self, failure: Failure, number: int) -> list[Case]:
        if failure.comparison is None:
            return []
        query = failure.comparison.observation.query
        position = next(i for i, row in enumerate(failure.case.queries) if row is query.row)
        cases = smaller_cases(failure.case, position, f"shrunk-{number}")
        statuses = {name: s for f in self._findings for name, s in f.statuses.items()}
        return cases[:3] if statuses[failure.name] == CRASH else cases  # each crash costs a start

    def _rerun(self, failure: Failure) -> str | None:
        if not isinstance(self._program, Command):
            return None
        # One case alone may fit other conventions, so the rerun asks all of its model's.
        options = ["--case", f"{failure.case.model}/*" if failure.comparison else failure.name]
        options += ["--seed", str(self._seed)] * bool(self._seed) + [
            "--priors",
            "uniform",
        ] * self._uniform
        return shlex.join(["refnb", "verify", *options, "--", *self._program.arguments])

    def blocks(self) -> list[Block]:
        failing = "no conventions and no known mistake account for the failures below."
        if not self.checked and not self.failures:
            failing = "nothing was checked: the program declined every case."
        blocks = self.headline("under the conventions below", failing, self._together)
        if self.like:
            blocks.append(Paragraph(f"Its conventions fit those of {', '.join(self.like)}."))
        blocks.append(Heading("Models"))
        declined = [f.model for f in self._findings if set(f.statuses.values()) == {UNSUPPORTED}]
        for findings in (f for f in self._findings if f.model not in declined):
            blocks += map(Paragraph, self._model_lines(findings))
        if declined:
            blocks.append(Paragraph(f"Declined: {', '.join(declined)}."))
        for failure in self._shown:
            blocks += self._failure_blocks(failure)
        return blocks

    def _model_lines(self, findings: _Findings) -> list[Any]:
        diagnosis, failed = findings.diagnosis, findings.failures
        state = "wrong" if failed else "right" if findings.checked else "not checked"
        conventions = (
            f" With {in_words(diagnosis.conventions)}." if diagnosis and findings.checked else ""
        )
        lines: list[Any] = [
            [
                Strong(findings.model),
                f": {state} ({findings.checked} answers checked).{conventions}",
            ]
        ]
        groups: dict[str, list[str]] = {}
        passed_over = [
            pair for pair in findings.statuses.items() if pair[1] in ("refused", NOT_RUN)
        ]
        for name, cause in [*(failure[:2] for failure in failed), *passed_over]:
            groups.setdefault(cause, []).append(name.partition("/")[2])
        lines += [f"- {cause}: {', '.join(names)}" for cause, names in groups.items()]
        if (
            diagnosis
            and findings.checked
            and not failed
            and (doubts := self._not_ruled_out(findings))
        ):
            lines.append(f"- too little evidence to rule out: {', '.join(doubts)}")
        return lines

    def _not_ruled_out(self, findings: _Findings) -> list[str]:
        diagnosis = findings.diagnosis
        if not diagnosis or (findings.digits.figures > 6 and len(findings.cases) > 9):
            return []
        own = set(diagnosis.mistakes)
        return [m for rival in diagnosis.rivals() for m in rival.mistakes() if m not in own]

    def _failure_blocks(self, failure: Failure) -> list[Block]:
        case = failure.case
        blocks: list[Block] = [Heading(f"{failure.cause}: {failure.name}")]
        blocks += [Paragraph(f"What happened: {failure.detail}")] * bool(failure.detail)
        rows = [[label, brief(row)] for label, row in zip(case.labels, case.rows)]
        if failure.comparison:
            row = failure.comparison.observation.query.row
            asked = case.queries[: next(i for i, q in enumerate(case.queries) if q is row) + 1]
            rows += [["query", brief(query)] for query in asked[-6:]]
            blocks.append(
                Table(
                    ["label", "row" if case.model == "gaussian" else f"row (alpha = {case.alpha})"],
                    rows,
                )
            )
            blocks += failure.comparison.blocks()
        if rerun := self._rerun(failure):
            request = json.dumps(case.request(), separators=(",", ":"))
            if len(request) < 500:
                blocks.append(
                    Code(f"echo {shlex.quote(request)} | {shlex.join(self._program.arguments)}")
                )
            blocks.append(Code(rerun))
        return blocks

    def data(self) -> dict[str, Any]:
        shown = {(failure.name, failure.cause): failure for failure in self._shown}

        def failure_data(failure: Failure) -> dict[str, Any]:
            data = {"case": failure.name, "cause": failure.cause, "detail": failure.detail}
            small = shown.get((failure.name, failure.cause))
            comparison = small.comparison.data() if small and small.comparison else {}
            request = {"request": small.case.request()} if small else {}
            return {**data, **request, **comparison, "rerun": self._rerun(failure)}

        statuses = {name: s for findings in self._findings for name, s in findings.statuses.items()}
        return {
            **super().data(),
            "indistinguishable": self._together,
            "like": self.like,
            "like_by_model": self._like,
            "answers_checked": self.checked,
            "replies": dict(Counter(statuses.values())),
            "cases": statuses,
            "failures": list(map(failure_data, self.failures)),
        }


def _smallest(
    findings: _Findings, failure: Failure, trials: Sequence[Case], replies: dict[str, Reply]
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
