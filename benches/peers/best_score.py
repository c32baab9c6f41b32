"""The path of the best score put to CP-SAT: a circuit that skips all but t + 1 cells."""

import math

from ortools.sat.python import cp_model

from . import Graph, circuit


def best_by_cp_sat(grid: str, t: int, scores: list[list[int]], limit: float) -> tuple[float, float]:
    """The best score that it finds, and its bound."""
    graph = Graph(grid)
    model, skipped = circuit(graph, t)
    model.maximize(sum(scores[r][c] * (1 - skip) for (r, c), skip in zip(graph.cells, skipped, strict=True)))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = limit
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return -math.inf, math.inf
    return round(solver.objective_value), round(solver.best_objective_bound)
