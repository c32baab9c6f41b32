"""A student's search, with the usual slips to choose from. As a script it answers a judge file."""

import math
import sys


def search(rows, t, slip="", prunes=True, marked=None):
    """If it is given `marked` to keep, it leaves there the marks of a path that it finds."""
    height, width = (len(rows[0]), len(rows)) if slip == "swapped" else (len(rows), len(rows[0]))
    cells = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row) if letter != "X"}
    start, door = (next(cell for cell in cells if cells[cell] == end) for end in "SD")
    marked = set() if marked is None else marked
    t += slip == "steps"

    def walk(r, c, left):
        if (r, c) == door and (left == 0 or slip != "door"):
            return left == 0 or (slip == "at most" and left > 0)
        if (prunes or slip) and left < abs(r - door[0]) + abs(c - door[1]):
            return False
        for cell in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
            is_free = cell not in marked and (cell != start or slip == "start")
            if cell[0] < height and cell[1] < width and cell in cells and is_free:
                marked.update({cell} - {door})
                if walk(*cell, left - 1):
                    return True
                is_too_far = left - 1 < abs(cell[0] - door[0]) + abs(cell[1] - door[1])
                if slip != "unmark" and not (slip == "early" and is_too_far):
                    marked.discard(cell)
        return False

    if slip == "remainder" and math.fmod(sum(start) - sum(door), 2) != t % 2:  # as C's % does
        return False
    if prunes and (
        len(cells) <= t + (slip == "count") or (slip != "at most" and (sum(start + door) + t) % 2)
    ):
        return False
    return walk(*start, t)


def gives_up(rows, t, limit, turn=0):
    """The classroom search, which says NO at `limit` nodes. `turn`, below 8, orders its directions."""
    import tempter

    rows = list(map("".join, zip(*rows, strict=True))) if turn & 4 else rows
    rows = [row[:: -1 if turn & 1 else 1] for row in rows[:: -1 if turn & 2 else 1]]
    return tempter.trace(rows, t, limit=limit).path is not None


def cases():
    words = iter(sys.stdin.read().split())
    while height := int(next(words)):
        _, t = next(words), int(next(words))
        yield [next(words) for _ in range(height)], t


def word(answer):
    return "YES" if answer else "NO"


if __name__ == "__main__":
    for rows, t in cases():
        print(word(search(rows, t, *sys.argv[1:])))
