"""Programs in the shapes that students write, and the case whose answer is worked out below."""

import math
from decimal import Decimal

import pytest

# With alpha = 1/2 over three words, a has 3, 1, 0 of 4 words and b has 1, 2, 5 of 8.
COUNTS = {
    "model": "multinomial",
    "alpha": 0.5,
    "rows": [[0, 1, 3], [2, 1, 0], [1, 1, 1], [1, 0, 0], [0, 0, 1]],
    "labels": ["b", "a", "b", "a", "b"],
    "queries": [[1, 0, 1], [2, 1, 0], [0, 1, 2]],
}
_JOINTS = [
    (2 / 5 * 3.5 / 5.5 * 0.5 / 5.5, 3 / 5 * 1.5 / 9.5 * 5.5 / 9.5),
    (2 / 5 * (3.5 / 5.5) ** 2 * 1.5 / 5.5, 3 / 5 * (1.5 / 9.5) ** 2 * 2.5 / 9.5),
    (2 / 5 * 1.5 / 5.5 * (0.5 / 5.5) ** 2, 3 / 5 * 2.5 / 9.5 * (5.5 / 9.5) ** 2),
]
SHARES_OF_A = [a / (a + b) for a, b in _JOINTS]


def _as_words(rows):
    return [[word for word, n in zip(("cat", "dog", "fox"), row) for _ in range(n)] for row in rows]


TOKENS = {
    **COUNTS,
    "model": "multinomial-tokens",
    "rows": _as_words(COUNTS["rows"]),
    "queries": _as_words(COUNTS["queries"]),
}


def assert_right(body):
    """The reply to COUNTS or TOKENS has the labels and numbers worked out above."""
    assert body.keys() & {"predictions", "probabilities", "scores", "log_scores"}, body
    assert body.get("predictions", ["b", "a", "b"]) == ["b", "a", "b"]
    for kind in body.keys() & {"probabilities", "scores", "log_scores"}:
        scale = math.exp if kind == "log_scores" else float
        weights = [{c: scale(Decimal(str(n))) for c, n in row.items()} for row in body[kind]]
        assert [w["a"] / (w["a"] + w["b"]) for w in weights] == pytest.approx(SHARES_OF_A)


# The arithmetic that the programs below share. A document is a list of words.
ARITHMETIC = """
import math
from collections import Counter

def tables(docs, labels, alpha):
    sizes, counts = Counter(labels), {label: Counter() for label in labels}
    for doc, label in zip(docs, labels):
        counts[label].update(doc)
    known = set().union(*counts.values())
    chances = {
        c: {w: (n[w] + alpha) / (sum(n.values()) + alpha * len(known)) for w in known}
        for c, n in counts.items()
    }
    return {c: sizes[c] / len(labels) for c in sizes}, chances

def joint(prior, chances, doc):
    return {c: prior[c] * math.prod(chances[c].get(w, 1) for w in doc) for c in prior}

def best(scores):
    return max(scores, key=scores.get)

def spelt(row):
    return [place for place, n in enumerate(row) for _ in range(n)]
"""

_TOP = ARITHMETIC.count("\n")  # the lines above each program


def _lines(first, last):
    return f"from line {_TOP + first} to {_TOP + last}"


PLAIN = """
class {name}:
    def __init__(self, alpha=1): self.alpha = alpha
    def fit(self, X, y): self.model = tables(map(spelt, X), y, self.alpha)
    def predict(self, X): return [best(joint(*self.model, spelt(x))) for x in X]
"""

# Each is a right multinomial, with what its report should say of how it was called.
SHAPES = {
    "one at a time": (
        """
class Filter:
    docs, labels = [], []  # shared by every instance
    def __init__(self, k): self.k = k
    def learn(self, text, label):
        self.docs.append(text.lower().split()); self.labels.append(label)
    def classify(self, text):
        prior, chances = tables(self.docs, self.labels, self.k)
        scores = joint(prior, chances, text.split())
        return best(scores)
""",
        {"calls": ["Filter(alpha)", ".learn(row, label)", ".classify(query)"]},
    ),
    "data in the constructor": (
        """
class NaiveBayes:
    def __init__(self, data, smoothing=1.0): self.data, self.alpha = data, smoothing
    def train(self):
        rows, labels = [spelt(row[:-1]) for row in self.data], [row[-1] for row in self.data]
        self.model = tables(rows, labels, self.alpha)
    def test(self, rows): return [best(joint(*self.model, spelt(row[:-1]))) for row in rows], 0.0
""",
        {"queries": "a list, each a list, with the label last"},
    ),
    "each step called in turn": (
        """
class NaiveBayes:
    def __init__(self, X, y, alpha): self.X, self.y, self.alpha = X, y, alpha
    def priors(self): self.prior = tables(self.X, self.y, 1)[0]
    def likelihoods(self): self.chances = tables(map(spelt, self.X), self.y, self.alpha)[1]
    def predict(self, x): return sorted(joint(self.prior, self.chances, spelt(x)).items())
""",
        {"gives": ["scores"]},
    ),
    "a tuple in another order": (
        """
def train(examples, lambda_):
    likelihood, prior = tables([d for d, _ in examples], [c for _, c in examples], lambda_)[::-1]
    return likelihood, prior
def predict(doc, prior, likelihood):
    scores = joint(prior, likelihood, doc)
    return best(scores), {c: 100 * s / sum(scores.values()) for c, s in scores.items()}
""",
        {"gives": ["predictions", "probabilities"]},
    ),
    "a closure": (
        """
def learner(by_class, alpha=1):
    pairs = [(spelt(row.values()), c) for c, rows in by_class.items() for row in rows]
    model = tables(*zip(*pairs), alpha)
    return lambda row: best(joint(*model, spelt(row.values())))
""",
        {"rows": "a list, each a dict, in a dict by class"},
    ),
    "spam and ham": (
        """
def train(spam, ham, alpha):
    return tables([text.split() for text in ham + spam], [0] * len(ham) + [1] * len(spam), alpha)
def predict(model, message):
    scores = joint(*model, message.split())
    p_ham, p_spam = scores.pop(0), scores.pop(1)
    return "spam" if p_spam > p_ham else "ham"
""",
        {"gives": ["predictions", "scores"]},
    ),
    "its own labels, and log odds": (
        """
def train(reviews, alpha):
    docs = [review["review"].split() for review in reviews]
    return tables(docs, [review["sentiment"] == "pos" for review in reviews], alpha)
def predict(model, text):
    scores = joint(*model, text.split())
    return math.log(scores[True] / scores[False])
""",
        {"rows": "a list, each a text, in a record with its label", "gives": ["log_scores"]},
    ),
    "the script's globals": (
        """
def fit(X, y, alpha): return tables(map(spelt, X), y, alpha)
def predict(row): return [-math.log(s) for _, s in sorted(joint(p, theta, spelt(row)).items())]
X, y = load_everything()
p, theta = fit(X, y, 1)
""",
        {"gives": ["log_scores"]},
    ),
    "P(class 1) alone, given a mode": (
        """
def naive_bayes(X_train, y_train, X_test, mode, alpha=1):
    model = tables(map(spelt, X_train), y_train, {"smooth": alpha}[mode])
    return [s[1] / (s[0] + s[1]) for s in (joint(*model, spelt(row)) for row in X_test)]
print(naive_bayes(a, b, c, "smooth"))
""",
        {"calls": ["naive_bayes(rows, labels, queries, 'smooth', alpha=alpha)"]},
    ),
    "rare words dropped": (
        """
def train(docs, labels, alpha, min_freq=10):
    seen = Counter(word for doc in docs for word in doc)
    return tables([[w for w in doc if seen[w] >= min_freq] for doc in docs], labels, alpha)
def predict(model, doc): return best(joint(*model, doc))
""",
        {"gives": ["predictions", "scores"]},
    ),
    "log scores above 1": (
        """
def train(X, y, alpha): return tables(map(spelt, X), y, alpha)
def predict(model, x): return {c: 50 + math.log(s) for c, s in joint(*model, spelt(x)).items()}
""",
        {"gives": ["log_scores"]},
    ),
    "a helper without the prior": (
        """
class NB:
    def __init__(self, alpha=1): self.alpha = alpha
    def fit(self, X, y): self.prior, self.chances = tables(map(spelt, X), y, self.alpha)
    def probability(self, x, c): return joint({c: 1}, self.chances, spelt(x))[c]
    def score_of(self, x, c): return self.prior[c] * self.probability(x, c)
    def predict(self, X): return [max(self.prior, key=lambda c: self.score_of(x, c)) for x in X]
""",
        {
            "calls": [
                "NB(alpha=alpha)",
                ".fit(rows, labels)",
                ".predict(queries)",
                ".score_of(query, a_class)",
            ]
        },
    ),
    "it prints its answer": (
        """
def train(X, y, alpha): return tables(map(spelt, X), y, alpha)
def classify(model, x): print("1 row, 2 classes:", best(joint(*model, spelt(x))), "wins.")
""",
        {"printed": True},
    ),
    "it returns an accuracy": (
        """
def evaluate(X_train, y_train, X_test, y_test, alpha):
    model = tables(map(spelt, X_train), y_train, alpha)
    predictions = [best(joint(*model, spelt(x))) for x in X_test]
    return sum(p == y for p, y in zip(predictions, y_test)) / len(y_test)
""",
        {"calls": ["evaluate(rows, labels, queries, stand_in_labels, alpha)"]},
    ),
    "scores that are only compared": (
        """
class NB:
    def fit(self, X, y, alpha): self.prior, self.chances = tables(map(spelt, X), y, alpha)
    def predict(self, x):
        zero, one = (math.prod(self.chances[c][w] for w in spelt(x)) for c in (0, 1))
        return 1 if self.prior[1] * one > self.prior[0] * zero else 0
""",
        {"variables": f"self.prior[0] * zero and self.prior[1] * one in line {_TOP + 6}"},
    ),
    "learning in the script": (
        """
import plots
rows = [line.split() for line in open("all.txt")]
train, test = rows[:800], rows[800:]
alpha = float(input("alpha? "))
docs, marks = [], []
for row in train:
    print(row); plots.draw(row)
    docs.append(spelt(row[:-1])); marks.append(row[-1])
prior, chances = tables(docs, marks, alpha)
plots.show(prior)
def classify(row): return best(joint(prior, chances, spelt(row)))
""",
        {"calls": [f"its script ({_lines(6, 10)}), on examples and alpha", "classify(query)"]},
    ),
    "a query that passes through several functions": (
        """
def step_one(row): return spelt(row)
def step_two(words, model): return joint(*model, words)
def main(alpha):
    with open("a.txt") as file:
        X, y = parse(file)
    model = tables([step_one(x) for x in X], y, alpha)
    novel = [2, 0, 1]
    result = step_two(step_one(novel), model)
""",
        {"calls": [f"its script ({_lines(7, 9)}), on alpha and rows and labels and queries"]},
    ),
    "lines with an id": (
        """
class Filter:
    def train(self, lines, alpha):
        fields = [line.split("|") for line in lines]
        self.model = tables([f[2].split() for f in fields], [f[0] for f in fields], alpha)
    def classify(self, text): return best(joint(*self.model, text.split()))
""",
        {"rows": "lines of text, each a text, with the label first, with an id"},
    ),
    "objects for rows": (
        """
class Filter:
    def train(self, mails, k):
        self.model = tables([m.text.split() for m in mails], [m.is_spam for m in mails], k)
    def predict(self, text): return joint(*self.model, text.split())
""",
        {"rows": "a list, each a text, in a record with its label"},
    ),
    "data to tune on, and the classes": (
        """
class Classifier:
    def __init__(self, legalLabels, k): self.legal, self.k = legalLabels, k
    def train(self, trainingData, trainingLabels, validationData, validationLabels):
        rows = [spelt(row.values()) for row in trainingData + validationData]
        self.model = tables(rows, trainingLabels + validationLabels, self.k)
    def classify(self, testData):
        return [max(self.legal, key=joint(*self.model, spelt(r.values())).get) for r in testData]
""",
        {"queries": "a list, each a dict"},
    ),
    "the queries in the constructor": (
        """
class NB:
    def __init__(self, X, y, X_test, alpha):
        self.model, self.rows = tables(map(spelt, X), y, alpha), X_test
    def predict(self): return [best(joint(*self.model, spelt(x))) for x in self.rows]
""",
        {"calls": ["NB(rows, labels, queries, alpha)", ".predict()"]},
    ),
    "it holds rows out for itself": (
        """
from not_installed import train_test_split
class NB:
    def __init__(self, X, y, alpha):
        X, self.rows, y, _ = train_test_split(X, y, test_size=0.3)
        self.model = tables(map(spelt, X), y, alpha)
    def predict(self): return [best(joint(*self.model, spelt(x))) for x in self.rows]
""",
        {"calls": ["NB(rows, labels, alpha, global train_test_split=queries)", ".predict()"]},
    ),
    "as many queries as rows": (
        """
class NB:
    def fit(self, X, y, alpha): self.n, self.model = len(X), tables(map(spelt, X), y, alpha)
    def predict(self, X): return [best(joint(*self.model, spelt(X[i]))) for i in range(self.n)]
""",
        {"queries": "a list, each a list"},
    ),
    "ten classes": (
        """
def train(X, y, alpha):
    prior, chances = tables(map(spelt, X), y, alpha)
    return {digit: prior[range(10)[digit]] for digit in range(10)}, chances
def predict(model, x): return list(joint(*model, spelt(x)).values())
""",
        {"gives": ["scores"]},
    ),
    "one query in a list": (
        """
def train(X, y, alpha): return tables(map(spelt, X), y, alpha)
def predict(model, X): return best(joint(*model, spelt(*X)))
""",
        {"queries": "a list, each a list, of one row"},
    ),
    "a class that is made by a method, and built in pieces": (
        """
class NB:
    @staticmethod
    def from_rows(X, y, alpha):
        made = NB()
        made.model = tables(map(spelt, X), y, alpha)
        return made
class NB(NB):
    def joints(self, x): return joint(*self.model, spelt(x))
def predict(self, x): return best(self.joints(x))
NB.predict = predict
""",
        {"calls": ["NB()", ".from_rows(rows, labels, alpha)", ".predict(query)", ".joints(query)"]},
    ),
    "an argument whose name says nothing": (
        """
def train(X, y, q, alpha): return tables([spelt(x[:q]) for x in X], y, alpha)
def predict(model, x): return joint(*model, spelt(x))
""",
        {"calls": ["train(rows, labels, number_of_rows, alpha)", "predict(train(…), query)"]},
    ),
    "stop words from a file": (
        """
STOP_WORDS = open("stop.txt").read().split()
class NB:
    def fit(self, docs, labels, alpha):
        self.model = tables([[w for w in d if w not in STOP_WORDS] for d in docs], labels, alpha)
    def predict(self, doc): return joint(*self.model, doc)
""",
        {"rows": "a list, each a list of words"},
    ),
}
