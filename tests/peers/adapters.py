"""scikit-learn, NLTK and river, each as a function from a protocol request to its reply."""

import nltk
import river.naive_bayes
from sklearn import naive_bayes
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

UNSUPPORTED = {"unsupported": True}


def _build(library, request):
    kind = getattr(library, f"{request['model'].removesuffix('-tokens').title()}NB", None)
    return kind and (kind() if request["model"] == "gaussian" else kind(alpha=request["alpha"]))


def ask_sklearn(request):
    model = _build(naive_bayes, request)
    if model is None or request["model"].endswith("tokens"):
        return UNSUPPORTED
    if request["model"] == "categorical":
        model = make_pipeline(OrdinalEncoder(), model)
    shares = model.fit(request["rows"], request["labels"]).predict_proba(request["queries"])
    return {"probabilities": [dict(zip(model.classes_, row)) for row in shares.tolist()]}


def _features(row):
    return {column: cell for column, cell in enumerate(row) if cell is not None}


def ask_nltk(request):
    if request["model"] != "categorical":
        return UNSUPPORTED
    model = nltk.NaiveBayesClassifier.train(zip(map(_features, request["rows"]), request["labels"]))
    answers = [model.prob_classify(_features(query)) for query in request["queries"]]
    return {"probabilities": [{c: answer.prob(c) for c in model.labels()} for answer in answers]}


def ask_river(request):
    def features(row):
        is_tokens = request["model"].endswith("tokens")
        return {word: row.count(word) for word in row} if is_tokens else _features(row)

    model = _build(river.naive_bayes, request)
    if model is None:
        return UNSUPPORTED
    for row, label in zip(request["rows"], request["labels"]):
        model.learn_one(features(row), label)
    return {"probabilities": [model.predict_proba_one(features(q)) for q in request["queries"]]}
