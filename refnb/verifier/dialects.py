"""Other libraries' conventions, by model. What an entry leaves out is as in refnb."""

from __future__ import annotations

from typing import Any

_LARGEST_SHARE = {"ddof": 0, "added_variance": "1e-9 of the largest"}
_COUNT_VECTORIZER = {"tokenizer": r"lower:\w\w+"}
_R_CATEGORIES = {"alpha": 0, "guard": "zero 0.001"}
_R_NUMBERS = {"zero_variance": 1e-6}  # a deviation of 0.001
_WEKA = {"prior_alpha": 1, "guard": "floor 1e-75", "numeric": "grid"}

DIALECTS: dict[str, dict[str, dict[str, Any]]] = {
    "sklearn": {
        "categorical": {"domain": "largest code", "unseen": "error", "encoded": True},
        "bernoulli": _COUNT_VECTORIZER,
        "multinomial": _COUNT_VECTORIZER,
        "complement": _COUNT_VECTORIZER,
        "gaussian": _LARGEST_SHARE,
    },
    "nltk": {
        "categorical": {
            "alpha": 0.5,
            "prior_alpha": "alpha",
            "unseen": "smooth",
            "missing": "category in training",
            "tie": "last",
        },
    },
    "river": {
        "categorical": {"unseen": "smooth"},
        "bernoulli": {"guard": "add 1e-9", "missing": "zero"},
        "multinomial": {"unseen": "smooth"},
        "complement": {"unseen": "smooth"},
        "gaussian": {"ddof": 0, "zero_variance": "density 0", "guard": "add 1e-9"},
    },
    "e1071": {
        "categorical": _R_CATEGORIES,
        "gaussian": _R_NUMBERS,
        "mixed": {**_R_CATEGORIES, **_R_NUMBERS},
    },
    "naivebayes": {
        "categorical": {**_R_CATEGORIES, "unseen": "error"},
        "bernoulli": {"alpha": 0, "guard": "clip 0.001"},
        "multinomial": {"alpha": 0.5},
        "gaussian": _R_NUMBERS,
        "mixed": {**_R_CATEGORIES, **_R_NUMBERS, "unseen": "error"},
    },
    "weka": {
        "categorical": {**_WEKA, "unseen": "error"},
        "multinomial": {"prior_alpha": 1},
        "gaussian": _WEKA,
        "mixed": {**_WEKA, "unseen": "error"},
    },
    "spark": {
        "bernoulli": {"prior_alpha": "alpha"},
        "multinomial": {"prior_alpha": "alpha"},
        "complement": {},
        "gaussian": _LARGEST_SHARE,
    },
}
