"""`verify`, against programs that share no code with it. tests/sweeps has many more."""

import json
import math
import re

import pytest

import refnb
from refnb.verifier.verify import case_names

from .. import homemade, scripted

TEXT, PRESENCE = "multinomial-tokens", "bernoulli-tokens"


def made(*mistakes, **conventions):
    return lambda request: homemade.answer(request, mistakes, **conventions)


def formula(program, model, **options):
    return refnb.verify(program, model, only="formula", **options)


def one_line(verdict):
    return " ".join(verdict.render().split())


def test_a_right_programs_constants_are_measured():
    program = made(alpha=0.37, prior_alpha=2, extra_slot=True, unseen="smooth", missing="category")
    verdict = refnb.verify(program, "categorical")
    verdict.check()
    assert verdict.conventions["categorical"] == {
        "alpha": 0.37,
        "prior_alpha": 2,
        "unseen": "smooth",
        "missing": "category",
        "domain": "one more",
    }
    assert (verdict.formula, verdict.limits, verdict.summary) == (
        "right",
        ["a fixed alpha"],
        "right",
    )


def test_a_mixed_model_with_an_added_variance():
    verdict = formula(made(ddof=0, repair="largest", repair_size=0.01), "mixed")
    assert verdict.conventions["mixed"]["added_variance"] == "0.01 of the largest"
    assert verdict.measured["mixed"] == {
        "prior": "n_c / N",
        "factor": scripted.RIGHT["categorical"],
        "density": scripted.RIGHT["gaussian"],
    }


def test_binary_multinomial_with_a_guard_is_right():
    program = scripted.program(scripted.RIGHT["multinomial"] + " + 1e-4", sets=True)
    found = formula(program, TEXT).conventions[TEXT]
    assert (found["binary"], found["guard"]) == (True, "add 0.0001")


def test_labels_show_no_more_than_they_can():
    verdict = refnb.verify(made(output="predictions", guard="add"), "multinomial")
    verdict.check()
    assert verdict.conventions["multinomial"] == {"alpha": "as requested", "prior_alpha": 0}


def test_labels_show_a_missing_prior_unless_the_user_states_it():
    program = made("prior-omitted", output="predictions")
    assert formula(program, "gaussian").mistakes == ["prior-omitted"]
    assert formula(made("prior-omitted"), "gaussian", priors="uniform")


def test_labels_show_a_mistake_that_only_another_alpha_brings_out():
    program = made("alpha-not-in-denominator", output="predictions")
    assert formula(program, "multinomial").mistakes == ["alpha-not-in-denominator"]


def test_labels_that_ignore_the_row():
    def first_class(rows, labels, queries):
        return [min(labels)] * len(queries)

    verdict = refnb.verify(first_class, "multinomial", only="formula", timeout=0.5)
    assert verdict.mistakes == ["scores-ignored"]


def test_a_program_is_judged_within_its_limits():
    limits = {"classes": 2, "vocabulary": 10, "most_alpha": 1, "shortest_word": 4}
    program = scripted.noisy(scripted.program(output="scores"), 1e-15)
    verdict = refnb.verify(scripted.limited(program, **limits), TEXT)
    verdict.check()
    assert verdict.limits == [
        "two classes",
        "at least 10 words in its vocabulary",
        "alpha at most 1",
    ]
    stemming = refnb.verify(scripted.limited(made(), shortest_word=4), TEXT, cases=["odd-words"])
    assert stemming.limits == ["plain words only: others are changed or dropped"]
    four = formula(scripted.limited(made(), width=4), "bernoulli")
    assert (four.verdict, four.limits) == ("agrees", ["exactly 4 columns"])


def test_float32_is_a_limit_and_no_cancellation():
    verdict = refnb.verify(made(float32=True), "gaussian", cases=["*-classes", "shifted-*"])
    assert (verdict.verdict, verdict.limits) == ("agrees", ["the precision of float32"])


@pytest.mark.parametrize(
    ("model", "written", "mistakes"),
    [
        ("categorical", {"factor": "(n + alpha) / n_c if n else 0"}, ["numerator-only-smoothing"]),
        (TEXT, {"factor": "n / T_c if n else 1 / (T_c + K)"}, []),
        (TEXT, {"factor": "(alpha + n * n_c) / (T_c + K_c * C)"}, []),
        (TEXT, {"prior": "n_c + T_c"}, []),
        (
            "gaussian",
            {"factor": "exp(-(x - mean)**2 / 2 * variance) / sqrt(2 * pi * variance)"},
            [],
        ),
    ],
)
def test_a_formula_in_no_catalogue_is_read(model, written, mistakes):
    verdict = formula(scripted.program(**written), model)
    assert verdict.mistakes == [*mistakes, "other-formula"]
    ((part, text),) = written.items()
    assert verdict.measured[model][part] == text
    assert f"Your {part} is {text.replace(' * ', ' · ')}; it should be " in one_line(verdict)
    assert f"its {part} is" in verdict.summary


def test_labels_show_a_special_case_at_zero():
    program = scripted.program("(n or 0.1) / T_c", output="predictions")
    assert formula(program, TEXT).measured[TEXT]["factor"] == "n / T_c if n else 0.1 / T_c"


def test_a_crash_on_a_zero_count_is_a_mistake_unless_there_is_no_smoothing():
    crashing = scripted.program("(n + 1) / (n_c + K_c) if n else {}[n]")
    assert formula(crashing, "categorical").mistakes == ["values-per-class", "zero-count-fails"]
    assert formula(scripted.program("n / n_c if n else log(n)"), "categorical")


def test_where_no_formula_fits_the_right_parts_are_still_named():
    verdict = formula(made("complement-of-next-class"), "complement")
    assert (verdict.verdict, verdict.formula, verdict.mistakes) == ("unexplained", "wrong", [])
    report = one_line(verdict)
    assert "no formula fits this part: more than two classes" in report
    assert "parts that are right: how counts make a factor" in report
    with pytest.raises(AssertionError, match="our arithmetic"):
        verdict.check()


@pytest.mark.parametrize(
    ("model", "mistake", "named", "case"),
    [
        (TEXT, "raw-product", ["raw-product", "exp-before-normalising"], "long-document"),
        (TEXT, "predict-changes-model", ["predict-changes-model"], "same-query-again"),
        ("gaussian", "log-of-density", ["log-of-density"], "far-value"),
        ("gaussian", "variance-cancellation", ["variance-cancellation"], "shifted-data"),
        ("gaussian", "no-variance-floor", ["no-variance-floor"], "zero-variance"),
    ],
)
def test_a_fault_on_hard_cases_leaves_the_formula_right(model, mistake, named, case):
    verdict = refnb.verify(made(mistake), model)
    assert (verdict.verdict, verdict.formula, verdict.mistakes) == ("mistake", "right", named)
    assert verdict.robustness[0] == {"case": f"{model}/{case}", "cause": mistake}
    assert "the formula is right, but it fails on" in one_line(verdict)


def test_counts_that_are_clipped_and_rows_that_are_cut_off_fail():
    def spoiling(request):
        rows = [[min(n, 255) for n in row] for row in request["rows"][:500]]
        return homemade.answer({**request, "rows": rows, "labels": request["labels"][:500]})

    verdict = refnb.verify(spoiling, "multinomial", cases=["*-classes", "many-*", "large-counts"])
    assert (verdict.verdict, verdict.formula, verdict.mistakes) == ("unexplained", "unknown", [])
    failed = {each["case"] for each in verdict.robustness}
    assert failed >= {"multinomial/many-rows", "multinomial/large-counts"}


def test_each_example_fails_for_its_own_cause_alone():
    mistakes = ["prior-omitted", "query-repeats-ignored"]
    verdict = formula(made(*mistakes), TEXT)
    for failure, mistake in zip(json.loads(verdict.render("json"))["failures"], mistakes):
        (right,) = homemade.answer(failure["request"])["probabilities"]
        (alone,) = homemade.answer(failure["request"], [mistake])["probabilities"]
        theirs = {label: float(p) for label, p in failure["theirs"]["probabilities"].items()}
        assert (failure["cause"], failure["ours"]) == (mistake, pytest.approx(right))
        assert theirs == pytest.approx(alone) != right
    assert len(verdict.render().splitlines()) < 60


def test_an_unlogged_prior_is_shown_on_classes_of_unequal_size():
    program = scripted.program(combine=lambda prior, factors: prior + math.log(math.prod(factors)))
    (failure,) = formula(program, TEXT).data()["failures"]
    labels = failure["request"]["labels"]
    assert (failure["cause"], labels.count("a") == labels.count("b")) == ("prior-not-logged", False)


@pytest.mark.parametrize("norm", [False, True])
def test_the_arithmetic_shown_comes_to_the_probabilities_shown(norm):
    report = formula(made("plus-two", norm=norm), "complement").render()
    table = report.partition("their probabilities\n")[2].partition("\n\n")[0]
    rows = [re.split(" {2,}", line.strip()) for line in table.splitlines()]
    joints = [eval(row[1].translate({0xD7: "*", 0x2212: "-", 0x5E: "**"})) for row in rows]
    assert len(joints) == 2
    shown = [float(row[2]) for row in rows]
    assert [joint / sum(joints) for joint in joints] == pytest.approx(shown, rel=1e-5)


def test_mistakes_with_the_same_answers_are_named_together():
    verdict = formula(made("pooled-gaussian"), "gaussian")
    assert verdict.data()["indistinguishable"] == [["likelihood-ignored", "pooled-gaussian"]]


@pytest.mark.parametrize("mistake", ["marginal-product-evidence", "index-for-label"])
def test_right_scores_can_still_give_a_wrong_answer(mistake):
    verdict = refnb.verify(made(mistake, output="both"), "categorical", cases=["*-classes"])
    assert verdict.mistakes == [mistake]


def test_a_program_that_never_answers_is_accused_of_nothing():
    verdict = refnb.verify(lambda rows, labels, queries: 1 / 0, "gaussian", timeout=0.5)
    assert (verdict.verdict, verdict.formula, verdict.mistakes) == ("unexplained", "unknown", [])
    assert "could not run it: " in verdict.summary and "ZeroDivisionError" in one_line(verdict)
    assert "nothing was checked" in refnb.verify(lambda _: {"unsupported": True}).render()


def test_refusing_degenerate_input_is_no_failure_but_refusing_ordinary_input_is():
    def refusing(request):
        is_refused = request["id"].endswith(("missing-in-query", "/half-alpha"))
        return {"error": "no"} if is_refused else homemade.answer(request)

    verdict = refnb.verify(refusing, "bernoulli").data()
    assert verdict["cases"]["bernoulli/missing-in-query"] == "refused"
    failures = [(each["case"], each["cause"]) for each in verdict["failures"]]
    assert (verdict["verdict"], failures) == ("unexplained", [("bernoulli/half-alpha", "error")])


def test_too_few_cases_leave_the_formula_unknown():
    verdict = refnb.verify(made(), "multinomial", cases=["equal-classes"])
    assert list(verdict.data()["cases"]) == ["multinomial/equal-classes"]
    assert (verdict.formula, verdict.measured) == ("unknown", {"multinomial": {}})
    assert re.search("too little evidence to rule out: .*prior-omitted", one_line(verdict))


def test_cases_are_chosen_by_either_half_of_their_names():
    assert case_names(["gaussian", "bernoulli"], ["far-*"]) == ["gaussian/far-value"]
    with pytest.raises(refnb.NaiveBayesError, match="no case is named"):
        case_names(["gaussian"], ["long-*"])


@pytest.mark.parametrize("option", [{"model": "x"}, {"only": "hard"}, {"priors": "flat"}])
def test_a_bad_option_is_refused(option):
    with pytest.raises(refnb.NaiveBayesError, match=f"{next(iter(option))} must be"):
        refnb.verify(made(), **option)
