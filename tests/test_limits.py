"""Timeouts, Ctrl-C, the GIL, memory and progress. The waits are loose: benches/ measures promptness."""

import _thread
import os
import pickle
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

import tempter
from mazes import ROOT, empty, is_path, scattered, slow_case

ROWS, T = slow_case()
SLOW_CALLS = {
    "solve": lambda **limits: tempter.solve(ROWS, T, **limits),
    "find_path": lambda **limits: tempter.find_path(ROWS, T, seed=1, **limits),
    "explain": lambda **limits: tempter.explain(ROWS, T, **limits),
    "solve_many": lambda **limits: tempter.solve_many([("SD", 1), *[(ROWS, T)] * 3], **limits),
    "feasible_times": lambda **limits: tempter.feasible_times(ROWS, **limits),
    "longest_path": lambda **limits: tempter.longest_path(ROWS, **limits),
    "best_path": lambda **limits: tempter.best_path(
        empty(60, 60), 600, scores=[[r * c % 97 for c in range(60)] for r in range(60)], **limits
    ),
    "count_paths": lambda **limits: tempter.count_paths(empty(13, 300), 3001, **limits),
    "count_by_time": lambda **limits: tempter.count_by_time(empty(10, 900), **limits),
    "count_by_cell": lambda **limits: tempter.count_by_cell(empty(12, 12), 80, **limits),
    "sample_paths": lambda **limits: tempter.sample_paths(empty(12, 12), 80, 5, **limits),
    "iter_paths": lambda **limits: next(tempter.iter_paths(ROWS, T, **limits)),
}


@pytest.mark.parametrize("name", SLOW_CALLS)
@pytest.mark.parametrize("timeout", [0, 0.1])
def test_a_timeout_is_an_error(name, timeout):
    with pytest.raises(TimeoutError):
        SLOW_CALLS[name](timeout=timeout)


@pytest.mark.parametrize("name", SLOW_CALLS)
def test_another_thread_runs_and_its_ctrl_c_ends_the_search(name):
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, _thread.interrupt_main).start()
        SLOW_CALLS[name](timeout=30)


def test_the_path_is_the_same_on_any_number_of_threads():
    rows = scattered(random.Random(8), 70, 70, 0.2)
    longest = tempter.longest_path(rows, threads=1)
    assert {tempter.longest_path(rows, threads=threads) for threads in (None, 2, 5)} == {longest}
    assert len({tempter.find_path(ROWS, T - 2000, threads=threads) for threads in (1, 3)}) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("name", ["longest_path", "solve_many", "count_by_time"])
@pytest.mark.parametrize("threads", [1, 3])
def test_threads_stay_within_their_number(name, threads):
    def running():
        return len(os.listdir("/proc/self/task"))

    def most_helpers(timeout):
        with ThreadPoolExecutor(1) as pool:
            before = most = pool.submit(running).result()
            call = pool.submit(SLOW_CALLS[name], timeout=timeout, threads=threads)
            while not wait([call], timeout=0.002).done:
                most = max(most, running())
            assert isinstance(call.exception(), TimeoutError)
            return most - before

    if threads == 1:
        assert most_helpers(0.6) == 0
    else:
        # A busy machine takes longer to reach the work that is shared.
        helpers = most_helpers(0.6) or most_helpers(3) or most_helpers(15)
        # One set of helpers may still be leaving when the next starts.
        assert 1 <= helpers <= 2 * (threads - 1)


def test_a_timeout_of_longest_path_carries_what_is_known():
    # The shortest timeout that yields a path, so that neither a fast solver nor a slow machine matters.
    for doublings in range(16):
        with pytest.raises(tempter.LongestPathTimeout) as raised:
            tempter.longest_path(ROWS, timeout=0.001 * 2**doublings)
        if raised.value.best is not None:
            break
    error = pickle.loads(pickle.dumps(raised.value))
    assert is_path(ROWS, error.best, error.best.steps)
    reached = tempter.find_path(ROWS, T - 2000).steps
    assert max(error.best.steps, reached) <= error.at_most < len(ROWS) * len(ROWS[0])


@pytest.mark.parametrize(
    "limits", [{"timeout": -1}, {"timeout": float("nan")}, {"memory_limit": 0}, {"threads": 0}]
)
def test_bad_limits(limits):
    with pytest.raises(ValueError, match=next(iter(limits))):
        tempter.solve("SD", 1, **limits)


@pytest.mark.parametrize("limits", [{"memory_limit": 1e9}, {"memory_limit": 10**30}, {"threads": 10**30}])
def test_generous_limits(limits):
    assert tempter.solve_many([(empty(20, 20), 200)] * 2, **limits) == [True, True]


def test_an_endless_timeout_is_none():
    assert tempter.solve(empty(20, 20), 200, timeout=float("inf"))


def test_with_little_memory_a_search_goes_on_by_other_methods():
    rows = scattered(random.Random(2), 9, 9, 0.2)
    assert tempter.feasible_times(rows, memory_limit=1) == tempter.feasible_times(rows) != []


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("call", "outcome"),
    [
        ("tempter.count_by_time(empty(16), memory_limit=40 << 20)", "too wide"),
        ("tempter.count_by_time(empty(14))", "no more memory"),
        ("tempter.longest_path(empty(4096))", "no more memory"),
    ],
)
def test_with_64_megabytes_to_spare_the_interpreter_survives(call, outcome):
    script = f"""
import resource, tempter
empty = lambda n: ["S" + "." * (n - 1), *["." * n] * (n - 2), "." * (n - 1) + "D"]
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + (64 << 20)
resource.setrlimit(resource.RLIMIT_AS, (size, size))
try:
    {call}
except MemoryError as error:
    print(error)
"""
    assert outcome in subprocess.check_output([sys.executable, "-c", script], text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    "call",
    [
        "longest_path(patterned(100, lambda r, c: (2 * r + c) % 5 == 1), timeout=0.2)",
        "solve_many([(empty(30, 30), 400)] * 99, threads=8)",
        "next(iter_paths(empty(100, 100), 9000, timeout=5))",
        "count_paths(Maze(empty(30, 30), visit='all', via=[(9, 9), (20, 3)]), 'any', timeout=0.2)",
        "find_path(Maze(empty(150, 150), touching=False), 5000, seed=1, timeout=0.2)",
    ],
)
def test_memory_may_be_refused_at_any_point(call):
    script = f"""
import os, resource, signal
from mazes import *
from tempter import *
for spare in range(1, 12):
    if os.fork() == 0:
        signal.alarm(120)  # pytest cannot reach this process if it hangs
        size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + (spare << 19)
        resource.setrlimit(resource.RLIMIT_AS, (size, size))
        try:
            {call}
        except (MemoryError, TimeoutError):
            pass
        os._exit(0)
    assert os.wait()[1] == 0, spare
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT / "tests", check=True, timeout=120)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (tempter.solve_many, ([("SD", 1)] * 3,)),
        (tempter.feasible_times, (empty(6, 6),)),
        (tempter.longest_path, (empty(6, 6),)),
        (tempter.count_paths, (empty(6, 6), 20)),
        (tempter.count_by_time, ("SXD",)),
    ],
)
def test_progress_shows_a_bar_that_fills(function, arguments, capsys):
    plain = function(*arguments)
    assert capsys.readouterr().err == ""
    assert function(*arguments, progress=True) == plain
    assert "100%" in capsys.readouterr().err


def test_progress_counts_no_case_where_there_is_none(capsys):
    assert tempter.solve_many([], progress=True) == []
    assert "1/1" not in capsys.readouterr().err


def test_the_bars_clock_goes_on_through_a_standstill_and_a_new_total(monkeypatch, capsys):
    from tempter._progress import Bar

    now = 0
    for clock in "tqdm.std.time", "time.monotonic":
        monkeypatch.setattr(clock, lambda: now)
    bar = Bar("step")
    for done, total in (0, 100), (50, 100), (50, 100), (50, 90):
        now += 1
        bar.show(done, total)
        assert f"[00:0{now}<" in capsys.readouterr().err.split("\r")[-1]
    bar.close(50, 90, False)


def test_progress_leaves_no_thread_and_the_users_own_bars_keep_theirs():
    script = """
import threading, tempter, tqdm.auto
tempter.feasible_times("SD", progress=True)
print(threading.active_count())
tqdm.auto.tqdm().close()
print(threading.active_count())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["1", "2"]


def test_progress_without_tqdm_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm.auto", None)
    monkeypatch.delitem(sys.modules, "tempter._progress", raising=False)
    with pytest.raises(ImportError, match="pip install tqdm"):
        tempter.feasible_times("SD", progress=True)
