"""n, Σx and Σx² of a list of numbers, with no rounding at all.

Finding a float's shortest spelling takes four times as long as all the rest. So unless numbers
are to be read `as_written`, a float of ordinary size counts at its binary value, which is a
whole number of steps on a fine grid. The two readings differ by less than 4e-12. Which one a
number gets depends on that number alone, so forgetting it takes away just what it added.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import compress
from operator import mul, not_
from typing import Any

from .. import limits
from ..rationals import UNROUNDED, Rational, divide, is_missing, nearest_float, rational
from ..rationals import as_written as read_written

STEPS = 2**80  # grid steps per unit
_SCALE = float(STEPS)
LARGE = 2.0**16  # past this, half a float's last place could show in a probability
_LARGE = LARGE * _SCALE

Sums = tuple[Rational, Rational, Rational]


def read_number(cell: Any, as_written: bool) -> Rational:
    if not as_written:
        steps = nearest_float(cell) * _SCALE
        if -_LARGE < steps < _LARGE and steps.is_integer():
            return divide(int(steps), STEPS)
    return rational(cell)


def power_sums(cells: Sequence[Any], weights: Sequence[int] | None, as_written: bool) -> Sums:
    if as_written:
        return _written_sums(cells, weights)
    steps = _in_steps(cells)
    if math.hypot(*steps) < _LARGE and all(map(float.is_integer, steps)):
        return _grid_sums(steps, weights)
    on_grid = [-_LARGE < step < _LARGE and step.is_integer() for step in steps]
    off_grid = list(map(not_, on_grid))
    near = _grid_sums(list(compress(steps, on_grid)), _kept(weights, on_grid))
    far = _written_sums(list(compress(cells, off_grid)), _kept(weights, off_grid))
    return near[0] + far[0], near[1] + far[1], near[2] + far[2]


def _in_steps(cells: Sequence[Any]) -> list[float]:
    return [_SCALE * (cell if type(cell) is float else _as_float(cell)) for cell in cells]


def _as_float(cell: Any) -> float:
    return cell if type(cell) is int and abs(cell) < STEPS else nearest_float(cell)


def _grid_sums(steps: list[float], weights: Sequence[int] | None) -> Sums:
    n, total, squares = _sums(list(map(float.__trunc__, steps)), weights)
    return n, divide(total, STEPS), divide(squares, STEPS**2)


def _written_sums(cells: Sequence[Any], weights: Sequence[int] | None) -> Sums:
    present = [type(cell) is str or not is_missing(cell) for cell in cells]
    numbers = _read_all(list(compress(cells, present)))
    with localcontext(UNROUNDED):
        n, total, squares = _sums(numbers, _kept(weights, present))
    return n, divide(*total.as_integer_ratio()), divide(*squares.as_integer_ratio())


def _read_all(cells: list[Any]) -> list[Any]:
    """Decimals or ints where possible, which add far faster than Fractions."""
    kinds = set(map(type, cells))
    if cells and kinds <= {str, float}:
        texts = list(map(str, cells)) if float in kinds else cells
        try:
            decimals = list(map(Decimal, texts)) if max(map(len, texts)) <= limits.DIGITS else []
        except ArithmeticError:
            decimals = []
        if (
            decimals
            and all(map(Decimal.is_finite, decimals))
            and max(map(abs, set(map(Decimal.adjusted, decimals)))) <= limits.EXPONENT
        ):
            return decimals
    numbers: list[Any] = list(map(read_written, cells))
    return list(map(Fraction, numbers)) if Fraction in map(type, numbers) else numbers


def _sums(numbers: list[Any], weights: Sequence[int] | None) -> tuple[int, Any, Any]:
    weighted = numbers if weights is None else list(map(mul, numbers, weights))
    n = len(numbers) if weights is None else sum(weights)
    return n, sum(weighted), sum(map(mul, weighted, numbers))


def _kept(weights: Sequence[int] | None, keep: list[bool]) -> list[int] | None:
    return None if weights is None else list(compress(weights, keep))
