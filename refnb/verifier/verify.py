"""`verify`: putting each model's questions to a program, a round at a time."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase

from ..errors import NaiveBayesError, quote
from ..inputs.options import listed, one_of
from .programs.opening import open_program
from .programs.protocol import MODELS, Program
from .questioning.inquiry import Inquiry, planned_cases
from .questioning.questions import Options
from .verification import Verification


def verify(
    target: object,
    model: str | Sequence[str] | None = None,
    *,
    cases: Sequence[str] = (),
    priors: str | None = None,
    seed: int = 0,
    timeout: float = 10,
    only: str | None = None,
) -> Verification:
    """Question a class or instance, a function, a Python file, or a command (a list).

    `cases` are patterns such as "gaussian/*". `priors="uniform"` says that the program means
    to have none. `only="formula"` leaves out the hard cases. docs/verify.md gives the protocol.
    """
    models = [one_of(name, "model", MODELS) for name in _names(model or (), "model")]
    patterns = _names(cases, "cases")
    if priors is not None:
        one_of(priors, "priors", ["uniform"])
    if only is not None:
        one_of(only, "only", ["formula"])
    chosen = set(case_names(models, patterns)) if patterns else None
    options = Options(chosen, uniform=priors is not None, seed=seed, hard=only is None)
    with open_program(target, models, timeout) as program:
        asked = filter(options.asks_about, program.models)
        inquiries = [Inquiry(name, _as_found(options, program, name, models)) for name in asked]
        _question(program, inquiries)
        return Verification(program, inquiries, options)


def _as_found(options: Options, program: Program, model: str, named: Sequence[str]) -> Options:
    if not (found := program.introduction):
        return options
    return options._replace(
        width=found.widths[model],
        is_recognised=not named,
        is_roundabout=model in found.roundabout,
        guesses=found.ways[model]["guesses"],
    )


def _question(program: Program, inquiries: Sequence[Inquiry]) -> None:
    waiting = {run: next(run) for run in (inquiry.run() for inquiry in inquiries)}
    while waiting:
        requests = [case.request() for cases in waiting.values() for case in cases]
        replies = iter(program.ask(requests) if requests else ())
        asked, waiting = waiting, {}
        for run, cases in asked.items():
            with suppress(StopIteration):  # that model has no more questions
                waiting[run] = run.send([next(replies) for _ in cases])


def case_names(models: Sequence[str] | None = None, patterns: Sequence[str] = ()) -> list[str]:
    """The cases that match any of the patterns, by their whole name or by either half of it."""

    def matches(name: str, pattern: str) -> bool:
        return any(fnmatchcase(part, pattern) for part in (name, *name.split("/")))

    names = [case.name for model in models or MODELS for case in planned_cases(model)]
    for pattern in patterns:
        if not any(matches(name, pattern) for name in names):
            raise NaiveBayesError(
                f"no case is named {quote(pattern)}; refnb verify --list has them"
            )
    return [name for name in names if not patterns or any(matches(name, p) for p in patterns)]


def _names(given: object, what: str) -> list[str]:
    return [given] if isinstance(given, str) else list(map(str, listed(given, what)))
