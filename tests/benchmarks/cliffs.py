"""refnb on awkward input, beside refnb on the plain input that it most resembles."""

from random import Random

import refnb

from . import data
from .timing import header, row


def fit_and_predict(model, rows, labels, weights=None):
    return lambda: model.fit(rows, labels, weights).predict(rows)


def alternate(model, rows, labels, known):
    model = model.blank().fit(rows[:known], labels[:known])

    def run():
        for cells, label in zip(rows[:200], labels):
            model.partial_fit([cells], [label]).predict_one(cells)

    return run


def cliffs():
    header("Awkward input", "Against")
    weights = [Random(n).uniform(0.1, 2) for n in range(20_000)]
    for name, model, cell in [
        ("Categories", refnb.CategoricalNB(), data.category),
        ("Numbers", refnb.GaussianNB(), data.number),
    ]:
        rows, labels = data.table(20_000, 20, 2, cell)
        plain = fit_and_predict(model, rows, labels)
        named = [dict(enumerate(cells)) for cells in rows]
        for work, job in [
            ("as mappings", fit_and_predict(model, named, labels)),
            ("5% missing", fit_and_predict(model, data.with_gaps(rows), labels)),
            ("fractional weights", fit_and_predict(model, rows, labels, weights)),
        ]:
            row(f"{name}, 20,000 rows, {work}", job, "plain rows", plain)
        row(
            f"{name}, leave-one-out on 2,000 rows",
            lambda m=model, r=rows, y=labels: refnb.cross_validate(m, r[:2_000], y[:2_000], "loo"),
            "200 rows",
            lambda m=model, r=rows, y=labels: refnb.cross_validate(m, r[:200], y[:200], "loo"),
        )
    for strategy in ("width", "frequency"):
        binned = refnb.MixedNB(dict.fromkeys(range(20), refnb.Binned(strategy=strategy)))
        row(
            f"Bins of equal {strategy}, leave-one-out on 1,000 rows",
            lambda m=binned: refnb.cross_validate(m, rows[:1_000], labels[:1_000], "loo"),
            "100 rows",
            lambda m=binned: refnb.cross_validate(m, rows[:100], labels[:100], "loo"),
        )
    shifted = [[cell + 1e9 for cell in cells] for cells in rows]
    row("Numbers shifted by 1e9", fit_and_predict(model, shifted, labels), "plain rows", plain)
    texts, labels = data.texts(50_000, 12, 5)
    for model in (refnb.MultinomialNB(), refnb.BernoulliNB(), refnb.ComplementNB()):
        row(
            f"`{type(model).__name__}`, 200 turns of learning and predicting, knowing 50,000 texts",
            alternate(model, texts, labels, 50_000),
            "knowing 500",
            alternate(model, texts, labels, 500),
        )
