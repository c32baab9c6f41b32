"""Zip puzzles, solved and proved unique, beside CP-SAT."""

from functools import partial
from itertools import islice, pairwise
from random import Random
from statistics import fmean

import tempter
from kinds import Cell, beside, random_fill
from measure import figures, header, row, spread, timed
from peers.zip_puzzle import solutions_by_cp_sat

PUZZLES = 20


def unique_zip(rng: Random, side: int) -> tempter.Maze:
    """Random checkpoints are added until it has one solution, and then those not needed are dropped."""
    path = random_fill(rng, side)
    steps = set(map(frozenset, pairwise(path)))
    unused = [(a, b) for a in path for b in beside(a, side) if a < b and frozenset((a, b)) not in steps]
    board = tempter.Maze(
        ["." * side] * side, start=path[0], door=path[-1], visit="all", barriers=rng.sample(unused, side // 2)
    )

    def puzzle(clues: list[Cell]) -> tempter.Maze:
        return tempter.Maze(board, via=[cell for cell in path if cell in clues])

    def is_unique(clues: list[Cell]) -> bool:
        return len(list(islice(tempter.iter_paths(puzzle(clues), "any"), 2))) == 1

    spare = rng.sample(path[1:-1], len(path) - 2)
    clues = [spare.pop() for _ in range(side)]
    while not is_unique(clues):
        clues.append(spare.pop())
    for clue in clues.copy():
        if is_unique(fewer := [other for other in clues if other != clue]):
            clues = fewer
    return puzzle(clues)


def solutions(maze: tempter.Maze) -> int:
    return tempter.count_paths(maze, "any") if tempter.find_path(maze, "any") else 0


def run() -> None:
    header("Zip", "Solver", "Mean", "Worst")
    ratios = []
    for side in 6, 7, 8:
        rng, means = Random(side), []
        mazes = [unique_zip(rng, side) for _ in range(PUZZLES)]
        for name, solve in ("tempter", solutions), ("CP-SAT", solutions_by_cp_sat):
            times, counts = zip(*(timed(partial(solve, maze), 3) for maze in mazes), strict=True)
            assert set(counts) == {1}
            row(f"{side}x{side}", name, *spread(times))
            means.append(fmean(times))
        ratios.append((f"{side}x{side}: times CP-SAT's speed", means[1] / means[0], 0.5))
    figures(*ratios)
