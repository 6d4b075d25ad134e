#!/usr/bin/env python3
"""Derives the constants of the maths expansions: python3 fit.py > constants.c

Each polynomial has the least maximal relative error for its length (Remez's exchange, on a grid).
Needs mpmath (Debian: python3-mpmath).
"""
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Callable

from mpmath import mp  # type: ignore

Real = Any
Function = Callable[[Real], Real]
GRID_POINTS = 1200
EXCHANGES = 6
mp.prec = 256


@dataclass
class Format:
    name: str
    precision: int
    exponent_bits: int
    quadrant_bits: int  # The multiples of pi/2 that are subtracted without rounding.

    @property
    def bias(self) -> int:
        return int(2 ** (self.exponent_bits - 1)) - 1


@dataclass
class Series:
    """function(x) = 1 + x * (c0 + c1 x + ...) on [low, high]."""
    name: str
    function: Function
    low: Real
    high: Real
    lengths: dict[str, int]


def of_square(odd: Function) -> Function:
    return lambda z: odd(mp.sqrt(z)) / mp.sqrt(z)


FORMATS = [Format("f32", 24, 8, 16), Format("f64", 53, 11, 30)]
# A little wider than the reduced arguments, which are chosen with rounded products.
HALF_LN2 = mp.ln2 / 2 * 1.001
QUADRANT = (mp.pi / 4 * 1.01) ** 2
SERIES = [
    Series("quick_exp", mp.exp, -HALF_LN2, HALF_LN2, {"f32": 5, "f64": 11}),
    Series("expm1", lambda x: mp.expm1(x) / x, -HALF_LN2, HALF_LN2, {"f32": 5, "f64": 11}),
    Series("log1p", lambda x: mp.log1p(x) / x, mp.sqrt(0.5) - 1, mp.sqrt(2) - 1,
           {"f32": 8, "f64": 21}),
    Series("sin", of_square(mp.sin), 0, QUADRANT, {"f32": 3, "f64": 6}),
    Series("cos", lambda z: mp.cos(mp.sqrt(z)), 0, QUADRANT, {"f32": 4, "f64": 7}),
    Series("asin", of_square(mp.asin), 0, 0.25, {"f32": 5, "f64": 12}),
    Series("atan", of_square(mp.atan), 0, 1, {"f32": 8, "f64": 20}),
    Series("sinh", of_square(mp.sinh), 0, 1, {"f32": 3, "f64": 7}),
]


def fit(series: Series, length: int) -> tuple[list[Real], Real]:
    """The coefficients, and their largest relative error."""
    middle, radius = (series.high + series.low) / 2, (series.high - series.low) / 2
    grid = [middle - radius * mp.cospi((i + mp.mpf(0.5)) / GRID_POINTS) for i in range(GRID_POINTS)]
    values = [series.function(x) for x in grid]
    nodes = [int((i + 0.6) * GRID_POINTS / (length + 1)) for i in range(length + 1)]
    for _ in range(EXCHANGES):
        # The error is 0 at x = 0, so it alternates only once the sign of x is taken out.
        rows = [[grid[i] ** (k + 1) for k in range(length)]
                + [(-1) ** turn * mp.sign(grid[i]) * values[i]] for turn, i in enumerate(nodes)]
        coefficients = list(mp.lu_solve(rows, [values[i] - 1 for i in nodes]))[:length]
        errors = [((1 + x * mp.polyval(coefficients[::-1], x)) / y - 1) * mp.sign(x)
                  for x, y in zip(grid, values)]
        runs = groupby(range(GRID_POINTS), lambda i: bool(errors[i] > 0))
        nodes = [max(run, key=lambda i: float(abs(errors[i]))) for _, run in runs]
        assert len(nodes) == length + 1, series.name
    return coefficients, max(abs(error) for error in errors)


def split(value: Real, bits: int, count: int) -> list[Real]:
    """Positive terms that add up to the value. All but the last have only so many bits."""
    if count == 1:
        return [value]
    head = mp.fadd(value, 0, prec=bits, rounding="d")
    return [head] + split(value - head, bits, count - 1)


def print_field(name: str, numbers: list[Real], precision: int, remark: str = "") -> None:
    print(f"    .{name} = NUMBERS({remark}")
    texts = [repr(float(mp.fadd(number, 0, prec=precision))) for number in numbers]
    rows = [", ".join(texts[i:i + 3]) for i in range(0, len(texts), 3)]
    print(",\n".join(" " * 8 + row for row in rows) + "),")


def print_base(name: str, base: Real, form: Format) -> None:
    unit = mp.mpf(1) if base == 2 else mp.log(2, base)
    terms = split(unit, form.precision - form.exponent_bits - 1, 1 if base == 2 else 2)
    print_field(f"{name}.log_of_2", terms, form.precision)
    print(f"    .{name}.ln = {float(mp.log(base))!r},")
    for field, exponent in (("least_normal", 1 - form.bias), ("overflow", form.bias + 1)):
        limit = mp.fadd(exponent * unit, 0, prec=form.precision, rounding="c")
        print(f"    .{name}.{field} = {float(limit)!r},")


def print_format(form: Format) -> None:
    print(f"\nconst weir_math_constants weir_{form.name}_constants = {{")
    print(f"    .fraction_bits = {form.precision - 1},")
    print(f"    .bias = {form.bias},")
    for name, base in (("base_e", +mp.e), ("base_2", 2), ("base_10", 10)):
        print_base(name, base, form)
    print_field("half_pi", split(mp.pi / 2, form.precision - form.quadrant_bits, 4), form.precision)
    for series in SERIES:
        coefficients, error = fit(series, series.lengths[form.name])
        print_field(series.name, coefficients, form.precision, f" // error {float(error):.1e}")
    print("};")


def main() -> None:
    print('// Generated by fit.py.\n#include "expansion.h"\n')
    print("#define NUMBERS(...) WEIR_SLICE(double, __VA_ARGS__)\n\n// clang-format off", end="")
    for form in FORMATS:
        print_format(form)
    print("// clang-format on")


if __name__ == "__main__":
    main()
