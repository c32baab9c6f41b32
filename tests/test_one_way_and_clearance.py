"""The two rules on mazes far past enumeration. The timeout only keeps a hang from stopping the suite."""

from itertools import pairwise
from math import comb
from random import Random

import pytest

import tempter
from mazes import empty, floor, patterned
from rules import keeps_clear, open_cells
from tempter import Maze, MazeError

PATIENCE = {"timeout": 60}


def steps_along(rows, down, right):
    cells = set(open_cells(rows))
    return [((r, c), (r + down, c + right)) for r, c in sorted(cells) if (r + down, c + right) in cells]


def test_arrows_may_be_left_only_the_way_that_they_point():
    maze = Maze.from_text("S>.\n.v.\n#.D", arrows="^>v<")
    barred = {((0, 1), (0, 0)), ((0, 1), (1, 1)), ((1, 1), (0, 1)), ((1, 1), (1, 0)), ((1, 1), (1, 2))}
    assert {(b, a) for a, b in maze.one_way} == barred
    assert sorted(path.moves for path in tempter.iter_paths(maze, "any")) == ["DRDR", "RRDD", "RRDLDR"]
    assert Maze.from_text("S,10,.\n.,20,.\n#,.,D", arrows=["0", "10", "20", "30"]) == maze


def test_one_way_adds_to_the_arrows():
    maze = Maze.from_text("S>.D", arrows="^>v<", one_way=[((0, 2), (0, 3))])
    assert maze.one_way == (((0, 0), (0, 1)), ((0, 2), (0, 3)))


@pytest.mark.parametrize(
    ("arrows", "message"),
    [(None, r'\(0, 1\).*arrows="\^>v<"'), ("><", "four"), ("aabc", "both"), ("#>v<", "both walls and")],
)
def test_bad_arrows_are_named(arrows, message):
    with pytest.raises(MazeError, match=message):
        Maze.from_text("S>D", arrows=arrows)


def test_a_step_that_is_barred_both_ways_is_no_barrier_to_touching():
    pair, rules = ((0, 0), (0, 1)), {"door": (0, 1), "touching": False}
    assert tempter.feasible_times(Maze("S.\n..", barriers=[pair], **rules)) == [3]
    assert tempter.feasible_times(Maze("S.\n..", one_way=[pair, pair[::-1]], **rules)) == []


def test_walls_do_not_shield():
    assert [tempter.solve(Maze("SXD\n...", clearance=cells), 4) for cells in (1, 2)] == [True, False]


def test_slopes_with_no_cycle_answer_every_question():
    rows = empty(101, 101)
    slope = Maze(rows, one_way=steps_along(rows, 1, 0))
    assert tempter.longest_path(slope, **PATIENCE).steps == 101 * 101 - 1
    assert tempter.feasible_times(slope, **PATIENCE) == list(range(200, 101 * 101, 2))
    # A path is fixed by the column in which it leaves each row.
    assert tempter.count_paths(slope, "any", **PATIENCE) == 101**100
    assert tempter.count_paths(slope, 200, **PATIENCE) == comb(200, 100)
    assert len(set(tempter.sample_paths(slope, "any", 5, seed=1, **PATIENCE))) == 5


@pytest.mark.parametrize("t", [20_000, 45_001])
@pytest.mark.parametrize(
    "ends",
    [
        {"door": [(299, 0), (299, 1)]},
        {"start": [(0, 0), (151, 0)]},
        {"door": "anywhere", "visit": [(299, 5)]},
    ],
)
def test_one_time_on_a_large_slope_takes_linear_work(ends, t):
    rows = empty(300, 300)
    slope = Maze(rows, one_way=steps_along(rows, 1, 0), **ends)
    accounts = tempter._core._measure("solve", slope, t)[1]
    assert sum(spent for name, (spent, _) in accounts.items() if name != "set-up") < 200 * 300 * 300


def test_the_longest_way_down_a_hill_is_that_of_plain_dynamic_programming():
    rng, rows = Random(1), floor(150, 150)
    height = {cell: sum(cell) + rng.gauss(0, 2) for cell in open_cells(rows)}
    downhill = [sorted(pair, key=height.get) for pair in steps_along(rows, 1, 0) + steps_along(rows, 0, 1)]
    longest = dict.fromkeys(height, 0)
    for a, b in sorted(downhill, key=lambda pair: height[pair[0]]):
        longest[b] = max(longest[b], longest[a] + 1)
    hill = Maze(rows, start="anywhere", door="anywhere", one_way=downhill)
    assert tempter.longest_path(hill, **PATIENCE).steps == max(longest.values())


def test_one_way_streets_allow_every_fourth_time():
    rows = floor(31, 31)
    east = [(a, b) if a[0] % 2 == 0 else (b, a) for a, b in steps_along(rows, 0, 1)]
    south = [(a, b) if a[1] % 2 == 0 else (b, a) for a, b in steps_along(rows, 1, 0)]
    city = Maze(rows, start=(0, 0), door=(30, 30), one_way=east + south)
    assert [tempter.solve(city, t, **PATIENCE) for t in (300, 302, 304)] == [True, False, True]


def test_a_path_can_nearly_fill_a_large_map_with_ledges():
    rows = patterned(100, lambda r, c: (7 * r + 13 * c) % 23 == 0)
    ledges = [pair for pair in steps_along(rows, 1, 0) if pair[0][0] in (33, 66)]
    path = tempter.find_path(Maze(rows, one_way=ledges), 9300, **PATIENCE)
    assert {(b, a) for a, b in ledges}.isdisjoint(pairwise(path))


def test_the_longest_path_crosses_ledges_where_the_colours_suit():
    ledges = [((r, c), (r + 1, c)) for r in (15, 30) for c in range(50)]
    assert tempter.longest_path(Maze(empty(50, 50), one_way=ledges), **PATIENCE).steps == 2498


@pytest.mark.parametrize("one_way", [[((5, 5), (5, 6))], [((9, c), (10, c)) for c in range(20)]])
def test_a_robot_mows_past_one_way_steps(one_way):
    moves = tempter.longest_path(Maze(empty(20, 20), door="anywhere", one_way=one_way), turns=0).moves
    assert sum(a != b for a, b in pairwise(moves)) <= 44


@pytest.mark.parametrize("turns", [0.3, 0.9])
def test_a_wish_out_of_reach_gets_nearly_the_most_turns(turns):
    rows = empty(30, 30)
    slope = Maze(rows, one_way=steps_along(rows, 1, 0))
    for seed in range(6):
        moves = tempter.find_path(slope, 400, seed=seed, turns=turns).moves
        assert sum(a != b for a, b in pairwise(moves)) >= 50  # of at most two a row


def test_the_doorways_of_a_loop_are_those_besides_its_start():
    via = [(3, 1), (0, 3), (1, 2), (3, 3)]
    maze = Maze(floor(5, 4), start=(0, 0), door="start", clearance=3, via=via)
    words = "Apart from S, between those parts there are only (1, 1), (1, 2) and (1, 3)"
    assert words in str(tempter.explain(maze, "any"))


LEDGE = [((19, c), (20, c)) for c in range(40)]
INTO = [(cell, (9, 9)) for cell in ((8, 9), (10, 9), (9, 8), (9, 10))]


@pytest.mark.parametrize(
    ("rules", "t"),
    [
        ({"one_way": LEDGE, "via": [(30, 5), (5, 30)]}, "any"),
        ({"one_way": LEDGE, "start": (5, 5), "door": "start", "visit": [(30, 30)]}, "any"),
        ({"one_way": LEDGE, "door": (5, 5)}, range(800, 1600)),
        ({"one_way": INTO, "visit": [(9, 9)]}, "any"),
        ({"clearance": 1, "visit": "all"}, "any"),
        ({"clearance": 1, "via": [(9, 9), (30, 5), (10, 10)]}, "any"),
        ({"clearance": 2, "at": {40: (9, 9), 60: (9, 11)}}, "any"),
        ({"clearance": 2, "start": (9, 9), "door": (11, 11)}, range(5, 1600)),
        ({"clearance": 2}, range(800, 1600)),
        ({"clearance": 10**20}, range(79, 1600)),
    ],
)
def test_rules_that_cannot_be_met_are_refuted(rules, t):
    verdict = tempter.explain(Maze(empty(40, 40), **rules), t, **PATIENCE)
    assert not verdict
    assert str(verdict).startswith("NO: ")


@pytest.mark.parametrize("clearance", [1, 2, 5])
@pytest.mark.parametrize("door", [(79, 79), "start", "anywhere"])
def test_a_road_keeps_its_clearance(door, clearance):
    maze = Maze(floor(80, 80), start=(40, 40), door=door, clearance=clearance)
    for seed in None, 1:
        cells = list(tempter.find_path(maze, 400, seed=seed, **PATIENCE))
        assert keeps_clear(cells[:-1] if door == "start" else cells, clearance, door == "start")


def test_a_ledge_on_a_wall_is_blamed_on_the_wall():
    with pytest.raises(tempter.MazeError, match=r"one_way\[0\]: \(0, 1\) is on a wall.*leave that pair out$"):
        tempter.Maze(["SX", ".D"], one_way=[((0, 0), (0, 1))])
