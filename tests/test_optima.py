"""The shortest, longest and best path: `effort`, `seed`, `turns`, and what a path says of itself."""

import math
import pickle
import random
import threading
from itertools import pairwise

import pytest

import tempter
from mazes import empty, floor
from rules import random_rules
from tempter import Maze, best_path, longest_path, shortest_path

PATIENCE = {"timeout": 120}
ROAD = Maze(floor(30, 30), start=(3, 4), door=(25, 20), via=[(20, 5), (6, 22)], clearance=1)


def noise(seed, side, least=0, most=99):
    rng = random.Random(seed)
    return [[rng.randint(least, most) for _ in range(side)] for _ in range(side)]


def turn_share(path):
    return sum(a != b for a, b in pairwise(path.moves)) / path.steps


def longest_road(**options):
    return longest_path(ROAD, effort=0.05, **options, **PATIENCE)


def best_road(**options):
    return best_path(ROAD, range(150, 152), scores=noise(1, 30, -9, -1), effort=0.05, **options, **PATIENCE)


@pytest.mark.parametrize("search", [longest_road, best_road])
@pytest.mark.parametrize("style", [{}, {"seed": 3, "turns": 0.2}])
def test_an_effort_gives_the_same_path_with_any_threads_and_under_load(search, style):
    path = search(**style)
    assert ROAD.check_path(path) == path
    assert not path.is_proved
    assert path.at_most > (path.steps if path.score is None else path.score)
    rival = threading.Thread(target=search)
    rival.start()
    others = [search(**style, threads=threads) for threads in (1, 2, 5)]
    rival.join()
    assert {(other, other.at_most) for other in others} == {(path, path.at_most)}


@pytest.mark.parametrize("search", [longest_road, best_road])
def test_each_seed_gives_another_path(search):
    assert len({search(seed=seed) for seed in range(4)}) == 4


def test_an_effort_never_makes_a_no():
    rng = random.Random(1)
    for _ in range(300):
        rows, rules = random_rules(rng)
        maze = Maze([row + "X" * 64 for row in rows], **rules)
        times, scores = (
            tempter.feasible_times(maze),
            [[rng.randint(-5, 9) for _ in row] for row in maze.walls],
        )
        path = longest_path(maze, effort=1e-9)
        assert (path is None) == (not times), maze
        assert path is None or path.steps <= times[-1] <= path.at_most
        path, best = (best_path(maze, range(1, 99), scores=scores, effort=effort) for effort in (1e-9, None))
        assert (path is None) == (not times), maze
        assert path is None or path.score <= best.score == best.at_most <= path.at_most


@pytest.mark.parametrize("effort", [None, 1])
def test_a_style_only_chooses_among_equals_where_the_result_is_proved(effort):
    rng = random.Random(2)
    for seed in range(200):
        rows, rules = random_rules(rng)
        maze, style = (
            Maze(rows, **rules),
            {"seed": seed, "turns": rng.choice([None, 0, 0.9]), "effort": effort},
        )
        scores = [[rng.choice((-1, 0, 0, 2)) for _ in row] for row in maze.walls]
        if plain := longest_path(maze):
            styled = longest_path(maze, **style)
            assert (styled.steps, styled.is_proved) == (plain.steps, True)
            plain, styled = (best_path(maze, "any", scores=scores, **options) for options in ({}, style))
            assert (styled.score, styled.steps, styled.is_proved) == (plain.score, plain.steps, True)


def test_a_cheapest_way_heeds_a_style_among_its_equals():
    costs = [[-1 - 9 * (10 < r < 15 and 10 < c < 15) for c in range(30)] for r in range(30)]
    ways = [best_path(empty(30, 30), "any", scores=costs, seed=seed) for seed in range(5)]
    assert len(set(ways)) == 5
    for wish in 0.1, 0.7:
        ways.append(best_path(empty(30, 30), "any", scores=costs, turns=wish))
        assert abs(turn_share(ways[-1]) - wish) < 0.1
    assert {way.score for way in ways} == {-59}


def test_a_mower_keeps_its_score_in_straight_lanes():
    lawn = Maze(floor(30, 40), start=(1, 1), door="start")
    grass = [[5 if math.dist((r, c), (15, 25)) < 9 else 1 for c in range(40)] for r in range(30)]
    free, straight = (best_path(lawn, 400, scores=grass, effort=0.3, turns=wish) for wish in (None, 0))
    assert turn_share(straight) < 0.25 < turn_share(free)
    assert straight.score > 0.97 * free.score


def test_a_loot_run_takes_no_steps_that_gain_nothing():
    rng, gold = random.Random(3), [[0] * 40 for _ in range(40)]
    for cell in rng.sample(range(1600), 60):
        gold[cell // 40][cell % 40] = rng.randint(1, 9)
    run = best_path(Maze(floor(40, 40), start=(20, 20), door="anywhere"), range(600), scores=gold, effort=0.3)
    stops = [0, *(step for step, (r, c) in enumerate(run) if gold[r][c])]
    direct = sum(abs(run[a][0] - run[b][0]) + abs(run[a][1] - run[b][1]) for a, b in pairwise(stops))
    assert stops[-1] == run.steps < 1.1 * direct


def test_a_timeout_is_still_an_error():
    with pytest.raises(tempter.LongestPathTimeout) as caught:
        longest_path(ROAD, effort=1000, timeout=0.3)
    assert caught.value.best is None or caught.value.best.at_most == caught.value.at_most


@pytest.mark.parametrize(
    ("effort", "error"), [(0, ValueError), (-1, ValueError), (math.nan, ValueError), ("1", TypeError)]
)
def test_a_bad_effort_is_named(effort, error):
    with pytest.raises(error, match="effort must be None or a positive number"):
        longest_path("SD", effort=effort)
    with pytest.raises(error, match="effort must be"):
        best_path("SD", 1, scores=[[1, 1]], effort=effort)


def test_a_path_says_how_good_it_is():
    for path in longest_road(), best_road():
        for copy in path, pickle.loads(pickle.dumps(path)):
            assert (copy.at_most, copy.is_proved) == (path.at_most, False)
            assert f"at most {path.at_most} possible" in repr(copy)
            assert f"At most {path.at_most} is possible" in copy.to_svg()
    for path in longest_path("S.D"), shortest_path("S.D"), best_path("S.D", 2, scores=[[0.1, 0.2, 0.3]]):
        for copy in path, pickle.loads(pickle.dumps(path)):
            assert (copy.at_most, copy.is_proved) == (path.score or 2, True)
            assert "proved" in repr(copy)
            assert "proved" in copy.to_svg()
    other = tempter.find_path("S.D", 2)
    assert (other.at_most, other.is_proved) == (None, False)


def test_the_shortest_path_agrees_with_the_times_under_every_rule():
    rng = random.Random(4)
    for seed in range(600):
        rows, rules = random_rules(rng)
        maze = Maze(rows, **rules)
        path = shortest_path(maze, **rng.choice([{}, {"seed": seed}, {"turns": 0.5}]))
        assert ([] if path is None else [maze.check_path(path).steps]) == tempter.feasible_times(maze)[:1], (
            maze
        )


def test_the_shortest_path_of_a_level():
    assert shortest_path(ROAD, **PATIENCE).steps == 18 + 31 + 21
    assert shortest_path(empty(700, 700)).steps == 1398
    assert len({shortest_path(empty(20, 20), seed=seed) for seed in range(5)}) == 5
    assert turn_share(shortest_path(empty(20, 20), turns=0)) < 0.15


@pytest.mark.parametrize(
    ("rules", "steps"),
    [
        ({"start": (9, 27), "door": (35, 26), "via": [(33, 23), (29, 14), (4, 16)]}, 113),
        ({"start": (20, 5), "door": (35, 20), "via": [(20, 35), (5, 20)]}, 122),
    ],
)
def test_the_shortest_path_goes_round_a_leg_that_is_in_its_way(rules, steps):
    assert shortest_path(Maze(floor(40, 40), **rules), **PATIENCE).steps == steps


@pytest.mark.parametrize(("side", "wish"), [(40, 0.2), (100, 0.2), (100, 0)])
def test_a_shortest_path_meets_a_wish_for_turns(side, wish):
    shares = [turn_share(shortest_path(empty(side, side), seed=seed, turns=wish)) for seed in range(10)]
    assert max(abs(share - wish) for share in shares) < 0.1


def test_a_seed_chooses_among_fills_which_all_score_the_same():
    lawn = Maze(floor(10, 10), start=(0, 0), door=(9, 8), visit="all")
    paths = {best_path(lawn, "any", scores=noise(1, 10), seed=seed) for seed in range(3)}
    assert [path.is_proved for path in paths] == [True] * 3


def test_a_score_improves_where_most_cells_are_required():
    maze = Maze(
        floor(30, 30), start=(0, 0), door=(29, 0), visit=[(r, c) for r in range(30) for c in range(16)]
    )
    scores = noise(0, 30, -5, 5)
    path = best_path(maze, "any", scores=scores, effort=0.2)
    required = sum(sum(row[:16]) for row in scores)
    assert path.score - required > 0.6 * (path.at_most - required)
