"""usage: products.py SCRATCH [FIRST_SEED COUNT [narrow]]"""
import math
import pathlib
import random
import struct
import subprocess
import sys
from typing import Any, NamedTuple

sys.path.insert(0, str(pathlib.Path(__file__).parents[2] / "Inputs"))
from check_kernel import Kernel  # noqa: E402

CODES = {"f16": "e", "f32": "f", "f64": "d", "si8": "b", "i8": "B", "si16": "h", "i16": "H",
         "si32": "i", "i32": "I", "si64": "q", "bf16": "H", "f8E4M3FN": "B", "f8E5M2": "B"}
NARROW_FLOATS = {"bf16": (7, 127), "f8E4M3FN": (3, 7), "f8E5M2": (2, 15)}  # Bits of fraction, and bias.
# Of A, B, and C with the result, and whether the sum saturates.
TYPES = [("f16", "f16", "f32", False), ("f16", "f16", "f16", False), ("f32", "f32", "f32", False),
         ("f64", "f32", "f64", False), ("si8", "si8", "si32", False), ("i8", "i8", "i32", True),
         ("si8", "i8", "si32", True), ("i8", "si8", "si16", False), ("si16", "i16", "si32", False),
         ("si32", "si32", "si64", False)]
NARROW_TYPES = [("bf16", "bf16", "f32", False), ("bf16", "bf16", "bf16", False),
                ("f8E4M3FN", "f8E4M3FN", "f32", False), ("f8E5M2", "f8E5M2", "f32", False)]
SHAPES = [(16, 16, 16), (16, 8, 16), (8, 8, 32), (32, 64, 8), (6, 12, 7), (3, 1, 5), (8, 24, 40)]
USES = {"A": "MatrixA", "B": "MatrixB", "C": "MatrixAcc"}
SUBGROUPS = 3


def is_float(element: str) -> bool:
    return element[0] in "fb"


def encode(element: str, value: float) -> float:
    """What struct packs for the value. A narrow float must be 0 or normal, and is rounded to even."""
    if element not in NARROW_FLOATS:
        return value
    fraction, bias = NARROW_FLOATS[element]
    significand, exponent = math.frexp(abs(value))
    size = (exponent + bias - 2 << fraction) + round(significand * 2 ** (fraction + 1)) if value else 0
    return size | (value < 0) << 8 * struct.calcsize(CODES[element]) - 1


def decode(element: str, stored: Any) -> float:
    if element not in NARROW_FLOATS or not stored:
        return stored
    fraction, bias = NARROW_FLOATS[element]
    sign, size = divmod(stored, 1 << 8 * struct.calcsize(CODES[element]) - 1)
    exponent, digits = divmod(size, 1 << fraction)
    return (-1) ** sign * math.ldexp(1 + digits / 2 ** fraction, exponent - bias)


class Matrix(NamedTuple):
    """One for each subgroup, in a buffer of words. The stride counts words."""
    element: str
    rows: int
    columns: int
    layout: str
    stride: int

    @property
    def words(self) -> int:
        return self.stride * (self.rows if self.layout == "RowMajor" else self.columns)

    def place(self, subgroup: int, row: int, column: int) -> int:
        line, position = (row, column) if self.layout == "RowMajor" else (column, row)
        size = struct.calcsize(CODES[self.element])
        return 4 * (subgroup * self.words + line * self.stride) + position * size

    def holds(self, data: bytes, at: int) -> bool:
        return at + struct.calcsize(CODES[self.element]) <= len(data)

    def read(self, data: bytes, *index: int) -> float:
        at = self.place(*index)
        stored = struct.unpack_from(CODES[self.element], data, at)[0] if self.holds(data, at) else 0
        return decode(self.element, stored)


def choose_matrix(rng: random.Random, element: str, rows: int, columns: int) -> Matrix:
    layout = rng.choice(["RowMajor", "ColumnMajor"])
    line = (columns if layout == "RowMajor" else rows) * struct.calcsize(CODES[element])
    return Matrix(element, rows, columns, layout, 2 * ((line + 7) // 8 + rng.randrange(3)))


def limits(element: str) -> tuple[int, int]:
    bits = 8 * struct.calcsize(CODES[element])
    return (-(1 << bits - 1), (1 << bits - 1) - 1) if element[0] == "s" else (0, (1 << bits) - 1)


def fill(rng: random.Random, m: Matrix) -> bytes:
    """Floats are small multiples of a half, whose sums are exact in any order."""
    def value() -> float:
        if is_float(m.element):
            return encode(m.element, rng.randint(-6, 6) / 2)
        low, high = limits(m.element)
        return rng.choice([low, high, rng.randint(low, high)])

    size = 4 * SUBGROUPS * m.words
    count = size // struct.calcsize(CODES[m.element])
    data = struct.pack(f"{count}{CODES[m.element]}", *(value() for _ in range(count)))
    return data[:size - 4 * rng.choice([0, 0, rng.randrange(m.words)])]


def kernel_text(matrices: dict[str, Matrix], size: int, saturates: bool) -> str:
    block = "!spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>"
    word = "!spirv.ptr<i32, StorageBuffer>"
    types = {name: f"!spirv.coopmatrix<{m.rows}x{m.columns}x{m.element}, Subgroup, "
                   f"{USES.get(name, USES['C'])}>" for name, m in matrices.items()}
    variables, body = [], []
    for binding, (name, m) in enumerate(matrices.items()):
        variables.append(f"spirv.GlobalVariable @{name} bind(0, {binding}) : {block}")
        body.append(f"""
    %words{name} = spirv.Constant {m.words} : i32
    %stride{name} = spirv.Constant {m.stride} : i32
    %first{name} = spirv.IMul %subgroup, %words{name} : i32
    %block{name} = spirv.mlir.addressof @{name} : {block}
    %at{name} = spirv.AccessChain %block{name}[%zero, %first{name}] : {block}, i32, i32 -> {word}""")
        if name != "D":
            body.append(f"    %{name} = spirv.KHR.CooperativeMatrixLoad %at{name}, %stride{name}, "
                        f"<{m.layout}> : {word}, i32 -> {types[name]}")
    flags = [f"{name.replace('D', 'Result')}Signed" for name, m in matrices.items()
             if m.element[0] == "s"] + ["AccSat"] * saturates
    operands = f", <{'|'.join(flags)}>" if flags else ""
    narrow = ("BFloat16TypeKHR, BFloat16CooperativeMatrixKHR, Float8EXT, Float8CooperativeMatrixEXT, "
              if matrices["A"].element in NARROW_FLOATS else "")
    extensions = ", SPV_KHR_bfloat16, SPV_EXT_float8" if narrow else ""
    newline = "\n"
    return f"""spirv.module Logical Vulkan requires #spirv.vce<v1.5, [Shader, Float16, Float64,
    Int8, Int16, Int64, GroupNonUniform, VulkanMemoryModel, {narrow}CooperativeMatrixKHR],
    [SPV_KHR_cooperative_matrix{extensions}]> {{
  {newline.join(variables)}
  spirv.GlobalVariable @id built_in("SubgroupId") : !spirv.ptr<i32, Input>
  spirv.func @main() "None" {{
    %zero = spirv.Constant 0 : i32
    %id = spirv.mlir.addressof @id : !spirv.ptr<i32, Input>
    %subgroup = spirv.Load "Input" %id : i32
    {newline.join(body)}
    %D = spirv.KHR.CooperativeMatrixMulAdd %A, %B, %C{operands}
        : {types["A"]}, {types["B"]} -> {types["C"]}
    spirv.KHR.CooperativeMatrixStore %atD, %D, %strideD, <{matrices["D"].layout}>
        : {word}, {types["D"]}, i32
    spirv.Return
  }}
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", {SUBGROUPS * size}, 1, 1
}}
"""


def expected(matrices: dict[str, Matrix], data: list[bytes], saturates: bool) -> bytes:
    a, b, c, d = matrices.values()
    result = bytearray(data[3])
    for s in range(SUBGROUPS):
        left = [[a.read(data[0], s, i, k) for k in range(a.columns)] for i in range(d.rows)]
        right = [[b.read(data[1], s, k, j) for k in range(a.columns)] for j in range(d.columns)]
        for i, row in enumerate(left):
            for j, column in enumerate(right):
                value = sum(x * y for x, y in zip(row, column)) + c.read(data[2], s, i, j)
                if not is_float(d.element):
                    low, high = limits(d.element)
                    value = (max(low, min(value, high)) if saturates else
                             (value - low) % (high - low + 1) + low)
                if d.holds(result, d.place(s, i, j)):
                    struct.pack_into(CODES[d.element], result, d.place(s, i, j), encode(d.element, value))
    return bytes(result)


def check(scratch: pathlib.Path, seed: int, types: list[tuple[str, str, str, bool]]) -> None:
    rng = random.Random(seed)
    a, b, c, saturates = types[seed % len(types)]
    m, n, k = SHAPES[seed % len(SHAPES)]
    size, target = 8 << seed % 4, ("avx2", "avx512", "neon")[seed % 3]
    print(f"seed {seed}: {m}x{n}x{k} of {a}, {b}, {c}; {size} lanes on {target}", flush=True)
    matrices = {"A": choose_matrix(rng, a, m, k), "B": choose_matrix(rng, b, k, n),
                "C": choose_matrix(rng, c, m, n), "D": choose_matrix(rng, c, m, n)}
    data = [fill(rng, matrix) for matrix in matrices.values()]
    source = scratch / "product.mlir"
    source.write_text(kernel_text(matrices, size, saturates))
    kernel = Kernel(source, scratch, "spv-run", "")
    kernel.binary = scratch / "lowered.mlir"
    subprocess.run(["spv-opt", scratch / "kernel.spv", "-o", kernel.binary,
                    f"--spirv-to-cpu=subgroup-size={size} target={target}"], check=True)
    kernel.check(dict(enumerate(data)), {3: expected(matrices, data, saturates)})


def main(scratch: str, first: str = "0", count: str = "30", kind: str = "") -> None:
    pathlib.Path(scratch).mkdir(parents=True, exist_ok=True)
    for seed in range(int(first), int(first) + int(count)):
        check(pathlib.Path(scratch), seed, NARROW_TYPES if kind == "narrow" else TYPES)


if __name__ == "__main__":
    main(*sys.argv[1:])
