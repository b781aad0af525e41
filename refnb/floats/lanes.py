"""Every class's log in one integer, so that scoring a row is a single `sum`.

Each class has a lane of 128 bits, holding -ln(factor) in steps of 2^-64. Integer sums are exact,
so the order of columns and words cannot change a score.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from struct import Struct
from typing import Any, Callable

MOST_TERMS = 2**22  # a sum of this many cannot pass for a zero, or spill into the next lane

_UNIT = 2.0**64
_STEP = -1 / _UNIT
_ZERO = 2**100  # stands for -ln 0
_LANE = 2**128 - 1
_CLEAR = 2**20  # a lead of 2^-12, in units of 2^-32; a log below 2^32 is out by 2^-17 at most


def steps(log: float) -> int:
    """The lane that holds the log of a probability."""
    return round(-log * _UNIT) if log > -math.inf else _ZERO


def lane(log: float) -> bytes:
    return steps(log).to_bytes(16, "little")


def join(lanes: Iterable[bytes]) -> int:
    return int.from_bytes(b"".join(lanes), "little")


def pack(logs: Iterable[float]) -> int:
    return join(map(lane, logs))


class Lanes:
    """Reads a packed sum back as floats."""

    def __init__(self, classes: int) -> None:
        self._layout = Struct(f"<{2 * classes}Q")
        self.unpack = _unpack_two if classes == 2 else self._unpack

    def decider(
        self, total: Callable[[Any], int], outcomes: Sequence[Any], otherwise: Callable[[Any], Any]
    ) -> Callable[[Any], Any]:
        """A function from a row to the best class's outcome, from the middle bits of each lane.

        A close call, a zero, or a row that `total` cannot take goes to `otherwise`.
        """
        classes = len(outcomes)
        middles, size = Struct("<" + "4xQ4x" * classes).unpack, 16 * classes
        beyond = int.from_bytes((bytes(12) + b"\xff" * 4) * classes, "little")

        def decide(row: Any) -> Any:
            try:
                packed = total(row)
            except (TypeError, ValueError):
                return otherwise(row)
            if not packed & beyond:
                costs = middles(packed.to_bytes(size, "little"))
                ranked = sorted(costs)
                if ranked[1] - ranked[0] > _CLEAR:
                    return outcomes[costs.index(ranked[0])]
            return otherwise(row)

        def decide_between_two(row: Any) -> Any:
            try:
                packed = total(row)
            except (TypeError, ValueError):
                return otherwise(row)
            lead = (packed >> 128) - (packed & _LANE)
            return otherwise(row) if packed & beyond or abs(lead) < clear else outcomes[lead < 0]

        clear = _CLEAR << 32
        return {1: otherwise, 2: decide_between_two}.get(classes, decide)

    def _unpack(self, packed: int) -> list[float]:
        halves = iter(self._layout.unpack(packed.to_bytes(self._layout.size, "little")))
        return [
            low * _STEP - high if high < _ZERO >> 64 else -math.inf
            for low, high in zip(halves, halves)
        ]


def _unpack_two(packed: int) -> list[float]:
    left, right = packed & _LANE, packed >> 128
    return [
        left * _STEP if left < _ZERO else -math.inf,
        right * _STEP if right < _ZERO else -math.inf,
    ]
