"""A Zip puzzle put to CP-SAT: a circuit, and for each cell the number of checkpoints passed."""

from ortools.sat.python import cp_model

import tempter


def solutions_by_cp_sat(maze: tempter.Maze) -> int:
    """0, 1, or 2 for more. The maze has no walls."""
    rows, cols = maze.shape
    number = {(r, c): r * cols + c for r in range(rows) for c in range(cols)}
    model = cp_model.CpModel()
    known = {cell: index for index, cell in enumerate((maze.start, *maze.via, maze.door))}
    leg = {cell: known.get(cell, model.new_int_var(0, len(maze.via), "")) for cell in number}
    arcs = []
    for r, c in number:
        for other in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            here = r, c
            is_open = other in number and (min(here, other), max(here, other)) not in maze.barriers
            if is_open and here != maze.door and other != maze.start:
                used = model.new_bool_var("")
                model.add(leg[other] == leg[here] + (other in known)).only_enforce_if(used)
                arcs.append((number[here], number[other], used))
    model.add_circuit([*arcs, (number[maze.door], number[maze.start], True)])
    solver = cp_model.CpSolver()
    # On puzzles this small, more workers only slow it down.
    solver.parameters.num_workers = 1
    for found in range(2):
        if solver.solve(model) == cp_model.INFEASIBLE:
            return found
        model.add_bool_or([~used for _, _, used in arcs if solver.value(used)])
    return 2
