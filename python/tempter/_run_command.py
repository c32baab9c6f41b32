"""Runs the command that `counterexample` is checking."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

from tempter._guard import Guard, kill_family

_MOST_BYTES = 1 << 17  # several times what the answers to any run can fill
_ERROR_LINES = 8
_POLL = 0.02  # seconds


class Command:
    def __init__(self, solver: object) -> None:
        if isinstance(solver, str):
            try:
                solver = _split(solver)
            except ValueError as error:
                raise ValueError(f"the command cannot be split into words: {str(error).lower()}") from None
        words = [solver] if isinstance(solver, os.PathLike) else solver
        if not isinstance(words, Sequence) or not all(isinstance(word, str | os.PathLike) for word in words):
            raise TypeError("solver must be a function, or a command as a string or a list of strings")
        if not words:
            raise ValueError("the command is empty")
        self._words = [os.fspath(word) for word in words]
        # Path("./test") drops its dot, and a bare name would be looked for among the system's commands.
        if isinstance(words[0], os.PathLike) and not os.path.dirname(self._words[0]):
            self._words[0] = os.path.join(os.curdir, self._words[0])
        self._guard = Guard()

    def run(self, judge_file: str, limit: float) -> tuple[bytes, tuple[str, bytes]]:
        """What it printed, and how the run ended. It may take `limit` seconds."""
        process = self._start(judge_file)
        try:
            self._guard.watch(process.pid)
            output, errors = _Reader(process.stdout, keeps_end=False), _Reader(process.stderr, keeps_end=True)
            deadline = time.monotonic() + limit
            while process.poll() is None and not output.is_full and time.monotonic() < deadline:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL)
            status = process.returncode
        finally:
            _stop(process)
            self._guard.watch(0)
        printed, complaints = output.finish(), errors.finish()
        if output.is_full:
            return printed, ("flooded", b"")
        if status is None:
            return printed, ("out of time", b"")
        return printed, ("crashed", _describe(status, complaints)) if status else ("finished", b"")

    def _start(self, judge_file: str) -> subprocess.Popen[bytes]:
        # From a file, a program can read as much or as little as it likes, and never waits for more.
        with tempfile.TemporaryFile() as file:
            file.write(judge_file.encode())
            file.seek(0)
            try:
                pipe = subprocess.PIPE
                return subprocess.Popen(
                    self._words, bufsize=0, stdin=file, stdout=pipe, stderr=pipe, start_new_session=True
                )
            except OSError as error:
                name = self._words[0]
                raise OSError(
                    error.errno, f"cannot be started: {error.strerror}{_advice(name)}", name
                ) from None


def _split(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":  # where a backslash parts folders
        words.escape = ""
    return list(words)


def _advice(name: str) -> str:
    if not os.path.isfile(name):
        return ""
    if not os.path.dirname(name) and os.access(name, os.X_OK):
        return f". For the file in this folder, give {os.path.join(os.curdir, name)!r}"
    return '. Give the command that you would type, such as "./a.out" or "python3 mine.py"'


class _Reader:
    """Empties a pipe as it fills, and keeps its beginning or its end."""

    def __init__(self, pipe: IO[bytes] | None, *, keeps_end: bool) -> None:
        self.is_full = False
        self._kept = b""
        self._thread = threading.Thread(target=self._read, args=(pipe, keeps_end), daemon=True)
        self._thread.start()

    def _read(self, pipe: IO[bytes], keeps_end: bool) -> None:
        with pipe:
            while not self.is_full and (chunk := pipe.read(_MOST_BYTES)):
                self._kept = (self._kept + chunk)[-_MOST_BYTES if keeps_end else 0 :]
                self.is_full = len(self._kept) > _MOST_BYTES

    def finish(self) -> bytes:
        self._thread.join(1)  # a child that has left the process group could hold the pipe open for ever
        return self._kept


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Ends it and its children, which may be running even if it has ended."""
    if sys.platform != "win32" or process.poll() is None:
        kill_family(process.pid)
    process.kill()
    process.wait()


def _describe(status: int, complaints: bytes) -> bytes:
    """The signal or the exit status, and then a few lines of its standard error."""
    how = f"signal {-status} ({signal.strsignal(-status)})" if status < 0 else f"exit status {status}"
    lines = complaints.expandtabs(4).splitlines()
    # Java names the exception first, and Python last.
    if len(lines) > _ERROR_LINES:
        lines[2 : 2 - _ERROR_LINES] = [b"..."]
    return b"\n".join([how.encode(), *lines])
