import random
from itertools import combinations

import numpy as np
import pytest

import tempter
from mazes import (
    SAMPLE_NO,
    SAMPLE_YES,
    all_paths,
    empty,
    is_path,
    pillars,
    scattered,
    small_mazes,
    symmetries,
)


def test_the_statements_samples():
    assert tempter.solve(SAMPLE_NO, 5) is False
    assert tempter.solve(SAMPLE_YES, 5) is True


def test_agrees_with_brute_force_however_the_maze_is_turned():
    for rows in small_mazes(1, 150):
        times = sorted({len(path) - 1 for path in all_paths(rows)})
        for turned in symmetries(rows):
            assert tempter.feasible_times(turned) == times
            assert len(tempter.longest_path(turned) or [0]) - 1 == max(times, default=0)
            for t in range(26):
                path = tempter.find_path(turned, t)
                assert tempter.solve(turned, t) is (t in times)
                assert is_path(turned, path, t) if t in times else path is None


def test_times_have_gaps():
    assert tempter.feasible_times(["S...", "DXX.", ".XX.", "...."]) == [1, 11]


def test_a_tile_maze_allows_every_fourth_time():
    assert tempter.feasible_times(pillars(21)) == list(range(40, 241, 4))
    assert [tempter.solve(pillars(31), t) for t in (72, 74, 284, 286)] == [True, False, True, False]


def test_a_quarter_of_a_million_cells():
    rows = scattered(random.Random(5), 1024, 1024, 0.2)
    t = 200_000 + (tempter.explain(rows, 0).reason == "parity")
    assert is_path(rows, tempter.find_path(rows, t, timeout=60), t)


def test_the_door_is_not_passed_through():
    assert not tempter.solve(["SD.", "X.."], 5)


def test_t_is_anything_with_an_index():
    assert tempter.solve(SAMPLE_YES, np.uint8(5))
    assert tempter.solve("SD", True)
    for t in 0, 2**32 + 5, 2**62 + 5, 2**64 + 5, 10**5000 + 1:
        assert not tempter.solve(SAMPLE_YES, t)
        assert not tempter.solve(empty(20, 21), t)
    for t in -1, -(10**30):
        with pytest.raises(ValueError, match="negative"):
            tempter.solve(SAMPLE_YES, t)
    for t in 5.0, "5", None:
        with pytest.raises(TypeError, match="t must be an integer"):
            tempter.solve(SAMPLE_YES, t)


@pytest.mark.parametrize("walls", [0.1, 0.2, 0.3])
def test_the_longest_path_of_a_wide_maze_is_the_same_from_every_side(walls):
    rows = scattered(random.Random(3), 24, 22, walls)
    longest = tempter.longest_path(rows).steps
    assert longest > 200
    for turned in symmetries(rows):
        assert is_path(turned, tempter.longest_path(turned), longest)
        assert is_path(turned, tempter.find_path(turned, longest - 6), longest - 6)
        assert not tempter.solve(turned, longest + 2)


def test_an_empty_square_allows_every_time_of_its_parity():
    assert tempter.feasible_times(empty(41, 41)) == list(range(80, 41 * 41, 2))


def test_long_paths_need_no_stack():
    assert tempter.find_path("S" + "." * (2**21 - 2) + "D", 2**21 - 1).steps == 2**21 - 1
    assert tempter.solve(empty(4096, 4096), 1_000_000)


@pytest.mark.parametrize("threads", [None, 1, 2, 7])
def test_solve_many_keeps_the_order(threads):
    mazes = [*small_mazes(2, 40), empty(9, 9), tempter.Maze(empty(3, 40)), *small_mazes(3, 5)]
    cases = [(maze, t) for maze in mazes for t in range(45)]
    assert tempter.solve_many(iter(cases), threads=threads) == [tempter.solve(*case) for case in cases]
    assert tempter.solve_many([], threads=threads) == []


def test_solve_many_names_the_bad_case():
    with pytest.raises(tempter.MazeError, match=r"cases\[100\]: the maze has no door"):
        tempter.solve_many([("SD", 1)] * 100 + [("S.", 1)])
    with pytest.raises(TypeError, match=r"cases\[0\]: .* pair"):
        tempter.solve_many([("SD", 1, 2)])
    with pytest.raises(ValueError, match="threads"):
        tempter.solve_many([], threads=0)


def test_seeds_repeat_and_differ():
    rows = [row.replace("S", ".").replace("D", ".") for row in scattered(random.Random(4), 15, 15, 0.15)]
    rows[0], rows[-1] = "S" + rows[0][1:], rows[-1][:-1] + "D"
    seeds = [*range(20), -1, 2**64, 10**40]
    paths = [tempter.find_path(rows, 60, seed=seed) for seed in seeds]
    assert paths == [tempter.find_path(rows, 60, seed=seed) for seed in seeds]
    assert len(set(paths)) == len(seeds)
    assert all(is_path(rows, path, 60) for path in paths)
    assert np.mean([len(set(a) & set(b)) for a, b in combinations(paths, 2)]) <= 35
    assert tempter.find_path(rows, 61, seed=1) is None


@pytest.mark.parametrize(("side", "t"), [(5, 8), (5, 24), (31, 60), (31, 960)])
def test_seeds_vary_the_shortest_and_the_longest_too(side, t):
    paths = {tempter.find_path(empty(side, side), t, seed=seed) for seed in range(10)}
    assert len(paths) >= 7
    assert all(is_path(empty(side, side), path, t) for path in paths)
