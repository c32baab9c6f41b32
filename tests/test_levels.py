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


@pytest.mark.parametrize("door", ["anywhere", "start", (19, 0)])
def test_a_robot_mows_open_floor(door):
    lawn = Maze(floor(20, 20), start=(0, 0), door=door, visit="all")
    paths = [tempter.find_path(lawn, "any", seed=seed, turns=0) for seed in (None, 1, 2)]
    assert max(map(turn_share, [*paths, tempter.longest_path(lawn, turns=0)])) <= 0.11


def test_the_longest_path_heeds_the_wish_for_turns():
    disc = patterned(41, lambda r, c: (r - 20) ** 2 + (c - 20) ** 2 > 410)
    rows = [row.replace("S", "X").replace("D", "X") for row in disc]
    maze = Maze(rows, start=(20, 0), door=(20, 40))
    plain, straight, winding = (tempter.longest_path(maze, turns=turns) for turns in (None, 0, 0.5))
    assert plain.steps == straight.steps == winding.steps
    assert turn_share(straight) < 0.3
    assert turn_share(winding) == pytest.approx(0.5, abs=0.05)
    assert tempter.longest_path("SXD", turns=0) is None
    with pytest.raises(ValueError, match="turns must be"):
        tempter.longest_path(maze, turns=2)


@pytest.mark.parametrize("rules", [{}, {"clearance": 1}, {"door": "start"}, {"via": [(15, 5)]}])
def test_seeds_spread_over_a_range(rules):
    maze = Maze(empty(20, 20), **rules)
    lengths = [tempter.find_path(maze, range(60, 120), seed=seed).steps for seed in range(40)]
    assert {length // 20 for length in lengths} == {3, 4, 5}
    assert len(set(lengths)) > 15


def test_doors_of_one_colour_give_the_shortest_length_its_share():
    maze = Maze(empty(9, 9), door=[(8, 8), (0, 8)])
    lengths = [tempter.find_path(maze, range(20, 23), seed=seed).steps for seed in range(300)]
    assert 130 < lengths.count(20) < 170


def test_a_range_may_reach_far_past_the_longest_path_or_have_gaps():
    road = Maze(empty(20, 20), clearance=2)
    assert len({tempter.find_path(road, range(10**9), seed=seed).steps for seed in range(12)}) > 6
    ring = ["S..", ".X.", "D.."]
    assert {tempter.find_path(ring, range(99), seed=seed).steps for seed in range(30)} == {2, 6}
    steps = {tempter.find_path(empty(9, 9), range(20, 50, 5), seed=seed).steps for seed in range(30)}
    assert steps == {20, 30, 40}
    free = Maze(empty(9, 9), door="anywhere")
    assert {tempter.find_path(free, range(10, 14), seed=seed).steps for seed in range(30)} == {10, 11, 12, 13}


def test_with_no_seed_or_with_any_a_path_stays_short():
    assert tempter.find_path(empty(20, 20), range(59, 120)).steps == 60
    assert tempter.find_path(empty(20, 20), range(59, 120), turns=0.3).steps == 60
    assert tempter.find_path(empty(20, 20), "any", seed=1).steps == 38


@pytest.mark.parametrize(
    "rules", [{"touching": False}, {"clearance": 2}, {"clearance": 1, "door": "anywhere"}]
)
def test_every_road_keeps_off_the_border_and_is_no_staircase(rules):
    for seed in range(15):
        road = tempter.find_path(Maze(empty(50, 50), **rules), 300, seed=seed)
        assert sum(bool({0, 49} & set(cell)) for cell in road) < 20
        assert turn_share(road) < 0.35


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
    for timeout in 0.2, 2, 20:  # however slow the machine
        with pytest.raises(tempter.LongestPathTimeout) as raised:
            tempter.longest_path(maze, timeout=timeout)
        if raised.value.best:
            break
    assert maze.check_path(raised.value.best).steps < raised.value.at_most < 2500 * 2 / 3
