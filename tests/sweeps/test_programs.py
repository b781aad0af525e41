"""Homework of each shape, right and wrong, from its file to its verdict; and slow commands."""

import json
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

import refnb
from refnb import bundle
from refnb.verifier.programs.opening import open_program

from .. import homemade
from ..conftest import ROOT
from ..verifier.programs.homework import ARITHMETIC, SHAPES
from ..verifier.programs.test_commands import eventually, has_ended, needs_proc
from ..verifier.programs.test_finding import disguised

EDITS = {"": ("", ""), "alpha-not-in-denominator": ("alpha * len(known)", "len(known)")}


@pytest.mark.parametrize("mistake", EDITS)
@pytest.mark.parametrize("shape", SHAPES)
def test_the_shape_does_not_change_the_verdict(shape, mistake, write):
    source = ARITHMETIC.replace(*EDITS[mistake]) + SHAPES[shape][0]
    verdict = refnb.verify(write("student.py", source), only="formula")
    assert (verdict.formula, verdict.mistakes) == (
        ("wrong", [mistake]) if mistake else ("right", [])
    )


def test_with_no_way_in_it_prints_an_adapter_that_can_be_filled_in(cli, write):
    locked = "def tables(key, docs, labels, alpha):\n    assert key[::-1] == 'emases nepo'"
    path = write("a.py", ARITHMETIC.replace("def tables(docs, labels, alpha):", locked))
    out = cli("verify", path, "--timeout", 2).out
    assert "could not run it" in out
    assert "# tables(key, docs, labels, alpha)" in out
    adapter = "\n".join(line[4:] for line in out[out.index("    def adapter") :].splitlines())
    adapter = adapter.replace("= ...", "= tables('open sesame', map(spelt, rows), labels, alpha)")
    write("a.py", path.read_text() + adapter.replace("[...", "[joint(*model, spelt(query))"))
    assert cli("verify", f"{path}:adapter", "--only", "formula").status == 0


def test_the_commands_shown_rerun_the_failure(cli):
    program = [sys.executable, ROOT / "tests" / "homemade.py", '{"mistakes": ["plus-two"]}']
    out = cli("verify", "--model", "multinomial", "--", *program).out
    echo, rerun = (shlex.split(line) for line in out.splitlines() if line.startswith("  $ "))
    assert json.loads(echo[2])["model"] == "multinomial"
    assert cli(*rerun[2:]).out == out


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_javascript_adapter(cli):
    assert cli("verify", "--", "node", ROOT / "docs" / "adapters" / "adapter.js").status == 0


@needs_proc
def test_stopping_a_folder_stops_its_programs(write, tmp_path):
    mark = tmp_path / "pid"
    note = f"open({str(mark)!r}, 'w').write(str(os.getpid()))"
    write("all/a.py", f"import os, time\ndef classify(X, y, test):\n {note}\n time.sleep(99)")
    command = [sys.executable, "-m", "refnb", "verify", tmp_path / "all"]
    with subprocess.Popen(command, cwd=ROOT) as parent:
        try:
            assert eventually(lambda: mark.exists() and mark.read_text())
            parent.terminate()
            assert parent.wait(20) == 128 + signal.SIGTERM
        finally:
            parent.kill()
    assert eventually(lambda: has_ended(mark.read_text()))


FORMULAS = ["plus-two", "prior-omitted", "token-prior", "variance-as-sd", "densities-added"]
FORMULAS += ["numerator-only-smoothing", "values-per-class", "alpha-not-in-denominator"]
RIGHT_AND_WRONG = [
    (model, mistakes)
    for model in ("categorical", "multinomial", "complement", "gaussian", "multinomial-tokens")
    for mistakes in [(), *([m] for m in FORMULAS if model in homemade.MISTAKES[m])]
]


@pytest.mark.parametrize(("model", "mistakes"), [*RIGHT_AND_WRONG, ("bernoulli-tokens", ())])
def test_the_model_is_recognised_even_if_its_formula_is_wrong(model, mistakes):
    with open_program(disguised(model, mistakes)) as program:
        assert program.models == [model]


def test_the_one_file_bundle_can_start_a_worker(tmp_path):
    bundle.build(tmp_path / "refnb.pyz")
    command = [sys.executable, "refnb.pyz", "verify", ROOT / "docs" / "submissions" / "student.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert "Your factor is (n + alpha) / T_c + K" in result.stdout
