"""When the system refuses memory, a call raises MemoryError. It never aborts the interpreter or panics.

This file is also the script that tries the calls, since pytest's own process is large and may have threads.
"""

import gc
import io
import os
import pickle
import signal
import subprocess
import sys

import pytest

import tempter
from mazes import empty, floor, patterned
from tempter import Maze

SIDE = 300
CELLS = [(r, c if r % 2 == 0 else SIDE - 1 - c) for r in range(SIDE) for c in range(SIDE)]
ENDS = {"start": CELLS[0], "door": CELLS[-1]}
GRID = floor(SIDE, SIDE)
RULES = {
    "start": CELLS,
    "via": CELLS,
    "at": dict(enumerate(CELLS)),
    "visit": CELLS,
    "barriers": [((r, c), (r + 1, c)) for r in range(SIDE - 1) for c in range(1, SIDE - 1)],
    "one_way": [((r, c), (r + 1, c)) for r in range(SIDE - 1) for c in range(SIDE)],
}


def ruled(name):
    return Maze(GRID, **{**ENDS, name: RULES[name]})


def snake():
    return Maze(GRID, **ENDS).check_path(CELLS)


def long_path():
    return tempter.Path(empty(1, 3_000_000), "R" * 2_999_999)


def scored_path():
    return tempter.best_path(empty(400, 400), "any", scores=[[-0.5 - c % 3 for c in range(400)]] * 400)


def checkered():
    return Maze(patterned(1200, lambda r, c: (r + c) % 2))


def long_trace():
    return tempter.trace(empty(1, 90_000), 89_999)


def cell_counts():
    rows = tuple(tuple(range(r << 70, (r << 70) + SIDE)) for r in range(SIDE))
    return tempter._core._restore_cell_counts(Maze(GRID, **ENDS), rows)


def stored(make):
    return lambda: pickle.dumps(make())


# For each kind of thing: how to make one, and the calls to try on it as `it`.
SHOWN = ["str(it)", "repr(it)", "it.to_svg()", "pickle.dumps(it)"]
TRIALS = {
    **{
        name: (
            lambda name=name: ruled(name),
            [*SHOWN, f"it.{name}", f"ruled({name!r})", "Maze(it, touching=False)", "it.check_path(CELLS)"],
        )
        for name in RULES
    },
    "maze": (checkered, [*SHOWN, "it.walls", "tempter.write_cases([(it, 1)], io.StringIO())"]),
    "path": (snake, [*SHOWN, "list(it)", "set(it)", "it[1:]", "reversed(it)", "it.__array__()"]),
    "scored path": (scored_path, [*SHOWN, "scored_path()", "pickle.loads(pickle.dumps(it))"]),
    "long path": (long_path, ["it.moves", "hash(it)", "str(it)", "pickle.dumps(it)"]),
    "moves": (lambda: long_path().moves, ["Maze(empty(1, 3_000_000)).check_path(it)"]),
    "yes": (lambda: tempter.explain(empty(1, 400_000), 399_999), [*SHOWN, "it.path"]),
    "no": (lambda: tempter.explain(empty(900, 900), 1801), SHOWN),
    "counts": (cell_counts, [*SHOWN, "it.tolist()", "it.__array__()", "hash(it)"]),
    "trace": (
        long_trace,
        ["list(it)", "it[:]", "it.path", "it.to_svg()", "it._repr_html_()", "it[-1].path", "it[-1].to_svg()"],
    ),
    "stored maze": (stored(lambda: ruled("via")), ["pickle.loads(it)"]),
    "stored path": (stored(long_path), ["pickle.loads(it)"]),
    "stored counts": (stored(cell_counts), ["pickle.loads(it)"]),
    "rows": (lambda: empty(1500, 1500), ["Maze.from_text(it)", "Maze.from_text(it, floor='', start='.')"]),
    "odd text": (lambda: "\N{MULTIPLICATION SIGN}" * 10**6 + "\ud800", ["Maze(it)", "Maze.from_text(it)"]),
    "odd bytes": (lambda: b"\xff" * 10**6, ["Maze(it)", "Maze.from_text(it)"]),
    "judge file": (lambda: io.BytesIO(b"1 2 1\nSD\n" * 100_000), ["list(tempter.read_cases(it))"]),
    "results": (
        lambda: [(Maze("SD"), 1)] * 400_000,
        [
            "tempter.solve_many(it, threads=1)",
            "tempter.sample_paths('SD', 1, 50_000, seed=1)",
            "[(p, list(p)) for _, p in zip(range(20_000), tempter.iter_paths(empty(6, 6), 'any'))]",
            "tempter.make_cases(0, seed=1, rows=range(1, 10**6), cols=2)",
            "tempter.count_by_cell(empty(1, 50_000), 'any')",
            "tempter.count_by_time(empty(2, 600))",
            "tempter.feasible_times(empty(2, 30_000))",
            "tempter.count_paths(Maze.from_text(['S.', *['vv'] * 9000, '.D'], arrows='^>v<'), 'any')",
        ],
    ),
}


def ballast(spare):
    """Takes up the freed memory that a call could otherwise reuse, and then allows `spare` bytes more."""
    import resource

    with open("/proc/self/statm") as sizes:
        size = int(sizes.read().split()[0]) * resource.getpagesize()
    none, some = [(size + more, resource.RLIM_INFINITY) for more in (0, spare)]
    resource.setrlimit(resource.RLIMIT_AS, none)
    try:
        taken = ()
        while True:
            taken = (taken,)
    except MemoryError:
        resource.setrlimit(resource.RLIMIT_AS, some)
    return taken


def status_of(call, it, spare):
    """Runs the call in a child with `spare` bytes left: 0 if those were enough, 1 for a MemoryError."""
    if os.fork() == 0:
        signal.alarm(120)  # pytest cannot reach this process if it hangs
        code, names, status = compile(call, "<call>", "eval"), {**globals(), "it": it}, 2
        _held = ballast(spare)
        try:
            eval(code, names)
            status = 0
        except MemoryError:
            status = 1
        except ValueError:  # some of the inputs are bad
            status = 0
        finally:
            os._exit(status)
    return os.waitstatus_to_exitcode(os.wait()[1])


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("kind", TRIALS)
def test_a_call_succeeds_or_raises_memory_error(kind):
    # With a fixed threshold glibc gives large blocks back, which leaves less for the ballast to fill.
    environment = {**os.environ, "MALLOC_MMAP_THRESHOLD_": "131072", "OPENBLAS_NUM_THREADS": "1"}
    environment["RUST_BACKTRACE"] = "0"  # printing one without memory can deadlock
    failures = subprocess.check_output([sys.executable, __file__, kind], env=environment, text=True)
    assert failures == ""


if __name__ == "__main__":
    import numpy  # noqa: F401  # `__array__` would import it when memory is short

    make, calls = TRIALS[sys.argv[1]]
    it = make()
    # Each child is then left little to take up, and no old objects for the collector to go through.
    held = ballast(1 << 30)
    gc.freeze()
    for call in calls:
        spare = 1 << 18  # enough for the small allocations that nothing checks
        while (status := status_of(call, it, spare)) == 1 and spare < 1 << 30:
            spare += spare // 2
        if status != 0:
            print(f"{call} with {spare} bytes to spare: status {status}", flush=True)
