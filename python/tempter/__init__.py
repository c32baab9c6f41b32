"""Can one walk from S to D in a grid maze in exactly t steps, never entering a cell twice?

>>> import tempter
>>> tempter.solve(["S.X.", "..X.", "...D"], 5)
True
"""

from collections.abc import Sequence as _Sequence

from tempter._core import (
    Maze,
    MazeError,
    Path,
    __version__,
    find_path,
    solve,
    solve_many,
)
from tempter._files import read_cases

__all__ = [
    "Maze",
    "MazeError",
    "Path",
    "__version__",
    "find_path",
    "read_cases",
    "solve",
    "solve_many",
]

_Sequence.register(Path)
