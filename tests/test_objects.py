import copy
import multiprocessing
import pickle
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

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


def test_a_class_that_claims_to_be_a_sequence_has_all_its_methods():
    classes = [value for value in vars(tempter).values() if isinstance(value, type)]
    claimants = {cls for cls in classes if issubclass(cls, Sequence)} - {Sequence, tempter.Reason}
    assert claimants == {tempter.Path, tempter.Trace}
    for cls in claimants:
        assert {"index", "count", "__contains__", "__iter__", "__reversed__"} <= set(dir(cls))


@pytest.mark.parametrize("sequence", [PATH, tempter.trace(MAZE, 5)])
def test_a_sequence_is_searched_as_a_tuple_is(sequence):
    def index(items, *arguments):
        try:
            return items.index(*arguments)
        except ValueError:
            return None

    items = tuple(sequence)
    assert tuple(reversed(sequence)) == items[::-1]
    for item in *items, None, tempter.trace(MAZE, 5)[0]:
        assert (sequence.count(item), item in sequence) == (items.count(item), item in items)
        for limits in (), (2,), (-2,), (1, -1), (4, 2), (-(10**30), 10**30):
            assert index(sequence, item, *limits) == index(items, item, *limits)


def test_threads_may_share_an_iterator_over_a_path():
    path = tempter.find_path(empty(200, 200), 30_000)
    with ThreadPoolExecutor(4) as pool:
        shares = list(pool.map(list, [iter(path)] * 4))
    assert sorted(cell for share in shares for cell in share) == sorted(path)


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


def test_stored_pickles_with_rules_open():
    """Format 2. Never change these bytes either."""
    maze = (
        b"ctempter._core\n_restore_maze\n(V...\\u000a...\n(dVstart\nVanywhere\nsVdoor\n((I0\nI2\nt(I1\nI2\ntts"
        b"Vvia\n((I0\nI1\nttsVat\n(dI1\n(I0\nI0\ntssVvisit\n((I1\nI0\ntts"
        b"Vbarriers\n(((I1\nI0\nt(I1\nI1\ntttsVtouching\nI00\nstR"
    )
    rules = {"via": [(0, 1)], "at": {1: (0, 0)}, "visit": [(1, 0)], "barriers": [((1, 0), (1, 1))]}
    expected = tempter.Maze("...\n...", start="anywhere", door=[(0, 2), (1, 2)], touching=False, **rules)
    assert pickle.loads(maze + b".") == expected
    path = pickle.loads(b"ctempter._core\n_restore_path\n(" + maze + b"(I1\nI0\ntVURR\ntR.")
    assert (tuple(path), path.maze) == (((1, 0), (0, 0), (0, 1), (0, 2)), expected)
    restore = b"ctempter._core\n_restore_verdict\n(" + maze
    assert pickle.loads(restore + b"(I1\nI9\nI2\ntVURR\n(I1\nI0\nttR.").path == path
    assert str(pickle.loads(restore + b"(I7\nI9\nI2\ntNtR.")) == str(
        tempter.explain(expected, range(7, 10, 2))
    )


def test_stored_pickles_with_one_way_steps_and_a_clearance_open():
    """Format 3. Never change these bytes either."""
    maze = (
        b"ctempter._core\n_restore_maze\n(VS..\\u000a..D\n(dVstart\n(I0\nI0\ntsVdoor\n(I1\nI2\nts"
        b"Vone_way\n(((I1\nI0\nt(I0\nI0\ntttsVclearance\nI1\nstR"
    )
    expected = tempter.Maze("S..\n..D", one_way=[((1, 0), (0, 0))], clearance=1)
    assert pickle.loads(maze + b".") == expected
    rules = {"start": (0, 0), "door": (1, 2), "one_way": (((1, 0), (0, 0)),), "clearance": 1}
    assert expected.__reduce__()[1] == ("S..\n..D", rules)
    path = pickle.loads(b"ctempter._core\n_restore_path\n(" + maze + b"(I0\nI0\ntVRDR\ntR.")
    assert (path.moves, path.maze) == ("RDR", expected)


def test_stored_pickles_with_scores_open():
    """Format 4. Never change these bytes either."""
    bare = b"ctempter\nPath\n(ctempter\nMaze\n(VSX\\u000a.D\ntRVDR\ntR"
    restore = b"ctempter._core\n_restore_scores\n(" + bare
    assert repr(pickle.loads(restore + b"((I1\nI0\nt(I-2\nI7\ntttR.").score) == "6"
    path = pickle.loads(restore + b"((F1.5\nF0.0\nt(F-2.0\nF7.0\ntttR.")
    assert (path.moves, path.score) == ("DR", 6.5)
    assert path.__reduce__()[1] == (path, ((1.5, 0.0), (-2.0, 7.0)))
    error = b"ctempter\nBestPathTimeout\n(Vlate\ntR(dVbest\nNsVat_most\nI9\nsb."
    assert vars(pickle.loads(error)) == {"best": None, "at_most": 9}


def test_stored_pickles_with_a_bound_or_of_one_cell_open():
    """Format 5. Never change these bytes either."""
    bare = b"ctempter\nPath\n(ctempter\nMaze\n(VSX\\u000a.D\ntRVDR\ntR"
    restore = b"ctempter._core\n_restore_bound\n("
    path = pickle.loads(restore + bare + b"I2\ntR.")
    assert (path.moves, path.at_most, path.is_proved) == ("DR", 2, True)
    assert path.__reduce__() == (tempter._core._restore_bound, (path, 2))
    scored = b"ctempter._core\n_restore_scores\n(" + bare + b"((F1.5\nF0.0\nt(F-2.0\nF7.0\ntttR"
    path = pickle.loads(restore + scored + b"F8.5\ntR.")
    assert (path.score, path.at_most, path.is_proved) == (6.5, 8.5, False)
    maze = b"ctempter._core\n_restore_maze\n(V..\n(dVstart\nVanywhere\nsVdoor\nVanywhere\nstR"
    assert list(pickle.loads(b"ctempter._core\n_restore_path\n(" + maze + b"(I0\nI1\ntV\ntR.")) == [(0, 1)]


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
