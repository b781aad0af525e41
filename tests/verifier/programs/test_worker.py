"""The worker's own code, run here, and what a report makes of what it finds."""

import sys

import pytest

from refnb.reports.as_text import render
from refnb.verifier.programs import loaded_file
from refnb.verifier.programs.introduction import Introduction
from refnb.verifier.programs.worker import replies

from .homework import ARITHMETIC, COUNTS, SHAPES, assert_right


@pytest.fixture
def work(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(loaded_file, "PACKAGES", {})
    for name in ("path", "path_hooks", "path_importer_cache"):
        monkeypatch.setattr(sys, name, getattr(sys, name).copy())

    def run(source, *requests, name="", timeout=20):
        asked = [{"id": "", **request} for request in ({}, *requests)]
        path = write("student.py", source)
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
