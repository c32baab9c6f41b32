"""`counterexample` on functions, and what its report says."""

import pickle
import re
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from urllib.parse import unquote

import numpy as np
import pytest

import tempter
from programs import gives_up, search

needs_alarm = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs SIGALRM")


def plain(found):
    return [(str(maze).split(), t) for maze, t in found.cases]


def fails_on_the_last(program, found):
    right = [program(rows, t) == tempter.solve(rows, t) for rows, t in plain(found)]
    return right == [True] * (len(right) - 1) + [False]


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("start", "the start is not marked"),
        ("door", "through the door"),
        ("at most", "at most t"),
        ("count", "enough cells"),
        ("steps", "count of steps"),
        ("swapped", "swapped"),
        ("unmark", "stays marked"),
        ("early", "an early return"),
        ("remainder", "% of a negative number"),
    ],
)
def test_a_usual_mistake_shows_on_six_cells_and_is_named(slip, cause):
    program = partial(search, slip=slip)
    found = tempter.counterexample(program)
    ((maze, _),) = found.cases
    assert maze.shape in [(2, 2), (2, 3), (3, 2)] or slip == "early"
    assert fails_on_the_last(program, found)
    assert cause in str(found).split("Likely cause")[1]
    assert cause in repr(found)
    assert len(repr(found)) < 240  # pytest cuts a longer one


def test_the_report_has_the_input_the_call_the_verdict_and_the_false_path():
    def mine(rows, t):
        return search(rows, t, "start", prunes=False)

    found = tempter.counterexample(mine)
    for part in (
        "\n2 2 3\nSD\n.X\n0 0 0\n",
        'mine(["SD", ".X"], 3)',
        "returned:\nTrue",
        "here: down, up, right",
    ):
        assert part in str(found)
    verdict = tempter.explain(*found.cases[0])
    assert str(verdict) in str(found)
    # A notebook that is not trusted hides inline SVG.
    assert str(verdict) in found._repr_html_()
    assert "<svg" not in found._repr_html_()
    assert verdict.to_svg(caption=False) in unquote(found._repr_html_())
    with pytest.raises(TypeError, match="cannot pickle"):
        pickle.dumps(found)


@pytest.mark.parametrize("most", [30, 34])
def test_a_program_that_fails_only_on_the_longest_paths_is_caught(most):
    found = tempter.counterexample(lambda rows, t: t <= most and tempter.solve(rows, t), seed=2)
    assert found.cases[-1][1] > most
    assert "gives up" not in str(found)


@pytest.mark.parametrize(("limit", "turn"), [(200, 0), (200_000, 1), (200_000, 6), (5_000_000, 3)])
def test_a_search_that_gives_up_is_caught_and_told(limit, turn):
    program = partial(gives_up, limit=limit, turn=turn)
    found = tempter.counterexample(program, seed=turn)
    assert fails_on_the_last(program, found)
    assert re.search("Likely causes.*:\n- it gives up.*\n- .*pruning.*\nIt was right on all", str(found))
    assert "it gives up" in repr(found)


@pytest.mark.parametrize("limit", [20_000, 2_000_000])
def test_a_search_that_gives_up_and_says_yes_is_told_too(limit):
    found = tempter.counterexample(
        lambda rows, t: not tempter.trace(rows, t, limit=limit).complete or gives_up(rows, t, limit)
    )
    assert "returned True" in repr(found)
    assert "it gives up" in repr(found)


def test_every_mistake_that_fits_is_listed():
    found = tempter.counterexample(lambda rows, t: False)
    assert re.search(
        "Likely causes.*:\n- it never enters D.*\n- .*up the recursion.*\n- .*Parity", str(found)
    )
    assert "never enters D; or a success is lost; or" in repr(found)
    assert "<br>- it never enters D" in found._repr_html_()


def test_a_report_saves_as_a_page(tmp_path):
    found = tempter.counterexample(lambda rows, t: "<é>")
    found.save(tmp_path / "report.HTML")
    page = (tmp_path / "report.HTML").read_text("utf-8")
    assert page.startswith("<!DOCTYPE html>")
    assert found._repr_html_() in page
    assert "&lt;é&gt;" in page
    with pytest.raises(ValueError, match=r"must end in \.html"):
        found.save(str(tmp_path / "report.svg"))
    assert [file.name for file in tmp_path.iterdir()] == ["report.HTML"]


def test_a_slow_program_still_gets_the_longest_paths():
    delays = [2.1]  # all the time that there is for heavy cases

    def program(rows, t):
        if delays and "".join(rows).count("X") > 3 and not tempter.trace(rows, t, limit=10_000).complete:
            time.sleep(delays.pop())
        return t < 35 and tempter.solve(rows, t)

    assert tempter.counterexample(program).cases[-1][1] == 35
    assert not delays


def test_remembered_failures_are_not_taken_for_marks_that_stay():
    def remembering(rows, t):
        letters = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}

        def arrives(r, c, left, used):
            if letters.get((r, c), "X") == "X" or (r, c) in used or (r, c, left) in failed or left < 0:
                return False
            if letters[r, c] == "D":
                return left == 0
            ways = (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)
            return any(arrives(*way, left - 1, used | {(r, c)}) for way in ways) or bool(
                failed.add((r, c, left))
            )

        failed = set()
        return arrives(*next(cell for cell in letters if letters[cell] == "S"), t, set())

    assert "it remembers that a cell failed" in str(tempter.counterexample(remembering))


def test_a_search_without_parity_is_too_slow_even_if_it_remembers_its_answers():
    remembering = cache(partial(search, prunes=False))
    found = tempter.counterexample(lambda rows, t: remembering(tuple(rows), t), timeout=None)
    assert re.match(r"Too slow: the function took \d+\.\d+ s on a case that parity", str(found))
    ((maze, t),) = found.cases
    assert tempter.explain(maze, t).reason == "parity"
    nodes = tempter.trace(maze, t, prune="distance", limit=10**8).nodes
    assert f"has {nodes} nodes without that rule, and 1 node with it" in str(found)
    assert "-1 % 2 is -1" in str(found)
    assert found._repr_html_().count('<div class="tempter-trace">') == 2


def test_a_program_that_is_as_slow_with_nothing_to_search_is_not_too_slow():
    def sluggish(rows, t):
        if rows[0][0] + rows[-1][-1] == "SD" and rows[2:] == ["....", "...D"] and t in (13, 14):
            time.sleep(0.3)
        return tempter.solve(rows, t)

    assert tempter.counterexample(sluggish) is None


def test_a_pass_says_what_was_tried_and_what_would_help(capsys):
    def program(rows, t):
        # Otherwise any pause of a busy machine would choose the slowest case.
        if (rows, t) == ([".....", ".....", "....S", "....D", "....."], 17):
            time.sleep(1)
        return search(rows, t) if t < 20 else tempter.solve(rows, t)

    assert tempter.counterexample(program, timeout=None) is None
    output, report = capsys.readouterr()
    assert output == ""
    assert re.match(r"No counterexample found.*Tried:.*slowest case it took .*help most", report, re.DOTALL)
    assert len(list(tempter.read_cases(report.split(" s:")[1]))) == 1


def test_a_hang_on_a_heavy_case_is_no_bare_pass(capsys):
    def program(rows, t):
        while t == 35 and rows[0][0] == "S" and "X" not in "".join(rows) and len(rows[0]) == len(rows) == 6:
            pass
        return tempter.solve(rows, t)

    assert tempter.counterexample(program, timeout=0.5) is None
    assert re.match(r".*ran out of time on a heavy case.*\n6 6 35\nS", capsys.readouterr().err, re.DOTALL)


def test_mistakes_that_no_search_imitates_are_named_by_where_they_do_not_show():
    def transposed(rows, t):
        cells = "".join(rows)
        return search([cells[first : first + len(rows)] for first in range(0, len(cells), len(rows))], t)

    def off_the_edge(rows, t):
        return tempter.solve([row + "." for row in rows], t)

    assert re.search(
        "N and M are swapped.*\nIt was right on all .* square", str(tempter.counterexample(transposed))
    )
    assert "outside the array" in str(tempter.counterexample(off_the_edge))
    by_area = tempter.counterexample(lambda rows, t: t < len("".join(rows)) - 1 and tempter.solve(rows, t))
    assert "outside the array" not in str(by_area)


def test_a_crash_is_mentioned_and_leaves_too_little_evidence_for_a_cause():
    def program(rows, t):
        assert len(rows) + len(rows[0]) != 7, "too large"
        return t == min(tempter.feasible_times(rows), default=0)

    report = str(tempter.counterexample(program))
    assert report.startswith("Wrong answer")
    assert "Likely cause" not in report
    assert "No known mistake" in report
    assert re.search("it crashed, in .*\nAssertionError: too large", report)


def test_cases_are_fresh_lists_within_the_judges_limits_and_follow_the_seed():
    def asked(seed):
        def spoiler(rows, t):
            cases.append((*rows, t))
            answer = tempter.solve(rows, t)
            rows.clear()
            return (np.bool_, int, np.int8)[t % 3](answer)

        cases = []
        assert tempter.counterexample(spoiler, seed=seed, timeout=None) is None
        return cases

    cases = asked(1)
    assert cases[:10_000] == asked(1)[:10_000] != asked(2)[:10_000]
    assert {(len(rows), len(rows[0])) for *rows, _ in cases} == {
        (r, c) for r in range(2, 7) for c in range(2, 7)
    }
    assert {t for *_, t in cases} == set(range(1, 50))


@pytest.mark.parametrize(
    ("is_misread", "size"),
    [
        (lambda rows, t: len(rows) == 6 and len(rows[0]) == 6, (36, 2, 1)),
        (lambda rows, t: t > 10, (12, 12, 11)),
    ],
)
def test_a_fault_of_large_mazes_is_shrunk_and_gets_no_false_cause(is_misread, size):
    found = tempter.counterexample(lambda rows, t: tempter.solve(rows, t) and not is_misread(rows, t))
    ((rows, t),) = plain(found)
    cells = "".join(rows)
    assert (len(cells), len(cells) - cells.count("X"), t) == size
    assert "Likely cause" not in str(found)


def flag_left_set():
    answers = set()
    return lambda rows, t: answers.add(search(rows, t)) or True in answers


def rim_left_over():
    grid = ["X" * 6] * 6

    def program(rows, t):
        grid[:] = [old.replace("S", ".").replace("D", ".") for old in grid]
        grid[: len(rows)] = [row + old[len(row) :] for row, old in zip(rows, grid, strict=False)]
        return tempter.solve(grid, t)

    return program


def misled_by_a_wide_case():
    widths = [0]
    return lambda rows, t: widths.append(len(rows[0])) or (search(rows, t) and widths[-2] - widths[-1] < 3)


@pytest.mark.parametrize(
    "fresh", [flag_left_set, lambda: partial(search, marked=set()), rim_left_over, misled_by_a_wide_case]
)
def test_left_over_state_is_told_and_its_cases_reproduce_it(fresh):
    found = tempter.counterexample(fresh())
    assert 1 < len(found.cases) < 8
    assert "left over" in str(found)
    assert fails_on_the_last(fresh(), found)
    assert fresh()(*plain(found)[-1]) == tempter.solve(*found.cases[-1])


def test_a_long_history_is_kept_whole_but_shown_in_part():
    calls = iter(range(10**6))
    found = tempter.counterexample(lambda rows, t: search(rows, t) ^ (next(calls) >= 99))
    assert len(found.cases) == 100
    assert str(found).count("solver(") == 12


@pytest.mark.parametrize("value", [None, "YES", 2, 1.0, [True]])
def test_what_is_no_bool_is_reported_as_it_is(value):
    found = tempter.counterexample(lambda rows, t: value)
    assert str(found).startswith("Not an answer")
    assert f"returned:\n{value!r}\n" in str(found)
    assert plain(found) == [(["SD", "XX"], 1)]


def test_an_exception_or_an_exit_is_a_crash():
    found = tempter.counterexample(lambda rows, t: rows[0][len(rows) - 1] and search(rows, t))
    assert plain(found) == [(["SD", "XX", "XX"], 1)]
    assert "crashed with IndexError" in repr(found)
    assert "rows[0][len(rows) - 1]" in str(found)
    assert "crashed with SystemExit" in repr(tempter.counterexample(lambda rows, t: sys.exit()))


def test_an_exception_stays_text():
    def program(rows, t):
        raise ValueError("<script>\x1b[2J\ud800")

    found = tempter.counterexample(program)
    assert "\x1b" not in str(found) + repr(found) + found._repr_html_()
    assert "&lt;script&gt;" in found._repr_html_()


@needs_alarm
def test_a_function_that_never_returns_is_stopped_and_the_alarm_is_put_back():
    def program(rows, t):
        try:
            while len(rows) > len(rows[0]):
                pass
        except BaseException:
            return False
        return search(rows, t)

    handler = signal.signal(signal.SIGALRM, print)
    signal.setitimer(signal.ITIMER_REAL, 1000)
    try:
        found = tempter.counterexample(program, timeout=0.5)
    finally:
        left, _ = signal.setitimer(signal.ITIMER_REAL, 0)
        restored = signal.signal(signal.SIGALRM, handler)
    assert str(found).startswith("Out of time")
    assert plain(found) == [(["SD", "XX", "XX"], 1)]
    assert restored is print
    assert 0 < left < 1000


@needs_alarm
def test_ctrl_c_is_no_crash():
    with pytest.raises(KeyboardInterrupt):
        tempter.counterexample(lambda rows, t: signal.raise_signal(signal.SIGINT))
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_another_thread_cannot_have_a_timeout():
    with ThreadPoolExecutor() as pool:
        found = pool.submit(tempter.counterexample, lambda rows, t: False, timeout=None).result()
        assert "never says YES" in str(found)
        with pytest.raises(ValueError, match=r"main thread.*timeout=None"):
            pool.submit(tempter.counterexample, lambda rows, t: False).result()


def test_a_function_is_stopped_where_there_is_no_alarm_clock(monkeypatch):
    def endless(rows, t):
        while True:
            pass

    monkeypatch.delattr(signal, "setitimer", raising=False)
    assert str(tempter.counterexample(endless, timeout=0.05)).startswith("Out of time")


@pytest.mark.parametrize(
    ("solver", "options", "error", "message"),
    [
        (3, {}, TypeError, "function, or a command"),
        (["a", 3], {}, TypeError, "function, or a command"),
        (" ", {}, ValueError, "empty"),
        ("a 'b", {}, ValueError, "no closing quotation"),
        (search, {"timeout": 0}, ValueError, "more than 0"),
        (search, {"timeout": float("nan")}, ValueError, "more than 0"),
        (search, {"seed": "a"}, TypeError, "integer"),
    ],
)
def test_bad_arguments(solver, options, error, message):
    with pytest.raises(error, match=message):
        tempter.counterexample(solver, **options)
