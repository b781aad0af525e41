"""Finding the classifier in a file, how to call it, and which model it is."""

import json
import math
from functools import partial

import pytest

import refnb
from refnb.errors import NaiveBayesError
from refnb.verifier.programs import in_process, loaded_file
from refnb.verifier.programs.loaded_file import LoadedFile
from refnb.verifier.programs.opening import open_program

from ... import homemade
from .homework import ARITHMETIC, COUNTS, PLAIN, SHAPES, TOKENS, assert_right

BRIEFLY = 0.4  # CPU seconds, for a search that is to fail


@pytest.fixture(autouse=True)
def lists_only(monkeypatch):
    """tests/peers has arrays and frames."""
    for module in (loaded_file, in_process):
        monkeypatch.setattr(module, "PACKAGES", {})


@pytest.fixture
def load(write):

    def load_file(source, name="", models=(), file_name="student.py", seconds=20):
        file = LoadedFile(write(file_name, source))
        found = file.find(name, models, seconds)
        return found, partial(found.reply, file.fresh_module)

    return load_file


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_of_program_gives_its_own_answers(shape, load):
    source, expected = SHAPES[shape]
    found, reply = load(ARITHMETIC + source)
    ((model, way),) = found.ways.items()
    assert {key: way.description()[key] for key in expected} == expected
    for _ in range(2):  # nothing is left over from one request to the next
        assert_right(reply({"multinomial": COUNTS, "multinomial-tokens": TOKENS}[model]))
    assert reply({**COUNTS, "model": "gaussian"}) == {"unsupported": True}


def test_the_script_is_left_out(load, tmp_path):
    script = f"""
import no_such_package as plots
from math import *
try:
    from no_such_package import ONE
except ImportError:
    from os import EX_OK as ZERO
open({str(tmp_path / "ran")!r}, "w")
max = plots.show()
if __name__ == "__main__":
    SCALE: plots.Size = ZERO + floor(1.5)
    raise SystemExit
"""
    source = script + ARITHMETIC.replace("/ len(labels)", "/ len(labels) * SCALE")
    assert_right(load(source + PLAIN.format(name="Mine"))[1](COUNTS))
    assert not (tmp_path / "ran").exists()


def test_a_notebook(load):
    sources = ["%matplotlib inline\n" + ARITHMETIC, "pip install x", "class Mine: pass"]
    cells = [{"cell_type": "code", "source": s.splitlines(True)} for s in sources]
    cells += [{"cell_type": "markdown", "source": "def best(): pass"}]
    cells += [{"cell_type": "code", "source": PLAIN.format(name="Mine")}]
    assert_right(load(json.dumps({"cells": cells}), file_name="a.ipynb")[1](COUNTS))
    cells += [{"cell_type": "code", "source": "\nclass Mine(:"}]  # the earlier one is out of date
    with pytest.raises(NaiveBayesError, match="does not parse as Python 3: cell 6, line 2"):
        load(json.dumps({"cells": cells}), file_name="a.ipynb")


def test_several_classifiers(load):
    broken = "class GaussianNB:\n def fit(self, X, y): oops\n def predict(self, X): return X\n"
    two = ARITHMETIC + PLAIN.format(name="NB1") + PLAIN.format(name="NB2")
    source = two + broken
    found, _ = load(source)
    assert found.others == ["NB2"]
    assert [(name, error[:9]) for name, error in found.errors] == [("GaussianNB", "NameError")]
    assert load(source, "NB2")[0].ways["multinomial"].learning[0].name == "NB2"
    assert "not the model named" in load(two, models=["bernoulli"])[0].errors[0][1]


def test_a_name_chooses_among_functions(load):
    adapter = """
def adapter(rows, labels, queries, alpha):
    model = tables(map(spelt, rows), labels, alpha)
    return [joint(*model, spelt(query)) for query in queries]
"""
    found, reply = load(ARITHMETIC + SHAPES["spam and ham"][0] + adapter, "adapter")
    assert found.data()["ways"]["multinomial"]["calls"] == ["adapter(rows, labels, queries, alpha)"]
    assert_right(reply(COUNTS))


def test_a_third_class_is_refused_for_a_program_that_would_ignore_it(load):
    _, reply = load(ARITHMETIC + SHAPES["P(class 1) alone, given a mode"][0])
    assert "two classes only" in reply({**COUNTS, "labels": list("abcab")})["error"]


def test_counts_and_words_stand_in_for_each_other(load):
    _, on_counts = load(ARITHMETIC + PLAIN.format(name="A"), models=["multinomial-tokens"])
    _, on_text = load(ARITHMETIC + SHAPES["one at a time"][0], models=["multinomial"])
    assert_right(on_counts(TOKENS))
    assert_right(on_text(COUNTS))
    assert "missing cell" in on_text({**COUNTS, "queries": [[1, None, 0]]})["error"]


def test_a_program_with_its_own_column_names_that_gives_odds(load):
    source = """
FEATURES = ["cat", "dog", "fox"]
df = read_csv("pets.csv")
def count(row): return spelt(row[name] for name in FEATURES)
def train(data, alpha):
    assert len(df) == len(data)
    return tables(map(count, data), [row["Play"] for row in data], alpha)
def predict(model, row): return joint(*model, count(row))[1] / joint(*model, count(row))[0]
"""
    _, reply = load(ARITHMETIC + source, models=["multinomial"])
    assert_right(reply(COUNTS))
    assert "exactly 3 columns" in reply({**COUNTS, "queries": [[1, 2]]})["error"]


def test_a_program_that_needs_ten_words(load):
    source = ARITHMETIC.replace("    chances =", "    assert len(known) >= 10\n    chances =")
    assert list(load(source + SHAPES["one at a time"][0])[0].ways) == ["multinomial-tokens"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("print 'hello'", "does not parse as Python 3: line 1"),
        ("x = 1", "defines no class or function"),
        ("from nothing import Base\nclass NB(Base): pass", "No module named 'nothing'"),
        (
            "from sklearn.naive_bayes import GaussianNB as G\ndef run(X, y, Z): return G()",
            "no classifier of its own",
        ),
    ],
)
def test_a_file_with_nothing_to_call(source, message, load):
    with pytest.raises(NaiveBayesError, match=message):
        load(source)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("print(X)", "predict gave None"),
        ("while X: pass", "still running after a million steps"),
        ("open(X[0][0]).close()", "not int"),
        ("return [0] * len(X)", "wrong even on an easy case"),
        ("return [x[0] + frame for x in X]", "uses frame, which only the script sets, on line 1"),
        ("X[0][0] + 1\n  return 1 / 0", "ZeroDivisionError: division by zero (in predict, line 6)"),
    ],
)
def test_the_most_telling_error_is_kept(body, message, load):
    head = (
        "frame = read_csv('a')\nclass NB:\n def fit(self, X, y): pass\n def predict(self, X):\n  "
    )
    found, _ = load(head + body, seconds=BRIEFLY)
    assert (found.ways, message in found.errors[0][1]) == ({}, True), found.errors
    assert found.tried[0] == "NB(), then .fit(rows, labels), then .predict(queries)"


def test_a_helper_is_not_judged_in_place_of_a_predict_that_cannot_run(load):
    source = """
class NB:
    def fit(self, X, y): self.chances = tables(map(spelt, X), y, 1)[1]
    def likelihoods(self, x): return joint(dict.fromkeys(self.chances, 1), self.chances, spelt(x))
    def predict(self, x): return best(weighted(self.likelihoods(x)))
"""
    assert not load(ARITHMETIC + source, seconds=BRIEFLY)[0].ways


def test_a_step_that_only_the_script_finishes_is_not_judged(load):
    source = """
def step_one(by_class, row):
    pairs = [(spelt(each), c) for c, rows in by_class.items() for each in rows]
    return joint(dict.fromkeys(by_class, 1), tables(*zip(*pairs), 1)[1], spelt(row))
"""
    assert not load(ARITHMETIC + source, seconds=BRIEFLY)[0].ways
    with_prior = source.replace("dict.fromkeys(by_class, 1)", "Counter(c for _, c in pairs)")
    assert list(load(ARITHMETIC + with_prior)[0].ways) == ["multinomial"]


def disguised(model, mistakes=(), output="predictions"):
    def naive_bayes(rows, labels, queries):
        request = {"id": "", "model": model, "alpha": 1, "queries": queries}
        reply = homemade.answer(
            {**request, "rows": rows, "labels": labels}, mistakes, output=output
        )
        return reply[output]

    return naive_bayes


@pytest.mark.parametrize("model", ["complement", "multinomial-tokens", "bernoulli-tokens"])
def test_the_model_comes_from_the_answers(model):
    with open_program(disguised(model)) as program:
        assert program.models == [model]


@pytest.mark.parametrize("model", ["categorical", "bernoulli", "multinomial", "gaussian"])
def test_a_name_does_not_mislead(model):
    misnamed = type("ComplementNB", (getattr(refnb, f"{model.title()}NB"),), {})
    for target in (misnamed, misnamed()):
        with open_program(target) as program:
            assert program.models == [model]


def test_a_program_that_picks_the_worst_class_is_still_recognised():
    def backwards(rows, labels, queries):
        shares = disguised("gaussian", output="probabilities")(rows, labels, queries)
        return [min(each, key=each.get) for each in shares]

    with open_program(backwards) as program:
        assert program.models == ["gaussian"]


def test_kernels_are_not_taken_for_a_wrong_gaussian():
    def kernels(rows, labels, queries):
        def score(query, c):
            own = [row for row, label in zip(rows, labels) if label == c]
            densities = (
                [1 / (0.1 + (x - row[j]) ** 2) for row in own] for j, x in enumerate(query)
            )
            return math.prod(map(sum, densities))

        return [max(set(labels), key=partial(score, query)) for query in queries]

    with open_program(kernels) as program:
        assert (program.models, "bins or kernels" in program.first_error) == ([], True)


def test_categories_become_codes_only_for_a_program_that_needs_them():
    seen = []

    def on_codes(rows, labels, queries):
        seen[:] = [[cell + 0 for cell in row] for row in rows + queries]
        return disguised("categorical")(rows, labels, queries)

    request = {
        **COUNTS,
        "model": "categorical",
        "rows": [[c] for c in "rgrgr"],
        "queries": ["z", "g"],
    }
    with open_program(on_codes) as program:
        assert program.ask([request])[0].status == "answered"
    assert seen == [[0], [1], [0], [1], [0], [2], [1]]


@pytest.mark.parametrize("takes_request", [True, False])
def test_every_call_gets_rows_of_its_own(takes_request):
    def appending(rows, labels, queries):
        for row, label in zip(rows, labels):
            row.append(label)
        return disguised("multinomial")([row[:-1] for row in rows], labels, queries)

    def of_request(request):
        return appending(request["rows"], request["labels"], request["queries"])

    request = {**COUNTS, "rows": COUNTS["rows"] * 2, "labels": COUNTS["labels"] * 2}
    with open_program(of_request if takes_request else appending) as program:
        for reply in program.ask([request, request]):
            assert_right(reply.body)
    assert len(COUNTS["rows"][0]) == 3


def test_a_function_that_fails_the_easy_case_is_still_asked_if_its_model_is_named():
    def three_columns(rows, labels, queries, alpha):
        assert len(rows[0]) == 3
        return refnb.MultinomialNB(alpha=alpha).fit(rows, labels).predict(queries)

    with open_program(three_columns, ["multinomial"], BRIEFLY) as program:
        assert_right(program.ask([COUNTS])[0].body)
        program.ask([{**COUNTS, "rows": [[1]]}])
        assert program.first_error.startswith("AssertionError")


def test_a_call_that_shows_it_only_one_word_of_each_row_is_passed_over(load):
    source = """
def train(data, alpha): return tables([d[1].split() for d in data], [d[0] for d in data], alpha)
def predict(model, words): return joint(*model, words)
"""
    found, reply = load(ARITHMETIC + source)
    assert "each a text" in found.data()["ways"]["multinomial-tokens"]["rows"]
    assert_right(reply(TOKENS))


def test_labels_that_leave_a_class_unlearnt_are_passed_over(load):
    source = """
def naive_bayes(X, y, x, alpha):
    kept = [(spelt(row), c) for row, c in zip(X, y) if c in (-1, 1)]
    prior, chances = tables(*zip(*kept), alpha)
    scores = joint(prior, chances, spelt(x))
    return math.log(scores[1] / scores.get(-1, 0.25 ** sum(x)))
"""
    found, reply = load(ARITHMETIC + source)
    assert found.data()["ways"]["multinomial"]["labels"] == "-1 and 1"
    assert_right(reply(COUNTS))


def test_a_script_that_uses_a_librarys_classifier_is_not_judged(load):
    source = """
from sklearn.naive_bayes import MultinomialNB
X, y, X_test = load_all()
predictions = MultinomialNB().fit(X, y).predict(X_test)
"""
    with pytest.raises(NaiveBayesError, match="no classifier of its own"):
        load(source)


def test_a_script_reaches_out_to_nothing(load, tmp_path):
    source = f"""
import subprocess
extra = subprocess.run(["touch", {str(tmp_path / "ran")!r}]).returncode
X, y = load_all()
model = tables(map(spelt, X), y, 1 + extra)
def predict(x): return best(joint(*model, spelt(x)))
"""
    load(ARITHMETIC + source, seconds=BRIEFLY)
    assert not (tmp_path / "ran").exists()
