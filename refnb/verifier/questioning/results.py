"""What a program answered to each case, and whether a recipe gives those answers."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterable, Sequence
from typing import TypeVar

from ...errors import NaiveBayesError, quote
from ...quirks.pipeline import Pipeline
from ...quirks.recipe import Recipe
from ...quirks.symbols import BERNOULLI
from ...quirks.training import Row
from ...textbook.prior import uniform_prior
from ..judging import tolerance
from ..judging.answers import LOG_SCORES, PROBABILITIES, SCORES, Answer, Digits, read_number
from ..judging.observation import Observation
from ..judging.tolerance import SINGLE
from ..programs.protocol import ANSWERED, MALFORMED, Reply
from .questions import Case

Found = TypeVar("Found")
# The models share each round, since a round may cost the start of a process.
Rounds = Generator[Sequence[Case], Sequence[Reply], Found]

# The tolerance always allows for float32. The cases are made so that mistakes are far larger.
_UNIT = SINGLE
_NO_CLASS = "which is no class"
_USUAL_SMOOTHING = (Recipe(), Recipe({"alpha": 1}), Recipe({"alpha": 0}))
_TRIFLE = 1e-3  # in a probability
_NOISE = tolerance.rounding(size=20, terms=10, unit=_UNIT)  # in an ordinary answer


class Result:
    """A case, and the program's reply. If it did not answer, `detail` says what happened."""

    def __init__(self, case: Case, reply: Reply, uniform: bool) -> None:
        self.case, self.status, self.detail = case, reply.status, reply.detail
        self.training = case.training()
        if uniform:
            self.training.prior = uniform_prior(len(self.training.classes))
        self.is_hard = False  # then rounding alone may well leave the label open
        self._last_fit: object = None
        self.answers: list[Answer] = []
        self.observations: list[Observation] = []
        if reply.status == ANSWERED:
            try:
                self.answers = list(map(self._at_a_tie, case.queries, read_answers(case, reply)))
            except NaiveBayesError as error:
                self.status, self.detail = MALFORMED, str(error)

    def _at_a_tie(self, query: Row, answer: Answer) -> Answer:
        """Where the best classes tie, a program may well say so, and name none."""
        for recipe in _USUAL_SMOOTHING if answer.fault.endswith(_NO_CLASS) else ():
            logs = Pipeline(self.training, recipe).scores(query).logs
            if sum(math.isclose(each, max(logs)) for each in logs) > 1:
                label = str(self.training.classes[logs.index(max(logs))])
                return answer._replace(label=None if answer.numbers else label, fault="")
        return answer

    @property
    def is_sound(self) -> bool:
        """Whether every query got a number for each class, or a class."""
        return self.status == ANSWERED and not any(answer.is_broken for answer in self.answers)

    def observe(self, digits: Digits) -> None:
        classes = list(map(str, self.training.classes))
        pairs = zip(self.case.queries, self.answers)
        self.observations = [
            Observation(row, answer, classes, digits, _UNIT) for row, answer in pairs
        ]

    def fits(self, recipe: Recipe, whole: bool = False) -> bool:
        # Each part checks all those before it, mostly with the same recipe.
        question = (recipe.choices, whole, len(self.observations))
        if question == self._last_fit or self._fits(recipe, whole):
            self._last_fit = question
        return question == self._last_fit

    def _fits(self, recipe: Recipe, whole: bool) -> bool:
        pipeline, guesses = Pipeline(self.training, recipe), []
        if self.status != ANSWERED:
            return self._meets_a_zero(pipeline)
        for position, seen in enumerate(self.observations):
            scores = pipeline.scores(seen.row)
            if seen.misfit(pipeline, scores) or (whole and not seen.is_whole(pipeline, scores)):
                if (seen.is_broken or self._is_stuck(pipeline)) and self._meets_a_zero(pipeline):
                    continue
                # What refutes one recipe mostly refutes the next, so it is tried first.
                self.observations.insert(0, self.observations.pop(position))
                return False
            if seen.allows_any_label(scores, rounded=not self.is_hard):
                guesses.append(seen.answer.label)
        # A recipe that mostly ties would allow any label. It predicts only that the label stays.
        if 2 * len(guesses) <= len(self.observations) or len(set(guesses)) <= 1:
            return True
        return not recipe.mistakes() and not self._meets_a_zero(pipeline)  # the table has the ties

    def missed(self, recipe: Recipe) -> list[Observation]:
        """The answers that the recipe does not give, from the shortest query on."""
        pipeline = Pipeline(self.training, recipe)
        scored = [(seen, pipeline.scores(seen.row)) for seen in self.observations]
        return [
            seen
            for seen, scores in sorted(scored, key=lambda pair: pair[1].terms)
            if seen.misfit(pipeline, scores) or not seen.is_whole(pipeline, scores)
        ]

    def tells_apart(self, recipe: Recipe, other: Recipe) -> bool:
        """Whether the two would answer this case differently, by more than a trifle."""
        one, two = Pipeline(self.training, recipe), Pipeline(self.training, other)
        for row in self.case.queries:
            logs = zip(one.scores(row).logs, two.scores(row).logs)
            shares = zip(one.probabilities(row), two.probabilities(row))
            if any(math.isfinite(a) != math.isfinite(b) for a, b in logs) or any(
                abs(a - b) > _TRIFLE for a, b in shares
            ):
                return True
        return False

    def _is_stuck(self, pipeline: Pipeline) -> bool:
        """Whether it gives one label alone, as it would if 0 × log 0 had made a score NaN."""
        has_vectors = bool(pipeline.columns[0].vector) and not pipeline.recipe.mistakes()
        is_bare = not any(seen.bounds for seen in self.observations)
        return has_vectors and is_bare and len({s.answer.label for s in self.observations}) == 1

    def _meets_a_zero(self, pipeline: Pipeline) -> bool:
        """Whether it has a factor of 0 or none, on which many a program stops or gives NaN."""
        if not all(math.isfinite(sum(pipeline.scores(row).logs)) for row in self.case.queries):
            return True
        return any(
            -math.inf in pipeline.logs(column, value, on)
            for column in pipeline.columns
            for value in column.values
            for on in ((True, False) if column.kind == BERNOULLI else (True,))
        )


class Evidence:
    """Results that one recipe must give, all of them."""

    def __init__(self, results: Iterable[Result], whole: bool = False) -> None:
        self.results, self.whole = list(results), whole

    def fits(self, recipe: Recipe) -> bool:
        for position, result in enumerate(self.results):
            if not result.fits(recipe, self.whole):
                self.results.insert(0, self.results.pop(position))
                return False
        return True


class Asker:
    """Puts cases, and reads every reply by the most digits that the program has written."""

    def __init__(self, uniform: bool) -> None:
        self._uniform, self._digits = uniform, Digits(0, 0)

    def ask(self, cases: Sequence[Case]) -> Rounds[list[Result]]:
        replies = yield cases
        results = [Result(case, reply, self._uniform) for case, reply in zip(cases, replies)]
        written = Digits.of(answer for result in results for answer in result.answers)
        self._digits = Digits(*map(max, self._digits, written))
        for result in results:
            result.observe(self._digits)
        return results


def are_alike(answers: Sequence[Answer], others: Sequence[Answer]) -> bool:
    """Whether they are the same, but for noise in their last digits."""
    return all(
        one.label == other.label
        and one.numbers.keys() == other.numbers.keys()
        and all(math.isclose(n, other.numbers[c], rel_tol=_NOISE) for c, n in one.numbers.items())
        for one, other in zip(answers, others)
        if not (one.is_broken and other.is_broken)
    )


def read_answers(case: Case, reply: Reply) -> list[Answer]:
    body, count, classes = reply.body, len(case.queries), sorted(set(case.labels))
    kind = next((kind for kind in (PROBABILITIES, LOG_SCORES, SCORES) if kind in body), "")
    if not kind and "predictions" not in body:
        raise NaiveBayesError("the reply has no probabilities, log_scores, scores or predictions")
    for key in filter(body.__contains__, (kind, "predictions")):
        if not isinstance(body[key], list) or len(body[key]) != count:
            raise NaiveBayesError(f"{key} must be a list with an entry for each of {count} queries")
    labels = map(str, body["predictions"]) if "predictions" in body else [None] * count
    rows = body[kind] if kind else [{}] * count
    return [_answer(kind, row, label, classes) for row, label in zip(rows, labels)]


def _answer(kind: str, row: object, label: str | None, classes: list[str]) -> Answer:
    positions = list(map(str, range(len(classes))))
    if not isinstance(row, dict) or (kind and sorted(map(str, row)) not in (classes, positions)):
        raise NaiveBayesError(
            f"each entry of {kind} must map every label to a number, not be {quote(row)}"
        )
    # JSON has no -Infinity, and JavaScript writes null for it.
    zero = "-Infinity" if kind == LOG_SCORES else None
    numbers = {str(key): read_number(zero if n is None else n) for key, n in row.items()}
    answer = Answer(kind, numbers, label)
    if sorted(numbers) == positions:
        best = None if answer.is_broken else max(positions, key=numbers.__getitem__)
        answer = Answer(kind, {c: numbers[p] for c, p in zip(classes, positions)}, label or best)
    if answer.is_broken:
        return answer._replace(fault="its answer is NaN")
    if kind in (PROBABILITIES, SCORES) and not any(numbers.values()):
        return answer._replace(fault="every score is 0")
    if label not in (None, *classes, *positions):
        return answer._replace(fault=f"its answer is {label}, {_NO_CLASS}")
    return answer
