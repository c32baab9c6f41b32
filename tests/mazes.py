"""Mazes for the tests, and a brute force that shares no code with the solver."""

import random
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).parent.parent
SAMPLE = (ROOT / "docs" / "sample.txt").read_text()
SAMPLE_NO = ["S.X.", "..X.", "..XD", "...."]
SAMPLE_YES = ["S.X.", "..X.", "...D"]


def empty(rows, cols):
    """With S and D in opposite corners."""
    cells = "S" + "." * (rows * cols - 2) + "D"
    return [cells[r * cols : (r + 1) * cols] for r in range(rows)]


def scattered(rng, rows, cols, walls):
    cells = ["X" if rng.random() < walls else "." for _ in range(rows * cols)]
    start, door = rng.sample(range(rows * cols), 2)
    cells[start], cells[door] = "S", "D"
    return ["".join(cells[r * cols : (r + 1) * cols]) for r in range(rows)]


def patterned(side, is_wall):
    """With S and D in opposite corners."""
    rows = enumerate(empty(side, side))
    return ["".join("X" if x == "." and is_wall(r, c) else x for c, x in enumerate(row)) for r, row in rows]


def pillars(side):
    return patterned(side, lambda r, c: r % 2 == c % 2 == 1)


def floor(rows, cols):
    return ["." * cols] * rows


def small_mazes(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        rows = rng.randint(1, 5)
        yield scattered(rng, rows, rng.randint(2, 24 // rows), rng.random() * 0.3)


def slow_case():
    """A question between the best path and the bound on a maze far too large to settle in a test."""
    return scattered(random.Random(1), 300, 300, 0.22), 64120


def all_paths(rows):
    """Every path, as a tuple of cells."""
    cells = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}

    def extend(path):
        r, c = path[-1]
        for cell in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if cells.get(cell) == "D":
                yield (*path, cell)
            elif cells.get(cell) == "." and cell not in path:
                yield from extend((*path, cell))

    return list(extend(tuple(cell for cell, letter in cells.items() if letter == "S")))


def is_path(rows, path, t):
    cells = list(path)
    return (
        len(set(cells)) == t + 1
        and min(map(min, cells)) >= 0
        and "".join(rows[r][c] for r, c in cells) == "S" + "." * (t - 1) + "D"
        and all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(cells))
    )


def symmetries(rows):
    """Turned, mirrored, and with the ends swapped."""
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        yield rows
        yield [row[::-1] for row in rows]
        yield [row.translate(str.maketrans("SD", "DS")) for row in rows]
