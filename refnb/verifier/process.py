"""Running a command once over some cases, whatever it does, and leaving no process behind."""

from __future__ import annotations

import json
import os
import queue
import signal
import subprocess
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from time import monotonic
from typing import IO, Any, Callable

from ..errors import NaiveBayesError, quote
from .cases import Case
from .replies import CRASH, FLOOD, HANG, MALFORMED, Reply, read_reply

_LONGEST_LINE = 4_000_000
_MOST_JUNK_LINES = 1_000


class Run:
    """`replies` by case name. If some are lacking, `failure` says why."""

    def __init__(self, command: Sequence[str], cases: Sequence[Case], timeout: float) -> None:
        self.replies: dict[str, Reply] = {}
        self._waiting = {case.name: case for case in cases}
        self._junk: dict[str, str] = {}  # by the case that was next due
        self._lines: queue.Queue[bytes] = queue.Queue(maxsize=8)
        self._stderr: deque[bytes] = deque(maxlen=4)
        self._over = threading.Event()
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
                env={**os.environ, "PYTHONUNBUFFERED": "1"},  # so that a hang loses no replies
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise NaiveBayesError(f"cannot start {quote(command[0])}: {cause}") from None
        requests = "".join(json.dumps(case.request()) + "\n" for case in cases).encode()
        try:
            _in_background(self._process.stdin, lambda pipe: pipe.write(requests))
            _in_background(self._process.stdout, self._read_lines)
            listener = _in_background(self._process.stderr, self._read_stderr)
            status, detail = self._listen(timeout)
        finally:
            self._stop()
        listener.join(0.5)
        said = b"".join(self._stderr).decode(errors="replace").strip().splitlines()[-3:]
        self.failure = Reply(
            status, detail + (f"; stderr ends: {' / '.join(said)[-400:]}" if said else "")
        )
        for name, junk in self._junk.items():
            if name in self.replies or (status == CRASH and not self._process.returncode):
                self.replies[name] = Reply(MALFORMED, junk)

    def _listen(self, timeout: float) -> tuple[str, str]:
        junk_lines, deadline = 0, monotonic() + timeout
        while self._waiting:
            try:
                line = self._lines.get(timeout=max(0.001, min(deadline - monotonic(), 0.25)))
            except queue.Empty:
                if self._process.poll() is not None:
                    self._kill()  # a child may be holding the pipe open
                line = b"\n"
            if not line:
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(min(timeout, 1))
                return CRASH, f"it ended without a reply (exit status {self._process.returncode})"
            if len(line) == _LONGEST_LINE or junk_lines > _MOST_JUNK_LINES:
                return FLOOD, "it flooded its output with what was no reply"
            if line.strip() and self._take(line):
                junk_lines, deadline = 0, monotonic() + timeout
            elif monotonic() > deadline:
                return HANG, f"it gave no reply in {timeout:g} s"
            else:
                junk_lines += bool(line.strip())
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0.2)
        return "", ""

    def _take(self, line: bytes) -> bool:
        try:
            reply = json.loads(line, parse_float=Decimal, parse_int=Decimal)
            case = self._waiting.pop(reply["id"])
        except (ValueError, ArithmeticError, LookupError, TypeError, RecursionError):
            text = quote(line[:200].decode(errors="replace").strip())
            self._junk.setdefault(
                next(iter(self._waiting)),
                f"{text} is not a JSON object with the id of a waiting case",
            )
            return False
        self.replies[case.name] = read_reply(case, reply)
        return True

    def _read_lines(self, pipe: IO[bytes]) -> None:
        line = b"\n"
        while line and not self._over.is_set():
            line = pipe.readline(_LONGEST_LINE)
            while not self._over.is_set():
                with suppress(queue.Full):
                    self._lines.put(line, timeout=0.1)
                    break

    def _read_stderr(self, pipe: Any) -> None:
        self._stderr.extend(iter(lambda: pipe.read1(2_000), b""))

    def _kill(self) -> None:
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()

    def _stop(self) -> None:
        self._over.set()
        self._kill()
        self._process.wait()


def _in_background(pipe: Any, use: Callable[[Any], object]) -> threading.Thread:
    def work() -> None:
        with suppress(OSError), pipe:
            use(pipe)

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread
