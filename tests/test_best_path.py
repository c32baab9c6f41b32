"""The path of the best score, against the full listing and on maps far past it."""

import math
import pickle
import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import tempter
from mazes import empty, floor
from rules import random_rules
from tempter import BestPathTimeout, Maze, best_path

PATIENCE = {"timeout": 60}


def total(path, scores):
    return sum(scores[r][c] for r, c in set(path))


def noise(rng, rows, cols, least=0, most=99):
    return [[rng.randint(least, most) for _ in range(cols)] for _ in range(rows)]


def standing(maze):
    """The paths of one cell."""
    cells = [(r, c) for r, row in enumerate(maze.walls) for c, is_wall in enumerate(row) if not is_wall]

    def among(named):
        return cells if isinstance(named, str) else [named] if named and isinstance(named[0], int) else named

    needed = {*maze.via, *maze.at.values(), *among(maze.visit)}
    may_stand = maze.door != "start" and maze.at.keys() <= {0}
    return [
        [cell] for cell in among(maze.start) if may_stand and cell in among(maze.door) and needed <= {cell}
    ]


def test_known_values():
    assert (
        best_path(empty(3, 3), "any", scores=[[0, -20, 100], [1, -20, -20], [1, 1, 1]]).score == 61
    )  # HDU 3377
    free = Maze(floor(3, 3), start="anywhere", door="anywhere")
    assert best_path(free, 3, scores=[[1, 2, 3], [4, 5, 6], [7, 8, 9]]).score == 30
    assert best_path(Maze(floor(2, 2), start=(0, 0), door="start"), 4, scores=[[100, 1], [1, 1]]).score == 103
    assert best_path(empty(3, 3), 5, scores=np.ones((3, 3))) is None


@pytest.mark.parametrize("memory_limit", [None, 1])
def test_it_agrees_with_the_listing_under_every_rule(memory_limit):
    rng = random.Random(5)
    for _ in range(700):
        rows, rules = random_rules(rng)
        maze, t = (
            Maze(rows, **rules),
            rng.choice(["any", "any", range(3, 9), range(2, 20, 3), rng.randint(2, 12)]),
        )
        scores = noise(
            rng, *maze.shape, *rng.choice([(0, 99), (-9, 9), (-9, 0), (0, 1), (2, 2), (-(2**55), 2**55)])
        )
        best = best_path(maze, t, scores=scores, memory_limit=memory_limit)
        paths = [*tempter.iter_paths(maze, t), *(standing(maze) if t == "any" else ())]
        expected = max(((total(path, scores), 1 - len(path)) for path in paths), default=None)
        assert (best and (best.score, -best.steps)) == expected, (maze, t, scores)
        assert best is None or total(maze.check_path(best, t), scores) == best.score


def test_a_path_may_stand_on_one_cell():
    gold = [[1, 1, 0, 9]]
    mine = Maze.from_array(floor=gold, start="anywhere", door="anywhere")
    for t in "any", range(5), 0:
        path = best_path(mine, t, scores=gold)
        assert (list(path), path.steps, path.moves, path.score, path.is_proved) == ([(0, 3)], 0, "", 9, True)
    assert best_path(mine, range(1, 5), scores=gold).score == 2
    assert mine.check_path(path) == path == pickle.loads(pickle.dumps(path))
    assert repr(path) == "<Path of 0 steps from (0, 3) to (0, 3), score 9, proved>"
    assert (str(path), "The path scores 9." in path.to_svg()) == ("..XS", True)
    assert not tempter.solve(mine, 0)
    assert tempter.count_paths(mine, "any") == 2
    home = best_path(Maze(["..."], start=(0, 0), door="anywhere"), "any", scores=[[1, -2, 1]])
    assert (home.steps, pickle.loads(pickle.dumps(home)).score) == (0, 1)
    assert (
        best_path(Maze(floor(2, 2), start=(0, 0), door="start"), "any", scores=[[1, -9], [-9, -9]]).steps == 4
    )


def test_a_lone_cell_that_beats_the_bound_needs_no_other_proof():
    scores = noise(random.Random(7), 40, 42, -9, 9)
    scores[0][41] = 10**6
    island = Maze(["." * 40 + "X."] + ["." * 40 + "XX"] * 39, start="anywhere", door="anywhere")
    assert list(best_path(island, "any", scores=scores, **PATIENCE)) == [(0, 41)]


def test_floats_give_the_best_path_at_any_scale():
    rng, maze = random.Random(6), Maze(floor(4, 4), start=(1, 1), door="anywhere")
    paths = list(tempter.iter_paths(maze, range(9)))
    for scale in 1e-300, 1e-9, 0.1, 1, 1e290:
        scores = [[scale * rng.uniform(-1, 1) for _ in range(4)] for _ in range(4)]
        best = best_path(maze, range(9), scores=scores)
        assert math.isclose(best.score, max(total(path, scores) for path in paths), rel_tol=1e-12)
        assert math.isclose(best.score, total(best, scores))


def test_float_costs_may_be_mixed_with_zeros_and_large_penalties():
    assert best_path(["S.", ".D"], 2, scores=[[0, -0.7], [-0.3, -0.1]]).moves == "DR"
    assert best_path(["S..", "..D"], 3, scores=[[0, 0.1, -1e99], [0.1000001, 0, 0]]).moves == "DRR"
    forced = best_path(["S..", "..D"], 3, scores=[[0, -1e9, 0.25], [-1e9, 0.5, 0]])
    assert forced.score == 0.5 - 1e9


def test_any_array_like_will_do_and_walls_are_ignored():
    grid, numbers = ["S.X", "..D"], np.array([[1, 2, 9], [5, 4, 3]])
    masked = np.ma.masked_equal(numbers, 9)
    for scores in numbers, numbers.astype(np.uint8), pd.DataFrame(numbers), masked, [[1, 2, None], (5, 4, 3)]:
        score = best_path(grid, 3, scores=scores).score
        assert (score, type(score)) == (13, int)
    for scores in np.where(numbers == 9, np.nan, numbers), [[1, 2, "wall"], [Fraction(5), 4, 3]]:
        score = best_path(grid, 3, scores=scores).score
        assert (score, type(score)) == (13, float)
    assert best_path(grid, 3, scores=numbers > 3).score == 2
    assert best_path(grid, 3, scores=[[0, 2**60, 0], [2**60 + 1, 0, 0]]).score == 2**60 + 1
    assert tempter.find_path(grid, 3).score is None


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ([[1, 2]], "scores has 1 row, but the maze has 2 rows of 2 cells"),
        ([[1, 2]] * 3, "more than 2 rows"),
        ([[1, 2], [3]], "row 1 of scores has 1 number,"),
        ([[1, 2, 3], [4, 5, 6]], "row 0 of scores has more than 2 numbers"),
        ([1, 2], "row 0 is not a sequence"),
        ([[1, 2], [math.nan, 4]], r"\(1, 0\) is NaN"),
        ([[1, -math.inf], [3, 4]], r"\(0, 1\) is -inf.*make it a wall"),
        ([[1, None], [3, 4]], r"\(0, 1\) is masked or missing"),
        (["12", "34"], r"\(0, 0\) is not a number"),
        ([[2**61, 2**61], [0, 0]], "could overflow"),
        ([[10**30, 0], [0, 0]], "could overflow"),
        ([[1e308, 1e308], [0, 0]], "could overflow"),
        ([[0.5, -1e30], [0.25, -1e31]], r"\(0, 1\) is so huge.*lose their digits"),
        ([[0.5, 1e18], [0.1, 0]], r"\(0, 1\) is so huge"),
        ([[-1e308, 1], [2, -1e308]], "could overflow"),
        ([b"12", b"34"], "row 0 is not a sequence of numbers"),
    ],
)
def test_bad_scores_get_an_error_that_names_the_cause(scores, message):
    with pytest.raises(ValueError, match=message):
        best_path(["S.", ".D"], 2, scores=scores)


def test_a_timeout_has_a_good_path_and_a_bound():
    scores = noise(random.Random(1), 60, 60)
    with pytest.raises(BestPathTimeout, match="no path scores more than") as caught:
        best_path(empty(60, 60), 600, scores=scores, timeout=1.5)
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert isinstance(error, TimeoutError)
        assert error.best.steps == 600
        assert 60 * 600 < error.best.score == total(error.best, scores) < error.at_most < 99 * 600
    with pytest.raises(BestPathTimeout) as caught:
        best_path(empty(600, 600), 20_000, scores=np.eye(600), timeout=0)
    assert caught.value.at_most >= 600


@pytest.mark.parametrize("cost", [-(10**9), -1e9])
def test_a_huge_cost_that_must_be_paid_spoils_neither_the_path_nor_the_bound(cost):
    scores = noise(random.Random(4), 40, 40, 0, 9)
    scores[20] = [cost] * 40
    with pytest.raises(BestPathTimeout) as caught:
        best_path(empty(40, 40), 300, scores=scores, timeout=1.5)
    assert 6 * 300 < caught.value.best.score - cost < caught.value.at_most - cost < 9 * 300


def test_a_small_road_is_proved_with_no_room_for_a_sweep():
    road = Maze(floor(6, 6), start="anywhere", door=(1, 3), touching=False)
    assert best_path(road, "any", scores=[[1] * 6] * 6, memory_limit=20_000, **PATIENCE).score == 22


def test_the_path_does_not_depend_on_the_threads():
    maze, scores = Maze(floor(20, 20), start=(9, 9), door="anywhere"), noise(random.Random(2), 20, 20)
    assert (
        len({best_path(maze, 26, scores=scores, threads=threads, **PATIENCE) for threads in (1, 2, 3)}) == 1
    )


@pytest.mark.parametrize(
    "ends", [{"start": (0, 0), "door": "anywhere"}, {"start": "anywhere", "door": (0, 0)}]
)
def test_gold_in_a_dead_end_comes_last_and_only_one_such_can_be_had(ends):
    plan, gold = [["."] * 100 for _ in range(100)], np.zeros((100, 100), int)
    for r, c in (20, 20), (40, 60):
        plan[r - 1][c] = plan[r][c - 1] = plan[r][c + 1] = "X"
    gold[20, 20], gold[40, 60], gold[70, 30] = 8, 6, 5
    rows = ["".join(row) for row in plan]
    path = best_path(Maze(rows, **ends), range(200), scores=gold, effort=0.1)
    assert (path.score, path.is_proved) == (13, True)
    assert tempter.shortest_path(Maze(rows, visit=[(20, 20), (70, 30)], **ends)).steps == 160
    assert tempter.shortest_path(Maze(rows, visit=[(20, 20), (40, 60)], **ends)) is None


def test_choosing_among_equals_keeps_the_steps_of_at():
    maze = Maze(["X...", "X...", "...."], start="anywhere", door=(0, 2), at={5: (2, 3)})
    scores = [[0, 0, -1, 0], [0, -1, 14, 0], [1, 14, -1, -1]]
    assert {best_path(maze, 8, scores=scores, seed=seed).score for seed in range(1000)} == {25}


def test_the_cheapest_way_across_a_large_map_is_proved():
    swamp = np.full((300, 300), -1)
    swamp[:, 100:103], swamp[290, 100:103] = -1000, -2
    assert (
        best_path(Maze(floor(300, 300), start=(0, 0), door=(0, 299)), "any", scores=swamp, **PATIENCE).score
        == -883
    )


@pytest.mark.parametrize("is_one_way", [False, True])
def test_the_best_shortest_path_is_the_textbook_sum(is_one_way):
    scores, sums = noise(random.Random(3), 150, 150), {}
    for r, c in np.ndindex(150, 150):
        sums[r, c] = scores[r][c] + max(sums.get((r - 1, c), 0), sums.get((r, c - 1), 0))
    arrows = [
        (cell, onward)
        for cell in sums
        for onward in ((cell[0] + 1, cell[1]), (cell[0], cell[1] + 1))
        if onward in sums
    ]
    maze, t = (
        (Maze(empty(150, 150), one_way=arrows, door="anywhere"), "any")
        if is_one_way
        else (empty(150, 150), 298)
    )
    assert best_path(maze, t, scores=scores, **PATIENCE).score == sums[149, 149]


@pytest.mark.parametrize(
    ("t", "steps"), [(range(5002), 5000), (range(30, 9000, 7), 8990), ("any", 9998), (200, 200)]
)
def test_scores_of_one_give_the_longest_path_within_a_budget(t, steps):
    path = best_path(empty(100, 100), t, scores=np.ones((100, 100), int), **PATIENCE)
    assert (path.steps, path.score) == (steps, steps + 1)


def test_the_picture_shows_the_scores():
    path = best_path(["S..", "..D"], 3, scores=[[0, -1.5, 5], [2, 2, 0]])
    assert repr(path) == "<Path of 3 steps from (0, 0) to (1, 2), score 4.0, proved: DRR>"
    assert all(text in path.to_svg() for text in ("The path scores 4.0.", ">-1.5</text>", ">5.0</text>"))
    assert ">-1.5</text>" not in path.to_svg(legend=False)
    assert pickle.loads(pickle.dumps(path)).to_svg() == path.to_svg()
