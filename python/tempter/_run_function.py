"""Calls the function that `counterexample` is checking."""

import _thread
import math
import reprlib
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from types import FrameType
from typing import Any

_Solver = Callable[[list[str], int], Any]
_Handler = Callable[[int, FrameType | None], None]

_REPEAT = 0.05  # seconds between alarms, for a function that catches the first


class _OutOfTime(BaseException):
    """Not an Exception, so that the function's own `except Exception` lets it pass."""


class Function:
    def __init__(self, solver: _Solver, has_timeout: bool) -> None:
        self._can_be_stopped = threading.current_thread() is threading.main_thread()
        if has_timeout and not self._can_be_stopped:
            raise ValueError(
                "only the main thread can stop a function at its timeout; "
                "call counterexample from there, give timeout=None, or check the program as a command"
            )
        name = getattr(solver, "__name__", None)
        self.name = name if isinstance(name, str) and name.isidentifier() else "solver"
        self._solver = solver
        self._is_late = False

    def run(
        self, cases: list[tuple[list[str], int]], limit: float
    ) -> tuple[list[bool | bytes], tuple[str, bytes]]:
        """What each call returned, and how the run ended. Each call may take `limit` seconds."""
        values: list[bool | bytes] = []
        self._is_late = False
        clock = _alarm if hasattr(signal, "setitimer") else _watchdog
        with clock(self._interrupt) if self._can_be_stopped else nullcontext(lambda _: None) as set_alarm:
            for rows, t in cases:
                set_alarm(limit)
                try:
                    value = self._call(rows, t)
                except (Exception, SystemExit, _OutOfTime) as error:
                    if not self._is_late:
                        return values, ("crashed", _describe(error).encode(errors="replace"))
                if self._is_late:
                    return values, ("out of time", b"")
                values.append(value)
        return values, ("finished", b"")

    def _call(self, rows: list[str], t: int) -> bool | bytes:
        value = self._solver(rows, t)
        plain = value.item() if getattr(value, "shape", None) == () else value  # a numpy scalar
        if isinstance(plain, int) and plain in (0, 1):
            return bool(plain)
        return reprlib.repr(value).encode(errors="replace")

    def _interrupt(self, _: int, frame: FrameType | None) -> None:
        # An alarm that rings between two calls must not break the loop that makes them.
        while frame and frame.f_code is not Function._call.__code__:
            frame = frame.f_back
        if frame:
            self._is_late = True
            raise _OutOfTime


@contextmanager
def _alarm(handler: _Handler) -> Iterator[Callable[[float], object]]:
    """Lends the process's one alarm clock, as a function that sets it."""
    began, (owners_delay, owners_interval) = time.monotonic(), signal.setitimer(signal.ITIMER_REAL, 0)
    owners_handler = signal.signal(signal.SIGALRM, handler)
    try:
        yield lambda seconds: signal.setitimer(signal.ITIMER_REAL, seconds, _REPEAT)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, owners_handler or signal.SIG_DFL)
        if owners_delay:
            left = max(owners_delay - (time.monotonic() - began), 1e-6)
            signal.setitimer(signal.ITIMER_REAL, left, owners_interval)


@contextmanager
def _watchdog(handler: _Handler) -> Iterator[Callable[[float], object]]:
    """As `_alarm`, for Windows, which has no alarm clock. A thread pretends that a signal has come."""
    deadline, done = math.inf, threading.Event()

    def watch() -> None:
        while not done.wait(_REPEAT):
            if time.monotonic() > deadline:
                _thread.interrupt_main(signal.SIGABRT)

    def set_alarm(seconds: float) -> None:
        nonlocal deadline
        deadline = time.monotonic() + seconds

    owners_handler, thread = signal.signal(signal.SIGABRT, handler), threading.Thread(target=watch)
    thread.start()
    try:
        yield set_alarm
    finally:
        done.set()
        thread.join()
        signal.signal(signal.SIGABRT, owners_handler or signal.SIG_DFL)


def _describe(error: BaseException) -> str:
    """The exception, and then the last lines of the function that led to it."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    return "".join(traceback.format_exception_only(error) + traceback.format_list(frames[-2:]))
