"""The path of the best score, beside CP-SAT."""

from functools import partial
from itertools import product
from random import Random
from statistics import fmean

import numpy as np

import tempter
from kinds import SCORES, Scores, corner_to_corner, scattered, with_ends
from measure import duration, figures, header, row, timed
from peers.best_score import best_by_cp_sat


def by_tempter(grid: str, t: int, scores: Scores, limit: float) -> tuple[float, float]:
    """The score of its path, checked, and the proved bound."""
    try:
        path, at_most = tempter.best_path(grid, t, scores=scores, timeout=limit), None
    except tempter.BestPathTimeout as error:
        path, at_most = error.best, error.at_most
    assert path is not None
    score = sum(scores[r][c] for r, c in tempter.Maze(grid).check_path(path, t))
    return score, score if at_most is None else at_most


def cases(kind: str, sides: tuple[int, ...], shares: tuple[float, ...]) -> list[tuple[str, int, Scores]]:
    """Each t is the shortest that is at least a share of the floor."""
    rng, made = Random(f"{kind} {sides}"), []
    for side, share in product(sides, shares):
        path = None
        while path is None:
            grid = with_ends(rng, scattered(rng, side, side, 0.1))
            path = tempter.find_path(grid, range(round(share * grid.count(".")), side * side))
        made.append((grid, path.steps, SCORES[kind](rng, side)))
    return made


def small() -> list[float]:
    header("8x8 to 10x10", "Questions", "tempter proves", "Mean time", "CP-SAT proves", "Mean time")
    shares = []
    for kind in SCORES:
        asked = cases(kind, (8, 9, 10), (0.25, 0.5, 0.75))
        runs = [
            [timed(partial(solver, *case, 2)) for case in asked] for solver in (by_tempter, best_by_cp_sat)
        ]
        for (_, ours), (_, theirs) in zip(*runs, strict=True):
            assert max(ours[0], theirs[0]) <= min(ours[1], theirs[1])
        proved = [sum(score == bound for _, (score, bound) in run) for run in runs]
        times = [duration(fmean(seconds for seconds, _ in run)) for run in runs]
        row(kind, len(asked), proved[0], times[0], proved[1], times[1])
        shares.append(proved[0] / len(asked))
    return shares


def levels() -> list[float]:
    header(
        "20x20 to 100x100",
        "Questions",
        "Proved",
        "Shortfall in 0.1 s",
        "In 1 s",
        "Worst",
        "Slack",
        "CP-SAT in 1 s",
    )
    every: list[float] = []
    for kind in SCORES:
        rows = []
        for grid, t, scores in cases(kind, (20, 50, 100), (0.05, 0.15)):
            (early, _), (score, bound), (late, _) = (
                by_tempter(grid, t, scores, limit) for limit in (0.1, 1, 5)
            )
            theirs = best_by_cp_sat(grid, t, scores, 1)[0]
            best = max(late, theirs)
            assert best <= bound
            floor = [
                n
                for line in zip(grid.split(), scores, strict=True)
                for x, n in zip(*line, strict=True)
                if x != "X"
            ]
            gain = max(1, best - fmean(floor) * (t + 1))
            shortfalls = [min(1, (best - found) / gain) for found in (early, score, theirs)]
            rows.append((score == bound, *shortfalls, (bound - best) / gain))
        proved, at_first, ours, peers, slacks = zip(*rows, strict=True)
        shares = fmean(at_first), fmean(ours), max(ours), fmean(slacks), fmean(peers)
        row(kind, len(rows), sum(proved), *(f"{share:.1%}" for share in shares))
        every += ours
    return every


def run() -> None:
    proved, shortfalls = small(), levels()
    header("1000x1000, 10% walls", "Time")
    maze, rng = tempter.Maze(corner_to_corner(Random(1), 1000, 0.1)), Random(1)
    costs, ones = np.array(SCORES["costs"](rng, 1000)), np.ones((1000, 1000), int)
    for name, question in (
        ("the cheapest way of any length", partial(tempter.best_path, maze, "any", scores=costs)),
        ("scores of 1, at most 400,000 steps", partial(tempter.best_path, maze, range(400_001), scores=ones)),
        ("`find_path` for 400,000 steps", partial(tempter.find_path, maze, 400_000)),
    ):
        row(name, duration(timed(question, 3)[0]))
    figures(
        ("share of small scored questions proved in 2 s", fmean(proved), 0.95),
        ("per cent of shortfall on levels in 1 s, the mean", 100 * fmean(shortfalls), 3),
    )
