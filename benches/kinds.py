"""Seeded mazes of each kind, turned and mirrored so that no solver profits from orientation."""

from collections.abc import Callable
from functools import partial
from math import dist
from random import Random

import tempter

Plan = list[list[str]]
Case = tuple[str, int]
Cell = tuple[int, int]
Scores = list[list[int]]


def scattered(rng: Random, rows: int, cols: int, walls: float) -> Plan:
    return [["X" if rng.random() < walls else "." for _ in range(cols)] for _ in range(rows)]


def rooms(rng: Random, count: int, side: int) -> Plan:
    """Square rooms, with a doorway in most walls."""
    size = count * (side + 1) - 1
    plan = [
        ["X" if side in (r % (side + 1), c % (side + 1)) else "." for c in range(size)] for r in range(size)
    ]
    for first in range(0, size, side + 1):
        for wall in range(side, size, side + 1):
            plan[first + rng.randrange(side)][wall] = "." if rng.random() < 0.85 else "X"
            plan[wall][first + rng.randrange(side)] = "." if rng.random() < 0.85 else "X"
    return plan


def corridors(rng: Random, count: int) -> Plan:
    """Corridors one cell wide, with loops."""
    size = 2 * count - 1
    walls = (0.0, 0.3, 1.0)  # at junctions, between them, and at the pillars
    return [["X" if rng.random() < walls[r % 2 + c % 2] else "." for c in range(size)] for r in range(size)]


def braided(rng: Random, count: int, loops: float) -> Plan:
    """As maze generators make: a tree dug depth first, and then a share of its walls knocked out."""
    size = 2 * count - 1
    plan = [["." if (r + c) % 2 and rng.random() < loops else "X" for c in range(size)] for r in range(size)]
    plan[0][0], trail = ".", [(0, 0)]
    while trail:
        r, c = trail[-1]
        around = (r - 2, c), (r + 2, c), (r, c - 2), (r, c + 2)
        if undug := [(a, b) for a, b in around if 0 <= min(a, b) <= max(a, b) < size and plan[a][b] == "X"]:
            trail.append(ahead := rng.choice(undug))
            plan[ahead[0]][ahead[1]] = plan[(r + ahead[0]) // 2][(c + ahead[1]) // 2] = "."
        else:
            trail.pop()
    return plan


def caves(rng: Random, side: int) -> Plan:
    """Noise, smoothed by majority votes."""
    plan = scattered(rng, side, side, 0.42)
    for _ in range(3):
        near = [
            [
                sum(row[max(c - 1, 0) : c + 2].count("X") for row in plan[max(r - 1, 0) : r + 2])
                for c in range(side)
            ]
            for r in range(side)
        ]
        plan = [["X" if walls > 4 else "." for walls in row] for row in near]
    return plan


def tiles(rng: Random, side: int, walls: float) -> Plan:
    """Connected tiles of 2x2 cells, which always have a loop through every cell."""
    count = side // 2
    floor = {(r, c) for r in range(count) for c in range(count) if rng.random() >= walls}
    reached: set[tuple[int, int]] = set()
    while len(reached) <= len(floor) // 2:
        pending = [rng.choice(sorted(floor))]
        reached = set(pending)
        while pending:
            r, c = pending.pop()
            pending += (new := ({(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & floor) - reached)
            reached |= new
    return [["." if (r // 2, c // 2) in reached else "X" for c in range(side)] for r in range(side)]


def warehouse(shelves: int, aisles: int) -> Plan:
    """Rows of shelves between two open halls."""
    shelf_row = "." * 8 + ".".join(["X" * 10] * shelves) + "." * 8
    return [list(shelf_row if r % 3 else "." * len(shelf_row)) for r in range(3 * aisles + 1)]


def text(plan: Plan) -> str:
    return "\n".join(map("".join, plan))


def turned(rng: Random, plan: Plan) -> Plan:
    for _ in range(rng.randrange(4)):
        plan = [list(column) for column in zip(*reversed(plan), strict=True)]
    return plan[::-1] if rng.random() < 0.5 else plan


def with_ends(rng: Random, plan: Plan) -> str:
    """Random ends that some path joins."""
    floor = [(r, c) for r, row in enumerate(plan) for c, letter in enumerate(row) if letter == "."]
    while True:
        marked = [row.copy() for row in plan]
        for (r, c), end in zip(rng.sample(floor, 2), "SD", strict=True):
            marked[r][c] = end
        if tempter.explain(marked, 0).reason != "unreachable":
            return text(turned(rng, marked))


def corner_to_corner(rng: Random, side: int, walls: float) -> str:
    while True:
        plan = scattered(rng, side, side, walls)
        plan[0][0], plan[-1][-1] = "S", "D"
        if tempter.explain(plan, 0).reason != "unreachable":
            return text(plan)


def judge_case(rng: Random, hard: bool) -> Case:
    """Mixed: any judge size and time. Hard: 6x6, few walls, t from 20."""
    rows, cols = (6, 6) if hard else (rng.randint(2, 6), rng.randint(2, 6))
    plan = scattered(rng, rows, cols, rng.uniform(0, 0.12 if hard else 0.3))
    for cell, end in zip(rng.sample(range(rows * cols), 2), "SD", strict=True):
        plan[cell // cols][cell % cols] = end
    return text(plan), rng.randint(20, 35) if hard else rng.randint(1, 49)


def beside(cell: Cell, side: int) -> list[Cell]:
    r, c = cell
    return [to for to in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if 0 <= min(to) <= max(to) < side]


def random_fill(rng: Random, side: int) -> list[Cell]:
    """By backbiting: an end steps onto the path, and the part that it cuts off turns round."""
    path = [(r, side - 1 - c if r % 2 else c) for r in range(side) for c in range(side)]
    for _ in range(20 * side**3):
        path = path[:: rng.choice((1, -1))]
        bitten = path.index(rng.choice(beside(path[0], side)))
        path[:bitten] = path[:bitten][::-1]
    return path


def hills(rng: Random, side: int) -> Scores:
    tops = [
        ((rng.randrange(side), rng.randrange(side)), rng.uniform(1, 2 + side / 10))
        for _ in range(2 + side // 6)
    ]
    return [
        [round(sum(100 / (1 + (dist((r, c), top) / width) ** 2) for top, width in tops)) for c in range(side)]
        for r in range(side)
    ]


def each(draw: Callable[[Random], int], rng: Random, side: int) -> Scores:
    return [[draw(rng) for _ in range(side)] for _ in range(side)]


SCORES: dict[str, Callable[[Random, int], Scores]] = {
    "noise": partial(each, lambda rng: rng.randrange(100)),
    "hills": hills,
    "treasure": partial(each, lambda rng: rng.randint(1, 9) * (rng.random() < 0.04)),
    "costs": partial(each, lambda rng: rng.choice((-1, -1, -3, -20))),
}


LARGE: dict[str, Callable[[Random], Plan]] = {
    "12x12, 15% walls": lambda rng: scattered(rng, 12, 12, 0.15),
    "7x100 strip, 10% walls": lambda rng: scattered(rng, 7, 100, 0.1),
    "31x31 corridors": lambda rng: corridors(rng, 16),
    "32x32, 10% walls": lambda rng: scattered(rng, 32, 32, 0.1),
    "32x32, 20% walls": lambda rng: scattered(rng, 32, 32, 0.2),
    "32x32, 30% walls": lambda rng: scattered(rng, 32, 32, 0.3),
    "63x63 rooms": lambda rng: rooms(rng, 8, 7),
    "61x125 warehouse": lambda rng: warehouse(10, 20),
    "64x64, 20% walls": lambda rng: scattered(rng, 64, 64, 0.2),
    "256x256, 10% walls": lambda rng: scattered(rng, 256, 256, 0.1),
}
