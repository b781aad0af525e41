"""Making contact on easy cases, and learning what the program cannot take."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from ...quirks.pipeline import Pipeline
from ...quirks.recipe import Recipe
from ...quirks.symbols import CATEGORICAL, GAUSSIAN
from ..programs.protocol import ANSWERED, ERROR
from .probes import Design, Probe
from .questions import LEAST_VALUES, MOST_VALUES, Case, Limits, Sheet, sheets
from .results import Asker, Result, Rounds, are_alike

_WIDTHS = (4, 12, 10, 8, 6, 5, 3, 2, 1)
_ALPHAS = (0.5, 2.5)
# Alpha turns most labels where it weighs against a prior. But only where the classes are alike
# does a wrong formula's boundary lie near the right one's.
_ALPHA_DESIGNS = (
    Design("contact-alpha", (5, 9), 7),
    Design("contact-alpha-alike", (9, 9), 8, even=True),
)
_TELLING_QUERIES = 24  # near the boundary, where a change of alpha shows even in labels
# A program that needs two columns may yet take more. One that needs three was written for three.
_WRITTEN_FOR_ONE_WIDTH = 3


class Contact:
    """`first` is the easy case that it answered or, if there is none, the first that it did not."""

    first: Result

    def __init__(self, model: str, asker: Asker) -> None:
        self.model, self.limits, self._asker = model, Limits(), asker
        self.seems_to_ignore_alpha = False  # a first guess, which later cases put to the test
        self._notes: list[str] = []  # the limits, in words

    def make(self, known_width: int | None) -> Rounds[None]:
        sheet = sheets(self.model, Limits(most_values=LEAST_VALUES))[-1]
        narrowest = 1 if self.model in (CATEGORICAL, GAUSSIAN) else 2
        every = dict.fromkeys([*_WIDTHS, known_width or narrowest])
        widths = [width for width in every if width >= narrowest]
        cases = [Probe(Design(f"contact-{w}", (5, 6), w), sheet).case for w in widths]
        results = dict(zip(widths, (yield from self._asker.ask(cases))))
        taken = [width for width, result in results.items() if result.status == ANSWERED]
        self.first = results[(taken or widths)[0]]
        if taken:
            self._note_widths(min(taken), max(taken), narrowest, sheet.is_text)
            if self.model == CATEGORICAL:
                yield from self._try_more_values()
            yield from self._try_classes_and_alphas(sheets(self.model, self.limits)[-1])

    def stated_limits(self, recipe: Recipe) -> list[str]:
        """A class that it never answers is a limit, unless the recipe never answers it either."""
        is_limited = self.limits.two_classes and not self._on_three.fits(recipe)
        return ["two classes", *self._notes] if is_limited else list(self._notes)

    def _note_widths(self, least: int, most: int, narrowest: int, is_text: bool) -> None:
        if least >= _WRITTEN_FOR_ONE_WIDTH and not is_text:
            most = least
        self.limits.least_width = least
        self.limits.most_width = (
            most if most < max(_WIDTHS) or most == least > max(_WIDTHS) else None
        )
        counted = "words in its vocabulary" if is_text else "columns"
        if least == most:
            self._notes.append(f"exactly {least} {counted}")
            return
        if least > narrowest:
            self._notes.append(f"at least {least} {counted}")
        if self.limits.most_width:
            self._notes.append(f"at most {most} {counted}")

    def _try_more_values(self) -> Rounds[None]:
        counts = range(LEAST_VALUES + 1, MOST_VALUES + 1)
        design = Design("contact-values", (6, 7), 3)
        limited = (replace(self.limits, most_values=count) for count in counts)
        results = yield from self._asker.ask(
            [Probe(design, sheets(self.model, each)[0]).case for each in limited]
        )
        if refused := [n for n, result in zip(counts, results) if result.status == ERROR]:
            self.limits.most_values = refused[0] - 1
            self._notes.append(f"at most {refused[0] - 1} values in a column")

    def _try_classes_and_alphas(self, sheet: Sheet) -> Rounds[None]:
        three = Probe(Design("contact-three-classes", (7, 7, 7), 6), sheet).case
        tables = [] if self.model == GAUSSIAN else [_telling(d, sheet) for d in _ALPHA_DESIGNS]
        twins = [table._replace(alpha=alpha) for alpha in (1, *_ALPHAS) for table in tables]
        four = Probe(Design("contact-four-classes", (6, 6, 6, 6), 6), sheet).case
        self._on_three, on_four, *by_alpha = yield from self._asker.ask(
            [three._replace(queries=three.rows), four, *twins]
        )
        self.limits.three_classes = self._on_three.status == ANSWERED and on_four.status == ERROR
        self._notes += ["at most three classes"] if self.limits.three_classes else []
        labels = {answer.label for answer in self._on_three.answers if not answer.numbers}
        self.limits.two_classes = self._on_three.status != ANSWERED or len(labels) == 2
        if by_alpha:
            self._note_alphas(by_alpha)

    def _note_alphas(self, results: Sequence[Result]) -> None:
        self.limits.refused_alphas = {r.case.alpha for r in results if r.status != ANSWERED}
        pairs = zip(results, cycle(results[: len(_ALPHA_DESIGNS)]))  # each with its twin at 1
        if all(are_alike(result.answers, twin.answers) for result, twin in pairs):
            self.seems_to_ignore_alpha = len(self.limits.refused_alphas) < len(_ALPHAS)
        for alpha in sorted(self.limits.refused_alphas):
            self._notes.append("alpha at most 1" if alpha > 1 else "alpha at least 1")


def _telling(design: Design, sheet: Sheet) -> Case:
    probe = Probe(design, sheet)
    near = probe.near_boundary(Pipeline(probe.case.training(), Recipe()), _TELLING_QUERIES)
    return probe.case._replace(queries=near)
