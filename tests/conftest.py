import os
from pathlib import Path
from typing import NamedTuple

import pytest

from refnb.cli.main import main

ROOT = Path(__file__).resolve().parents[1]
TABLES = ROOT / "spec_examples" / "tables"


def pytest_addoption(parser):
    parser.addoption("--data", default=os.environ.get("REFNB_DATA"), help="the data sets' folder")


@pytest.fixture
def data(request):
    folder = request.config.getoption("--data", None)
    if not folder:
        pytest.skip("needs --data or REFNB_DATA")
    return Path(folder).resolve()


@pytest.fixture(params=[True, False], ids=["exact", "float"])
def exact(request):
    return request.param


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as exit_:
            status = exit_.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file
