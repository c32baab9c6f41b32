"""The command's answer for a file that holds one maze."""

from __future__ import annotations

import io
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tempter._core import Maze, MazeError, _answer_maze, _with_flags
from tempter._files import chunks
from tempter._save import encoder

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
    if picture and name != "-" and os.path.exists(picture) and os.path.samefile(name, picture):
        raise ValueError("--picture would write over the maze itself; give it another name")
    encode = encoder(picture) if picture else str.encode  # before the search, which may be long
    line, svg = _answer_maze(
        _read(name, options),
        None if options.longest else "any" if options.steps is None else options.steps,
        report=options.report,
        draws=bool(picture),
        timeout=options.timeout,
        memory_limit=options.memory_limit,
        threads=options.threads,
    )
    write(line.encode())
    if svg:
        Path(picture).write_bytes(encode(svg))


def _read(name: str, options: Namespace) -> Maze:
    content = io.BytesIO()
    with open(0 if name == "-" else name, "rb", buffering=0, closefd=name != "-") as file:
        for chunk in chunks(file):
            if content.tell() + len(chunk) > _MOST_BYTES:
                raise MazeError(f"the file is too large: the limit is {_MOST_BYTES} bytes")
            content.write(chunk)
    content.seek(0)
    ends: dict[str, Any] = {"start": options.start, "door": options.door}
    try:
        match options.kind:
            case "grid":
                return Maze(content.getvalue(), **ends)
            case "drawing":
                return Maze.from_drawing(content.getvalue(), **ends)
            case "map":
                return Maze.from_map(content, **ends)
        from tempter._images import is_image

        if not is_image(content):
            raise MazeError("this is not an image")
        return Maze.from_image(content, threshold=options.threshold, cell=options.cell, **ends)
    except MazeError as error:
        message = str(error)
        for name_in_python, flag in _FLAGS.items():
            message = re.sub(name_in_python, flag, message)
        raise MazeError(_with_flags(message, content.getvalue(), options.kind)) from None
