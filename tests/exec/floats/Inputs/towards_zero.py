"""RoundingModeRTZ and DenormFlushToZero in each width, at run time and in constants."""
import random
from fractions import Fraction

from op_rows import F16, F32, F64, Format, Number, Row, check, fused, samples

generator = random.Random(1)
ONE, COUNT = Fraction(1), 1500


def mode(name: str, form: Format) -> str:
    return f'spirv.ExecutionMode @main "{name}", {form.width}\n'


def arithmetic(form: Format, rounding: str, flushes: bool) -> None:
    def flush(bits: int) -> int:
        return bits & form.sign if flushes and bits % form.sign < 1 << form.digits else bits

    def column(values: list[Number]) -> list[int]:
        return [flush(form.encode(value, rounding)) for value in values]

    t = form.name
    modes = mode("RoundingModeRTZ", form) * (rounding == "RTZ") + mode("DenormFlushToZero", form) * flushes
    bits = [generator.sample(samples(form, COUNT, generator.getrandbits), COUNT) for _ in "xyz"]
    x, y, z = ([form.decode(flush(each)) for each in operand] for operand in bits)
    for i in range(0, COUNT, 3):  # These sums cancel.
        bits[2][i] = form.encode(-fused(x[i], y[i], -0.0))
        z[i] = form.decode(flush(bits[2][i]))
    check({name: (t, operand) for name, operand in zip("xyz", bits)}, [
        Row(t, f"%r = spirv.FAdd %x, %y : {t}", column([fused(a, ONE, b) for a, b in zip(x, y)])),
        Row(t, f"%r = spirv.FSub %x, %y : {t}", column([fused(a, ONE, -b) for a, b in zip(x, y)])),
        Row(t, f"%r = spirv.FMul %x, %y {{no_contraction}} : {t}",
            column([fused(a, b, -0.0) for a, b in zip(x, y)])),
        Row(t, f"%r = spirv.GL.Fma %x, %y, %z {{no_contraction}} : {t}",
            column(list(map(fused, x, y, z))))], modes)


def conversions(wide: Format, narrow: Format, name: str) -> None:
    """The same values from memory, as constants, and as specialization constants."""
    def convert(bits: int) -> int:
        result = narrow.encode(wide.decode(bits), "RTZ" if name == "RoundingModeRTZ" else "RTE")
        is_flushed = name == "DenormFlushToZero" and result % narrow.sign < 1 << narrow.digits
        return result & narrow.sign if is_flushed else result

    w, n = wide.name, narrow.name
    values = [wide.encode(narrow.decode(bits)) + (generator.getrandbits(wide.digits) >> narrow.digits)
              for bits in samples(narrow, 24, generator.getrandbits) if bits % narrow.sign <= narrow.largest]
    rows = [Row(n, f"%r = spirv.FConvert %x : {w} to {n}", list(map(convert, values)))]
    declarations = mode(name, narrow)
    for i, bits in enumerate(values):
        declarations += (f"spirv.SpecConstant @given{i} = {bits:#x} : {w}\n"
                         f"spirv.SpecConstantOp @narrow{i} = FConvert(@given{i}) : {n}\n"
                         f"spirv.SpecConstantComposite @pair{i} (@narrow{i}, @narrow0) : vector<2x{n}>\n"
                         f"spirv.SpecConstantOp @first{i} = CompositeExtract(@pair{i}, 0) : {n}\n")
        expected = [convert(bits)] * len(values)
        rows += [Row(n, f"%r = spirv.mlir.referenceof @first{i} : {n}", expected),
                 Row(n, f"%rc = spirv.Constant {bits:#x} : {w}; %r = spirv.FConvert %rc : {w} to {n}",
                     expected)]
    check({"x": (w, values)}, rows, declarations)


for each in F16, F32, F64:
    arithmetic(each, "RTZ", False)
    arithmetic(each, "RTZ", True)
    arithmetic(each, "RTE", True)
    arithmetic(each, "RTE", False)
for pair in (F32, F16), (F64, F32), (F64, F16):
    conversions(*pair, "RoundingModeRTZ")
    conversions(*pair, "DenormFlushToZero")
