"""Paths that fill, or nearly fill, a large map, and how their time grows with it."""

from collections.abc import Callable
from functools import partial
from random import Random

import tempter
from kinds import corner_to_corner, scattered, text, tiles, with_ends
from measure import duration, figures, header, row, timed
from tempter import Maze, Path

Question = Callable[[], Path | None]


def full_loop(rng: Random, side: int, walls: float = 0.2) -> Question:
    plan = tiles(rng, side, walls)
    start = rng.choice([(r, c) for r in range(side) for c in range(side) if plan[r][c] == "."])
    return partial(tempter.find_path, Maze(text(plan), start=start, door="start", visit="all"), "any")


def longest(rng: Random, side: int) -> Question:
    return partial(tempter.longest_path, Maze(with_ends(rng, scattered(rng, side, side, 0))))


def seeded_fill(rng: Random, side: int) -> Question:
    maze = Maze(["." * side] * side, start="anywhere", door="anywhere", visit="all")
    return partial(tempter.find_path, maze, "any", seed=rng.randrange(100))


def nearly_full(rng: Random, side: int) -> Question:
    grid = corner_to_corner(rng, side, 0.1)
    return partial(tempter.find_path, Maze(grid), grid.count(".") * 97 // 200 * 2)


KINDS: dict[str, Callable[[Random, int], Question]] = {
    "the longest path of an empty square": longest,
    "a full loop of 2x2 tiles, 20% of them walls": full_loop,
    "a seeded fill of an empty square": seeded_fill,
    "97% of the floor, among 10% walls": nearly_full,
}


def seconds_for(question: Question, repeats: int) -> float:
    """Every path that a question returns has passed the checker."""
    seconds, path = timed(question, repeats)
    assert path is not None
    return seconds


def run() -> None:
    header("Question", "316x316", "1000x1000", "Ratio")
    ratios = []
    for name, kind in KINDS.items():
        small, large = (seconds_for(kind(Random(name), side), 5) for side in (316, 1000))
        ratios.append(large / small)
        row(name, duration(small), duration(large), f"{large / small:.1f}")
    rng = Random(1)
    contest = sum(seconds_for(full_loop(rng, 400, rng.uniform(0, 0.35)), 1) for _ in range(100))
    figures(
        ("time for ten times the cells, the worst", max(ratios), 2),
        ("seconds for 100 full loops of 400x400", contest, 2),
    )
