"""Plans that learn as the program's own script does.

An excerpt is the statements that lead from the data to an answer. It is found backwards from the
answer, and ends where a variable can be given refnb's rows in place of the script's own.
"""

from __future__ import annotations

import ast
import marshal
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Union

from . import names
from .bindings import Binder
from .call_graph import callee, calls_in, changed_in, names_read
from .calls import (
    EACH_CLASS,
    EXAMPLES,
    LABELS,
    QUERIES,
    ROWS,
    STAND_INS,
    TRAINING,
    Argument,
    Call,
    Excerpt,
    Plan,
    Source,
    Spelt,
)
from .hints import Hints
from .plans import is_helper, together_or_apart
from .session import OUTCOME
from .statements import DEFINITIONS, Script, Statement, flattened

_MOST_DRAFTS = 64  # excerpts that lead to one answer
_MOST_EXCERPTS = 4  # of those, the shortest
_MOST_VARIABLES = 16  # that may hold its answers
_LONGEST = 200  # statements in one
_SCRIPT = "script"


class Cut(NamedTuple):
    """A variable that is given something of refnb's."""

    variable: str
    source: Source


Step = Union[Cut, Statement]


class Excerpts:
    """`foreign` are the names of other people's classifiers, which prove nothing."""

    def __init__(
        self, tree: ast.Module, file_name: str, hints: Hints, foreign: Collection[str]
    ) -> None:
        self._tree, self._file_name, self._hints, self._foreign = tree, file_name, hints, foreign
        self._script = Script(hints.graph)

    def plans(self, binder: Binder) -> Iterator[Plan]:
        for before, block in self._scripts():
            places = list(self._script.places(block, before))
            sites = [
                (call, earlier)
                for node, earlier in places
                if not isinstance(node, (ast.For, ast.While, ast.If, ast.FunctionDef, ast.ClassDef))
                for call in calls_in(node)
            ]
            whole = [*before, *flattened(block)]
            if block is self._tree.body and not binder.maker:  # it need not call them itself
                sites += [(_call_of(name), whole) for name in binder.names]
            for name in names.ranked(binder.names, names.ANSWERS):
                if names.suggests(name, names.ANSWERS) and not is_helper(name, binder):
                    for call, earlier in islice((s for s in sites if callee(s[0]) == name), 2):
                        yield from self._asking(call, earlier, binder)
                        needed = self._script.reads(call)
                        for excerpt in self._excerpts(earlier, needed, call, binder, [QUERIES]):
                            yield from together_or_apart((excerpt,))
            yield from self._reading_a_variable(places, whole, binder)

    def _scripts(self) -> Iterator[tuple[list[ast.stmt], list[ast.stmt]]]:
        """The top level, and then each function as a script of its own, after the top level."""
        yield [], self._tree.body
        top_level = list(flattened(self._tree.body))
        for node in reversed(top_level):
            if isinstance(node, ast.FunctionDef):
                yield [*top_level, *_parameters(node, self._hints)], node.body

    def _asking(self, site: ast.Call, before: list[ast.stmt], binder: Binder) -> Iterator[Plan]:
        """The call as the script makes it, with the queries for one of its arguments."""
        is_method = isinstance(site.func, ast.Attribute)
        given = [*(("", each) for each in site.args), *((k.arg, k.value) for k in site.keywords)]
        if is_method != bool(binder.maker) or any(keyword is None for keyword, _ in given):
            return
        declared = [p.name for p in binder.parameters(callee(site))]

        def likelihood(place: int) -> int:
            keyword, value = given[place]
            is_test = any(names.role(name) == QUERIES for name in names_read(value))
            parameter = keyword or "".join(declared[place : place + 1])
            is_named = names.means(parameter, QUERIES) or names.means(parameter, ROWS)
            return 2 * int(is_test or _is_a_literal_row(value)) + int(is_named)

        for place in sorted(range(len(given)), key=likelihood, reverse=True)[:1]:
            arguments = tuple(
                Argument(QUERIES if position == place else Spelt(ast.unparse(value)), keyword or "")
                for position, (keyword, value) in enumerate(given)
            )
            others = [value for position, (_, value) in enumerate(given) if position != place]
            needed = self._script.reads(ast.Call(site.func, others, []))
            outcome = (
                site.func.value if isinstance(site.func, ast.Attribute) else ast.Constant(None)
            )
            for excerpt in self._excerpts(before, needed, outcome, binder):
                yield from together_or_apart((excerpt, Call(callee(site), arguments, binder.maker)))

    def _reading_a_variable(
        self,
        places: Sequence[tuple[ast.stmt, list[ast.stmt]]],
        whole: list[ast.stmt],
        binder: Binder,
    ) -> Iterator[Plan]:
        """For a script that answers the queries itself, and leaves its answers in a variable."""
        last: dict[str, list[ast.stmt]] = {}
        for node, earlier in places:
            statement = self._script.statement(node)
            is_own_result = isinstance(node, ast.Assign) and any(
                callee(call) in binder.names for call in calls_in(node)
            )
            for variable in sorted(statement.sets | statement.changes):
                is_named = names.suggests(variable, names.ANSWER_VARIABLES[:1]) or (
                    isinstance(node, ast.For) and variable in changed_in(node)
                )
                is_latest = node in whole or variable not in last  # a loop's last turn, if any
                if (is_named or is_own_result) and is_latest and variable not in binder.names:
                    last.pop(variable, None)
                    last[variable] = [*earlier, node]
        by_variable = (
            self._excerpts(last[v], frozenset([v]), ast.Name(v, ast.Load()), binder, [QUERIES])
            for v in names.ranked(reversed(list(last)), names.ANSWER_VARIABLES)[:_MOST_VARIABLES]
        )
        for calls in islice(filter(None, by_variable), _MOST_EXCERPTS):
            yield from (plan for call in calls for plan in together_or_apart((call,)))

    def _excerpts(
        self,
        before: list[ast.stmt],
        needed: frozenset[str],
        outcome: ast.expr,
        binder: Binder,
        also_given: Sequence[Source] = (),
    ) -> list[Call]:
        own = [n for n in before if not (isinstance(n, DEFINITIONS) and n.col_offset == 0)]
        statements = list(map(self._script.statement, own))
        found = []
        for steps in islice(_leading_to(needed, statements, _LONGEST), _MOST_DRAFTS):
            read = needed.union(*(step.reads for step in steps if isinstance(step, Statement)))
            is_own = read.isdisjoint(self._foreign) and (not binder.maker or binder.maker in read)
            steps = _with_rows_apart(steps if also_given else _without_queries(steps))
            sources = {step.source for step in steps if isinstance(step, Cut)}
            is_own = is_own and any(isinstance(step, Statement) for step in steps)
            if is_own and any(sources.issuperset([*data, *also_given]) for data in TRAINING):
                found.append(steps)
        shortest = sorted(found, key=_doubts)[:_MOST_EXCERPTS]
        return [self._call(steps, outcome, binder.maker or _SCRIPT) for steps in shortest]

    def _call(self, steps: Sequence[Step], outcome: ast.expr, name: str) -> Call:
        sources = dict.fromkeys(step.source for step in steps if isinstance(step, Cut))
        holders = {source: f"refnb_given_{place}" for place, source in enumerate(sources)}
        body = [
            ast.parse(f"{step.variable} = refnb_copy({holders[step.source]})").body[0]
            if isinstance(step, Cut)
            else step.node
            for step in steps
        ]
        body.insert(0, ast.parse("from copy import deepcopy as refnb_copy").body[0])
        body += ast.parse(f"{OUTCOME} = {ast.unparse(outcome)}").body
        try:
            code = compile(ast.Module(body, []), self._file_name, "exec")
        except SyntaxError as error:  # such as a `return`, which only a function may have
            code = compile(f"raise NameError({error.msg!r})", self._file_name, "exec")
        lines = [step.node.lineno for step in steps if isinstance(step, Statement)] or [0]
        excerpt = Excerpt(marshal.dumps(code), f"from line {min(lines)} to {max(lines)}")
        arguments = (Argument(source, holder, is_global=True) for source, holder in holders.items())
        return Call(name, tuple(arguments), excerpt=excerpt)


def _leading_to(
    needed: frozenset[str], before: Sequence[Statement], room: int
) -> Iterator[list[Step]]:
    """Each way to give these variables their values: from the latest cuts, to the earliest."""
    touching = (p for p, s in enumerate(before) if not needed.isdisjoint(s.sets | s.changes))
    position = max(touching, default=None)
    if position is None or not room:
        yield []
        return
    statement, earlier = before[position], before[:position]
    touched = sorted(needed & (statement.sets | statement.changes))
    if cuts := _cuts(statement, touched):
        for steps in _leading_to(needed.difference(touched), earlier, room - 1):
            yield [*steps, *cuts]
    if not statement.brings_data:
        for steps in _leading_to(needed - statement.sets | statement.reads, earlier, room - 1):
            yield [*steps, statement]


def _meant(variable: str) -> Source:
    """What is loaded is the data, unless its name says otherwise."""
    others = (source for source in names.extras(variable) if source != EACH_CLASS)
    return names.role(variable) or next(others, EXAMPLES)


def _cuts(statement: Statement, variables: Sequence[str]) -> list[Cut]:
    if statement.brings_data:
        return [Cut(variable, _meant(variable)) for variable in variables]
    roles = [names.role(variable) for variable in variables]
    is_distinct = any(
        callee(call) in ("unique", "set", "keys") for call in calls_in(statement.node)
    )
    if not statement.sets.issuperset(variables) or is_distinct:
        return []
    is_literal = not statement.reads - {"np"} and any(
        isinstance(each, (ast.List, ast.Dict)) for each in ast.walk(statement.node)
    )
    is_empty = is_literal and not any(isinstance(n, ast.Constant) for n in ast.walk(statement.node))
    if is_empty:
        return []
    roles = [role or (QUERIES if is_literal else None) for role in roles]
    return [Cut(v, role) for v, role in zip(variables, roles) if role and all(roles)]


def _doubts(steps: list[Step]) -> tuple[int, ...]:
    """It is likeliest to be right if it is given the data in one form, once, and late."""
    sources = [step.source for step in steps if isinstance(step, Cut)]
    forms = sum(not set(data).isdisjoint(sources) for data in TRAINING)
    return forms, len(sources) - len(set(sources)), len(steps)


def _without_queries(steps: list[Step]) -> list[Step]:
    """What only learns is given its own rows to test on."""
    swaps: dict[Source, Source] = {QUERIES: EXAMPLES, STAND_INS: LABELS}
    if any(isinstance(step, Cut) and step.source == ROWS for step in steps):
        swaps[QUERIES] = ROWS
    return [
        s._replace(source=swaps.get(s.source, s.source)) if isinstance(s, Cut) else s for s in steps
    ]


def _with_rows_apart(steps: list[Step]) -> list[Step]:
    """Data that has labels beside it has none in it."""
    sources = {step.source for step in steps if isinstance(step, Cut)}
    if LABELS not in sources or ROWS in sources:
        return steps
    return [
        Cut(step.variable, ROWS) if isinstance(step, Cut) and step.source == EXAMPLES else step
        for step in steps
    ]


def _parameters(function: ast.FunctionDef, hints: Hints) -> Iterator[ast.stmt]:
    """As statements: each has its default or what the script gives it, or is read from outside."""
    declared, defaults = function.args.args, list(map(ast.unparse, function.args.defaults))
    defaults[:0] = [""] * (len(declared) - len(defaults))
    for place, (parameter, default) in enumerate(zip(declared, defaults)):
        given = (
            []
            if names.role(parameter.arg)
            else hints.constants_for(function.name, place, parameter.arg)
        )
        value = default or next((each.text for each in given), "input()")
        yield ast.increment_lineno(
            ast.parse(f"{parameter.arg} = {value}"), function.lineno - 1
        ).body[0]


def _is_a_literal_row(value: ast.expr) -> bool:
    return not names_read(value) and not isinstance(getattr(value, "value", ""), (int, float))


def _call_of(name: str) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), [ast.Constant(None)], [])
