"""The verdict on a questioned program, over all its models, and its report."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from ..quirks.catalogue import MISTAKES
from ..quirks.formulas import formulas
from ..quirks.records import OTHER_FORMULA
from ..quirks.symbols import GAUSSIAN
from ..reports.blocks import Block, Code, Heading, Line, Paragraph, Strong
from .judging.verdicts import AGREES, UNEXPLAINED, Verdict, corrections
from .programs.protocol import ANSWERED, NOT_RUN, UNSUPPORTED, Program
from .questioning.failures import Example, Failure
from .questioning.inquiry import RIGHT, UNKNOWN, WRONG, Inquiry
from .questioning.questions import MIXED, Options
from .questioning.robustness import REFUSED

Item = TypeVar("Item")
_MOST_EXAMPLES = 4  # that fit on two screens


class Verification(Verdict):
    """`conventions` and `measured` are by model. `like` names the libraries that fit them all."""

    def __init__(self, program: Program, inquiries: Sequence[Inquiry], options: Options) -> None:
        self._program, self._options, self._inquiries = program, options, inquiries
        self._answered = [each for each in inquiries if each.contact.first.status == ANSWERED]
        self.checked = sum(each.checked for each in inquiries)
        self.failures = [f for each in inquiries for f in (*each.failures, *each.robustness)]
        self.robustness = [
            {"case": failure.name, "cause": failure.cause}
            for each in inquiries
            for failure in each.robustness
        ]
        self.limits = _distinct(limit for each in inquiries for limit in each.limits)
        states = {each.formula for each in self._answered}
        self.formula = WRONG if WRONG in states else RIGHT if states == {RIGHT} else UNKNOWN
        self.measured = {each.model: _measured(each) for each in self._answered}
        self._twins = _distinct(group for each in inquiries for group in each.twins)
        likes = [each.like for each in self._answered]
        self.like = [name for name in next(iter(likes), []) if all(name in x for x in likes)]
        causes = [failure.cause for failure in self.failures if failure.cause in MISTAKES]
        conventions = {
            each.model: {step: choice.written for step, choice in each.conventions.items()}
            for each in self._answered
        }
        mistakes = _distinct([*causes, *(twin for group in self._twins for twin in group)])
        is_sound = bool(self.checked) and not self.failures and self.formula != WRONG
        is_sound = is_sound and all(each.is_settled and not each.doubt for each in inquiries)
        super().__init__(conventions, mistakes, is_sound)

    # What to fix

    def _opening(self) -> str:
        if self.verdict == AGREES:
            return "right, under the conventions below."
        if not self._answered and (self.failures or not self._inquiries):
            return f"could not run it: {self._first_error()}"
        if not self.failures and not self._answered:
            return "nothing was checked: the program declined every case."
        if self.formula == UNKNOWN and (doubts := [e.doubt for e in self._answered if e.doubt]):
            return f"cannot tell: {doubts[0]}."
        if not self.failures and self.formula == UNKNOWN:
            return "its labels refuted every account that was tried."
        if self.formula == RIGHT:
            return f"the formula is right, but it fails on {self._what_it_fails_on()}."
        return "wrong." if self.formula == WRONG else f"it fails on {self._what_it_fails_on()}."

    def _first_error(self) -> str:
        details = (failure.result.detail for failure in self.failures)
        return next(details, "") or self._program.first_error or "none was given"

    def _what_it_fails_on(self) -> str:
        return "; ".join(_distinct(f.about or f.name for f in self.failures))

    def _advice(self) -> list[Line]:
        corrected = _distinct(
            line
            for each in self._answered
            for kind in each.kinds
            if kind != MIXED and not each.wrong_part
            for line in corrections(each.recipe, kind)
        )
        lines: list[Line] = [[Strong(name), f": {MISTAKES[name]}."] for name in self.mistakes]
        lines += corrected
        lines += [f"These answers cannot tell apart: {'; '.join(each)}." for each in self._twins]
        for each in self._answered:
            if each.wrong_part:
                lines.append(f"In {each.model}, no formula fits this part: {each.wrong_part}.")
        return lines

    @property
    def summary(self) -> str:
        """One line: the formula that was read, or else what to fix."""
        if self.formula != WRONG:
            return "right" if self.verdict == AGREES else self._opening().rstrip(".")
        found = []
        for each in self._answered:
            mistakes = each.recipe.mistakes()
            found += [MISTAKES[mistake] for mistake in mistakes if mistake != OTHER_FORMULA]
            if OTHER_FORMULA in mistakes:
                found += [
                    line.partition(";")[0].replace("Your", "its")
                    for kind in each.kinds
                    if kind != MIXED
                    for line in corrections(each.recipe, kind)
                ]
            if each.wrong_part:
                found.append(f"no formula fits: {each.wrong_part}")
        return "; ".join(_distinct(found)) or MISTAKES[OTHER_FORMULA]

    # The report

    def blocks(self) -> list[Block]:
        blocks: list[Block] = [Heading("Verdict")]
        blocks.append(Paragraph([Strong(self.verdict), f": {self._opening()}"]))
        blocks += [Paragraph(line) for line in self._advice()]
        if self.like:
            blocks.append(Paragraph(f"Its conventions fit those of {', '.join(self.like)}."))
        blocks += self._program.blocks()
        if self._answered:
            blocks.append(Heading("Models"))
            blocks += [Paragraph(line) for each in self._answered for line in _model_lines(each)]
            for status in _distinct(each.contact.first.status for each in self._inquiries):
                names = [e.model for e in self._inquiries if e.contact.first.status == status]
                if status != ANSWERED:
                    opening = "Declined" if status == UNSUPPORTED else f"Could not run ({status})"
                    blocks.append(Paragraph(f"{opening}: {', '.join(names)}."))
        examples = list(self._examples().values()) if self._answered else []
        for example in examples[:_MOST_EXAMPLES]:
            failure = example.failure
            causes = _distinct(f.cause for f in self.failures if f.result is failure.result)
            title = " or ".join(causes) if causes in self._twins else failure.cause
            blocks += example.blocks(title, self._program.command)
        if examples and (rerun := self._rerun(examples[0].failure)):
            blocks.append(Code(rerun))
        return blocks

    def _examples(self) -> dict[str, Example]:
        """One for each cause, the formula's first. Twins share theirs."""
        found: dict[str, Example] = {}
        formula = [(each, failure) for each in self._inquiries for failure in each.failures]
        hard = [(each, failure) for each in self._inquiries for failure in each.robustness]
        for each, failure in [*formula, *hard]:
            key = next((group[0] for group in self._twins if failure.cause in group), failure.cause)
            if failure.cause in (UNEXPLAINED, OTHER_FORMULA):
                key += failure.about or each.model
            if key not in found:
                found[key] = Example(failure, each.recipe)
        return found

    def _rerun(self, failure: Failure) -> str | None:
        """One case alone may fit other conventions, so this asks all of its model's."""
        if not self._program.rerun:
            return None
        options = ["--model", failure.result.case.model]
        if self._options.seed:
            options += ["--seed", str(self._options.seed)]
        if self._options.uniform:
            options += ["--priors", "uniform"]
        return shlex.join(["refnb", "verify", *options, *self._program.rerun])

    def data(self) -> dict[str, Any]:
        examples = {example.failure: example for example in self._examples().values()}
        statuses = {r.case.name: r.status for each in self._inquiries for r in each.results}
        return {
            **super().data(),
            "formula": self.formula,
            "summary": self.summary,
            "robustness": self.robustness,
            "limits": self.limits,
            "measured": self.measured,
            "indistinguishable": self._twins,
            "like": self.like,
            "like_by_model": {each.model: each.like for each in self._answered},
            "answers_checked": self.checked,
            "replies": dict(Counter(statuses.values())),
            "cases": statuses,
            "failures": [
                {
                    "case": failure.name,
                    "cause": failure.cause,
                    "detail": failure.detail,
                    **(examples[failure].data() if failure in examples else {}),
                    "rerun": self._rerun(failure),
                }
                for failure in self.failures
            ],
            **self._program.data(),
        }


def _measured(inquiry: Inquiry) -> dict[str, str]:
    if inquiry.wrong_part or inquiry.formula == UNKNOWN:
        return {}
    recipe = inquiry.recipe if "guard" in inquiry.conventions else inquiry.recipe.without("guard")
    found = formulas(recipe, inquiry.kinds[0])
    if inquiry.model == MIXED and "factor" in (numeric := formulas(recipe, GAUSSIAN)):
        found["density"] = numeric["factor"]
    return found


def _model_lines(inquiry: Inquiry) -> list[Line]:
    state = "too little was answered to tell" if inquiry.formula == UNKNOWN else inquiry.formula
    state = "cannot tell" if inquiry.doubt else state
    conventions = ", ".join(choice.words for choice in inquiry.conventions.values())
    text = f": {state} ({inquiry.checked} answers checked)."
    lines: list[Line] = [
        [Strong(inquiry.model), f"{text} With {conventions}." if conventions else text]
    ]
    listed = {"limits": inquiry.limits, "too little evidence to rule out": inquiry.not_ruled_out}
    if inquiry.wrong_part:
        listed["parts that are right"] = inquiry.right_parts
    lines += [f"- {title}: {'; '.join(items)}" for title, items in listed.items() if items]
    cases: dict[str, list[str]] = {}
    for failure in [*inquiry.failures, *inquiry.robustness]:
        if failure.about or failure.cause not in MISTAKES:
            cases.setdefault(failure.cause, []).append(failure.name)
    for result in inquiry.results:
        if result.status in (REFUSED, NOT_RUN):
            cases.setdefault(result.status, []).append(result.case.name)
    for cause, names in cases.items():
        lines.append(f"- {cause}: {', '.join(name.partition('/')[2] for name in names)}")
    return lines


def _distinct(items: Iterable[Item]) -> list[Item]:
    found: list[Item] = []
    for item in items:
        if item not in found:
            found.append(item)
    return found
