"""Mazes far past judge size, at 1 s a question, beside igraph and CP-SAT."""

from functools import partial
from random import Random

import tempter
from kinds import LARGE, Case, corner_to_corner, with_ends
from measure import duration, header, row, spread, targets, timed, within
from peers import DECIDERS

LIMIT = 1.0
MAZES = 4


def bracket(grid: str, timeout: float) -> tuple[int, int]:
    """The longest path found, checked, and the proved bound."""
    try:
        best = tempter.longest_path(grid, timeout=timeout)
        at_most = None
    except tempter.LongestPathTimeout as error:
        best, at_most = error.best, error.at_most
    assert best is not None
    return tempter.Maze(grid).check_path(best).steps, at_most or best.steps


def questions(grid: str) -> dict[Case, bool]:
    """Feasible times up to the best that five times the limit finds, and the first time past the bound."""
    best, at_most = bracket(grid, 5 * LIMIT)
    times = {best - 2 * round(best * (1 - share) / 2) for share in (0.5, 0.9, 0.97)}
    return {(grid, t): True for t in (*times, best) if tempter.solve(grid, t)} | {(grid, at_most + 2): False}


def by_tempter(grid: str, t: int) -> bool | None:
    try:
        path = tempter.find_path(grid, t, timeout=LIMIT)
    except TimeoutError:
        return None
    return path is not None and path.steps == t


def run() -> None:
    header("Kind", "Questions", "tempter", *DECIDERS, "Mean", "99th percentile", "Worst", "Longest proved")
    for name, plan in LARGE.items():
        rng = Random(name)
        grids = [with_ends(rng, plan(rng)) for _ in range(MAZES)]
        known = {case: answer for grid in grids for case, answer in questions(grid).items()}
        times, ours = zip(*(timed(partial(by_tempter, *case)) for case in known), strict=True)
        theirs = [[within(LIMIT, partial(solve, *case)) for case in known] for solve in DECIDERS.values()]
        for answers in ours, *theirs:
            assert all(
                given in (None, right) for given, right in zip(answers, known.values(), strict=True)
            ), name
        proved = sum(best == at_most for best, at_most in (bracket(grid, LIMIT) for grid in grids))
        answered = [len(known) - answers.count(None) for answers in (ours, *theirs)]
        row(name, len(known), *answered, *spread(times), f"{proved} of {MAZES}")


def scaling() -> None:
    """A path over half the floor of a map with 10% walls."""
    header("Map", "Steps", "`find_path`")
    seconds = []
    for side in 300, 1000:
        grid = corner_to_corner(Random(side), side, 0.1)
        t = grid.count(".") // 4 * 2
        spent, path = timed(partial(tempter.find_path, grid, t), 15)
        assert path is not None
        row(f"{side}x{side}", tempter.Maze(grid).check_path(path, t).steps, duration(spent))
        seconds.append(spent)
    targets(("time for 11 times the cells", seconds[1] / seconds[0], "at most", 15))


def promptness() -> None:
    """How late a timeout is, in every phase of a search of the largest maze."""
    maze = tempter.Maze(corner_to_corner(Random(1), 4096, 0.1))

    def search(timeout: float) -> None:
        try:
            tempter.feasible_times(maze, timeout=timeout)
        except TimeoutError:
            return
        raise AssertionError("the maze was meant to be too hard")

    late = max(timed(partial(search, n / 4))[0] - n / 4 for n in range(0, 26, 2))
    targets(("seconds late on 4096x4096, the worst of 13 timeouts", late, "at most", 0.1))
