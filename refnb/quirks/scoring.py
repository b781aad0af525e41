"""The quirks of the prior, of how factors make a score, and of how scores make an answer."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..textbook.bayes import Number
from ..textbook.factors import Given, Ratio
from .densities import LEAST_LOG
from .records import (
    CATEGORY,
    SMALL_GUARD,
    TEXT,
    TWO_COLUMNS,
    VECTOR,
    Quirk,
    Witness,
    other_formula,
)
from .symbols import BERNOULLI, CATEGORICAL, COMPLEMENT, COUNTED, GAUSSIAN, MULTINOMIAL, Symbols
from .training import Training

_WITH_PRIOR = (CATEGORICAL, BERNOULLI, MULTINOMIAL, GAUSSIAN)
_ANY_PRIOR_ALPHA = (1e-12, 100)  # far more would be no prior at all
_LARGEST_LOG = 709  # exp of anything more is past the floats
_PRIOR_ADDED = "it adds the prior to the product of the factors, where it should multiply"
_RATIOS_OF_LOGS = {  # of the prior's to the factors'
    "e and 10": math.log(10),
    "10 and e": 1 / math.log(10),
    "e and 2": math.log(2),
    "2 and e": 1 / math.log(2),
}

_COMPLEMENT = VECTOR._replace(model="complement")
_LONG = TEXT._replace(query=["ab", "w"] * 500 + ["ab"] * 200)
_ZERO = CATEGORY._replace(query=["g"], alpha=0)


class Factors(NamedTuple):
    """One class's prior and factors, as logs, and how often each factor occurs."""

    prior: float
    logs: Sequence[float]
    powers: Sequence[float]

    @property
    def log_product(self) -> float:
        return sum(power * log for power, log in zip(self.powers, self.logs))

    @property
    def total(self) -> float:
        return sum(power * exp(log) for power, log in zip(self.powers, self.logs))


class Marginals(NamedTuple):
    """ln Π P(x_j), with P(x_j) worked out in each of three ways."""

    counted: float
    smoothed: float
    summed: float


def exp(log: float) -> float:
    return math.inf if log > _LARGEST_LOG else math.exp(log)


def log(value: Number) -> float:
    """As array libraries have it: -inf at 0, and NaN below."""
    return math.log(value) if value > 0 else -math.inf if value == 0 else math.nan


def _token_prior(ratio: Ratio, s: Symbols, _: object) -> Ratio:
    return Ratio(s.T_c, s.T, ratio.added, ratio.added_total)


def _fixed_prior(_: Ratio, s: Symbols, first: Number) -> Ratio:
    return Given((1 - first) / (s.C - 1) if s.position else first)


def _clipped(p: Number, _: object, margin: Number) -> Number:
    return margin if p == 0 else 1 - margin if p == 1 else p


def _vanishing(logs: list[float], _: object, bits: int) -> list[float]:
    if max(logs) > -LEAST_LOG[bits]:  # the complement model's scores overflow instead
        return [math.nan] * len(logs)
    return [-math.inf if each < LEAST_LOG[bits] else each for each in logs]


def _in_order(order: str, training: Training) -> Sequence[int]:
    return training.met if order == "seen" else range(len(training.classes))


def _last_positive(_: object, scored: tuple[list[float], Training], order: str) -> list[int]:
    logs, training = scored
    return [place for place in _in_order(order, training) if logs[place] > -math.inf][-1:]


def _lowest(_: object, scored: tuple[list[float], Training], __: object) -> list[int]:
    logs, _ = scored
    return [place for place, each in enumerate(logs) if each == min(logs)]


def _positions(names: list[str], training: Training, order: str) -> list[str]:
    return [str(_in_order(order, training).index(place)) for place in range(len(names))]


# fmt: off
QUIRKS = [
    # The prior.
    Quirk("complement_prior", False, "no prior", kinds=[COMPLEMENT]),
    Quirk("complement_prior", True, "a prior",
          lambda *_: True, Witness(_COMPLEMENT, 0.9089976), [COMPLEMENT]),

    Quirk("prior_alpha", "{}", "a plain prior", usual=[0]),
    Quirk("prior_alpha", "{}", "a smoothed prior (adding {})", lambda _, __, added: added,
          Witness(TEXT, 0.94399631), usual=(1, 0.5), span=_ANY_PRIOR_ALPHA),
    Quirk("prior_alpha", "alpha", "a prior smoothed by alpha",
          lambda _, alpha, __: alpha, Witness(TEXT, 0.94399631), COUNTED),

    Quirk("prior", "counted", kinds=_WITH_PRIOR),
    Quirk("prior", "fixed {}", "a fixed prior ({} for the first class)", _fixed_prior,
          Witness(TEXT, 0.82806024), _WITH_PRIOR, usual=[0.3], span=(1e-3, 1 - 1e-3)),
    Quirk("prior", "prior-omitted", "it leaves out the prior",
          lambda *_: Given(1), Witness(TEXT, 0.9182827), _WITH_PRIOR, mistake=True),
    Quirk("prior", "token-prior", "its prior counts tokens, not documents",
          _token_prior, Witness(TEXT, 0.93353998), (MULTINOMIAL, BERNOULLI), mistake=True),
    other_formula("prior", lambda _, s, formula: Given(formula.at(s)), _WITH_PRIOR),

    # A factor of any kind, kept away from zero.
    Quirk("guard", "none"),
    Quirk("guard", "add {}", "{} added to each factor", lambda p, _, added: p + added,
          Witness(_ZERO, 0.99602781), usual=(1e-3, 1e-9), span=SMALL_GUARD),
    Quirk("guard", "zero {}", "a zero factor replaced by {}", lambda p, _, least: p or least,
          Witness(_ZERO, 0.99601594), usual=[1e-3], span=SMALL_GUARD),
    Quirk("guard", "floor {}", "each factor at least {}", lambda p, _, least: max(p, least),
          Witness(_ZERO, 0.99601594), usual=(1e-3, 1e-9, 1e-75), span=SMALL_GUARD),
    Quirk("guard", "clip {}", "factors of 0 and 1 moved in by {}", _clipped,
          Witness(_ZERO, 0.99601594), COUNTED, usual=[1e-3], span=SMALL_GUARD),

    # How many times each column counts. The context is its position, and the row's width.
    Quirk("likelihood", "used"),
    Quirk("likelihood", "likelihood-ignored", "it answers the prior, whatever the row",
          lambda *_: 0, Witness(TEXT, 0.66666667), mistake=True),

    Quirk("features", "all"),
    Quirk("features", "trailing-features-ignored/{}", "it uses only the first few columns",
          lambda times, at, stop: times if at[0] in range(at[1])[:stop] else 0,
          Witness(TWO_COLUMNS, 0.39622642), usual=(*range(1, 11), -1), mistake=True),
    Quirk("features", "leading-features-ignored/{}", "it leaves out the first columns",
          lambda times, at, start: times if at[0] in range(at[1])[start:] else 0,
          Witness(TWO_COLUMNS, 0.57446809), usual=(1, -1), mistake=True),
    Quirk("features", "column-counted-twice/{}", "it counts one column twice",
          lambda times, at, place: 2 * times if place in (at[0], at[0] - at[1]) else times,
          Witness(TWO_COLUMNS, 0.5082597), usual=(0, -1, 1, 2, 3), mistake=True),

    # The log score. The context is the class's Factors.
    Quirk("combining", "multiplied"),
    Quirk("combining", "terms-added/then times the prior",
          "it adds the factors, where they should be multiplied",
          lambda _, f, __: f.prior + log(f.total), Witness(TEXT, 0.81632653), _WITH_PRIOR,
          mistake=True),
    Quirk("combining", "terms-added/to the prior",
          "it adds the factors, where they should be multiplied",
          lambda _, f, __: log(exp(f.prior) + f.total),
          Witness(TEXT, 0.68085106), _WITH_PRIOR, mistake=True),
    Quirk("combining", "terms-added/to the log prior",
          "it adds the factors, where they should be multiplied", lambda _, f,
          __: f.prior + f.total,
          Witness(TEXT, 0.78655077), (CATEGORICAL, BERNOULLI, MULTINOMIAL), mistake=True),
    Quirk("combining", "prior-not-logged/added",
          "it adds the prior itself, not its log, to the log likelihood",
          lambda _, f, __: exp(f.prior) + f.log_product,
          Witness(TEXT, 0.9400585), _WITH_PRIOR, mistake=True),
    Quirk("combining", "prior-times-log-likelihood",
          "it multiplies the log likelihood by the prior, where it should add the prior's log",
          lambda _, f, __: exp(f.prior) * f.log_product,
          Witness(TEXT, 0.44137931), _WITH_PRIOR, mistake=True),
    Quirk("combining", "prior-added/itself", _PRIOR_ADDED,
          lambda _, f, __: log(exp(f.prior) + exp(f.log_product)),
          Witness(TEXT, 0.6781457), _WITH_PRIOR, mistake=True),
    Quirk("combining", "prior-added/its log", _PRIOR_ADDED,
          lambda _, f, __: f.prior + exp(f.log_product),
          Witness(TEXT, 0.67549322), _WITH_PRIOR, mistake=True),
    Quirk("combining", "prior-in-another-base/{}",
          "it takes the prior's log in one base, and the factors' logs in another",
          lambda _, f, bases: _RATIOS_OF_LOGS[bases] * f.prior + f.log_product,
          Witness(TEXT, 0.98228152), _WITH_PRIOR, usual=list(_RATIOS_OF_LOGS), mistake=True),
    Quirk("combining", "prior-per-factor", "it multiplies by the prior once for each factor",
          lambda _, f, __: sum(f.powers) * f.prior + f.log_product,
          Witness(TEXT, 0.98899872), _WITH_PRIOR, mistake=True),

    Quirk("norm", False, kinds=[COMPLEMENT]),
    Quirk("norm", True, "normalised weights",
          lambda *_: True, Witness(_COMPLEMENT, 0.55735214), [COMPLEMENT]),

    # All the classes' log scores.
    Quirk("range", "logs"),
    Quirk("range", "raw-product/{}", "it multiplies floats, and the product reaches 0",
          _vanishing, Witness(_LONG, math.nan), usual=(64, 32), mistake=True),
    Quirk("range", "exp-before-normalising/{}",
          "it leaves log space before subtracting the largest score",
          _vanishing, Witness(_LONG, math.nan), usual=(64, 32), mistake=True),

    Quirk("log_base", "e"),
    Quirk("log_base", "{}", "log scores in base {}",
          lambda logs, _, base: [each / math.log(base) for each in logs],
          Witness(TEXT, 0.98890633), usual=(2, 10)),
    Quirk("log_base", "mixed-log-bases/{}", "it takes exp of logs that are in base 2 or 10",
          lambda logs, _, base: [each / math.log(base) for each in logs],
          Witness(TEXT, 0.79440618), usual=(10, 2), mistake=True),

    # What the scores are divided by, as a log.
    Quirk("evidence", "total"),
    Quirk("evidence", "marginal-product-evidence/{}",
          "it divides by the product of P(x), so the sum is not 1",
          lambda _, marginals, how: getattr(marginals, how),
          Witness(TWO_COLUMNS, 0.42), usual=Marginals._fields, mistake=True),
    Quirk("evidence", "not-normalised", "its probabilities are joints, not divided by their sum",
          lambda *_: 0, Witness(TEXT, 0.029263832), mistake=True),

    # The positions of the classes that it may answer, and their names.
    Quirk("label", "best"),
    Quirk("label", "last-positive-class/{}",
          "it answers the last class with a positive score, not the best",
          _last_positive, Witness(TEXT, "b"), usual=("sorted", "seen"), mistake=True),
    Quirk("label", "scores-ignored", "it answers the first class, whatever the scores",
          lambda *_: [0], Witness(TEXT._replace(query=["w", "w"]), "a"), mistake=True),
    Quirk("label", "lowest-score-wins", "it answers the class with the lowest score",
          _lowest, Witness(TEXT, "b"), mistake=True),

    Quirk("tie", "first"),
    Quirk("tie", "last", "a tie going to the last class", lambda tied, *_: tied[::-1],
          Witness(TEXT._replace(rows=["x", "y"], labels="ab", query="xy"), "b")),

    Quirk("naming", "label"),
    Quirk("naming", "index-for-label/{}", "it answers the class's position, not its label",
          _positions, Witness(TEXT, "0"), usual=("sorted", "seen"), mistake=True),
]
# fmt: on
