"""Seeded drawings that invite a misreading. Each must be read right or refused."""

from random import Random

import pytest
from PIL import ImageDraw, ImageOps

from drawings import (
    ASCII,
    DASHED,
    HEAVY,
    LIGHT,
    as_jpeg,
    drawn,
    inverted,
    outlined,
    painted,
    resized,
    solved,
    traced,
    typed,
    underscored,
)
from tempter import Maze, MazeError

BOX = {"post": None, "level": "─", "upright": "│"}


def coin(rng):
    return rng.random() < 0.5


def with_stars(rng, plan):
    width, stride = rng.choice([(1, 1), (2, 1), (3, 1), (3, 2), (5, 1)])
    style = rng.choice([{}, BOX])
    return solved(plan, rng.choice("*.·•o"), width, through_gaps=coin(rng), stride=stride, **style)


def with_lines(rng, plan):
    marks, style = rng.choice([LIGHT, HEAVY, DASHED, ASCII]), rng.choice([{}, BOX])
    return solved(
        plan, marks, rng.choice([1, 2, 3, 5, 7]), rng.choice([1, 1, 3]), through_gaps=coin(rng), **style
    )


def with_posts_for_a_solution(rng, plan):
    post, width = rng.choice("+*.o"), rng.choice([5, 7])
    return solved(
        plan, post, width, rng.choice([1, 3]), through_gaps=coin(rng), stride=(width + 1) // 2, post=post
    )


def with_a_mark_in_the_entrance(rng, plan):
    text, place = typed(plan, 3, **rng.choice([{}, BOX])), 4 * plan.maze.start[1] + 2
    return text[:place] + rng.choice("╵╷│|+*.v↓:") + text[place + 1 :]


def with_filled_cells(rng, plan):
    fill = rng.choice(["@@", "%%", "[]", "//", "WW", "**", "@", "@@@", "~~~"])
    lines = typed(plan, len(fill)).split("\n")
    lines[1] = lines[1][0] + fill + lines[1][1 + len(fill) :]
    return "\n".join(lines)


def in_tall_underscores(rng, plan):
    return underscored(plan, *rng.choice([(2, 1), (3, 1), (3, 2), (5, 3)]))


def sizes(rng, least=6):
    pitch = rng.randint(least, 24)
    return pitch, rng.choice([1, 2, pitch // 3, pitch // 2, rng.randint(1, pitch - 2)])


def with_a_line_drawn_in(rng, plan):
    pitch = rng.randint(6, 30)
    colour, width = rng.choice(["black", "#333", "#777", "red", "navy"]), rng.randint(1, max(1, pitch // 4))
    image = traced(plan, pitch, rng.randint(1, pitch // 2), colour, width, through_gaps=coin(rng), margin=4)
    return as_jpeg(image, 85) if pitch > 14 and coin(rng) else image


def light_on_dark(rng, plan):
    (pitch, thickness), margin = sizes(rng), rng.choice([0, 0, 3, 5, 10])
    image = painted(plan, pitch, thickness)
    if coin(rng):  # with no entrances
        ImageDraw.Draw(image).rectangle([0, 0, image.width - 1, image.height - 1], None, "black", thickness)
    return ImageOps.expand(inverted(image, margin), rng.choice([0, 0, 8]), "white")


def without_an_outer_wall(rng, plan):
    pitch, thickness = sizes(rng)
    image = painted(plan, pitch, thickness)
    left, top, right, bottom = (
        thickness * cut for cut in rng.choice([(1, 1, 0, 0), (0, 0, 1, 1), (0, 1, 0, 0), (1, 1, 1, 1)])
    )
    return ImageOps.expand(ImageOps.crop(image, (left, top, right, bottom)), rng.choice([0, 9]), "white")


def with_inset_walls(rng, plan):
    pitch = rng.choice([12, 16, 20])
    return outlined(plan, pitch, rng.choice([pitch // 2, pitch // 4, 8]), rng.choice(["black", "white"]))


def tiny(rng, plan):
    pitch = rng.randint(2, 5)
    image = painted(plan, pitch, rng.randint(1, pitch - 1), rng.choice([0, 0, 1, 5]))
    return resized(image, rng.uniform(0.8, 1.5)) if rng.random() < 0.2 else image


def with_a_thin_grid(rng, plan):
    image = painted(plan, 20, 5)
    for n in range(max(plan.rows, plan.cols)):
        ImageDraw.Draw(image).line([(20 * n + 2, 0), (20 * n + 2, image.height)], "black")
        ImageDraw.Draw(image).line([(0, 20 * n + 2), (image.width, 20 * n + 2)], "black")
    return image


def in_blocks(rng, plan):
    side = rng.randint(3, 12)
    return painted(plan, 2 * side, side, rng.choice([0, side, 30]))


def plans(seed, count, shares=(1, 1, 0.8, 0.5)):
    for rng in map(Random, range(seed * count, (seed + 1) * count)):
        yield rng, drawn(rng, rng.randint(3, 12), rng.randint(3, 12), rng.choice(shares), is_connected=True)


MUST_READ = [with_stars, in_blocks]
MAY_REFUSE = [
    with_lines,
    with_posts_for_a_solution,
    with_a_mark_in_the_entrance,
    in_tall_underscores,
    with_a_line_drawn_in,
    light_on_dark,
    without_an_outer_wall,
    with_inset_walls,
    tiny,
    with_a_thin_grid,
]


@pytest.mark.parametrize("style", MUST_READ)
def test_it_is_read(style):
    for rng, plan in plans(1, 60, shares=(1, 0.8)):
        assert Maze.from_drawing(style(rng, plan)) == plan.maze


@pytest.mark.parametrize("style", MAY_REFUSE)
def test_it_is_never_misread(style):
    for rng, plan in plans(2, 60):
        try:
            maze = Maze.from_drawing(style(rng, plan), start=(0, 0), door=(0, 1))
        except MazeError:
            continue
        assert maze == Maze(plan.maze, start=(0, 0), door=(0, 1))


def test_a_filled_cell_is_refused():
    for rng, plan in plans(3, 60):
        with pytest.raises(MazeError, match=r"line 2: .* fills a cell"):
            Maze.from_drawing(with_filled_cells(rng, plan))
