"""From a way that works on the easy case to the best way to question the program."""

from __future__ import annotations

from collections.abc import Iterator

from . import easy_cases
from .bindings import Binder, guesses
from .calls import Argument
from .choices import Choices, with_other_arguments
from .easy_cases import CLOSE_CALLS, CONFIRMATION, CONTACT
from .forms import CODES, NAMES, Forms
from .names import OFFICIAL_SCORES, suggests
from .outputs import KEYED, OWN_ORDER, PREDICTIONS, Reading
from .plans import labellers, scorers
from .session import RETURNED, Question
from .soundness import is_borne_out, with_every_column
from .trials import Trials
from .ways import Way

# Choices that the search may have made on its way, and that the program has no need of.
_UNUSUAL = ("id_place", "labels_upright", "cells", "classes", "pads_queries")


def refined(way: Way, binder: Binder, trials: Trials, choices: Choices) -> Way:
    way = _with_every_class(_plainest(way, trials), trials, choices)
    way = with_every_column(way, trials, choices)
    if way.questions[0].reading.kind == PREDICTIONS:
        way = _with_numbers(way, binder, trials)
    else:
        way = _with_labels(way, binder, trials)
    way = way._replace(guesses=tuple(_telling_guesses(way, trials)))
    # The order of a list of numbers may be a set's order, which is known only for 0, 1, 2.
    is_keyed = all(question.reading.order in ("", KEYED, OWN_ORDER) for question in way.questions)
    if way.forms.labels == CODES and is_keyed:
        named = way.with_forms(labels=NAMES)
        way = named if _is_alike(named, way, trials) else way
    on_three = [trials.labels(way.asking(each), easy_cases.THREE_CLASSES) for each in way.questions]
    if not on_three[0] or "c" not in "".join(on_three):
        return way._replace(two_classes_only=True)
    # The last query may be a tie.
    is_agreed = len({labels[:-1] for labels in on_three}) == 1
    is_in_step = len({trials.labels(way.asking(q), CONTACT) for q in way.questions}) == 1
    return way if is_agreed or not is_in_step else way.asking(way.questions[0])


def _is_alike(way: Way, other: Way, trials: Trials) -> bool:
    probes = (CONTACT, CONFIRMATION, CLOSE_CALLS)
    return all(trials.labels(way, probe) == trials.labels(other, probe) for probe in probes)


def _plainest(way: Way, trials: Trials) -> Way:
    usual = Forms()._asdict()
    changes = [{field: usual[field]} for field in _UNUSUAL]
    changes += [{"width": usual["width"], "columns": ()}, {"labels": CODES}]
    for change in changes:
        plainer = way.with_forms(**change)
        if plainer != way and _works(plainer, trials):
            way = plainer
    for _ in range(guesses(way.plan.calls)):
        surer = (
            w for w in with_other_arguments(way) if guesses(w.plan.calls) < guesses(way.plan.calls)
        )
        way = next((each for each in surer if _works(each, trials)), way)
    return way


def _works(way: Way, trials: Trials) -> bool:
    return trials.passes(way, CONTACT) and trials.passes(way, CONFIRMATION)


def _with_every_class(way: Way, trials: Trials, choices: Choices) -> Way:
    """Given 0 where it looks for -1, a program learns one class, and yet gets easy cases right."""
    if trials.heeds_the_prior(way):
        return way
    rivals = choices.with_other_labels(way)
    return next((w for w in rivals if _works(w, trials) and trials.heeds_the_prior(w)), way)


def _with_numbers(way: Way, binder: Binder, trials: Trials) -> Way:
    """Numbers count only if they decide as its labels do: a helper's may leave out the prior."""
    easy, close = [CONTACT, CONTACT.backwards()], [CLOSE_CALLS, CLOSE_CALLS.swapped()]
    own = [trials.labels(way, probe) for probe in easy + close]
    for question, given in _readable_questions(way, binder, trials):
        if question.reading.kind == PREDICTIONS or given != own[0]:
            continue
        other = way.asking(question)
        is_official = suggests(question.name, OFFICIAL_SCORES) and question.place == RETURNED
        checks = zip(easy if is_official else easy + close, own)
        if is_borne_out(other, binder, trials) and all(
            labels and trials.labels(other, probe) == labels for probe, labels in checks
        ):
            return way.asking(*way.questions, question)
    return way


def _with_labels(way: Way, binder: Binder, trials: Trials) -> Way:
    """Right numbers do not excuse a `predict` that makes wrong labels of them."""
    (numbers,) = way.questions
    for call in labellers(binder, way.learning):
        for question in trials.attempt(way.asking(Question((call,), numbers.forms))).labels:
            if question.reading == Reading():
                return way.asking(question, numbers)
    return way


def _readable_questions(way: Way, binder: Binder, trials: Trials) -> Iterator[tuple[Question, str]]:
    (first,) = way.questions
    others = ((call,) for call in scorers(binder, way.learning))
    for calls in dict.fromkeys([first.calls, *others]):
        yield from trials.attempt(way.asking(Question(calls, first.forms))).labels.items()
    yield from trials.behind_the_answer(way, binder.hints.comparisons()).items()


def _telling_guesses(way: Way, trials: Trials) -> Iterator[str]:
    """The calls with a guessed argument, where another guess works too and answers otherwise."""
    asked = way.asking(way.questions[-1])
    own = trials.reply(asked, CLOSE_CALLS)
    for call in way.plan.calls:
        guessed = [argument for argument in call.arguments if argument.is_a_guess]
        rivals = (
            rival
            for rival in with_other_arguments(asked)
            if not set(guessed) <= _arguments(rival) and trials.passes(rival, CONTACT)
        )
        if guessed and any(trials.reply(rival, CLOSE_CALLS) != own for rival in rivals):
            yield str(call)


def _arguments(way: Way) -> set[Argument]:
    return {argument for call in way.plan.calls for argument in call.arguments}
