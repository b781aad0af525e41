"""Attempts that failed, in the order in which they are worth varying.

The more of its own lines a program ran before it failed, the nearer the attempt is taken to be.
Leads take turns, so that one which looks near and is not cannot use up the time.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from .choices import Choices
from .trials import HOPELESS, LEARNING, Attempt
from .ways import Way

_VARIATIONS_A_TURN = 25
_SETBACK = 4  # turns, in which a lead has tried most of its variations
_MOST_SETBACKS = 2
_ABOUT_AS_FAR = 0.5  # of another attempt's lines


class Lead(NamedTuple):
    """The lowest goes first."""

    turn: int
    lines_missed: int
    number: int
    setbacks: int  # the steps that led to it, and that got no further
    way: Way
    attempt: Attempt
    variations: Iterator[Way]
    is_put_back: bool = False


class Leads:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._queue: list[Lead] = []
        self._numbers = count()
        self._known: set[object] = set()  # ways that were tried, and how attempts ended
        self._most_lines: dict[object, int] = {}  # by outline, in the order first met

    def add(self, way: Way, attempt: Attempt, parent: Lead | None, is_likely: bool) -> bool:
        """Whether it is kept. Of attempts that end alike, one is kept for each form of row."""
        forms, outline = way.forms, way.plan.outline
        ending = (attempt.ending, forms.batch, forms.is_grouped, len(way.learning))
        is_novel = self._is_new(ending)
        # A seed has usual labels, which are too few to flood the queue.
        kind = (forms.row, forms.layout, forms.separator, parent is None and forms.labels)
        if attempt.stage == HOPELESS or not (self._is_new((ending, outline, kind)) or is_novel):
            return False
        self._most_lines[outline] = max(self._most_lines.get(outline, 0), len(attempt.lines))
        setbacks = int(not is_likely)
        if parent:
            # A new error at about the old place is a step forward too.
            is_near = attempt.stage >= parent.attempt.stage and not _is_behind(
                attempt, len(parent.attempt.lines)
            )
            is_ahead = attempt.progress > parent.attempt.progress or (is_novel and is_near)
            setbacks = parent.setbacks + int(not is_ahead)
        if setbacks <= _MOST_SETBACKS:
            # A plan that calls more reaches more lines, but is no likelier for that.
            turn = _SETBACK * setbacks + min(list(self._most_lines).index(outline), _SETBACK - 1)
            turn += 0 if forms.is_text == self._choices.is_about_words else _SETBACK // 2
            hinted = self._choices.hinted(way, attempt.error, attempt.stage != LEARNING)
            for wait, ways in enumerate([hinted, self._choices.near(way)]):
                rank = turn + wait, -len(attempt.lines), next(self._numbers)
                heapq.heappush(self._queue, Lead(*rank, setbacks, way, attempt, ways))
        return True

    def variations(self, about: float) -> Iterator[tuple[Way, Lead]]:
        """About so many. Leads that are added meanwhile take their turns too."""
        while about > 0 and (lead := self._next()):
            ways = list(islice(filter(self._is_new, lead.variations), _VARIATIONS_A_TURN))
            if len(ways) == _VARIATIONS_A_TURN:
                heapq.heappush(self._queue, lead._replace(turn=lead.turn + 1))
            about -= len(ways)
            yield from ((way, lead) for way in ways)

    def _next(self) -> Lead | None:
        """One that is well behind another of its plan waits for a later turn."""
        while self._queue:
            lead = heapq.heappop(self._queue)
            most = self._most_lines[lead.way.plan.outline]
            if lead.is_put_back or not _is_behind(lead.attempt, most):
                return lead
            heapq.heappush(self._queue, lead._replace(turn=lead.turn + _SETBACK, is_put_back=True))
        return None

    def _is_new(self, thing: object) -> bool:
        is_new = thing not in self._known
        self._known.add(thing)
        return is_new


def _is_behind(attempt: Attempt, lines: int) -> bool:
    return len(attempt.lines) < _ABOUT_AS_FAR * lines
