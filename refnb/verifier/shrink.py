"""Smaller forms of a failing case, to be tried all at once, since each run of a program is dear."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any

from .cases import Case

_TRIES = 40


def size(case: Case) -> tuple[int, int]:
    return len(case.rows), sum(map(len, case.rows + case.queries))


def smaller_cases(case: Case, query: int, name: str) -> list[Case]:
    """Smallest first. Each keeps the failing query, and the last keeps those before it too."""
    found = {repr(c[1:]): c for c in _subsets(case._replace(queries=[case.queries[query]]))}
    ordered = [*sorted(found.values(), key=size), case._replace(queries=case.queries[: query + 1])]
    return [c._replace(name=f"{case.model}/{name}-{n}") for n, c in enumerate(ordered)]


def _subsets(case: Case) -> Iterator[Case]:
    random = Random(case.name).random
    yield case
    is_table = not case.model.endswith("tokens")
    width = len(case.rows[0])
    tries = _TRIES if size(case)[1] < 1_000 else 4
    for attempt in range(tries):
        rows = sorted(
            sorted(range(len(case.rows)), key=lambda _: random())[: 3 + attempt * 6 // tries]
        )
        kept = width if attempt % 2 or width > 100 else 1 + int(random() * width)
        columns = sorted(sorted(range(width), key=lambda _: random())[:kept])

        def narrow(row: Any, columns: list[int] = columns) -> list[Any]:
            return [row[i] for i in columns] if is_table else list(row)

        smaller = case._replace(
            rows=[narrow(case.rows[i]) for i in rows],
            labels=[case.labels[i] for i in rows],
            queries=[narrow(case.queries[0])],
            kinds=narrow(case.kinds) if case.kinds else (),
        )
        if _is_fair(smaller):
            yield smaller


def _is_fair(case: Case) -> bool:
    """Shrinking must not bring in a hardship of its own, such as an unseen value."""
    if len(set(case.labels)) < 2:
        return False
    if case.model.endswith("tokens"):
        return case.degenerate or set(case.queries[0]) <= {
            word for row in case.rows for word in row
        }
    for kind, asked, cells in zip(
        case.kinds or [case.model] * len(case.queries[0]), case.queries[0], zip(*case.rows)
    ):
        by_class = [
            {c for c, its in zip(cells, case.labels) if its == label} - {None}
            for label in set(case.labels)
        ]
        if not all(by_class):
            return False
        if kind == "gaussian" and min(map(len, by_class)) < 2 and not case.degenerate:
            return False
        if kind == "categorical" and asked not in cells and not case.degenerate:
            return False
        if kind not in ("gaussian", "categorical") and not any(cells):
            return False
    return case.model not in ("multinomial", "complement") or all(
        map(any, case.rows + case.queries)
    )
