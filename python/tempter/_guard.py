"""Stops the command under check if Python dies first.

A signal handler would not do: it cannot be set off the main thread, and SIGKILL runs none. So this file also
runs as a process of its own, and reads a pipe that closes however Python ends.
"""

import os
import signal
import subprocess
import sys
import weakref
from contextlib import suppress


class Guard:
    def __init__(self) -> None:
        reading, self._pipe = os.pipe()
        with open(reading) as pipe:
            process = subprocess.Popen(
                [sys.executable, "-IS", __file__],
                stdin=pipe,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        # At exit it must stay, since another thread may be in the middle of a run.
        weakref.finalize(self, _dismiss, process, self._pipe).atexit = False

    def watch(self, pid: int) -> None:
        """Names the process to stop, or with 0 none."""
        with suppress(OSError):  # the check can go on if someone has ended the guard
            os.write(self._pipe, b"%d\n" % pid)


def _dismiss(process: subprocess.Popen[bytes], pipe: int) -> None:
    process.kill()
    process.wait()
    os.close(pipe)


def kill_family(pid: int) -> None:
    """Ends a process that leads its own group, and its children."""
    if sys.platform == "win32":
        if subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True).returncode:
            with suppress(OSError):  # it has ended
                os.kill(pid, signal.SIGTERM)
    else:
        with suppress(ProcessLookupError, PermissionError):  # none is left
            os.killpg(pid, signal.SIGKILL)


def _wait_for_the_end() -> None:
    *_, last = 0, *map(int, sys.stdin)
    if last:
        kill_family(last)


if __name__ == "__main__":
    _wait_for_the_end()
