"""Which of a program's functions call which, and what else they touch."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator

from .script import words

_LOADS = re.compile(
    r"\b(open|input|read\w*|load\w*|genfromtxt|fetch\w*|download|urlopen|urlretrieve|listdir"
    r"|connect|execute|system)\b"
)
_REACHES_OUT = {"requests", "urllib", "socket", "subprocess"}
_CHANGERS = {"append", "extend", "insert", "add", "update", "setdefault", "remove", "pop", "sort"}


class CallGraph:
    """Functions are known by their bare names, so methods of the same name count as one."""

    def __init__(self, tree: ast.AST) -> None:
        self.functions: dict[str, list[ast.FunctionDef]] = {}  # a class stands for its __init__
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                self.functions.setdefault(node.name, []).append(node)
            elif isinstance(node, ast.ClassDef):
                methods = (each for each in node.body if isinstance(each, ast.FunctionDef))
                self.functions[node.name] = [each for each in methods if each.name == "__init__"]
        self._uses = {
            name: list(dict.fromkeys(used for each in its for used in names_used(each)))
            for name, its in self.functions.items()
        }

    def callers(self, name: str) -> list[str]:
        return [caller for caller, used in self._uses.items() if name in used and caller != name]

    def takes_nothing(self, name: str) -> bool:
        return not any(a.arg != "self" for each in self.functions[name] for a in each.args.args)

    def reached(self, names: Iterable[str]) -> list[ast.FunctionDef]:
        """These functions, and all that they call."""
        reached = list(dict.fromkeys(names))
        for name in reached:
            reached += [used for used in self._uses.get(name, ()) if used not in reached]
        return [function for name in reached for function in self.functions.get(name, ())]

    def libraries_called(self, *nodes: ast.AST) -> set[str]:
        """The functions that are not its own, and that these lead to."""
        own = self.reached(name for node in nodes for name in names_used(node))
        called = {callee(call) for node in (*nodes, *own) for call in calls_in(node)}
        return called - self.functions.keys()

    def takes_logs(self, names: Iterable[str]) -> bool:
        functions = self.reached(names)
        is_unknown = not functions
        return is_unknown or any("log" in name for name in self.libraries_called(*functions))

    def loads(self, *nodes: ast.AST) -> bool:
        """Whether they read a file, the network or the keyboard."""
        own = self.reached(name for node in nodes for name in names_used(node))
        if any(_REACHES_OUT.intersection(names_read(node)) for node in (*nodes, *own)):
            return True
        return any(_LOADS.search(words(name)) for name in self.libraries_called(*nodes))

    def globals_read(self, names: Iterable[str]) -> list[str]:
        """By these functions, or by any that they call."""
        read = (name for function in self.reached(names) for name in free_names(function))
        return list(dict.fromkeys(read))

    def globals_changed(self, names: Iterable[str]) -> set[str]:
        found: set[str] = set()
        for function in self.reached(names):
            found |= _declared_global(function) | (changed_in(function) & {*free_names(function)})
        return found


def callee(call: ast.Call) -> str:
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


def calls_in(node: ast.AST) -> list[ast.Call]:
    return [each for each in ast.walk(node) if isinstance(each, ast.Call)]


def names_used(node: ast.AST) -> list[str]:
    """What it calls, and what it passes on to be called, as in `map(classify, rows)`."""
    calls, own = calls_in(node), names_set(node)
    passed = (each.id for call in calls for each in call.args if isinstance(each, ast.Name))
    return [*map(callee, calls), *(name for name in passed if name not in own)]


def names_read(node: ast.AST) -> list[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return [each.id for each in names if isinstance(each.ctx, ast.Load)]


def names_set(node: ast.AST) -> set[str]:
    """Parameters and the variables of loops included."""
    nodes = list(ast.walk(node))
    names = (each for each in nodes if isinstance(each, ast.Name))
    stored = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    return stored | {each.arg for each in nodes if isinstance(each, ast.arg)}


def free_names(function: ast.AST) -> list[str]:
    own = names_set(function) - _declared_global(function)
    return [name for name in names_read(function) if name not in own]


def changed_in(node: ast.AST) -> set[str]:
    """The variables whose contents it changes, as in `counts[word] += 1` or `rows.append(row)`."""
    return {name for part in _changed_parts(node) if (name := root(part))}


def _changed_parts(node: ast.AST) -> Iterator[ast.expr]:
    for each in ast.walk(node):
        if isinstance(each, (ast.Subscript, ast.Attribute)) and not isinstance(each.ctx, ast.Load):
            yield each
        elif isinstance(each, ast.AugAssign):
            yield each.target
        elif isinstance(each, ast.Call) and isinstance(each.func, ast.Attribute):
            is_in_place = any(keyword.arg == "inplace" for keyword in each.keywords)
            if is_in_place or each.func.attr in _CHANGERS or each.func.attr.startswith("fit"):
                yield each.func


def root(node: ast.expr) -> str:
    """The variable that an expression such as `a.b[c]` starts from."""
    while isinstance(node, (ast.Subscript, ast.Attribute, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _declared_global(function: ast.AST) -> set[str]:
    declarations = (each for each in ast.walk(function) if isinstance(each, ast.Global))
    return {name for each in declarations for name in each.names}
