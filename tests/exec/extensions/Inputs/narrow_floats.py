"""See narrow-floats.test."""
import random
from fractions import Fraction

from op_rows import BF16, E4M3, E5M2, F16, F32, F64, TO_WHOLE, Format, Number, Row, check, samples

generator = random.Random(2)
COUNT = 768
SATURATES = "{saturated_to_largest_float8_normal_conversion_ext}"


def saturated(form: Format, value: Number) -> int:
    bits = form.encode(value)
    return bits if value != value else bits & form.sign | min(bits % form.sign, form.largest)


def near(narrow: Format, wide: Format) -> list[int]:
    """The narrow values, the ties between them, and the wide neighbours of both."""
    values = samples(wide, COUNT // 8, generator.getrandbits) + [wide.encode(float("nan"))]
    for bits in (samples(narrow, COUNT, generator.getrandbits)):
        low, high = narrow.decode(bits), narrow.decode(bits + 1)
        if isinstance(low, Fraction) and not isinstance(high, Fraction):
            high = 2 * low - narrow.decode(bits - 1)
        exact = isinstance(high, Fraction) and low == low and abs(low) < 2 ** 200
        middle = wide.encode((Fraction(low) + Fraction(high)) / 2 if exact and generator.random() < .8 else low)
        values.append((middle + generator.choice([-1, 0, 0, 1])) % (2 * wide.sign))
    return values[:COUNT]


def narrowing(op: str, name: str, source: str, values: list[Number], to: Format) -> list[Row]:
    text = f"%r = spirv.{op} %{name} DECORATION : {source} to {to.name}"
    rows = [Row(to.name, text.replace("DECORATION", ""), [to.encode(value) for value in values])]
    rows += [Row(to.name, text.replace("DECORATION", f"{{fp_rounding_mode = #spirv.fp_rounding_mode<{mode}>}}"),
                 [to.encode(value, mode) for value in values]) for mode in TO_WHOLE]
    if to.width == 8:
        rows.append(Row(to.name, text.replace("DECORATION", SATURATES), [saturated(to, value) for value in values]))
    return rows


for form in BF16, E5M2, E4M3:
    t = form.name
    own = list(range(256)) * 3 if form.width == 8 else samples(form, COUNT, generator.getrandbits)
    exact = [form.decode(bits) for bits in own]
    # Integers on and just beside ties, which a float between would round twice.
    integers = [generator.choice([-1, 1]) * ((generator.getrandbits(form.digits + 2) << generator.randrange(
        54 if form is BF16 else 14)) + generator.choice([-1, 0, 1])) for _ in range(COUNT)]
    operands = {"x": (t, own), "n": ("i64", integers)}
    rows = [Row(wide.name, f"%r = spirv.FConvert %x : {t} to {wide.name}", [wide.encode(value) for value in exact])
            for wide in (F16, F32, F64, BF16, E5M2, E4M3) if wide is not form]
    rows.append(Row("i32", f"%r = spirv.ConvertFToS %x : {t} to i32",
                    [int(min(max(value, -2 ** 31), 2 ** 31 - 128)) if value == value else -2 ** 31 for value in exact]))
    rows += narrowing("ConvertSToF", "n", "i64", list(map(Fraction, integers)), form)
    rows += narrowing("ConvertUToF", "n", "i64", [Fraction(n % 2 ** 64) for n in integers], form)[:1]
    for wide in F16, F32, F64:
        operands[wide.name] = (wide.name, near(form, wide))
        rows += narrowing("FConvert", wide.name, wide.name, list(map(wide.decode, operands[wide.name][1])), form)
    # Moving a value keeps all its bits, those of a NaN too.
    rows.append(Row(f"i{form.width}", f"""%rc = spirv.Constant 1.5 : {t}
        %rv = spirv.CompositeConstruct %rc, %x : ({t}, {t}) -> vector<2x{t}>
        %ri = spirv.Constant 1 : i32
        %re = spirv.VectorExtractDynamic %rv[%ri] : vector<2x{t}>, i32
        %rs = spirv.GroupNonUniformShuffleXor <Subgroup> %re, %ri : {t}, i32
        %r = spirv.Bitcast %rs : {t} to i{form.width}""", [own[i ^ 1] for i in range(COUNT)]))
    rows.append(Row(t, f"%r = spirv.mlir.referenceof @narrowed : {t}", [form.encode(Fraction(-27, 10))] * COUNT))
    check(operands, rows, "spirv.SpecConstant @given = -2.7 : f32\n"
          f"spirv.SpecConstantOp @narrowed = FConvert(@given) : {t}")

every = range(65536)
check({"x": ("bf16", every)}, [Row("i32", "%rf = spirv.FConvert %x : bf16 to f32; %r = spirv.Bitcast %rf : f32 to i32",
                                   [bits << 16 for bits in every])])

# Floats hold these sums of products exactly.
x, y = ([BF16.encode(Fraction(generator.randrange(-255, 256), 16)) for _ in range(COUNT)] for _ in "xy")
squares = [BF16.encode(Fraction(BF16.decode(a)) ** 2 + Fraction(BF16.decode(b)) ** 2) for a, b in zip(x, y)]
check({"x": ("bf16", x), "y": ("bf16", y)}, [Row("bf16", """
    %ra = spirv.CompositeConstruct %x, %y : (bf16, bf16) -> vector<2xbf16>
    %r = spirv.Dot %ra, %ra : vector<2xbf16> -> bf16""", squares)])
