"""A way to call a program, and answering a request by it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Callable, NamedTuple

from .calls import FIRST_CLASS, Calls, Plan
from .forms import Forms
from .outputs import PREDICTIONS
from .protocol import Request
from .session import PRINTED, RETURNED, Question, Session

Namespace = Callable[[], object]  # gives a fresh copy of the module, where that is possible


class Way(NamedTuple):
    forms: Forms
    learning: Calls
    questions: tuple[Question, ...]  # one for labels, one for numbers, or both
    two_classes_only: bool = False
    is_roundabout: bool = False  # it runs some of the script, or needs unusual forms or arguments
    guesses: tuple[str, ...] = ()  # arguments that were guessed, and that change its answers

    @classmethod
    def of(cls, plan: Plan, forms: Forms, query_forms: Forms) -> Way:
        question = Question(plan.answering, query_forms)
        return cls(forms, plan.learning, (question,), plan.uses(FIRST_CLASS))

    @property
    def plan(self) -> Plan:
        return Plan(self.learning, self.questions[0].calls)

    def asking(self, *questions: Question) -> Way:
        return self._replace(questions=questions)

    def with_forms(self, **changes: Any) -> Way:
        questions = tuple(q._replace(forms=q.forms._replace(**changes)) for q in self.questions)
        return self._replace(forms=self.forms._replace(**changes), questions=questions)

    def reply(self, namespace: Namespace, request: Request) -> dict[str, Any]:
        if self.two_classes_only and len(set(request["labels"])) > 2:
            return {"error": "it takes two classes only"}
        reply: dict[str, Any] = {}
        for question in self.questions:  # each to a model of its own, in case answering changes it
            session = Session(namespace(), request, self.forms)
            for call in self.learning:
                session.learn(call)
            try:
                answers = session.ask(question)
                classes = session.classes
                reply[question.reading.kind] = [question.reading.read(a, classes) for a in answers]
            except Exception:
                if not (reply and question.place != RETURNED):
                    raise  # but on this path its code may not set the variables that hold scores
        return reply

    def description(self) -> dict[str, Any]:
        labels, place = self.forms.labels, self.questions[-1].place
        calls = [*self.learning, *(call for q in self.questions for call in q.calls)]
        return {
            "calls": list(dict.fromkeys(map(str, calls))),
            "rows": str(self.forms),
            "queries": str(self.questions[0].forms),
            "labels": labels if isinstance(labels, str) else " and ".join(map(repr, labels)),
            "gives": [question.reading.kind for question in self.questions],
            "printed": self.questions[0].place == PRINTED,
            "variables": "" if isinstance(place, str) else str(place),
            "guesses": list(self.guesses),
        }


def winners(reply: Mapping[str, Any]) -> list[str]:
    """The label for each query: the reply's own, or that with the highest number."""
    if PREDICTIONS in reply:
        return list(reply[PREDICTIONS])
    (numbers,) = reply.values()
    return [max(each, key=each.get) for each in numbers]
