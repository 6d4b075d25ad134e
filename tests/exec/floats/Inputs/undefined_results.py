"""Where SPIR-V defines no result, specialization, constants and run-time values give docs/simt.md's."""
import math
from fractions import Fraction
from typing import Callable, Sequence

from op_rows import F16, F32, F64, Format, Row, check


def three_ways(op: str, types: Sequence[str], result: str, signature: str,
               cases: Sequence[Sequence[int]], model: Callable[..., int]) -> None:
    names = "xy"[:len(types)]
    rows = [Row(result, f"%r = spirv.{op} {', '.join('%' + name for name in names)} : {signature}",
                [model(*case) for case in cases])]
    declarations = ""
    for i, case in enumerate(cases):
        constants = [f"{bits % 2 ** int(t[1:]):#x} : {t}" for bits, t in zip(case, types)]
        declarations += f"spirv.SpecConstantOp @s{i} = {op}({', '.join(constants)}) : {result}\n"
        text = "".join(f"%r{name} = spirv.Constant {each};" for name, each in zip(names, constants))
        text += f"%r = spirv.{op} {', '.join('%r' + name for name in names)} : {signature}"
        rows += [Row(result, each, [model(*case)] * len(cases))
                 for each in (text, f"%r = spirv.mlir.referenceof @s{i} : {result}")]
    check({name: (t, [case[k] for case in cases]) for k, (name, t) in enumerate(zip(names, types))},
          rows, declarations)


def integers(width: int) -> None:
    t, least = f"i{width}", -1 << width - 1
    pairs = [(7, 0), (-7, 0), (0, 0), (least, -1), (least, 0), (5, -1)]
    for op, model in {"UDiv": lambda x, y: x if not y else x % 2 ** width // (y % 2 ** width),
                      "UMod": lambda x, y: x if y else 0, "SDiv": lambda x, y: x * (y or 1),
                      "SRem": lambda x, y: 0, "SMod": lambda x, y: 0}.items():
        three_ways(op, [t, t], t, t, pairs, model)
    pairs = [(least + 5, amount) for amount in (width, width + 1, 127, -1, -128)]
    for op, model in {"ShiftLeftLogical": lambda x, y: x << y % width,
                      "ShiftRightLogical": lambda x, y: x % 2 ** width >> y % width,
                      "ShiftRightArithmetic": lambda x, y: x >> y % width}.items():
        three_ways(op, [t, "i8"], t, f"{t}, i8", pairs, model)


def conversions(form: Format, width: int, is_signed: bool) -> None:
    end = 2 ** (width - is_signed)
    low = form.decode(form.encode(Fraction(-end), "RTZ")) if is_signed else 0
    high = form.decode(form.encode(end - Fraction(1, 2 ** 70), "RTZ"))

    def model(bits: int) -> int:
        return int(low if form.is_nan(bits) else min(max(form.decode(bits), low), high))

    values = [math.inf, -math.inf, math.nan, *map(Fraction, (end, -end, -end * 3, end * 3, -1.5))]
    three_ways("ConvertFToS" if is_signed else "ConvertFToU", [form.name], f"i{width}",
               f"{form.name} to i{width}", [[form.encode(value)] for value in values], model)


for bits in 8, 64:
    integers(bits)
for each, bits in (F16, 8), (F16, 32), (F32, 32), (F32, 64), (F64, 16), (F64, 64):
    conversions(each, bits, True)
    conversions(each, bits, False)

# Just below the least normal half, which it would round up to.
three_ways("QuantizeToF16", ["f32"], "f32", "(f32) -> f32", [[0x387fffff], [0xb87ff000]],
           lambda x: x & F32.sign)

VECTOR = "%rv = spirv.Constant dense<[5, 6, 7]> : vector<3xi32>;"
check({"x": ("i32", [3, 4, -1])}, [
    Row("i32", VECTOR + "%r = spirv.VectorExtractDynamic %rv[%x] : vector<3xi32>, i32", [5] * 3),
    Row("i32", VECTOR + "%rk = spirv.Constant 5 : i32;"
        "%r = spirv.VectorExtractDynamic %rv[%rk] : vector<3xi32>, i32", [5] * 3),
    Row("i32", VECTOR + "%rw = spirv.VectorInsertDynamic %x, %rv[%x] : vector<3xi32>, i32;"
        "%r = spirv.CompositeExtract %rw[0 : i32] : vector<3xi32>", [5] * 3),
    Row("i32", "%ru = spirv.Undef : i32; %r = spirv.IAdd %ru, %x : i32", [3, 4, -1])])
