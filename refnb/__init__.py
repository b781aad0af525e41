"""refnb: the reference implementation of naive Bayes.

Classifiers   CategoricalNB, BernoulliNB, MultinomialNB, ComplementNB, GaussianNB, MixedNB
Columns       Categorical, Bernoulli, Gaussian, Binned, Text (for MixedNB)
Evaluation    cross_validate, hold_out, evaluate
Other code    verify, audit, like, to_sklearn
Files         load
Errors        NaiveBayesError, and its subclass ImpossibleRowError
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import ImpossibleRowError, NaiveBayesError
from .likelihoods.bernoulli import Bernoulli
from .likelihoods.binned import Binned
from .likelihoods.categorical import Categorical
from .likelihoods.gaussian import Gaussian
from .likelihoods.multinomial import Multinomial as Text
from .tables import CategoricalNB, GaussianNB, MixedNB
from .texts import BernoulliNB, ComplementNB, MultinomialNB

if TYPE_CHECKING:
    from .bridge import to_sklearn
    from .evaluation import cross_validate, evaluate, hold_out
    from .files.loading import load
    from .verifier.audit import audit
    from .verifier.like import like
    from .verifier.verify import verify

__version__ = "0.1.0"

__all__ = [
    "Bernoulli",
    "BernoulliNB",
    "Binned",
    "Categorical",
    "CategoricalNB",
    "ComplementNB",
    "Gaussian",
    "GaussianNB",
    "ImpossibleRowError",
    "MixedNB",
    "MultinomialNB",
    "NaiveBayesError",
    "Text",
    "audit",
    "cross_validate",
    "evaluate",
    "hold_out",
    "like",
    "load",
    "to_sklearn",
    "verify",
]

# Loaded on first use, so that `import refnb` is only the core.
_ON_DEMAND = {
    "audit": ".verifier.audit",
    "cross_validate": ".evaluation",
    "evaluate": ".evaluation",
    "hold_out": ".evaluation",
    "like": ".verifier.like",
    "load": ".files.loading",
    "to_sklearn": ".bridge",
    "verify": ".verifier.verify",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_ON_DEMAND[name], __name__), name)
