"""Trying ways to call a program on an easy case, until it gives the labels that it should.

Each plan is first tried in the usual forms. An attempt that reaches lines of the program which no
other has reached is a lead. The leads that got furthest are then varied, a choice at a time.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, product
from time import process_time
from typing import NamedTuple

from .bindings import Binder, guesses
from .calls import EXAMPLES, Plan
from .choices import Choices
from .easy_cases import CONFIRMATION, CONTACT
from .forms import (
    ARRAY,
    CODES,
    FIRST,
    FRAME,
    LAST,
    LAYOUTS,
    LINES,
    LIST,
    NAMES,
    ROWS,
    TEXT_ROWS,
    Forms,
    LabelForm,
)
from .literals import Literals
from .names import ANSWER_VARIABLES, FINAL_ANSWERS, suggests
from .outputs import PREDICTIONS
from .plans import is_helper, is_plausible, is_the_classifier, plans
from .refining import heeds_every_cell, is_borne_out, refined
from .session import RETURNED, Question
from .trials import ANSWERED, HOPELESS, LEARNING, Attempt, Trials
from .variables import Variables
from .ways import Way

_PLANS_AT_A_TIME = 12  # each is tried in the usual forms before any less likely plan is
_TURNS_AT_A_TIME = 24  # that leads have, before the next plans are tried
_TURNS_TO_BETTER = 100  # a way that works, though not well
_VARIATIONS_A_TURN = 25
_SETBACK = 4  # turns, in which a lead has tried most of its variations
_MOST_SETBACKS = 2
_MOST_PLANS = 120
_PLANS_SHOWN = 4  # the likeliest, with the rows and the queries together and apart


class Lead(NamedTuple):
    """The lowest is followed first."""

    turn: int  # each setback puts it back a turn, as does each turn that it has had
    lines_missed: int
    number: int
    setbacks: int  # the steps that led to it, and that got no further
    attempt: Attempt
    variations: Iterator[Way]


class Search:
    """`batches` are those that are at hand."""

    def __init__(
        self, trials: Trials, literals: Literals, batches: Sequence[str], models: Sequence[str]
    ) -> None:
        self.trials, self._choices = trials, Choices(literals, batches)
        self.tried: list[str] = []
        self.unheeding: Way | None = None  # a way to get labels, though not the right ones
        self._is_about_words = literals.uses_words
        words_first = models and all(model.endswith("tokens") for model in models)
        rows = {**TEXT_ROWS, **ROWS} if words_first else ROWS
        hinted = {LIST: True, ARRAY: True, FRAME: literals.uses_frames, LINES: literals.uses_lines}
        usual = [batch for batch in hinted if hinted[batch] and batch in batches]
        label_forms: list[LabelForm] = [CODES, NAMES, *literals.plain_labels]
        self._usual = [
            Forms(row, batch, labels, "", *literals.column_names, separator=literals.separators[0])
            for batch, row, labels in product(usual, rows, label_forms)
        ]

    def find(
        self, binder: Binder, from_script: Iterable[Plan], seconds: float, name: str = ""
    ) -> Way | None:
        """The likeliest way that works. With a `name`, only plans that call it are tried."""
        self._binder, self._deadline = binder, process_time() + seconds
        self._leads: list[Lead] = []
        self._known: set[object] = set()  # ways that were tried, and what came of them
        # One that overlooks some cells, or gets every label backwards. That may be its own fault.
        self._second_best: Way | None = None
        self._plan_ranks: dict[object, int] = {}
        self._order, self._furthest, self.most_telling_error = count(), (LEARNING, -1), ""
        way = None
        for group in self._groups(from_script, name):
            if way := self._in_usual_forms(group) or self._follow_leads(_TURNS_AT_A_TIME):
                break
            if self._second_best or (self._furthest[0] == HOPELESS and binder.maker):
                break
        way = way or self._follow_leads(_TURNS_TO_BETTER if self._second_best else None)
        way = way or self._second_best
        if not way:
            return None
        way = way._replace(is_roundabout=not self._is_usual(way))
        return refined(way, binder, self.trials, self._choices)

    def _groups(self, from_script: Iterable[Plan], name: str) -> Iterator[list[Plan]]:
        binder = self._binder

        def chosen(drafts: Iterable[Plan]) -> list[Plan]:
            every = dict.fromkeys(drafts)
            return [plan for plan in every if not name or name in [c.name for c in plan.calls]]

        every = chosen(plans(binder))
        likely = [plan for plan in every[:_PLANS_AT_A_TIME] if is_plausible(plan, binder)]
        self._shown = likely[:_PLANS_SHOWN]
        self.tried += map(str, self._shown)
        yield likely
        scripted = chosen(from_script)
        self._shown = self._shown or scripted[:1]
        for rest in (scripted, every[len(likely) : _MOST_PLANS]):
            for start in range(0, len(rest), _PLANS_AT_A_TIME):
                yield rest[start : start + _PLANS_AT_A_TIME]

    def _in_usual_forms(self, group: Sequence[Plan]) -> Way | None:
        for plan, base in product(group, self._usual):
            for layout in LAYOUTS if plan.uses(EXAMPLES) else [""]:
                forms = base._replace(layout=layout)
                is_usual = forms.exists() and (forms.batch == LIST or layout in ("", LAST, FIRST))
                if is_usual and (way := self._with_any_queries(plan, forms)):
                    return way
        return None

    def _with_any_queries(self, plan: Plan, forms: Forms) -> Way | None:
        leads = len(self._leads)
        for query_forms in self._choices.for_queries(forms):
            if process_time() > self._deadline:
                break
            attempt, way = self._try(Way.of(plan, forms, query_forms), None)
            # With no learning apart, it may have failed on the rows, whatever the queries.
            is_dull = (
                not plan.learning
                and len(self._leads) == leads
                and query_forms.layout == forms.layout
            )
            if way or is_dull or attempt.stage in (LEARNING, HOPELESS):
                return way
        return None

    def _follow_leads(self, turns: int | None) -> Way | None:
        for _ in islice(count(), turns):
            if not self._leads:
                break
            lead, tried = heapq.heappop(self._leads), 0
            for variation in islice(filter(self._is_new, lead.variations), _VARIATIONS_A_TURN):
                tried += 1
                if process_time() > self._deadline:
                    return None
                if way := self._try(variation, lead)[1]:
                    return way
            if tried:
                heapq.heappush(self._leads, lead._replace(turn=lead.turn + 1))
        return None

    def _is_new(self, thing: object) -> bool:
        is_new = thing not in self._known
        self._known.add(thing)
        return is_new

    def _try(self, way: Way, parent: Lead | None) -> tuple[Attempt, Way | None]:
        attempt = self.trials.attempt(way)
        labels = attempt.labels
        is_shown = _names(way.plan) in map(_names, self._shown)
        if is_shown and attempt.progress > self._furthest:
            self._furthest, self.most_telling_error = attempt.progress, attempt.error
        kind = attempt.error.partition(":")[0] if attempt.stage != ANSWERED else ""
        signature = (attempt.stage, kind, frozenset(attempt.lines))
        if attempt.stage != HOPELESS:
            self._add_lead(way, attempt, signature, parent)
        is_mute = attempt.stage == ANSWERED and not labels
        if is_mute and self._may_be_final(way) and self._is_new((signature, way.forms)):
            labels = self.trials.behind_the_answer(way)
        read = ((way.asking(question), given) for question, given in labels.items())
        return attempt, next((each for each, given in read if self._works(each, given)), None)

    def _add_lead(self, way: Way, attempt: Attempt, signature: object, parent: Lead | None) -> None:
        """Of attempts that end alike, the first is novel. Later ones count if their rows differ."""
        forms, calls = way.forms, (_names(way.plan), len(way.learning))
        is_novel = self._is_new((signature, forms.batch, forms.is_grouped, len(way.learning)))
        if not self._is_new((signature, forms.row, forms.layout, calls)) and not is_novel:
            return
        setbacks = parent.setbacks if parent else 0
        if not parent and not is_plausible(way.plan, self._binder):
            setbacks += _SETBACK
        # A plan that calls more reaches more lines, but is no likelier for that.
        turn = min(self._plan_ranks.setdefault(calls, len(self._plan_ranks)), _SETBACK - 1)
        turn += 0 if way.forms.is_text == self._is_about_words else _SETBACK // 2
        # A new error in the old place is a step forward too.
        before = parent.attempt.progress if parent else attempt.progress
        if attempt.progress < before or (attempt.progress == before and not is_novel):
            setbacks += _SETBACK
        if setbacks <= _MOST_SETBACKS * _SETBACK:
            rank = (setbacks + turn, -len(attempt.lines), next(self._order))
            variations = self._choices.near(
                way, attempt.error, attempt.stage != LEARNING and not attempt.labels
            )
            heapq.heappush(self._leads, Lead(*rank, setbacks, attempt, variations))

    def _may_be_final(self, way: Way) -> bool:
        return is_plausible(way.plan, self._binder)

    def _works(self, way: Way, given: str) -> bool:
        question, trials = way.questions[0], self.trials
        if given == CONTACT.expected and self._is_sound(way, question):
            if heeds_every_cell(way, trials, self._choices):
                return True
            if self._is_usual(way) and is_plausible(way.plan, self._binder):
                self._second_best = self._second_best or way
        # Only labels that it was given, returned as labels, can be seen to be wrong.
        is_labels = question.reading.kind == PREDICTIONS and not question.reading.own_labels
        is_plain = is_labels and question.place == RETURNED and self._is_usual(way)
        is_plain = is_plain and isinstance(way.forms.labels, str) and not way.two_classes_only
        if is_plain and way.plan in self._shown and is_the_classifier(way.plan, self._binder):
            if given == CONTACT.opposite and trials.passes_backwards(way, CONFIRMATION):
                self._second_best = self._second_best or way
            self.unheeding = self.unheeding or way
        return False

    def _is_usual(self, way: Way) -> bool:
        """Whether it took no guess, no script and no unusual form, whatever its labels."""
        if any(call.excerpt for call in way.plan.calls):
            return False
        plain = way.forms._replace(labels=CODES, layout="")
        return plain in self._usual and plain.batch != LINES and not guesses(way.plan.calls)

    def _is_sound(self, way: Way, question: Question) -> bool:
        """A part of the work can give right labels too, and would then be judged wrong."""
        trials, binder = self.trials, self._binder
        is_labels = question.reading.kind == PREDICTIONS
        if isinstance(question.place, Variables) and is_labels:
            is_named = suggests(question.place.names[0], ANSWER_VARIABLES)
            if question.reading.own_labels or not is_named:
                return False
        if not is_labels and is_helper(question.name, binder):
            return False
        if not (trials.passes(way, CONFIRMATION) and is_borne_out(way, binder, trials)):
            return False
        if is_the_classifier(way.plan, binder) and (is_labels or question.place == RETURNED):
            return True
        has_no_rival = not any(suggests(name, FINAL_ANSWERS[:2]) for name in binder.names)
        is_scripted = any(call.excerpt for call in way.plan.calls)
        return (is_labels and (has_no_rival or is_scripted)) or trials.heeds_the_prior(way)


def _names(plan: Plan) -> tuple[object, ...]:
    return tuple(call.excerpt or call.name for call in plan.calls)
