"""Generated cases, and the usual wrong programs that they must catch."""

import io
from functools import cache, partial
from itertools import permutations

import numpy as np
import pytest

import tempter
from mazes import SAMPLE_YES
from programs import gives_up

SEEDS = range(25)


@cache
def hundred(seed):
    """Any hundred in a row will do."""
    return tempter.make_cases(107, seed=seed)[7:]


def search(rows, t, marked=None, enters=".D", passes_door=False):
    """The textbook's program, with some of its slips to choose from. It leaves its marks if it succeeds."""
    cells = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}
    (start, door), marked = (
        [[*cells][[*cells.values()].index(end)] for end in "SD"],
        set() if marked is None else marked,
    )

    def walk(r, c, left):
        spare = left - abs(r - door[0]) - abs(c - door[1])
        if spare < 0 or spare % 2 or ((r, c) == door and (left == 0 or not passes_door)):
            return (r, c) == door and left == 0
        for cell in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if cells.get(cell, "X") in enters and cell not in marked:
                marked.update({cell} - {door})
                if walk(*cell, left - 1):
                    return True
                marked.discard(cell)
        return False

    return walk(*start, t)


def at_most(rows, t):
    return any(time <= t for time in tempter.feasible_times(rows))


def no_gaps(rows, t):
    times = tempter.feasible_times(rows)
    return bool(times) and t in range(times[0], times[-1] + 1, 2)


def swapped(rows, t):
    cells, width = "".join(rows), len(rows)
    return tempter.solve([cells[first : first + width] for first in range(0, len(cells), width)], t)


def flag_left_set():
    answers = []
    return lambda rows, t: answers.append(tempter.solve(rows, t)) or any(answers)


WRONG = {
    "at most t": lambda: at_most,
    "no gaps": lambda: no_gaps,
    "start not marked": lambda: partial(search, enters=".DS"),
    "door passed through": lambda: partial(search, passes_door=True),
    "marks left": lambda: partial(search, marked=set()),
    "flag left set": flag_left_set,
    "rows and columns swapped": lambda: swapped,
}


def quick(cases):
    """Without those on which a search in Python would take seconds."""
    return [(maze, t) for maze, t in cases if t < 22]


def test_the_program_without_slips_passes():
    for maze, t in quick(hundred(0) + hundred(1)):
        assert search(str(maze).split(), t) == tempter.solve(maze, t)


@pytest.mark.parametrize("name", WRONG)
def test_each_wrong_program_is_caught_for_every_seed(name):
    for seed in SEEDS:
        program = WRONG[name]()
        assert any(
            program(str(maze).split(), t) != tempter.solve(maze, t) for maze, t in quick(hundred(seed))
        ), seed


def test_any_hundred_have_every_reason_and_slow_cases_within_the_judges_limits():
    for cases in map(hundred, SEEDS):
        assert {tempter.explain(*case).reason for case in cases} == {None, *tempter.Reason} - {"unmet_rule"}
        assert any(not tempter.trace(*case, prune=()).complete for case in cases)
        assert all(2 <= min(maze.shape) <= max(maze.shape) <= 6 and 0 < t < 50 for maze, t in cases)


def long_paths(cases):
    return [(str(maze).split(), t) for maze, t in cases if t > 30 and tempter.solve(maze, t)]


@pytest.mark.parametrize(("seed", "size"), [*((seed, {}) for seed in range(4)), (0, {"rows": 7, "cols": 9})])
def test_a_search_that_gives_up_after_a_million_nodes_is_caught(seed, size):
    cases = long_paths(tempter.make_cases(100, seed=seed, **size))
    for turn in range(8):
        assert not all(gives_up(*case, 10**6, turn) for case in cases)


def test_some_case_is_hard_in_every_order_of_directions():
    def is_hard(rows, t, order):
        cells = "X".join(rows)
        pending = [(cells.index("S"), cells, t)]
        for _ in range(20_000):
            here, cells, left = pending.pop()
            if cells[here] != "D":
                marked = cells[:here] + "X" + cells[here + 1 :]
                ways = [here + step for step in order if 0 <= here + step < len(cells)]
                pending += [(way, marked, left - 1) for way in ways if cells[way] != "X"]
            elif left == 0:
                return False
        return True

    orders = list(permutations([-7, 1, 7, -1]))
    winding = [(rows, t) for rows, t in long_paths(hundred(0)) if tempter.find_path(rows, 2)]
    assert any(all(is_hard(*case, order) for order in orders) for case in winding)


def test_seeds_and_sizes():
    assert tempter.make_cases(30, seed=1) == tempter.make_cases(30, seed=1) != tempter.make_cases(30)
    assert {maze.shape for maze, _ in tempter.make_cases(20, seed=1, rows=9, cols=range(10, 12))} == {
        (9, 10),
        (9, 11),
    }
    assert {maze.shape for maze, _ in tempter.make_cases(3, seed=1, rows=1, cols=2)} == {(1, 2)}
    for sizes in {"rows": 1, "cols": 1}, {"rows": range(5)}, {"cols": range(0)}, {"rows": 10**9}:
        with pytest.raises(tempter.MazeError):
            tempter.make_cases(1, **sizes)


def test_a_square_size_has_its_share_of_yes_cases():
    assert sum(tempter.solve_many(tempter.make_cases(100, seed=0, rows=6, cols=6))) >= 40


def test_sizes_may_come_from_numpy():
    expected = tempter.make_cases(9, seed=1, rows=range(3, 5), cols=4)
    for cols in np.int8(4), np.array(4), np.array([4]):
        assert tempter.make_cases(9, seed=1, rows=np.arange(3, 5), cols=cols) == expected


def test_written_cases_read_back(tmp_path):
    cases, text, binary = [*hundred(0), (tempter.Maze("SD"), 10**30)], io.StringIO(), io.BytesIO()
    for file in tmp_path / "cases.txt", text, binary:
        tempter.write_cases(iter(cases), file)
    assert list(tempter.read_cases(tmp_path / "cases.txt")) == cases
    assert text.getvalue().encode() == binary.getvalue() == (tmp_path / "cases.txt").read_bytes()
    assert text.getvalue().endswith("\nSD\n0 0 0\n")


def test_a_bad_case_leaves_the_file_as_it_was(tmp_path):
    (file := tmp_path / "cases.txt").write_text("old")
    with pytest.raises(tempter.MazeError, match=r"cases\[1\]: .* plain mazes"):
        tempter.write_cases([("SD", 1), (tempter.Maze(SAMPLE_YES, door="anywhere"), 1)], file)
    assert file.read_text() == "old"
