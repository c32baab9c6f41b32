"""Paths and open files, as the chunks of bytes that the core reads."""

from __future__ import annotations

import io
import os
import stat

from tempter._core import CaseReader, Maze, _judge_file

TYPE_CHECKING = False  # importing typing would cost the command a tenth of its run
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import IO, Any, SupportsIndex, TypeAlias

    from tempter._core import _Grid

    _Source: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes] | IO[str] | IO[bytes]

_CHUNK = 1 << 16


def read_cases(path_or_open_file: _Source) -> Iterator[tuple[Maze, int]]:
    r"""The (Maze, t) cases of a judge file, one at a time.

    It takes a path, an open file, or the text itself as a string of several lines. A case is a header
    `N M T` and N rows; `0 0 0` or the end of the file ends the cases. A bad case raises a MazeError that
    names its line, after the cases before it have been yielded.

    >>> list(tempter.read_cases('''
    ...     2 2 3
    ...     SD
    ...     ..
    ... '''))
    [(Maze('SD\n..'), 3)]
    """
    if isinstance(path_or_open_file, str) and "\n" in path_or_open_file:
        path_or_open_file = io.StringIO(path_or_open_file)
    if not isinstance(path_or_open_file, str | bytes | os.PathLike):
        return CaseReader(chunk_reader(path_or_open_file))

    def cases(path: str | bytes) -> Iterator[Any]:
        with open(path, "rb") as file:
            yield None
            yield from CaseReader(chunk_reader(file))

    opened = cases(os.fspath(path_or_open_file))
    next(opened)  # a missing file is reported now, and an abandoned one is still closed
    return opened


def write_cases(cases: Iterable[tuple[_Grid, SupportsIndex]], path_or_open_file: _Source) -> None:
    """Writes (grid, t) pairs as a judge file that ends with `0 0 0`. If a case is bad, nothing is written."""
    text = _judge_file(cases)
    if isinstance(path_or_open_file, str | bytes | os.PathLike):
        from tempter._save import write_file  # the command must start quickly

        return write_file(path_or_open_file, text.encode())
    if isinstance(path_or_open_file, io.RawIOBase):
        return write_whole(path_or_open_file, text.encode())
    write: Callable[[Any], object] | None = getattr(path_or_open_file, "write", None)
    if write is None:
        raise TypeError(f"expected a path or an open file, not {type(path_or_open_file).__name__}")
    try:
        write("")
    except TypeError:  # not every binary file has a class or a mode that says so
        write(text.encode())
    else:
        write(text)


def write_whole(file: io.RawIOBase, data: bytes) -> None:
    """A raw file may take only a part of the data, or none yet if it does not block."""
    rest = memoryview(data)
    while rest:
        written = file.write(rest)
        if written is None:
            _wait(writing=[file])
        rest = rest[written:]


def is_open_on(descriptor: int, file: str | int) -> bool:
    """Whether the two are one file on a disk. A terminal, which is both input and output, is not."""
    try:
        return stat.S_ISREG((own := os.fstat(descriptor)).st_mode) and os.path.samestat(own, os.stat(file))
    except OSError:  # one of them is not there
        return False


def chunks(source: _Source) -> Iterator[bytes]:
    if not isinstance(source, str | bytes | os.PathLike):
        yield from iter(chunk_reader(source), b"")
        return
    with open(source, "rb") as file:
        yield from chunks(file)


def chunk_reader(file: IO[Any]) -> Callable[[], bytes]:
    """A function that returns what has arrived, without waiting for a full chunk, and b"" at the end."""
    is_raw = isinstance(file, io.RawIOBase)
    # A text file has no `read1`. Unless all of it is there already, its `read` could wait for a full chunk.
    is_whole = isinstance(file, io.TextIOBase) and file.seekable()
    names = ["read"] if is_raw or is_whole else ["read1", "readline", "read"]
    methods = [getattr(file, name) for name in names if hasattr(file, name)]
    if not methods:
        raise TypeError(f"expected a path or an open file, not {type(file).__name__}")

    def read() -> Any:
        while len(methods) > 1:
            try:
                return methods[0](_CHUNK)
            except (AttributeError, io.UnsupportedOperation):  # a wrapper may offer more than its file has
                del methods[0]
        return methods[0](_CHUNK)

    def read_chunk() -> bytes:
        while (chunk := read()) is None:
            _wait(reading=[file])
        if not chunk and not is_raw and _is_non_blocking(file):  # a buffer reports "nothing yet" as the end
            _wait(reading=[file])
            chunk = read()
        return chunk.encode(errors="surrogatepass") if isinstance(chunk, str) else bytes(chunk)

    return read_chunk


def _wait(reading: Iterable[Any] = (), writing: Iterable[Any] = ()) -> None:
    import select  # seldom needed, and the command must start quickly

    select.select(reading, writing, ())


def _is_non_blocking(file: IO[Any]) -> bool:
    try:
        # Asking a spooled file for its descriptor would move it to disk, and files on disk never wait.
        return not file.seekable() and not os.get_blocking(file.fileno())
    except (AttributeError, OSError, ValueError):  # it has no descriptor
        return False
