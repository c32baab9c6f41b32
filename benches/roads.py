"""The longest path under rules, after a second."""

from itertools import pairwise, product
from random import Random
from statistics import fmean

import tempter
from kinds import with_ends
from levels import LEVELS, with_rules
from measure import figures, header, row
from tempter import Maze

KINDS = "free end", "via 6", "`touching=False`", "`clearance=1`", "`clearance=2`", "one-way steps"


def mazes(kind: str) -> list[Maze]:
    rng, made = Random(kind), []
    for plan, side in product(LEVELS, (20, 50, 100)):
        level = Maze(with_ends(rng, plan(rng, side)))
        if kind in KINDS[:2]:
            made.append(with_rules(rng, level, kind))
        elif kind in KINDS[2:5]:
            made.append(Maze(level, touching=False, clearance=KINDS.index(kind) - 2))
        else:
            # A tenth of the edges, each either way, but none against a path that exists.
            walls, taken = level.walls, set(pairwise(tempter.find_path(level, "any") or ()))
            floor = {(r, c) for r, line in enumerate(walls) for c, is_wall in enumerate(line) if not is_wall}
            edges = [
                ((r, c), other)
                for r, c in sorted(floor)
                for other in ((r, c + 1), (r + 1, c))
                if other in floor
            ]
            steps = [(a, b) if rng.random() < 0.5 else (b, a) for a, b in rng.sample(edges, len(edges) // 10)]
            made.append(Maze(level, one_way=[(a, b) for a, b in steps if (b, a) not in taken]))
    return made


def gap(maze: Maze) -> float:
    try:
        tempter.longest_path(maze, timeout=1)
    except tempter.LongestPathTimeout as error:
        return 1 - (maze.check_path(error.best).steps if error.best else 0) / error.at_most
    return 0


def run() -> None:
    header("Rule", "Mazes", "Proved", "Mean gap", "Worst")
    every = []
    for kind in KINDS:
        gaps = [gap(maze) for maze in mazes(kind)]
        row(kind, len(gaps), gaps.count(0), f"{fmean(gaps):.1%}", f"{max(gaps):.1%}")
        every += gaps
    figures(("per cent of gap under rules, the mean", 100 * fmean(every), 2))
