"""Prints SPIR-V ops on constants, each with the CHECK line for its value or for its staying."""

STAYS = None
I8, I32, I64, F16, F32 = "i8", "i32", "i64", "f16", "f32"
LEAST = -2**31

# The op, its operands' type, the operands, the result's type, and the result.
CASES: list[tuple[str, str, tuple[object, ...], str, object]] = [
    ("IAdd", I8, (100, 100), I8, -56),
    ("ISub", I32, (LEAST, 1), I32, 2**31 - 1),
    ("IMul", I64, (2**32, 2**32 + 3), I64, 3 * 2**32),
    ("UDiv", I32, (-1, 2), I32, 2**31 - 1),
    ("UMod", I8, (-1, 10), I8, 5),
    ("SDiv", I32, (-7, 2), I32, -3),
    ("SRem", I32, (-7, 3), I32, -1),
    ("SMod", I32, (-7, 3), I32, 2),
    ("SMod", I32, (7, -3), I32, -2),
    ("SDiv", I32, (1, 0), I32, STAYS),
    ("UMod", I32, (1, 0), I32, STAYS),
    ("SDiv", I64, (-2**63, -1), I64, STAYS),
    ("SRem", I32, (LEAST, -1), I32, STAYS),
    ("ShiftRightArithmetic", I8, (-128, 7), I8, -1),
    ("ShiftRightLogical", I8, (-128, 7), I8, 1),
    ("ShiftLeftLogical", I32, (1, 32), I32, STAYS),
    ("BitCount", I8, (-1,), I8, 8),
    ("SLessThan", I32, (-1, 0), "i1", "true"),
    ("ULessThan", I32, (-1, 0), "i1", "false"),
    ("SConvert", I8, (-1,), I32, -1),
    ("UConvert", I8, (-1,), I32, 255),
    ("FAdd", F32, (16777216.0, 1.0), F32, "0x4B800000"),
    ("FMul", F16, (1.5, -2.0), F16, "-3.000000e+00"),
    ("FDiv", F32, (1.0, 0.0), F32, STAYS),
    ("FMul", F32, ("1.0e-30", "1.0e-10"), F32, STAYS),
    ("FOrdEqual", F32, ("0x7FC00000", 1.0), "i1", STAYS),
    ("FOrdEqual", F32, (0.0, -0.0), "i1", "true"),
    ("ConvertFToS", F32, (-2.75,), I32, -2),
    ("ConvertFToS", F32, (2147483648.0,), I32, STAYS),
    ("ConvertFToU", F32, (-1.0,), I32, STAYS),
    ("ConvertSToF", I64, (2**60 + 2**36 + 1,), F32, "1.15292164E+18"),
    ("Bitcast", F32, (1.0,), I32, 0x3F800000),
    ("Bitcast", "vector<2xi32>", ("dense<[1, 2]>",), I64, 2**33 + 1),
    ("IMul", "vector<2xi32>", ("dense<[3, 4]>", "dense<5>"), "vector<2xi32>", "dense<[15, 20]>"),
]


def main() -> None:
    for number, (op, source, operands, target, result) in enumerate(CASES):
        expected = f"spirv.{op}" if result is STAYS else f"spirv.Constant {result}"
        print(f"// CHECK-LABEL: @case{number}(\n// CHECK: = {expected}")
        print("// CHECK-NEXT: spirv.ReturnValue")
        print(f'spirv.func @case{number}() -> {target} "None" {{')
        for index, operand in enumerate(operands):
            print(f"  %{index} = spirv.Constant {operand} : {source}")
        names = ", ".join(f"%{index}" for index in range(len(operands)))
        types = ", ".join([source] * len(operands))
        print(f'  %result = "spirv.{op}"({names}) : ({types}) -> {target}')
        print(f"  spirv.ReturnValue %result : {target}\n}}")


if __name__ == "__main__":
    main()
