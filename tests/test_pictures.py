import random
import re
import sys
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from matplotlib.figure import Figure
from PIL import Image

import tempter
from mazes import SAMPLE_YES, empty, scattered
from test_explain import CASES

PLAIN_SHAPES = {"svg", "title", "g", "rect", "path", "circle", "text"}


def elements(drawable):
    assert drawable._repr_svg_() == drawable.to_svg()
    found = list(ElementTree.fromstring(drawable.to_svg()).iter())
    assert {element.tag.partition("}")[2] for element in found} <= PLAIN_SHAPES
    assert not any({"id", "style", "class"} & element.attrib.keys() for element in found)
    return found


def texts(drawable):
    return [element.text for element in elements(drawable) if element.tag.endswith("text")]


def test_a_path_is_numbered_and_its_ends_are_named():
    assert texts(tempter.Maze("SD")) == ["S", "D"]
    assert texts(tempter.find_path(SAMPLE_YES, 5)) == ["1", "2", "3", "4", "S", "D"]


@pytest.mark.parametrize(("rows", "t", "reason", "words"), CASES)
def test_a_verdict_shows_its_words_and_what_they_speak_of(rows, t, reason, words):
    verdict = tempter.explain(rows, t)
    assert words in " ".join(texts(verdict))
    strokes = [[e.get("d") for e in elements(x) if e.get("d")] for x in (verdict, tempter.Maze(rows))]
    assert (strokes[0] == strokes[1]) == (reason == "no_such_length")


def test_large_pictures_stay_under_a_megabyte():
    walled = scattered(random.Random(1), 256, 256, 0.3)
    for drawable in (
        tempter.find_path(empty(256, 256), 60_000, seed=1),
        tempter.explain(empty(256, 256), 1),
        tempter.explain(walled, 10**6),
        tempter.explain(walled, 10**6 + 1),
    ):
        assert "S" in texts(drawable)
        assert len(drawable.to_svg()) < 1_000_000


def test_a_path_prints_as_arrows():
    assert str(tempter.Path(["S..", "...", "..D"], "DDRUURDD")) == "S>v\nv^v\n>^D"


def test_the_rules_are_drawn():
    rules = {"door": [(2, 3), (0, 3)], "via": [(1, 1), (2, 0)], "at": {7: (2, 2)}}
    assert {"S", "D", "1", "2"} <= set(texts(tempter.Maze(SAMPLE_YES, **rules)))
    assert texts(tempter.Maze(SAMPLE_YES, **rules)).count("D") == 2
    more = {"barriers": [((0, 0), (0, 1))], "visit": [(1, 0)], "touching": False, "start": "anywhere"}
    more |= {"one_way": [((0, 0), (0, 1))], "clearance": 1}
    mazes = [tempter.Maze(SAMPLE_YES, **{name: value}) for name, value in (rules | more).items()]
    assert len({maze.to_svg() for maze in (*mazes, tempter.Maze(SAMPLE_YES)) if elements(maze)}) == 10


@pytest.mark.parametrize(("arrow", "way"), [("^", (0, -1)), (">", (1, 0)), ("v", (0, 1)), ("<", (-1, 0))])
def test_an_arrow_cell_has_one_arrowhead_that_points_its_way(arrow, way):
    maze = tempter.Maze.from_text(f"S..\n.{arrow}.\n..D", arrows="^>v<")
    (outline,) = (element.get("d") for element in elements(maze) if element.get("d", "").endswith("z"))
    corners = np.array(re.findall(r"\d+", outline), dtype=int).reshape(3, 2)
    assert tuple(np.sign(corners[0] - corners.mean(axis=0))) == way
    assert (corners // 20 == 1).all()


def test_one_way_steps_that_are_too_small_to_draw_are_mentioned():
    slope = tempter.Maze(
        empty(256, 256), one_way=[((r, c), (r + 1, c)) for r in range(255) for c in range(256)]
    )
    assert "too small" in " ".join(texts(slope))
    closer = slope.to_svg(rows=range(96), cols=range(96))
    assert "too small" not in closer
    assert 100_000 < len(closer) < 1_000_000


def test_a_long_route_shows_its_order_by_shade():
    path = tempter.find_path(empty(60, 60), 1600, seed=1)
    assert len({element.get("stroke") for element in elements(path) if element.get("stroke-linejoin")}) == 8
    assert texts(path)[-8:] == [str(step) for step in range(200, 1601, 200)]


def test_a_picture_can_be_cropped():
    path = tempter.find_path(empty(300, 300), 60_000, seed=1)
    cropped = path.to_svg(rows=range(290, 400), cols=slice(-8, None))
    assert "Rows 290 to 299, columns 292 to 299." in cropped
    assert len(cropped) < len(path.to_svg()) / 5
    for drawable in path.maze, tempter.explain(path.maze, 1), tempter.count_by_cell(empty(5, 5), "any"):
        assert "Rows 1 to 2" in drawable.to_svg(rows=range(1, 3))
    for rows in range(300, 310), range(0, 9, 2):
        with pytest.raises(ValueError, match="rows"):
            path.to_svg(rows=rows)


def labels(drawable, **options):
    found = ElementTree.fromstring(drawable.to_svg(**options)).iter()
    return [element.text for element in found if element.tag.endswith("text")]


def test_words_and_numbers_can_be_left_out():
    verdict = tempter.explain(SAMPLE_YES, 6)
    assert labels(verdict, caption=False, legend=False) == ["S", "D"]
    assert "after an even number of steps" in labels(verdict, caption=False)
    assert labels(verdict, legend=False)[2].startswith("NO")
    assert labels(tempter.find_path(SAMPLE_YES, 5), step_numbers=False) == ["S", "D"]
    assert labels(tempter.count_by_cell(SAMPLE_YES, 5), legend=False) == ["S", "D"]


def test_clues_are_numbered_as_puzzles_print_them():
    board = tempter.Maze(["..."] * 3, start=(0, 0), door=(2, 2), visit="all")
    plain = {"clues": True, "caption": False}
    assert labels(tempter.Maze(board, via=[(0, 2), (2, 0)]), **plain) == ["1", "2", "3", "4"]
    assert labels(tempter.Maze(board, via=[(0, 0), (1, 1), (2, 2)]), **plain) == ["1", "2", "3"]
    played = tempter.Maze(board, via=[(0, 2), (2, 0)], at={0: (0, 0), 1: (0, 1), 2: (0, 2)})
    assert [label for label in labels(played, **plain) if label] == ["1", "2", "3", "4"]
    numbrix = tempter.Maze(board, at={2: (0, 2)})
    assert labels(numbrix, **plain) == ["1", "3", "9"]
    assert set(labels(tempter.find_path(numbrix, "any"), **plain)) == set("123456789")


def test_save_writes_what_to_svg_returns(tmp_path):
    maze = tempter.Maze(SAMPLE_YES)
    for drawable in (
        maze,
        tempter.find_path(maze, 5),
        tempter.explain(maze, 6),
        tempter.count_by_cell(maze, 5),
    ):
        drawable.save(tmp_path / "maze.svg", caption=False)
        assert (tmp_path / "maze.svg").read_text() == drawable.to_svg(caption=False)
    tempter.trace(maze, 5).save(str(tmp_path / "trace.svg"))
    with pytest.raises(ValueError, match=r"must end in \.svg"):
        maze.save(tmp_path / "maze.jpg")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["maze.svg", "trace.svg"]


def test_a_png_has_the_picture_and_its_text(tmp_path, monkeypatch):
    verdict = tempter.explain(SAMPLE_YES, 7)
    verdict.save(tmp_path / "verdict.PNG")
    with Image.open(tmp_path / "verdict.PNG") as image:
        assert f'width="{image.width // 2}" height="{image.height // 2}"' in verdict.to_svg()
        caption = image.convert("L").crop((20, image.height - 60, image.width - 20, image.height - 20))
        assert caption.getextrema()[0] < 100
    monkeypatch.setattr("tempter._save._FONTS", ["No such font"])
    monkeypatch.setattr("resvg_py.svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    with pytest.raises(OSError, match="needs one of these fonts"):
        verdict.save(tmp_path / "bare.png")
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ImportError, match="pip install resvg-py"):
        verdict.save(tmp_path / "bare.png")


def test_a_trace_saves_its_player(tmp_path):
    trace = tempter.trace(SAMPLE_YES, 7)
    trace.save(tmp_path / "search.html")
    page = (tmp_path / "search.html").read_text("utf-8")
    assert page.startswith("<!DOCTYPE html>")
    assert trace._repr_html_() in page


def test_a_heat_map_of_walks_uses_its_shades_evenly():
    counts = tempter.count_by_cell(tempter.Maze(["." * 15] * 15, start=(7, 7), door="anywhere"), 7)
    runs = [shape.get("d") for shape in elements(counts) if shape.get("shape-rendering") and shape.get("d")]
    areas = [sum(map(int, re.findall(r"h(\d+)", run))) for run in runs]
    assert len(areas) == 7
    assert max(areas) < sum(areas) / 3


def test_matplotlib_takes_counts_beyond_64_bits():
    counts = tempter.count_by_cell(tempter.Maze(["." * 60] * 3, start=(0, 0), door=(2, 59)), "any")
    assert (
        Figure().subplots().imshow(np.array(counts, dtype=float)).get_array().max()
        == float(counts[0][0])
        > 2**64
    )


def test_markers_keep_to_the_crop_and_crowds_of_them_stay_small():
    rng = random.Random(1)
    cells = [(r, c) for r in range(256) for c in range(256)]
    barriers = [
        ((r, c), (r + down, c + 1 - down))
        for r, c in cells
        for down in (0, 1)
        if max(r, c) < 255 and rng.random() < 0.5
    ]
    some = {rule: rng.sample(cells, 20_000) for rule in ("start", "door", "visit")}
    maze = tempter.Maze(["." * 256] * 256, barriers=barriers, **some)
    assert len(maze.to_svg()) < 1_000_000
    assert labels(maze) == ["starts", "doors", "cells to visit"]
    shown = labels(maze, rows=range(5), cols=range(5), caption=False)
    assert shown.count("D") == sum(max(cell) < 5 for cell in some["door"])
    assert len(maze.to_svg(rows=range(5), cols=range(5))) < 10_000
