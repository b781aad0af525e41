"""Recipes, whose steps are decided only when some row's arithmetic reaches them."""

from __future__ import annotations

from typing import Any, Callable, Generic, TypeVar

from .catalogue import STEPS, mistake_in

Result = TypeVar("Result")


class Undecided(Exception):  # noqa: N818 (a signal, not an error)
    """Its argument is the step that the recipe must choose before the work can go on."""


class Recipe(dict[str, Any]):
    def __missing__(self, step: str) -> Any:
        raise Undecided(step)

    def choosing(self, step: str, choice: Any) -> Recipe:
        recipe = Recipe(self)
        recipe[step] = choice
        return recipe

    def completed(self) -> Recipe:
        """With refnb's choice at each undecided step."""
        return Recipe({**{step: choices[0] for step, choices in STEPS.items()}, **self})

    def mistakes(self) -> list[str]:
        return sorted(filter(None, map(mistake_in, self.values())))

    def mended(self, *mistakes: str) -> Recipe:
        """Without the named mistakes."""
        return Recipe({s: STEPS[s][0] if mistake_in(c) in mistakes else c for s, c in self.items()})


class Watched(Recipe):
    """Holds just the choices that have been read, in the order of reading."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe

    def __missing__(self, step: str) -> Any:
        choice = self[step] = self.recipe[step]
        return choice


class Memo(Generic[Result]):
    """A function of a recipe, remembered by only those choices that it read."""

    __slots__ = ("_function", "_tree")

    def __init__(self, function: Callable[[Recipe], Result]) -> None:
        self._function = function
        self._tree: dict[Any, Any] = {}  # choice -> (next step, subtree), or (None, result)

    def __call__(self, recipe: Recipe) -> Result:
        node = self._tree.get(None)
        while node and node[0]:
            node = node[1].get(recipe[node[0]])
        if node:
            return node[1]  # type: ignore[no-any-return]
        watched = Watched(recipe)
        result = self._function(watched)
        tree, key = self._tree, None
        for step, choice in watched.items():
            tree, key = tree.setdefault(key, (step, {}))[1], choice
        tree[key] = None, result
        return result
