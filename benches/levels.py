"""Routes under rules on game levels, and how they look."""

from collections.abc import Callable
from functools import partial
from itertools import combinations, pairwise, product
from random import Random
from statistics import fmean
from typing import Any

import tempter
from kinds import Plan, corner_to_corner, rooms, scattered, with_ends
from measure import duration, figures, header, row, spread, timed
from tempter import Maze, Path

LEVELS: list[Callable[[Random, int], Plan]] = [
    lambda rng, side: scattered(rng, side, side, 0),
    lambda rng, side: scattered(rng, side, side, 0.1),
    lambda rng, side: scattered(rng, side, side, 0.2),
    lambda rng, side: rooms(rng, side // 8 + 1, 7),
]
KINDS = "fixed ends", "free end", "loop", "via 6", "visit 6"
ROADS: dict[str, dict[str, Any]] = {
    "no rule": {},
    "`touching=False`": {"touching": False},
    "`clearance=1`": {"clearance": 1},
    "`clearance=2`": {"clearance": 2},
}


def best_in(maze: Maze, seconds: float) -> Path | None:
    try:
        return tempter.longest_path(maze, timeout=seconds)
    except tempter.LongestPathTimeout as error:
        return error.best


def with_rules(rng: Random, level: Maze, kind: str) -> Maze:
    """Waypoints lie along a route that exists, so that the rules can be met."""
    first, seed = tempter.find_path(level, range(level.shape[0] * 2, 10**6)), rng.getrandbits(32)
    planted = first and tempter.find_path(level, first.steps, seed=seed)
    cells = [planted[step] for step in sorted(rng.sample(range(1, planted.steps), 6))] if planted else []
    rules: list[dict[str, Any]] = [
        {},
        {"door": "anywhere"},
        {"door": "start"},
        {"via": cells},
        {"visit": cells},
    ]
    return Maze(level, **rules[KINDS.index(kind)])


def seconds_for(maze: Maze, t: int, seed: int | None) -> float:
    """1 if it has no answer by then."""
    try:
        return min(timed(partial(tempter.find_path, maze, t, seed=seed, timeout=1))[0], 1)
    except TimeoutError:
        return 1


def answered(touching: bool) -> float:
    every = []
    for kind in KINDS:
        rng, times = Random(kind), []
        for plan, side in product(LEVELS, (20, 50, 100)):
            maze = with_rules(rng, Maze(with_ends(rng, plan(rng, side)), touching=touching), kind)
            longest = best_in(maze, 2)
            for share, seed in product((0.3, 0.6, 0.9), (None, 1)) if longest else ():
                assert longest is not None
                times.append(
                    seconds_for(maze, longest.steps - 2 * round(longest.steps * (1 - share) / 2), seed)
                )
        row(kind, touching, len(times), sum(time < 1 for time in times), *spread(times))
        every += times
    return fmean(time < 1 for time in every)


def turn_share(path: Path | None) -> float:
    assert path is not None
    return sum(a != b for a, b in pairwise(path.moves)) / path.steps


def looks(name: str, maze: Maze, seeds: range) -> float:
    """Prints a row, and returns the seconds for a route."""
    routes = [timed(partial(tempter.find_path, maze, 300, seed=seed)) for seed in seeds]
    on_border = [fmean(bool({0, 49} & set(cell)) for cell in path or ()) for _, path in routes]
    seconds = fmean(seconds for seconds, _ in routes)
    row(name, duration(seconds), f"{fmean(on_border):.1%}", f"{max(on_border):.1%}")
    return seconds


def mowing() -> float:
    """The largest share of turns, from a corner to anywhere, to the next corner and back to the start."""
    doors: list[Any] = ["anywhere", (19, 0), "start"]
    lawns = [Maze(["." * 20] * 20, start=(0, 0), door=door, visit="all") for door in doors]
    return max(
        turn_share(tempter.find_path(lawn, "any", seed=n, turns=0)) for lawn in lawns for n in range(10)
    )


def run() -> None:
    header("Rules", "Touching", "Questions", "Answered", "Mean", "Worst")
    routes, roads = answered(touching=True), answered(touching=False)

    level = Maze(corner_to_corner(Random(1), 50, 0.1))
    road, seeds = Maze(level, touching=False), range(40)
    header("300 seeded steps on 50x50, 10% walls", "Time a route", "On the border", "On the worst route")
    times = {name: looks(name, Maze(level, **rules), seeds) for name, rules in ROADS.items()}
    misses = [
        abs(
            fmean(turn_share(tempter.find_path(road, 300, seed=seed, turns=n / 10)) for seed in seeds)
            - n / 10
        )
        for n in range(1, 7)
    ]
    field = corner_to_corner(Random(), 100, 0)
    fills = [timed(partial(tempter.find_path, field, 9998, seed=seed)) for seed in range(6)]
    edges = [set(map(frozenset, pairwise(path or ()))) for _, path in fills]
    figures(
        ("share of routes answered in 1 s", routes, 0.97),
        ("share of roads answered in 1 s", roads, 0.97),
        ("a road's time against a plain seeded route's", times["`touching=False`"] / times["no rule"], 2),
        ("`clearance=1` against `touching=False`", times["`clearance=1`"] / times["`touching=False`"], 2),
        ("the mean share of turns, off the wish: the worst from 0.1 to 0.6", max(misses), 2),
        ("the share of turns in a fill of 20x20 with `turns=0`: the worst of 30", mowing(), 1.08),
        (
            "edges that two seeds share, filling 100x100",
            fmean(len(a & b) / len(a) for a, b in combinations(edges, 2)),
            2,
        ),
        ("seconds for such a fill", max(seconds for seconds, _ in fills), 2),
    )
