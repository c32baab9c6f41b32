"""Uniform samples and counts by cell, against the full listing."""

import pickle
import random
from collections import Counter

import numpy as np
import pytest

import tempter
from mazes import empty, floor, is_path
from rules import random_rules
from tempter import Maze


def test_both_agree_with_the_listing_under_every_rule():
    rng = random.Random(3)
    for _ in range(400):
        rows, rules = random_rules(rng)
        maze, t = Maze(rows, **rules), rng.choice(["any", "any", range(3, 9), rng.randint(2, 8)])
        paths = set(tempter.iter_paths(maze, t))
        uses = Counter(cell for path in paths for cell in set(path))
        expected = [[uses[r, c] for c in range(len(row))] for r, row in enumerate(rows)]
        assert tempter.count_by_cell(maze, t).tolist() == expected, (maze, t)
        drawn = tempter.sample_paths(maze, t, 200, seed=1)
        assert len(drawn) == 200 * bool(paths)
        assert set(drawn) == paths if len(paths) < 10 else set(drawn) <= paths


@pytest.mark.parametrize(
    ("maze", "t"),
    [(empty(5, 5), 24), (empty(4, 4), "any"), (Maze(empty(4, 4), at={2: (1, 1)}), range(7, 13))],
    ids=["full", "any", "listed"],
)
def test_the_draw_is_uniform(maze, t):
    count = tempter.count_paths(maze, t)
    draws = Counter(tempter.sample_paths(maze, t, 100 * count, seed=2))
    assert len(draws) == count
    # Chi-squared, within four of its standard deviations.
    assert abs(sum((times - 100) ** 2 / 100 for times in draws.values()) - count) < 4 * (2 * count) ** 0.5


def test_a_seed_repeats_the_draw_and_none_does_not():
    def draw(seed):
        return tempter.sample_paths(empty(8, 8), 30, 5, seed=seed)

    assert draw(1) == draw(1) != draw(2)
    assert draw(None) != draw(None)
    assert all(is_path(empty(8, 8), path, 30) for path in draw(None))
    assert tempter.sample_paths("SD", 1, 0) == []
    with pytest.raises(ValueError, match="k cannot be negative"):
        tempter.sample_paths("SD", 1, -1)
    with pytest.raises(MemoryError):
        tempter.sample_paths("SD", 1, 10**30)


@pytest.mark.parametrize(("rows", "t"), [(empty(10, 10), "any"), (empty(5, 70), 251)])
def test_counts_of_any_size_stay_exact(rows, t):
    counts, total = tempter.count_by_cell(rows, t), tempter.count_paths(rows, t)
    walled = [*rows[:2], rows[2][:3] + "X" + rows[2][4:], *rows[3:]]
    assert counts[0][0] == total > 2**64
    assert counts[2][3] == np.asarray(counts)[2, 3] == total - tempter.count_paths(walled, t)
    assert len(set(tempter.sample_paths(rows, t, 20, seed=1))) == 20


def test_cell_counts_are_a_table_and_a_picture():
    counts = tempter.count_by_cell(["S.X", "..D"], "any")
    assert (list(counts), len(counts), counts[-1][0]) == ([(2, 1, 0), (1, 2, 2)], 2, 1)
    assert str(counts) == "2 1 X\n1 2 2"
    assert np.asarray(counts).dtype == np.int64
    assert ">2</text>" in counts._repr_svg_()
    stored = b"ctempter._core\n_restore_cell_counts\n(ctempter\nMaze\n(VS.X\\u000a..D\ntR"
    stored += b"((I2\nI1\nI0\nt(I1\nI2\nI2\ntttR."
    assert pickle.loads(stored) == pickle.loads(pickle.dumps(counts)) == counts


def test_a_maze_too_wide_gets_the_error_of_counting():
    for maze in empty(30, 30), Maze(floor(20, 20), start=(0, 0), door="start"):
        for question in (
            tempter.count_paths,
            tempter.count_by_cell,
            lambda *case: tempter.sample_paths(*case, 1),
        ):
            with pytest.raises(MemoryError, match="too wide"):
                question(maze, 300)


def open_floor(side, **rules):
    return Maze(floor(side, side), start=(side // 2, side // 2), door="anywhere", **rules)


@pytest.mark.parametrize(
    ("rules", "t"),
    [
        ({}, 6),
        ({"touching": False}, range(4, 8)),
        ({"barriers": [((30, 31), (30, 32))], "visit": [(31, 30)]}, 6),
    ],
)
def test_walks_on_open_floor_are_uniform(rules, t):
    maze = open_floor(61, **rules)
    paths = set(tempter.iter_paths(maze, t))
    draws = Counter(tempter.sample_paths(maze, t, 40 * len(paths), seed=2))
    assert draws.keys() == paths
    chi_squared = sum((times - 40) ** 2 / 40 for times in draws.values())
    assert abs(chi_squared - len(paths)) < 4 * (2 * len(paths)) ** 0.5


def test_walks_of_16_steps_have_the_exact_mean_squared_distance():
    ends = np.array([path[-1] for path in tempter.sample_paths(open_floor(41), 16, 40_000, seed=1)])
    squares = ((ends - 20) ** 2).sum(axis=1)
    assert abs(squares.mean() - 51.9925) < 4 * squares.std() / len(squares) ** 0.5


def test_long_walks_are_drawn_where_no_sweep_would_fit():
    paths = tempter.sample_paths(open_floor(201), 100, 50, seed=1)
    assert len(set(paths)) == 50
    assert all(path[0] == (100, 100) and len(set(path)) == 101 for path in paths)


@pytest.mark.parametrize("t", [range(131), 5000])
def test_walks_that_cannot_be_drawn_name_that_limit(t):
    field = tempter.Maze(["." * 201] * 201, start=(100, 100), door="anywhere")
    with pytest.raises(MemoryError, match="narrow range of t") as caught:
        tempter.sample_paths(field, t, 5, timeout=120)
    assert "memory limit" not in str(caught.value)
