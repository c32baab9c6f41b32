"""Scored maps that a short program handles, beside that program."""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import fmean
from typing import Literal

import tempter
from kinds import Cell, Plan, Scores, braided, each, scattered, text
from measure import duration, figures, header, row, timed
from peers import short_programs
from tempter import Maze

Case = tuple[Maze, int | range | Literal["any"], Scores, Callable[[], float]]


def floor_of(plan: Plan) -> set[Cell]:
    return {(r, c) for r, line in enumerate(plan) for c, letter in enumerate(line) if letter == "."}


def level(rng: Random, side: int, places: int) -> tuple[Plan, set[Cell], list[Cell]]:
    """With some cells that have open floor all round, and are joined."""
    floor = floor_of(plan := scattered(rng, side, side, 0.1))
    roomy = sorted(cell for cell in floor if floor.issuperset(short_programs.around(cell)))
    joined = short_programs.search(floor, roomy[len(roomy) // 2])
    return plan, floor, rng.sample([cell for cell in roomy if cell in joined], places)


def errand(rng: Random, side: int) -> Case:
    plan, floor, (start, door, (r, c)) = level(rng, side, 3)
    scores = each(lambda _: -1, rng, side)
    scores[r][c] = 8 * side
    peer = partial(short_programs.errand, floor, scores, start, door)
    return Maze(text(plan), start=start, door=door), "any", scores, peer


def coins(rng: Random, side: int) -> Case:
    plan, floor, (start, *places) = level(rng, side, 7)
    scores, steps = each(lambda _: 0, rng, side), side * 3 // 2
    for r, c in places:
        scores[r][c] = rng.randint(1, 9)
    peer = partial(short_programs.coins, floor, scores, start, steps)
    return Maze(text(plan), start=start, door="anywhere"), range(steps + 1), scores, peer


def slope(rng: Random, side: int) -> Case:
    down = [((r, c), (r + 1, c)) for r in range(side - 1) for c in range(side)]
    scores = each(lambda rng: rng.randint(-100, 100), rng, side)
    maze = Maze(["." * side] * side, start=(0, 0), door=(side - 1, side - 1), one_way=down)
    return maze, "any", scores, partial(short_programs.by_rows, scores)


def tree(rng: Random, side: int) -> Case:
    plan, scores = braided(rng, side // 2 + 1, 0), each(lambda rng: rng.randint(-9, 10), rng, side)
    maze = Maze(text(plan), start="anywhere", door="anywhere")
    return maze, "any", scores, partial(short_programs.tree, floor_of(plan), scores)


def trail(rng: Random, side: int) -> Case:
    """The way through a perfect maze, with its walls taken away."""
    parents = short_programs.search(floor_of(braided(rng, side // 2, 0)), (0, 0))
    cells = {(0, 0), *short_programs.way(parents, [*parents][-1])}
    plan, scores = (
        scattered(rng, side, side, 0),
        [[2 * ((r, c) in cells) - 1 for c in range(side)] for r in range(side)],
    )
    peer = partial(short_programs.trail, floor_of(plan), scores, (0, 0))
    return Maze(text(plan), start=(0, 0), door="anywhere"), "any", scores, peer


def noise(rng: Random, side: int) -> Case:
    scores, steps = each(lambda rng: rng.randint(-9, 9), rng, side), 2 * rng.randrange(2 * side, 3 * side)
    maze = Maze(["." * side] * side, start=(0, 0), door=(side - 1, side - 1))
    return maze, steps, scores, partial(short_programs.detours, scores, steps)


KINDS: dict[str, tuple[Callable[[Random, int], Case], int]] = {
    "each step costs 1, and one far coin pays for all": (errand, 200),
    "six coins, and steps for only some": (coins, 300),
    "no step upward": (slope, 100),
    "a perfect maze with free ends": (tree, 301),
    "a trail of +1 in a field of -1": (trail, 200),
    "noise, at a set length": (noise, 1000),
}


def run() -> None:
    header("Kind", "Side", "Proved", "Against the program's score: the worst", "Mean time", "The program's")
    worst = 1.0
    for name, (kind, side) in KINDS.items():
        rng, rows = Random(name), []
        for maze, t, scores, peer in (kind(rng, side) for _ in range(4)):
            (seconds, path), (own, score) = (
                timed(partial(tempter.best_path, maze, t, scores=scores, effort=1)),
                timed(peer),
            )
            assert path and path.score is not None and path.at_most is not None and score <= path.at_most
            rows.append((path.is_proved, path.score / score if score > 0 else 1, seconds, own))
        proved, shares, ours, theirs = zip(*rows, strict=True)
        row(
            name,
            side,
            f"{sum(proved)} of 4",
            f"{min(shares):.1%}",
            duration(fmean(ours)),
            duration(fmean(theirs)),
        )
        worst = min(worst, *shares)
    figures(("our score against a short program's, the worst", worst, 0.98))
