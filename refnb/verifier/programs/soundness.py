"""Whether a way that gives right labels on the easy case is the way that the program is meant for.

A part of its work can give right labels too, as can a call that shows it only some of the data.
Either would then be judged wrong.
"""

from __future__ import annotations

from . import easy_cases
from .bindings import Binder
from .choices import Choices
from .easy_cases import CONFIRMATION, CONTACT
from .forms import USUAL_WIDTH
from .names import ANSWER_VARIABLES, FINAL_ANSWERS, suggests
from .outputs import PREDICTIONS
from .plans import is_helper, is_the_classifier
from .session import RETURNED
from .trials import Trials
from .variables import Variables
from .ways import Way


def is_the_whole_work(way: Way, binder: Binder, trials: Trials) -> bool:
    (question,) = way.questions
    is_labels = question.reading.kind == PREDICTIONS
    if is_labels and isinstance(question.place, Variables):
        is_named = suggests(question.place.names[0], ANSWER_VARIABLES)
        if question.reading.own_labels or not is_named:
            return False
    if not is_labels and is_helper(question.name, binder):
        return False
    if not (trials.passes(way, CONFIRMATION) and is_borne_out(way, binder, trials)):
        return False
    if is_the_classifier(way.plan, binder) and (is_labels or question.place == RETURNED):
        return True
    has_rival = any(suggests(name, FINAL_ANSWERS[:2]) for name in binder.names)
    return (is_labels and (way.plan.is_scripted or not has_rival)) or trials.heeds_the_prior(way)


def is_borne_out(way: Way, binder: Binder, trials: Trials) -> bool:
    """Whether a guess at what its numbers are holds. Factors that are added behave like logs."""
    reading = way.questions[0].reading
    if not reading.is_a_guess:
        return True
    if binder.hints.graph.takes_logs(call.name for call in way.plan.calls):
        return trials.is_naive(way)
    return reading.kind == "scores"


def heeds_every_cell(way: Way, trials: Trials, choices: Choices) -> bool:
    way, width = with_every_column(way, trials, choices), way.forms.width
    probes = [*easy_cases.end_columns(width), easy_cases.ODD_ENDS]
    probes += [] if width % USUAL_WIDTH else [easy_cases.NEW_ROWS]
    return all(trials.passes(way, probe) for probe in probes)


def with_every_column(way: Way, trials: Trials, choices: Choices) -> Way:
    """A program that expects a label or an id in a row, and is given none, drops a column."""
    checks = [CONTACT.backwards(), *easy_cases.end_columns(way.forms.width)]

    def marks(rival: Way) -> int:
        return sum(trials.passes(rival, probe) for probe in checks)

    if marks(way) == len(checks):
        return way
    (first,) = way.questions
    rivals = [
        each.asking(first._replace(forms=forms._replace(is_of_one=first.forms.is_of_one)))
        for each in (way, way.with_forms(id_place=0))
        if each.forms.exists()
        for forms in choices.for_queries(each.forms)
    ]
    return max([way, *(rival for rival in rivals if trials.passes(rival, CONTACT))], key=marks)
