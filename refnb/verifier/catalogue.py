"""Every step at which programs differ, and the choices at each. refnb's own choice is first.

A choice that is a mistake is spelt as its id, with /variant if it comes in several forms.
"""

from __future__ import annotations

from typing import Any

REQUESTED = "as requested"

MISTAKES = {
    "prior-omitted": "it leaves out the prior",
    "token-prior": "its prior counts tokens, not documents",
    "value-count-denominator": "it divides by the count of the value, not of the class",
    "values-per-class": "it counts the values or the vocabulary within each class",
    "numerator-only-smoothing": "it smooths the numerator but not the denominator",
    "alpha-not-in-denominator": "its denominator adds K, not alpha times K",
    "plus-two": "its denominator adds 2, not the number of values or words",
    "class-total-includes-others": "one class's token total counts other classes too",
    "absent-terms-ignored": "it leaves out 1 - p for the features that are off",
    "query-repeats-ignored": "it scores each query word once, though training counts repeats",
    "likelihood-ignored": "it answers the prior, whatever the row",
    "variance-as-sd": "it uses the variance where the standard deviation belongs",
    "densities-added": "it adds the densities to the log prior, not their logs",
    "pooled-gaussian": "it takes the mean and variance over all classes",
    "marginal-product-evidence": "it divides by the product of P(x), so the sum is not 1",
    "trailing-features-ignored": "it uses only the first few columns",
    "index-for-label": "it answers the class's position, not its label",
    "last-positive-class": "it answers the last class with a positive score, not the best",
    "raw-product": "it multiplies floats, and the product reaches 0",
    "exp-before-normalising": "it leaves log space before subtracting the largest score",
    "log-of-density": "the density reaches 0 before its log is taken",
    "variance-cancellation": "its variance is the mean of squares less the squared mean",
    "no-variance-floor": "a zero variance gives it no answer",
    "predict-changes-model": "a query enlarges its vocabulary",
}

_SMALL = (1e-9, 1e-6, 1e-10, 1e-12, 1e-8, 1e-7, 1e-5, 1e-4, 1e-3, 1e-2, 2.0**-52, 2.0**-23)
_TO_THE_DEVIATION = tuple(f"{size} added to each deviation" for size in ("1e-6", "1e-9"))

STEPS: dict[str, tuple[Any, ...]] = {
    "alpha": (1, 0.5, 0, 0.1, 0.01, 2),
    "prior_alpha": (0, 1, 0.5, "alpha"),
    "prior": ("counted", "prior-omitted", "token-prior"),
    "complement_prior": (False, True),
    "norm": (False, True),
    "domain": (
        *("seen", "one more", "largest code", "with queries"),
        *("values-per-class", "plus-two/alphas", "plus-two/whatever alpha is"),
    ),
    "added_below": ("alpha K", "numerator-only-smoothing", "alpha-not-in-denominator"),
    "denominator": (
        "class",
        "value-count-denominator",
        *(f"class-total-includes-others/{v}" for v in ("first", "last", "first seen", "last seen")),
        "class-total-includes-others/running",
    ),
    "unused_columns": ("counted", "dropped"),
    "unseen": ("skip", "smooth"),
    "missing": ("skip", "category", "category in training", "zero"),
    "absent": ("scored", "absent-terms-ignored"),
    "repeats": ("scored", "query-repeats-ignored"),
    "state": ("kept", *(f"predict-changes-model/{v}" for v in ("after", "before", "somehow"))),
    "numeric": ("density", "grid"),
    "ddof": (1, 0),
    "added_variance": (0, "1e-9 of the largest", *_SMALL, *_TO_THE_DEVIATION),
    "zero_variance": (
        *("1e-9 of the column's", "density 0", *_SMALL, 1e-14, 1e-16, 1e-18, 1e-20, 1e-24),
        "no-variance-floor",
    ),
    "moments": ("by class", "pooled-gaussian"),
    "width": ("deviation", "variance-as-sd"),
    "densities": ("multiplied", "densities-added"),
    "guard": (
        *("none", "zero 0.001", "clip 0.001", "add 1e-9", "floor 1e-75"),
        *(f"{how} {size}" for how in ("add", "floor") for size in ("1e-10", "1e-12", "1e-300")),
        "floor 1e-9",
    ),
    "likelihood": ("used", "likelihood-ignored"),
    "features": ("all", *(f"trailing-features-ignored/{kept}" for kept in (*range(1, 11), -1))),
    "evidence": (
        "total",
        *(f"marginal-product-evidence/{v}" for v in ("counted", "smoothed", "summed")),
    ),
    "label": ("best", "last-positive-class/sorted", "last-positive-class/seen"),
    "naming": ("label", "index-for-label/sorted", "index-for-label/seen"),
    "constant_tie": ("first sorted", "last sorted", "first seen", "last seen"),
    "range": (
        "logs",
        *(f"{m}/{bits}" for m in ("raw-product", "exp-before-normalising") for bits in (64, 32)),
    ),
    "tails": ("logs", "log-of-density/64", "log-of-density/32"),
    "sums": ("stable", "variance-cancellation/64", "variance-cancellation/32"),
    "precision": ("float64", "float32"),
    "rounding": ("nearest", "cut"),
}

# The steps at which floats go wrong only on hard input.
NUMERICAL = ("range", "tails", "sums", "zero_variance", "precision")
OF_THE_OUTPUT = ("precision", "rounding")  # they belong to no library's conventions

_PHRASES: dict[str, dict[Any, str]] = {
    "alpha": {REQUESTED: "alpha as requested", 0: "no smoothing", ...: "alpha = {:g}"},
    "prior_alpha": {
        0: "a plain prior",
        "alpha": "a prior smoothed by alpha",
        ...: "a smoothed prior (adding {:g})",
    },
    "complement_prior": {False: "no prior", True: "a prior"},
    "norm": {False: "", True: "normalised weights"},
    "domain": {
        "seen": "",
        "one more": "one more slot than there are values",
        "largest code": "a slot for each code from 0 to the largest",
        "with queries": "slots for the queries' values too",
    },
    "unused_columns": {"counted": "", "dropped": "all-zero columns left out of the vocabulary"},
    "unseen": {"skip": "unseen values skipped", "smooth": "unseen values scored as count 0"},
    "missing": {
        "skip": "missing cells skipped",
        "category": "missing cells as a value of their own",
        "category in training": "missing cells as a value in training, and skipped in a query",
        "zero": "missing cells as 0",
    },
    "numeric": {"density": "", "grid": "numbers rounded to a grid, and scored by its mass"},
    "ddof": {1: "the variance divided by n - 1", 0: "the variance divided by n"},
    "added_variance": {
        0: "",
        "1e-9 of the largest": "1e-9 of the largest variance added to each",
        **{choice: choice for choice in _TO_THE_DEVIATION},
        ...: "{:g} added to each variance",
    },
    "zero_variance": {
        "1e-9 of the column's": "a zero variance replaced by 1e-9 of the column's",
        "density 0": "a zero variance giving density 0",
        ...: "a zero variance replaced by {:g}",
    },
    "guard": {"none": ""},
    "precision": {"float64": "", "float32": "rounding as in float32"},
    "rounding": {"nearest": "", "cut": "digits cut rather than rounded"},
}
_GUARDS = {
    "zero": "a zero factor replaced by {}",
    "clip": "factors of 0 and 1 moved in by {}",
    "add": "{} added to each factor",
    "floor": "each factor at least {}",
}


def mistake_in(choice: Any) -> str | None:
    name = choice.partition("/")[0] if isinstance(choice, str) else None
    return name if name in MISTAKES else None


def is_convention(step: str, choice: Any) -> bool:
    return step in _PHRASES and not mistake_in(choice)


def phrase(step: str, choice: Any) -> str:
    """The choice in words; nothing where it is what any reader would assume."""
    if mistake := mistake_in(choice):
        return mistake
    if step == "guard" and choice != "none":
        how, size = choice.split()
        return _GUARDS[how].format(size)
    phrases = _PHRASES.get(step, {})
    if choice in phrases or ... not in phrases:
        return phrases.get(choice, "")
    return phrases[...].format(float(choice))
