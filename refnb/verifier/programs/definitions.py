"""A file's definitions, imports and constants, without the script around them.

Nothing at the top level is run until something uses the name that it sets. So prints and plots
never run, and a missing import matters only to the code that needs it.
"""

from __future__ import annotations
import __future__

import ast
import builtins
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import FileFinder, ModuleSpec
from itertools import islice, takewhile, zip_longest
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from .script import parse, words

_HANDLES_DATA = re.compile(
    r"\b(open|input|read|load\w*|genfromtxt|fetch|download|urlopen|args|test split|shuffle)\b"
    r"|\bget\b(?! logger)"
)
_STOP_WORDS = re.compile(r"stop ?(word|list)")
# What a relative import is relative to: the file's folder, and then each one above it.
_PACKAGES = ("_top._parent._folder", "_top._parent", "_top")
PACKAGE = _PACKAGES[0]
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class Definitions:
    def __init__(self, tree: ast.Module, file_name: str) -> None:
        self._file_name = file_name
        self._star_imports: list[tuple[str, CodeType]] = []  # each with its module's name
        self.setters: dict[str, list[CodeType]] = {}  # by name, in the order to try them
        self.defined: dict[str, ast.FunctionDef | ast.ClassDef] = {}
        self.left_out: dict[str, int] = {}  # names that the script sets, and on which line
        statements = list(_top_level(tree.body))
        for statement in statements:
            if isinstance(statement, _DEFINITIONS):
                self.defined[statement.name] = statement
                # A notebook may add to a class by `class Model(Model)`.
                bases = map(ast.unparse, getattr(statement, "bases", ()))
                earlier = self.setters.get(statement.name, []) if statement.name in bases else []
                self.setters[statement.name] = [*earlier, self._compiled(statement)]
            elif isinstance(statement, (ast.Import, ast.ImportFrom)):
                self._add_imports(statement)
        self._shadowed = set(self.setters)  # built-in names that it has its own meaning for
        for statement in statements:
            if isinstance(statement, (ast.Assign, ast.AnnAssign)):
                self._add_assignment(statement)

    def _add_imports(self, statement: ast.Import | ast.ImportFrom) -> None:
        for alias in statement.names:
            alone = type(statement)(**{**dict(ast.iter_fields(statement)), "names": [alias]})
            code = self._compiled(ast.copy_location(alone, statement))
            if alias.name == "*":
                dots = "." * getattr(statement, "level", 0)
                self._star_imports.append((dots + (getattr(statement, "module", "") or ""), code))
            elif (name := alias.asname or alias.name.partition(".")[0]) not in self.defined:
                self.setters.setdefault(name, []).append(code)

    def _add_assignment(self, statement: ast.Assign | ast.AnnAssign) -> None:
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        names = [
            node.id
            for target in targets
            for node in ast.walk(target)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        ]
        nodes = list(ast.walk(statement))
        called = [ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)]
        used = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]
        is_script = any(name in self.left_out for name in used) or any(
            _HANDLES_DATA.search(words(name)) or isinstance(self.defined.get(name), ast.FunctionDef)
            for name in called
        )
        owner = targets[0].value if isinstance(targets[0], ast.Attribute) else None
        if owner and ast.unparse(owner) in self.defined and not is_script:  # `Model.fit = fit`
            self.setters[ast.unparse(owner)].append(self._compiled(statement))
        for name in names:
            if name in self.setters or name in self.left_out:
                continue  # later values are the script's doing
            if is_script and _STOP_WORDS.search(words(name)):  # refnb's cases have none
                self.setters[name] = [self._compiled(ast.parse(f"{name} = []").body[0])]
            elif is_script:
                self.left_out[name] = statement.lineno
            else:
                self.setters[name] = [self._compiled(statement)]

    def _compiled(self, statement: ast.stmt) -> CodeType:
        flags = __future__.annotations.compiler_flag  # so that an annotation imports nothing
        code: CodeType = compile(ast.Module([statement], []), self._file_name, "exec", flags)
        return code

    def from_a_star_import(self, name: str, package: str) -> object:
        """A neighbour's constants and imports are not taken until they are used."""
        for source, _ in reversed(self._star_imports):
            with suppress(ImportError, AttributeError):
                return getattr(import_module(source, package), name)
        raise KeyError(name)  # which Python turns into its usual NameError

    def install(self, module: ModuleType) -> ModuleType:
        """Let the module have these definitions, each when it is first asked for."""
        if sys.implementation.name != "cpython":  # others ignore a module's own built-ins
            raise ImportError("verifying a file needs CPython; pass its class to refnb.verify")
        fallback = _OnFirstUse(self, module)
        usual = {**vars(builtins), "open": _open_by_name}
        fallback.update({k: v for k, v in usual.items() if k not in self._shadowed})

        def attribute(name: str) -> object:
            if not name.startswith("__") and name not in fallback:
                with suppress(KeyError):
                    return fallback[name]
            raise AttributeError(f"{self._file_name} defines no {name}")

        public = [name for name in self.defined if not name.startswith("_")]
        vars(module).update(__builtins__=fallback, __getattr__=attribute, __all__=public)
        for _, code in self._star_imports:
            before = dict(vars(module))
            with suppress(Exception):
                exec(code, vars(module))
            for name in self.setters.keys() - before.keys():
                vars(module).pop(name, None)  # the file's own meaning wins
        return module


class _OnFirstUse(dict[str, object]):
    """A module's built-ins, which is where Python looks for a name that the module lacks."""

    def __init__(self, definitions: Definitions, module: ModuleType) -> None:
        self._definitions, self._globals = definitions, vars(module)
        self._under_way: set[str] = set()

    def __missing__(self, name: str) -> object:
        setters = self._definitions.setters.get(name)
        if not setters or name in self._under_way:
            if line := self._definitions.left_out.get(name):
                raise NameError(f"it uses {name}, which only the script sets, on line {line}")
            return self._definitions.from_a_star_import(name, self._globals["__package__"])
        errors = []
        self._under_way.add(name)
        for code in setters:  # all of them, as in `import os.path, os`, or a fallback import
            try:
                exec(code, self._globals)
            except Exception as error:
                errors.append(error)
        self._under_way.remove(name)
        if errors and name not in self._globals:
            raise errors[0]
        return self._globals[name]


def _open_by_name(file: str, *arguments: Any, **options: Any) -> Any:
    """A number that is wrongly given as a file's name must not close one of refnb's streams."""
    return open(os.fspath(file), *arguments, **options)


def _top_level(statements: Iterable[ast.AST]) -> Iterator[ast.stmt]:
    for statement in statements:
        if isinstance(statement, (ast.If, ast.Try, ast.ExceptHandler)):
            yield from _top_level(ast.iter_child_nodes(statement))
        elif isinstance(statement, ast.stmt):
            yield statement


class _NeighbourLoader(Loader):
    def __init__(self, _name: str, path: str) -> None:
        self._path = Path(path)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        Definitions(parse(self._path), self._path.name).install(module)


def import_neighbours_likewise(folder: Path) -> None:
    """Let a file import those beside it and in its project, leaving out their scripts too."""
    above = islice(folder.parents, len(_PACKAGES) - 1)
    # Anyone may have put a module in a folder such as /tmp.
    folders = [folder, *takewhile(lambda each: not each.stat().st_mode & stat.S_IWOTH, above)]
    for name, own in zip_longest(_PACKAGES, folders):
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [str(own)] if own else []
    installed = [Path(entry) for entry in sys.path if entry and Path(entry) not in folder.parents]

    def finder(entry: str) -> FileFinder:
        path = Path(entry)
        if not path.is_relative_to(folders[-1]) or any(map(path.is_relative_to, installed)):
            raise ImportError
        return FileFinder(entry, (_NeighbourLoader, [".py"]))

    sys.path_hooks.insert(0, finder)
    sys.path += map(str, folders)  # last, so that a classmate's random.py hides nothing
