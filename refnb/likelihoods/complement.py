"""The complement likelihood (Rennie and others, 2003): how badly the other classes fit.

    q_cw = (count of w outside c + alpha) / (tokens outside c + alpha · V)

The score of c is the product of 1 / q_cw over the tokens, with no prior. With `norm`, its log
is divided by -Σ ln q_cw, summed over the vocabulary.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import repeat
from operator import sub
from typing import Any

from ..counts import ROWS, Weights
from ..errors import NaiveBayesError, quote
from ..factors import Ratio, Term
from ..rationals import Rational
from .base import add_weights
from .multinomial import Multinomial


class Complement(Multinomial):
    kind = "complement"

    def __init__(self, alpha: Any = 1, **options: Any) -> None:
        super().__init__(alpha, **options)
        self._overall: dict[Hashable, Rational] = {}  # word -> its count over all classes
        self._tokens: Rational = 0

    def counts_of(self, label: Hashable, words: Collection[Hashable]) -> Iterator[Rational]:
        return map(sub, map(self._overall.get, words, repeat(0)), super().counts_of(label, words))

    def probability(self, label: Hashable, count: Rational, p: Rational | None = None) -> Ratio:
        outside = self._tokens - self.tally.totals.get(label, 0)
        return self.smoothing.ratio(count, outside, len(self.vocabulary), p)

    def word_terms(self, counts: Mapping[Any, Any], classes: Sequence[Hashable]) -> list[Term]:
        terms = super().word_terms(counts, classes)
        for term in terms:
            for label, factor in zip(classes, term.factors):
                if isinstance(factor, Ratio) and not factor.numerator:
                    raise NaiveBayesError(
                        f"{quote(term.value)} never occurs outside the class {quote(label)}, so "
                        "its complement score divides by zero; use alpha above 0"
                    )
        return [term._replace(power=-term.power) if term.factors else term for term in terms]

    def norm(self, classes: Sequence[Hashable]) -> list[Term]:
        """1 / q_cw for the whole vocabulary. Words with the same counts share a term."""
        if len(self.vocabulary) < 2 or self.is_undefined(classes):
            return []  # q is 1, so every log score is 0 already
        words = list(self.vocabulary)
        evidence = [map(table.get, words) for table in (*self.tally.counts.values(), self.p or {})]
        alike: dict[Any, list[Hashable]] = {}
        for word, key in zip(words, zip(*evidence)):
            alike.setdefault(key, []).append(word)
        return self.word_terms({same[0]: len(same) for same in alike.values()}, classes)

    def add(self, label: Hashable, change: Weights, sign: int) -> None:
        super().add(label, change, sign)
        add_weights(self._overall, [(w, sign * n) for w, n in change.items() if w is not ROWS])
        self._tokens = sum(self.tally.totals.values())
        if sign < 0:
            for word in change:
                if word not in self.tally.values:
                    self._overall.pop(word, None)
