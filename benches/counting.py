"""Corner-to-corner paths on squares: counts beside Graphillion, samples, and counts by cell."""

from functools import partial
from random import Random
from typing import Any

import tempter
from gaps import gain_of_two_threads
from kinds import corner_to_corner
from measure import duration, figures, header, row, timed
from peers import graphillion_counts, graphillion_total

# OEIS A003763, each loop in both directions.
FULL_LOOPS = 2 * 56126499620491437281263608


def square(side: int, walls: float = 0) -> str:
    return corner_to_corner(Random(1), side, walls)


def run() -> None:
    by_length, counts = timed(partial(graphillion_counts, square(8)))
    total_only, total = timed(partial(graphillion_total, square(10)), 3)
    assert (counts, total) == (tempter.count_by_time(square(8)), tempter.count_paths(square(10), "any"))

    theirs = {8: f"{duration(by_length)} by length", 10: f"{duration(total_only)} for the total"}
    header("Square", "`count_by_time`", "The total, one thread", "Graphillion")
    times = {}
    for side, walls in (8, 0), (10, 0), (12, 0), (14, 0), (14, 0.03), (15, 0):
        grid, repeats = square(side, walls), 5 if side < 14 else 1
        lengths, counts = timed(partial(tempter.count_by_time, grid), repeats)
        together, total = timed(partial(tempter.count_paths, grid, "any", threads=1), repeats)
        assert total == sum(counts.values())
        times[side] = lengths, together
        name = f"{side}x{side}" + (f", {walls:.0%} walls" if walls else "")
        row(name, duration(lengths), duration(together), theirs.get(side, "not run"))
    for side in 16, 17:
        together = timed(partial(tempter.count_paths, square(side), "any", threads=1))[0]
        row(f"{side}x{side}", "does not fit", duration(together), "not run")

    header("One thread", "Time")
    loops = partial(tempter.Maze, start=(0, 0), door="start")
    one_wall = [["X" if (r, c) == (7, 7) else "." for c in range(14)] for r in range(14)]
    for name, question, expected in (
        (
            "14x14, loops through every cell",
            partial(tempter.count_paths, loops(["." * 14] * 14, visit="all"), "any"),
            FULL_LOOPS,
        ),
        ("13x13, all loops from a corner", partial(tempter.count_paths, loops(["." * 13] * 13), "any"), None),
        (
            "14x14 with one wall, by length",
            partial(tempter.count_by_time, tempter.Maze(one_wall, start=(0, 0), door=(13, 13))),
            None,
        ),
    ):
        seconds, count = timed(partial(question, threads=1), 3)
        assert expected in (None, count)
        row(name, duration(seconds))

    header("Empty 12x12, one thread", "`count_paths`", "1,000 of `sample_paths`", "`count_by_cell`")
    free = tempter.Maze(square(12), door="anywhere")
    questions = tempter.count_paths, partial(tempter.sample_paths, k=1000), tempter.count_by_cell
    asked: list[tuple[str, tempter.Maze, Any]] = [
        ("any t", tempter.Maze(square(12)), "any"),
        ("t = 100", tempter.Maze(square(12)), 100),
        ("any t, with a free door", free, "any"),
    ]
    for name, maze, t in asked:
        row(name, *(duration(timed(partial(ask, maze, t, threads=1), 3)[0]) for ask in questions))
    plain = tempter.Maze(["." * 201] * 201, start=(100, 100), door="anywhere")

    figures(
        ("8x8: times Graphillion's speed by length", by_length / times[8][0], 0.5),
        ("10x10: times its speed for the total", total_only / times[10][1], 0.5),
        (
            "seconds for 1,000 walks of 100 steps on an empty 201x201",
            timed(partial(tempter.sample_paths, plain, 100, 1000), 3)[0],
            2,
        ),
        (
            "14x14 by length: 2 threads against 1",
            gain_of_two_threads(partial(tempter.count_by_time, square(14))),
            0.7,
        ),
        (
            "16x16, the total: the same",
            gain_of_two_threads(partial(tempter.count_paths, square(16), "any")),
            0.7,
        ),
    )
