"""The whole method for one model, and what it finds."""

from __future__ import annotations

from collections.abc import Sequence

from ...quirks.catalogue import STEPS
from ...quirks.dialects import DIALECTS
from ...quirks.recipe import Recipe
from ...quirks.records import OTHER_FORMULA, Choice, Quirk
from ..programs.protocol import ANSWERED, ERROR, NOT_RUN, UNSUPPORTED
from .accounts import further_mistakes, pinned
from .contact import Contact
from .doubts import doubt
from .failures import Failure, small_cases, smallest_failure
from .hard_cases import hard_cases
from .measuring import Measuring, Stage, steps_of
from .parts import ANSWER, DENOMINATOR, parts
from .probes import Probe
from .questions import Case, Limits, Options, sheets
from .results import Asker, Evidence, Result, Rounds
from .robustness import REFUSED, Robustness

RIGHT, WRONG, UNKNOWN = "right", "wrong", "unknown"
_STATED_FIRST = ("alpha", "prior_alpha", "unseen")


def planned_cases(model: str) -> list[Case]:
    """Those that a program with no limits is asked."""
    cases = []
    for sheet in sheets(model, Limits()):
        cases += [Probe(design, sheet).case for part in parts(sheet) for design in part.designs]
        cases += [hard.case for hard in hard_cases(sheet, Recipe())]
    return cases


class Inquiry:
    """`run` yields each round of cases, is sent the replies, and leaves its findings here."""

    def __init__(self, model: str, options: Options) -> None:
        self.model, self._options, self._asker = model, options, Asker(options.uniform)
        self.kinds = [sheet.kind for sheet in sheets(model, Limits())]
        self.contact = Contact(model, self._asker)
        self.results: list[Result] = []  # of every case that has a name
        self.formula = UNKNOWN
        self.is_settled = True
        self.doubt = ""  # why answers that seem wrong may not be the program's fault
        self.recipe = Recipe()
        self.right_parts: list[str] = []
        self.wrong_part = ""  # the first for which no account was found
        self.failures: list[Failure] = []  # on ordinary data
        self.robustness: list[Failure] = []
        self.limits: list[str] = []
        self.conventions: dict[str, Choice] = {}
        self.twins: list[list[str]] = []  # mistakes that the answers cannot tell apart
        self.not_ruled_out: list[str] = []
        self.like: list[str] = []  # the libraries whose conventions give the same answers

    @property
    def checked(self) -> int:
        return sum(len(result.observations) for result in self.results)

    def run(self) -> Rounds[None]:
        yield from self.contact.make(self._options.width)
        if self.contact.first.status != ANSWERED:
            self.results = [self.contact.first]
            if self.contact.first.status != UNSUPPORTED:
                self.failures = [Failure.of(self.contact.first)]
            return
        measuring = Measuring(self.contact, self._options, self._asker)
        yield from measuring.run()
        self._judge_the_formula(measuring)
        self.doubt = doubt(measuring, self._options) if self.formula == WRONG else ""
        if self.doubt:
            self.formula, self.recipe, self.wrong_part, self.failures = UNKNOWN, Recipe(), "", []
            return
        self.limits = self.contact.stated_limits(self.recipe)
        ordinary = evidence = measuring.evidence(len(measuring.accounts))
        if self.formula == WRONG and self.recipe.mistakes():
            yield from self._find_small_examples(ordinary.results)
        if self.wrong_part or not self.is_settled:
            return
        if self._options.hard:
            evidence = yield from self._ask_the_hard_cases(ordinary)
        self._state_the_conventions(evidence, measuring.quirks([*_STATED_FIRST, *STEPS]))
        self._state_the_doubts(evidence, measuring.quirks(steps_of(measuring.stages)))

    def _judge_the_formula(self, measuring: Measuring) -> None:
        self.results, self.recipe = list(measuring.results), measuring.recipe
        self.is_settled = measuring.is_settled
        if measuring.failed:
            self._note_the_failed_part(measuring.failed, measuring.has_numbers)
        elif not self.is_settled:
            self.recipe = self.recipe.mended(*self.recipe.mistakes())
        elif "likelihood" in self.recipe and "prior" in self.recipe:
            # Then every row is a tie, and only a label that never changes bears that out.
            labels = {answer.label for result in self.results for answer in result.answers}
            if len(labels) > 1 and not measuring.has_numbers:
                self.recipe, self.wrong_part = self.recipe.without("prior"), "the prior"
        for result in (r for r in self.results if not r.is_sound and r.status != NOT_RUN):
            if result.status not in (ANSWERED, ERROR, UNSUPPORTED) or not result.fits(self.recipe):
                self.failures.append(Failure.of(result))
            elif result.status != ANSWERED and "at_zero" not in self.recipe:
                result.status = REFUSED
        before: list[str] = []
        for stage, account in zip(measuring.stages, measuring.accounts):
            if stage.usable and account.mistakes() == before:
                self.right_parts.append(stage.part.words)
            before = account.mistakes()
        if self.wrong_part or self.recipe.mistakes():
            self.formula = WRONG
        elif self.is_settled and all(s.usable or s.part is ANSWER for s in measuring.stages):
            self.formula = RIGHT

    def _note_the_failed_part(self, stage: Stage, has_numbers: bool) -> None:
        self.wrong_part = stage.part.words
        asked = [result for result in stage.results or self.results if result.is_sound]
        missed = [r for r in asked if not r.fits(self.recipe, whole=stage.part is ANSWER)]
        self.failures += map(Failure.of, missed)
        # What was taken for a mistake may be only one side of the fault that was not found.
        unsure = [*stage.part.steps, *(DENOMINATOR if "factor" in stage.part.reads else ())]
        self.recipe = Recipe(
            choice
            for step, choice in self.recipe.mended(OTHER_FORMULA).choices.items()
            if not choice.quirk.mistake or (has_numbers and step not in unsure)
        )

    def _find_small_examples(self, ordinary: Sequence[Result]) -> Rounds[None]:
        sheet = sheets(self.model, self.contact.limits)[-1]
        small = yield from self._asker.ask(small_cases(sheet))
        self.failures += [
            smallest_failure(mistake, self.recipe, [*small, *ordinary])
            for mistake in self.recipe.mistakes()
        ]

    def _ask_the_hard_cases(self, evidence: Evidence) -> Rounds[Evidence]:
        """Gives the evidence, with the hard cases that passed."""
        chosen = [
            hard
            for sheet in sheets(self.model, self.contact.limits)
            for hard in hard_cases(sheet, self.recipe)
            if self._options.is_chosen(hard.case.name)
        ]
        results = yield from self._asker.ask([hard.case for hard in chosen])
        robustness = Robustness(evidence, self.recipe, self.kinds)
        robustness.judge(list(zip(chosen, results)))
        self.results += results
        self.recipe, self.robustness = robustness.recipe, robustness.failures
        self.twins = robustness.twins
        self.limits += dict.fromkeys(robustness.limits)
        return robustness.evidence

    def _state_the_conventions(self, evidence: Evidence, quirks: Sequence[Quirk]) -> None:
        if "alpha" in self.recipe and self.recipe["prior_alpha"].written != "alpha":
            # With a fixed alpha, that is only another name for a constant.
            quirks = [quirk for quirk in quirks if quirk.name != "alpha"]
        self.conventions = pinned(evidence, self.recipe, quirks)
        if "alpha" in self.conventions and "alpha" in self.recipe:
            self.limits.insert(0, "a fixed alpha")
        variant = self.model.removesuffix("-tokens")
        own = [self.recipe["alpha"]]
        if self.recipe["missing"].written == "category":  # as an encoder before any library does
            own.append(self.recipe["missing"])
        self.like = [
            library
            for library, dialects in DIALECTS.items()
            if variant in dialects and evidence.fits(dialects[variant].recipe().choosing(*own))
        ]

    def _state_the_doubts(self, evidence: Evidence, quirks: Sequence[Quirk]) -> None:
        """Other mistakes that would give the same answers."""
        quirks = [quirk for quirk in quirks if quirk.id != OTHER_FORMULA]
        right = self.recipe.mended(*self.recipe.mistakes())
        for choice in (
            c for c in self.recipe.choices.values() if c.quirk.mistake and c.quirk in quirks
        ):
            alone = right.choosing(choice)
            # One that can stand in only because further mistakes hide both is no twin.
            twins = [
                other.quirk.id
                for other in further_mistakes(evidence, self.recipe.mended(choice.quirk.id), quirks)
                if self.recipe == alone
                or not any(r.tells_apart(alone, right.choosing(other)) for r in self.results)
            ]
            if len(group := list(dict.fromkeys([choice.quirk.id, *twins]))) > 1:
                self.twins.append(group)
        if self.formula == UNKNOWN:
            doubts = further_mistakes(evidence, self.recipe, quirks)
            self.not_ruled_out = list(dict.fromkeys(choice.quirk.id for choice in doubts))
