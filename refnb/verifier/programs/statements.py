"""A script as a list of statements, each with the variables that it reads and changes."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from . import names
from .call_graph import (
    CallGraph,
    callee,
    calls_in,
    changed_in,
    free_names,
    names_read,
    names_set,
    names_used,
    root,
)
from .script import words

_DRAWS = re.compile(r"test split|shuffle|sample|choice|rand|permutation|fold")
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_SIMPLE = (ast.Assign, ast.AnnAssign)


class Statement(NamedTuple):
    node: ast.stmt
    reads: frozenset[str]
    sets: frozenset[str]  # afresh, so that their earlier values do not matter
    changes: frozenset[str]
    brings_data: bool  # it loads some, or splits some off: refnb's own must take its place


class Script:
    def __init__(self, graph: CallGraph) -> None:
        self._graph = graph
        self._known: dict[ast.stmt, Statement] = {}

    def places(
        self, block: Sequence[ast.stmt], before: Sequence[ast.stmt] = ()
    ) -> Iterator[tuple[ast.stmt, list[ast.stmt]]]:
        """Each statement at any depth, with those that lead up to it in a loop's first turn."""
        earlier = list(before)
        for node in flattened(block):
            yield node, list(earlier)
            if isinstance(node, (ast.For, ast.While, ast.If)):
                yield from self.places(node.body, [*earlier, *_first_turn(node)])
                yield from self.places(node.orelse, earlier)
            earlier.append(node)

    def statement(self, node: ast.stmt) -> Statement:
        if node not in self._known:
            self._known[node] = self._statement(node)
        return self._known[node]

    def reads(self, node: ast.AST) -> frozenset[str]:
        """Those that the program's own functions read for it too."""
        return frozenset([*_read_from_outside(node), *self._graph.globals_read(names_used(node))])

    def _statement(self, node: ast.stmt) -> Statement:
        if isinstance(node, DEFINITIONS):
            imported = getattr(node, "names", [node])
            own = [
                getattr(each, "asname", None) or each.name.partition(".")[0] for each in imported
            ]
            return Statement(node, frozenset(free_names(node)), frozenset(own), frozenset(), False)
        node = self._without_show(node)
        stored = _stored(node)
        sets = stored if isinstance(node, _SIMPLE) else set()
        changes = (stored - sets) | self._changes(node)
        draws = any(_DRAWS.search(words(name)) for name in self._graph.libraries_called(node))
        brings_data = draws or self._graph.loads(node) or _splits(node, sets)
        reads = self.reads(node) | (changes - stored)
        return Statement(node, reads, frozenset(sets), frozenset(changes), brings_data)

    def _changes(self, node: ast.stmt) -> set[str]:
        """The program's own functions may change the object, or what a bare call passes them."""
        changed = changed_in(node)
        bare = [each.value for each in ast.walk(node) if isinstance(each, ast.Expr)]
        for call in calls_in(node):
            name = callee(call)
            only_looks = names.suggests(name, [*names.FINAL_ANSWERS[:2], *names.MEASURES])
            if name in self._graph.functions and not (only_looks or names.is_script(name)):
                changed |= self._graph.globals_changed([name])
                if isinstance(call.func, ast.Attribute):
                    changed.add(root(call.func))
                elif call in bare:
                    changed.update(map(root, call.args))
        return changed - {""}

    def _without_show(self, node: ast.stmt) -> ast.stmt:
        """A loop without its prints and plots."""
        if not isinstance(node, (ast.For, ast.While, ast.If)):
            return node

        def kept(block: Iterable[ast.stmt]) -> list[ast.stmt]:
            needed = (n for n in block if not isinstance(n, ast.Expr) or self._changes(n))
            return list(map(self._without_show, needed))

        body = kept(node.body) or [ast.copy_location(ast.Pass(), node)]
        fields = {**dict(ast.iter_fields(node)), "body": body, "orelse": kept(node.orelse)}
        return ast.copy_location(type(node)(**fields), node)


def flattened(block: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """With the blocks that are always run taken out of their `with`, `try` or `if __name__`."""
    for node in block:
        if isinstance(node, ast.With):
            named = [(i.optional_vars, i.context_expr) for i in node.items if i.optional_vars]
            yield from (_assignment(target, value, node) for target, value in named)
        if isinstance(node, (ast.With, ast.Try)) or (
            isinstance(node, ast.If) and "__name__" in names_read(node.test)
        ):
            yield from flattened(node.body)
        else:
            yield node


def _read_from_outside(node: ast.AST) -> list[str]:
    """The variables that it reads, but for those of its own loops and lambdas."""
    loops = (each for each in ast.walk(node) if isinstance(each, (ast.For, ast.comprehension)))
    own = {name for loop in loops for name in names_set(loop.target)}
    own |= {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    if isinstance(node, (ast.For, ast.While)):  # and those that each turn sets first
        for position, each in enumerate(node.body):
            read = {name for earlier in node.body[: position + 1] for name in names_read(earlier)}
            own |= _stored(each) - read if isinstance(each, _SIMPLE) else set()
    return [name for name in names_read(node) if name not in own]


def _stored(node: ast.stmt) -> set[str]:
    assignments = (each for each in ast.walk(node) if isinstance(each, _SIMPLE))
    targets = (t for each in assignments for t in _targets(each))
    return {name for target in targets for name in names_set(target)}


def _targets(node: ast.Assign | ast.AnnAssign) -> Sequence[ast.expr]:
    return node.targets if isinstance(node, ast.Assign) else [node.target]


def _splits(node: ast.stmt, sets: Iterable[str]) -> bool:
    """As in `train = rows[:100]`."""

    def any_part(variables: Iterable[str]) -> bool:
        return any(names.role(v) and names.suggests(v, ["train", *names.TESTS]) for v in variables)

    takes_part = any(isinstance(each, ast.Subscript) for each in ast.walk(node))
    return takes_part and any_part(sets) and not any_part(names_read(node))


def _first_turn(node: ast.stmt) -> list[ast.stmt]:
    if not isinstance(node, ast.For):
        return []
    first = ast.parse(f"next(iter({ast.unparse(node.iter)}))", mode="eval").body
    return [_assignment(node.target, first, node)]


def _assignment(target: ast.expr, value: ast.expr, place: ast.stmt) -> ast.stmt:
    return ast.fix_missing_locations(ast.copy_location(ast.Assign([target], value), place))
