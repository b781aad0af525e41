"""A Python file or notebook that is loaded in this process, and the classifiers found in it."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from ...errors import NaiveBayesError, quote
from .choices import Choices
from .definitions import PACKAGE, Definitions
from .excerpts import Excerpts
from .finding import Found, binders, find, signatures
from .forms import FILE, LINES, LIST, PACKAGES, SPARSE
from .hints import Hints
from .literals import Literals
from .script import parse
from .tracing import error_text
from .trials import TimeLimit, Trials

_MODULE = "program"  # not __main__, nor the file's name, which may be a library's too
_ONLY_A_SCRIPT = "it defines no class or function, and refnb could not give its script other data"
_LIBRARY_BAYES = r"(?i)(sklearn|nltk|textblob).*bayes"
_LIBRARY_MODELS = r"sklearn\.(?!feature_ext|preprocessing|model_sel|metrics|utils|base|datasets)"


class LoadedFile:
    """`scratch` is its working folder, if that is refnb's to empty."""

    def __init__(
        self, path: Path, time_limit: TimeLimit = nullcontext, scratch: Path | None = None
    ) -> None:
        self._time_limit, self._scratch = time_limit, scratch
        self._path, self._tree = path, parse(path)
        self._hints, self._definitions = (
            Hints(self._tree, path.name),
            Definitions(self._tree, path.name),
        )

    def fresh_module(self) -> ModuleType:
        """So that counts kept in globals, on a class or in a file do not outlast a request."""
        for parent, _, names in os.walk(self._scratch) if self._scratch else ():
            for name in names:
                Path(parent, name).unlink()
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__package__ = PACKAGE
        module.__file__ = os.path.abspath(self._path.name)  # in the scratch folder
        return self._definitions.install(module)

    def find(self, name: str, models: Sequence[str], seconds: float) -> Found:
        defined = self._definitions.defined
        if name and name not in defined:
            raise NaiveBayesError(f"it defines no {quote(name)}, only: {', '.join(defined)}")
        candidates, errors = self._candidates(name)
        hints, literals = self._hints, Literals(self._tree)
        trials = Trials(self.fresh_module, self._time_limit)
        choices = Choices(literals, self._batches(literals), models)
        scopes = list(binders(candidates, hints, self._definitions.left_out))
        foreign = hints.imported_from(f"{_LIBRARY_BAYES}|{_LIBRARY_MODELS}")
        excerpts = Excerpts(self._tree, self._path.name, hints, foreign)
        found = find(scopes, trials, choices, models, seconds, name, excerpts.plans)
        if found.ways:
            return found
        if not candidates:
            raise NaiveBayesError(errors[0][1] if errors else _ONLY_A_SCRIPT)
        return found._replace(errors=[*errors, *found.errors], signatures=signatures(candidates))

    def _batches(self, literals: Literals) -> list[str]:
        installed = [batch for batch, package in PACKAGES.items() if find_spec(package)]
        wanted = [batch for batch in installed if batch != SPARSE or literals.uses_sparse]
        functions = self._definitions.defined.values()
        return [
            LIST,
            *wanted,
            LINES,
            *([FILE] if self._scratch and self._hints.graph.loads(*functions) else []),
        ]

    def _candidates(self, chosen: str) -> tuple[dict[str, Any], list[tuple[str, str]]]:
        """Its own classes and functions. One that calls a library's classifier proves nothing."""
        module, borrowed = self.fresh_module(), self._hints.imported_from(_LIBRARY_BAYES)
        defined = self._definitions.defined
        names = list(defined)
        if chosen:
            is_class = isinstance(defined[chosen], ast.ClassDef)
            functions = [n for n in names if isinstance(defined[n], ast.FunctionDef)]
            names = [chosen] if is_class else functions
        candidates, errors = {}, []
        for name in names:
            used = {node.id for node in ast.walk(defined[name]) if isinstance(node, ast.Name)}
            if name == chosen or not used & borrowed:
                try:
                    candidates[name] = getattr(module, name)
                except Exception as error:
                    errors.append((name, error_text(error)))
        if borrowed and not candidates and not errors:
            errors.append(("", f"it has no classifier of its own, but uses {min(borrowed)}"))
        return candidates, errors
