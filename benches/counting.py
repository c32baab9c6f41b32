"""Corner-to-corner paths on empty squares, beside Graphillion."""

from functools import partial
from random import Random

import tempter
from kinds import corner_to_corner
from measure import duration, header, row, targets, timed
from peers import graphillion_counts, graphillion_total


def run() -> None:
    grids = {side: corner_to_corner(Random(), side, 0) for side in (8, 10, 12, 13)}
    ours = {
        side: timed(partial(tempter.count_by_time, grid), 5 if side < 12 else 1)
        for side, grid in grids.items()
    }
    by_length, counts = timed(partial(graphillion_counts, grids[8]))
    total_only, total = timed(partial(graphillion_total, grids[10]), 3)
    assert counts == ours[8][1]
    assert total == sum(ours[10][1].values())

    theirs = {8: f"{duration(by_length)} by length", 10: f"{duration(total_only)} for the total alone"}
    header("Empty square", "`count_by_time`", "Graphillion")
    for side, (seconds, _) in ours.items():
        row(f"{side}x{side}", duration(seconds), theirs.get(side, "not run"))
    targets(
        ("8x8: times Graphillion's speed by length", by_length / ours[8][0], "at least", 200),
        ("10x10: times its speed for the total alone", total_only / ours[10][0], "at least", 1),
    )
