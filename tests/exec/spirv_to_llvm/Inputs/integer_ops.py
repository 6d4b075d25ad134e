"""Integer ops on edge values, against Python's unbounded integers."""
import itertools
import sys
from typing import Any, Optional, Sequence

from op_table import Reference, Table, vector

table = Table()


def signed(value: int, width: int) -> int:
    half = 1 << width - 1
    return (value + half) % (2 * half) - half


def clamp(value: int, width: int, is_signed: bool) -> int:
    low = -1 << width - 1 if is_signed else 0
    return min(max(value, low), low + (1 << width) - 1)


def edges(width: int) -> list[int]:
    half = 1 << width - 1
    return [0, 3, -1, -7, -half, half - 1, signed(0x9e3779b97f4a7c15, width)]


def add_arithmetic(width: int) -> None:
    kind, values, size = f"i{width}", edges(width), 2 ** width
    unary: dict[str, Reference] = {
        "SNegate": lambda a: -a, "GL.SAbs": abs, "GL.SSign": lambda a: (a > 0) - (a < 0),
        "BitCount": lambda a: bin(a % size).count("1"),
        "GL.FindILsb": lambda a: (a & -a).bit_length() - 1,
        "GL.FindUMsb": lambda a: (a % size).bit_length() - 1,
        "GL.FindSMsb": lambda a: max(a, ~a).bit_length() - 1}
    for op, reference in unary.items():
        table.elementwise(op, [kind], kind, reference, [values])
    table.elementwise("SMod", [kind] * 2, kind,
                      lambda a, b: a % b if b and (a, b) != (-size // 2, -1) else None,
                      [values] * 2)
    table.elementwise("GL.SClamp", [kind] * 3, kind, lambda x, a, b: min(max(x, a), b),
                      [values, [-7], [3]])
    table.elementwise("GL.UClamp", [kind] * 3, kind,
                      lambda x, a, b: min(max(x % size, a), b % size), [values, [3], [-7]])

    extended: dict[str, Reference] = {
        "IAddCarry": lambda a, b: (a + b, (a % size + b % size) // size),
        "ISubBorrow": lambda a, b: (a - b, a % size < b % size),
        "UMulExtended": lambda a, b: (a * b, (a % size) * (b % size) // size),
        "SMulExtended": lambda a, b: (a * b, a * b // size)}
    for op, reference in extended.items():
        table.add(op, [kind] * 2, f"!spirv.struct<({kind}, {kind})>", reference,
                  itertools.product(values[2:], repeat=2))


def add_bit_fields(width: int) -> None:
    kind = f"i{width}"
    bases = [signed(0x9e3779b97f4a7c15, width), signed(0x61c8864680b583ea, width)]
    fields = [(0, 0), (0, width), (width, 0), (4, 0), (4, 4), (width - 1, 1), (1, width - 1)]

    def field(base: int, offset: int, count: int) -> int:
        return (base >> offset) % (1 << count)

    pair = vector(2, kind)
    table.add("BitFieldUExtract", [pair, "i8", "i64"], pair,
              lambda v, o, c: [field(x, o, c) for x in v], [(bases, *f) for f in fields])
    table.add("BitFieldSExtract", [pair, "i32", "i32"], pair,
              lambda v, o, c: [signed(field(x, o, c), c) if c else 0 for x in v],
              [(bases, *f) for f in fields])
    table.add("BitFieldInsert", [kind, kind, "i32", "i32"], kind,
              lambda x, y, o, c: x + (field(y, 0, c) - field(x, o, c) << o),
              [(*bases, *f) for f in fields])
    table.elementwise("ShiftRightArithmetic", [kind, "i64"], kind, lambda a, b: a >> b,
                      [bases, [0, width - 1]])


def add_dot_products(name: str, first_is_signed: bool, second_is_signed: bool) -> None:
    def dot(a: Sequence[int], b: Sequence[int]) -> int:
        return sum((x if first_is_signed else x % 256) * (y if second_is_signed else y % 256)
                   for x, y in zip(a, b))

    def unpack(word: int) -> list[int]:
        return [signed(word >> shift, 8) for shift in (0, 8, 16, 24)]

    def accumulate(a: Sequence[int], b: Sequence[int], total: int) -> int:
        addend = total if first_is_signed else total % 2 ** 32
        return clamp(dot(a, b) + addend, 32, first_is_signed)

    words = list(itertools.product([0x80ff7f03, 0x01fe02fd], repeat=2))
    pairs = [(unpack(a), unpack(b)) for a, b in words]
    bytes4 = vector(4, "i8")
    table.add(name, [bytes4] * 2, "i64", dot, pairs)
    table.add(name, ["i32"] * 2, "i32", lambda a, b: dot(unpack(a), unpack(b)), words,
              attributes="format = #spirv.packed_vector_format<PackedVectorFormat4x8Bit>")
    table.add(f"{name}AccSat", [bytes4, bytes4, "i32"], "i32", accumulate,
              [(*pair, total) for pair in pairs for total in (-1, -2 ** 31, 2 ** 31 - 1)])


def add_saturation(source: int, target: int) -> None:
    def add(op: str, from_signed: bool, to_signed: bool, **options: Any) -> None:
        def reference(a: int) -> Optional[int]:
            return clamp(a if from_signed else a % 2 ** source, target, to_signed)
        table.elementwise(op, [f"i{source}"], f"i{target}", reference, [edges(source)], **options)

    add("SatConvertSToU", True, False)
    add("SatConvertUToS", False, True)
    if source != target:
        add("SConvert", True, True, attributes="saturated_conversion")
        add("UConvert", False, False, attributes="saturated_conversion")


for bits in (8, 32, 64):
    add_arithmetic(bits)
    add_bit_fields(bits)
    add_saturation(32, bits)
add_dot_products("SDot", True, True)
add_dot_products("UDot", False, False)
add_dot_products("SUDot", True, False)
for name, combine in (("Any", any), ("All", all)):
    table.add(name, [vector(3, "i1")], "i1", combine, zip(itertools.product((0, 1), repeat=3)))
sys.exit(table.run())
