"""Mazes in other characters, and images."""

import io
import sys

import numpy as np
import pytest
from PIL import Image

from mazes import SAMPLE_YES
from tempter import Maze, MazeError

MAZE = Maze(SAMPLE_YES)
ENDS = {"start": (0, 0), "door": (2, 3)}
SPACES = {"walls": "#", "floor": " ", "start": "A", "door": "B"}


@pytest.mark.parametrize(
    ("text", "alphabet"),
    [
        ("S.#.\n..#.\n...E", {"door": "E"}),
        ("\n    S.X.\n    ..#.\n\n    ...G\n  ", {"door": "G"}),
        ("A # \n  # \n   B", SPACES),
        ("A #\r\n  #\r\n   B  \r\n\r\n", SPACES),
        (["A # \n", "  # \n", "   B\n"], SPACES),
        ("A #\n  #\n   B".encode("utf-16"), SPACES),
        ("0010\n0010\n0000", {"walls": "1", "floor": "0", **ENDS}),
        ("\ufeff0, 0, 1, 0\n0, 0, 1, 0\n0, 0, 0, 0\n", {"walls": "1", "floor": "0", **ENDS}),
        ("☺·█~\n··▓·\n···⌂", {"walls": "█▓", "floor": "·~", "start": "☺", "door": "⌂"}),
    ],
)
def test_from_text(text, alphabet):
    assert Maze.from_text(text, **alphabet) == MAZE


def test_from_text_takes_rules_and_several_ends():
    maze = Maze.from_text("S.E\n..E", door="E", via=[(1, 0)])
    assert (maze.door, maze.via) == (((0, 2), (1, 2)), ((1, 0),))
    assert Maze.from_text("S.\n..", door="start").door == "start"


@pytest.mark.parametrize(
    ("text", "alphabet", "message"),
    [
        ("S.\n?D", {}, r"line 2: unknown character '\?' at \(row, col\) = \(1, 0\)"),
        ("S..\n.D", {}, "line 2: ragged"),
        ("S.D", {"door": "E", "floor": ".D"}, "no door 'E'"),
        ("S.D", {"walls": "#."}, "both walls and floor"),
        ("S.D", {"door": "S"}, "both start and door"),
        ("\n    A #\n      B\n", SPACES, "dedent"),
        ("", {}, "no start"),
    ],
)
def test_bad_text_is_named(text, alphabet, message):
    with pytest.raises(MazeError, match=message):
        Maze.from_text(text, **alphabet)


def test_an_unknown_character_points_to_from_text():
    with pytest.raises(MazeError, match=r"Maze\.from_text"):
        Maze("S.E")


def test_walls_go_back_into_from_array():
    assert MAZE.walls[0] == [False, False, True, False]
    assert Maze.from_array(walls=MAZE.walls, **ENDS) == MAZE


def image(wall, floor, dtype=np.uint8):
    return Image.fromarray(np.where(MAZE.walls, wall, floor).astype(dtype))


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "I", "F"])
def test_light_is_floor_in_any_mode(mode):
    assert Maze.from_image(image(0, 255).convert(mode), **ENDS) == MAZE


@pytest.mark.parametrize("picture", [image(30, 90), image(300, 60000, np.uint16)], ids=["dim", "deep"])
def test_from_a_path_or_an_open_file(picture, tmp_path):
    picture.save(file := tmp_path / "maze.png")
    for source in file, str(file), io.BytesIO(file.read_bytes()):
        assert Maze.from_image(source, touching=False, **ENDS) == Maze(MAZE, touching=False)


def test_a_third_level_never_becomes_floor_silently():
    robots = image(0, 254)
    robots.putpixel((2, 1), 205)
    with pytest.raises(MazeError, match="grey levels 0, 205, 254; give threshold="):
        Maze.from_image(robots, **ENDS)
    with pytest.raises(MazeError, match="not a share"):
        Maze.from_image(robots, threshold=0.9, **ENDS)
    assert Maze.from_image(robots, threshold=205, **ENDS) == MAZE
    assert not Maze.from_image(robots, threshold=128, **ENDS).walls[1][2]


def test_bad_images(monkeypatch):
    with pytest.raises(MazeError, match=r"\(0, 0\) is transparent"):
        Maze.from_image(Image.new("RGBA", (4, 3)), **ENDS)
    with pytest.raises(MazeError, match="on a wall"):
        Maze.from_image(image(0, 0), **ENDS)
    with pytest.raises(MazeError, match="too large"):
        Maze.from_image(Image.new("1", (5000, 5000)), **ENDS)
    monkeypatch.delitem(sys.modules, "tempter._images")
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(ImportError, match="pip install pillow"):
        Maze.from_image("maze.png", **ENDS)
