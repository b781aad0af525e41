"""Seeded small data sets for every variant."""

from fractions import Fraction
from random import Random

import refnb

WORDS = ["ant", "bee", "cat", "dog", "eel", "fox"]


def _category(random):
    return random.choice(["r", "g", "b", "r", None])


def _number(random):
    return random.choice([None, 0, 1, 0.1, *(round(random.gauss(0, 3), 2) for _ in range(9))])


def _text(random):
    return " ".join(random.choices(WORDS, k=random.randrange(5)))


def _switch(random):
    return random.choice([0, 1, 0, 1, None])


def _count(random):
    return random.choice([0, 0, 1, 2, 5])


def _cells(*makers):
    return lambda random: [make(random) for make in makers]


def _weighted_words(random):
    return {word: random.choice([1, 2, 0.5, Fraction(1, 3)]) for word in random.sample(WORDS, 3)}


MIXED = {"c": "categorical", "s": "bernoulli", "g": "gaussian", "b": "binned", "t": "text"}
CUTS = {
    0: refnb.Binned(3),
    1: refnb.Binned(3, strategy="frequency"),
    2: refnb.Binned(edges=[0, 0.1], m=2),
}
# name -> the class, its options, and how to make a row
VARIANTS = {
    "categorical": (refnb.CategoricalNB, {}, _cells(*[_category] * 3)),
    "m-estimate": (refnb.CategoricalNB, {"m": 3, "unseen": "smooth"}, _cells(*[_category] * 3)),
    "bernoulli-text": (refnb.BernoulliNB, {"unseen": "smooth"}, _text),
    "bernoulli-vector": (refnb.BernoulliNB, {"prior_alpha": 1}, _cells(*[_switch] * 4)),
    "multinomial-text": (refnb.MultinomialNB, {"alpha": 0.5}, _text),
    "multinomial-vector": (refnb.MultinomialNB, {"priors": "uniform"}, _cells(*[_count] * 4)),
    "fractional-counts": (refnb.MultinomialNB, {}, _weighted_words),
    "complement": (refnb.ComplementNB, {}, _text),
    "complement-norm": (refnb.ComplementNB, {"norm": True}, _cells(*[_count] * 4)),
    "gaussian": (refnb.GaussianNB, {}, _cells(*[_number] * 3)),
    "binned": (refnb.MixedNB, {"columns": CUTS}, _cells(*[_number] * 3)),
    "mixed": (
        refnb.MixedNB,
        {"columns": MIXED},
        _cells(_category, _switch, _number, _number, _text),
    ),
}


def sample(variant, seed, size=14, **options):
    """An unfitted model, rows, labels and queries."""
    kind, defaults, make_row = VARIANTS[variant]
    random = Random(f"{variant} {seed}")
    labels = ["a", "b", *random.choices("abc"[: 2 + seed % 2], k=size - 2)]
    rows = [make_row(random) for _ in range(size + 6)]
    return kind(**{**defaults, **options}), rows[:size], labels, rows[size:]
