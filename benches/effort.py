"""What an effort of 1 takes, what a wish for turns costs, and what a second thread gains."""

from collections.abc import Callable
from functools import partial
from itertools import product
from math import dist
from random import Random
from statistics import fmean

import tempter
from kinds import SCORES, Scores, braided, rooms, scattered, text, with_ends
from levels import turn_share
from measure import duration, figures, header, row, timed
from tempter import Maze, Path

Search = Callable[..., Path | None]


def lawn(rng: Random) -> Search:
    plan, grass = scattered(rng, 64, 90, 0), [[1] * 90 for _ in range(64)]
    for worth, count, radii in (2, 8, (6, 14)), (5, 5, (4, 9)), (0, 10, (1, 4)):
        for _ in range(count):
            centre, radius = (rng.randrange(8, 64), rng.randrange(8, 90)), rng.uniform(*radii)
            for r, c in product(range(64), range(90)):
                if dist((r, c), centre) < radius:
                    plan[r][c], grass[r][c] = "." if worth else "X", worth
    return partial(tempter.best_path, Maze(text(plan), start=(2, 2), door="start"), 2000, scores=grass)


def road(rng: Random) -> Search:
    sites = {(rng.randrange(25), rng.randrange(40)): rng.choice((-1, -1, -2, -3, -8, -20)) for _ in range(30)}
    costs: Scores = [[sites[min(sites, key=partial(dist, (r, c)))] for c in range(40)] for r in range(25)]
    land = Maze(["." * 40] * 25, start=(1, 0), door=(22, 39), via=[(19, 10), (5, 28)], clearance=1)
    return partial(tempter.best_path, land, 200, scores=costs)


def score(path: Path | None) -> float:
    assert path is not None and path.score is not None
    return path.score


def looks(name: str, kind: Callable[[Random], Search], wish: float) -> tuple[float, float]:
    """The worst miss of the wish, and the largest share of the score that it costs."""
    before, shares, losses = list[float](), list[float](), list[float]()
    for search in (kind(Random(f"{name} {n}")) for n in range(5)):
        free, styled = search(effort=1), [search(effort=1, seed=seed, turns=wish) for seed in range(2)]
        assert styled[0] != styled[1]
        before.append(turn_share(free))
        shares += map(turn_share, styled)
        losses += [(score(free) - score(path)) / abs(score(free)) for path in styled]
    row(name, wish, f"{fmean(before):.0%}", f"{min(shares):.0%} to {max(shares):.0%}", f"{max(losses):.1%}")
    return max(abs(share - wish) for share in shares), max(losses)


def searches(rng: Random) -> dict[str, list[Search]]:
    levels = [with_ends(rng, scattered(rng, 100, 100, 0.1)) for _ in SCORES]
    walker = [Maze(level, door="anywhere") for level in levels]
    large = (
        scattered(rng, 256, 256, 0.1),
        rooms(rng, 32, 7),
        braided(rng, 100, 0.15),
        scattered(rng, 1024, 1024, 0.1),
    )
    return {
        "scores, 100x100": [
            partial(tempter.best_path, maze, 600, scores=scores(rng, 100))
            for maze, scores in zip(walker, SCORES.values(), strict=True)
        ],
        "roads, 100x100": [
            partial(tempter.longest_path, Maze(level, touching=False, clearance=n % 3))
            for n, level in enumerate(levels)
        ],
        "large maps": [partial(tempter.longest_path, with_ends(rng, plan)) for plan in large],
    }


def run() -> None:
    header("Job", "Wish", "Turns with no wish", "With it", "Score lost, the worst")
    mower, way = looks("a mower's loop", lawn, 0), looks("a road", road, 0.2)
    header("`effort=1`", "One thread: the least", "The most", "2 threads against 1")
    every, gains = [], []
    for name, kind in searches(Random("effort")).items():
        runs = [
            [timed(partial(search, effort=1, threads=threads), 2) for threads in (1, 2)] for search in kind
        ]
        assert all(one[1] == two[1] for one, two in runs)
        every += (alone := [one[0] for one, _ in runs])
        gains.append((f"2 threads against 1: {name}", fmean(one[0] / two[0] for one, two in runs), 0.75))
        row(name, duration(min(alone)), duration(max(alone)), f"{gains[-1][1]:.2f}")
    figures(
        ("a mower's share of turns, the worst", mower[0], 1.3),
        ("a road's miss of the wish, the worst", way[0], 1.3),
        ("seconds for an effort of 1, the most", max(every), 2),
    )
