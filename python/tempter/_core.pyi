from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, SupportsFloat, SupportsIndex, TypeAlias, TypedDict, final, overload

from typing_extensions import Unpack

from tempter._files import _Source
from tempter._reason import Reason

__all__ = [
    "BestPathTimeout",
    "CaseReader",
    "CellCounts",
    "Counterexample",
    "LongestPathTimeout",
    "Maze",
    "MazeError",
    "Path",
    "Trace",
    "Verdict",
    "_Drawable",
    "_Frame",
    "__version__",
    "_answer_maze",
    "_check",
    "_judge_file",
    "_likely_alphabet",
    "_measure",
    "_restore_bound",
    "_restore_cell_counts",
    "_restore_maze",
    "_restore_path",
    "_restore_scores",
    "_restore_verdict",
    "_with_flags",
    "answer_cases",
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
    "sample_paths",
    "shortest_path",
    "solve",
    "solve_many",
    "trace",
]

class _Array(Protocol):
    def __array__(self) -> Any: ...

class _Image(Protocol):
    @property
    def __array_interface__(self) -> Any: ...

_Cell: TypeAlias = tuple[int, int]
_Position: TypeAlias = Iterable[SupportsIndex]
_Grid: TypeAlias = Maze | str | bytes | Iterable[bytes | Iterable[str]] | _Array
_Numbers: TypeAlias = Iterable[Iterable[SupportsFloat]] | _Array | _Image | memoryview
_Scores: TypeAlias = Iterable[Iterable[SupportsFloat | None]] | _Array | memoryview
_CellsOrMoves: TypeAlias = Iterable[_Position] | Iterable[str]
_Steps: TypeAlias = SupportsIndex | range | Literal["any"]
_Start: TypeAlias = _Position | Iterable[_Position] | Literal["anywhere"]
_Door: TypeAlias = _Start | Literal["start"]
_Token: TypeAlias = str | SupportsIndex
_Visit: TypeAlias = Iterable[_Position] | Literal["all"]

__version__: str

class _Rules(TypedDict, total=False):
    via: Iterable[_Position] | None
    at: Mapping[int, _Position] | None
    visit: _Visit | None
    barriers: Iterable[Iterable[_Position]] | None
    touching: bool | None
    one_way: Iterable[Iterable[_Position]] | None
    clearance: SupportsIndex | None

class MazeError(ValueError): ...

class LongestPathTimeout(TimeoutError):
    best: Path | None
    at_most: int

class BestPathTimeout(TimeoutError):
    best: Path | None
    at_most: float

class _Drawable:
    def to_svg(
        self,
        *,
        rows: range | slice | None = None,
        cols: range | slice | None = None,
        caption: bool = True,
        legend: bool = True,
        step_numbers: bool = True,
        clues: bool = False,
    ) -> str: ...
    def save(self, path: str | PathLike[str], **options: range | slice | bool | None) -> None: ...
    def _repr_svg_(self) -> str: ...

@final
class Maze(_Drawable):
    def __new__(
        cls,
        grid: _Grid,
        *,
        start: _Start | None = None,
        door: _Door | None = None,
        via: Iterable[_Position] | None = None,
        at: Mapping[int, _Position] | None = None,
        visit: _Visit | None = None,
        barriers: Iterable[Iterable[_Position]] | None = None,
        touching: bool | None = None,
        one_way: Iterable[Iterable[_Position]] | None = None,
        clearance: SupportsIndex | None = None,
    ) -> Maze: ...
    @staticmethod
    def from_array(
        *,
        walls: _Numbers | None = None,
        floor: _Numbers | None = None,
        start: _Start,
        door: _Door,
        **rules: Unpack[_Rules],
    ) -> Maze: ...
    @staticmethod
    def from_map(
        path: _Source,
        *,
        start: _Start,
        door: _Door,
        **rules: Unpack[_Rules],
    ) -> Maze: ...
    @staticmethod
    def from_text(
        text: str | bytes | Iterable[bytes | Iterable[_Token]] | _Array,
        *,
        walls: Iterable[_Token] | None = None,
        floor: Iterable[_Token] | None = None,
        arrows: Iterable[_Token] | None = None,
        start: _Token | _Start | None = None,
        door: _Token | _Door | None = None,
        **rules: Unpack[_Rules],
    ) -> Maze: ...
    @staticmethod
    def from_image(
        path_or_image: _Source | _Image,
        *,
        start: _Start,
        door: _Door,
        threshold: float | None = None,
        cell: SupportsIndex | None = None,
        **rules: Unpack[_Rules],
    ) -> Maze: ...
    @staticmethod
    def from_drawing(
        source: str | bytes | Iterable[bytes | Iterable[str]] | _Image | PathLike[str],
        *,
        start: _Start | None = None,
        door: _Door | None = None,
        **rules: Unpack[_Rules],
    ) -> Maze: ...
    @property
    def walls(self) -> list[list[bool]]: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    # `Any` stands for several cells or a word, and spares the callers of a plain maze a cast.
    @property
    def start(self) -> _Cell | Any: ...
    @property
    def door(self) -> _Cell | Any: ...
    @property
    def via(self) -> tuple[_Cell, ...]: ...
    @property
    def at(self) -> dict[int, _Cell]: ...
    @property
    def visit(self) -> tuple[_Cell, ...] | Literal["all"]: ...
    @property
    def barriers(self) -> tuple[tuple[_Cell, _Cell], ...]: ...
    @property
    def touching(self) -> bool: ...
    @property
    def one_way(self) -> tuple[tuple[_Cell, _Cell], ...]: ...
    @property
    def clearance(self) -> int: ...
    def check_path(self, cells_or_moves: _CellsOrMoves, t: _Steps | None = None) -> Path: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Path(_Drawable, Sequence[_Cell]):
    def __new__(cls, grid: _Grid, cells_or_moves: _CellsOrMoves) -> Path: ...
    @property
    def steps(self) -> int: ...
    @property
    def moves(self) -> str: ...
    @property
    def score(self) -> float | None: ...
    @property
    def at_most(self) -> float | None: ...
    @property
    def is_proved(self) -> bool: ...
    @property
    def maze(self) -> Maze: ...
    def index(self, cell: object, start: int | None = None, stop: int | None = None, /) -> int: ...
    def count(self, cell: object, /) -> int: ...
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> _Cell: ...
    @overload
    def __getitem__(self, index: slice, /) -> tuple[_Cell, ...]: ...
    def __iter__(self) -> Iterator[_Cell]: ...
    def __reversed__(self) -> Iterator[_Cell]: ...
    def __contains__(self, cell: object, /) -> bool: ...
    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Verdict(_Drawable):
    @property
    def path(self) -> Path | None: ...
    @property
    def reason(self) -> Reason | None: ...
    def __bool__(self) -> bool: ...

@final
class CellCounts(_Drawable):
    def tolist(self) -> list[list[int]]: ...
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> tuple[int, ...]: ...
    @overload
    def __getitem__(self, index: slice, /) -> tuple[tuple[int, ...], ...]: ...
    def __iter__(self) -> Iterator[tuple[int, ...]]: ...
    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class _Frame:
    @property
    def path(self) -> tuple[_Cell, ...]: ...
    @property
    def reason(self) -> str | None: ...
    def to_svg(self) -> str: ...
    def save(self, path: str | PathLike[str]) -> None: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Trace(Sequence[_Frame]):
    @property
    def path(self) -> Path | None: ...
    @property
    def nodes(self) -> int: ...
    @property
    def cuts(self) -> dict[str, int]: ...
    @property
    def complete(self) -> bool: ...
    def index(self, frame: object, start: int | None = None, stop: int | None = None, /) -> int: ...
    def count(self, frame: object, /) -> int: ...
    def to_svg(self) -> str: ...
    def save(self, path: str | PathLike[str]) -> None: ...
    def _repr_svg_(self) -> str: ...
    def _repr_html_(self) -> str: ...
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> _Frame: ...
    @overload
    def __getitem__(self, index: slice, /) -> tuple[_Frame, ...]: ...
    def __iter__(self) -> Iterator[_Frame]: ...
    def __reversed__(self) -> Iterator[_Frame]: ...
    def __contains__(self, frame: object, /) -> bool: ...

@final
class Counterexample:
    @property
    def cases(self) -> list[tuple[Maze, int]]: ...
    def save(self, path: str | PathLike[str]) -> None: ...
    def _repr_html_(self) -> str: ...

def solve(
    grid: _Grid,
    t: _Steps,
    *,
    timeout: float | None = None,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> bool: ...
def find_path(
    grid: _Grid,
    t: _Steps,
    *,
    timeout: float | None = None,
    seed: SupportsIndex | None = None,
    turns: float | None = None,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> Path | None: ...
def explain(
    grid: _Grid,
    t: _Steps,
    *,
    timeout: float | None = None,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> Verdict: ...
def solve_many(
    cases: Iterable[tuple[_Grid, _Steps]],
    *,
    timeout: float | None = None,
    progress: bool = False,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> list[bool]: ...
def feasible_times(
    grid: _Grid,
    *,
    timeout: float | None = None,
    progress: bool = False,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> list[int]: ...
def shortest_path(
    grid: _Grid,
    *,
    seed: int | None = None,
    turns: float | None = None,
    timeout: float | None = None,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> Path | None: ...
def longest_path(
    grid: _Grid,
    *,
    effort: float | None = None,
    seed: int | None = None,
    turns: float | None = None,
    timeout: float | None = None,
    progress: bool = False,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> Path | None: ...
def best_path(
    grid: _Grid,
    t: _Steps,
    *,
    scores: _Scores,
    effort: float | None = None,
    seed: int | None = None,
    turns: float | None = None,
    timeout: float | None = None,
    progress: bool = False,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> Path | None: ...
def _restore_scores(path: Path, scores: _Scores) -> Path: ...
def count_paths(
    grid: _Grid,
    t: _Steps,
    *,
    timeout: float | None = None,
    progress: bool = False,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> int: ...
def count_by_time(
    grid: _Grid,
    t: _Steps | None = None,
    *,
    timeout: float | None = None,
    progress: bool = False,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> dict[int, int]: ...
def count_by_cell(
    grid: _Grid,
    t: _Steps,
    *,
    timeout: float | None = None,
    progress: bool = False,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> CellCounts: ...
def sample_paths(
    grid: _Grid,
    t: _Steps,
    k: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: bool = False,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> list[Path]: ...
def iter_paths(
    grid: _Grid,
    t: _Steps,
    *,
    timeout: float | None = None,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> Iterator[Path]: ...
def trace(
    grid: _Grid,
    t: SupportsIndex,
    *,
    prune: Iterable[str] | None = ("parity", "distance"),
    limit: int = 100000,
    timeout: float | None = None,
) -> Trace: ...
def make_cases(
    n: int,
    *,
    seed: SupportsIndex | None = None,
    rows: SupportsIndex | Iterable[SupportsIndex] | None = None,
    cols: SupportsIndex | Iterable[SupportsIndex] | None = None,
) -> list[tuple[Maze, int]]: ...
def counterexample(
    solver: Callable[[list[str], int], object] | str | PathLike[str] | Sequence[str | PathLike[str]],
    *,
    seed: SupportsIndex | None = 0,
    timeout: float | None = 5.0,
) -> Counterexample | None: ...

# What follows serves the rest of the package, and may change.

@final
class CaseReader:
    def __new__(cls, read: Callable[[], bytes]) -> CaseReader: ...
    def __iter__(self) -> CaseReader: ...
    def __next__(self) -> tuple[Maze, int]: ...

def answer_cases(
    read: Callable[[], bytes],
    write: Callable[[bytes], None],
    *,
    report: str = "answer",
    timeout: float | None = None,
    memory_limit: float | None = None,
    threads: int | None = None,
) -> None: ...
def _answer_maze(
    maze: Maze,
    t: int | str,
    *,
    report: str,
    draws: bool,
    effort: float | None,
    seed: int | None,
    timeout: float | None,
    memory_limit: float | None,
    threads: int | None,
) -> tuple[str, str | None, Exception | None]: ...
def _check(
    solver: str, seed: int | None, timeout: float | None = ...
) -> tuple[Counterexample | None, str]: ...
def _judge_file(cases: Iterable[tuple[_Grid, SupportsIndex]]) -> str: ...
def _measure(
    function: str,
    grid: _Grid,
    t: _Steps | None = None,
    k: int = 1,
    *,
    scores: Any = None,
    seed: int | None = None,
    turns: float | None = None,
    effort: float | None = None,
    without: Sequence[str] = ...,
    most_work: int | None = None,
) -> tuple[bool, dict[str, tuple[int, float]]]: ...
def _restore_bound(path: Path, at_most: float) -> Path: ...
def _restore_cell_counts(maze: Maze, rows: Sequence[Sequence[int]]) -> CellCounts: ...
def _restore_maze(grid: str, rules: dict[str, Any]) -> Maze: ...
def _restore_path(maze: Maze, first: _Cell, moves: str) -> Path: ...
def _restore_verdict(
    maze: Maze, t: int | tuple[int, int, int], moves: str | None, first: _Cell | None = None
) -> Verdict: ...
def _with_flags(message: str, content: bytes, kind: str) -> str: ...
def _likely_alphabet(content: bytes, given: list[str]) -> list[str] | None: ...
