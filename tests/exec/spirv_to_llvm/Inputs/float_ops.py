"""Float ops on edge values, against Python's math module and exact fractions."""
import itertools
import math
import struct
import sys
from fractions import Fraction
from typing import Any, Optional, Sequence

from op_table import Reference, Table, vector
from run_lowered import rounded

table = Table()
INF = math.inf
HALVES = [sign * struct.unpack("e", struct.pack("H", bits))[0]
          for bits in range(1, 0x7c00) for sign in (1, -1)]
# LLVM's name, the bits after the point, and the largest exponent.
FORMATS = {"f16": ("half", 10, 15), "f32": ("float", 23, 127), "f64": ("double", 52, 1023)}


def within_domain(function: Reference) -> Reference:
    def guarded(*arguments: float) -> Optional[float]:
        try:
            return float(function(*arguments))
        except (ValueError, ZeroDivisionError, OverflowError):
            return None
    return guarded


def ldexp(x: float, exponent: int) -> float:
    try:
        return math.ldexp(x, exponent)
    except OverflowError:
        return math.copysign(INF, x)


def smooth_step(low: float, high: float, x: float) -> float:
    t = min(max((x - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def add_exact(kind: str) -> None:
    _, digits, top = FORMATS[kind]
    least, largest = 2.0 ** (1 - top - digits), (2 - 2.0 ** -digits) * 2.0 ** top
    values = [0.0, -0.0, 2.5, -7.25, 3 * least, -largest, INF, math.nan]
    tests: dict[str, Reference] = {
        "IsNan": math.isnan, "IsInf": math.isinf, "IsFinite": math.isfinite,
        "IsNormal": lambda x: 2.0 ** (1 - top) <= abs(x) < INF,
        "SignBitSet": lambda x: math.copysign(1, x) < 0}
    for op, reference in tests.items():
        table.elementwise(op, [kind], "i1", reference, [values])
    table.elementwise("GL.FSign", [kind], kind, lambda x: x and math.copysign(1, x), [values])
    table.elementwise("GL.Fract", [kind], kind, lambda x: x % 1, [[2.5, -7.25, 3.0]])
    table.elementwise("GL.RoundEven", [kind], kind, round, [[2.5, 3.5, -7.25]])
    table.elementwise("GL.Step", [kind] * 2, kind, lambda edge, x: x >= edge, [values[:4]] * 2)
    table.elementwise("GL.NClamp", [kind] * 3, kind,
                      lambda x, low, high: low if math.isnan(x) else min(max(x, low), high),
                      [values[2:], [-1.0], [2.0]])
    table.elementwise("FMod", [kind] * 2, kind, lambda a, b: a % b,
                      [[7.0, -7.0, 6.0, -6.0, largest], [3.0, -3.0]])
    table.elementwise("GL.Ldexp", [kind, "i32"], kind, ldexp,
                      [[-0.0, 1.25, 3 * least, -largest, INF],
                       [0, -1, 2 * top, 2 * top + digits, -top - digits, 1 - top - digits,
                        -2 * top - digits, 2 ** 31 - 1, -2 ** 31]])
    table.add("GL.FrexpStruct", [kind], f"!spirv.struct<({kind}, i32)>", math.frexp, zip(values))
    table.add("GL.ModfStruct", [kind], f"!spirv.struct<({kind}, {kind})>", math.modf, zip(values))


def add_inexact(kind: str) -> None:
    name, digits, top = FORMATS[kind]
    values = [rounded(x, name)
              for x in (0.0, 0.001, -0.3, 0.999, 1, 1.001, -50, 3000, 2.0 ** top, INF)]
    unary: dict[str, Reference] = {
        "Asinh": math.asinh, "Acosh": math.acosh, "Atanh": math.atanh, "Radians": math.radians,
        "Degrees": math.degrees, "InverseSqrt": lambda x: 1 / math.sqrt(x), "Log2": math.log2,
        "Asin": math.asin, "Atan": math.atan, "Sinh": math.sinh}
    close = {"tolerance": 4 * 2.0 ** -digits}
    for op, reference in unary.items():
        table.elementwise(f"GL.{op}", [kind], kind, within_domain(reference), [values], **close)
    table.elementwise("GL.Degrees", [kind], kind, lambda x: rounded(x * rounded(180 / math.pi, name), name),
                      [[63 * 2.0 ** -20]])
    table.elementwise("GL.Atan2", [kind] * 2, kind, math.atan2, [[1.0, -2.0]] * 2, **close)
    table.elementwise("GL.Pow", [kind] * 2, kind, pow, [[0.5, 3.0]] * 2, **close)
    table.elementwise("GL.FMix", [kind] * 3, kind, lambda x, y, a: x + (y - x) * a,
                      [[2.0], [7.0], [0.0, 0.25, 1.0]], **close)
    table.elementwise("GL.SmoothStep", [kind] * 3, kind, smooth_step,
                      [[2.0], [6.0], [0.0, 3.0, 5.5, 9.0]], **close)


def neighbouring_halves(x: Fraction) -> tuple[float, float]:
    below = max((half for half in HALVES if half <= x), default=-INF)
    return below, min((half for half in HALVES if half >= x), default=INF)


def add_rounding_modes() -> None:
    floats = [rounded(x, "float") for x in (1.0006, -1.0006, 1.0001, 2.0, 1e6, -1e6)]
    integers = [2049, 2051, -2051, 3, 2 ** 31 - 1, -2 ** 31]
    bounds = {x: neighbouring_halves(Fraction(x)) for x in (*floats, *integers, 2 ** 32 - 1)}
    to_half: list[tuple[str, str, Sequence[float]]] = [
        ("FConvert", "f32", floats), ("ConvertSToF", "i32", integers),
        ("ConvertUToF", "i32", [2049, 2051, 2 ** 32 - 1])]
    modes: dict[str, Reference] = {"RTN": min, "RTP": max, "RTZ": lambda pair: min(pair, key=abs)}
    for mode, choose in modes.items():
        decoration = f"fp_rounding_mode = #spirv.fp_rounding_mode<{mode}>"
        for op, source, values in to_half:
            table.elementwise(op, [source], "f16", lambda x: choose(bounds[x]), [values],
                              attributes=decoration)
        table.elementwise("ConvertSToF", ["i32"], "f32", lambda x: choose((x - 127.0, x + 1.0)),
                          [[2 ** 31 - 1]], attributes=decoration)
        table.elementwise("ConvertFToS", ["f32"], "i8",
                          lambda x: min(max(choose((math.floor(x), math.ceil(x))), -128), 127),
                          [[2.5, -2.5, 300.0, -300.0]],
                          attributes=f"{decoration}, saturated_conversion")


def add_packing(name: str, code: str, low: float, unit: int) -> None:
    layout = "<" + code * (4 // struct.calcsize(code))
    floats = vector(len(layout) - 1, "f32")

    def pack(values: Sequence[float]) -> int:
        fields = [round(min(max(x, low), 1) * unit) for x in values]
        return int.from_bytes(struct.pack(layout, *fields), "little")

    def unpack(word: int) -> list[float]:
        fields = struct.unpack(layout, word.to_bytes(4, "little"))
        return [max(field / unit, low) for field in fields]

    inputs = list(itertools.permutations([-2, -0.25, 0.75, 3], len(layout) - 1))[::3]
    table.add(f"GL.Pack{name}", [floats], "i32", pack, zip(inputs))
    table.add(f"GL.Unpack{name}", ["i32"], floats, unpack, zip([0x80007fff, 0xff0181c3]))


def add_halves() -> None:
    def quantize(x: float) -> float:
        return math.copysign(0, x) if abs(x) < 2 ** -14 else rounded(x, "half")

    table.elementwise("QuantizeToF16", ["f32"], "f32", quantize,
                      [[1.0006, -1e6, 1e-6, -1e-6, 2 ** -14, INF, math.nan]])
    table.add("GL.PackHalf2x16", [vector(2, "f32")], "i32", lambda _: 0xc1003c00, [[(1.0, -2.5)]])
    table.add("GL.UnpackHalf2x16", ["i32"], vector(2, "f32"), lambda _: (1.0, -2.5), [[0xc1003c00]])
    table.add("GL.PackDouble2x32", [vector(2, "i32")], "f64", lambda _: 1 + 2 ** -52,
              [[(1, 0x3ff00000)]])
    table.add("GL.UnpackDouble2x32", ["f64"], vector(2, "i32"), lambda _: (0, 0xc0000000), [[-2.0]])


Vector = Sequence[Any]


def dot(a: Vector, b: Vector) -> Any:
    return sum(x * y for x, y in zip(a, b, strict=True))


def combine(p: float, a: Vector, q: float, b: Vector) -> list[float]:
    return [p * x + q * y for x, y in zip(a, b)]


def refract(incident: Vector, normal: Vector, eta: float) -> list[float]:
    cosine = dot(normal, incident)
    k = 1 - eta * eta * (1 - cosine * cosine)
    return [0.0] * 3 if k < 0 else combine(eta, incident, -(eta * cosine + math.sqrt(k)), normal)


def add_geometry() -> None:
    v3, a, b = vector(3, "f32"), (0.6, -0.8, 0.0), (0.48, 0.64, -0.6)
    cases: list[tuple[str, list[str], str, Reference, list[Any]]] = [
        ("Dot", [v3] * 2, "f32", dot, [(a, b)]),
        ("VectorTimesScalar", [v3, "f32"], v3, lambda v, s: combine(s, v, 0, v), [(b, 3.0)]),
        ("GL.Length", [v3], "f32", lambda v: math.hypot(*v), [[(2.0, 3.0, -6.0)]]),
        ("GL.Length", ["f32"], "f32", abs, [[-2.0]]),
        ("GL.Distance", [v3] * 2, "f32", math.dist, [(a, b)]),
        ("GL.Normalize", [v3], v3, lambda v: [x / 7 for x in v], [[(2.0, 3.0, -6.0)]]),
        ("GL.Cross", [v3] * 2, v3, lambda *_: (-3, 6, -3), [((1, 2, 3), (4, 5, 6))]),
        ("GL.Reflect", [v3] * 2, v3, lambda i, n: combine(1, i, -2 * dot(n, i), n), [(a, b)]),
        ("GL.Refract", [v3, v3, "f32"], v3, refract, [(a, b, 0.5), (a, b, 2.0)]),
        ("GL.FaceForward", [v3] * 3, v3, lambda n, i, r: n if dot(r, i) < 0 else [-x for x in n],
         [(b, a, b), (b, a, a)])]
    for case in cases:
        table.add(*case, tolerance=1e-6, scale=1)


def determinant(m: Sequence[Vector]) -> Any:
    def sign(order: Sequence[int]) -> int:
        return 1 - sum(a > b for a, b in itertools.combinations(order, 2)) % 2 * 2
    return sum(sign(order) * math.prod(m[i][j] for i, j in enumerate(order))
               for order in itertools.permutations(range(len(m))))


def inverse(m: list[list[int]]) -> list[list[float]]:
    """By Cramer's rule."""
    units = [[int(i == j) for i in range(len(m))] for j in range(len(m))]
    return [[determinant(m[:i] + [unit] + m[i + 1:]) / determinant(m) for i in range(len(m))]
            for unit in units]


def add_matrices() -> None:
    def kind(columns: int, rows: int) -> str:
        return f"!spirv.matrix<{columns} x {vector(rows, 'f32')}>"

    def sample(columns: int, rows: int) -> list[list[int]]:
        return [[pow(3, 1 + 5 * i * i + j + i * j, 17) - 8 for j in range(rows)]
                for i in range(columns)]

    def apply(m: Sequence[Vector], v: Vector) -> list[Any]:
        return [dot(row, v) for row in zip(*m)]

    m, v2, v3 = sample(2, 3), vector(2, "f32"), vector(3, "f32")
    table.add("Transpose", [kind(2, 3)], kind(3, 2), lambda x: list(zip(*x)), [[m]])
    table.add("MatrixTimesScalar", [kind(2, 3), "f32"], kind(2, 3),
              lambda x, s: [combine(s, column, 0, column) for column in x], [(m, 3)])
    table.add("MatrixTimesVector", [kind(2, 3), v2], v3, apply, [(m, (2, 5))])
    table.add("VectorTimesMatrix", [v3, kind(2, 3)], v2, lambda v, x: [dot(v, c) for c in x],
              [((2, 5, 7), m)])
    table.add("MatrixTimesMatrix", [kind(2, 3), kind(4, 2)], kind(4, 3),
              lambda x, y: [apply(x, column) for column in y], [(m, sample(4, 2))], 1e-9, 1)
    table.add("OuterProduct", [v3, v2], kind(2, 3), lambda a, b: [[x * y for x in a] for y in b],
              [((2, 3, 4), (5, 7))])
    for n in (2, 3, 4):
        table.add("GL.Determinant", [kind(n, n)], "f32", determinant, [[sample(n, n)]])
        table.add("GL.MatrixInverse", [kind(n, n)], kind(n, n), inverse, [[sample(n, n)]], 1e-6)


for each in FORMATS:
    add_exact(each)
    add_inexact(each)
add_rounding_modes()
add_packing("Unorm4x8", "B", 0, 255)
add_packing("Snorm4x8", "b", -1, 127)
add_packing("Unorm2x16", "H", 0, 65535)
add_packing("Snorm2x16", "h", -1, 32767)
add_halves()
add_geometry()
add_matrices()
sys.exit(table.run())
