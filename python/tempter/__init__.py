"""Can one walk from S to D in a grid maze in exactly t steps, never entering a cell twice?

>>> import tempter
>>> tempter.solve(["S.X.", "..X.", "...D"], 5)
True

S is the start, D the door, X a wall and . floor. Each of these has a help of its own, such as
help(tempter.solve), with an example.

Is there a path?
    solve(grid, t)             True or False; solve_many(cases) for a list of cases
    find_path(grid, t)         the Path itself, or None
    explain(grid, t)           the answer with its reason, in words and as a picture
    feasible_times(grid)       every t that has a path

Which is the best path?
    shortest_path(grid)        a Path that is proved shortest
    longest_path(grid)         the longest: proved, or with effort=1 the best in about a second
    best_path(grid, t, scores=)  the same for the highest sum of scores

Why is my program wrong?
    counterexample(solver)     a small case on which your function or command fails
    trace(grid, t)             the classroom search, step by step
    make_cases(n)              test data; read_cases and write_cases for judge files

How many paths?
    count_paths(grid, t)       their number; count_by_time and count_by_cell break it down
    iter_paths(grid, t)        each of them
    sample_paths(grid, t, k)   k of them, drawn uniformly

A grid is a list of rows, a string of several lines, or a Maze. A Maze can also come from a drawing, an
array, an image or a map, and can carry rules such as checkpoints.
"""

from collections.abc import Sequence as _Sequence

from tempter._core import (
    BestPathTimeout,
    CellCounts,
    Counterexample,
    LongestPathTimeout,
    Maze,
    MazeError,
    Path,
    Trace,
    Verdict,
    __version__,
    best_path,
    count_by_cell,
    count_by_time,
    count_paths,
    counterexample,
    explain,
    feasible_times,
    find_path,
    iter_paths,
    longest_path,
    make_cases,
    sample_paths,
    shortest_path,
    solve,
    solve_many,
    trace,
)
from tempter._files import read_cases, write_cases
from tempter._reason import Reason

__all__ = [
    "BestPathTimeout",
    "CellCounts",
    "Counterexample",
    "LongestPathTimeout",
    "Maze",
    "MazeError",
    "Path",
    "Reason",
    "Trace",
    "Verdict",
    "__version__",
    "best_path",
    "count_by_cell",
    "count_by_time",
    "count_paths",
    "counterexample",
    "explain",
    "feasible_times",
    "find_path",
    "iter_paths",
    "longest_path",
    "make_cases",
    "read_cases",
    "sample_paths",
    "shortest_path",
    "solve",
    "solve_many",
    "trace",
    "write_cases",
]

_Sequence.register(Path)
_Sequence.register(Trace)
