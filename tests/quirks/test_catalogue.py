"""Every record does what its witness says."""

import math

import pytest

import refnb
from refnb.quirks.catalogue import QUIRKS, STEPS
from refnb.quirks.pipeline import Pipeline
from refnb.quirks.recipe import Recipe
from refnb.quirks.training import Training

WITNESSED = [quirk for quirk in QUIRKS if quirk.witness]


def answer(example, recipe, as_label):
    training = Training.of(example.model, example.rows, example.labels, example.alpha)
    pipeline = Pipeline(training.after(example.earlier), recipe)
    if as_label:
        return pipeline.names()[pipeline.winners(pipeline.scores(example.query).logs)[0]]
    try:
        return pipeline.probabilities(example.query)[0]
    except refnb.NaiveBayesError:
        return math.nan


@pytest.mark.parametrize("quirk", WITNESSED, ids=lambda quirk: f"{quirk.step}={quirk.name}")
def test_a_quirk_changes_its_witness_as_stated(quirk):
    example, expected, beside = quirk.witness
    as_label = isinstance(expected, str)
    stated = expected if as_label else pytest.approx(expected, rel=1e-7, nan_ok=True)
    assert answer(example, Recipe(beside).choosing(quirk.choices()[0]), as_label) == stated
    assert answer(example, Recipe(beside), as_label) != stated


def test_each_step_starts_with_refnbs_choice_and_every_other_has_a_witness():
    for first, *others in STEPS.values():
        assert first.is_own
        assert all(quirk.witness or quirk.name == "other-formula/{}" for quirk in others)


@pytest.mark.parametrize(
    "written",
    [
        {"ddoff": 0},
        {"ddof": 2},
        {"guard": "add much"},
        {"alpha": -1},
        {"factor": "other-formula/n"},
    ],
)
def test_an_unknown_quirk_is_refused(written):
    with pytest.raises(refnb.NaiveBayesError, match=next(iter(written))):
        Recipe(written)


def test_a_recipe_is_spelt_as_it_was_written():
    written = {"alpha": 0.37, "guard": "add 1e-7", "domain": "at least 12", "norm": True}
    assert Recipe(written).written() == written
    assert len({Recipe(written), Recipe(written), Recipe()}) == 2


def p_a(a, b):
    return a / (a + b)


def normal(mean, variance, x=4):
    return math.exp(-((x - mean) ** 2) / (2 * variance)) / math.sqrt(2 * math.pi * variance)


# The text: a has "ab" 3 times and "b" once in 5 tokens, b has them 0 and 1 times in 4; K is 4.
A, B = (4 / 9) ** 2 * 2 / 9, (1 / 8) ** 2 * 2 / 8
SUM_A, SUM_B = 2 * 4 / 9 + 2 / 9, 2 * 1 / 8 + 2 / 8
# The categories: a is r, r, g and b is r, r, r, b. These are the joints for r, then x; and for g.
R, X, G = (3 / 7 * 3 / 6, 4 / 7 * 4 / 7), (3 / 5, 2 / 6), 3 / 7 * 2 / 6
# The numbers: a has mean 2 and variance 4, b has mean 5 and variance 8.
ROOT_A, ROOT_B = math.sqrt(8 * math.pi), math.sqrt(16 * math.pi)
BY_HAND = {
    "binary=True": p_a(2 / 3 * 3 / 8 * 2 / 8, 1 / 3 * 1 / 6 * 2 / 6),
    "alpha={}": 432 / 439,
    "domain=at least {}": p_a(3 / 7 * 3 / 13, 4 / 7 * 4 / 14),
    "domain=values-per-class": 27 / 67,
    "domain=plus-two/alphas": 6912 / 7255,
    "domain=columns-for-values": p_a(3 / 7 * 3 / 4, 4 / 7 * 4 / 5),
    "domain=values-of-all-columns/{}": p_a(3 / 7 * 3 / 8 * 3 / 8, 4 / 7 * 4 / 9 * 2 / 9),
    "denominator=value-count-denominator": 9 / 25,
    "denominator=class-total-includes-others/{}": 16384 / 18581,
    "denominator=documents-denominator": p_a(2 / 3 * 32 / 6**3, 1 / 3 * 2 / 5**3),
    "added_below=numerator-only-smoothing": 3 / 7,
    "added_below=alpha-not-in-denominator": 50176 / 50905,
    "added_below=other-formula/constant {}": p_a(3 / 7 * 3 / 1003, 4 / 7 * 4 / 1004),
    "at_zero=zero-count-skipped": p_a(G, 4 / 7),
    "at_zero=zero-count-wrong-total/{}": p_a(G, 4 / 7 * 1 / 6),
    "at_zero=other-formula/constant {}": p_a(G, 4 / 7 * 0.01),
    "at_zero=other-formula/count {}": p_a(3 / 7 * 1 / 3, 4 / 7 * 0.1 / 4),
    "lookup=shared-values-only": 3 / 7,
    "off=one of {}": p_a(2 / 3 * (3 * 2 * 2 * 3) / 5**4, 1 / 3 * (1 * 2 * 2 * 1) / 4**4),
    "unseen=smooth": 131072 / 137633,
    "absent=absent-terms-ignored": 27 / 35,
    "repeats=query-repeats-ignored": 512 / 593,
    "repeats=query-repeats-squared": p_a(2 * A * (4 / 9) ** 2, B * (1 / 8) ** 2),
    "moments=pooled-gaussian": 3 / 5,
    "ddof={}": p_a(3 * normal(2, 8 / 3), 2 * normal(5, 4)),
    "width=variance-as-sd": p_a(3 * normal(2, 16), 2 * normal(5, 64)),
    "width=sd-as-variance": p_a(3 * normal(2, 2), 2 * normal(5, math.sqrt(8))),
    "exponent=exponent-not-halved": p_a(3 / math.e / ROOT_A, 2 * math.exp(-1 / 8) / ROOT_B),
    "normaliser=normaliser-omitted": p_a(3 * math.exp(-1 / 2), 2 * math.exp(-1 / 16)),
    "densities=densities-added": p_a(3 * math.exp(normal(2, 4)), 2 * math.exp(normal(5, 8))),
    "prior_alpha={}": 4096 / 4339,
    "prior=fixed {}": p_a(0.3 * A, 0.7 * B),
    "prior=prior-omitted": 8192 / 8921,
    "prior=token-prior": 10240 / 10969,
    "guard=add {}": p_a(3 * (1 / 3 + 0.001), 4 * 0.001),
    "guard=floor {}": p_a(3 * 1 / 3, 4 * 0.001),
    "features=trailing-features-ignored/{}": p_a(*R),
    "features=leading-features-ignored/{}": p_a(3 * X[0], 4 * X[1]),
    "features=column-counted-twice/{}": p_a(R[0] * 3 / 6 * X[0], R[1] * 4 / 7 * X[1]),
    "combining=terms-added/then times the prior": p_a(2 * SUM_A, SUM_B),
    "combining=terms-added/to the prior": p_a(2 / 3 + SUM_A, 1 / 3 + SUM_B),
    "combining=terms-added/to the log prior": p_a(2 * math.exp(SUM_A), math.exp(SUM_B)),
    "combining=prior-not-logged/added": p_a(math.exp(2 / 3) * A, math.exp(1 / 3) * B),
    "combining=prior-times-log-likelihood": p_a(A ** (2 / 3), B ** (1 / 3)),
    "combining=prior-added/itself": p_a(2 / 3 + A, 1 / 3 + B),
    "combining=prior-added/its log": p_a(2 * math.exp(A), math.exp(B)),
    "combining=prior-in-another-base/{}": p_a(2 ** math.log(10) * A, B),
    "ddof=pooled-variance": p_a(3 * normal(2, 5.36), 2 * normal(5, 5.36)),
    "combining=prior-per-factor": p_a(2**3 * A, B),
    "log_base=mixed-log-bases/{}": p_a(math.exp(math.log10(2 * A)), math.exp(math.log10(B))),
    "evidence=marginal-product-evidence/{}": R[0] * X[0] / (5 / 7 * 3 / 7),
    "evidence=not-normalised": 2 / 3 * A,
}


def test_the_witnesses_agree_with_written_out_arithmetic():
    stated = {f"{quirk.step}={quirk.name}": quirk.witness.answer for quirk in WITNESSED}
    assert {name: stated[name] for name in BY_HAND} == pytest.approx(BY_HAND, rel=1e-7)
