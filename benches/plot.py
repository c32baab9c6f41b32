"""Path and bound against time, a small panel for each maze."""

from collections.abc import Sequence
from math import log

WIDTH, HEIGHT, ACROSS = 210, 150, 4
# Of a panel's plotting area.
LEFT, RIGHT, TOP, BOTTOM = 44, 196, 28, 118
LINES = ("#1f6fc0", "none"), ("#b8400d", "5 3")


def label(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="#2d323b">{words}</text>'


def panel(name: str, times: Sequence[float], curve: Sequence[tuple[int, int]]) -> str:
    """In per cent of the last bound, from 10 under it to 4 over. A line that leaves that range is clipped."""

    def x(time: float) -> float:
        return LEFT + (RIGHT - LEFT) * log(time / times[0]) / log(times[-1] / times[0])

    def y(share: float) -> float:
        return TOP + (BOTTOM - TOP) * (1.04 - share) / 0.14

    shapes = [label((LEFT + RIGHT) / 2, 18, name)]
    for share in 0.9, 0.95, 1:
        shapes.append(f'<path d="M{LEFT} {y(share):.0f}H{RIGHT}" stroke="#d9d7cf"/>')
        shapes.append(label(LEFT - 4, y(share) + 4, f"{share:.0%}", "end"))
    shapes += (label(x(time), BOTTOM + 16, f"{time:g} s") for time in times)
    shapes.append(f'<svg y="{TOP}" width="{WIDTH}" height="{BOTTOM - TOP}" fill="none" stroke-width="2">')
    for side, (colour, dashes) in enumerate(LINES):
        points = (
            f"{x(time):.0f},{y(pair[side] / curve[-1][1]) - TOP:.1f}"
            for time, pair in zip(times, curve, strict=True)
        )
        shapes.append(
            f'<polyline points="{" ".join(points)}" stroke="{colour}" stroke-dasharray="{dashes}"/>'
        )
    return "".join(shapes) + "</svg>"


def brackets_svg(times: Sequence[float], curves: dict[str, list[tuple[int, int]]]) -> str:
    width, height = ACROSS * WIDTH, -(-len(curves) // ACROSS) * HEIGHT + 20
    panels = (
        f'<g transform="translate({n % ACROSS * WIDTH} {n // ACROSS * HEIGHT})">'
        f"{panel(name, times, curve)}</g>"
        for n, (name, curve) in enumerate(curves.items())
    )
    caption = "The longest path found (solid) and the proved bound (dashed), against the bound at the end"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="11" '
        f'font-family="Helvetica, Arial, sans-serif"><rect width="{width}" height="{height}" fill="#fbfaf6"/>'
        f"{''.join(panels)}{label(width / 2, height - 10, caption)}</svg>\n"
    )
