import contextlib
import io
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from subprocess import PIPE

import pytest

import tempter
from mazes import ROOT, SAMPLE, slow_case

COMMAND = [sys.executable, "-m", "tempter"]
ROWS, T = slow_case()
SLOW = "\n".join([f"1 2 1\nSD\n{len(ROWS)} {len(ROWS[0])} {T}", *ROWS, ""])


def run(*arguments, text=SAMPLE):
    done = subprocess.run([*COMMAND, *arguments], input=text, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stdout, done.stderr


@contextlib.contextmanager
def started():
    with subprocess.Popen(COMMAND, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()  # after a failure it may be deep in a search


def test_the_sample_from_standard_input_and_from_files():
    sample = ROOT / "docs" / "sample.txt"
    assert run() == (0, "NO\nYES\n", "")
    assert run(sample, "-", sample, text="1 2 1 SD") == (0, "NO\nYES\nYES\nNO\nYES\n", "")
    assert subprocess.check_output([Path(sysconfig.get_path("scripts"), "tempter"), sample]) == b"NO\nYES\n"


def test_the_reports():
    text = "1 3 2\nS.D\n1 3 2\nSXD\n2 2 3\nSD\n..\n"
    assert run("--path", text=text)[1] == "YES RR\nNO\nYES DRU\n"
    assert run("--times", text=text)[1] == "2\n\n1 3\n"
    assert run("--count", text=text)[1] == "1\n0\n1\n"
    lines = run("--explain", "--path", text=text)[1].splitlines()
    assert [line.split(" - ")[0] for line in lines] == ["YES RR", "NO unreachable", "YES DRU"]
    assert run("--explain")[1].startswith("NO too_soon - The shortest path from S to D takes 7 steps")


def test_help_and_version():
    assert "--timeout" in run("--help")[1]
    assert run("--version")[1] == f"tempter {tempter.__version__}\n"


@pytest.mark.parametrize(
    "options", ["--timeout=-1", "--timeout=nan", "--memory-limit=1X", "--path --times", "--threads=0"]
)
def test_bad_options(options):
    status, output, errors = run(*options.split())
    assert (status, output) == (2, "")
    assert "tempter: error: argument" in errors


def test_bad_input_keeps_earlier_answers():
    assert run(text="1 2 1\nSD\n1 2 1\nS.\n") == (2, "YES\n", "tempter: line 3: the maze has no door D\n")


def test_the_answers_are_not_added_to_their_own_cases(tmp_path):
    (path := tmp_path / "cases").write_text(SAMPLE)
    with open(path, "a") as output:
        done = subprocess.run([*COMMAND, path], stdout=output, stderr=PIPE, timeout=60)
    assert (done.returncode, path.read_text()) == (2, SAMPLE)
    assert b"the input is also the output" in done.stderr


def test_a_file_name_stays_text():
    cause = "Invalid argument" if sys.platform == "win32" else "No such file or directory"
    assert run("no\x1b[2Jfile") == (2, "", f"tempter: 'no\\x1b[2Jfile': {cause}\n")


@pytest.mark.parametrize("option", ["--no\x1b[2J", "--timeout=\x1b[2J", "--memory-limit=\x1b[2J", "--t=\x1b"])
def test_a_bad_option_stays_text(option):
    status, _, errors = run(option)
    assert status == 2
    assert "\x1b" not in errors


def test_a_timeout_is_not_a_no():
    status, output, errors = run("--timeout", "0.1", "--memory-limit", "200M", "--threads", "2", text=SLOW)
    assert (status, output) == (3, "YES\n")
    assert errors.startswith("tempter: line 3: the search timed out")


def test_each_typed_case_is_answered_at_once():
    with started() as process:
        for case, answer in ("2 2 2\nS.\n.D\n", "YES\n"), ("1 2 2 S D\r\n", "NO\n"):
            process.stdin.write(case)
            process.stdin.flush()
            assert process.stdout.readline() == answer
        process.stdin.write("0 0 0\n")
        process.stdin.flush()
        assert process.wait(60) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C would reach the whole console, and pytest too")
def test_ctrl_c_kills_it_quietly_so_that_a_shell_stops_too():
    with started() as process:
        process.stdin.write(SLOW)
        process.stdin.flush()
        assert process.stdout.readline() == "YES\n"
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60), process.returncode) == (("", ""), -signal.SIGINT)


def test_ctrl_c_from_within_ends_it_quietly_on_every_system():
    code = """import signal, threading, tempter._command
threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
tempter._command.main()"""
    done = subprocess.run(
        [sys.executable, "-c", code], input=SLOW, capture_output=True, text=True, timeout=60
    )
    status_control_c_exit = 0xC000013A
    assert done.returncode == (status_control_c_exit if sys.platform == "win32" else -signal.SIGINT)
    assert done.stderr == ""


def test_a_closed_pipe_ends_it_quietly():
    with started() as process:
        process.stdout.close()
        process.stdin.write(SAMPLE)
        process.stdin.close()
        assert process.stderr.read() == ""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_forty_megabyte_line_is_read_within_the_judges_memory():
    with started() as process:
        for _ in range(40):
            process.stdin.write(("1 2 1 SD" + " " * 10_000) * 100)
        process.stdin.write("\n")
        process.stdin.flush()
        assert process.stdout.read(4 * 4000) == "YES\n" * 4000
        peak_kilobytes = Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]
        assert int(peak_kilobytes) < 32_768


def test_generate_prints_a_judge_file():
    status, text, _ = run("--generate", "30", "--seed", "4")
    assert (status, list(tempter.read_cases(io.StringIO(text)))) == (0, tempter.make_cases(30, seed=4))
    assert len(run(text=text)[1].split()) == 30
    for options in "--generate=-1", "--seed=1", "--generate=1 file", "--generate=1 --count":
        assert run(*options.split())[:2] == (2, "")
