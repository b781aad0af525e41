"""The worker's own code, run here, and what a report makes of what it finds."""

import sys

import pytest

from refnb.reports.as_text import render
from refnb.verifier.programs import loaded_file
from refnb.verifier.programs.introduction import Introduction
from refnb.verifier.programs.worker import replies

from .homework import ARITHMETIC, COUNTS, PLAIN, SHAPES, TOKENS, assert_right


@pytest.fixture
def work(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(loaded_file, "PACKAGES", {})
    for name in ("path", "path_hooks", "path_importer_cache"):
        monkeypatch.setattr(sys, name, getattr(sys, name).copy())

    def run(source, *requests, name="", timeout=20, file_name="student.py"):
        asked = [{"id": "", **request} for request in ({}, *requests)]
        path = write(file_name, source)
        first, *rest = replies(asked, path, name, timeout, tmp_path / "memo", ())
        introduction = Introduction(first["found"], "student.py")
        return introduction, render(introduction.blocks(), False, "utf-8"), rest

    return run


def test_neighbours_are_loaded_without_their_scripts(work, write):
    write("sums_for_homework.py", ARITHMETIC + "\nraise SystemExit('the script ran')")
    source = "from sums_for_homework import *\n" + SHAPES["data in the constructor"][0]
    for _ in range(2):  # the second start finds the first one's memo
        _, report, (reply,) = work(source, COUNTS)
        assert_right(reply)
        assert "NaiveBayes(examples, smoothing=alpha)" in report


def test_the_report_names_the_classifiers_that_were_not_judged(work):
    good = SHAPES["a helper without the prior"][0]
    bad = "class NB3:\n def fit(self, X, y): oops\n def predict(self, X): return X\n"
    introduction, report, _ = work(ARITHMETIC + good + good.replace("NB", "NB2") + bad)
    assert introduction.data()["not_judged"] == ["NB2", "NB3"]
    assert "name student.py:NB2" in report
    assert "NB3 was not judged: NameError" in report


def test_with_no_way_in_the_report_has_what_was_tried_and_an_adapter(work):
    source = "import nothing\ndef classify(X, y, test): return nothing.do()"
    introduction, report, _ = work(source, timeout=2)
    assert introduction.obstacle.startswith("ModuleNotFoundError: No module named 'nothing'")
    for part in (
        "- classify(rows, labels, queries)",
        "student.py:adapter",
        "# classify(X, y, test)",
    ):
        assert part in report


@pytest.mark.parametrize(
    ("source", "name", "obstacle"),
    [
        ("def f(): pass", "g", "it defines no 'g', only: f"),
        (
            "def classify(X, y, test):\n __import__('time').sleep(99)",
            "",
            "2 s (in classify, line 2)",
        ),
    ],
)
def test_an_obstacle_is_named(source, name, obstacle, work):
    introduction, report, _ = work(source, name=name, timeout=2)
    assert (introduction.obstacle.endswith(obstacle), report) == (True, "")


def test_a_file_imports_from_the_rest_of_its_project(work, write):
    write("course/sums.py", ARITHMETIC + "\nONE = 1")
    write("course/lib/steps.py", "from ..sums import *\ndef top(scores): return best(scores)")
    source = "from sums import *\nfrom lib.steps import top\n" + PLAIN.format(name="NB")
    source = source.replace("[best(", "[ONE and top(")
    source = source.replace("from lib.steps", "from ..lib.steps")
    _, _, (reply,) = work(source, COUNTS, file_name="course/week/student.py")
    assert_right(reply)


@pytest.mark.filterwarnings("ignore")  # it leaves its files open
def test_a_program_that_takes_the_names_of_files(work):
    source = """
import json
def train(train_file, model_file, alpha):
    lines = [line.split() for line in open(train_file)]
    json.dump(tables([l[1:] for l in lines], [l[0] for l in lines], alpha), open(model_file, "w"))
def classify(model_file, text): return best(joint(*json.load(open(model_file)), text.split()))
"""
    _, report, (reply,) = work(ARITHMETIC + source, TOKENS)
    assert_right(reply)
    assert "the name of a file" in report


def test_what_it_saves_does_not_outlast_a_request(work):
    source = """
import os, pickle
class NB:
    def fit(self, X, y, alpha):
        if not os.path.exists("saved"):
            with open("saved", "wb") as file: pickle.dump(tables(map(spelt, X), y, alpha), file)
        with open("saved", "rb") as file: self.model = pickle.load(file)
    def predict(self, x): return joint(*self.model, spelt(x))
"""
    _, _, (reply,) = work(ARITHMETIC + source, COUNTS)
    assert_right(reply)
