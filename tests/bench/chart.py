"""Draws speed-ups as an SVG dot chart, with a row for each kernel and a logarithmic axis."""
import math
from statistics import geometric_mean

WIDTH, LEFT, RIGHT, TOP, ROW = 760, 130, 50, 70, 21
COLOURS = "#0072b2", "#d55e00"
Speedups = dict[str, dict[str, float]]  # By peer, and then by kernel.


def text(x: float, y: float, content: str, anchor: str = "middle", colour: str = "#222") -> str:
    return f'<text x="{x:.1f}" y="{y + 4:.1f}" text-anchor="{anchor}" fill="{colour}">{content}</text>'


def line(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width}" height="{height}" fill="{colour}"/>'


def marker(x: float, y: float, series: int) -> str:
    """The series differ in shape as well as in colour."""
    if series == 0:
        return f'<circle cx="{x:.1f}" cy="{y}" r="5" fill="{COLOURS[0]}"/>'
    return f'<path d="M{x:.1f} {y - 6}l6 6l-6 6l-6 -6z" fill="{COLOURS[1]}"/>'


class Axis:
    def __init__(self, values: list[float]) -> None:
        self.low = math.floor(math.log2(min(1, *values) / 1.4))
        self.high = math.ceil(math.log2(max(2, *values)))

    def x(self, value: float) -> float:
        return LEFT + (math.log2(value) - self.low) / (self.high - self.low) * (WIDTH - LEFT - RIGHT)

    def grid(self, bottom: int) -> list[str]:
        parts = []
        for value in (2.0 ** power for power in range(self.low, self.high + 1)):
            parts.append(line(self.x(value), TOP - 12, 1, bottom - TOP + 12, "#555" if value == 1 else "#ddd"))
            parts.append(text(self.x(value), bottom + 12, f"{value:g}×"))
        return parts


def row(axis: Axis, y: int, label: str, values: dict[int, float]) -> list[str]:
    parts = [line(LEFT, y, WIDTH - LEFT - RIGHT, 1, "#f0f0f0"), text(LEFT - 12, y, label, "end")]
    for series, value in values.items():
        x, side = axis.x(value), 1 if value == max(values.values()) else -1
        parts.append(marker(x, y, series))
        parts.append(text(x + 10 * side, y, f"{value:.1f}", "start" if side > 0 else "end", COLOURS[series]))
    return parts


def draw(speedups: Speedups, title: str) -> str:
    first = next(iter(speedups.values()))
    rows = {kernel: {series: each[kernel] for series, each in enumerate(speedups.values()) if kernel in each}
            for kernel in sorted(first, key=lambda kernel: -first[kernel])}
    rows["Geometric mean"] = dict(enumerate(geometric_mean(each.values()) for each in speedups.values()))
    axis, bottom = Axis([value for values in rows.values() for value in values.values()]), TOP + ROW * len(rows)
    parts = [line(0, 0, WIDTH, bottom + 32, "#fff"), text(WIDTH / 2, 16, title), *axis.grid(bottom)]
    for series, peer in enumerate(speedups):
        x = WIDTH / 2 - 120 + 140 * series
        parts += [marker(x, 40, series), text(x + 10, 40, f"over {peer}", "start")]
    for number, (label, values) in enumerate(rows.items()):
        parts += row(axis, TOP + ROW * number + (8 if number == len(first) else 0), label, values)
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 32}"'
                      ' font-family="sans-serif" font-size="13">', f"<title>{title}</title>", *parts, "</svg>\n"])
