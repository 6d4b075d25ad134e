"""Runs rows of SPIR-V text on columns of operands, and holds exact models of the float formats."""
import math
import pathlib
import subprocess
import sys
from fractions import Fraction
from typing import Callable, Mapping, NamedTuple, Sequence

Number = Fraction | float  # A float is an infinity, a NaN or a signed zero.
TO_WHOLE: dict[str, Callable[[Fraction], int]] = {
    "RTE": round, "RTZ": math.trunc, "RTP": math.ceil, "RTN": math.floor}


class Format(NamedTuple):
    name: str
    width: int
    digits: int  # After the point.
    has_infinity: bool = True

    @property
    def sign(self) -> int:
        return 1 << self.width - 1

    @property
    def bias(self) -> int:
        return (self.sign >> self.digits + 1) - 1

    @property
    def largest(self) -> int:
        return self.sign - (1 << self.digits) - 1 if self.has_infinity else self.sign - 2

    def decode(self, bits: int) -> Number:
        sign, size = -1 if bits & self.sign else 1, bits % self.sign
        if size > self.largest:
            return sign * math.inf if size == self.largest + 1 and self.has_infinity else math.nan
        exponent = max(size >> self.digits, 1)
        digits = size - (exponent - 1 << self.digits)
        return sign * digits * Fraction(2) ** (exponent - self.bias - self.digits) or sign * 0.0

    def encode(self, value: Number, mode: str = "RTE") -> int:
        """Without an infinity, what overflows is a NaN."""
        if isinstance(value, float):
            if math.isnan(value):
                return self.sign - 1
            return self.sign * (math.copysign(1, value) < 0) | (self.largest + 1 if value else 0)
        exponent = abs(value.numerator).bit_length() - value.denominator.bit_length()
        exponent = max(exponent - (abs(value) < Fraction(2) ** exponent), 1 - self.bias)
        digits = abs(TO_WHOLE[mode](value / Fraction(2) ** (exponent - self.digits)))
        size = (exponent + self.bias - 1 << self.digits) + digits if value else 0
        overflows = bool(TO_WHOLE[mode](Fraction(3 if value > 0 else -3, 4)))
        return self.sign * (value < 0) | min(size, self.largest + overflows)

    def is_nan(self, bits: int) -> bool:
        return bits % self.sign > self.largest + self.has_infinity


F16, F32, F64 = Format("f16", 16, 10), Format("f32", 32, 23), Format("f64", 64, 52)
BF16, E5M2, E4M3 = Format("bf16", 16, 7), Format("f8E5M2", 8, 2), Format("f8E4M3FN", 8, 3, False)
FORMATS = {each.name: each for each in (F16, F32, F64, BF16, E5M2, E4M3)}


def fused(x: Number, y: Number, z: Number) -> Number:
    """x * y + z, exactly."""
    def unit(value: Number) -> float:
        return value if isinstance(value, float) else math.copysign(1, -1 if value < 0 else 1)
    if isinstance(x, float) or isinstance(y, float):
        return z if isinstance(z, Fraction) and unit(x) * unit(y) == 0 else unit(x) * unit(y) + unit(z)
    if isinstance(z, float):
        return z or x * y
    return x * y + z or 0.0


class Row(NamedTuple):
    """`text` is ops, separated by semicolons, that define %r. Other names are the row's own."""
    type: str
    text: str
    expected: Sequence[int] = ()


def byte_size(type_: str) -> int:
    return (FORMATS[type_].width if type_ in FORMATS else int(type_[1:])) // 8


def module(operands: Mapping[str, str], rows: Sequence[Row], declarations: str) -> str:
    top, body = [], []

    def element(binding: int, type_: str) -> str:
        array = f"!spirv.rtarray<{type_}, stride={byte_size(type_)}>"
        pointer = f"!spirv.ptr<!spirv.struct<({array} [0]), Block>, StorageBuffer>"
        top.append(f"spirv.GlobalVariable @b{binding} bind(0, {binding}) : {pointer}")
        body.append(f"%b{binding} = spirv.mlir.addressof @b{binding} : {pointer}")
        body.append(f"%p{binding} = spirv.AccessChain %b{binding}[%zero, %i] : {pointer}, i32, i32 "
                    f"-> !spirv.ptr<{type_}, StorageBuffer>")
        return f"%p{binding}"

    for n, (name, type_) in enumerate(operands.items()):
        body.append(f'%{name} = spirv.Load "StorageBuffer" {element(n, type_)} : {type_}')
    for n, row in enumerate(rows, len(operands)):
        body.extend(row.text.replace("%r", f"%r{n}_").split(";"))
        body.append(f'spirv.Store "StorageBuffer" {element(n, row.type)}, %r{n}_ : {row.type}')
    ids = "!spirv.ptr<vector<3xi32>, Input>"
    return "\n".join([
        "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, RoundingModeRTZ, "
        "DenormFlushToZero], []> {" if "RoundingMode" in declarations or "Denorm" in declarations
        else "spirv.module Logical GLSL450 {",
        f'spirv.GlobalVariable @id built_in("GlobalInvocationId") : {ids}', *top,
        'spirv.func @main() "None" {', f"%ids = spirv.mlir.addressof @id : {ids}",
        '%id = spirv.Load "Input" %ids : vector<3xi32>',
        "%i = spirv.CompositeExtract %id[0 : i32] : vector<3xi32>",
        "%zero = spirv.Constant 0 : i32", *body, "spirv.Return", "}",
        'spirv.EntryPoint "GLCompute" @main, @id',
        'spirv.ExecutionMode @main "LocalSize", 32, 1, 1', declarations, "}"])


def run(operands: Mapping[str, tuple[str, Sequence[int]]], rows: Sequence[Row],
        declarations: str = "") -> list[list[int]]:
    """The command line is SCRATCH [RUNNER...]. Gives a column of bits for each row."""
    scratch = pathlib.Path(sys.argv[1])
    scratch.mkdir(parents=True, exist_ok=True)
    source = scratch / "kernel.mlir"
    source.write_text(module({name: each[0] for name, each in operands.items()}, rows, declarations))
    count = max((len(column) for _, column in operands.values()), default=1)
    columns = [*operands.values(), *((row.type, [0] * count) for row in rows)]
    command = [*(sys.argv[2:] or ["spv-run"]), str(source), "--groups", str(-(-count // 32))]
    for n, (type_, column) in enumerate(columns):
        size = byte_size(type_)
        (scratch / f"{n}.in").write_bytes(
            b"".join((bits % 256 ** size).to_bytes(size, "little") for bits in column))
        command += ["--buffer", f"0:{n}={scratch}/{n}.in", "--output", f"0:{n}={scratch}/{n}.out"]
    subprocess.run(command, check=True)
    results = []
    for n, row in enumerate(rows, len(operands)):
        data, size = (scratch / f"{n}.out").read_bytes(), byte_size(row.type)
        results.append([int.from_bytes(data[at:at + size], "little")
                        for at in range(0, len(data), size)])
    return results


def check(operands: Mapping[str, tuple[str, Sequence[int]]], rows: Sequence[Row],
          declarations: str = "") -> None:
    """Any NaN may stand for any other."""
    for row, column in zip(rows, run(operands, rows, declarations)):
        form = FORMATS.get(row.type)
        for i, (got, wanted) in enumerate(zip(column, row.expected, strict=True)):
            if got != wanted % 256 ** byte_size(row.type) and not (
                    form and form.is_nan(got) and form.is_nan(wanted)):
                given = {name: hex(bits[i]) for name, (_, bits) in operands.items()}
                sys.exit(f"{row.text} with {given} {declarations}\ngave {got:#x}, not {wanted:#x}")


def samples(form: Format, count: int, random_bits: Callable[[int], int]) -> list[int]:
    """Edge values, then ones with few digits or with any, and exponents near the ends or near 0."""
    top = 2 * form.bias
    values = [0, 1, 1 << form.digits, form.bias << form.digits, form.largest, form.largest + 1]
    while len(values) < count:
        centre = [0, form.bias // 2, form.bias, form.bias, top - form.bias // 2, top][random_bits(8) % 6]
        exponent = min(max(centre + random_bits(16) % (2 * form.digits + 4) - form.digits - 2, 0), top)
        fraction = random_bits(form.digits) & -(1 << random_bits(8) % form.digits * random_bits(1))
        values.append(exponent << form.digits | fraction)
    return [bits | form.sign * random_bits(1) for bits in values]
