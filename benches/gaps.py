"""The longest path of large maps: path and bound against time, and what a second thread gains."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

import tempter
from kinds import Plan, braided, caves, rooms, scattered, with_ends
from large import bracket
from measure import figures, header, row, timed
from plot import brackets_svg

TIMEOUTS = 0.3, 1.0, 3.0, 10.0
KINDS: dict[str, Callable[[Random], Plan]] = {
    "100x100, 20% walls": lambda rng: scattered(rng, 100, 100, 0.2),
    "100x100, 30% walls": lambda rng: scattered(rng, 100, 100, 0.3),
    "256x256, 10% walls": lambda rng: scattered(rng, 256, 256, 0.1),
    "255x255 rooms": lambda rng: rooms(rng, 32, 7),
    "256x256 caves": lambda rng: caves(rng, 256),
    "199x199 corridors": lambda rng: braided(rng, 100, 0.15),
    "999x999 corridors": lambda rng: braided(rng, 500, 0.1),
    "1024x1024, 10% walls": lambda rng: scattered(rng, 1024, 1024, 0.1),
}


def gain_of_two_threads(question: Callable[..., object]) -> float:
    """By turns, so that both meet the same noise."""
    turns = [timed(partial(question, threads=threads, timeout=120)) for threads in (1, 2) * 3]
    assert all(answer == turns[0][1] for _, answer in turns)
    return min(seconds for seconds, _ in turns[::2]) / min(seconds for seconds, _ in turns[1::2])


def run() -> None:
    header("Kind", "Path in 10 s", "Bound", *(f"Gap in {timeout:g} s" for timeout in TIMEOUTS))
    grids = {name: with_ends(Random(name), plan(Random(name))) for name, plan in KINDS.items()}
    curves = {name: [bracket(grid, timeout) for timeout in TIMEOUTS] for name, grid in grids.items()}
    for name, curve in curves.items():
        row(
            name,
            *curve[-1],
            *(f"{1 - best / bound:.2%}" if best < bound else "proved" for best, bound in curve),
        )
    (Path(__file__).parent.parent / "target" / "gaps.svg").write_text(brackets_svg(TIMEOUTS, curves))

    header("Long search", "2 threads against 1")
    corridors, scatter = "999x999 corridors", with_ends(Random(5), scattered(Random(5), 90, 90, 0.22))
    searches: dict[str, Callable[..., object]] = {
        f"{corridors}: the path that 3 s found": partial(
            tempter.find_path, grids[corridors], curves[corridors][2][0]
        ),
        "90x90, 22% walls: the longest, proved": partial(tempter.longest_path, scatter),
    }
    gains = {name: gain_of_two_threads(question) for name, question in searches.items()}
    for name, gain in gains.items():
        row(name, f"{gain:.2f}")
    early, gaps = ([100 * (1 - curve[n][0] / curve[n][1]) for curve in curves.values()] for n in (1, -1))
    figures(
        (
            "per cent of gap in 0.3 s, the worst",
            max(100 * (1 - curve[0][0] / curve[0][1]) for curve in curves.values()),
            3,
        ),
        ("per cent of gap in 1 s, the mean", fmean(early), 2),
        ("per cent of gap in 1 s, the worst", max(early), 3),
        ("per cent of gap in 10 s, the mean", fmean(gaps), 2),
        ("per cent of gap in 10 s, the worst", max(gaps), 3),
        ("2 threads against 1, the mean", fmean(gains.values()), 0.7),
    )
