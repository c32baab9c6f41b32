"""Timing, tables and figures."""

import multiprocessing
import re
import time
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import fmean
from typing import TypeVar

T = TypeVar("T")

PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"

fallen: list[str] = []


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The least time of several runs, since noise only adds."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return min(times), result


def within(limit: float, work: Callable[[], bool]) -> bool | None:
    """Runs in a child process, because not every tool can be interrupted. None if time runs out."""

    def answer(pipe: Connection) -> None:
        pipe.send(None)
        pipe.send(work())

    ours, theirs = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=answer, args=(theirs,))
    child.start()
    theirs.close()  # so that a peer that crashes is an error, and not a timeout
    ours.recv()  # the clock starts once the child runs
    result: bool | None = ours.recv() if ours.poll(limit) else None
    child.kill()
    child.join()
    return result


def duration(seconds: float) -> str:
    scale, unit = next(
        pair
        for pair in ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"))
        if seconds >= pair[0] or pair[1] == "ns"
    )
    return f"{seconds / scale:.3g} {unit}"


def spread(times: Sequence[float]) -> list[str]:
    """Mean, 99th percentile and worst. Up to 100 times, that percentile is the worst and is left out."""
    ordered = sorted(times)
    percentile = [ordered[len(ordered) * 99 // 100]] if len(ordered) > 100 else []
    return [duration(x) for x in (fmean(ordered), *percentile, ordered[-1])]


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def figures(*measures: tuple[str, float, float]) -> None:
    """Prints each name and figure, and notes those that have fallen from the figure in docs/benchmarks.md.

    The third item is the factor by which noise can worsen the figure: below 1 where more is better.
    """
    documented = dict(re.findall(r"(?m)^\| (.+) \| ([\d,.]+) \|$", PAGE.read_text(encoding="utf-8")))
    header("Measure", "Figure")
    for name, figure, noise in measures:
        row(name, f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}")
        worst = noise * float(documented.get(name, "nan").replace(",", ""))
        if not (figure >= worst if noise < 1 else figure <= worst):
            fallen.append(f"{name}: {figure:.3g}, documented as {documented.get(name, 'nothing')}")
