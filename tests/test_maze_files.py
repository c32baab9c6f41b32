"""The command on a file that holds one maze."""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from PIL import Image

import tempter
from drawings import drawn, painted, typed
from mazes import SAMPLE_YES, slow_case

PLAN = drawn(Random(1), 4, 5, 1, is_connected=True)
ENDS = "--start 0,0 --door 2,3"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "level.txt").write_text("\n".join(SAMPLE_YES), "utf-16")
    (tmp_path / "lines.txt").write_text(typed(PLAN))
    (tmp_path / "level.map").write_text("type octile\nheight 3\nwidth 4\nmap\n..@.\n..@.\n....\n")
    painted(PLAN).save("lines.png")
    (tmp_path / "cut.png").write_bytes(Path("lines.png").read_bytes()[:-30])
    (tmp_path / "head.png").write_bytes(Path("lines.png").read_bytes()[:20])
    (tmp_path / "spaces.txt").write_text("A # \n  # \n   B\n")
    (tmp_path / "excel.csv").write_text("sep=,\nS,.\n.,D\n")
    (tmp_path / "sheet.csv").write_text("S,,X,\n,,X,\n,,,D\n")
    Image.frombytes("L", (4, 3), bytes([9, 9, 0, 9, 9, 9, 5, 9, 9, 9, 9, 9])).save("level.png")


def run(arguments, text=b""):
    command = [sys.executable, "-m", "tempter", *shlex.split(arguments)]
    done = subprocess.run(command, input=text, capture_output=True, timeout=60)
    return done.returncode, done.stdout.decode(), done.stderr.decode().replace(os.linesep, "\n")


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("--grid level.txt", "YES"),
        ("--grid level.txt --steps 6", "NO"),
        ("--grid level.txt --steps 7 --path", "YES RDLDRRR"),
        ("--grid level.txt --count", "4"),
        ("--grid level.txt --start 2,0 --door 2,1 --times", "1 3 5"),
        ("--grid level.txt --longest", "YES 7"),
        ("--grid level.txt --longest --effort 0.5 --seed 3", "YES 7"),
        ("--grid level.txt --shortest", "YES 5"),
        ("--grid level.txt --shortest --count", "3"),
        ("--grid level.txt --longest --path", "YES RDLDRRR"),
        ("--grid level.txt --longest --count", "1"),
        ("--grid spaces.txt --walls '#' --floor ' ' --start A --door B --times", "5 7"),
        ("--grid spaces.txt --floor ' A' --start 0,0 --door B --times", "5 7"),
        ("--grid sheet.csv --floor '' --times", "5 7"),
        (f"--map level.map {ENDS} --times", "5 7"),
        (f"--image level.png {ENDS} --threshold 5 --times", "5 7"),
        ("--drawing lines.txt --path", f"YES {tempter.find_path(PLAN.maze, 'any').moves}"),
        ("--drawing lines.png --path", f"YES {tempter.find_path(PLAN.maze, 'any').moves}"),
    ],
)
def test_the_line_for_a_maze(arguments, line):
    assert run(arguments) == (0, line + "\n", "")


def test_an_effort_prints_the_length_with_its_bound():
    rows = slow_case()[0]
    path, grid = tempter.longest_path(rows, effort=0.01, seed=2), str(tempter.Maze(rows)).encode()
    length = f"{path.steps} of at most {path.at_most}"
    assert run("--grid --longest --effort 0.01 --seed 2", grid) == (0, f"YES {length}\n", "")
    assert run("--grid --longest --effort 0.01 --seed 2 --path", grid)[1] == f"YES {path.moves} - {length}\n"
    for arguments in "--longest --effort 0", "--longest --effort soon", "--steps 5 --effort 1":
        status, _, error = run(f"--grid level.txt {arguments}")
        assert (status, "argument --effort" in error) == (2, True)


def test_a_seed_picks_the_path():
    moves = tempter.find_path(["S" + "." * 9, *["." * 10] * 8, "." * 9 + "D"], 40, seed=5).moves
    grid = b"..........\n" * 10
    assert run("--grid --start 0,0 --door 9,9 --steps 40 --seed 5 --path", grid)[1] == f"YES {moves}\n"


def test_a_timeout_still_draws_the_best_path():
    grid = str(tempter.Maze(slow_case()[0])).encode()
    status, line, error = run("--grid --longest --timeout 1 --picture best.svg", grid)
    assert (status, line, "the longest path has from" in error) == (3, "", True)
    assert "is possible" in Path("best.svg").read_text(encoding="utf-8")


def test_a_reason_and_standard_input():
    assert run("--grid --steps 3 --explain", b"S.\n.D")[1].startswith("NO parity - Colour the maze")
    assert run("--grid --longest --explain", b"S.\n.D")[1].endswith("None is longer.\n")
    assert run("--grid --longest", b"SXD") == (0, "NO\n", "")


@pytest.mark.parametrize("t", [6, 7])
def test_the_picture_is_the_verdicts(t, tmp_path):
    assert run(f"--grid level.txt --steps {t} --picture answer.svg")[0] == 0
    assert (tmp_path / "answer.svg").read_text("utf-8") == tempter.explain(SAMPLE_YES, t).to_svg()
    assert run(f"--grid level.txt --steps {t} --picture answer.png")[0] == 0
    with Image.open("answer.png") as image:
        assert image.format == "PNG"


@pytest.mark.parametrize("way", ["redirected", "piped", "linked"])
def test_the_picture_never_replaces_its_maze(way):
    maze = Path("lines.png").read_bytes()
    os.link("lines.png", "link.png")
    command = [sys.executable, "-m", "tempter", "--drawing", "--picture", "lines.png"]
    command += ["link.png"] if way == "linked" else []
    with open("lines.png", "rb") as file:
        source = {"stdin": file} if way == "redirected" else {"input": maze}
        done = subprocess.run(command, **source, capture_output=True, timeout=60)
    assert (done.returncode, Path("lines.png").read_bytes()) == (2, maze)
    assert b"write over the maze" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "text", "path"),
    [
        ("--grid", "###B#\n##  #\nA  ##\n", "RRURU"),
        ("--drawing", "#####\n#S  #\n### #\n#E  #\n#####\n", "RRDDLL"),
        ("--grid", "%%%%%\n%. P%\n%%%%%\n", "LL"),
        ("--grid", "#####\r\n#E.S#\r\n#####\r\n", "LL"),
        ("--grid", "2 0 1\n1 0 3\n", "RDR"),
        ("--grid --walls 0", "2,1,0\n0,1,3\n", "RDR"),
        ("--grid", "S-_#\n##-G\n", "RRDR"),
        ("--grid --start 0,1 --door 2,2", "# ##\n#  #\n## #\n", "DRD"),
    ],
)
def test_the_line_in_an_error_solves_the_maze(arguments, text, path):
    status, _, errors = run(f"{arguments} --path", text.encode())
    line = errors.splitlines()[-1]
    assert (status, line.split()[:2]) == (2, ["tempter", "--grid"])
    assert run(line.removeprefix("tempter"), text.encode())[1] == f"YES {path}\n"


def test_ends_that_are_not_marked_are_asked_for():
    assert run("--grid", b"# ##\n#  #\n## #\n")[2].rstrip().endswith(" --start ROW,COL --door ROW,COL")


@pytest.mark.parametrize("text", [b"S . .\n. D", b"  S..\n  .D", b"S.S\n..D", b"Maze\nS.\n.D", b"S\x1bD"])
def test_no_line_is_offered_where_the_characters_are_not_at_fault(text):
    status, _, errors = run("--grid", text)
    assert (status, len(errors.splitlines())) == (2, 1)


def test_a_timeout_tells_what_is_known_of_the_longest_path():
    status, output, errors = run("--grid --longest --timeout 0.2", "\n".join(slow_case()[0]).encode())
    assert (status, output) == (3, "")
    assert "so try --steps" in errors


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("level.txt", "give --grid"),
        ("lines.txt", "give --drawing"),
        ("level.map", "give --map"),
        ("lines.png", "give --drawing if"),
        ("--grid lines.txt", "give --drawing"),
        ("--grid lines.png", "give --drawing if"),
        ("--grid level.map", "give --map"),
        ("--drawing level.txt", "give --grid"),
        (f"--map level.txt {ENDS}", "give --grid"),
        ("--grid level.txt --start 0,0 --door 0,0", "give --door start\n"),
        (f"--image level.txt {ENDS}", "not an image"),
        (f"--image level.png {ENDS}", "give --threshold,"),
        ("--map level.map", "needs --start"),
        ("--grid level.txt --start 0,2", "on a wall"),
        ("--grid level.txt --start 0,", "not a row and a column"),
        ("--drawing lines.txt --start A", "only allowed with argument --grid"),
        ("--drawing lines.txt --walls A", "only allowed with argument --grid"),
        ("spaces.txt", "give --grid"),
        ("excel.csv", "give --grid\n"),
        ("--drawing excel.csv", "give --grid\n"),
        ("--grid excel.csv", 'line 1: "sep=," looks like Excel'),
        ("--grid sheet.csv", "with --floor ''"),
        ("--drawing cut.png", "damaged"),
        ("--drawing head.png", "damaged"),
        (f"--image cut.png {ENDS}", "damaged"),
        ("--grid level.txt --steps 5 --longest", "not allowed"),
        ("--grid level.txt --picture a.jpg", "must end in .svg or .png"),
        ("--drawing lines.png --picture ./lines.png", "write over the maze"),
        ("--grid level.txt level.txt --picture a.svg", "one maze"),
        ("--grid absent.txt", "No such file"),
        ("level.txt --steps 0", "only allowed with --grid"),
    ],
)
def test_an_error_says_what_to_type(arguments, advice):
    status, output, errors = run(arguments)
    assert (status, output) == (2, "")
    assert advice in errors
