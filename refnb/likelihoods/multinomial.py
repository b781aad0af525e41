"""The multinomial likelihood: P(w | c) = (t_cw + alpha) / (T_c + alpha · V), once per token."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import filterfalse, repeat
from operator import mul
from typing import Any

from ..counts import ROWS, Weights
from ..factors import Ratio
from ..rationals import Rational
from ..smoothing import read_smoothing
from .base import add_weights
from .categorical import read_domain
from .words import Words, exact_counts


class Multinomial(Words):
    """A column of text.

    t_cw counts the word w in class c, T_c all of that class's tokens, and V the vocabulary.
    """

    kind = "text"

    def __init__(
        self,
        alpha: Any = 1,
        *,
        m: Any = None,
        p: Any = None,
        vocabulary: Any = None,
        unseen: str = "skip",
        tokenizer: Any = "words",
        stop_words: Any = None,
    ) -> None:
        smoothing = read_smoothing(alpha, m, p)
        self.p, vocabulary = read_domain(p, vocabulary, "vocabulary")
        super().__init__(smoothing, vocabulary, unseen, tokenizer, stop_words, p=self.p)

    def probability(self, label: Hashable, count: Rational, p: Rational | None = None) -> Ratio:
        return self.smoothing.ratio(count, self.tally.totals.get(label, 0), len(self.vocabulary), p)

    def factors(self, label: Hashable, words: Collection[Hashable]) -> list[Ratio]:
        counts = list(self.counts_of(label, words))
        if self.p is not None:
            return [self.probability(label, n, self.p.get(w, 0)) for w, n in zip(words, counts)]
        by_count = {count: self.probability(label, count) for count in set(counts)}
        return list(map(by_count.__getitem__, counts))

    def count(self, cells: Sequence[Any], weights: Sequence[int] | None, into: Weights) -> None:
        if weights is None and (columns := self.by_column(cells)):
            add_weights(into, ((word, sum(map(mul, n, n.values()))) for word, n in columns))
            into[ROWS] += len(cells)
            return
        if weights is None and self.splits_at_spaces and set(map(type, cells)) == {str}:
            into[ROWS] += len(cells)
            for text in _joined(cells):
                into.update(self.read_for_training(text))
            return
        for document, weight in zip(map(self.read_for_training, cells), weights or repeat(1)):
            if document is None:
                continue
            into[ROWS] += weight
            if isinstance(document, dict):
                add_weights(into, [(w, n * weight) for w, n in exact_counts(document).items() if n])
            elif weight == 1:
                into.update(document)
            else:
                add_weights(into, zip(document, repeat(weight)))

    def is_possible(self, rows: Rational, counts: Mapping[Any, Rational]) -> bool:
        return (
            min(counts.values(), default=0) >= 0
            and bool(rows or not counts)
            and all(map(self.allows, counts))
        )


Text = Multinomial  # its name as a column of MixedNB


def _joined(texts: Sequence[str]) -> Iterator[str]:
    """A few thousand characters at a time, with ASCII kept apart because it is faster."""
    for alike in (list(filter(str.isascii, texts)), list(filterfalse(str.isascii, texts))):
        step = 1 + 8_000 * len(alike) // (1 + sum(map(len, alike)))
        yield from (" ".join(alike[i : i + step]) for i in range(0, len(alike), step))
