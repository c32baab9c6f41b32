"""The same questions put to other tools. Each gets the textbook's tests at the root for free."""

from collections.abc import Callable

import igraph
from graphillion import GraphSet
from ortools.sat.python import cp_model

Cell = tuple[int, int]


class Graph:
    def __init__(self, grid: str) -> None:
        letters = {(r, c): x for r, row in enumerate(grid.split()) for c, x in enumerate(row) if x != "X"}
        number = {cell: index for index, cell in enumerate(letters)}
        self.cells = list(letters)
        self.start, self.door = (list(letters.values()).index(end) for end in "SD")
        # In row order, which is Graphillion's best.
        self.edges = [
            (number[r, c], number[other])
            for r, c in letters
            for other in ((r, c + 1), (r + 1, c))
            if other in number
        ]

    def might_allow(self, t: int) -> bool:
        (a, b), (c, d) = self.cells[self.start], self.cells[self.door]
        distance = abs(a - c) + abs(b - d)
        return distance <= t < len(self.cells) and distance % 2 == t % 2


def by_igraph(grid: str, t: int) -> bool:
    graph = Graph(grid)
    if not graph.might_allow(t):
        return False
    network = igraph.Graph(len(graph.cells), graph.edges)
    return bool(network.get_all_simple_paths(graph.start, graph.door, minlen=t, maxlen=t, max_results=1))


def circuit(graph: Graph, t: int) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    """A circuit through the door and back to the start, and whether it skips each cell."""
    model = cp_model.CpModel()
    skipped = [model.new_bool_var("") for _ in graph.cells]
    arcs = [
        (a, b, model.new_bool_var(""))
        for edge in graph.edges
        for a, b in (edge, edge[::-1])
        if a != graph.door
    ]
    model.add_circuit(
        [*arcs, *((v, v, skip) for v, skip in enumerate(skipped)), (graph.door, graph.start, True)]
    )
    model.add(sum(skipped) == len(graph.cells) - t - 1)
    return model, skipped


def cp_sat_route(grid: str, t: int, seed: int = 0) -> set[Cell]:
    """The cells of a path, or none."""
    graph = Graph(grid)
    if not graph.might_allow(t):
        return set()
    model, skipped = circuit(graph, t)
    solver = cp_model.CpSolver()
    solver.parameters.random_seed = seed
    if solver.solve(model) == cp_model.INFEASIBLE:
        return set()
    return {cell for cell, skip in zip(graph.cells, skipped, strict=True) if not solver.value(skip)}


def by_cp_sat(grid: str, t: int) -> bool:
    return bool(cp_sat_route(grid, t))


DECIDERS: dict[str, Callable[[str, int], bool]] = {"igraph": by_igraph, "CP-SAT": by_cp_sat}


def _graphillion_paths(graph: Graph) -> GraphSet:
    GraphSet.set_universe(graph.edges, traversal="as-is")
    return GraphSet.paths(graph.start, graph.door)


def graphillion_total(grid: str) -> int:
    return int(_graphillion_paths(Graph(grid)).len())


def graphillion_counts(grid: str) -> dict[int, int]:
    graph = Graph(grid)
    paths = _graphillion_paths(graph)
    counts = {t: paths.graph_size(t).len() for t in range(len(graph.cells)) if graph.might_allow(t)}
    return {t: count for t, count in counts.items() if count}
