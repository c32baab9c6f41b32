"""No test hangs or leaves a process, however pytest was started."""

import multiprocessing
import signal
import subprocess
import threading

import pytest


def pytest_configure():
    # A background job ignores SIGINT and SIGQUIT, and nohup SIGHUP. A child would ignore them too, but it
    # does not inherit a handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in signal.Signals:
        if number.name in ("SIGQUIT", "SIGHUP", "SIGTERM") and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture(autouse=True)
def children_end_with_their_test(pytestconfig):
    """They also end shortly before `faulthandler_timeout`, which would end pytest and leave them running."""
    children, start, is_late = [], subprocess.Popen.__init__, threading.Event()

    def start_and_record(child, *arguments, **options):
        start(child, *arguments, **options)
        children.append(child)

    def end_children():
        for child in children + multiprocessing.active_children():
            child.kill()

    def give_up():
        is_late.set()
        end_children()

    timer = threading.Timer(0.8 * float(pytestconfig.getini("faulthandler_timeout")), give_up)
    timer.daemon = True  # Ctrl-C can cut the teardown short
    timer.start()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subprocess.Popen, "__init__", start_and_record)
        yield
    timer.cancel()
    timer.join()
    end_children()
    assert not is_late.is_set(), "the test ran out of time"
