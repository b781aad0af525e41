"""What a program's source suggests about its parameters. A hint is tried, never trusted."""

from __future__ import annotations

import ast
import re

from .call_graph import CallGraph, callee, calls_in, names_read
from .calls import SPLITTER, Result, Spelt
from .script import words
from .variables import Comparison

# Not a file's name, which it might write to, nor a size or a share, which suits only its own data.
_HARMLESS = r"'[\w -]+'|True|False|None|[01](\.0)?|\{\}|\[\]"
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_STEM = 5  # letters, so that prior meets priors, and prob meets probabilities
_VERBS = {"calc", "calculate", "compute", "get", "find", "make", "build", "create", "estimate"}


class Hints:
    def __init__(self, tree: ast.AST, file_name: str = "") -> None:
        self.graph, self._file_name = CallGraph(tree), file_name
        self._nodes, self._calls = list(ast.walk(tree)), calls_in(tree)
        self._results: dict[str, list[Result]] = {}  # by the name of a variable that holds one
        methods = (n for c in self._nodes if isinstance(c, ast.ClassDef) for n in calls_in(c))
        self.splits_for_itself = SPLITTER in map(callee, methods)
        self._flags = {_spelt(n.test) for n in self._nodes if isinstance(n, (ast.If, ast.IfExp))}
        comparisons = (node for node in self._nodes if isinstance(node, ast.Compare))
        self._compared = [(_spelt(node.left), node.comparators[0]) for node in comparisons]
        self.parts: dict[str, int] = {}  # the length of the tuple that a function returns
        functions = [node for node in self._nodes if isinstance(node, ast.FunctionDef)]
        self.returns_nothing = {function.name for function in functions}
        for node in self._nodes:
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call):
                self._note(node.targets[0], callee(node.value))
        for function in functions:
            for node in ast.walk(function):
                if isinstance(node, (ast.Return, ast.Yield)) and node.value:
                    self.returns_nothing.discard(function.name)
                    self._note(node.value, function.name)

    def _note(self, holder: ast.expr, function: str) -> None:
        held: list[tuple[int | None, ast.expr]] = [(None, holder)]
        if isinstance(holder, (ast.Tuple, ast.List)):
            self.parts[function] = len(holder.elts)
            held = list(enumerate(holder.elts))
        for part, variable in held:
            if name := getattr(variable, "id", None) or getattr(variable, "attr", None):
                self._results.setdefault(name, []).append(Result(function, part))

    def results_for(self, function: str, position: int, parameter: str) -> list[Result]:
        """The results that the source passes as this parameter, or gives its name to."""
        passed = self._passed(function, position, parameter)
        names = [*(each.id for each in passed if isinstance(each, ast.Name)), parameter]
        direct = [Result(callee(each)) for each in passed if isinstance(each, ast.Call)]
        named = [result for name in names for result in self._results.get(name, [])]
        alike = [
            Result(other)
            for other in self.graph.functions
            if _stems(parameter) and _stems(other)[: len(_stems(parameter))] == _stems(parameter)
            if other not in self.returns_nothing
        ]
        return list(dict.fromkeys(direct + named or alike))

    def constants_for(self, function: str, position: int, parameter: str) -> list[Spelt]:
        """What the source itself spells out for this parameter, such as a mode or an empty dict."""
        found = [(each, False) for each in self._passed(function, position, parameter)]
        if parameter in self._flags:
            found += [(ast.Constant(False), False), (ast.Constant(True), False)]
        for left, right in self._compared:
            if left == parameter or left.startswith(f"{parameter}["):
                found.append((right, left != parameter))
        spelt = (Spelt(ast.unparse(node), is_item) for node, is_item in found)
        return list(dict.fromkeys(each for each in spelt if re.fullmatch(_HARMLESS, each.text)))

    def _passed(self, function: str, position: int, parameter: str) -> list[ast.expr]:
        return [
            argument
            for call in self._calls
            if callee(call) == function
            for argument in (
                *call.args[position : position + 1],
                *(keyword.value for keyword in call.keywords if keyword.arg == parameter),
            )
        ]

    def may_return_a_classifier(self, name: str) -> bool:
        """That is a function, or an object of some class."""
        bodies = (line for each in self.graph.functions.get(name, ()) for line in each.body)
        nodes = [node for line in bodies for node in ast.walk(line)]
        returned = [node.value for node in nodes if isinstance(node, ast.Return)]
        makes = [callee(node) for node in nodes if isinstance(node, ast.Call)]
        return name not in self.returns_nothing and (
            not nodes
            or any(isinstance(node, ast.Lambda) for node in returned)
            or any(getattr(node, "id", "") in self.graph.functions for node in returned)
            or any(re.search(r"Bayes|NB|Classifier|Model|partial", each) for each in makes)
        )

    def comparisons(self) -> list[Comparison]:
        """Where it may choose between classes, as in `if score > best:`."""
        return [
            Comparison(self._file_name, node.lineno, ast.unparse(side))
            for node in self._nodes
            if isinstance(node, ast.Compare) and isinstance(node.ops[0], _ORDERINGS)
            for side in (node.left, node.comparators[0])
            if names_read(side) and all("log" in callee(call) for call in calls_in(side))
        ]

    def imported_from(self, pattern: str) -> set[str]:
        """The names under which it imports whatever has a dotted name that matches."""
        return {
            alias.asname or alias.name.partition(".")[0]
            for node in self._nodes
            if isinstance(node, (ast.Import, ast.ImportFrom))
            for alias in node.names
            if re.match(pattern, f"{getattr(node, 'module', '')}.{alias.name}".lstrip("."))
        }


def _stems(name: str) -> list[str]:
    return [word.rstrip("s")[:_STEM] for word in words(name).split() if word not in _VERBS]


def _spelt(node: ast.expr) -> str:
    return ast.unparse(node).removeprefix("self.")
