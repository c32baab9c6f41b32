"""Every way of writing to a path, and what a failure leaves there."""

import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import tempter

MAZE = tempter.Maze("S.\n.D")
SVG = MAZE.to_svg().encode()
CASES = "tempter.write_cases([('SD', 1)] * 99, {!r})"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, modes, devices or limits")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def python(code, **streams):
    command = [sys.executable, "-B", "-c", f"import sys, tempter, tempter._command\n{code}"]
    return subprocess.run(command, input=b"SD", stderr=subprocess.PIPE, timeout=60, **streams)


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@posix_only
@pytest.mark.parametrize(
    ("name", "old", "link", "code"),
    [
        ("a.svg", b"old", None, "tempter.Maze('SD').save('a.svg')"),
        ("a.png", None, None, "tempter.find_path('SD', 1).save('a.png')"),
        ("a.html", b"old", os.symlink, "tempter.trace('SD', 1).save('a.html')"),
        ("a.svg", b"old", None, "sys.argv[1:] = '--grid', '--picture=a.svg'; tempter._command.main()"),
        ("a", b"", None, CASES.format("a")),
        ("a", b"old", os.link, CASES.format("a")),
        ("a", b"old" * 99, os.link, CASES.format(b"a")),
    ],
)
def test_a_full_disk_leaves_what_was_there(name, old, link, code):
    if old is not None:
        Path("other" if link else name).write_bytes(old)
    if link:
        link("other", name)
    before = files()
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    last_line = python(f"{limit}\n{code}", stdout=subprocess.PIPE).stderr.decode().splitlines()[-1]
    assert os.strerror(errno.EFBIG) in last_line
    assert f"'{name}'" in last_line or f" {name}: " in last_line
    assert files() == before


def test_a_longer_file_is_replaced_and_no_draft_stays():
    Path("a.svg").write_bytes(SVG * 2)
    MAZE.save("a.svg")
    assert files() == {"a.svg": SVG}


@posix_only
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_links_and_permissions_stay(link):
    Path("old").write_bytes(SVG * 2)
    os.chmod("old", 0o640)
    link("old", "a.svg")
    MAZE.save("a.svg")
    assert files() == {"a.svg": SVG, "old": SVG}
    assert os.stat("old").st_mode & 0o777 == 0o640


def test_a_file_that_cannot_be_replaced_is_written_in_place(monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "in use")

    Path("a.svg").write_bytes(b"old")
    monkeypatch.setattr(os, "replace", refuse)
    MAZE.save("a.svg")
    assert files() == {"a.svg": SVG}


@posix_only
def test_a_temporary_file_that_is_held_open_gets_the_picture():
    with tempfile.NamedTemporaryFile(suffix=".svg") as file:
        MAZE.save(file.name)
        assert file.read() == SVG


@posix_only
def test_standard_output_is_added_to():
    text, code = b"1 2 1\nSD\n" * 99 + b"0 0 0\n", CASES.format("/dev/stdout")
    assert python(code, stdout=subprocess.PIPE).stdout == text
    Path("log").write_bytes(b"old\n")
    with open("log", "ab") as log:
        python(code, stdout=log)
    assert files() == {"log": b"old\n" + text}


def test_a_device_is_written_to_and_a_missing_folder_is_named():
    MAZE.save(os.devnull)
    assert not os.path.isfile(os.devnull)
    with pytest.raises(FileNotFoundError, match=r"absent/a\.svg"):
        MAZE.save("absent/a.svg")


def test_no_answer_goes_into_a_later_input():
    for name in "a", "b":
        Path(name).write_bytes(b"1 2 1\nSD\n")
    before = files()
    with open("b", "ab") as output:
        run = python("sys.argv[1:] = 'a', 'b'; sys.exit(tempter._command.main())", stdout=output)
    assert (run.returncode, files()) == (2, before)
    assert b"b: the input is also the output" in run.stderr


@pytest.mark.parametrize("text", ["3 4\n####\n#AB#\n#..#\n", "A,B,C\nS,.,X\n.,.,D\n"])
def test_a_line_above_a_maze_is_not_offered_as_floor(text):
    Path("a").write_text(text)
    error = python("sys.argv[1:] = '--grid', 'a'; tempter._command.main()").stderr
    assert b"line 1: unknown character" in error
    assert b"type:" not in error
