"""Input of the wrong shape or type is matched or refused, never scored as unseen or missing."""

import collections
import datetime
import itertools
import math
from fractions import Fraction

import pytest

import refnb
from refnb import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB, NaiveBayesError
from refnb.inputs.rows import FrameRow

from ..conftest import ROOT, TABLES

AB = ["a", "b"]


@pytest.fixture(params=["saved by 0.1.0", "saved now"])
def from_the_command_line(request, cli, tmp_path):
    if request.param == "saved by 0.1.0":
        return refnb.load(ROOT / "tests" / "models" / "version-1" / "command-line.json")
    cli("train", TABLES / "eight-rows.csv", "-o", tmp_path / "model.json")
    return refnb.load(tmp_path / "model.json")


def test_a_model_from_a_file_takes_pythons_numbers(from_the_command_line, exact):
    model = from_the_command_line.with_options(exact=exact)
    for two in (2, 2.0, "2"):
        assert model.posterior((two, "S"))["-1"] == pytest.approx(Fraction(125, 174))
    assert model.score([(2, "S")], [-1]) == refnb.evaluate(model, [(2, "S")], [-1]).accuracy == 1
    as_text = model.with_options().partial_fit([("2", "S")] * 2, ["1"] * 2)
    assert model.partial_fit([(2, "S"), ("2", "S")], [1, "1"]) == as_text
    assert model.forget([(2, "S")] * 2, [1, 1.0]) == from_the_command_line.with_options(exact=exact)


@pytest.mark.parametrize(
    ("learned", "asked"),
    [
        (2, "2"),
        (2, "2.0"),
        ("007", 7),
        ("1.50", 1.5),
        ("TRUE", True),
        (True, "true"),
        ("red", b"red"),
        ("2020-01-02", datetime.date(2020, 1, 2)),
    ],
)
def test_a_text_and_the_value_that_it_spells(learned, asked, exact):
    for options in ({}, {"values": {0: [learned, "other"]}}, {"unseen": "error"}):
        model = CategoricalNB(**options, exact=exact).fit([["other"], [learned]], AB)
        assert model.posterior([asked])["b"] == pytest.approx(Fraction(2, 3))


def test_two_texts_stay_apart_and_a_doubtful_number_is_refused(exact):
    model = CategoricalNB(exact=exact).fit([["1.10"], ["1.1"], ["01"], ["001"]], list("abcc"))
    assert model.posterior(["1.100"])["c"] == pytest.approx(0.5)
    assert model.predict_one([1.1]) == "b"
    with pytest.raises(
        NaiveBayesError, match=r"rows\[0\], column 0: 1 could be any of '01', '001'"
    ):
        model.predict([[1]])


def test_merging_matches_spellings_too():
    texts, numbers = CategoricalNB().fit([["2"]], ["1"]), CategoricalNB().fit([[2]], [1])
    assert texts.merge(numbers) == texts.merge(texts)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([["a"], ["b"]], r"rows\[0\]: the label \['a'\] is not hashable"),
        (["a", None], r"rows\[1\]: the label is missing"),
        ([0, 1], "not of the same type as the model's classes"),
    ],
)
def test_scoring_checks_its_labels(labels, message):
    model = CategoricalNB().fit([["r"], ["g"]], AB)
    for score in (model.score, lambda *data: refnb.evaluate(model, *data)):
        with pytest.raises(NaiveBayesError, match=message):
            score([["r"], ["g"]], labels)


def test_a_frames_columns_are_fixed(exact, tmp_path):
    rows = [FrameRow(x=1, y=2), FrameRow(x=3, y=5)]
    GaussianNB(exact=exact).fit(rows, AB).save(tmp_path / "model.json")
    model, renamed = refnb.load(tmp_path / "model.json"), [FrameRow(x=1, Y=2)] * 2
    with pytest.raises(NaiveBayesError, match="has the column 'y', which these rows lack"):
        model.predict([FrameRow(x=1)])
    with pytest.raises(NaiveBayesError, match="has no column 'Y'"):
        model.partial_fit(renamed, AB)
    for other in (renamed, list(map(dict, renamed))):
        with pytest.raises(NaiveBayesError, match="different columns"):
            model.blank().fit(other, AB).merge(model)
    assert model.predict([{"x": 3}, FrameRow(y=2, x=1)]) == ["b", "a"]


@pytest.mark.parametrize("kind", [BernoulliNB, MultinomialNB])
@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["1", "0"], ["0", "1"]], "counts written as text"),
        ([("y", "n"), ("?", "Y")], "counts written as text"),
        ([["fine film"], ["dull film"]], "'fine film' would be read as a single token"),
    ],
)
def test_a_table_of_texts_is_not_taken_for_tokens(kind, rows, message):
    with pytest.raises(NaiveBayesError, match=message):
        kind().fit(rows, AB)


def test_a_text_in_a_list_is_not_taken_for_an_unseen_token(exact):
    model = MultinomialNB(exact=exact).fit([["new york"], ["dull", "film"]], AB)
    assert model.predict([["new york"], ["dull"], ["los angeles"]]) == ["a", "b", "a"]
    with pytest.raises(
        NaiveBayesError, match=r"rows\[0\]: 'a dull film' would be read as a single"
    ):
        model.predict([["a dull film"]])


def test_classes_are_never_taken_for_weights():
    rows, labels, model = [[1], [2], [3]], [0, 1, 2], GaussianNB()
    with pytest.raises(NaiveBayesError, match="write classes= or sample_weight="):
        model.partial_fit(rows, labels, [0, 1, 2])
    with pytest.raises(NaiveBayesError, match="the label 2 is not in classes"):
        model.partial_fit(rows, labels, classes=[0, 1])
    with pytest.raises(TypeError, match="one sample_weight"):
        model.partial_fit(rows, labels, [1] * 3, sample_weight=[1] * 3)
    assert model.partial_fit(rows, labels, classes=range(4)).sizes == {0: 1, 1: 1, 2: 1}
    assert model.partial_fit(rows, labels, sample_weight=[0, 1, 2]).sizes == {0: 1, 1: 2, 2: 3}
    assert model.partial_fit(rows, labels, [1, 1, 2]).sizes == {0: 2, 1: 3, 2: 5}


def test_a_vast_vocabulary_of_numbers_costs_nothing(exact, tmp_path):
    model = MultinomialNB(vocabulary=range(1, 10**9 + 1), exact=exact)
    model.fit([{1: 1}, {10**9: 3, "x": 1}], AB).save(tmp_path / "model.json")
    a, b = Fraction(2, 10**9 + 1), Fraction(1, 10**9 + 3)
    loaded = refnb.load(tmp_path / "model.json")
    assert loaded.posterior({1: 1, "y": 2})["a"] == pytest.approx(a / (a + b), abs=1e-12)


def test_words_that_no_class_has_cancel_between_equal_classes():
    model = BernoulliNB(vocabulary=range(10**9)).fit([{1: 1, 7: 2}, {2: 1}], AB)
    # Each of the three counted words has 2/3 for a, against 1/3 for b.
    assert model.posterior({1: 1, 7: 1})["a"] == pytest.approx(8 / 9, abs=1e-12)
    assert model.log_joint({1: 1, 7: 1})["a"] == pytest.approx(
        math.log(1 / 2) + 10**9 * math.log(2 / 3)
    )


class Reader:
    def __init__(self, rows):
        self.rows = rows

    def __iter__(self):
        return self.rows


@pytest.mark.parametrize("wrapped", [iter, itertools.chain, Reader])
@pytest.mark.parametrize("row", [[None], {0: None}, collections.OrderedDict()])
def test_an_iterator_may_reuse_its_row(row, wrapped, exact):
    def rows():
        for row[0] in "rg":
            yield row

    model = CategoricalNB(exact=exact).fit(wrapped(rows()), AB)
    assert model == CategoricalNB(exact=exact).fit([["r"], ["g"]], AB)
    assert model.predict(wrapped(rows())) == AB
