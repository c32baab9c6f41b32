"""Mazes that are drawn as lines between cells."""

import textwrap
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from drawings import as_jpeg, drawn, painted, resized, typed, underscored
from tempter import Maze, MazeError, find_path

SMALL = """
+  +--+--+--+
|     |     |
+--+  +  +  +
|        |  |
+  +--+  +  +
|           |
+--+--+--+  +
"""
CLOSED = SMALL.replace("+  +--+--+--+", "+--+--+--+--+").replace("+--+--+--+  +", "+--+--+--+--+")
PLAN = drawn(Random(1), 6, 8)
BOX = {"post": None, "level": "─", "upright": "│"}


def plans(seed, count):
    rng = Random(seed)
    return ((rng, drawn(rng, rng.randint(4, 12), rng.randint(4, 12))) for _ in range(count))


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"width": 1},
        {"width": 3, "post": "o"},
        {"width": 5, "height": 2, "post": "*", "level": "="},
        {"width": 3, "post": "."},
        {"width": 3, **BOX},
        {"width": 1, "height": 0, **BOX},
        {"width": 0, "height": 0, **BOX},
        {"width": 2, "post": "╬", "level": "═", "upright": "║"},
    ],
)
def test_text_in_each_style(style):
    for _, plan in plans(1, 30):
        assert Maze.from_drawing(typed(plan, **style)) == plan.maze


def test_small_drawings_with_lines_that_end_in_the_open():
    for seed in range(100):
        plan = drawn(Random(seed), 3, 3, 0.6)
        assert Maze.from_drawing(typed(plan, width=3, **BOX)) == plan.maze


def test_underscores():
    for _, plan in plans(2, 30):
        assert Maze.from_drawing(underscored(plan)) == plan.maze


@pytest.mark.parametrize(
    "dress",
    [
        str.splitlines,
        lambda text: [list(line) for line in text.splitlines()],
        lambda text: textwrap.indent(text, "    "),
        lambda text: textwrap.indent(text, "\t"),
        lambda text: text.replace("\n", "  \r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"```text{text}```\n",
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
    ],
)
def test_text_however_it_was_saved(dress):
    maze = Maze.from_drawing(dress(SMALL))
    barriers = [((0, 1), (0, 2)), ((0, 0), (1, 0)), ((1, 2), (1, 3)), ((1, 1), (2, 1))]
    assert maze == Maze(["S...", "....", "...D"], barriers=barriers)


def test_keywords_come_before_letters_and_letters_before_gaps():
    def ends(text, **keywords):
        maze = Maze.from_drawing(text, **keywords)
        return maze.start, maze.door

    assert ends(SMALL.replace("|     |     |", "|G  S |G    |")) == ((0, 1), ((0, 0), (0, 2)))
    assert ends(SMALL.replace("|           |", "|          S|")) == ((2, 3), (0, 0))
    assert ends(SMALL.replace("+  +--+--+--+", "+ G+--+--+--+")) == ((2, 3), (0, 0))
    assert ends(SMALL.replace("+  +--+--+--+", "+ ^+--+--+--+")) == ((2, 3), (0, 0))
    assert ends(SMALL.replace("|     |     |", "|E  S |     |")) == ((0, 1), (0, 0))
    for text in SMALL, SMALL.replace("+  +--+--+--+", "+ E+--+--+--+"):
        assert ends(text, start=(0, 0)) == ((0, 0), (2, 3))
        assert ends(text, start=(2, 3)) == ends(text, door=(0, 0)) == ((2, 3), (0, 0))
    assert ends(SMALL, start=(1, 1)) == ((1, 1), (2, 3))
    assert ends(CLOSED, start=(1, 1), door="start") == ((1, 1), "start")


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("+---+---+   +\n| Sooooo|   |\n+---+ o +   +\n|     ooooE |\n+   +---+---+", "S..\n..D"),
        ("+--+--+  +\n|Sv|>>>v |\n+ v+^ +v +\n| >>^ |vD|\n+  +--+--+", "S..\n..D"),
        ("+     +-----+\n| Exit      |\n+-----+     +\n|      START|\n+-----+     +", "D.\n.S"),
        ("+   +---+\n| ●●●●● |\n+---+ ● +\n|     ● |\n+---+   +", "S.\n.D"),
        ("  *\n+ * +---+\n| * * * |\n+---+ * +\n|     * |\n+---+ * +\n      *", "S.\n.D"),
        ("+   +---+\n|       |\n+---+   +\n|       |\n+---+   +\n      ^", "D.\n.S"),
        ("+---+   +\n|   | S |\n+   + * +\n|     E |\n+---+   +", ".S\n.D"),
    ],
)
def test_the_ends_among_other_marks(text, grid):
    assert str(Maze.from_drawing(text)) == grid


def test_barriers_that_are_given_add_to_those_drawn():
    maze = Maze.from_drawing(SMALL, barriers=[((0, 0), (0, 1))], via=[(1, 1)])
    assert set(maze.barriers) == {((0, 0), (0, 1)), *Maze.from_drawing(SMALL).barriers}
    assert maze.via == ((1, 1),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLOSED, "start and door: its outer wall has no gap; give start= and door="),
        (
            SMALL.replace("|        |  |", "         |  |"),
            r"3 gaps, at \(row, col\) = \(0, 0\), \(1, 0\), \(2, 3\)",
        ),
        (SMALL.replace("|     |     |", "|      |    |"), r"line 3: '\|' in column 8 is out of line"),
        (
            SMALL.replace("+  +--+  +  +", "+  +- +  +  +"),
            "line 6: ' ' .* in column 6 leaves a line only partly drawn",
        ),
        (
            SMALL.replace("+  +--+  +  +", "+  +~~+  +  +"),
            "line 6: '~' in column 5 is where a line or a gap should be",
        ),
        (SMALL.replace("|           |", "|   XX      |"), "line 7: 'X' in column 5 fills a cell"),
        (
            SMALL.replace("|     |     |", "|E    |     |"),
            r"E at .* \(0, 0\) may be an entrance or an exit.*start=",
        ),
        (SMALL.replace("|     |     |", "|a  b |c  d |"), r"D at .* \(0, 3\) may be only a label.*door="),
        (SMALL.replace("+--+  +  +  +", "+--+..+  +  +"), "line 4: '.' in column 5 is where a line or a gap"),
        ("┌───┐\n" + "│   │\n" * 5 + "└───┘", "too few lines"),
        (
            SMALL.replace("|     |     |", "|R  D |     |").replace("|        |  |", "|   R    |  |"),
            "or a move",
        ),
        (SMALL.replace("|     |     |", "|^  < |     |"), r"arrows lead to the first gap, at .* \(0, 0\)"),
        ("|  _|   |\n|_   _| |\n|_ _ _ _|", "line 1: .* draw the top wall"),
        ("│  ───┐\n│─  │ │\n├───  │\n│─  ─ │\n│  ───┘", "erase it"),
        (
            "+-----+-----+\n|           |\n|  +  +  +  |\n|           |\n+-----+  +  +\n"
            "|           |\n|        +  |\n|           |\n+-----+-----+",
            "erase it",
        ),
        ("Level 1" + SMALL, "line 1: 'L' in column 1 is outside the drawing"),
        ("+---+---+\n| |     |\n+---+---+", r"line 2: '\|' in column 3 meets no post"),
        ("S.X\n..D", "no lines round its cells"),
        ("# ###\n#   #\n### #", "use Maze or Maze.from_text"),
        ("maze.png", "give a pathlib.Path"),
    ],
)
def test_text_that_would_need_a_guess(text, message):
    with pytest.raises(MazeError, match=message):
        Maze.from_drawing(text)


@pytest.mark.parametrize("text", [SMALL, typed(PLAN, post="o"), typed(PLAN, **BOX), underscored(PLAN)])
def test_the_other_readers_point_here(text):
    for read in Maze, Maze.from_text, lambda text: Maze(text.splitlines()):
        with pytest.raises(MazeError, match=r"use Maze\.from_drawing$"):
            read(text)


def test_pictures_of_any_pitch_thickness_and_colour():
    for rng, plan in plans(3, 150):
        pitch = rng.randint(8, 40)
        thickness = rng.randint(1, pitch // 3)
        ink, ground = rng.choice([("black", "white"), ("navy", "ivory"), ("#666", "#ddd"), ("blue", "white")])
        marks = [(plan.maze.start, "green"), (plan.maze.door, rng.choice(["red", "black", "purple"]))]
        style = pitch, thickness, rng.choice([0, 3, 30]), ink, ground, rng.choice([0, 0, thickness]), marks
        image = painted(plan, *style)
        if pitch >= 14 and rng.random() < 0.6:
            style += (scale := rng.uniform(0.7, 2.5), method := rng.choice(list(Image.Resampling)[:4]))
            image = resized(image, max(scale, 1 / thickness), method)
        if pitch >= 14 and rng.random() < 0.5:
            style += (quality := rng.randint(50, 95),)
            image = as_jpeg(image, quality)
        assert Maze.from_drawing(image) == plan.maze, style


def test_a_picture_with_few_walls():
    for seed in range(30):
        plan = drawn(Random(seed), 9, 9, 0.08)
        assert Maze.from_drawing(painted(plan, 20)) == plan.maze


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGBA", "I;16", "transparent"])
def test_a_picture_file_in_any_mode(mode, tmp_path):
    grey = painted(PLAN, margin=4).convert("L")
    special = {
        "I;16": Image.fromarray(np.array(grey).astype("uint16") * 257),
        "transparent": Image.merge("LA", [Image.new("L", grey.size), grey.point(lambda level: 255 - level)]),
    }
    (special.get(mode) or grey.convert(mode)).save(tmp_path / "maze.png")
    assert Maze.from_drawing(tmp_path / "maze.png") == PLAN.maze


def test_a_title_and_labels_are_no_walls():
    image = painted(PLAN, 30, margin=30)
    for place, text in ((30, 5), "Level 1: THE FIELD"), ((42, 40), "S"), ((102, 100), "14"):
        ImageDraw.Draw(image).text(place, text, "black")
    assert Maze.from_drawing(image) == PLAN.maze


def scribbled(points, colour="black"):
    image = painted(drawn(Random(1), 6, 8, 0.3), 30)
    ImageDraw.Draw(image).line(points, colour, 2)
    return image


@pytest.mark.parametrize(
    "image",
    [
        scribbled([(73, 0), (73, 60)]),
        scribbled([(0, 0), (90, 90)]),
        scribbled([(120, 0), (120, 180)], "red"),
        painted(PLAN, 30, margin=30).rotate(10, fillcolor="white"),
        painted(PLAN, 30).crop((0, 0, 240, 180)),
        ImageOps.expand(painted(PLAN, 30, margin=28), 2),
        Image.effect_noise((100, 100), 80),
    ],
)
def test_a_picture_that_fits_no_lattice(image):
    with pytest.raises(MazeError, match=r"fits no lattice: at the pixel \(x, y\) = \(\d+, \d+\)"):
        Maze.from_drawing(image)


def test_filled_cells_are_not_taken_for_a_thick_outer_wall():
    for seed in range(10):
        image = painted(drawn(Random(seed), 10, 10), 20, margin=10)
        for box in (10, 10, 30, 30), (30, 30, 70, 50):
            ImageDraw.Draw(image).rectangle(box, "black")
        with pytest.raises(MazeError, match="fits no lattice"):
            Maze.from_drawing(image, start=(0, 0), door=(1, 1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_path_may_hold_text(encoding, tmp_path):
    (tmp_path / "maze.txt").write_text(typed(PLAN, **BOX), encoding=encoding)
    assert Maze.from_drawing(tmp_path / "maze.txt") == PLAN.maze
    (tmp_path / "maze.txt").write_text(typed(PLAN, post="╬", level="═", upright="║"), encoding="cp437")
    with pytest.raises(MazeError, match="save it as UTF-8"):
        Maze.from_drawing(tmp_path / "maze.txt")


@pytest.mark.parametrize("suffix", ["tga", "pbm", "xbm", "pcx"])
def test_a_path_may_hold_a_picture_in_a_rarer_format(suffix, tmp_path):
    painted(PLAN).convert("1").save(tmp_path / f"maze.{suffix}")
    assert Maze.from_drawing(tmp_path / f"maze.{suffix}") == PLAN.maze


def test_a_printed_path_shows_its_barriers():
    maze = Maze.from_drawing(SMALL)
    assert Maze.from_drawing(str(find_path(maze, "any"))) == maze


def test_what_is_no_picture():
    with pytest.raises(MazeError, match="no dark lines"):
        Maze.from_drawing(Image.new("RGB", (9, 9), "white"))
    with pytest.raises(MazeError, match="invert it"):
        Maze.from_drawing(ImageOps.invert(painted(PLAN, margin=9)))
    with pytest.raises(TypeError, match="fromarray"):
        Maze.from_drawing(np.array(painted(PLAN)))
