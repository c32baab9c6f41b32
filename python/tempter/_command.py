"""The `tempter` command."""

from __future__ import annotations

import errno
import io
import os
import sys

from tempter._core import _check, _judge_file, answer_cases, make_cases
from tempter._files import chunk_reader, is_open_on, write_whole

TYPE_CHECKING = False  # importing typing would cost the command a tenth of its run
if TYPE_CHECKING:
    from collections.abc import Callable

    _Write = Callable[[bytes], None]

_CHECK_FAILED = 1
_BAD_INPUT = 2
_NO_ANSWER = 3
_PIPE_CLOSED = 141  # as a shell reports SIGPIPE


def main() -> int:
    try:
        return _obey_arguments()
    except KeyboardInterrupt:
        # Left uncaught, it makes Python die of the signal, which tells a shell to stop its loop too.
        sys.excepthook = lambda *_: None
        raise


def _obey_arguments() -> int:
    if len(sys.argv) == 1:  # the judge's way to run it; importing argparse takes as long as 50,000 cases
        return _run(["-"], "answer", None, None, None)
    from tempter._options import parse

    options = parse(sys.argv[1:])
    if options.generate is not None:
        return _attempt(
            "-", lambda write: write(_judge_file(make_cases(options.generate, seed=options.seed)).encode())
        )
    if options.check is not None:
        return _check_program(options.check, options.seed or 0, options.timeout)
    if options.kind is not None:
        from tempter._maze_files import answer_maze

        return _answer_each(options.files or ["-"], lambda file, write: answer_maze(file, options, write))
    return _run(
        options.files or ["-"], options.report, options.timeout, options.memory_limit, options.threads
    )


def _check_program(command: str, seed: int, timeout: float | None) -> int:
    import signal

    # Dying at once would leave the program running, since it is in a process group of its own.
    for name in "SIGTERM", "SIGHUP", "SIGQUIT":
        number = getattr(signal, name, signal.SIGTERM)
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    found = None

    def check(write: _Write) -> None:
        nonlocal found
        found, report = _check(command, seed) if timeout is None else _check(command, seed, timeout)
        write(f"{report}\n".encode())

    return _attempt("-", check) or (_CHECK_FAILED if found else 0)


def _run(
    names: list[str], report: str, timeout: float | None, memory_limit: int | None, threads: int | None
) -> int:
    def answer(file: io.FileIO, write: _Write) -> None:
        read = chunk_reader(file)
        answer_cases(read, write, report=report, timeout=timeout, memory_limit=memory_limit, threads=threads)

    return _answer_each(names, answer)


def _answer_each(names: list[str], answer: Callable[[io.FileIO, _Write], None]) -> int:
    # All are looked at first, or the answers to one file would go into a later one.
    for name in names:
        if is_open_on(1, 0 if name == "-" else name):
            return _fail(name, "the input is also the output; send the answers to another file", _BAD_INPUT)

    def work(write: _Write) -> None:
        with io.FileIO(0 if name == "-" else name, closefd=name != "-") as file:
            answer(file, write)

    for name in names:
        if status := _attempt(name, work):
            return status
    return 0


def _attempt(name: str, work: Callable[[_Write], None]) -> int:
    try:
        # Unbuffered, so that nothing is left to flush into a closed pipe at exit.
        with io.FileIO(1, "w", closefd=False) as output:
            work(lambda data: _write(output, data))
    except BrokenPipeError:
        return _PIPE_CLOSED
    except (TimeoutError, MemoryError) as error:
        return _fail(name, str(error) or "the system has no more memory", _NO_ANSWER)
    except (ValueError, ImportError) as error:
        return _fail(name, str(error), _BAD_INPUT)
    except OSError as error:
        return _fail(error.filename or "-", error.strerror or str(error), _BAD_INPUT)
    return 0


def _write(output: io.FileIO, data: bytes) -> None:
    try:
        write_whole(output, data)
    except OSError as error:
        if os.name == "nt" and error.errno == errno.EINVAL:  # how Windows reports a closed pipe
            raise BrokenPipeError from error
        raise


def _fail(name: str, message: str, status: int) -> int:
    place = "" if name == "-" else f"{name if name.isprintable() else repr(name)}: "
    print(f"tempter: {place}{message}", file=sys.stderr)
    return status
