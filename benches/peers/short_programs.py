"""What a user would write instead: a short program for each kind of scored map. Each returns its score."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import pairwise, permutations

from kinds import Cell, Scores


def around(cell: Cell) -> list[Cell]:
    r, c = cell
    return [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]


def search(floor: set[Cell], origin: Cell) -> dict[Cell, Cell]:
    """Breadth first: each cell's parent, in the order that they are reached."""
    parents, queue = {origin: origin}, [origin]
    for cell in queue:
        for other in around(cell):
            if other in floor and other not in parents:
                parents[other] = cell
                queue.append(other)
    return parents


def way(parents: dict[Cell, Cell], cell: Cell) -> list[Cell]:
    """To a cell, without the origin."""
    cells = []
    while parents[cell] != cell:
        cells.append(cell)
        cell = parents[cell]
    return cells[::-1]


def through(floor: set[Cell], stops: list[Cell]) -> list[Cell] | None:
    """One shortest leg after another, each clear of those before."""
    path = stops[:1]
    for place, stop in enumerate(stops[1:], 2):
        parents = search(floor - {*path, *stops[place:]}, path[-1])
        if stop not in parents:
            return None
        path += way(parents, stop)
    return path


def total(scores: Scores, path: list[Cell] | None) -> float:
    return sum(scores[r][c] for r, c in path) if path else float("-inf")


def errand(floor: set[Cell], scores: Scores, start: Cell, door: Cell) -> float:
    return total(scores, through(floor, [start, max(floor, key=lambda cell: scores[cell[0]][cell[1]]), door]))


def coins(floor: set[Cell], scores: Scores, start: Cell, steps: int) -> float:
    """Tries the orders that the distances allow, the richest first."""
    places = [(r, c) for r, c in sorted(floor) if scores[r][c] > 0]
    trees = {place: search(floor, place) for place in places}
    apart = {(a, b): len(way(trees[b], a)) for a in (start, *places) for b in places}
    orders = [[start, *order] for size in range(1, len(places) + 1) for order in permutations(places, size)]
    ranked = [(-total(scores, order), sum(apart[leg] for leg in pairwise(order)), order) for order in orders]
    paths = (through(floor, order) for _, length, order in sorted(ranked) if length <= steps)
    return next((total(scores, path) for path in paths if path and len(path) <= steps + 1), 0)


def by_rows(scores: Scores) -> float:
    """Exact, from corner to corner with no step upward."""
    above = [0] + [float("-inf")] * (len(scores[0]) - 1)
    for line in scores:
        sweeps = []
        for way_along in 1, -1:
            best, sweep = float("-inf"), []
            for entered, score in zip(above[::way_along], line[::way_along], strict=True):
                sweep.append(best := max(best, entered) + score)
            sweeps.append(sweep[::way_along])
        above = list(map(max, *sweeps))
    return above[-1]


def tree(floor: set[Cell], scores: Scores) -> float:
    """Exact, between any two cells of a perfect maze."""
    below, best = dict.fromkeys(floor, (0, 0)), float("-inf")
    for cell, parent in reversed(search(floor, min(floor)).items()):
        (first, second), own = below[cell], scores[cell[0]][cell[1]]
        best = max(best, first + own + second)
        third = first + own
        below[parent] = max(below[parent][0], third), max(below[parent][1], min(below[parent][0], third))
    return best


def trail(floor: set[Cell], scores: Scores, start: Cell) -> float:
    return len(search({(r, c) for r, c in floor if scores[r][c] > 0}, start))


def detours(scores: Scores, steps: int) -> float:
    """The best shortest way between the corners of open floor, and then one best detour after another."""
    side, sums = len(scores), [line.copy() for line in scores]
    for r in range(side):
        for c in range(r == 0, side):
            sums[r][c] += max(sums[r - 1][c] if r else -(10**9), sums[r][c - 1] if c else -(10**9))
    cell, onward = (side - 1, side - 1), dict[Cell, Cell]()
    while cell != (0, 0):
        before = max(
            (other for other in around(cell)[::3] if min(other) >= 0), key=lambda x: sums[x[0]][x[1]]
        )
        onward[before], cell = cell, before
    offers: list[tuple[float, Cell, Cell, Cell, Cell]] = []
    is_free: Callable[[Cell], bool] = lambda x: 0 <= min(x) <= max(x) < side and x not in onward  # noqa: E731
    onward[side - 1, side - 1] = side, side

    def offer(a: Cell) -> None:
        b = onward[a]
        for sign in 1, -1:
            x, y = ((r + sign * (b[1] - a[1]), c + sign * (b[0] - a[0])) for r, c in (a, b))
            if max(b) < side and is_free(x) and is_free(y):
                heappush(offers, (-total(scores, [x, y]), a, x, y, b))

    for cell in list(onward):
        offer(cell)
    while len(onward) <= steps:
        _, a, x, y, b = heappop(offers)
        if onward[a] == b and is_free(x) and is_free(y):
            onward |= {a: x, x: y, y: b}
            for cell in a, x, y:
                offer(cell)
    return total(scores, list(onward))
