"""The labels, column names and sizes that a program's source spells out for its own data."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations
from typing import TypeVar

from .call_graph import callee, calls_in
from .script import words

Item = TypeVar("Item")

_MOST = 8  # of each kind of thing; the rarer are no likely choice
_MOST_PAIRED = 5  # labels, of which every pair is tried
_LONGEST_NAME = 30
_WIDEST = 40  # columns; with more, a right program's product of floats may reach 0
_LABEL_COLUMN = r"\b(label|class|target|category|sentiment|outcome|play|spam|type|y)s?\b"
_TEXT_COLUMN = (
    r"\b(text|message|sms|review|tweet|content|email|body|doc\w*|sentence|token|word)s?\b"
)
_COMMON_LABELS = r"spam|ham|pos|neg|positive|negative|yes|no|true|false|fake|real|good|bad"
_OF_FRAMES = {"iloc", "loc", "columns", "groupby", "value_counts", "iterrows", "DataFrame", "drop"}
_OF_SPARSE = {"toarray", "todense", "tocsr", "tocsc", "getrow", "multiply", "indices", "nnz"}
_SEPARATORS = (",", "\t", "|", ";")
_TRUTH_VALUES = [("n", "y"), ("no", "yes"), ("No", "Yes"), ("N", "Y"), ("f", "t"), ("0", "1")]


class Literals:
    def __init__(self, tree: ast.AST) -> None:
        self._tree = tree
        # What its functions spell out counts for more than what its script does.
        functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
        self._nodes = [node for part in (*functions, tree) for node in ast.walk(part)]
        dotted = [node for node in self._nodes if isinstance(node, ast.Attribute)]
        attributes, called = {node.attr for node in dotted}, set(map(callee, calls_in(tree)))
        of_others = (node.attr for node in dotted if getattr(node.value, "id", "") != "self")
        self._dotted = [name for name in of_others if name not in called]
        named = " ".join(words(getattr(node, "id", "")) for node in self._nodes)
        self.uses_words = bool(re.search(r"word|token|\btexts?\b", named))
        self.uses_frames = not _OF_FRAMES.isdisjoint(attributes)
        split_at = (a for call in calls_in(tree) if callee(call) == "split" for a in call.args)
        separators = [s for a in split_at if (s := getattr(a, "value", None)) in _SEPARATORS]
        self.uses_lines, self.separators = bool(separators), _commonest([*separators, ",", " "])
        self.uses_sparse = not _OF_SPARSE.isdisjoint(attributes)

    @cached_property
    def labels(self) -> list[object]:
        """Single values that may be labels, such as spam."""
        compared = self._constants_in(ast.Compare)
        named = self._strings_in(ast.Compare, ast.Dict, ast.List, ast.Return, ast.Subscript)
        numbers = [n for n in compared if type(n) is int and n not in (0, 1)]
        others = [name for name in named if name not in self.column_names]
        return _commonest([*others, *numbers, *self._strings_for_its_functions()])

    @cached_property
    def label_sets(self) -> list[tuple[object, ...]]:
        """All of its labels, perhaps: ham and spam, or the three kinds of iris."""
        pairs = combinations(self.labels[:_MOST_PAIRED], 2)
        alike = [tuple(sorted(pair, key=str)) for pair in pairs if len(set(map(type, pair))) == 1]
        return list(dict.fromkeys([*alike, *self._lists, (-1, 1), (False, True)]))

    @cached_property
    def plain_labels(self) -> list[tuple[object, ...]]:
        """Two words that are often labels, or that it compares with one thing and returns."""
        found = [label for label in self.labels if re.fullmatch(_COMMON_LABELS, str(label).lower())]
        compared = list(self._strings_in(ast.Compare))
        returned = [word for word in self._strings_in(ast.Return, ast.IfExp) if word in compared]
        pairs = (each[:2] for each in (found, _commonest(returned)) if each[1:])
        return [tuple(sorted(pair, key=str)) for pair in pairs][:1]

    @cached_property
    def column_names(self) -> tuple[str, str]:
        """What it likeliest calls the column of labels, and that of texts."""
        keys = _commonest(self._strings_in(ast.Subscript), None)
        compared = (node.left for node in self._nodes if isinstance(node, ast.Compare))
        split_by = [getattr(getattr(each, "slice", None), "value", None) for each in compared]
        texts = [key for key in keys if re.search(_TEXT_COLUMN, words(key))]
        labels = [key for key in keys if re.search(_LABEL_COLUMN, words(key))]
        texts = [key for key in texts if key not in labels]
        labels += [key for key in _commonest(split_by) if key in keys and key not in texts]
        labels += [name for name in self._dotted if re.fullmatch(_LABEL_COLUMN, name.lower())]
        texts += [name for name in self._dotted if re.fullmatch(_TEXT_COLUMN, name.lower())]
        return (*labels, "label")[0], (*texts, "text")[0]

    @cached_property
    def keys(self) -> list[str]:
        """Any names that it may have for a column."""
        return _commonest([*self._strings_in(ast.Subscript, ast.arguments, ast.keyword)])

    @cached_property
    def column_sets(self) -> list[tuple[str, ...]]:
        """The columns of the table that it was written for. Its label's may be among them."""
        keys = tuple(dict.fromkeys(self._strings_in(ast.Subscript)))
        return [each for each in (*self._lists, keys) if 1 < len(each) <= _WIDEST]

    @cached_property
    def sizes(self) -> list[int]:
        """Numbers that may be those of its columns or classes."""
        numbers = self._constants_in(ast.Call, ast.Tuple, ast.Assign, ast.Slice, ast.BinOp)
        indexes = (n + 1 for n in self._constants_in(ast.Subscript) if type(n) is int)
        sizes = [n for n in numbers if type(n) is int] + [max(indexes, default=0)]
        sizes += [n - 1 for n in sizes[-1:]] + list(map(len, self._lists))
        return _commonest(n for n in sizes if 1 < n <= _WIDEST)

    @cached_property
    def truth_values(self) -> list[tuple[object, ...]]:
        """What it may have for 0 and 1."""
        spelt = set(self._strings_in(ast.Compare, ast.Dict, ast.Subscript, ast.List))
        return [pair for pair in _TRUTH_VALUES if spelt.intersection(pair)]

    @cached_property
    def _lists(self) -> list[tuple[str, ...]]:
        found = []
        for node in self._nodes:
            if isinstance(node, (ast.List, ast.Tuple, ast.Dict)):
                items = node.keys if isinstance(node, ast.Dict) else node.elts
                names = [each.value for each in items if isinstance(each, ast.Constant)]
                if 1 < len(set(filter(_is_a_name, names))) == len(items):
                    found.append(tuple(map(str, names)))
        return _commonest(found)

    def _constants_in(self, *kinds: type) -> Iterator[object]:
        for node in (node for node in self._nodes if isinstance(node, kinds)):
            children = ast.iter_child_nodes(node)
            yield from (child.value for child in children if isinstance(child, ast.Constant))

    def _strings_in(self, *kinds: type) -> Iterator[str]:
        return map(str, filter(_is_a_name, self._constants_in(*kinds)))

    def _strings_for_its_functions(self) -> Iterator[str]:
        own = {node.name for node in self._nodes if isinstance(node, ast.FunctionDef)}
        given = (a for call in calls_in(self._tree) if callee(call) in own for a in call.args)
        return map(str, filter(_is_a_name, (a.value for a in given if isinstance(a, ast.Constant))))


def _is_a_name(value: object) -> bool:
    return (
        isinstance(value, str) and 0 < len(value.strip()) <= _LONGEST_NAME and value != "__main__"
    )


def _commonest(items: Iterable[Item], most: int | None = _MOST) -> list[Item]:
    return [item for item, _ in Counter(items).most_common(most)]
