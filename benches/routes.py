"""Varied routes: 60 steps between opposite corners of 15x15 with 15% walls, beside CP-SAT."""

from functools import partial
from itertools import combinations
from random import Random
from statistics import fmean

import tempter
from kinds import corner_to_corner
from measure import duration, header, row, targets, timed
from peers import Cell, cp_sat_route

STEPS = 60


def tempter_route(grid: str, t: int, seed: int) -> set[Cell]:
    return set(tempter.find_path(grid, t, seed=seed) or ())


def run() -> None:
    grids = [corner_to_corner(Random(seed), 15, 0.15) for seed in range(5)]
    header("Solver", "Time a route", "Cells that two seeds share")
    figures = []
    for name, route, seeds in ("tempter", tempter_route, 40), ("CP-SAT", cp_sat_route, 4):
        runs = [[timed(partial(route, grid, STEPS, seed)) for seed in range(seeds)] for grid in grids]
        assert all(len(cells) == STEPS + 1 for run in runs for _, cells in run)
        seconds = fmean(spent for run in runs for spent, _ in run)
        shared = fmean(len(a & b) for run in runs for (_, a), (_, b) in combinations(run, 2))
        row(name, duration(seconds), f"{shared:.1f} of {STEPS + 1}")
        figures.append((seconds, shared))
    targets(
        ("cells that two seeds share", figures[0][1], "at most", 35),
        ("times CP-SAT's speed", figures[1][0] / figures[0][0], "at least", 100),
    )
