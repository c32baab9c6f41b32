"""Rules as part of a Maze: how they are given, read back, compared and stored."""

import io
import pickle
import random

import numpy as np
import pytest

import tempter
from mazes import SAMPLE_YES, floor
from rules import random_rules
from tempter import Maze, MazeError

RULES = {
    "start": [(1, 0), (0, 0)],
    "door": "anywhere",
    "via": [(2, 1), (1, 1)],
    "at": {3: (2, 1), 1: (1, 0)},
    "visit": {(2, 0), (0, 1)},
    "barriers": [((2, 3), (1, 3))],
    "touching": False,
    "one_way": [((1, 0), (0, 0)), ((0, 0), (0, 1))],
    "clearance": 2,
}


def read_back(maze):
    return [getattr(maze, name) for name in RULES]


def test_the_rules_read_back():
    assert read_back(Maze(SAMPLE_YES)) == [(0, 0), (2, 3), (), {}, (), (), True, (), 0]
    assert read_back(Maze(SAMPLE_YES, **RULES)) == [
        ((0, 0), (1, 0)),
        "anywhere",
        ((2, 1), (1, 1)),
        {1: (1, 0), 3: (2, 1)},
        ((0, 1), (2, 0)),
        (((1, 3), (2, 3)),),
        False,
        (((0, 0), (0, 1)), ((1, 0), (0, 0))),
        2,
    ]


def test_every_constructor_takes_them():
    walls = [[letter == "X" for letter in row] for row in SAMPLE_YES]
    level = io.StringIO("type octile\nheight 3\nwidth 4\nmap\n..@.\n..@.\n....\n")
    assert Maze.from_array(walls=walls, **RULES) == Maze.from_map(level, **RULES) == Maze(SAMPLE_YES, **RULES)


def test_a_keyword_replaces_only_its_own_rule():
    assert Maze(SAMPLE_YES, start=(1, 1)) == Maze(["..X.", ".SX.", "...D"])
    assert Maze(Maze(SAMPLE_YES, **RULES), via=[]) == Maze(SAMPLE_YES, **{**RULES, "via": None})
    assert Maze(Maze(SAMPLE_YES, door="start"), start=(1, 1)).door == "start"
    assert Maze(SAMPLE_YES, via=np.array([[1, 1]]), door=iter([(2, 3)])) == Maze(SAMPLE_YES, via=[(1, 1)])


def test_each_rule_takes_part_in_equality():
    assert len({Maze(SAMPLE_YES), *(Maze(SAMPLE_YES, **{name: RULES[name]}) for name in RULES)}) == 10


def test_any_rules_survive_repr_and_pickle():
    rng = random.Random(2)
    for _ in range(300):
        rows, rules = random_rules(rng)
        maze = Maze(rows, **rules)
        assert eval(repr(maze), vars(tempter)) == pickle.loads(pickle.dumps(maze)) == maze
        assert Maze(rows, **dict(zip(RULES, read_back(maze), strict=True))) == maze
        verdict = tempter.explain(maze, rng.choice(["any", range(3, 9, 2), 4]))
        stored, path = pickle.loads(pickle.dumps((verdict, verdict.path)))
        assert (stored.to_svg(), stored.path, path) == (verdict.to_svg(), verdict.path, verdict.path)


def test_a_large_maze_abbreviates_its_rules():
    maze = Maze(floor(20, 20), start=(0, 0), door="start", via=[(5, c) for c in range(20)])
    assert repr(maze).startswith("<Maze 20x20, start (0, 0), door 'start', via ((5, 0), ")
    assert len(repr(maze)) < 120


@pytest.mark.parametrize(
    ("rules", "error", "message"),
    [
        ({"start": (0, 2)}, MazeError, r"start \(0, 2\) is on a wall"),
        ({"start": []}, MazeError, "start is empty"),
        ({"start": "everywhere"}, MazeError, '"anywhere"'),
        ({"start": "anywhere", "door": "start"}, MazeError, "single cell"),
        ({"door": (0, 0)}, MazeError, 'door="start"'),
        ({"door": [(1, 1), (9, 9)]}, MazeError, r"door \(9, 9\) is outside"),
        ({"via": [(1, 1), (1, 0), (1, 1)]}, MazeError, r"via\[2\] \(1, 1\) repeats via\[0\]"),
        ({"via": {(1, 1)}}, TypeError, "visit="),
        ({"via": (1, 1)}, TypeError, "item 0"),
        ({"at": {2: (1, 2)}}, MazeError, r"at\[2\] \(1, 2\) is on a wall"),
        ({"at": {-1: (1, 1)}}, MazeError, "negative"),
        ({"at": [(1, 1)]}, TypeError, "dict"),
        ({"visit": "most"}, MazeError, '"all"'),
        ({"barriers": [((0, 0), (1, 1))]}, MazeError, r"barriers\[0\] .* not neighbours"),
        ({"barriers": [(0, 0)]}, TypeError, "pair of"),
        ({"touching": "no"}, TypeError, "True or False"),
        ({"one_way": [((0, 0), (1, 1))]}, MazeError, r"one_way\[0\] .* not neighbours"),
        ({"one_way": [((0, 1), (0, 2))]}, MazeError, r"one_way\[0\]: .* on a wall"),
        ({"one_way": [{(0, 0), (0, 1)}]}, TypeError, "order"),
        ({"clearance": -1}, MazeError, "negative"),
        ({"clearance": 1.5}, TypeError, "clearance"),
    ],
)
def test_a_malformed_rule_is_named(rules, error, message):
    with pytest.raises(error, match=message):
        Maze(SAMPLE_YES, **rules)
