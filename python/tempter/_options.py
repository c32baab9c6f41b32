"""The command's options."""

import argparse
import contextlib
import re
from typing import NoReturn

from tempter._core import __version__

_EPILOG = """\
A case is a line `N M T` and N rows of M cells: S start, D door, X wall, . floor.
`0 0 0` or the end of the file ends the cases.

exit status: 0 all answered, 1 --check found a failure, 2 bad input, 3 out of time or memory"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """argparse echoes a bad option as it was given, and a terminal would obey its control characters."""
        super().error("".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in message))


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="tempter",
        description="For each case, print YES if one can walk from S to D in exactly T steps\n"
        "without entering a cell twice, and NO otherwise.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # a later option must not change what an abbreviation means
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help="the input; standard input if none, or -")
    parser.add_argument("--path", action="store_true", help="print the moves after YES")
    instead = parser.add_mutually_exclusive_group()
    for report, purpose in (
        ("explain", "give the reason after each answer"),
        ("times", "print every feasible time instead, ignoring T"),
        ("count", "print the number of paths of T steps instead"),
    ):
        instead.add_argument(f"--{report}", action="store_const", dest="report", const=report, help=purpose)
    instead.add_argument("--generate", type=_whole, metavar="N", help="print a judge file of N cases instead")
    instead.add_argument(
        "--check", metavar="COMMAND", help="find a case on which your program is wrong or too slow"
    )
    parser.add_argument(
        "--seed",
        type=int,
        metavar="K",
        help="picks the path through one maze, or the cases of --generate or --check",
    )
    parser.add_argument("--timeout", type=_seconds, metavar="SECONDS", help="stop if a case takes longer")
    parser.add_argument(
        "--memory-limit", type=_size, metavar="SIZE", help="cap on search tables (default 1G)"
    )
    parser.add_argument("--threads", type=_count, metavar="N", help="for a long search (default all cores)")
    parser.add_argument("--version", action="version", version=f"tempter {__version__}")
    _add_maze_options(parser)

    options = parser.parse_intermixed_args(arguments)
    if options.generate is not None and (options.files or options.path):
        parser.error("argument --generate: not allowed with a file or with argument --path")
    if options.check is not None and (options.files or options.path):
        parser.error("argument --check: not allowed with a file or with argument --path; quote the command")
    if options.check is not None and options.timeout == 0:
        parser.error("argument --timeout: must be more than 0 with argument --check")
    if (options.generate, options.check, options.kind) == (None, None, None) and options.seed is not None:
        parser.error("argument --seed: only allowed with argument --generate or --check, or for one maze")
    if options.path and options.report in ("times", "count"):
        parser.error(f"argument --path: not allowed with argument --{options.report}")
    _check_maze_options(parser, options)
    if options.path:
        options.report = "explain+path" if options.report else "path"
    options.report = options.report or "answer"
    return options


def _add_maze_options(parser: _Parser) -> None:
    group = parser.add_argument_group(
        "if FILE holds one maze, as in: tempter --grid level.txt --steps 40 --path"
    )
    kinds = group.add_mutually_exclusive_group()
    for kind, meaning in (
        ("grid", "rows of S, D, X and ., or of the characters that you name"),
        ("drawing", "text or a picture with lines between the cells"),
        ("image", "an image with a pixel for each cell, light for floor"),
        ("map", "a Moving AI map"),
    ):
        kinds.add_argument(
            f"--{kind}", action="store_const", dest="kind", const=kind, help=f"it is {meaning}"
        )
    for end in "start", "door":
        purpose = f"the {end}, counting from 0; for --grid, or the character that marks it"
        group.add_argument(f"--{end}", type=_end, metavar="ROW,COL", help=purpose)
    for name, usual in ("walls", "X#"), ("floor", "."):
        purpose = f"for --grid: every character of the {name} (default {usual})"
        group.add_argument(f"--{name}", metavar="CHARACTERS", help=purpose)
    length = group.add_mutually_exclusive_group()
    length.add_argument("--steps", type=_whole, metavar="T", help="the length of the path (default any)")
    for extreme in "shortest", "longest":
        length.add_argument(
            f"--{extreme}", action="store_true", default=None, help=f"ask for the {extreme} path"
        )
    purpose = "for --longest: settle for the best path after so much work, where 1 is about a second"
    group.add_argument("--effort", type=_effort, metavar="WORK", help=purpose)
    group.add_argument("--picture", metavar="FILE", help="draw the answer, as .svg or .png")
    group.add_argument(
        "--threshold", type=float, metavar="LEVEL", help="for --image: lighter pixels are floor"
    )
    group.add_argument("--cell", type=_count, metavar="PIXELS", help="for --image: the side of a cell")


def _check_maze_options(parser: _Parser, options: argparse.Namespace) -> None:
    for name in "start", "door", "steps", "shortest", "longest", "picture":
        if options.kind is None and getattr(options, name) is not None:
            parser.error(f"argument --{name}: only allowed with --grid, --drawing, --image or --map")
    for name, kind in ("threshold", "image"), ("cell", "image"), ("walls", "grid"), ("floor", "grid"):
        if options.kind != kind and getattr(options, name) is not None:
            parser.error(f"argument --{name}: only allowed with argument --{kind}")
    for name in "start", "door":
        if options.kind != "grid" and is_character(getattr(options, name)):
            parser.error(f"argument --{name}: give ROW,COL; a character is only allowed with argument --grid")
    if options.kind is not None and (options.generate is not None or options.check is not None):
        parser.error(f"argument --{options.kind}: not allowed with argument --generate or --check")
    if options.kind in ("image", "map") and None in (options.start, options.door):
        parser.error(f"argument --{options.kind}: needs --start ROW,COL and --door ROW,COL")
    for name in "shortest", "longest":
        if getattr(options, name) and options.report == "times":
            parser.error(f"argument --{name}: not allowed with argument --times")
    if options.effort is not None and not options.longest:
        parser.error("argument --effort: only allowed with argument --longest")
    if options.picture is not None and (len(options.files) > 1 or options.picture in ("", "-")):
        parser.error("argument --picture: draws one maze into one named file")


def is_character(end: object) -> bool:
    return isinstance(end, str) and len(end) == 1


def _end(text: str) -> tuple[int, int] | str:
    if text == "start" or is_character(text):
        return text
    match = re.fullmatch(r"\(? *([0-9]{1,18}) *, *([0-9]{1,18}) *\)?", text)
    if not match:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a row and a column from 0, such as 0,3, or one character"
        )
    return int(match[1]), int(match[2])


def _seconds(text: str) -> float:
    try:
        if float(text) >= 0:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds, 0 or more")


def _effort(text: str) -> float:
    with contextlib.suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0, such as 1")


def _whole(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def _count(text: str) -> int:
    if _whole(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 1 or more")
    return int(text)


def _size(text: str) -> int:
    match = re.fullmatch(r"([1-9]\d{0,17})(?:([KMG])(?:I?B)?)?", text.upper())
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 500M or 2G")
    return min(int(match[1]) << 10 * " KMG".index(match[2] or " "), 1 << 62)
