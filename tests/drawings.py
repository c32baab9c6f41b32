"""Random mazes with thin walls, and the ways in which people draw them."""

import functools
import io
from dataclasses import dataclass
from itertools import pairwise, product

from PIL import Image, ImageChops, ImageDraw, ImageOps

from mazes import floor
from tempter import Maze, find_path

# Characters by their arms, as bits clockwise from up.
LIGHT = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
DASHED = " ┆┄╰┆┆╭ ┄╯┄ ╮   "
ASCII = " |-+||++-+-+++++"


@dataclass
class Drawn:
    rows: int
    cols: int
    lines: set  # pairs of lattice points, the smaller first
    maze: Maze

    def has(self, row, col, down, right):
        return ((row, col), (row + down, col + right)) in self.lines


def drawn(rng, rows, cols, share=0.45, *, is_connected=False):
    """The start is a gap in the top wall, and the door one in the bottom wall."""
    cells = list(product(range(rows), range(cols)))
    pairs = [
        ((r, c), (r + a, c + b))
        for r, c in cells
        for a, b in ((0, 1), (1, 0))
        if r + a < rows and c + b < cols
    ]
    barriers = [pair for pair in pairs if rng.random() < share]
    if is_connected:
        barriers = sorted(set(barriers) - spanning_tree(rng, pairs))
    start, door = (0, rng.randrange(cols)), (rows - 1, rng.randrange(cols))
    lines = {(after, (before[0] + 1, before[1] + 1)) for before, after in barriers}
    lines |= {((r, c), (r + 1, c)) for r in range(rows) for c in (0, cols)}
    lines |= {
        ((r, c), (r, c + 1)) for r, gap in ((0, start), (rows, door)) for c in range(cols) if c != gap[1]
    }
    return Drawn(rows, cols, lines, Maze(floor(rows, cols), start=start, door=door, barriers=barriers))


def spanning_tree(rng, pairs):
    """By a depth-first search, which winds, or by Prim's algorithm, which branches."""
    around = {}
    for pair in pairs:
        for one, other in pair, pair[::-1]:
            around.setdefault(one, []).append(other)
    growing, tree, is_deep = [rng.choice(pairs)[0]], set(), rng.random() < 0.5
    seen = set(growing)
    while growing:
        cell = growing[-1] if is_deep else rng.choice(growing)
        if fresh := [other for other in around[cell] if other not in seen]:
            growing.append(rng.choice(fresh))
            seen.add(growing[-1])
            tree.add(tuple(sorted((cell, growing[-1]))))
        else:
            growing.remove(cell)
    return tree


def route(plan, *, through_gaps=False):
    """The corners of a solution, in cells from the top left."""
    points = [(r + 0.5, c + 0.5) for r, c in find_path(plan.maze, "any")]
    return [(0, points[0][1]), *points, (plan.rows, points[-1][1])] if through_gaps else points


def solved(plan, marks, width=3, height=1, *, through_gaps=False, stride=1, **style):
    """`marks` is one character, or one for each set of arms. `stride` spaces them out along a row."""
    page = [
        list(line.ljust((width + 1) * plan.cols + 1))
        for line in typed(plan, width, height, **style).split("\n")
    ]
    corners = [
        (int(r * (height + 1)), int(c * (width + 1))) for r, c in route(plan, through_gaps=through_gaps)
    ]
    arms = {}
    for (r, c), end in pairwise(corners):
        while (r, c) != end:
            down, right = (end[0] > r) - (end[0] < r), (end[1] > c) - (end[1] < c)
            way = [(-1, 0), (0, 1), (1, 0), (0, -1)].index((down, right))
            arms[r, c] = arms.get((r, c), 0) | 1 << way
            r, c = r + down, c + right
            arms[r, c] = arms.get((r, c), 0) | 1 << (way + 2) % 4
    for (r, c), own in arms.items():
        if c % stride == 0:
            page[r][c] = marks[own % len(marks)]
    return "\n".join(map("".join, page))


def typed(plan, width=2, height=1, post="+", level="-", upright="|"):
    """With `post=None`, it is in box-drawing characters."""

    def post_at(r, c):
        arms = plan.has(r - 1, c, 1, 0), plan.has(r, c, 0, 1), plan.has(r, c, 1, 0), plan.has(r, c - 1, 0, 1)
        return post or LIGHT[sum(arm << bit for bit, arm in enumerate(arms))]

    columns, text = range(plan.cols + 1), []
    for r in range(plan.rows + 1):
        text.append(
            "".join(post_at(r, c) + width * (level if plan.has(r, c, 0, 1) else " ") for c in columns)
        )
        text += height * ["".join((upright if plan.has(r, c, 1, 0) else " ") + width * " " for c in columns)]
    return "\n".join(line.rstrip() for line in text)


def underscored(plan, width=1, height=1):
    def line(r, floor="_"):
        sides = ((plan.has(r - 1, c, 1, 0), plan.has(r, c, 0, 1)) for c in range(plan.cols + 1))
        return "".join(" |"[left] + width * f" {floor}"[below] for left, below in sides)

    rows = ((height - 1) * [line(r, " ")] + [line(r)] for r in range(1, plan.rows + 1))
    return "\n".join([line(0), *(text for row in rows for text in row)])


def painted(plan, pitch=16, thickness=2, margin=0, ink="black", ground="white", frame=0, marks=()):
    """`frame` thickens the outer wall outward. Each mark is a cell and a colour."""
    size = [count * pitch + thickness + 2 * (margin + frame) for count in (plan.cols, plan.rows)]
    image, offset = Image.new("RGB", size, ground), margin + frame
    pen = ImageDraw.Draw(image)
    for (top, left), (bottom, right) in plan.lines:
        box = [offset + pitch * left, offset + pitch * top]
        box += [offset + pitch * right + thickness - 1, offset + pitch * bottom + thickness - 1]
        is_outer = right == 0, bottom == 0, left == plan.cols, top == plan.rows
        pen.rectangle(
            [
                side + frame * outer * way
                for side, outer, way in zip(box, is_outer, (-1, -1, 1, 1), strict=True)
            ],
            ink,
        )
    for (r, c), colour in marks:
        x, y = (offset + pitch * (n + 0.5) + (thickness - 1) / 2 for n in (c, r))
        radius = (pitch - thickness - 2) * 0.3
        pen.ellipse([x - radius, y - radius, x + radius, y + radius], colour)
    return image


def traced(plan, pitch, thickness, colour, width, *, through_gaps, margin=0):
    """With a solution drawn in."""
    image, offset = painted(plan, pitch, thickness, margin), margin + thickness // 2
    points = [
        (int(c * pitch) + offset, int(r * pitch) + offset) for r, c in route(plan, through_gaps=through_gaps)
    ]
    ImageDraw.Draw(image).line(points, colour, width)
    return image


def outlined(plan, pitch, thickness, surround):
    """Only the edges of thick walls. With a black surround, that is how cells that are inset look."""
    walls = ImageOps.expand(painted(plan, pitch, thickness).convert("L"), 2, surround)
    edges = [
        ImageChops.difference(walls, ImageChops.offset(walls, *shift)) for shift in ((0, 1), (1, 0), (1, 1))
    ]
    return ImageOps.invert(functools.reduce(ImageChops.lighter, edges))


def inverted(image, margin):
    return ImageOps.expand(ImageOps.invert(image), margin, "black")


def resized(image, scale, method=Image.Resampling.LANCZOS):
    return image.resize([round(side * scale) for side in image.size], method)


def as_jpeg(image, quality=75):
    image.save(file := io.BytesIO(), "JPEG", quality=quality)
    return Image.open(file)
