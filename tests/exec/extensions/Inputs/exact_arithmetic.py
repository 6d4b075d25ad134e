"""See exact-arithmetic.test."""
import random
from fractions import Fraction

from op_rows import F16, F32, F64, Row, check, fused, samples

generator = random.Random(3)
COUNT = 600
NONE = "{fp_fast_math_mode = #spirv.fastmath_mode<None>}"

for form, rounding, defaults in (F16, "RTE", False), (F32, "RTE", False), (F32, "RTE", True), (F64, "RTZ", True):
    t, vector = form.name, f"vector<3x{form.name}>"
    bits = [generator.sample(samples(form, COUNT, generator.getrandbits), COUNT) for _ in "xyz"]
    x, y = ([form.decode(each) for each in operand] for operand in bits[:2])
    products = [form.encode(fused(a, b, -0.0), rounding) for a, b in zip(x, y)]
    bits[2][::2] = [each ^ form.sign for each in products[::2]]  # Only a fused sum has the product's error.
    bits[2][1::8] = [1] * (COUNT // 8)  # This breaks ties, unless the sum is rounded twice.
    z = [form.decode(each) for each in bits[2]]
    once = [form.encode(each, rounding) for each in map(fused, x, y, z)]
    twice = [form.encode(fused(form.decode(p), Fraction(1), c), rounding) for p, c in zip(products, z)]
    assert once != twice
    declarations = (f"spirv.SpecConstant @one = 2.5 : {t}\n"
                    f"spirv.EXT.SpecConstantCompositeReplicate @all (@one) : !spirv.array<100 x {t}>\n"
                    + f'spirv.ExecutionModeId @main "FPFastMathDefault", {t}, 0 : i32\n' * defaults
                    + f'spirv.ExecutionMode @main "RoundingModeRTZ", {form.width}' * (rounding == "RTZ"))
    decoration = "" if defaults else NONE
    check({name: (t, operand) for name, operand in zip("xyz", bits)}, [
        Row(t, f"%r = spirv.KHR.Fma %x, %y, %z : ({t}, {t}, {t}) -> {t}", once),
        Row(t, f"%rp = spirv.FMul %x, %y : {t}; %r = spirv.FAdd %rp, %z {decoration} : {t}", twice),
        Row(t, "".join(f"%r{n} = spirv.EXT.CompositeConstructReplicate %{n} : ({t}) -> {vector};" for n in "xyz")
            + f"%rv = spirv.KHR.Fma %rx, %ry, %rz : ({vector}, {vector}, {vector}) -> {vector};"
            f"%r = spirv.CompositeExtract %rv[2 : i32] : {vector}", once),
        Row(t, f"%ra = spirv.mlir.referenceof @all : !spirv.array<100 x {t}>;"
            f"%r = spirv.CompositeExtract %ra[77 : i32] : !spirv.array<100 x {t}>",
            [form.encode(Fraction(5, 2))] * COUNT),
        Row(t, f"%rc = spirv.EXT.ConstantCompositeReplicate [0.75 : {t}] : {vector};"
            f"%r = spirv.CompositeExtract %rc[1 : i32] : {vector}",
            [form.encode(Fraction(3, 4))] * COUNT)], declarations)
