"""Random everyday questions under every rule, possible or not: how many are answered in a second."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, pairwise, product
from random import Random
from typing import Any

import tempter
from kinds import Plan, braided, caves, rooms, scattered, text
from measure import figures, header, row
from tempter import Maze

Cell = tuple[int, int]

LIMIT = 1.0
SIDES = 10, 14, 20, 30, 50, 100
LEVELS: list[Callable[[Random, int], Plan]] = [
    lambda rng, side: scattered(rng, side, side, 0),
    lambda rng, side: scattered(rng, side, side, rng.uniform(0.05, 0.25)),
    lambda rng, side: rooms(rng, side // 6 + 1, 5),
    lambda rng, side: braided(rng, side // 2 + 1, rng.choice((0, 0.1, 0.3))),
    caves,
]
RULES = "plain", "free ends", "loop", "via", "visit", "at", "barriers", "road", "fill", "mixed"
UNMIXED = "one-way", "clearance"
QUESTIONS: dict[str, Callable[[Maze, int], object]] = {
    "solve": lambda maze, t: tempter.solve(maze, t, timeout=LIMIT),
    "explain": lambda maze, t: str(tempter.explain(maze, t, timeout=LIMIT)),
    "find_path, seeded": lambda maze, t: tempter.find_path(maze, t, seed=1, timeout=LIMIT),
    "iter_paths, 20": lambda maze, t: list(islice(tempter.iter_paths(maze, t, timeout=LIMIT), 20)),
    "longest_path": lambda maze, _: tempter.longest_path(maze, timeout=LIMIT),
    "feasible_times": lambda maze, _: tempter.feasible_times(maze, timeout=LIMIT),
    "count_paths": lambda maze, t: tempter.count_paths(maze, t, timeout=LIMIT),
    "sample_paths": lambda maze, t: tempter.sample_paths(maze, t, 5, seed=1, timeout=LIMIT),
}


def around(cell: Cell) -> list[Cell]:
    r, c = cell
    return [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]


def near(cell: Cell) -> list[Cell]:
    return list(product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2)))


def wander(rng: Random, floor: list[Cell], steps: int, rules: set[str]) -> list[Cell]:
    """The deepest branch of a random depth-first tree, so that it owes nothing to the solver."""
    trail, free = [rng.choice(floor)], set(floor)
    best, on_trail = trail.copy(), set(trail)
    free -= on_trail
    while trail and len(best) <= steps:
        ahead = [
            cell
            for cell in around(trail[-1])
            if cell in free
            and ("road" not in rules or len(on_trail.intersection(around(cell))) == 1)
            and ("clearance" not in rules or on_trail.intersection(near(cell)) <= set(trail[-2:]))
        ]
        if ahead:
            trail.append(cell := rng.choice(ahead))
            free.remove(cell)
            on_trail.add(cell)
            best = trail.copy() if len(trail) > len(best) else best
        else:
            on_trail.remove(trail.pop())
    return best


def case(rng: Random, kind: str, side: int, is_planted: bool) -> tuple[Maze, int]:
    """Rules and a time that some walk obeys, or else waypoints and a time drawn blindly."""
    rules = set(rng.sample(RULES[1:-1], 3) if kind == "mixed" else [kind])
    walk: list[Cell] = []
    while len(walk) < 14:
        plan = rng.choice(LEVELS)(rng, side)
        floor = [(r, c) for r, line in enumerate(plan) for c, letter in enumerate(line) if letter == "."]
        walk = wander(rng, floor, rng.randint(14, max(14, len(floor) // 2)), rules)
        if "loop" in rules and "road" not in rules:
            walk = walk[: max((n + 1 for n, cell in enumerate(walk) if cell in around(walk[0])), default=0)]
    is_loop, used = "loop" in rules and "road" not in rules, set(walk)
    if "fill" in rules and is_planted:
        plan = [["." if (r, c) in used else "X" for c in range(len(line))] for r, line in enumerate(plan)]
        floor = walk

    def waypoints() -> dict[int, Cell]:
        steps = sorted(rng.sample(range(1, len(walk) - 1), rng.choice((1, 2, 3, 6, 12))))
        cells = [walk[step] for step in steps] if is_planted else rng.sample(floor, len(steps))
        return dict(zip(steps, cells, strict=True))

    keywords: dict[str, Any] = {"start": walk[0], "door": "start" if is_loop else walk[-1]}
    if "free ends" in rules and not is_loop:
        keywords |= {end: "anywhere" for end in rng.choice((["door"], ["start", "door"]))}
    keywords |= {rule: list(waypoints().values()) for rule in ("via", "visit") if rule in rules}
    keywords |= {"at": waypoints()} if "at" in rules else {}
    keywords |= {"visit": "all"} if "fill" in rules else {}
    if "barriers" in rules:
        pairs = product(rng.sample(floor, len(floor) // 8), [1, 2])
        edges, cells = [(cell, around(cell)[way]) for cell, way in pairs], set(floor)
        keywords["barriers"] = [edge for edge in edges if edge[1] in cells and not used.issuperset(edge)]
    if "one-way" in rules:
        cells, taken = set(floor), set(pairwise(walk))
        steps = [(cell, rng.choice(around(cell))) for cell in rng.sample(floor, len(floor) // 4)]
        keywords["one_way"] = [(a, b) for a, b in steps if b in cells and (b, a) not in taken]
    keywords |= {"clearance": 1} if "clearance" in rules else {}
    t = len(walk) - 1 + is_loop
    if not is_planted:
        t = len(floor) - 1 if "fill" in rules else t % 2 + 2 * rng.randrange(len(floor) // 2)
    return Maze(text(plan), touching="road" not in rules, **keywords), t


def cases(kind: str, question: str) -> Iterator[tuple[Maze, int, bool]]:
    rng = Random(f"{kind} {question}")
    for side, is_planted in product(SIDES, (True, False)):
        yield *case(rng, kind, side, is_planted), is_planted


def outcome(question: str, maze: Maze, t: int, is_planted: bool) -> str:
    try:
        answer = QUESTIONS[question](maze, t)
    except TimeoutError:
        return "late"
    except MemoryError:
        return "refused"
    assert not is_planted or (answer and not str(answer).startswith("NO")), (question, maze, t)
    return "answered"


def run() -> None:
    header("Rules", *QUESTIONS)
    totals: dict[str, Counter[str]] = {question: Counter() for question in QUESTIONS}
    for kind in RULES + UNMIXED:
        cells = []
        for question, total in totals.items():
            tally = Counter(outcome(question, *asked) for asked in cases(kind, question))
            cells.append(f"{tally['answered']} ({tally['refused']})".removesuffix(" (0)"))
            total += tally
        row(kind, *cells)
    figures(
        *(
            (f"share answered in 1 s: {question}", total["answered"] / total.total(), 0.9)
            for question, total in totals.items()
        )
    )
