"""Programs that take NumPy arrays, pandas frames or sparse matrices are found and called."""

import pytest
from sklearn import naive_bayes

from refnb.verifier.programs.loaded_file import LoadedFile
from refnb.verifier.programs.opening import open_program

from ..verifier.programs.homework import ARITHMETIC, COUNTS, TOKENS, assert_right

SHAPES = {
    "a NumPy array": """
import numpy as np
class NaiveBayes:
    def __init__(self, alpha=1.0, n_classes=10): self.alpha, self.k = alpha, n_classes
    def fit(self, X, y):
        counts = np.array([X[y == c].sum(0) for c in range(self.k)]) + self.alpha
        self.weights = np.log(counts / counts.sum(1, keepdims=True))
        self.bias = np.log(np.bincount(y) / len(y))
    def predict(self, X):
        logs = X @ self.weights.T + self.bias
        return logs.argmax(1)
""",
    "a SciPy sparse matrix, transposed": """
def train(data, labels, params):
    return tables(map(spelt, data.toarray().T), list(labels), params["alpha"])
def predict(data, model): return [best(joint(*model, spelt(x))) for x in data.toarray().T]
""",
    "a pandas frame with named columns, with the label last": """
import pandas as pd
def train(df, target, alpha):
    assert df.columns.str.isalnum().all()
    return tables(map(spelt, df.drop(columns=target).values), list(df[target]), alpha)
def predict(model, row): return pd.Series(joint(*model, spelt(row.values)))
""",
    "a pandas frame, each a text, with the label last": """
import pandas as pd
class SpamFilter:
    def fit(self, df, alpha): self.model = tables(df["SMS"].str.split(), df["Label"], alpha)
    def predict(self, X): return pd.DataFrame([joint(*self.model, t) for t in X.str.split()])
""",
    "a pandas frame, each a list of words, with the label last": """
class NaiveBayes:
    def __init__(self, unit, alpha): self.unit, self.alpha = unit, alpha
    def counter(self, df):
        if self.unit == "word": self.model = tables(df.tweet, df["target"], self.alpha)
    def predict(self, df): return [best(joint(*self.model, words)) for words in df.tweet]
""",
}


@pytest.mark.parametrize("rows", SHAPES)
def test_each_form(rows, write):
    file = LoadedFile(write("student.py", ARITHMETIC + SHAPES[rows]))
    found = file.find("", (), 60)
    ((model, way),) = found.ways.items()
    assert way.description()["rows"] == rows
    assert_right(found.reply(file.fresh_module, COUNTS if model == "multinomial" else TOKENS))


def test_a_frame_holds_words_as_objects_and_its_labels_have_a_name(write):
    source = """
def naive_bayes(X, y, queries):
    assert y.name
    model = refnb.CategoricalNB if X[0].dtype == object else refnb.GaussianNB
    return model().fit(X, y).predict(queries)
"""
    file = LoadedFile(write("student.py", "import refnb" + source))
    found = file.find("", ["categorical"], 60)
    request = {**COUNTS, "model": "categorical", "rows": list("rgrgr"), "queries": ["g", "r"]}
    assert found.reply(file.fresh_module, request) == {"predictions": ["a", "b"]}


@pytest.mark.parametrize(
    "model", ["categorical", "bernoulli", "multinomial", "complement", "gaussian"]
)
def test_scikit_learn_is_recognised_by_its_answers(model):
    disguised = type("Estimator", (getattr(naive_bayes, f"{model.title()}NB"),), {})
    with open_program(disguised) as program:
        assert program.models == [model]
        assert program.data()["called"][model]["gives"] == ["predictions", "probabilities"]
