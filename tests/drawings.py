"""Random mazes with thin walls, and the ways in which people draw them."""

import io
from dataclasses import dataclass
from itertools import product

from PIL import Image, ImageDraw

from mazes import floor
from tempter import Maze


@dataclass
class Drawn:
    rows: int
    cols: int
    lines: set  # pairs of lattice points, the smaller first
    maze: Maze

    def has(self, row, col, down, right):
        return ((row, col), (row + down, col + right)) in self.lines


def drawn(rng, rows, cols, share=0.45):
    """The start is a gap in the top wall, and the door one in the bottom wall."""
    cells = list(product(range(rows), range(cols)))
    pairs = [
        ((r, c), (r + a, c + b))
        for r, c in cells
        for a, b in ((0, 1), (1, 0))
        if r + a < rows and c + b < cols
    ]
    barriers = [pair for pair in pairs if rng.random() < share]
    start, door = (0, rng.randrange(cols)), (rows - 1, rng.randrange(cols))
    lines = {(after, (before[0] + 1, before[1] + 1)) for before, after in barriers}
    lines |= {((r, c), (r + 1, c)) for r in range(rows) for c in (0, cols)}
    lines |= {
        ((r, c), (r, c + 1)) for r, gap in ((0, start), (rows, door)) for c in range(cols) if c != gap[1]
    }
    return Drawn(rows, cols, lines, Maze(floor(rows, cols), start=start, door=door, barriers=barriers))


def typed(plan, width=2, height=1, post="+", level="-", upright="|"):
    """With `post=None`, it is in box-drawing characters."""

    def post_at(r, c):
        arms = plan.has(r - 1, c, 1, 0), plan.has(r, c, 0, 1), plan.has(r, c, 1, 0), plan.has(r, c - 1, 0, 1)
        return post or " ╵╶└╷│┌├╴┘─┴┐┤┬┼"[sum(arm << bit for bit, arm in enumerate(arms))]

    columns, text = range(plan.cols + 1), []
    for r in range(plan.rows + 1):
        text.append(
            "".join(post_at(r, c) + width * (level if plan.has(r, c, 0, 1) else " ") for c in columns)
        )
        text += height * ["".join((upright if plan.has(r, c, 1, 0) else " ") + width * " " for c in columns)]
    return "\n".join(line.rstrip() for line in text)


def underscored(plan):
    def line(r):
        return "".join(
            " |"[plan.has(r - 1, c, 1, 0)] + " _"[plan.has(r, c, 0, 1)] for c in range(plan.cols + 1)
        )

    return "\n".join(map(line, range(plan.rows + 1)))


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


def resized(image, scale, method=Image.Resampling.LANCZOS):
    return image.resize([round(side * scale) for side in image.size], method)


def as_jpeg(image, quality=75):
    image.save(file := io.BytesIO(), "JPEG", quality=quality)
    return Image.open(file)
