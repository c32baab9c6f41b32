"""The seeded questions of the baseline: every function and rule, and those that each method is for."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any, NamedTuple

import survey
from kinds import (
    SCORES,
    Plan,
    braided,
    caves,
    corner_to_corner,
    corridors,
    random_fill,
    rooms,
    scattered,
    text,
    tiles,
    with_ends,
)
from tempter import Maze, feasible_times


class Question(NamedTuple):
    """`getattr(tempter, function)(maze, *arguments, **options)`. A listing takes a number of paths."""

    name: str
    function: str
    maze: Maze
    arguments: tuple[Any, ...]
    options: dict[str, Any]


def ask(name: str, function: str, maze: Maze | str, *arguments: Any, **options: Any) -> Question:
    return Question(f"{name}: {function}", function, Maze(maze), arguments, options)


def empty(side: int, **rules: Any) -> Maze:
    return Maze(["." * side] * side, **{"start": (0, 0), "door": (side - 1, side - 1), **rules})


def everyday(seed: int) -> Iterator[Question]:
    """The survey's mazes. Proofs about all paths get the smaller ones, which they can finish."""
    for kind in survey.RULES + survey.UNMIXED:
        rng = Random(f"{kind} {seed}")

        def case(
            side: int, is_planted: bool = True, kind: str = kind, rng: Random = rng
        ) -> tuple[str, Maze, int]:
            return f"{kind} {side}{'' if is_planted else ', blind'}", *survey.case(
                rng, kind, side, is_planted
            )

        for side, is_planted in product((14, 30, 100), (True, False)):
            name, maze, t = case(side, is_planted)
            yield ask(name, "solve", maze, t)
        for side, wish in (20, {}), (50, {"turns": 0.2}):
            name, maze, t = case(side)
            yield ask(name, "find_path", maze, t, seed=seed, **wish)
        for side, function in product((10, 14, 30), ("longest_path", "feasible_times")):
            name, maze, _ = case(side)
            yield ask(name, function, maze)
        for side, function, more in (
            (10, "count_paths", ()),
            (8, "count_by_cell", ()),
            (10, "sample_paths", (5,)),
            (14, "iter_paths", (20,)),
            (50, "iter_paths", (20,)),
        ):
            name, maze, t = case(side)
            yield ask(name, function, maze, t, *more)
        for side in 14, 50:
            name, maze, _ = case(side)
            yield ask(name, "shortest_path", maze)
        name, maze, _ = case(9)
        yield ask(name, "count_by_time", maze)
        name, maze, t = case(9)
        yield ask(
            name, "best_path", maze, range(t + 1), scores=rng.choice([*SCORES.values()])(rng, maze.shape[0])
        )


def one_waypoint(seed: int) -> Iterator[Question]:
    """Open floor, where every question should be easy."""
    for side, rule, function in product(
        (20, 50, 100, 300), ("visit", "via", "at"), ("solve", "longest_path", "feasible_times")
    ):
        rng = Random(f"{side} {rule} {function} {seed}")
        start, door, *cells = (divmod(cell, side) for cell in rng.sample(range(side * side), 4))
        apart = abs(start[0] - cells[0][0]) + abs(start[1] - cells[0][1])
        waypoints = {"visit": cells[:1], "via": cells, "at": {apart + 2 * rng.randrange(side): cells[0]}}
        maze = empty(side, start=start, door=door, **{rule: waypoints[rule]})
        t = 2 * rng.randrange(side * side // 4, side * side * 9 // 20) + sum(start + door) % 2
        yield ask(f"empty {side}, {rule}", function, maze, *[t] * (function == "solve"))


def plain(seed: int) -> Iterator[Question]:
    plans: dict[str, Plan] = {
        "20% walls 32": scattered(rng := Random(f"plain {seed}"), 32, 32, 0.2),
        "30% walls 40": scattered(rng, 40, 40, 0.3),
        "10% walls 64": scattered(rng, 64, 64, 0.1),
        "10% walls 300": scattered(rng, 300, 300, 0.1),
        "strip": scattered(rng, 7, 100, 0.1),
        "rooms 47": rooms(rng, 6, 7),
        "rooms 199": rooms(rng, 25, 7),
        "corridors 31": corridors(rng, 16),
        "corridors 199": corridors(rng, 100),
        "braided 61": braided(rng, 31, 0.1),
        "caves 48": caves(rng, 48),
    }
    for name, plan in plans.items():
        grid = with_ends(rng, plan)
        for share in 0.4, 0.8, 0.93:
            t = round(share * grid.count("."))
            yield ask(f"{name}, {share:.0%}", "solve", grid, range(t, t + 2))
        if len(plan) < 100:
            yield from (ask(name, function, grid) for function in ("longest_path", "feasible_times"))


def by_method(seed: int) -> Iterator[Question]:
    """Each name begins with the method that the question is for."""
    rng = Random(f"methods {seed}")
    yield ask("ranked sweep, total", "count_paths", empty(13), "any")
    yield ask("ranked sweep", "count_by_time", empty(11))
    yield ask("ranked sweep", "sample_paths", empty(11), 60, 100)
    yield ask("ranked sweep", "count_by_cell", empty(10, door="anywhere"), "any")
    yield ask("frontier, strip", "count_by_time", with_ends(rng, scattered(rng, 6, 60, 0.1)))
    yield ask("frontier, nearly shortest", "count_paths", empty(40), 80)
    yield ask("frontier, road", "count_paths", empty(11, touching=False), "any")
    for side, t in (41, 14), (41, 17), (15, 16):
        walks = empty(side, start=(side // 2, side // 2), door="anywhere")
        yield ask(f"short walks, {t} on {side}", "count_paths", walks, t)
    yield ask("dimerization", "sample_paths", empty(201, start=(100, 100), door="anywhere"), 100, 200)
    yield ask("patching, empty", "longest_path", with_ends(rng, scattered(rng, 300, 300, 0)))
    plan = tiles(rng, 200, 0.2)
    start = rng.choice([(r, c) for r in range(200) for c in range(200) if plan[r][c] == "."])
    yield ask("patching, tiles", "solve", Maze(text(plan), start=start, door="start", visit="all"), "any")
    yield ask(
        "patching, fill",
        "find_path",
        empty(100, start="anywhere", door="anywhere", visit="all"),
        "any",
        seed=seed,
    )
    yield ask("shuffle, lawn", "find_path", empty(20, door="start", visit="all"), "any", seed=seed, turns=0)
    yield ask(
        "detours, every length", "feasible_times", empty(100, start=(50, 50), door=(50, 51), visit=[(0, 0)])
    )
    yield ask("cover", "longest_path", with_ends(rng, scattered(rng, 64, 64, 0.2)))
    yield ask("cover, dense walls", "longest_path", with_ends(rng, scattered(rng, 64, 64, 0.3)))
    pillars = text([["X" if r % 2 == c % 2 == 1 else "." for c in range(31)] for r in range(31)])
    yield ask("residues", "solve", Maze(pillars, start=(0, 0), door=(30, 30)), 286)
    yield ask("tour", "solve", empty(40, visit=[(0, 39), (39, 0), (20, 5)]), 150)
    yield ask(
        "conflicts",
        "shortest_path",
        empty(40, start=(9, 27), door=(35, 26), via=[(33, 23), (29, 14), (4, 16)]),
    )
    yield ask(
        "conflicts, rooms",
        "shortest_path",
        Maze(with_ends(rng, rooms(rng, 6, 7)), visit=[(3, 44), (20, 20), (44, 3)]),
    )
    yield ask("cuts", "solve", empty(30, via=[(0, 20), (0, 10)]), 200)
    two_rooms = ["." * 30 + ("." if r == 4 else "X") + "." * 30 for r in range(30)]
    yield ask("legs", "solve", Maze(two_rooms, start=(0, 0), door=(29, 60), at={1000: (4, 30)}), "any")
    lanes = [((r, c), (r, c + 1))[:: 1 - r % 4] for r in range(0, 31, 2) for c in range(30)]
    streets = lanes + [(a[::-1], b[::-1]) for a, b in lanes]
    yield ask("components", "solve", Maze(pillars, start=(0, 0), door=(28, 28), one_way=streets), 204)
    yield ask("patching, pin", "longest_path", empty(100, door=(99, 0), at={150: (1, 49)}))
    for loops, side in (0, 101), (0.02, 31):
        tree = Maze(text(braided(rng, side, loops)), start="anywhere", door="anywhere")
        yield ask(f"tree of blocks, {loops:.0%} loops", "longest_path", tree)
    yield ask(
        "truncation", "solve", Maze(text(braided(rng, 60, 0.01)), start="anywhere", door="anywhere"), 2500
    )
    yield ask("tour, free end", "feasible_times", empty(60, door="anywhere", via=[(5, 5), (2, 9)]))
    yield ask("deduction, road", "solve", empty(16, touching=False, via=[(4, 7), (0, 15), (3, 7)]), "any")
    down = [((r, c), (r + 1, c)) for r in range(99) for c in range(100)]
    slope = Maze(corner_to_corner(rng, 100, 0.1))
    walls = slope.walls
    slope = Maze(slope, one_way=[step for step in down if not any(walls[r][c] for r, c in step)])
    yield from (ask("acyclic", function, slope) for function in ("longest_path", "feasible_times"))
    yield ask("acyclic", "count_paths", slope, 600)
    ledges = [((r, c), (r + 1, c)) for r in (14, 29, 44) for c in range(60)]
    yield ask("two-way part", "longest_path", empty(60, one_way=ledges))
    yield ask("lanes", "solve", empty(101, clearance=4), 2200)
    yield ask("cut and reroute, clearance", "solve", empty(100, door="anywhere", clearance=5), 1500)
    yield ask("depth-first, clearance", "solve", empty(10, door="anywhere", clearance=10), 19)
    yield ask("windows", "solve", empty(40, touching=False), 1000)
    pins = {990: (12, 34), 1923: (48, 25)}
    yield ask("or-opt, pins", "solve", empty(50, start=(26, 16), door=(42, 37), at=pins), 2473)
    yield ask("strips", "solve", empty(30, touching=False), 640)
    yield ask("cut and reroute", "solve", Maze(corner_to_corner(rng, 100, 0.1), touching=False), 3000)
    for side in 8, 10, 14, 24:
        fill = random_fill(rng, side)
        steps = sorted(rng.sample(range(1, len(fill) - 1), side + side // 2))
        board = empty(side, start=fill[0], door=fill[-1], visit="all")
        method = "puzzle" if side < 14 else "or-opt"
        yield ask(
            f"{method}, Zip {side}",
            "solve",
            Maze(board, via=[fill[step] for step in steps[: 120 // side]]),
            "any",
        )
        numbrix = Maze(board, at={step: fill[step] for step in steps[:: 1 + side // 6]})
        yield ask(f"{method}, Numbrix {side}", "solve", numbrix, "any")
        if side == 8:
            zip_puzzle = Maze(board, via=[fill[step] for step in steps])
            yield ask("puzzle, Zip", "count_paths", zip_puzzle, "any")
            yield ask("puzzle, Zip", "iter_paths", zip_puzzle, "any", 5)
    cells = [divmod(cell, 48) for cell in rng.sample(range(48 * 48), 8)]
    yield ask("negotiation", "solve", empty(50, via=[(r + 1, c + 1) for r, c in cells]), "any")
    rings = [
        ["X" if min(r, c, 40 - r, 40 - c) % 4 == 3 and 20 not in (r, c) else "." for c in range(41)]
        for r in range(41)
    ]
    narrow = Maze(with_ends(rng, rooms(rng, 4, 4)))
    yield ask("frontier, rooms", "iter_paths", narrow, feasible_times(narrow)[-2], 200)
    yield ask("variants", "iter_paths", Maze(text(rings), start=(0, 0), door=(40, 40)), 440, 50)
    for kind, scores in SCORES.items():
        yield ask(
            f"frontier, {kind}", "best_path", corner_to_corner(rng, 10, 0.1), 40, scores=scores(rng, 10)
        )
        walker = empty(30, start=(15, 15), door="anywhere")
        yield ask(f"priced walks, {kind}", "best_path", walker, 16, scores=scores(rng, 30))
    yield ask(
        "cheapest way", "best_path", corner_to_corner(rng, 200, 0.1), "any", scores=SCORES["costs"](rng, 200)
    )
    coins = [[0] * 100 for _ in range(100)]
    for cell in rng.sample(range(100 * 100), 6):
        coins[cell // 100][cell % 100] = rng.randint(1, 9)
    yield ask("prizes", "best_path", empty(100, door="anywhere"), range(150), scores=coins)
    nooks, gold = [["."] * 100 for _ in range(100)], [row[:] for row in coins]
    for r, c in (20, 20), (40, 60):
        nooks[r - 1][c] = nooks[r][c - 1] = nooks[r][c + 1] = "X"
        gold[r][c] = 9
    walker = Maze(text(nooks), start=(0, 0), door="anywhere")
    yield ask("prizes in dead ends", "best_path", walker, range(250), scores=gold)
    yield ask("acyclic", "best_path", slope, "any", scores=SCORES["noise"](rng, 100))
    trail = [[1 if r % 2 == 0 or c == (59, 0)[r // 2 % 2] else -1 for c in range(60)] for r in range(60)]
    yield ask("good cells", "best_path", empty(60, door="anywhere"), "any", scores=trail)
    treasure = SCORES["treasure"](rng, 50)
    yield ask("reroute for score", "best_path", empty(50, door="anywhere"), range(1200), scores=treasure)
    for n in range(8):
        level = Maze(with_ends(rng, scattered(rng, 30, 30, 0.3)))
        errand = Maze(level, door="anywhere", visit=[level.door])
        yield ask(f"stepping down to the shortest, {n}", "shortest_path", errand)


KINDS = everyday, one_waypoint, plain, by_method


def baseline(seed: int) -> list[Question]:
    return [question for kind in KINDS for question in kind(seed)]
