"""What the rules mean: every question against a plain enumeration, and published values."""

import random
from collections import Counter

import pytest

import tempter
from mazes import floor
from rules import all_paths, random_rules
from tempter import Maze

FREE = {"start": "anywhere", "door": "anywhere"}


def test_every_question_agrees_with_enumeration():
    rng, solvable = random.Random(1), 0
    for _ in range(500):
        rows, rules = random_rules(rng)
        maze, paths = Maze(rows, **rules), all_paths(rows, **rules)
        counts = Counter(len(path) - 1 for path in paths)
        solvable += bool(paths)
        assert tempter.count_by_time(maze) == counts, maze
        assert tempter.feasible_times(maze) == sorted(counts)
        assert len(tempter.longest_path(maze) or [0]) - 1 == max(counts, default=0)
        least = rng.randrange(10)
        for t in (*range(14), range(least, least + rng.randrange(9), rng.randint(1, 3)), "any"):
            times = counts if t == "any" else t if isinstance(t, range) else [t]
            expected = {path for path in paths if len(path) - 1 in times}
            assert tempter.solve(maze, t) == bool(tempter.explain(maze, t)) == bool(expected), (maze, t)
            assert tempter.count_paths(maze, t) == len(expected)
            assert sorted(map(tuple, tempter.iter_paths(maze, t))) == sorted(expected)
            for path in (
                tempter.find_path(maze, t),
                tempter.find_path(maze, t, seed=least, turns=least % 2 or None),
            ):
                assert tuple(maze.check_path(path, t)) in expected if expected else path is None
    assert solvable > 150


def test_three_public_problems():
    assert tempter.count_paths(Maze([".X", ".."], **FREE), 2) == 2
    ring = Maze(["XX..", "....", "....", "...."], start=(3, 0), door="start", visit="all")
    assert tempter.count_paths(ring, "any") == 4
    timed = Maze(floor(3, 6), start=(0, 0), door=(0, 1), visit="all", at={3: (2, 1), 8: (2, 4), 12: (0, 4)})
    assert tempter.count_paths(timed, "any") == 2


@pytest.mark.parametrize(
    ("side", "rules", "t", "count"),
    [
        pytest.param(8, {"start": (0, 0), "door": "anywhere", "visit": "all"}, 63, 180160012, id="A145157"),
        pytest.param(8, {**FREE, "visit": "all"}, "any", 6046626568, id="A096969"),
        pytest.param(8, {"start": (0, 0), "door": "start", "visit": "all"}, 64, 2 * 4638576, id="A003763"),
        pytest.param(
            14,
            {"start": (5, 6), "door": "start", "visit": "all"},
            "any",
            2 * 56126499620491437281263608,
            id="A003763, 14",
        ),
        pytest.param(25, {"start": (12, 12), "door": "anywhere"}, 12, 324932, id="A001411"),
        pytest.param(8, {**FREE, "touching": False}, 41, 432, id="A331986"),
    ],
)
def test_counts_from_the_on_line_encyclopedia_of_integer_sequences(side, rules, t, count):
    assert tempter.count_paths(Maze(floor(side, side), **rules), t) == count


@pytest.mark.parametrize(("side", "cells"), [(4, 7), (6, 23), (8, 39), (10, 63)])
def test_the_longest_snakes_of_a357234(side, cells):
    maze = Maze(floor(side, side), start=(0, 0), door=(side - 1, side - 1), touching=False)
    assert len(tempter.longest_path(maze)) == cells


def test_a_range_may_be_empty_backward_or_enormous():
    rows = ["S.X.", "..X.", "...D"]
    ranges = range(0), range(9, 5, -1), range(-9, 6), range(10**30), range(5, 10**30, 10**20)
    assert [tempter.count_paths(rows, t) for t in ranges] == [0, 1, 3, 4, 3]
    assert tempter.solve_many([(rows, t) for t in ranges]) == [False, True, True, True, True]


@pytest.mark.parametrize(
    ("rules", "t", "reason", "words"),
    [
        ({"door": "start"}, 5, "parity", "a loop ends on the colour that it began on"),
        ({"barriers": [((0, 0), (0, 1)), ((0, 0), (1, 0))]}, 5, "unreachable", "cannot take a single step"),
        ({"visit": [(0, 3)]}, 5, "unmet_rule", "visit= asks for (0, 3), which lies on no path"),
        ({"at": {2: (0, 1)}}, 5, "unmet_rule", "(0, 1) at step 2, but that cell is 1 step from S"),
        ({"via": [(2, 0), (0, 1)]}, 5, "unmet_rule", "at least 9 steps"),
        ({"via": [(2, 0), (0, 1)]}, 3, "too_soon", "Even without the other rules, the shortest path"),
        ({"touching": False}, 7, "no_such_length", "Without touching=False there would be one"),
        ({"clearance": 1}, 7, "no_such_length", "Without clearance= there would be one"),
        ({"one_way": [((2, 2), (2, 1))]}, 5, "unreachable", "one-way"),
        ({}, range(8, 99), "too_few_cells", "9 steps or more needs 10 cells"),
    ],
)
def test_a_no_names_the_rule_at_fault(rules, t, reason, words):
    verdict = tempter.explain(Maze(["S.X.", "..X.", "...D"], **rules), t)
    assert verdict.reason == reason
    assert words in str(verdict)


@pytest.mark.parametrize(
    ("rules", "moves", "message"),
    [
        ({"barriers": [((1, 0), (0, 0))]}, "DDRR", "step 1 crosses the barrier"),
        ({"via": [(2, 0), (1, 0)]}, "DDRR", r"step 1 reaches via\[1\] \(1, 0\) before via\[0\]"),
        ({"via": [(0, 2)]}, "DDRR", r"not visited via\[0\]"),
        ({"at": {2: (1, 1)}}, "DDRR", r"step 2 is on \(2, 0\), but at\[2\] is \(1, 1\)"),
        ({"visit": "all"}, "DDRR", r"not visited \(0, 1\)"),
        ({"touching": False}, "RDLDRR", "step 3 makes the path touch itself"),
        ({"one_way": [((2, 0), (1, 0))]}, "DDRR", "step 2 .*one-way"),
        ({"clearance": 1}, "RDLDRR", "step 3 .*clearance"),
        ({"clearance": 2}, "RRDLDR", "step 4 .*clearance"),
        ({"door": "start"}, "DU", "step 2 enters"),
        ({"door": "start"}, "DRU", "a loop must come back"),
        ({"door": [(0, 2), (2, 2)]}, "DD", "not a door"),
        ({"start": "anywhere"}, "DD", "cells"),
    ],
)
def test_check_path_names_the_broken_rule(rules, moves, message):
    with pytest.raises(ValueError, match=message):
        Maze(["S..", "...", "..D"], **rules).check_path(moves)


def test_via_and_at_that_contradict_each_other_have_no_path():
    maze = tempter.Maze("S..\n..D", via=[(1, 0), (0, 1)], at={1: (0, 1), 3: (1, 0)})
    assert tempter.feasible_times(maze) == []
    assert tempter.longest_path(maze) is None
    assert tempter.count_by_time(maze) == {}
    assert not tempter.explain(maze, 5)
