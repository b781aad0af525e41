import pickle
import re

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import naive_bayes
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import cohen_kappa_score, f1_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import refnb

from ..benchmarks import data
from ..conftest import ROOT

ROWS, LABELS = data.table(60, 5, 2, data.count)
NAMES = list("vwxyz")
CONTAINERS = {
    "array": np.array,
    "floats": lambda rows: np.array(rows, dtype=np.float32),
    "array rows": lambda rows: list(np.array(rows)),
    "scalars": lambda rows: [list(row) for row in np.array(rows, dtype=np.uint8)],
    "frame": lambda rows: pd.DataFrame(rows, columns=NAMES, index=range(len(rows), 0, -1)),
    "nullable frame": lambda rows: pd.DataFrame(rows, columns=NAMES, dtype="Int64"),
    "series rows": lambda rows: [row for _, row in pd.DataFrame(rows, columns=NAMES).iterrows()],
    "csr": sparse.csr_matrix,
    "coo array": sparse.coo_array,
    "sparse rows": lambda rows: list(sparse.csr_array(rows)),
}
KINDS = [
    refnb.CategoricalNB,
    refnb.BernoulliNB,
    refnb.MultinomialNB,
    refnb.ComplementNB,
    refnb.GaussianNB,
]


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("kind", KINDS)
def test_containers_give_the_lists_result(kind, container, exact, tmp_path):
    path = tmp_path / "model.json"
    right = kind(exact=exact).fit(ROWS, LABELS, [2] * 60).predict_proba(ROWS[:5])
    rows = CONTAINERS[container](ROWS)
    kind(exact=exact).fit(rows, pd.Series(LABELS), list(np.full(60, 2))).save(path)
    ours = refnb.load(path).predict_proba(CONTAINERS[container](ROWS[:5]))
    assert ours == right if exact else np.allclose(ours, right, atol=1e-12)


def test_pandas_missing_cells():
    frame = pd.DataFrame(
        {"c": pd.array(["r", None, "g", "r"], "string"), "n": pd.array([1, 2, None, 5], "Int64")}
    )
    model = refnb.MixedNB({"c": "categorical", "n": "gaussian"})
    plain = [["r", 1], [None, 2], ["g", None], ["r", 5]]
    right = model.blank().fit(plain, list("aabb"))
    assert model.fit(frame, list("aabb")) == right
    assert model.predict_proba(frame[["n", "c"]]) == right.predict_proba(plain)


def test_numpy_integers_do_not_overflow():
    rows = [[np.int64(2**62 + n)] for n in (0, 2, 4, 6)]
    for exact in (True, False):
        share = refnb.GaussianNB(exact=exact).fit(rows, list("aabb")).posterior(rows[1])["a"]
        assert float(share) == pytest.approx(0.88079708)


@pytest.mark.parametrize("scoring", [None, "f1_macro", "roc_auc", "neg_log_loss"])
def test_the_bridge_scores_as_scikit_learn_does(scoring):
    texts, labels = data.texts(120, 12, 2, vocabulary=60)

    def results(model):
        pipeline = make_pipeline(CountVectorizer(), model)
        grid = {f"{pipeline.steps[1][0]}__alpha": [0.1, 1, 5]}
        search = GridSearchCV(pipeline, grid, scoring=scoring, error_score="raise").fit(
            texts, labels
        )
        folds = cross_val_score(pipeline, texts, labels, scoring=scoring, error_score="raise")
        restored = pickle.loads(pickle.dumps(search))
        return [
            *search.cv_results_["mean_test_score"],
            *folds,
            *restored.predict_log_proba(texts)[0],
        ]

    ours = refnb.to_sklearn(refnb.MultinomialNB())
    assert results(ours) == pytest.approx(results(naive_bayes.MultinomialNB()), abs=1e-9)


def test_the_bridge_refuses_what_it_cannot_use():
    with pytest.raises(refnb.NaiveBayesError, match="no option 'var_smoothing'"):
        refnb.to_sklearn(refnb.GaussianNB()).set_params(var_smoothing=1)
    with pytest.raises(refnb.NaiveBayesError, match="takes a refnb model"):
        refnb.to_sklearn(refnb.GaussianNB)


def test_the_metrics_are_scikit_learns():
    model = refnb.GaussianNB().fit(ROWS, LABELS)
    result, guesses = refnb.evaluate(model, ROWS, LABELS), model.predict(ROWS)
    assert result.kappa == pytest.approx(cohen_kappa_score(LABELS, guesses))
    assert list(result.f1.values()) == pytest.approx(f1_score(LABELS, guesses, average=None))


def test_the_documented_recipes():
    """Each checks its own result; the Dask one runs on a real local cluster."""
    page = (ROOT / "docs" / "environments.md").read_text("utf-8")
    recipes = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(recipes) == 2
    for recipe in recipes:
        exec(recipe, {"__name__": "__main__"})


def test_a_table_of_one_text_column_is_refused():
    frame = pd.DataFrame({"text": ["fun film", "dull film"]})
    for table in (frame, frame.to_numpy()):
        with pytest.raises(refnb.NaiveBayesError, match="the column of texts itself"):
            refnb.MultinomialNB().fit(table, ["good", "bad"])
