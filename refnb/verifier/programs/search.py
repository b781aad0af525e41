"""Trying ways to call a program on an easy case, until it gives the labels that it should.

The likeliest plans are tried in the usual forms. The attempts that came nearest are then varied,
a choice at a time. Then the plans that follow its script take turns with the unlikely ones.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product, zip_longest
from time import process_time

from .bindings import Binder, guesses
from .calls import EXAMPLES, Plan
from .choices import Choices
from .easy_cases import CONFIRMATION, CONTACT, NEW_ROWS
from .forms import CODES, FIRST, LAST, LAYOUTS, LINES, LIST, Forms
from .leads import Leads
from .outputs import Reading
from .plans import is_plausible, is_the_classifier, plans
from .refining import refined
from .session import RETURNED
from .soundness import heeds_every_cell, is_the_whole_work
from .trials import ANSWERED, HOPELESS, LEARNING, Attempt, Trials
from .ways import Way

_MOST_LIKELY = 12  # plans that are tried before its script; more would keep that waiting
_MOST_PLANS = 120  # in all; later ones have too many guesses to be trusted
_PLANS_AT_A_TIME = 4  # two, with the rows or the queries together and apart
_VARIATIONS_AT_A_TIME = 600  # before the next plans are tried
_VARIATIONS_TO_BETTER = 1000  # a way that works, though not well


class Search:
    """Among one class's methods, or a file's functions."""

    def __init__(self, binder: Binder, trials: Trials, choices: Choices) -> None:
        self._binder, self._trials, self._choices = binder, trials, choices
        self._leads = Leads(choices)
        self._looked_behind: set[object] = set()
        self._furthest = (LEARNING, -1)
        # A way that overlooks some cells, or gets every label backwards. That may be its own fault.
        self._second_best: Way | None = None
        self.shown: list[Plan] = []  # the plans whose errors may tell the user something
        self.most_telling_error = ""
        self.unheeding: Way | None = None  # a way to get labels, though not the right ones

    def find(self, from_script: Iterable[Plan], seconds: float, name: str = "") -> Way | None:
        """The likeliest way that works. With a `name`, only plans that call it are tried."""
        deadline = process_time() + seconds
        found = None
        for found in self._outcomes(from_script, name):
            if found or process_time() > deadline:
                break
        if not (way := found or self._second_best):
            return None
        way = way._replace(is_roundabout=not self._is_usual(way))
        return refined(way, self._binder, self._trials, self._choices)

    def _outcomes(self, from_script: Iterable[Plan], name: str) -> Iterator[Way | None]:
        """Of each attempt in turn."""
        for group in self._groups(from_script, name):
            for plan, forms in product(group, self._choices.usual):
                yield from self._in_each_layout(plan, forms)
            yield from self._varied(_VARIATIONS_AT_A_TIME)
            if self._second_best or (self._furthest[0] == HOPELESS and self._binder.maker):
                break
        yield from self._varied(_VARIATIONS_TO_BETTER if self._second_best else math.inf)

    def _groups(self, from_script: Iterable[Plan], name: str) -> Iterator[list[Plan]]:
        def chosen(drafts: Iterable[Plan]) -> list[Plan]:
            every = dict.fromkeys(drafts)
            return [plan for plan in every if not name or name in [c.name for c in plan.calls]]

        every = chosen(plans(self._binder))
        plausible = (plan for plan in every if is_plausible(plan, self._binder))
        likely = list(islice(plausible, _MOST_LIKELY))
        self.shown = likely[:_PLANS_AT_A_TIME]
        surest = [plan for plan in likely if guesses(plan.calls) == guesses(likely[0].calls)]
        yield surest
        scripted = chosen(from_script)
        self.shown = self.shown or scripted[:1]
        others = [plan for plan in every[:_MOST_PLANS] if plan not in surest]
        queues = [_in_groups(scripted), _in_groups(others)]
        yield from filter(None, chain.from_iterable(zip_longest(*queues)))

    def _in_each_layout(self, plan: Plan, usual: Forms) -> Iterator[Way | None]:
        layouts = LAYOUTS if usual.batch == LIST else (LAST, FIRST)
        for layout in layouts if plan.uses(EXAMPLES) else [""]:
            forms, is_news = usual._replace(layout=layout), False
            for query_forms in self._choices.for_queries(forms) if forms.exists() else ():
                way = Way.of(plan, forms, query_forms)
                attempt = self._trials.attempt(way)
                is_news |= self._leads.add(way, attempt, None, is_plausible(plan, self._binder))
                yield self._working(way, attempt)
                # With no learning apart, it may have failed on the rows, whatever the queries.
                is_dull = not (plan.learning or is_news) and query_forms.layout == layout
                if is_dull or attempt.stage in (LEARNING, HOPELESS):
                    break

    def _varied(self, about: float) -> Iterator[Way | None]:
        for way, lead in self._leads.variations(about):
            attempt = self._trials.attempt(way)
            self._leads.add(way, attempt, lead, is_likely=True)
            yield self._working(way, attempt)

    def _working(self, way: Way, attempt: Attempt) -> Way | None:
        """The way with a reading of its answers that works, if there is one."""
        is_shown = way.plan.outline in (plan.outline for plan in self.shown)
        if is_shown and attempt.progress > self._furthest:
            self._furthest, self.most_telling_error = attempt.progress, attempt.error
        labels, key = attempt.labels, (attempt.ending, way.forms)
        is_mute = attempt.stage == ANSWERED and all(len(set(each)) == 1 for each in labels.values())
        if is_mute and key not in self._looked_behind and is_plausible(way.plan, self._binder):
            self._looked_behind.add(key)
            labels = {**labels, **self._trials.behind_the_answer(way)}
        read = ((way.asking(question), given) for question, given in labels.items())
        return next((each for each, given in read if self._works(each, given)), None)

    def _works(self, way: Way, given: str) -> bool:
        binder, trials = self._binder, self._trials
        if self._second_best and not self._is_usual(way):
            return False  # with a wrong formula, an odd form may pass every check by luck
        if given == CONTACT.expected and is_the_whole_work(way, binder, trials):
            if heeds_every_cell(way, trials, self._choices):
                return True
            tells_new_rows_apart = len(set(trials.labels(way, NEW_ROWS))) > 1
            if tells_new_rows_apart and self._is_usual(way) and is_plausible(way.plan, binder):
                self._second_best = self._second_best or way
        elif self._could_be_seen_to_err(way):
            if given == CONTACT.opposite and trials.passes_backwards(way, CONFIRMATION):
                self._second_best = self._second_best or way
            self.unheeding = self.unheeding or way
        return False

    def _could_be_seen_to_err(self, way: Way) -> bool:
        """Whether it is plainly the classifier, and returns the very labels that it was given."""
        (question,) = way.questions
        is_labels = question.reading._replace(part=None) == Reading() and question.place == RETURNED
        has_own_classes = way.two_classes_only or not isinstance(way.forms.labels, str)
        is_plain = is_labels and not has_own_classes and self._is_usual(way)
        return is_plain and way.plan in self.shown and is_the_classifier(way.plan, self._binder)

    def _is_usual(self, way: Way) -> bool:
        """Whether it took no guess, no script and no unusual form, whatever its labels."""
        plain = way.forms._replace(labels=CODES, layout="")
        has_usual_forms = plain in self._choices.usual and plain.batch != LINES
        return has_usual_forms and not (way.plan.is_scripted or guesses(way.plan.calls))


def _in_groups(every: list[Plan]) -> list[list[Plan]]:
    starts = range(0, len(every), _PLANS_AT_A_TIME)
    return [every[start : start + _PLANS_AT_A_TIME] for start in starts]
