"""How far an answer may lie from the right one. This is the only place that says.

Two things move a number: the program's floats, and the digits that it wrote. So an answer stands
for an interval around each class's log score. Scores fit it if one shift, shared by the classes,
puts each within its own interval, widened by its own rounding. A class that is far behind has a
large log and a wide interval, and that excuses nothing between the others.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal

from .answers import DECIMALS, LOG_SCORES, PROBABILITIES, Answer, Digits

SINGLE, DOUBLE = 2.0**-23, 2.0**-52  # the relative spacing of float32 and float64

Bounds = list[tuple[float, float]]  # for each class, the least and the most that its log may be

_STEPS_IN_A_FACTOR = 16  # roundings between the counts and one log: sums, a quotient, a square…
_NOTHING_FITS = (math.inf, -math.inf)
AS_GOOD_AS_ZERO = -999  # a log. No float is so small, and programs write -1000 or -1e9 for ln 0


def rounding(size: float, terms: float, unit: float) -> float:
    """How far floats can move a class's sum of `terms` logs, whose magnitudes sum to `size`.

    Each addition may move the sum by `unit` of its size, and so may each step within a factor.
    A factor near 1 has a log near 0, but its rounding still moves that log by `unit`.
    """
    return unit * (terms + _STEPS_IN_A_FACTOR) * (size + 4)


def bounds(answer: Answer, classes: Sequence[str], digits: Digits, unit: float) -> Bounds:
    """What the answer's numbers, or else its label, say of each class's log score.

    >>> bounds(Answer(label="b"), ["a", "b"], Digits(0, 0), DOUBLE)
    [(-inf, 0.0), (0.0, 0.0)]
    """
    if answer.is_broken or not answer.numbers.keys() <= set(classes):
        return [_NOTHING_FITS] * len(classes)
    if not answer.numbers:
        return label_bounds(answer.label, classes)
    if answer.kind == PROBABILITIES:
        shares = _narrowed(share_bounds(answer, classes, digits, unit), unit)
        return [(_ln(low), _ln(high)) if high >= 0 else _NOTHING_FITS for low, high in shares]
    known = {name: _log_bounds(n, answer.kind, digits) for name, n in answer.numbers.items()}
    return [known.get(name, (-math.inf, math.inf)) for name in classes]


def label_bounds(label: str | None, classes: Sequence[str]) -> Bounds:
    """No class scores more than the one that was chosen."""
    if label not in classes:
        return [_NOTHING_FITS] * len(classes)
    return [(0.0 if name == label else -math.inf, 0.0) for name in classes]


def share_bounds(answer: Answer, classes: Sequence[str], digits: Digits, unit: float) -> Bounds:
    """The least and the most that each probability may be. Classes left out share what is left.

    A probability may have been taken from 1, so it may be out by `unit` however small it is.
    """
    known = {}
    for name, number in answer.numbers.items():
        low, high = _as_written(number, digits)
        known[name] = float(low) - unit, float(high) + unit
    left_out = len(classes) - len(known)
    least = 1 - sum(high for _, high in known.values()) if left_out == 1 else 0
    most = 1 - sum(low for low, _ in known.values())
    return [known.get(name, (least, most)) for name in classes]


def _narrowed(shares: Bounds, unit: float) -> Bounds:
    """Probabilities that can sum to 1 also bound each other: 0.72 and 0.28 were not both cut."""
    slack = rounding(0, len(shares), unit)
    room_up = 1 - sum(low for low, _ in shares) + slack
    room_down = sum(high for _, high in shares) - 1 + slack
    if min(room_up, room_down) < 0:
        return shares
    return [(max(low, high - room_down), min(high, low + room_up)) for low, high in shares]


def sums_to_one(answer: Answer, digits: Digits, unit: float) -> bool:
    """Whether the probabilities of all the classes could, if each was moved by up to `unit`."""
    if answer.kind != PROBABILITIES or answer.is_broken:
        return True
    shares = share_bounds(answer, list(answer.numbers), digits, unit)
    slack = rounding(0, len(shares), unit)
    return sum(low for low, _ in shares) - slack <= 1 <= sum(high for _, high in shares) + slack


def misfit(limits: Bounds, logs: Sequence[float], errors: Sequence[float]) -> float:
    """How far two classes' logs would have to move to fit; 0 if they fit already.

    >>> misfit([(-1, -1), (-3, -3)], logs=[-11, -12.5], errors=[0, 0])
    0.5
    """
    least, most = -math.inf, math.inf  # the shift
    for (low, high), log, error in zip(limits, logs, errors):
        if log == -math.inf:
            if low > AS_GOOD_AS_ZERO:
                return math.inf
        elif math.isfinite(log) and high > -math.inf:
            least, most = max(least, low - log - error), min(most, high - log + error)
        else:
            return math.inf
    return max(least - most, 0.0)


def _as_written(number: Decimal, digits: Digits) -> tuple[Decimal, Decimal]:
    """The numbers that would be written so, with their last digits either rounded or cut."""
    if number.is_infinite():
        return number, number
    place = digits.last_place(number)
    half, whole = Decimal(5).scaleb(place - 1, DECIMALS), Decimal(1).scaleb(place, DECIMALS)
    below, above = (whole, half) if number.is_signed() and number else (half, whole)
    return DECIMALS.subtract(number, below), DECIMALS.add(number, above)


def _log_bounds(number: Decimal, kind: str, digits: Digits) -> tuple[float, float]:
    low, high = _as_written(number, digits)
    if kind == LOG_SCORES:
        return float(low), float(high)
    return (_decimal_ln(low), _decimal_ln(high)) if high > 0 else _NOTHING_FITS


def _ln(number: float) -> float:
    return math.log(number) if number > 0 else -math.inf


def _decimal_ln(number: Decimal) -> float:
    """An exact program's joint may be too small for a float."""
    if number <= 0:
        return -math.inf
    power = number.adjusted()
    return math.log(number.scaleb(-power, DECIMALS)) + power * math.log(10)
