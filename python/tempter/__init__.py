"""Can one walk from S to D in a grid maze in exactly t steps, never entering a cell twice?

>>> import tempter
>>> tempter.solve(["S.X.", "..X.", "...D"], 5)
True
"""

from collections.abc import Sequence as _Sequence

from tempter._core import (
    CellCounts,
    LongestPathTimeout,
    Maze,
    MazeError,
    Path,
    Trace,
    Verdict,
    __version__,
    count_by_cell,
    count_by_time,
    count_paths,
    explain,
    feasible_times,
    find_path,
    iter_paths,
    longest_path,
    make_cases,
    sample_paths,
    solve,
    solve_many,
    trace,
)
from tempter._files import read_cases, write_cases
from tempter._reason import Reason

__all__ = [
    "CellCounts",
    "LongestPathTimeout",
    "Maze",
    "MazeError",
    "Path",
    "Reason",
    "Trace",
    "Verdict",
    "__version__",
    "count_by_cell",
    "count_by_time",
    "count_paths",
    "explain",
    "feasible_times",
    "find_path",
    "iter_paths",
    "longest_path",
    "make_cases",
    "read_cases",
    "sample_paths",
    "solve",
    "solve_many",
    "trace",
    "write_cases",
]

_Sequence.register(Path)
_Sequence.register(Trace)
