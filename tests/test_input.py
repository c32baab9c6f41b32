import contextlib
import io
import sys

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from PIL import Image

import tempter
from mazes import SAMPLE, SAMPLE_NO, SAMPLE_YES
from tempter import Maze, MazeError

CASES = [(Maze(SAMPLE_NO), 5), (Maze(SAMPLE_YES), 5)]
TEXT = "\n".join(SAMPLE_YES)


def each_line(change):
    return lambda text: "\n".join(map(change, text.splitlines()))


def between_cells(separator):
    return each_line(lambda line: separator.join(line.replace(" ", "")))


def full_width(text):
    return "".join({" ": "\u3000", "\n": "\n"}.get(c, chr(ord(c) + 0xFEE0)) for c in text)


DISGUISES = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "indented": lambda text: text.replace("\n", "\n    "),
    "trailing space": each_line(lambda line: line + " \t"),
    "lower case": lambda text: text.lower().replace("x", "#"),
    "spaces": between_cells(" "),
    "no-break spaces": between_cells("\xa0"),
    "commas": between_cells(", "),
    "tabs": between_cells("\t"),
    "bars": between_cells("|"),
    "semicolons": between_cells(";"),
    "ellipsis": lambda text: text.replace("...", "…"),
    "full width": full_width,
    "markdown quote": each_line("> {}".format),
    "quote marks": each_line("“{}”,".format),
    "code fence": "```text\n{}\n```\n".format,
    "dos end": lambda text: text + "\x1a",
}


def read(content):
    return list(tempter.read_cases(io.StringIO(content) if isinstance(content, str) else io.BytesIO(content)))


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_disguised_grid_or_file_reads_as_the_clean_one(disguise):
    assert Maze(DISGUISES[disguise](TEXT)) == Maze(TEXT)
    assert read(DISGUISES[disguise](SAMPLE).encode()) == CASES
    assert read(DISGUISES[disguise](SAMPLE.removesuffix("\n0 0 0\n"))) == CASES


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE.replace("\n", " "),
        SAMPLE.replace("\n", ""),
        SAMPLE.replace("..XD", "..\nXD"),
        SAMPLE.replace("4 4 5", "4\n4\n5"),
        "## Sample Input 1\n---\n" + SAMPLE + "Sample Output\nNO\nYES\n",
        "Input: " + SAMPLE.replace("3 4 5", "Case #2:\n3 4 5").replace("0 0 0", "Sample Output\nNO\nYES"),
        "样例输入\n" + SAMPLE,
        "N,M,T\n" + SAMPLE,
        "Test-1, saved 2024-01-05\n" + SAMPLE,
    ],
)
def test_layouts_and_headings(text):
    assert read(text) == CASES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding(encoding, tmp_path):
    file = tmp_path / "cases.txt"
    file.write_text("\ufeff样例输入\n" + SAMPLE.replace("...", "…").replace("X", "×"), encoding=encoding)
    assert list(tempter.read_cases(file)) == list(tempter.read_cases(str(file))) == CASES
    assert Maze(f"\ufeff{TEXT}".encode(encoding)) == Maze(TEXT)


@pytest.mark.parametrize(
    ("encoding", "heading"),
    [("gbk", "样例输入"), ("shift_jis", "入力例 1"), ("cp1251", "Пример"), ("cp1252", "Entrée")],
)
def test_a_heading_in_another_encoding_is_refused_until_that_is_named(encoding, heading):
    content = f"{heading}\n{SAMPLE}".replace("3 4 5", f"{heading}\n3 4 5").encode(encoding)
    with pytest.raises(MazeError, match=r"line 1: .*save it as UTF-8"):
        read(content)
    assert list(tempter.read_cases(io.TextIOWrapper(io.BytesIO(content), encoding))) == CASES


@pytest.mark.parametrize("encoding", ["big5", "gbk", "shift_jis", "euc_kr", "iso2022_jp"])
@pytest.mark.parametrize("line_end", ["\n", "\n\n", "\u3000"])
def test_a_full_width_case_never_passes_for_a_heading(encoding, line_end):
    for maze, t in tempter.make_cases(50, seed=1):
        case = full_width("{} {} {}\n{}".format(*maze.shape, t, maze)).replace("\n", line_end)
        with pytest.raises(MazeError, match=r"line 3: .*save it as UTF-8"):
            read(f"1 2 1\nSD\n{case}\n1 2 1\nSD\n".encode(encoding))


@pytest.mark.parametrize(
    "reader", [Maze, Maze.from_text, lambda text: Maze.from_text(text, floor=[".", "-1"])]
)
@pytest.mark.parametrize(
    ("line", "cause"),
    [("Level 12", "a title"), ("# My maze,,", "a title"), ("迷宫", "a title"), ("sep=,", "Excel's note")],
)
def test_a_line_above_a_grid_is_named(reader, line, cause):
    with pytest.raises(MazeError, match=f'line 2: "{line}" looks like {cause}'):
        reader(f"\n{line}\nS,.,X\n.,.,D")


@pytest.mark.parametrize("grid", ["WGW\nSGD\nWGW", "SO.\n..D", "SWW\n..D", "S.Note\n.D"])
def test_a_row_of_other_letters_is_no_title(grid):
    with pytest.raises(MazeError, match="line 1: unknown character"):
        Maze(grid)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", SAMPLE.replace("X", "×")),
        ("cp1252", SAMPLE.replace(" ", "\xa0")),
        ("gbk", SAMPLE.replace(".", "。")),
        ("gbk", "输入\n" + full_width(SAMPLE)),
        ("gbk", "1 2 1\nSD\n" + full_width("2 2 1\nSD\n..")),
        ("utf-16-le", SAMPLE),
        ("utf-16-be", "样例输入\n" + SAMPLE),
        ("utf-16-le", "样例输入\n" + SAMPLE),
        ("utf-32", SAMPLE),
    ],
)
def test_a_maze_in_another_encoding_is_refused_until_that_is_named(encoding, text):
    with pytest.raises(MazeError, match=r"line \d+: .*save it as UTF-8"):
        read(text.encode(encoding))
    assert list(tempter.read_cases(io.TextIOWrapper(io.BytesIO(text.encode(encoding)), encoding))) == read(
        text
    )


@pytest.mark.parametrize("reader", [Maze, Maze.from_text, Maze.from_drawing])
def test_every_reader_asks_for_utf_8(reader):
    with pytest.raises(MazeError, match=r"line 2: .*save it as UTF-8"):
        reader("S.\n×D".encode("cp1252"))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_a_lost_byte_never_loses_a_case_silently(encoding):
    whole = SAMPLE.encode(encoding)
    for lost in range(len(whole)):
        with contextlib.suppress(MazeError):
            assert read(whole[:lost] + whole[lost + 1 :]) == CASES, lost


def test_t_is_read_exactly_and_zero_is_not_the_end():
    assert [t for _, t in read(f"1 2 0\nSD\n1 2 {10**40 + 1}\nSD")] == [0, 10**40 + 1]
    assert read("") == []


def test_a_string_of_several_lines_is_the_text_itself():
    assert list(tempter.read_cases("1 2 1\r\nSD\r\n0 0 0")) == [(tempter.Maze("SD"), 1)]
    with pytest.raises(tempter.MazeError, match="line 3"):
        list(tempter.read_cases("1 2 1\nSD\n1 2 1\nS."))


def test_a_missing_file_is_reported_at_once(tmp_path):
    with pytest.raises(FileNotFoundError):
        tempter.read_cases(tmp_path / "absent")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 3 1\nS.\n..D\n", "line 4: this row has 2 cells, but the header on line 3 gives 3"),
        ("2 3 1\nS..\n..D.\n", "line 5: this row has 4 cells"),
        ("2 3 1\nS . .\n. . D .\n", "line 5: this row has 4 cells"),
        ("2 3 1\nS.....\n..D\n", "line 5: more rows"),
        ("2 3 1\nS..\n…D\n", "line 5: .*ellipsis"),
        ("3 2 1\nS..\n..D\n", "line 4: .*swapped"),
        ("2 4 1\nS.\n..\n..\n.D\n", "line 3: .*swapped"),
        ("4 2 1\nS . . .\n. . . D\n", "line 3: .*swapped"),
        ("2 4 1 S. .. .. .D\n", "line 3: .*swapped"),
        ("2 3 1\nS X\nX D\n0 0 0", "line 4: .*spaces are not floor"),
        ("3 3 1\nS..\n..D\n0 0 0", "line 3: the header gives 3 rows of 3, but the maze ends after 2"),
        ("2 2 1\nS.\nSD\n", r"line 5: a second start S at \(row, col\) = \(1, 0\)"),
        ("2 2 1\nS.\n..\n", "line 3: the maze has no door D"),
        ("2 2 1\nS\x1b\n.D\n", r"line 4: unknown character '\\u\{1b\}'"),
        ("2 2 -1\nS.\n.D\n", "line 3: .*negative"),
        ("-2 2 1\nS.\n.D\n", "line 3: .*negative"),
        ("2 2\nS.\n.D\n", "line 4: found 'S' in the header"),
        ("2 2", "line 3: the input ends inside a header"),
        ("0 2 1\n", "line 3: .*no rows"),
        ("4097 4096 1\nSD", "line 3: .*too large"),
        ("..\n", "line 3: more rows"),
        (".O\n", "line 3: more rows"),
        ("O\n", "line 3: more rows"),
        ("Case 2: -1 2 1 SD\n", "line 3: .*negative"),
    ],
)
def test_a_bad_case_is_named_after_the_good_one(text, message):
    cases = tempter.read_cases(io.StringIO("1 2 1\nSD\n" + text))
    assert next(cases) == (Maze("SD"), 1)
    with pytest.raises(MazeError, match=message):
        next(cases)


@pytest.mark.parametrize(
    "text",
    [
        "Dear reader,\nhello\n",
        "+  +--+\n|     |\n+--+  +\n",
        "┌─┐\n└─┘\n",
        "@@@\n@ @\n",
        "[]\n",
        "0,0,0\n0,1,0\n",
        "0 0 0 1\n",
    ],
)
def test_text_without_a_case_is_not_an_empty_file(text):
    with pytest.raises(MazeError, match=r"line 1: .*(no|any) case"):
        read(text)
    assert read(" \n\n") == read("Input\n0 0 0\n\n") == []


@pytest.mark.parametrize(
    "grid",
    [
        tuple(SAMPLE_YES),
        [row + "\n" for row in SAMPLE_YES],
        [list(row) for row in SAMPLE_YES],
        np.array(SAMPLE_YES),
        np.array([list(row) for row in SAMPLE_YES]),
        np.array([list(row) for row in SAMPLE_YES], dtype="S1"),
        TEXT.encode(),
    ],
)
def test_the_forms_of_a_grid(grid):
    assert Maze(grid) == Maze(TEXT)


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ("", "empty"),
        ([], "empty"),
        ("S..\n.D", "line 2: ragged rows: row 1 has 2 cells, but row 0 has 3"),
        ("SDD", r"second door D at \(row, col\) = \(0, 2\)"),
        ("S?D", r"unknown character '\?' at \(row, col\) = \(0, 1\)"),
        ("S\ud800D", "not text"),
        ("S D", "spaces are not floor"),
        ("S X\nX D", "spaces are not floor"),
        ("S. .\n.. D", "spaces are not floor"),
        (" S.\n.D ", "spaces are not floor"),
        ("XXXX\nXS X\nX DX", "spaces are not floor"),
        (["S.", "  ", ".D"], "spaces are not floor"),
        ([["S", " ", "D"]], "spaces are not floor"),
        ("S|D\n. .", "bar .* barriers="),
        ("S|..\n..D", "bar .* barriers="),
        (np.ma.masked_equal([list("S?D")], "?"), "masked"),
        ("S,,.\n.,,D", "blank"),
        ("S,X,X\n,,\nX,X,D", "row 1 has a blank field"),
        ("S\tX\t\nX\tD\t", "row 0 has a blank field"),
        (";S;.\n.;D", "begins with a blank field"),
        ("|S| |.|\n|.| |D|", "row 0 has a blank field"),
        ([["S", "..", "D"]], "more than one character"),
        (SAMPLE, "read_cases"),
        (np.zeros((3, 3)), "Maze.from_array"),
        ([[True, False]], "Maze.from_array"),
        pytest.param("S" + "." * 2**24 + "D", "too large", id="too large"),
    ],
)
def test_a_bad_grid_is_named(grid, message):
    with pytest.raises(MazeError, match=message):
        tempter.solve(grid, 1)


@pytest.mark.parametrize("grid", [None, 5, {"SD"}])
def test_what_is_no_grid_at_all(grid):
    with pytest.raises(TypeError, match="grid must be"):
        Maze(grid)


WALLS = np.array([[letter == "X" for letter in row] for row in SAMPLE_YES])
ENDS = {"start": (0, 0), "door": np.array([2, 3])}


@pytest.mark.parametrize(
    "walls",
    [
        WALLS,
        WALLS * 255,
        WALLS * 1.0,
        WALLS.tolist(),
        np.asfortranarray(WALLS),
        np.ma.masked_array(WALLS),
        memoryview(WALLS),
        memoryview(WALLS.tobytes()).cast("B", WALLS.shape),
        *(Image.fromarray(WALLS).convert(mode) for mode in ("1", "L", "P", "RGB", "RGBA", "I", "F")),
    ],
)
def test_from_array(walls):
    assert Maze.from_array(walls=walls, **ENDS) == Maze.from_array(floor=~WALLS, **ENDS) == Maze(TEXT)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"floor": WALLS}, TypeError, "exactly one"),
        ({"walls": None}, TypeError, "exactly one"),
        ({"start": (0, 2)}, MazeError, r"on a wall.*\(row, col\)"),
        ({"start": (0, 2)}, MazeError, r"not \(x, y\)"),
        ({"walls": np.eye(4), "start": (1, 1)}, MazeError, r"on a wall; a position is \(row, col\) from 0$"),
        ({"walls": np.ma.masked_array(WALLS, WALLS)}, MazeError, r"\(0, 2\) is masked"),
        ({"walls": scipy.sparse.csr_matrix(WALLS)}, MazeError, "sparse"),
        ({"walls": scipy.sparse.coo_array(WALLS)}, MazeError, "sparse"),
        ({"walls": Image.new("RGBA", (4, 3))}, MazeError, "transparent"),
        ({"door": (3, 2)}, MazeError, r"outside the 3 x 4 grid.*\(row, col\)"),
        ({"door": (-1, -1)}, MazeError, "outside"),
        ({"door": (0, 0)}, MazeError, "both"),
        ({"door": (0.5, 1)}, TypeError, "pair of integers"),
        ({"walls": [0, 0]}, MazeError, "two dimensions"),
        ({"walls": np.zeros((3, 4, 3))}, MazeError, "two dimensions"),
        ({"walls": ["00", "00"]}, MazeError, "not a number"),
        ({"walls": [[0, float("nan")]]}, MazeError, "not a number"),
        ({"walls": [[0, 0], [0]]}, MazeError, "ragged"),
    ],
)
def test_a_bad_array_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        Maze.from_array(**{"walls": WALLS, **ENDS, **arguments})


class Table:
    """As a pyarrow table or a polars frame is where numpy is missing."""

    def __array__(self):
        raise ModuleNotFoundError("No module named 'numpy'")

    def __iter__(self):
        return iter(WALLS.T)


@pytest.mark.parametrize(
    "read",
    [
        Maze,
        Maze.from_text,
        Maze.from_drawing,
        lambda table: Maze.from_array(walls=table, **ENDS),
        lambda table: tempter.best_path(TEXT, 5, scores=table),
    ],
)
def test_a_table_is_never_read_by_its_columns(read):
    with pytest.raises(ImportError, match="a Table needs numpy"):
        read(Table())


def test_a_frame_gives_its_rows_without_numpy(monkeypatch):
    frame = Table()
    frame.iter_rows = WALLS.tolist
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert Maze.from_array(walls=frame, start=(0, 0), door=(2, 3)) == Maze(TEXT)


def test_rows_are_taken_from_a_list_where_numpy_fails_and_never_from_labels():
    tensor = Table()
    tensor.tolist = WALLS.tolist
    frame = pd.DataFrame(WALLS, columns=["filled", "b", "c", "d"])
    assert Maze.from_array(walls=tensor, **ENDS) == Maze.from_array(walls=frame, **ENDS) == Maze(TEXT)


MAP = "type octile\nheight 3\nwidth 4\nmap\n.G@.\nSST.\n.E..\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_from_map(encoding, tmp_path):
    (tmp_path / "a.map").write_text(MAP, encoding=encoding, newline="\r\n")
    assert Maze.from_map(tmp_path / "a.map", **ENDS) == Maze(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("height 3", "height three", "line 2: a .map file begins"),
        ("height 3", "height 4", "line 7: the map ends after 3 rows"),
        ("height 3", "height 2", "line 7: more rows"),
        (".E..\n", ".E..\n1 2 3 4\n", "line 8: more rows"),
        ("octile\nheight 3\nwidth 4\nmap\n.", "octile-corner\nheight 3\nwidth 4\nmap\n1", "line 1: .*type"),
        ("SST.", "SST", "line 6: this row has 3 tiles"),
        ("SST.", "SS?.", "line 6: unknown tile"),
    ],
)
def test_a_bad_map_is_named(old, new, message):
    with pytest.raises(MazeError, match=message):
        Maze.from_map(io.StringIO(MAP.replace(old, new)), **ENDS)
