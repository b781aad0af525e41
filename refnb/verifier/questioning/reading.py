"""Reading a formula that is in no catalogue.

Formulas of the usual shape are simply tried, which works on labels too. Given numbers, one factor
is measured on each of a few tables, and looked up among all quotients of sums and products.
Whatever is the same in every class cancels, and cannot be read.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product

from ...quirks.catalogue import STEPS, choices, find
from ...quirks.expressions import Expression, Operand, exp, expression, sqrt, symbol, times_pi
from ...quirks.formulas import symbolic
from ...quirks.pipeline import Pipeline
from ...quirks.recipe import Recipe
from ...quirks.records import OTHER_FORMULA, Choice
from ...quirks.symbols import BERNOULLI, CATEGORICAL, COMPLEMENT, GAUSSIAN, MULTINOMIAL, Symbols
from ...textbook.bayes import Number
from ..judging.tolerance import SINGLE, rounding
from .lookup import Measurement, look_up
from .probes import Design, Probe
from .questions import Case, Sheet
from .results import Result

_SIZES: Sequence[tuple[int, ...]] = ((5, 8), (11, 6), (7, 13), (9, 4), (6, 10), (12, 7))
_ALPHAS = (0.5, 2.5, 1)


def measuring_cases(sheet: Sheet) -> list[Case]:
    """Pairs of cases. In each, the second's score has one more factor than the first's."""
    cases = []
    for number, sizes in enumerate(_SIZES):
        name, alpha = f"measure-{number + 1}", _ALPHAS[number % len(_ALPHAS)]
        if number % 2 and not sheet.limits.two_classes:
            sizes += (5,)  # so that C differs from 2
        design = Design(name, sizes, 5 + number, alpha, repeats=True, lacking=True)
        case = Probe(design, sheet).case
        if sheet.kind == CATEGORICAL:
            longer = case._replace(queries=case.queries[:1])
            rows, queries = [row[:-1] for row in case.rows], [case.queries[0][:-1]]
            cases += [case._replace(rows=rows, queries=queries, kinds=case.kinds[:-1]), longer]
        else:
            (column,) = case.training().columns
            shared = [
                w for w in column.values if all(w in own for own in column.tally.counts.values())
            ]
            for words in (shared[:1], shared[:2]):
                query = words if sheet.is_text else [int(w in words) for w in column.values]
                cases.append(case._replace(queries=[query]))
    return cases


class Reader:
    """`measured` are the results of the measuring cases."""

    def __init__(self, measured: Sequence[Result], has_fixed_alpha: bool) -> None:
        self._measured, self._has_fixed_alpha = measured, has_fixed_alpha
        self._looked_up: dict[str, list[Operand]] = {}  # by the alpha that was among the symbols

    def formulas(self, steps: Sequence[str], kind: str, recipe: Recipe) -> Iterator[Recipe]:
        """The recipe, with each formula that might be at one of these steps."""
        return (recipe.choosing(*changes) for changes in self._changes(steps, kind, recipe))

    def _changes(self, steps: Sequence[str], kind: str, recipe: Recipe) -> Iterator[list[Choice]]:
        s = symbolic(kind)
        if self._has_fixed_alpha:
            s = s._replace(alpha=recipe.apply("alpha", s.alpha))
        if "prior" in steps and kind != COMPLEMENT:
            yield from ([_choice("prior", prior)] for prior in _usual_priors(s))
        if kind == GAUSSIAN:
            yield from _densities(steps, s)
            return
        if "factor" in steps:
            for factors in (_usual_factors, self._measured_factors):
                for factor, off in product(factors(s), choices("off", [kind]) or [recipe["off"]]):
                    yield [_choice("factor", factor), off]
        if "at_zero" in steps:
            yield from ([_choice("at_zero", factor)] for factor in _usual_zeros(s))
        if "prior" in steps:
            symbols = [1, s.n_c, s.N, s.C, s.alpha, 2]
            symbols += [] if kind == CATEGORICAL else [s.T_c, s.T, s.K]
            measurements = _prior_measurements(self._measured, recipe)
            yield from ([_choice("prior", prior)] for prior in look_up(measurements, symbols))

    def _measured_factors(self, s: Symbols) -> list[Operand]:
        if str(s.alpha) not in self._looked_up:
            self._looked_up[str(s.alpha)] = look_up(
                _factor_measurements(self._measured), _symbols(s)
            )
        return self._looked_up[str(s.alpha)]


def _choice(step: str, formula: Operand) -> Choice:
    quirk = next(quirk for quirk in STEPS[step] if quirk.name == OTHER_FORMULA + "/{}")
    return Choice(quirk, expression(formula))


# Formulas of the usual shape


def _counts_and_totals(s: Symbols) -> tuple[list[Expression], list[Expression]]:
    """What programs put above and below the line, with the textbook's first."""
    if s.kind == COMPLEMENT:
        return [s.n_v - s.n, s.n], [s.T - s.T_c, s.T_c, s.N - s.n_c, s.T]
    if s.kind == CATEGORICAL:
        return [s.n], [s.n_c, s.K_c, s.N, s.n_v]
    if s.kind == BERNOULLI:
        return [s.d, s.n], [s.n_c, s.T_c, s.K_c, s.N, s.n_v]
    return [s.n, s.d], [s.T_c, s.n_c, s.K_c, s.T, s.n_v]


def _alpha_or_1(s: Symbols) -> Number:
    return 1 if s.alpha == 0 else s.alpha


def _added(s: Symbols) -> list[Operand]:
    """What they add below it."""
    sizes = [s.K, 2, 1, 3, s.K_c, s.C, s.K + 1, s.N, s.n_c]
    if s.kind != CATEGORICAL:
        sizes += [s.T, s.T_c]
    scale = _alpha_or_1(s)
    return _distinct([scale * s.K, 0, *(scale * size for size in sizes), *sizes, s.K + s.alpha])


def _usual_factors(s: Symbols) -> Iterator[Operand]:
    counts, totals = _counts_and_totals(s)
    below = _added(s)
    for count, above in product(counts, _distinct([s.alpha, 1, 0])):
        yield from ((count + above) / (total + added) for total, added in product(totals, below))
    for added in _distinct(
        [below[0], 2 * _alpha_or_1(s), s.K, 2, 1]
    ):  # brackets that were left out
        yield (counts[0] + s.alpha) / totals[0] + added
        yield counts[0] + s.alpha / (totals[0] + added)
        yield counts[0] + s.alpha / totals[0] + added
        yield counts[0] / (totals[0] + added) + s.alpha
    yield counts[0] / totals[0] + s.alpha


def _usual_zeros(s: Symbols) -> Iterator[Operand]:
    totals = _distinct([*_counts_and_totals(s)[1], s.N, s.K])
    yield from (0, s.n_v / s.N, s.n_v / s.T)  # the last two fall back on all the classes
    for above, total, added in product(_distinct([1, _alpha_or_1(s)]), totals, _added(s)):
        yield expression(above) / (expression(total) + added)


def _usual_priors(s: Symbols) -> list[Operand]:
    share = s.n_c / s.N
    return [share**2, 1 - share, s.N / s.n_c, sqrt(share), share / (1 - share), exp(s.n_c)]


def _densities(steps: Sequence[str], s: Symbols) -> Iterator[list[Choice]]:
    square, variance = (symbol("x") - s.mean) ** 2, s.variance
    spreads = (variance, sqrt(variance), variance**2)
    exponents = [
        *(-square / (times * spread) for spread in spreads for times in (2, 1, 4)),
        *(-square / 2 * spread for spread in spreads),  # brackets that were left out
        *(-square / divisor for divisor in (2, 1)),
        *(-(symbol("x") - s.mean) / (2 * spread) for spread in spreads),
        *(-sqrt(square) / (2 * spread) for spread in spreads),
        square / (2 * variance),
    ]
    root = sqrt(2 * times_pi(variance))
    with_deviation = sqrt(2 * times_pi(sqrt(variance)))
    normalisers = [root, with_deviation, 1, 1 / root, 1 / variance, 1 / with_deviation]
    normalisers += [sqrt(2 * times_pi(variance**power)) for power in (2, 3, 4)]
    ddofs = [find("ddof", 0), find("ddof", 1)]
    if "ddof" in steps:
        sums = variance * s.n_c
        others = [sums, sums / s.N, sums / (s.N - 1), sums / (s.n_c + 1), variance / s.n_c]
        yield from ([_choice("ddof", each)] for each in others)
    if "exponent" not in steps and "normaliser" not in steps:
        return
    if "normaliser" not in steps:
        normalisers = normalisers[:1]
    for exponent, normaliser, ddof in product(exponents, normalisers, ddofs):
        chosen = [_choice("exponent", exponent), _choice("normaliser", normaliser)]
        yield [*chosen, ddof, find("width", "deviation")]


def _distinct(operands: Sequence[Operand]) -> list[Operand]:
    return list({str(expression(each)): each for each in operands}.values())


# Measuring one factor, and looking it up


def _log_odds(result: Result) -> tuple[float, float] | None:
    if not result.observations or not result.observations[0].bounds:
        return None
    (low, high), (other_low, other_high) = result.observations[0].bounds[:2]
    slack = 2 * rounding(size=20, terms=10, unit=SINGLE)
    odds = low - other_high - slack, high - other_low + slack
    return odds if all(map(math.isfinite, odds)) else None


def _factor_measurements(results: Sequence[Result]) -> list[Measurement]:
    found = []
    for shorter, longer in zip(results[::2], results[1::2]):
        before, after = _log_odds(shorter), _log_odds(longer)
        if before and after:
            pipeline = Pipeline(longer.training, Recipe({"absent": "absent-terms-ignored"}))
            last = pipeline.parts(longer.case.queries[0])[-1]
            one, other = longer.training.symbols(last.column, last.value)[:2]
            found.append(Measurement(one, other, after[0] - before[1], after[1] - before[0]))
    return found


def _prior_measurements(results: Sequence[Result], recipe: Recipe) -> list[Measurement]:
    """What is left of the log odds when the recipe's factors are taken out."""
    found, likelihood = [], recipe.choosing(find("prior", "prior-omitted"))
    for result in results[1::2]:
        if odds := _log_odds(result):
            first, second = (
                Pipeline(result.training, likelihood).scores(result.case.queries[0]).logs[:2]
            )
            one, other = result.training.class_symbols[:2]
            found.append(Measurement(one, other, *(end - (first - second) for end in odds)))
    return found


def _symbols(s: Symbols) -> list[Operand]:
    for_words = [s.d, s.T_c, s.T] if s.kind in (MULTINOMIAL, BERNOULLI) else []
    return [1, s.n, s.n_c, *for_words, s.alpha, s.K, 2, s.K_c, s.n_v, s.N, s.C, s.alpha * s.K]
