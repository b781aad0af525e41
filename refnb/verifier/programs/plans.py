"""The calls that might train a program and get its answers, likeliest first."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from .bindings import Binder, guesses
from .calls import EACH_CLASS, FIRST_CLASS, QUERIES, SPLITTER, TRAINING, Argument, Call, Calls, Plan
from .names import ANSWERS, FINAL_ANSWERS, LEARNS, MEASURES, SCORES, is_script, ranked, suggests

_MOST_DRAFTS = 200  # of plans that answer by one function
_RETURNED_METHODS = ("__call__", "predict", "classify")


def plans(binder: Binder) -> list[Plan]:
    drafts = [
        plan
        for name in ranked(binder.names, ANSWERS)
        for plan in islice(_answering_by(name, binder), _MOST_DRAFTS)
    ]
    for name in ranked(binder.names, LEARNS):  # a function may return the classifier
        if not binder.maker and binder.hints.may_return_a_classifier(name):
            for calls, method in product(binder.trainings(name), _RETURNED_METHODS):
                drafts += together_or_apart((*calls, Call(method, (Argument(QUERIES),), name)))

    def rank(plan: Plan) -> tuple[bool, int]:
        name = plan.answering[-1].name
        unnamed = next(
            (n for n, each in enumerate(ANSWERS) if suggests(name, [each])), len(ANSWERS)
        )
        return not is_plausible(plan, binder), binder.doubts(plan.calls) + unnamed

    return sorted(dict.fromkeys(drafts), key=rank)


def _answering_by(name: str, binder: Binder) -> Iterator[Plan]:
    maker, ends = binder.maker, binder.with_queries(name)
    if suggests(name, LEARNS[:2]) and not suggests(name, ANSWERS):
        ends = [calls for calls in ends if _has_data(calls[-1:])]
    starts = [*binder.bindings(maker, ()), *binder.trainings(maker)] if maker else [()]
    pairs = [*product(sorted(starts, key=binder.doubts), ends)]
    if maker and not _is_inner(name, binder):  # it may be given the queries when it is made
        given_all = binder.with_queries(maker)
        if binder.hints.splits_for_itself:
            splitter = Argument(QUERIES, SPLITTER, is_global=True)
            best = binder.trainings(maker)[:1]
            given_all += [
                (call._replace(arguments=(*call.arguments, splitter)),) for *_, call in best
            ]
        pairs += product(given_all, (c for c in binder.bindings(name, ()) if not guesses(c)))
    for start, (*earlier, call) in sorted(pairs, key=lambda pair: binder.doubts(sum(pair, ()))):
        for middle in _learnings(binder, (*start, *earlier, call)):
            yield from together_or_apart((*start, *middle, *earlier, call))


def together_or_apart(calls: Calls) -> list[Plan]:
    learning, (first, *later) = plan = Plan.of(calls)
    return [plan, Plan(learning, (first._replace(row_by_row=True), *later))]


def scorers(binder: Binder, learning: Calls) -> Iterator[Call]:
    """Calls that might give a number for each class, after this learning."""
    for name in ranked(binder.names, SCORES):
        for given in [(QUERIES,), (QUERIES, EACH_CLASS)] if suggests(name, SCORES) else []:
            for *earlier, call in binder.bindings(name, given):
                if set(earlier) <= set(learning) and not guesses((call,)):
                    yield from (call, call._replace(row_by_row=True))


def labellers(binder: Binder, learning: Calls) -> Iterator[Call]:
    """Calls that are plainly meant to give a label for each query, after this learning."""
    for name in (name for name in binder.names if suggests(name, FINAL_ANSWERS[:1])):
        for *earlier, call in binder.bindings(name, (QUERIES,)):
            if set(earlier) <= set(learning) and not guesses((call,)) and binder.takes_rows(name):
                yield from (call, call._replace(row_by_row=True))


def is_plausible(plan: Plan, binder: Binder) -> bool:
    """Whether its names say that this is how it is meant to be called."""
    call, graph = plan.answering[-1], binder.hints.graph
    if plan.is_scripted:
        return True
    is_named = (
        len(binder.names) == 1
        or suggests(call.name, ANSWERS)
        or (len(plan.answering) > 1 and suggests(call.name, LEARNS[:2]))
    )
    answers = call.of != binder.maker or (is_named and not is_helper(call.name, binder))
    callers = (caller for each in plan.learning for caller in graph.callers(each.name))
    called = [each.name for each in plan.calls]
    skips_a_learner = any(
        suggests(name, LEARNS[:2]) and name in binder.names and name not in called
        for name in callers
    )
    return answers and not skips_a_learner and all(map(binder.is_plausible, plan.calls))


def is_the_classifier(plan: Plan, binder: Binder) -> bool:
    """Whether its names leave no doubt that it gives the program's final answer."""
    is_named = len(binder.names) == 1 or suggests(plan.answering[-1].name, FINAL_ANSWERS)
    return is_named and is_plausible(plan, binder)


def is_helper(name: str, binder: Binder) -> bool:
    """Whether it may do only part of another function's work, such as the likelihood's part."""
    graph = binder.hints.graph
    users = [u for u in graph.callers(name) if not (is_script(u) or graph.takes_nothing(u))]
    return bool(users) and not suggests(name, FINAL_ANSWERS)


def _learnings(binder: Binder, planned: Calls) -> Iterator[Calls]:
    """What else may have to be called: something to learn the data, then something to finish."""
    callers = binder.hints.graph.callers
    others = [name for name in binder.names if name not in {call.name for call in planned}]
    learners: list[Calls] = [()] if _has_data(planned) else []
    for name in ranked(others, LEARNS):
        # A function that returns nothing must leave what it learns somewhere.
        keeps = binder.maker or name in binder.hints.returns_nothing
        may_learn = not (learners or callers(name) or suggests(name, FINAL_ANSWERS[:2]))
        if keeps and (suggests(name, LEARNS) or may_learn):
            for *earlier, call in binder.trainings(name):
                learners.append((*earlier, call))
                if FIRST_CLASS not in call.sources:
                    learners.append((*earlier, call._replace(row_by_row=True)))
    finishers = [
        calls
        for name in others
        if suggests(name, LEARNS[:2]) and not _is_inner(name, binder)
        for calls in binder.bindings(name, ())
        if not guesses(calls)
    ]
    for learner, finisher in product(learners, [*finishers, ()]):
        if not {call.name for call in learner} & {call.name for call in finisher}:
            yield (*learner, *finisher)
    if binder.maker:
        steps = _every_step(binder, others)
        if _has_data((*steps, *planned)):
            yield steps


def _every_step(binder: Binder, others: list[str]) -> Calls:
    """For a class whose user calls each step of learning in turn: those that no method calls."""
    steps: list[Call] = []
    for name in others:
        if not (_is_inner(name, binder) or suggests(name, [*ANSWERS[:2], *MEASURES])):
            steps += next((each for each in binder.with_any_data(name) if not guesses(each)), ())
    return tuple(dict.fromkeys(steps))


def _is_inner(name: str, binder: Binder) -> bool:
    return any(each in (*binder.names, binder.maker) for each in binder.hints.graph.callers(name))


def _has_data(calls: Calls) -> bool:
    sources = {source for call in calls for source in call.sources}
    return any(sources.issuperset(data) for data in TRAINING)
