"""The process in which a Python file is loaded and called. It speaks the protocol to refnb."""

from __future__ import annotations

import json
import os
import pickle
import signal
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ...errors import NaiveBayesError
from .definitions import import_neighbours_likewise
from .finding import Found
from .loaded_file import LoadedFile
from .protocol import Request
from .tracing import error_text


class OutOfTime(BaseException):
    """No Exception, so that neither the program nor the search carries on."""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Interrupt a call that loops for ever, so that the report can say where it was."""

    def interrupt(*_: object) -> None:
        raise OutOfTime(f"it was still running after {seconds:g} s")

    if not hasattr(
        signal, "setitimer"
    ):  # pragma: no cover (Windows, where refnb stops the process)
        yield
        return
    signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def serve(path: str, name: str, timeout: str, memo: str, *models: str) -> None:
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "w") as output:
        for stream in (0, 1):  # the program may print what it likes, and finds nothing to read
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        warnings.simplefilter("ignore")
        sys.argv = [path]
        task = Path(path), name, float(timeout), Path(memo), models
        for reply in replies(map(json.loads, requests), *task):
            print(json.dumps(reply, default=str), file=output, flush=True)


def replies(
    requests: Iterable[Request],
    path: Path,
    name: str,
    timeout: float,
    memo: Path,
    models: Sequence[str],
) -> Iterator[dict[str, object]]:
    """A request with no model asks what was found, which `memo` keeps for a restart."""
    import_neighbours_likewise(path.parent)
    scratch = Path(tempfile.mkdtemp(dir=memo.parent))
    os.chdir(scratch)
    try:
        file = LoadedFile(path, partial(_time_limit, timeout), scratch)
        if memo.exists():
            found = pickle.loads(memo.read_bytes())
        else:
            found = file.find(name, models, timeout)
            memo.write_bytes(pickle.dumps(found))
    except (NaiveBayesError, SyntaxError) as error:
        found = Found({}, errors=[("", str(error))])
    except OutOfTime as error:
        found = Found({}, errors=[("", error_text(error))])
    for request in requests:
        if "model" in request:
            yield {**found.reply(file.fresh_module, request), "id": request["id"]}
        else:
            yield {"found": found.data(), "id": request["id"]}
