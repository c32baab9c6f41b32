"""`counterexample` on commands, and `tempter --check`."""

import os
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import tempter
from mazes import ROOT
from tempter._run_command import _split

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and run bits")
EACH = "for rows, t in cases(): "
ANSWER = "word(search(rows, t))"
CHECK = [sys.executable, "-m", "tempter", "--check"]


def script(code):
    """Python starts quickest without its site packages."""
    opening = f"import os, sys, time; sys.path.append({str(ROOT / 'tests')!r}); from programs import *\n"
    return [sys.executable, "-ISB", "-c", opening + code]


def check(*arguments):
    done = subprocess.run([*CHECK, *arguments], capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    ("code", "headline", "cases", "detail"),
    [
        (EACH + "print(word(search(rows, t, 'door')), end=' \\r\\n')", "Wrong answer", 1, "through the door"),
        (EACH + f"print({ANSWER}.title())", "Not an answer", 1, "printed:\nYes\n"),
        (EACH + f"print({ANSWER}) if t != 4 else 0", "Too few lines", 1, "0 lines for 1 case"),
        (EACH + f"print({ANSWER}); t == 3 and print('NO')", "Too many lines", 1, "2 2 3\n"),
        (EACH + f"print({ANSWER}, end='')", "Too few lines", 2, "End each with a newline"),
        (EACH + f"print({ANSWER}); print()", "Too many lines", 2, "blank lines"),
        (EACH + f"print({ANSWER}); break", "Too few lines", 2, "until 0 0 0"),
        ("while True: print('YES')", "Too many lines", 1, "kept printing"),
        (EACH + f"print({ANSWER}); 1 / (len(rows) - 3)", "Crash", 1, "ZeroDivisionError"),
        (EACH + f"print({ANSWER})\ninput()", "Crash", 1, "after it had printed its answer"),
        ("sys.stderr.write('noise\\n' * 10**6); sys.exit('the end')", "Crash", 1, "the end"),
        ("sys.stdout = open('out.txt', 'w')\n" + EACH + f"print({ANSWER})", "Too few lines", 1, "freopen"),
        ("print('NO'); print('YES')", "Too many lines", 1, "freopen"),
        ("os.abort()", "Crash", 1, "It crashed with"),
        (
            "yes = 0\n" + EACH + "yes |= search(rows, t); print(word(yes))",
            "Wrong answer",
            2,
            "State left over",
        ),
    ],
)
def test_each_fault_is_reported_as_what_it_is(code, headline, cases, detail, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # for a core dump
    found = tempter.counterexample(script(code), timeout=60)
    assert str(found).startswith(headline)
    assert len(found.cases) == cases
    assert detail in str(found)
    assert list(tempter.read_cases(str(found).split("\n\n")[1].removeprefix("Input:"))) == found.cases


@pytest.mark.parametrize(
    ("strip", "line_end", "escape"), [("\r\n", "a space", " \\n"), (" \n", "CR LF", "\\r\\n")]
)
def test_a_reader_that_trips_on_line_ends(strip, line_end, escape):
    code = f"""if True:
        read = lambda: sys.stdin.buffer.readline().decode()
        while (header := read().split())[0] != "0":
            rows = [read().rstrip({strip!r}) for _ in range(int(header[0]))]
            print(word(len(rows[0]) == int(header[1]) and search(rows, int(header[2]))))"""
    report = str(tempter.counterexample(script(code), timeout=60))
    assert report.startswith(f"Line ends: when each line ends in {line_end}, the program printed NO")
    assert f"printf '2 2 2{escape}S.{escape}" in report
    assert 'scanf(" %c", &cell)' in report


def test_a_command_without_parity_is_too_slow():
    status, output, _ = check(shlex.join(script(EACH + "print(word(search(rows, t, prunes=False)))")))
    assert status == 1
    assert output.startswith("Too slow: the program")


def test_a_slow_start_and_a_short_timeout_do_not_hide_it():
    code = "time.sleep(0.3)\n" + EACH + "print(word(search(rows, t, prunes=False)))"
    assert str(tempter.counterexample(script(code), timeout=2)).startswith("Too slow")


@pytest.mark.parametrize("side", [5, 6])
def test_an_array_or_a_mask_that_is_too_small(side):
    code = EACH + f"print(word(len(rows) < {side} and search(rows, t)))"
    report = str(tempter.counterexample(script(code), timeout=60))
    assert "an array that is too small" in report
    assert "a mask of visited cells has too few bits" in report
    assert f"sides below {side}" in report


@needs_posix
def test_a_path_names_a_file_and_not_a_command_of_the_system(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError):
        tempter.counterexample(Path("./test"))
    (tmp_path / "test").write_text("#!/bin/sh\necho mine\n")
    (tmp_path / "test").chmod(0o755)
    for command in Path("./test"), [Path("test"), "word"], tmp_path / "test":
        assert "printed mine" in repr(tempter.counterexample(command))


@needs_posix
def test_a_program_in_this_folder_needs_its_dot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.out").touch(0o755)
    assert "give './a.out'" in check("a.out")[2]


def test_backslashes_survive_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert _split(r'.\a.exe "C:\My files\b.py" #1') == [r".\a.exe", r"C:\My files\b.py", "#1"]


def test_what_it_printed_stays_text():
    found = tempter.counterexample(script(r"os.write(1, b'<b>\x1b[2J\xff\x00\xe2\x80\xae' + b'a' * 9999)"))
    for text in str(found), repr(found), found._repr_html_():
        assert text.replace("\n", "").isprintable()
        assert "a" * 200 not in text
    assert "&lt;b&gt;\\u{1b}[2J" in found._repr_html_()


def test_a_failure_that_does_not_come_again_is_told(tmp_path):
    code = f"""
        for rows, t in cases():
            is_first = t == 3 and not os.path.exists({str(tmp_path / "ran")!r})
            is_first and os.mkdir({str(tmp_path / "ran")!r})
            print(word(search(rows, t) ^ is_first))"""
    found = tempter.counterexample(script("if True:" + code))
    assert len(found.cases) == 1
    assert "does not always do the same" in str(found)


def test_a_hang_is_pinned_on_its_case_though_nothing_is_flushed():
    code = EACH + f"print({ANSWER}); rows == ['S.', '.D'] and t == 2 and time.sleep(60)"
    found = tempter.counterexample(script(code), timeout=0.7)
    assert str(found).startswith("Out of time")
    assert found.cases == [(tempter.Maze("S.\n.D"), 2)]


def test_a_batch_that_is_slow_in_all_is_no_failure():
    code = EACH + "time.sleep(0.004 * (len(rows + [*rows[0]]) == 4)); print(word(search(rows, t, 'start')))"
    assert str(tempter.counterexample(script(code), timeout=0.7)).startswith("Wrong answer")


@contextmanager
def checking_a_family(launch):
    """Has `launch(command)` check a program that forks and hangs, and sees that both processes end.

    They wait on a socket, so they end with the test even if it fails.
    """
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        code = f"""import socket; held = socket.create_connection({server.getsockname()})
hasattr(os, "fork") and os.fork() or held.send(b"!"); held.recv(1)"""
        with subprocess.Popen(launch(script(code)), stdout=subprocess.PIPE) as process:
            try:
                with server.accept()[0] as held:
                    held.settimeout(30)
                    assert held.recv(1) == b"!"
                    yield process
                    with suppress(ConnectionResetError):  # as Windows has it
                        assert held.recv(1) == b""
            finally:
                process.kill()


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (None, 1),
        pytest.param(signal.SIGINT, -signal.SIGINT, marks=needs_posix),
        pytest.param(signal.SIGTERM, 128 + signal.SIGTERM, marks=needs_posix),
        pytest.param(3, 128 + 3, marks=needs_posix),
    ],
)
def test_a_program_is_stopped_with_its_children(sent, status):
    timeout = "600" if sent else "2"
    with checking_a_family(lambda command: [*CHECK, shlex.join(command), "--timeout", timeout]) as process:
        if sent:
            process.send_signal(sent)
        assert process.communicate(timeout=60)[0].startswith(b"Out of time") == (sent is None)
        assert process.returncode == status


@pytest.mark.parametrize("end", [subprocess.Popen.terminate, subprocess.Popen.kill])
@pytest.mark.parametrize("call", ["check()", "threading.Thread(target=check).start()"])
def test_a_program_does_not_outlive_python(call, end):
    code = (
        "import sys, tempter, threading; check = lambda: tempter.counterexample(sys.argv[1:], timeout=600); "
    )
    with checking_a_family(lambda command: [sys.executable, "-c", code + call, *command]) as process:
        end(process)
        assert process.wait(60) != 0


def test_the_commands_statuses():
    status, output, errors = check(shlex.join([sys.executable, "-m", "tempter"]))
    assert (status, errors) == (0, "")
    assert output.startswith("No counterexample found")
    wrong = [sys.executable, str(ROOT / "tests" / "programs.py"), "start"]
    assert check(shlex.join(wrong), "--seed", "3") == (1, f"{tempter.counterexample(wrong, seed=3)}\n", "")
    status, output, errors = check("./absent")
    assert (status, output) == (2, "")
    assert errors.startswith("tempter: ./absent: cannot be started")
    assert "python3 mine.py" in check(shlex.quote(str(ROOT / "README.md")))[2]
    for arguments in [""], ["'"], ["a", "file"], ["a", "--path"], ["a", "--count"], ["a", "--timeout=0"]:
        assert check(*arguments)[:2] == (2, "")


def test_importing_the_package_loads_neither_runner():
    code = "import sys, tempter._command; print([name for name in sys.modules if '._run_' in name])"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"[]"
