"""The command's answer for a file that holds one maze."""

from __future__ import annotations

import io
import os
import re
import stat
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tempter._core import Maze, MazeError, _answer_maze, _with_flags
from tempter._files import chunks, is_open_on, open_input
from tempter._save import encoder, write_file

if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable

_MOST_BYTES = 1 << 29
# The readers' errors speak of Python's names. These are the command's for the same things.
_FLAGS = {
    r'\b(start|door|threshold|cell)=(?:"?(\w+)"?)?': r"--\1 \2",
    r"Maze\.from_(drawing|image)": r"--\1",
    r"Maze\.from_(text|array)": r"Python's \g<0>",
    r"; a string is the drawing itself.*": "",
    r"the maze has no (start S|door D).*": r"\g<0>; mark the ends or give --start ROW,COL and --door ROW,COL",
    r" (?=[ ,;]|$)": "",
}


def answer_maze(name: str, options: Namespace, write: Callable[[bytes], None]) -> None:
    picture = options.picture
    encode = encoder(picture) if picture else str.encode  # before the search, which may be long
    line, svg = _answer_maze(
        _read(_content(name, picture), options),
        None if options.longest else "any" if options.steps is None else options.steps,
        report=options.report,
        draws=bool(picture),
        timeout=options.timeout,
        memory_limit=options.memory_limit,
        threads=options.threads,
    )
    write(line.encode())
    if svg:
        write_file(picture, encode(svg))


def _content(name: str, picture: str | None) -> bytes:
    content = bytearray()
    with open_input(name) as file:
        for chunk in chunks(file):
            content += chunk
            if len(content) > _MOST_BYTES:
                raise MazeError(f"the file is too large: the limit is {_MOST_BYTES} bytes")
        if picture and os.path.isfile(picture) and content:
            # A pipe does not tell which file it comes from, but its bytes do.
            is_piped = not stat.S_ISREG(os.fstat(file.fileno()).st_mode)
            if Path(picture).read_bytes() == content if is_piped else is_open_on(file.fileno(), picture):
                raise ValueError("--picture would write over the maze itself; give it another name")
    return bytes(content)


def _read(content: bytes, options: Namespace) -> Maze:
    ends: dict[str, Any] = {"start": options.start, "door": options.door}
    try:
        match options.kind:
            case "grid":
                return Maze(content, **ends)
            case "drawing":
                return Maze.from_drawing(content, **ends)
            case "map":
                return Maze.from_map(io.BytesIO(content), **ends)
        from tempter._images import is_image

        if not is_image(io.BytesIO(content)):
            raise MazeError("this is not an image")
        return Maze.from_image(io.BytesIO(content), threshold=options.threshold, cell=options.cell, **ends)
    except MazeError as error:
        message = str(error)
        for name_in_python, flag in _FLAGS.items():
            message = re.sub(name_in_python, flag, message)
        raise MazeError(_with_flags(message, content, options.kind)) from None
