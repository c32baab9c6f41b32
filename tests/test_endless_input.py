"""Endless and huge iterables are refused, and Ctrl-C is heard while they are read."""

import _thread
import operator
import os
from collections.abc import Mapping
from itertools import chain, count, repeat

import numpy as np
import pytest

import tempter
from mazes import empty
from tempter import Maze, MazeError

MAZE = Maze(empty(3, 3))
ENDS = {"start": (0, 0), "door": (0, 1)}
# For each argument, a call that reads it and an item that it accepts.
READERS = {
    "start": (lambda items: Maze(MAZE, start=items), (0, 0)),
    "door": (lambda items: Maze.from_array(walls=[[0, 0]], start=(0, 0), door=items), (0, 1)),
    "via": (lambda items: Maze("SD", via=items), (0, 0)),
    "visit": (lambda items: Maze.from_text("SD", visit=items), (0, 0)),
    "barriers": (lambda items: Maze(MAZE, barriers=items), ((0, 0), (0, 1))),
    "cells": (MAZE.check_path, (0, 0)),
    "moves": (MAZE.check_path, "R"),
    "long moves": (MAZE.check_path, "R" * 1000),
    "blank moves": (lambda items: MAZE.check_path(chain("RRDD", items)), ""),
    "prune": (lambda items: tempter.trace(MAZE, 4, prune=items), "parity"),
}
# These are read before there is a maze, so only the limit on any maze ends them.
GRID_READERS = {
    "rows": (Maze, "." * 1000),
    "blank rows": (Maze, ""),
    "empty rows": (lambda items: Maze.from_array(walls=items, **ENDS), ()),
    "rows of text": (Maze.from_text, "." * 1000),
    "sizes": (lambda items: tempter.make_cases(1, rows=items), 3),
}


@pytest.mark.parametrize("name", READERS)
def test_a_small_maze_reads_few_items(name):
    call, item = READERS[name]
    items = repeat(item, 10**6)
    with pytest.raises(ValueError, match=r"too many items|more items|^step"):
        call(items)
    assert operator.length_hint(items) > 700_000


@pytest.mark.parametrize("name", GRID_READERS)
def test_an_endless_grid_is_refused(name):
    call, item = GRID_READERS[name]
    with pytest.raises(MazeError, match=r"too many items|too large"):
        call(repeat(item))


@pytest.mark.parametrize("name", [*READERS, *GRID_READERS])
def test_ctrl_c_is_heard_while_no_python_code_runs(name):
    call, item = (READERS | GRID_READERS)[name]
    items = repeat(item, 100)
    ctrl_c = iter(_thread.interrupt_main, None)
    with pytest.raises(KeyboardInterrupt):
        call(chain(ctrl_c, items))
    assert operator.length_hint(items) > 90


def test_an_endless_mapping_is_refused():
    class Everywhen(Mapping):
        __getitem__, __iter__, __len__ = lambda _, step: (0, 0), lambda _: count(), lambda _: 10**12

    with pytest.raises(MazeError, match="at has too many items"):
        Maze(MAZE, at=Everywhen())


def test_a_huge_range_fails_at_its_first_item():
    with pytest.raises(TypeError, match="item 0"):
        Maze(MAZE, start=range(10**12))
    with pytest.raises(TypeError, match="sequence of rows"):
        Maze.from_text(range(10**12))


def test_a_huge_view_of_an_array_is_not_copied():
    row = np.broadcast_to(0, 10**12)
    for walls in [row], np.broadcast_to(0, (2, 10**12)), np.ma.masked_array(row[None]):
        with pytest.raises(MazeError, match="too large"):
            Maze.from_array(walls=walls, **ENDS)


@pytest.mark.skipif(os.name != "posix", reason="reads /dev/zero")
def test_an_endless_map_is_refused():
    with pytest.raises(MazeError, match="too large"):
        Maze.from_map("/dev/zero", **ENDS)


def test_repeats_are_welcome():
    assert Maze(MAZE, visit=[(1, 1)] * 100_000).visit == ((1, 1),)
    across = [((r, c), (r, c + 1)) for r in range(400) for c in range(399)]
    once = across + [(a[::-1], b[::-1]) for a, b in across]
    both_ways = once + [(b, a) for a, b in once]
    assert Maze(empty(400, 400), barriers=both_ways).barriers == tuple(sorted(once))
