"""Routes for game levels: every rule on a large map, and how they look."""

import random
from itertools import combinations, pairwise
from statistics import fmean

import pytest

import tempter
from mazes import empty, floor, patterned, scattered
from tempter import Maze

WALLED = Maze(scattered(random.Random(1), 50, 50, 0.1))
ROOMS = Maze(patterned(47, lambda r, c: (r % 8 == 7 and c % 8 != 3) or (c % 8 == 7 and r % 8 != 4)))
CHECKPOINTS = [(40, 10), (10, 12), (25, 25), (9, 41)]
RULES = {
    "fixed": {},
    "free": {"start": "anywhere", "door": "anywhere"},
    "loop": {"door": "start"},
    "via": {"via": CHECKPOINTS},
    "visit": {"visit": CHECKPOINTS, "door": "anywhere"},
    "at": {"at": {100: (25, 25), 250: (40, 10)}},
}


def turn_share(path):
    return sum(a != b for a, b in pairwise(path.moves)) / path.steps


def shared_edges(paths):
    edges = [set(map(frozenset, pairwise(path))) for path in paths]
    return fmean(len(a & b) / len(a) for a, b in combinations(edges, 2))


@pytest.mark.parametrize("touching", [True, False])
@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("level", [Maze(empty(50, 50)), ROOMS], ids=["open", "rooms"])
def test_seeds_vary_a_route_under_every_rule(level, rules, touching):
    maze = Maze(level, touching=touching, **RULES[rules])
    paths = [maze.check_path(tempter.find_path(maze, 400, seed=seed, timeout=60), 400) for seed in range(4)]
    assert shared_edges(paths) < 0.6
    assert paths[0] == tempter.find_path(maze, 400, seed=0)
    assert (len({path[-1] for path in paths}) > 1) == (maze.door == "anywhere")


def test_each_of_several_doors_is_taken_by_some_seed():
    doors = {(0, 10), (19, 1), (19, 19)}
    maze = Maze(floor(20, 20), start=(0, 0), door=doors)
    assert {tempter.find_path(maze, 60, seed=seed)[-1] for seed in range(30)} == doors


def test_legs_give_way_to_each_other():
    rng = random.Random(2)
    for _ in range(30):
        start, door, *via = rng.sample([(r, c) for r in range(1, 19) for c in range(1, 19)], 7)
        assert tempter.solve(Maze(floor(20, 20), start=start, door=door, via=via), "any", timeout=60)


@pytest.mark.parametrize("turns", [0.1, 0.2, 0.4, 0.6])
@pytest.mark.parametrize(
    ("maze", "t"),
    [(Maze(WALLED, touching=False), range(300, 302)), (Maze(empty(20, 20)), 150), (Maze(empty(30, 30)), 898)],
    ids=["road", "plain", "full"],
)
def test_the_wish_for_turns_is_met(maze, t, turns):
    paths = [tempter.find_path(maze, t, seed=seed, turns=turns) for seed in (None, *range(7))]
    assert fmean(map(turn_share, paths)) == pytest.approx(turns, abs=0.05)


def test_a_wish_never_changes_the_answer():
    assert tempter.find_path("S...D", 4, turns=1).moves == "RRRR"
    assert tempter.find_path("S...D", 6, turns=0) is None
    for turns in -0.1, 2, float("nan"):
        with pytest.raises(ValueError, match="turns must be"):
            tempter.find_path("SD", 1, turns=turns)


def test_a_seeded_route_spreads_over_the_level():
    paths = [tempter.find_path(empty(50, 50), 300, seed=seed) for seed in range(9)]
    assert fmean(len({(r // 10, c // 10) for r, c in path}) for path in paths) >= 18


@pytest.mark.parametrize(
    "rules", [{}, {"door": "start", "visit": "all"}, {"door": "anywhere", "visit": "all"}]
)
def test_paths_that_fill_a_large_maze_still_vary(rules):
    maze, t = Maze(empty(100, 100), **rules), "any" if rules else 9998
    assert shared_edges(tempter.find_path(maze, t, seed=seed) for seed in range(3)) <= 0.58


def test_the_longest_road_has_a_best_and_a_bound():
    maze = Maze(WALLED, touching=False)
    with pytest.raises(tempter.LongestPathTimeout) as raised:
        tempter.longest_path(maze, timeout=1)
    assert maze.check_path(raised.value.best).steps < raised.value.at_most < 2500 * 2 / 3
