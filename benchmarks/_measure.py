"""What the benchmarks share: fair timing, and a table of ratios beside their goals."""

import gc
import platform
import time
import tracemalloc
from collections.abc import Callable, Iterable
from typing import NamedTuple

Job = Callable[[], object]


class Row(NamedTuple):
    """One line of the table."""

    work: str
    measured: str
    result: str
    goal: str
    met: bool


def at_least(work: str, measured: str, ratio: float, goal: float) -> Row:
    """A row whose ratio must reach the goal."""
    return Row(work, measured, f"{ratio:,.1f}×", f"at least {goal:g}×", ratio >= goal)


def at_most(work: str, measured: str, ratio: float, goal: float) -> Row:
    """A row whose ratio must stay within the goal."""
    return Row(work, measured, f"{ratio:,.1f}×", f"at most {goal:g}×", ratio <= goal)


def versus(work: str, ours: float, theirs: float, goal: float) -> Row:
    """A row for two times, of which ours must be `goal` times as short."""
    measured = f"{seconds(ours)} against {seconds(theirs)}"
    return at_least(work, measured, theirs / ours, goal)


def best_times(
    *jobs: Job, rounds: int = 5, clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """Each job's best time in seconds.

    The jobs take turns, so that a busy spell on the machine falls on all of them.
    Garbage collection stays on, and a result is freed after the clock has stopped.
    """
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for i, job in enumerate(jobs):
            gc.collect()
            started = clock()
            result = job()
            best[i] = min(best[i], clock() - started)
            del result
    return best


def peak_memory(job: Job) -> int:
    """The most bytes that Python holds for the job at any one time."""
    gc.collect()
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def agree(what: str, first: object, *others: object) -> None:
    """Stop unless the answers are equal: the speed of a wrong one means nothing."""
    if any(other != first for other in others):
        raise SystemExit(f"The answers disagree: {what}.")


def seconds(time_taken: float) -> str:
    """Such as "12.3 ms"."""
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if time_taken >= size * 0.9995:
            return f"{time_taken / size:.3g} {unit}"
    return f"{time_taken / 1e-6:.3g} µs"


def megabytes(size: int) -> str:
    """Such as "0.25 MB" or "310 MB"."""
    return f"{size / 1e6:.{2 if size < 1e7 else 0}f} MB"


def print_table(rows: Iterable[Row]) -> bool:
    """Print each row as Markdown as soon as it is measured. Were all goals met?"""
    print(f"Python {platform.python_version()}", platform.system(), platform.machine())
    print("\n| work | measured | result | goal | met |\n|---|---|---|---|---|")
    all_met = True
    for *cells, met in rows:
        print(
            "|",
            " | ".join(map(str, cells)),
            "| yes |" if met else "| **no** |",
            flush=True,
        )
        all_met = all_met and bool(met)
    return all_met
