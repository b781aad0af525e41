"""Questioning a command: all cases in one run, and after a failure, finding whose fault it was."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from .cases import Case
from .process import Run
from .replies import CRASH, FLOOD, HANG, NOT_RUN, Reply

_PATIENCE = 3  # failures in a row, or hangs in all, after which a model's other cases are dropped


class Command:
    def __init__(self, arguments: Sequence[str], timeout: float) -> None:
        self.arguments, self.timeout = list(arguments), timeout

    def ask(self, cases: Sequence[Case]) -> dict[str, Reply]:
        replies: dict[str, Reply] = {}
        hangs: Counter[str] = Counter()
        # Each batch comes with whether its first case is the likely culprit, should it fail.
        batches = [(list(cases), True)]
        while batches:
            batch, in_order = batches.pop()
            batch = [case for case in batch if not _is_hopeless(case, cases, replies, hangs)]
            if not batch:
                continue
            run = Run(self.arguments, batch, self.timeout)
            replies.update(run.replies)
            left = [case for case in batch if case.name not in replies]
            if len(left) > 1 and not in_order:  # its replies are buffered, so halve the search
                batches += [(left[len(left) // 2 :], False), (left[: len(left) // 2], False)]
            elif left:
                alone = run if len(batch) == 1 else Run(self.arguments, left[:1], self.timeout)
                replies[left[0].name] = alone.replies.get(left[0].name, alone.failure)
                hangs[left[0].model] += replies[left[0].name].status == HANG
                batches.append((left[1:], left[0].name not in alone.replies or bool(run.replies)))
        dropped = Reply(NOT_RUN, "the program had failed too often")
        return {case.name: replies.get(case.name, dropped) for case in cases}


def _is_hopeless(
    case: Case, cases: Sequence[Case], replies: dict[str, Reply], hangs: Counter[str]
) -> bool:
    failed = {name for name, reply in replies.items() if reply.status in (CRASH, HANG, FLOOD)}
    if len(failed) == len(replies) and sum(hangs.values()) >= _PATIENCE:
        return True
    own = [other.name for other in cases if other.model == case.model]
    return hangs[case.model] >= _PATIENCE or set(own[: 2 * _PATIENCE]) <= failed
