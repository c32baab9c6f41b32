"""Two spellings of one question get the same answers for about the same work, far past brute force."""

from math import comb
from random import Random

import pytest

import tempter
from mazes import floor
from tempter import Maze
from tempter._core import _measure

PATIENCE = {"timeout": 60}


def field(side, **rules):
    return Maze(floor(side, side), **{"start": (0, 0), "door": (side - 1, side - 1), **rules})


def walled(maze, cells, **rules):
    rows = [
        ["X" if wall or (r, c) in cells else "." for c, wall in enumerate(row)]
        for r, row in enumerate(maze.walls)
    ]
    return Maze(rows, **{"start": maze.start, "door": maze.door, **rules})


def spellings(seed):
    """Pairs of mazes, with the steps that each path of the first has more."""
    rng = Random(seed)
    maze = walled(field(9), {(rng.randint(2, 6), rng.choice([2, 3, 5, 6])) for _ in range(seed % 6)})
    pair = (4, 4), (5, 4)
    yield Maze(maze, via=[(4, 4)]), Maze(maze, visit=[(4, 4)]), 0
    yield Maze(maze, via=[(0, 0), (4, 4), (8, 8)]), Maze(maze, visit=[(4, 4), (0, 0)]), 0
    yield Maze(maze, start="anywhere", at={0: (0, 0)}), maze, 0
    yield Maze(maze, at={1: (0, 1), 2: (1, 1)}), walled(maze, {(0, 0), (0, 1)}, start=(1, 1)), 2
    yield Maze(maze, one_way=[pair, pair[::-1]]), Maze(maze, barriers=[pair]), 0
    yield Maze(maze, one_way=[((0, 0), (0, 1)), ((8, 7), (8, 8))]), maze, 0
    yield Maze(maze, one_way=[((1, 0), (0, 0))]), walled(maze, {(0, 0)}, start=(0, 1)), 1
    yield Maze(maze, door="start", at={1: (0, 1)}), walled(maze, {(0, 0)}, start=(0, 1), door=(1, 0)), 2
    road = walled(maze, {(0, 0), (1, 0)}, start=(0, 1), touching=False)
    yield Maze(maze, touching=False, at={1: (0, 1)}), road, 1


def work(maze):
    return sum(spent for spent, _ in _measure("count_paths", maze)[1].values())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_two_spellings_agree(seed):
    for maze, simpler, more in spellings(seed):
        counts = {t + more: count for t, count in tempter.count_by_time(simpler).items()}
        assert tempter.count_by_time(maze) == counts
        assert tempter.feasible_times(maze) == sorted(counts)
        assert tempter.longest_path(maze).steps == max(counts)
        assert work(maze) < 3 * work(simpler)
        t = min(counts) + 4
        listed = {path.moves for path in tempter.iter_paths(maze, t)}
        assert tempter.count_by_cell(maze, t)[0][0] == counts[t] == len(listed)
        for path in *tempter.sample_paths(maze, t, 3, seed=seed), tempter.find_path(maze, t, seed=seed):
            assert maze.check_path(path, t) == path


def test_a_pin_on_the_door_is_a_value_of_t():
    pinned, count = field(9, at={30: (8, 8)}), tempter.count_paths(field(9), 30)
    assert tempter.count_by_time(pinned) == {30: count}
    assert tempter.count_paths(field(9, door="anywhere", at={30: (8, 8)}), 30) == count
    assert (tempter.feasible_times(pinned), tempter.longest_path(pinned).steps) == ([30], 30)


@pytest.mark.parametrize(
    ("maze", "t", "count"),
    [
        (field(24, clearance=1), 46, comb(46, 23)),
        (field(40, touching=False), 78, comb(78, 39)),
        (field(24, at={24: (12, 12)}), 46, comb(24, 12) * comb(22, 11)),
        (field(60, via=[(10, 30), (40, 35)]), 118, comb(40, 10) * comb(35, 5) * comb(43, 19)),
        (field(300), 598, comb(598, 299)),
    ],
    ids=range(5),
)
def test_paths_with_no_step_to_spare_are_counted_at_any_width(maze, t, count):
    assert tempter.count_paths(maze, t, **PATIENCE) == count


ROOM = {(8, col) for col in range(17)} | {(row, 16) for row in range(8) if row != 4}


@pytest.mark.parametrize(
    ("maze", "t", "answer"),
    [
        (field(1001, via=[(n, n) for n in range(3, 1000, 3)]), 2000, True),
        (field(1001, via=[(n, n) for n in range(3, 1000, 3)]), "any", True),
        (field(10, at={31: (9, 8), 33: (8, 9)}), 60, False),
        (walled(field(30), ROOM, at={140: (4, 4)}), "any", False),
        (walled(field(30), ROOM, at={70: (1, 1), 140: (4, 4)}), "any", False),
        (field(400, touching=False, visit=[(50, 50), (50, 51), (51, 50), (51, 51)]), "any", False),
        (field(400, clearance=2, visit=[(50, 50), (50, 52), (52, 50), (52, 52)]), "any", False),
        (field(101, clearance=4), 2200, True),
        (field(101, clearance=4), 2100, True),
    ],
    ids=range(9),
)
def test_a_question_that_is_easy_to_see(maze, t, answer):
    assert tempter.solve(maze, t, **PATIENCE) is answer


def test_a_refusal_names_the_limit_that_was_met():
    with pytest.raises(MemoryError, match="whatever the memory limit"):
        tempter.count_paths(field(70, clearance=1), 400, **PATIENCE)
