"""Questioning a Python class, object or function, in this process."""

from __future__ import annotations

import ast
import copy
import inspect
import json
import os
import sys
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from types import SimpleNamespace
from typing import Any, Callable

from .bindings import Binder, methods, parameters
from .choices import Choices
from .finding import binders, find, signatures
from .forms import LINES, LIST, PACKAGES
from .hints import Hints
from .introduction import Introduction
from .literals import Literals
from .protocol import MODELS, Program, Reply, Request
from .tracing import error_text
from .trials import Trials

_TRAINING_DATA = ("data", "dataset", "examples", "train")  # as the one parameter of a learner


def in_process(target: Any, models: Sequence[str], seconds: float) -> Program:
    is_function = not isinstance(target, type) and not hasattr(target, "fit")
    names = [parameter.name for parameter in parameters(target)] if is_function else []
    if "model" in names[3:] or (len(names) == 1 and names[0] not in _TRAINING_DATA):
        return Speaker(target, models)  # it is told each request's model
    program = InProcess(target, models, seconds)
    is_plain = is_function and len(names) >= len(("rows", "labels", "queries"))
    return Speaker(target, models) if models and is_plain and not program.models else program


class Speaker(Program):
    """A function that is given a request, or its rows, labels and queries, as they are."""

    def __init__(self, function: Callable[..., Any], models: Sequence[str]) -> None:
        self._function, self.models = function, models or MODELS
        self._names = [parameter.name for parameter in parameters(function)]

    def _ask(self, requests: Sequence[Request]) -> list[Reply]:
        with _quietly():
            return [Reply.of(self._reply({"id": each["model"], **each})) for each in requests]

    def _reply(self, request: Request) -> Mapping[str, Any]:
        request = json.loads(json.dumps(request))  # a copy in which no two rows are one list
        try:
            if len(self._names) == 1:
                result = self._function(request)
            else:
                named = {key: request[key] for key in ("alpha", "model") if key in self._names}
                data = request["rows"], request["labels"], request["queries"]
                result = self._function(*data, **named)
            if isinstance(result, Mapping):
                return result
            answers = list(result)
            return {"probabilities" if isinstance(answers[0], Mapping) else "predictions": answers}
        except Exception as error:
            return {"error": error_text(error)}


class InProcess(Program):
    def __init__(self, target: Any, models: Sequence[str], seconds: float) -> None:
        is_object = hasattr(target, "fit") and not isinstance(target, type)
        name = getattr(target, "__name__", type(target).__name__)
        source = _source(type(target) if is_object else target)
        hints = Hints(source)
        if is_object:
            self._module = SimpleNamespace(**{name: lambda: copy.deepcopy(target)})
            scopes = [Binder({**methods(type(target)), name: []}, hints, name)]
        else:
            self._module = SimpleNamespace(**{name: target})
            scopes = list(binders({name: target}, hints))
        # A program that needs arrays or frames has imported their package.
        at_hand = (batch for batch, package in PACKAGES.items() if package in sys.modules)
        batches = [LIST, LINES, *at_hand]
        with _quietly():
            choices = Choices(Literals(source), batches, models)
            self._found = find(scopes, Trials(lambda: self._module), choices, models, seconds)
        declared = signatures({name: type(target) if is_object else target})
        self.introduction = Introduction(self._found._replace(signatures=declared).data())
        self.models, self.first_error = list(self._found.ways), self.introduction.obstacle

    def _ask(self, requests: Sequence[Request]) -> list[Reply]:
        with _quietly():
            return [Reply.of(self._found.reply(lambda: self._module, each)) for each in requests]


def _source(target: Any) -> ast.AST:
    with suppress(OSError, TypeError, SyntaxError), _quietly():
        return ast.parse(textwrap.dedent(inspect.getsource(target)))
    return ast.Module([], [])


@contextmanager
def _quietly() -> Iterator[None]:
    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore")  # wrong forms and hard cases are bound to provoke them
        yield
