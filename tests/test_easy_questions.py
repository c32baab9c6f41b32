"""Questions that a person answers at a glance. The timeout only keeps a hang from stopping the suite."""

from itertools import islice, pairwise
from random import Random

import pytest

import tempter
from mazes import floor, patterned
from tempter import Maze

PATIENCE = {"timeout": 60}
TWO_ROOMS = ["." * 10 + ("." if row in (4, 15) else "X") + "." * 10 for row in range(20)]


def field(side, **rules):
    return Maze(floor(side, side), **{"start": (0, 0), "door": (side - 1, side - 1), **rules})


@pytest.mark.parametrize(
    ("maze", "t", "words", "key"),
    [
        (
            field(14, visit=[(0, 13), (13, 0)]),
            48,
            "(0, 13) and (13, 0), a path from S to D takes at least 52",
            "the cells to blame",
        ),
        (
            field(30, visit=[(9, 9), (9, 10), (10, 9), (10, 10), (20, 3)], touching=False),
            120,
            "visit= for (9, 9), (9, 10), (10, 9) and (10, 10), however",
            "the cells to blame",
        ),
        (
            field(30, via=[(0, 20), (0, 10)]),
            200,
            "from S to (0, 20) would have to cross the way from (0, 10) to D",
            "the cells to blame",
        ),
        (
            Maze(TWO_ROOMS, start=(3, 3), door=(17, 17), via=[(5, 15), (12, 4)]),
            100,
            "to another 3 times. Between those parts there are only (4, 1",
            "the doorways",
        ),
    ],
)
def test_rules_that_cannot_be_met_are_named_and_drawn(maze, t, words, key):
    verdict = tempter.explain(maze, t, **PATIENCE)
    assert verdict.reason == "unmet_rule"
    assert words in str(verdict)
    assert key in verdict.to_svg()


def test_a_fill_with_a_timed_cell():
    maze = field(24, door=(23, 0), visit="all", at={288: (12, 0)})
    assert tempter.find_path(maze, 575, **PATIENCE)[288] == (12, 0)


def test_a_time_that_takes_every_cell_is_asked_as_a_fill():
    rows = ["." * 12] * 12 + ["XXXXXX.XXXXX"]
    maze = Maze(rows, start=(0, 6), door="anywhere", via=[(11, 0), (11, 6), (11, 11)])
    assert not tempter.solve(maze, 144, **PATIENCE)


def test_waypoints_that_leave_no_choice_of_door():
    rules = {"start": (1, 1), "door": [(2, 2), (1, 1)], "via": [(0, 1)], "visit": [(2, 2)]}
    assert tempter.feasible_times(Maze(["...X..", "...XX.", ".X...."], touching=False, **rules)) == []


def test_the_longest_path_of_a_large_tree():
    comb = patterned(201, lambda row, col: row > 0 and col % 2 == 1)
    assert tempter.longest_path(Maze(comb, start="anywhere", door="anywhere"), **PATIENCE).steps == 600


def test_a_table_of_short_walks_does_not_need_the_long_ones():
    walks = field(41, start=(20, 20), door="anywhere")
    assert tempter.count_by_time(walks, range(10, 15, 2), **PATIENCE) == {10: 44100, 12: 324932, 14: 2374444}
    assert tempter.count_by_time(walks, 3) == {3: 36}
    assert tempter.count_by_time(walks, range(0)) == {}


def test_the_counts_with_each_timed_cell_add_up_to_the_count_without():
    cells = [(row, col) for row in range(7) for col in range(7) if (row + col) % 2 == 0]
    counts = [tempter.count_paths(field(7, at={10: cell}), "any", **PATIENCE) for cell in cells]
    assert sum(counts) == 575780564  # OEIS A007764


@pytest.mark.parametrize(
    ("maze", "t"), [(field(30, via=[(9, 20)]), "any"), (field(201, start=(100, 100), door="anywhere"), 100)]
)
def test_a_hopeless_count_says_so(maze, t):
    with pytest.raises(MemoryError, match="too wide"):
        tempter.count_paths(maze, t, **PATIENCE)


def test_a_listing_goes_on_past_its_first_path_on_rings():
    def is_wall(row, col):
        ring = min(row, col, 40 - row, 40 - col)
        return ring % 4 == 3 and 20 not in (row, col)

    paths = list(islice(tempter.iter_paths(patterned(41, is_wall), 440, **PATIENCE), 50))
    assert len(set(map(tuple, paths))) == 50


def test_an_empty_square_is_filled_between_any_ends():
    """Only the colours of its ends can cost it a cell (Itai, Papadimitriou and Szwarcfiter, 1982)."""
    rng = Random(19)
    for _ in range(8):
        start, door = ((rng.randrange(300), rng.randrange(300)) for _ in range(2))
        path = tempter.longest_path(Maze(floor(300, 300), start=start, door=door), **PATIENCE)
        assert path.steps == 300 * 300 - 2 + (sum(start) + sum(door)) % 2


def test_a_large_fill_differs_by_seed():
    maze = Maze(floor(301, 301), start="anywhere", door="anywhere", visit="all")
    one, other = (set(pairwise(tempter.find_path(maze, "any", seed=seed, **PATIENCE))) for seed in (1, 2))
    assert len(one) == 301 * 301 - 1
    assert len(one & other) < 0.3 * len(one)
