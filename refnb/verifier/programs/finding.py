"""Finding the classifiers among some classes and functions, how to call each, and its model."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from time import process_time
from typing import Any, NamedTuple

from .bindings import Binder, Parameter, methods, parameters
from .calls import Plan
from .choices import Choices
from .easy_cases import CONTACT
from .hints import Hints
from .names import is_script
from .protocol import Request
from .recognising import recognise
from .script import words
from .search import Search
from .tracing import error_text
from .trials import Trials
from .ways import Namespace, Way

_SAYS_BAYES = re.compile(r"bayes|naive|\bnbc?\b")
_NO_PLAN = "refnb found no calls in it that take training rows and answer a query"
_UNHEEDING = "its labels are wrong even on an easy case; name its model to have it judged"
_NO_KNOWN_MODEL = "its answers fit no model that refnb judges; it may use bins or kernels"
_MOST_TRIED = 4  # plans that a report has room for


class Found(NamedTuple):
    ways: Mapping[str, Way]  # by model
    others: Sequence[str] = ()  # more classifiers of the same models
    errors: Sequence[tuple[str, str]] = ()  # a class, or "" for the rest, and why it cannot be run
    tried: Sequence[str] = ()
    signatures: Sequence[str] = ()

    def reply(self, namespace: Namespace, request: Request) -> dict[str, Any]:
        if request["model"] not in self.ways:
            return {"unsupported": True}
        try:
            return self.ways[request["model"]].reply(namespace, request)
        except (Exception, SystemExit) as error:
            return {"error": error_text(error)}

    def data(self) -> dict[str, Any]:
        called = {model: way.description() for model, way in self.ways.items()}
        widths = {model: way.forms.width for model, way in self.ways.items()}
        roundabout = [model for model, way in self.ways.items() if way.is_roundabout]
        return {**self._asdict(), "ways": called, "widths": widths, "roundabout": roundabout}


def binders(
    candidates: Mapping[str, Any], hints: Hints, script_variables: Collection[str] = ()
) -> Iterator[Binder]:
    """One for each class that may be a classifier, and then one for all the functions."""
    classes = {name: each for name, each in candidates.items() if isinstance(each, type)}
    bases = {base for each in classes.values() for base in each.__bases__}
    classes = {name: each for name, each in classes.items() if each not in bases}
    named = [name for name in classes if _SAYS_BAYES.search(words(name))]
    for name in named or classes:
        yield Binder({**methods(classes[name]), name: parameters(classes[name])}, hints, name)
    functions = {
        name: parameters(function)
        + [
            Parameter(variable, is_positional=False, is_global=True)
            for variable in hints.graph.globals_read([name])
            if variable in script_variables
        ]
        for name, function in candidates.items()
        if not isinstance(function, type)
    }
    if not classes or not all(map(is_script, functions)):
        yield Binder(functions, hints)


def find(
    scopes: Sequence[Binder],
    trials: Trials,
    choices: Choices,
    models: Sequence[str],
    seconds: float,
    name: str = "",
    from_script: Callable[[Binder], Iterable[Plan]] = lambda _: (),
) -> Found:
    """`models` are those that the user named, and `name` something that must be called."""
    deadline = process_time() + seconds
    ways: dict[str, Way] = {}
    failed: list[Search] = []
    others, errors = [], []
    for done, binder in enumerate(scopes):
        if done > len(failed) and not binder.maker:
            break  # functions beside a working class are its helpers
        share = (deadline - process_time()) / min(len(scopes) - done, 2)  # the likelier gets more
        search = Search(binder, trials, choices)
        if not (way := search.find(from_script(binder), share, name)):
            failed.append(search)
            error = _UNHEEDING if search.unheeding else search.most_telling_error
            errors += [(binder.maker, error)] if error else []
            continue
        recognised = _models(way, trials)
        own = _chosen(recognised, models, is_alone=sum(bool(each.maker) for each in scopes) <= 1)
        if not own:
            model = f"it is {' and '.join(recognised)}, not the model named"
            errors.append((binder.maker, model if recognised else _NO_KNOWN_MODEL))
        elif ways.keys() >= set(own):
            others.append(binder.maker)
        ways.update({model: _for_model(model, way, trials) for model in own if model not in ways})
    if ways:
        return Found(ways, others, [e for e in errors if _SAYS_BAYES.search(words(e[0]))])
    if models and (unheeding := [search.unheeding for search in failed if search.unheeding]):
        return Found({model: _for_model(model, unheeding[0], trials) for model in models})
    tried = [str(plan) for search in failed for plan in search.shown]
    return Found({}, [], errors or [("", _NO_PLAN)], tried[:_MOST_TRIED])


def _models(way: Way, trials: Trials) -> list[str]:
    """From its labels or, if those say nothing, from its numbers."""
    telling = way if trials.passes(way, CONTACT) else way.asking(way.questions[-1])
    passes = trials.passes if trials.passes(telling, CONTACT) else trials.passes_backwards
    return recognise(partial(passes, telling), way.forms.is_text, way.forms.width)


def _chosen(recognised: Sequence[str], named: Sequence[str], is_alone: bool) -> Sequence[str]:
    """The user's word on the model stands. Among several classifiers, it chooses between them."""
    if not named:
        return recognised
    kinds = {model.removesuffix("-tokens") for model in recognised}
    return named if is_alone else [m for m in named if m.removesuffix("-tokens") in kinds]


def _for_model(model: str, way: Way, trials: Trials) -> Way:
    if model != "categorical":
        return way
    with_words, lettered = way.with_forms(takes_words=True), CONTACT.with_cells(["no", "yes"])
    is_same = trials.labels(with_words, lettered, model) == trials.labels(way, CONTACT)
    return with_words if is_same else way


def signatures(candidates: Mapping[str, Any]) -> list[str]:
    """How each class, method and function is declared, for somebody writing an adapter."""
    declared: dict[str, list[Parameter]] = {}
    for name, definition in candidates.items():
        declared[name] = parameters(definition)
        if isinstance(definition, type):
            declared.update(
                {f"{name}.{method}": its for method, its in methods(definition).items()}
            )
    return [f"{name}({', '.join(p.name for p in its)})" for name, its in declared.items()]
