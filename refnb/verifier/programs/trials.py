"""Putting small cases to a program that may do anything."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, Callable

from ...errors import quote
from .calls import Calls
from .easy_cases import CONTACT, PRIOR_DECIDES, SAME_CELLS, Probe
from .forms import Forms
from .outputs import LONGEST_SHOWN, NoAnswerError, Reading, readings
from .session import PRINTED, Question, Session
from .tracing import EndlessError, Lines, error_text, tracing
from .variables import Comparison, candidates
from .ways import Namespace, Way, winners

TimeLimit = Callable[[], AbstractContextManager[object]]  # on one attempt
# How far an attempt got. The last is an error that no other form of the data would avoid.
LEARNING, ANSWERING, ANSWERED, HOPELESS = range(4)
_FLOAT32_NOISE = 1e-4


class Attempt:
    """What came of trying a way on the easy case."""

    def __init__(self, stage: int = LEARNING, lines: Lines | None = None) -> None:
        self.stage, self.lines, self.error = stage, set(lines or ()), ""
        self.labels: dict[Question, str] = {}  # for each way of reading its answers

    @property
    def progress(self) -> tuple[int, int]:
        return self.stage, len(self.lines)

    @property
    def ending(self) -> object:
        """The same for attempts that ran the same lines, and met the same kind of error."""
        kind = "" if self.stage == ANSWERED else self.error.partition(":")[0]
        return self.stage, kind, frozenset(self.lines)


class Trials:
    def __init__(self, namespace: Namespace, time_limit: TimeLimit = nullcontext) -> None:
        self._namespace, self._time_limit = namespace, time_limit
        self._read: dict[str, dict[Reading, str]] = {}
        self._failed: dict[tuple[Forms | None, Calls], Attempt] = {}  # with None, in any form
        # Only the latest, since the next starts with the program's folder emptied.
        self._learnt: dict[tuple[Forms, Calls], tuple[Session, Lines]] = {}

    def attempt(self, way: Way) -> Attempt:
        """Whatever begins with calls that have failed is not tried again."""
        calls = way.plan.calls
        for count in range(1, len(calls) + 1):
            for forms in (None, way.forms):
                if failure := self._failed.get((forms, calls[:count])):
                    return failure
        if (way.forms, way.learning) not in self._learnt and (failure := self._learn(way)):
            return failure
        session, lines = self._learnt[way.forms, way.learning]
        attempt, question = Attempt(ANSWERING, lines), way.questions[0]
        with self._guarded(attempt), tracing(attempt.lines):
            try:
                answers = session.ask(question)
                attempt.labels = self._readable(question, answers, session)
                shown = quote(answers[0])[:LONGEST_SHOWN]
                said = f"gave {shown}, which is no label, and no score by class"
            except NoAnswerError as error:
                said = str(error)
            attempt.stage, attempt.error = ANSWERED, f"{question.name} {said}"
        if attempt.stage == HOPELESS:
            self._failed[None, calls] = attempt
        return attempt

    def _learn(self, way: Way) -> Attempt | None:
        attempt, begun = Attempt(), 0
        self._learnt.clear()
        with self._guarded(attempt), tracing(attempt.lines):
            session = Session(self._namespace(), _request(CONTACT, way), way.forms)
            for call in way.learning:
                begun += 1
                session.learn(call)
            self._learnt[way.forms, way.learning] = session, attempt.lines
            return None
        self._failed[None if attempt.stage == HOPELESS else way.forms, way.learning[:begun]] = (
            attempt
        )
        return attempt

    def behind_the_answer(
        self, way: Way, comparisons: Collection[Comparison] = ()
    ) -> dict[Question, str]:
        """What can be read from its printing and its variables, and the labels that each gives."""
        found: dict[Question, str] = {}
        question = way.questions[0]
        if (way.forms, way.learning) not in self._learnt:
            self._learn(way)
        with self._guarded(Attempt()):
            session, _ = self._learnt[way.forms, way.learning]
            printed = question._replace(place=PRINTED)
            found.update(self._readable(printed, session.ask(printed), session))
            seen = list(session.watch(question, comparisons))
            for variables in candidates(seen[0], comparisons):
                with self._guarded(Attempt()):
                    values = list(map(variables.value, seen))
                    found.update(
                        self._readable(question._replace(place=variables), values, session)
                    )
        return found

    def _readable(
        self, question: Question, answers: list[Any], session: Session
    ) -> dict[Question, str]:
        classes = session.classes
        key = repr((answers, classes))
        if key not in self._read:  # most wrong calls give the same few answers
            self._read[key] = {
                each: "".join(winners({each.kind: [each.read(a, classes) for a in answers]}))
                for each in readings(answers, classes)
            }
        return {question._replace(reading=each): its for each, its in self._read[key].items()}

    def reply(self, way: Way, probe: Probe, model: str = "multinomial") -> dict[str, Any]:
        """Empty if it fails."""
        self._learnt.clear()
        with self._guarded(Attempt()):
            reply = way.reply(self._namespace, _request(probe, way, model))
            return {} if "error" in reply else reply
        return {}

    def labels(self, way: Way, probe: Probe, model: str = "multinomial") -> str:
        """Its label for each query, in one string; empty if it fails."""
        reply = self.reply(way, probe, model)
        labels = winners(reply) if reply else []
        return "".join(label if label in probe.by_class else "?" for label in labels)

    def is_naive(self, way: Way) -> bool:
        """Whether the log odds, as its numbers are read, are a sum over the columns."""
        with self._guarded(Attempt()):
            ((kind, answers),) = self.reply(way, SAME_CELLS).items()
            log = float if kind == "log_scores" else math.log
            odds = [log(each["a"]) - log(each["b"]) for each in answers]
            return math.isclose(odds[0] + odds[1], odds[2] + odds[3], abs_tol=_FLOAT32_NOISE)
        return False

    def heeds_the_prior(self, way: Way) -> bool:
        return all(self.passes(way, probe) for probe in PRIOR_DECIDES)

    def passes(self, way: Way, probe: Probe) -> bool:
        return self.labels(way, probe) == probe.expected

    def passes_backwards(self, way: Way, probe: Probe) -> bool:
        return len(probe.by_class) == 2 and self.labels(way, probe) == probe.opposite

    @contextmanager
    def _guarded(self, attempt: Attempt) -> Iterator[None]:
        try:
            with self._time_limit():
                yield
        except (Exception, SystemExit, EndlessError) as error:
            attempt.error = error_text(error)
            if type(error) in (ImportError, ModuleNotFoundError, NameError, EOFError):
                attempt.stage = HOPELESS


def _request(probe: Probe, way: Way, model: str = "multinomial") -> dict[str, Any]:
    return dict(probe.with_width(way.forms.width).request(model))
