"""Mazes far past judge size, at 1 s a question, beside igraph and CP-SAT."""

from functools import partial
from random import Random

import tempter
from kinds import LARGE, Case, corner_to_corner, with_ends
from measure import duration, figures, header, row, spread, timed, within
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
    steps = tempter.Maze(grid).check_path(best).steps if best else 0
    return steps, at_most or steps


def questions(grid: str) -> dict[Case, bool | None]:
    """Shares of the proved bound, and the first time past it. The answer is None where it is not known."""
    at_most = bracket(grid, 5 * LIMIT)[1]
    times = {at_most - 2 * round(at_most * (1 - share) / 2) for share in (0.5, 0.9, 0.97, 1)}
    return dict.fromkeys((grid, t) for t in sorted(times)) | {(grid, at_most + 2): False}


def by_tempter(grid: str, t: int) -> bool | None:
    try:
        path = tempter.find_path(grid, t, timeout=LIMIT)
    except TimeoutError:
        return None
    return path is not None and path.steps == t


def run() -> None:
    header("Kind", "Questions", "tempter", *DECIDERS, "Mean", "Worst", "Longest proved")
    for name, plan in LARGE.items():
        rng = Random(name)
        grids = [with_ends(rng, plan(rng)) for _ in range(MAZES)]
        known = {case: answer for grid in grids for case, answer in questions(grid).items()}
        times, ours = zip(*(timed(partial(by_tempter, *case)) for case in known), strict=True)
        theirs = [[within(LIMIT, partial(solve, *case)) for case in known] for solve in DECIDERS.values()]
        for answers in zip(known.values(), ours, *theirs, strict=True):
            assert not {True, False} <= set(answers), name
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
    figures(("time for 11 times the cells", seconds[1] / seconds[0], 2))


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
    figures(("seconds late on 4096x4096, the worst of 13 timeouts", late, 2))
