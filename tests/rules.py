"""Random mixes of rules, and their meaning in plain Python."""

from itertools import combinations, pairwise


def beside(cell):
    r, c = cell
    return (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)


def open_cells(rows):
    return [(r, c) for r, row in enumerate(rows) for c, letter in enumerate(row) if letter != "X"]


def random_rules(rng):
    height, cells = rng.randint(1, 4), []
    while len(cells) < 4:
        width = rng.randint(2, 14 // height + 1)
        rows = ["".join(rng.choices(".X", (9, 1), k=width)) for _ in range(height)]
        cells = open_cells(rows)
    start, door = rng.sample(cells, 2)
    rules = {"start": start, "door": "start"}
    if rng.random() < 0.8:
        rules = {
            name: rng.choice([cell, cell, rng.sample(cells, 3), "anywhere"])
            for name, cell in (("start", start), ("door", door))
        }
    edges = [(cell, other) for cell in cells for other in beside(cell) if other in cells]
    others = {
        "via": rng.sample(cells, rng.randint(1, 3)),
        "at": {rng.randrange(6): rng.choice(cells)},
        "visit": rng.choice([rng.sample(cells, 2), "all"]),
        "barriers": rng.sample(edges, min(2, len(edges))),
        "touching": False,
        "one_way": rng.sample(edges, min(rng.choice([1, 3, 8]), len(edges))),
        "clearance": rng.choice([1, 1, 2, 3]),
    }
    return rows, rules | {name: value for name, value in others.items() if rng.random() < 0.25}


def keeps_clear(walk, clearance, is_loop=False):
    """A loop's first cell is not repeated."""
    return all(
        min(j - i, len(walk) - j + i if is_loop else j - i) == abs(a[0] - b[0]) + abs(a[1] - b[1])
        for (i, a), (j, b) in combinations(enumerate(walk), 2)
        if max(abs(a[0] - b[0]), abs(a[1] - b[1])) <= clearance
    )


def all_paths(
    rows, start, door, via=(), at=None, visit=(), barriers=(), touching=True, one_way=(), clearance=0
):
    cells, is_loop = open_cells(rows), door == "start"

    def among(rule):
        return cells if isinstance(rule, str) else [rule] if rule and isinstance(rule, tuple) else rule

    def around(cell):
        return [to for to in beside(cell) if to in cells and {cell, to} not in map(set, barriers)]

    def walks(path):
        yield path
        for cell in around(path[-1]):
            if cell not in path:
                yield from walks((*path, cell))

    def obeys(walk):
        sides = sum(other in walk for cell in walk for other in around(cell))
        return (
            (
                len(walk) > 2 and start in around(walk[-1])
                if is_loop
                else len(walk) > 1 and walk[-1] in among(door)
            )
            and [cell for cell in walk if cell in via] == list(via)
            and all(walk[step : step + 1] == (cell,) for step, cell in (at or {}).items())
            and set(among(visit)) <= set(walk)
            and (touching or sides == 2 * (len(walk) - 1 + is_loop))
            and not any((b, a) in one_way for a, b in pairwise(walk + walk[:is_loop]))
            and keeps_clear(walk, clearance, is_loop)
        )

    return [walk + walk[:is_loop] for first in among(start) for walk in walks((first,)) if obeys(walk)]
