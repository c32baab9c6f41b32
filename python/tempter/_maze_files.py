"""The command's answer for a file that holds one maze."""

from __future__ import annotations

import io
import os
import re
import shlex
import stat
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tempter._core import Maze, MazeError, _answer_maze, _likely_alphabet, _with_flags
from tempter._files import chunks, is_open_on
from tempter._options import is_character
from tempter._save import encoder, write_file

if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable

_MOST_BYTES = 1 << 29
# The readers' errors speak of Python's names. These are the command's for the same things.
_FLAGS = {
    r'as in Maze\.from_text\(text, floor=\[""\]\)': "with --floor ''",
    r'give lists of whole tokens|give arrows="\S+"': r"\g<0> to Maze.from_text",
    r", and Maze\.from_text reads other characters": "; --walls, --floor, --start and --door name others",
    r"use Maze or Maze\.from_text": "give --grid",
    r"write \. for each floor cell": 'give --floor " " if they are',
    r'\b(start|door|walls|floor|threshold|cell)=(?:"?(\w+)"?)?': r"--\1 \2",
    r"Maze\.from_(drawing|image)": r"--\1",
    r"Maze\.from_(text|array)": r"Python's \g<0>",
    r"; a string is the drawing itself.*": "",
    r"the maze has no (start S|door D).*": r"\g<0>; mark the ends or give --start ROW,COL and --door ROW,COL",
    r" (?=[ ,;]|$)": "",
}
_CHARACTERS_AT_FAULT = r"unknown character|spaces|ragged|give --grid"


def answer_maze(file: io.FileIO, options: Namespace, write: Callable[[bytes], None]) -> None:
    picture = options.picture
    encode = encoder(picture) if picture else str.encode  # before the search, which may be long
    steps = "any" if options.steps is None else options.steps
    line, svg, error = _answer_maze(
        _read(_content(file, picture), options),
        "longest" if options.longest else "shortest" if options.shortest else steps,
        report=options.report,
        draws=bool(picture),
        effort=options.effort,
        seed=options.seed,
        timeout=options.timeout,
        memory_limit=options.memory_limit,
        threads=options.threads,
    )
    write(line.encode())
    if svg:
        write_file(picture, encode(svg))
    if error:
        raise error


def _content(file: io.FileIO, picture: str | None) -> bytes:
    content = bytearray()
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
            case "grid" if {options.walls, options.floor} != {None} or any(map(is_character, ends.values())):
                floor = [""] if options.floor == "" else options.floor
                return Maze.from_text(content, walls=options.walls, floor=floor, **ends)
            case "grid":
                return Maze(content, **ends)
            case "drawing":
                return Maze.from_drawing(content, **ends)
            case "map":
                return Maze.from_map(io.BytesIO(content), **ends)
        return Maze.from_image(io.BytesIO(content), threshold=options.threshold, cell=options.cell, **ends)
    except MazeError as error:
        message = str(error)
        for name_in_python, flag in _FLAGS.items():
            message = re.sub(name_in_python, flag, message)
        message = _with_flags(message, content, options.kind)
        if re.search(_CHARACTERS_AT_FAULT, message) and (line := _line_to_type(content, options)):
            cause = message.split("; ")[0] if options.kind == "grid" else message
            message = f"{cause}; if these are the maze's characters, type:\n{line}"
        raise MazeError(message) from None


def _line_to_type(content: bytes, options: Namespace) -> str | None:
    """The user's own line, with the flags that seem to read the file as a grid."""
    names = "walls", "floor", "start", "door"
    given = [str(getattr(options, name) or "") for name in names]
    likely = _likely_alphabet(content, given)
    top, _, rest = content.strip().partition(b"\n")
    # Sizes or the names of columns, above the maze, must not be offered as a row of floor.
    if likely is None or (rest and set(top.translate(None, b" \t\r,;")).isdisjoint(rest)):
        return None
    words = ["tempter", *("--grid" if word == f"--{options.kind}" else word for word in sys.argv[1:])]
    for name, old, new in zip(names, given, likely, strict=True):
        if new != old:
            words += [f"--{name}={new}"] if new.startswith("-") else [f"--{name}", new]
        elif not new and name in ("start", "door"):
            words += [f"--{name}", "ROW,COL"]
    line = shlex.join(words)
    if os.name == "nt":  # its shell knows only double quotes
        line = " ".join(word if shlex.quote(word) == word else f'"{word}"' for word in words)
    return line if line.isprintable() else None
