"""Timing refnb and a peer in turn, and printing the table."""

import gc
import time

ROUNDS = 5


def best(*jobs, repeat=1):
    """Each job's least time, the jobs taking turns so that they meet the same machine."""
    times = [[] for _ in jobs]
    for round_ in range(ROUNDS):
        for job, taken in zip(jobs, times):
            if round_ > 1 and min(taken) * repeat > 2:
                continue
            gc.collect()
            start = time.perf_counter()
            for _ in range(repeat):
                job()
            taken.append((time.perf_counter() - start) / repeat)
    return [min(taken) for taken in times]


def duration(seconds):
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def header(title, other="Peer"):
    print(f"\n### {title}\n\n| Work | refnb | {other} | Its time | Ratio |\n|---|--:|---|--:|--:|")


def row(work, ours, peer, theirs, repeat=1):
    mine, other = best(ours, theirs, repeat=repeat)
    ratio = f"{other / mine:.{2 if other < 10 * mine else 0}f}×"
    print(f"| {work} | {duration(mine)} | {peer} | {duration(other)} | {ratio} |", flush=True)
