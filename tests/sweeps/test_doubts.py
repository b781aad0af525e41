"""What the verifier makes of programs that are nearly right, oddly wrong, or oddly called."""

import math
from collections import Counter

import pytest

import refnb


def categorical(factor, prior=lambda n_c, n: n_c / n, score=None, limit=lambda *_: True):
    """A program of one function. `factor` is given n, n_c, K, K_c and alpha."""

    def answer(request):
        rows, labels = request["rows"], request["labels"]
        assert limit(rows, labels)

        def log_score(query, c):
            own = [row for row, label in zip(rows, labels) if label == c]
            logs = []
            for j, value in enumerate(query):
                counts, values = Counter(row[j] for row in own), {row[j] for row in rows}
                p = factor(counts[value], len(own), len(values), len(counts), request["alpha"])
                logs.append(math.log(p) if p else -1e9)
            share = prior(len(own), len(rows))
            return score(share, sum(logs)) if score else math.log(share) + sum(logs)

        return {"log_scores": [{c: log_score(q, c) for c in labels} for q in request["queries"]]}

    return answer


def laplace(n, n_c, k, _, alpha):
    return (n + alpha) / (n_c + alpha * k)


def judged(program, model="categorical"):
    return refnb.verify(program, model, only="formula")


def test_faults_that_hide_one_another_are_read_together():
    program = categorical(lambda n, n_c, *_: (n + 1) / (n_c + 1), score=lambda p, logs: p + logs)
    verdict = judged(program)
    assert "prior-not-logged" in verdict.mistakes
    assert verdict.measured["categorical"]["factor"] == "(n + 1) / (n_c + 1)"


def test_a_long_formula_is_looked_up_among_its_neighbours():
    def twice_smoothed(n, n_c, k, _, alpha):
        return (n + 1 + alpha) / (n_c + k + 2 * alpha * k)

    read = judged(categorical(twice_smoothed)).measured["categorical"]["factor"]
    assert eval(read, {"n": 3, "n_c": 7, "K": 4, "alpha": 0.5}) == 4.5 / 15


def test_a_vast_negative_log_stands_for_zero():
    verdict = judged(categorical(lambda n, n_c, *_: n / n_c))
    assert (verdict.formula, verdict.conventions["categorical"]["alpha"]) == ("right", 0)


def test_a_program_that_only_rounds_is_not_called_wrong():
    verdict = judged(categorical(lambda *counts: round(laplace(*counts), 3)))
    assert (verdict.formula, bool(verdict)) == ("unknown", False)
    assert verdict.summary.startswith("cannot tell: its numbers are all but right")


def test_an_unknown_guard_against_zeros_is_not_called_wrong():
    verdict = judged(categorical(lambda n, n_c, *_: n / n_c or math.exp(-n_c)))
    assert verdict.formula == "unknown"
    assert "in place of a zero" in verdict.summary


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        (lambda _, labels: len(set(labels)) <= 3, "at most three classes"),
        (lambda rows, _: all(len(set(c)) <= 4 for c in zip(*rows)), "at most 4 values in a column"),
    ],
)
def test_a_limit_is_no_fault(limit, words):
    verdict = judged(categorical(laplace, limit=limit))
    assert (bool(verdict), verdict.limits) == (True, [words])


def bernoulli(label_of, values=2):
    """A program that gives only labels, and whose floats break ties as they may."""

    def answer(request):
        rows, labels, alpha = request["rows"], request["labels"], request["alpha"]
        words = sorted({word for row in rows for word in row})

        def log_score(query, c):
            own = [row for row, label in zip(rows, labels) if label == c]
            alike = (sum((word in row) == (word in query) for row in own) for word in words)
            return sum(
                math.log((n + alpha) / (len(own) + values * alpha)) for n in alike
            ) + math.log(len(own))

        scores = [{c: log_score(q, c) for c in sorted(set(labels))} for q in request["queries"]]
        return label_of(scores)

    return answer


def test_a_right_program_may_break_ties_either_way():
    def by_turns(scores):
        orders = (list(each)[:: (-1) ** turn] for turn, each in enumerate(scores))
        best = (max(order, key=lambda c: round(s[c], 9)) for order, s in zip(orders, scores))
        return {"predictions": list(best)}

    assert judged(bernoulli(by_turns), "bernoulli-tokens").formula == "right"


def test_a_right_program_may_say_that_there_is_a_tie():
    def or_undecided(scores):
        def label(each):
            second, best = sorted(each.values())[-2:]
            return "undecided" if math.isclose(second, best) else max(each, key=each.get)

        return {"predictions": list(map(label, scores))}

    assert judged(bernoulli(or_undecided), "bernoulli-tokens")


def test_yes_and_no_may_be_smoothed_as_two_of_three_values():
    verdict = judged(bernoulli(lambda scores: {"log_scores": scores}, 3), "bernoulli-tokens")
    assert (verdict.formula, verdict.conventions["bernoulli-tokens"]["off"]) == (
        "right",
        "one of 3",
    )


def test_a_right_program_on_pairs_of_letters_is_not_called_wrong():
    def naive_bayes(texts, labels, queries):
        def pairs(text):
            return [one + two for one, two in zip(text, text[1:])]

        model = refnb.MultinomialNB().fit([pairs(text.lower()) for text in texts], labels)
        return model.predict_proba([pairs(text.lower()) for text in queries])

    verdict = refnb.verify(naive_bayes, only="formula")
    assert (verdict.formula, "n-grams" in verdict.summary) == ("unknown", True)


def test_wrong_answers_after_a_guess_are_not_called_wrong():
    def naive_bayes(rows, labels, queries, z):
        counts = {
            c: [sum(r[j] for r, its in zip(rows, labels) if its == c) for j in range(len(rows[0]))]
            for c in labels
        }
        return [
            {
                c: labels.count(c)
                * math.prod(((n + 1) / (sum(ns) + z + 5)) ** x for n, x in zip(ns, q))
                for c, ns in counts.items()
            }
            for q in queries
        ]

    verdict = refnb.verify(naive_bayes, only="formula")
    assert (verdict.formula, "had to guess" in verdict.summary) == ("unknown", True)


def test_right_scores_do_not_excuse_a_label_that_ignores_them():
    class NaiveBayes:
        def fit(self, rows, labels):
            self.model = refnb.GaussianNB().fit(rows, labels)

        def predict_proba(self, rows):
            return self.model.predict_proba(rows)

        def predict(self, rows):
            return [self.model.classes_[0] for _ in rows]

    assert refnb.verify(NaiveBayes, only="formula").mistakes == ["scores-ignored"]
