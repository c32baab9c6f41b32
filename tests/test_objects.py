import copy
import multiprocessing
import pickle
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import tempter
from mazes import SAMPLE_YES, empty

MAZE = tempter.Maze(SAMPLE_YES)
PATH = MAZE.check_path("DDRRR")
CELLS = ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3))


def test_a_maze_is_an_immutable_value():
    assert (MAZE.shape, MAZE.start, MAZE.door) == ((3, 4), (0, 0), (2, 3))
    assert str(MAZE) == "\n".join(SAMPLE_YES)
    assert eval(repr(MAZE), vars(tempter)) == MAZE
    assert len({MAZE, tempter.Maze(str(MAZE).lower()), tempter.Maze("SD"), tempter.Maze("S\nD")}) == 3
    with pytest.raises(AttributeError):
        MAZE.start = (1, 1)


def test_a_path_is_a_sequence():
    assert isinstance(PATH, Sequence)
    assert (tuple(PATH), len(PATH), PATH.steps, PATH.maze) == (CELLS, 6, 5, MAZE)
    for index in 0, -1, np.int8(2), slice(1, None), slice(None, None, -2), slice(9, 20):
        assert PATH[index] == CELLS[index]
    for index in 6, -7, 10**30:
        with pytest.raises(IndexError):
            PATH[index]
    assert tuple(reversed(PATH)) == CELLS[::-1]
    assert ((2, 1) in PATH, (1, 1) in PATH, "x" in PATH) == (True, False, False)
    assert (PATH.index((2, 1)), PATH.count((2, 1))) == (3, 1)
    with pytest.raises(ValueError, match="not on the path"):
        PATH.index((2, 1), 4)
    assert np.asarray(PATH).tolist() == [list(cell) for cell in CELLS]
    assert np.asarray(PATH, dtype=float).dtype == float


def test_paths_are_equal_when_their_cells_are():
    elsewhere = tempter.Path(["S......", ".......", "...D..."], "DDRRR")
    assert len({PATH, elsewhere, MAZE.check_path("RDDRR")}) == 2


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_round_trip(protocol):
    for value in MAZE, PATH, tempter.Reason.PARITY:
        assert pickle.loads(pickle.dumps(value, protocol)) == copy.deepcopy(value) == value


def test_stored_pickles_open():
    """Format 1. Never change these bytes: add the next format beside them."""
    maze = b"ctempter\nMaze\n(VS.X.\\u000a..X.\\u000a...D\ntR"
    assert pickle.loads(maze + b".") == MAZE
    path = pickle.loads(b"ctempter\nPath\n(" + maze + b"VDDRRR\ntR.")
    assert (path, path.maze) == (PATH, MAZE)
    restore = b"ctempter._core\n_restore_verdict\n("
    assert pickle.loads(restore + maze + b"I5\nVDDRRR\ntR.").path == PATH
    assert pickle.loads(restore + maze + b"I6\nNtR.").reason == "parity"


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_process_pools_work_after_threads_were_used(method):
    cases = [(tempter.Maze(empty(9, 9)), t) for t in range(40)]
    answers = tempter.solve_many(cases, threads=2)
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert pool.submit(tempter.solve_many, cases, threads=2).result(60) == answers
        assert pool.submit(tempter.find_path, MAZE, 5).result(60).steps == 5
        with pytest.raises(tempter.MazeError, match="no door"):
            pool.submit(tempter.solve, "S.", 1).result(60)
