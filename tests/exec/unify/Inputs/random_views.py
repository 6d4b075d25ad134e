"""Unifies kernels that access one binding through random views, runs them, and checks every byte.

usage: random_views.py FOLDER FIRST_SEED COUNT RUNNER

The expected bytes come from the model of GLSL's layouts below, and not from any compiler.
"""
import dataclasses
import pathlib
import random
import re
import subprocess
import sys
from typing import Iterator, Optional

BUFFER_SIZE = 2048
# By GLSL name: the size, the vector's prefix, and the conversions to and from unsigned bits.
SCALARS = {
    "uint8_t": (1, "u8vec", "", ""),
    "int16_t": (2, "i16vec", "uint16_t", "int16_t"),
    "float16_t": (2, "f16vec", "float16BitsToUint16", "uint16BitsToFloat16"),
    "uint": (4, "uvec", "", ""),
    "int": (4, "ivec", "uint", "int"),
    "float": (4, "vec", "floatBitsToUint", "uintBitsToFloat"),
    "uint64_t": (8, "u64vec", "", ""),
    "double": (8, "dvec", "doubleBitsToUint64", "uint64BitsToDouble"),
}
PRELUDE = """#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;
layout(binding = 1) buffer Result { uint64_t result[]; };
"""


@dataclasses.dataclass
class Type:
    name: str
    size: int
    alignment: int
    parts: list[tuple[int, "Type"]]  # Each with its offset; none in a scalar.
    is_struct: bool = False


def round_up(value: int, alignment: int) -> int:
    return -(-value // alignment) * alignment


def scalar(name: str) -> Type:
    return Type(name, SCALARS[name][0], SCALARS[name][0], [])


class Kernel:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.is_uniform = self.random.random() < 0.15
        self.descriptors = self.random.choice([0, 0, 0, 2])
        self.names = self.random.sample(sorted(SCALARS), self.random.randint(1, 3))
        self.layout, self.row_major = "scalar", False
        self.declarations: list[str] = []
        self.statements: list[str] = []
        self.results: list[int] = []
        self.inputs = [self.safe_bytes(BUFFER_SIZE) for _ in range(self.descriptors or 1)]
        self.memory = [bytearray(data) for data in self.inputs]

    def safe_bytes(self, count: int) -> bytes:
        """However they are grouped, they make no NaN and no subnormal."""
        return bytes(self.random.randrange(0x08, 0x70) for _ in range(count))

    # ---- Types

    def vector(self, name: str, length: int, step: int = 0) -> Type:
        element = scalar(name)
        lanes = 1 if self.layout == "scalar" else round_up(length, 2)
        parts = [(i * (step or element.size), element) for i in range(length)]
        return Type(f"{SCALARS[name][1]}{length}", length * element.size, lanes * element.size, parts)

    def aggregate_alignment(self, alignment: int) -> int:
        return round_up(alignment, 16) if self.layout == "std140" else alignment

    def array(self, element: Type, length: int) -> Type:
        alignment = self.aggregate_alignment(element.alignment)
        stride = round_up(element.size, alignment)
        name = re.sub(r"^\w+", rf"\g<0>[{length}]", element.name)
        return Type(name, stride * length, alignment, [(i * stride, element) for i in range(length)])

    def matrix(self, columns: int, rows: int) -> Type:
        counts = (columns, rows) if self.row_major else (rows, columns)
        lines = self.array(self.vector("float", counts[0]), counts[1])
        if self.row_major:
            column = self.vector("float", rows, lines.parts[1][0])
            lines.parts = [(4 * i, column) for i in range(columns)]
        return dataclasses.replace(lines, name=f"mat{columns}x{rows}")

    def members(self, types: list[Type]) -> Type:
        parts, end = [], 0
        for member in types:
            parts.append((round_up(end, member.alignment), member))
            end = parts[-1][0] + member.size
        alignment = self.aggregate_alignment(max(member.alignment for member in types))
        return Type(f"S{len(self.declarations)}", round_up(end, alignment), alignment, parts, True)

    def any_type(self, depth: int) -> Type:
        kind = self.random.randrange(7 if depth else 4)
        name = self.random.choice(self.names)
        if kind < 2:
            return scalar(name)
        if kind < 4:
            return self.vector(name, self.random.choice([2, 3, 4, 4]))
        if kind == 4:
            return self.matrix(self.random.randint(2, 3), self.random.randint(2, 4))
        if kind == 5:
            return self.array(self.any_type(depth - 1), self.random.randint(1, 3))
        # Equal members leave no padding at the end, on which scalar layouts disagree.
        first = self.any_type(depth - 1)
        second = first if self.layout == "scalar" else self.any_type(depth - 1)
        struct = self.members([first, second])
        self.declarations.append(f"struct {struct.name} {{ {first.name} m0; {second.name} m1; }};")
        return struct

    def view(self, element: Optional[Type] = None) -> tuple[str, Type]:
        self.layout = "std140" if self.is_uniform else self.random.choice(["scalar", "std430"])
        self.row_major = self.random.random() < 0.5
        header = [] if element or self.random.random() < 0.7 else [self.any_type(0)]
        element = element or self.any_type(self.random.choice([0, 0, 2]))
        block = self.members([*header, self.array(element, 3)])
        name = f"v{len(self.declarations)}"
        fields = [f"{member.name} m{i};" for i, (_, member) in enumerate(block.parts)]
        if not self.is_uniform:
            fields[-1] = fields[-1].replace("[3]", "[]", 1)
        self.declarations.append(
            f"layout(binding = 0, {self.layout}{', row_major' * self.row_major}) "
            f"{'uniform' if self.is_uniform else 'buffer'} B{name} {{ {' '.join(fields)} }} "
            f"{name}{f'[{self.descriptors}]' if self.descriptors else ''};")
        return name, block

    # ---- Statements

    def index(self, value: int) -> str:
        return self.random.choice([f"[{value}]", f"[{value} + zero]", f"[{value} + zero]"])

    def buffer(self, name: str) -> tuple[str, bytearray]:
        chosen = self.random.randrange(len(self.memory))
        return name + (self.index(chosen) if self.descriptors else ""), self.memory[chosen]

    def descend(self, path: str, type: Type, least: int) -> tuple[str, int, Type]:
        offset = 0
        while type.parts and (least > 0 or self.random.random() < 0.5):
            i = self.random.randrange(len(type.parts))
            path += f".m{i}" if type.is_struct else self.index(i)
            offset, type, least = offset + type.parts[i][0], type.parts[i][1], least - 1
        return path, offset, type

    def scalars_of(self, path: str, offset: int, type: Type) -> Iterator[tuple[str, int, Type]]:
        if not type.parts:
            yield path, offset, type
        for i, (distance, part) in enumerate(type.parts):
            step = f".m{i}" if type.is_struct else f"[{i}]"
            yield from self.scalars_of(path + step, offset + distance, part)

    def observe(self, expression: str, expected: int) -> None:
        self.statements.append(f"result[{len(self.results)}] = uint64_t({expression});")
        self.results.append(expected)

    def load(self, path: str, memory: bytearray, offset: int, type: Type) -> None:
        self.statements.append(f"{{ {type.name} x = {path};")
        for part, at, leaf in self.scalars_of("x", offset, type):
            self.observe(f"{SCALARS[leaf.name][2]}({part})",
                         int.from_bytes(memory[at:at + leaf.size], "little"))
        self.statements.append("}")

    def store(self, path: str, memory: bytearray, offset: int, type: Type) -> None:
        self.statements.append(f"{{ {type.name} x;")
        for part, at, leaf in self.scalars_of("x", offset, type):
            memory[at:at + leaf.size] = data = self.safe_bytes(leaf.size)
            bits = f"uint{8 * leaf.size}_t({int.from_bytes(data, 'little')}ul)"
            self.statements.append(f"{part} = {SCALARS[leaf.name][3]}({bits});")
        self.statements.append(f"{path} = x; }}")

    def atomic(self, name: str, block: Type) -> None:
        path, memory = self.buffer(name)
        path, offset, _ = self.descend(path, block, 2)
        self.observe(f"atomicXor({path}, 1)", int.from_bytes(memory[offset:offset + 4], "little"))
        memory[offset] ^= 1

    def source(self) -> str:
        views = [self.view() for _ in range(self.random.randint(2, 4))]
        if not self.is_uniform and self.random.random() < 0.3:
            self.atomic(*self.view(scalar(self.random.choice(["int", "uint"]))))
        elif not self.is_uniform and self.random.random() < 0.3:
            name, block = self.random.choice(views)
            start, array = block.parts[-1]
            self.observe(f"{self.buffer(name)[0]}.m{len(block.parts) - 1}.length()",
                         (BUFFER_SIZE - start) // array.parts[1][0])
        for _ in range(12):
            name, block = self.random.choice(views)
            path, memory = self.buffer(name)
            path, offset, type = self.descend(path, block, 2)
            stores = not self.is_uniform and self.random.random() < 0.4
            (self.store if stores else self.load)(path, memory, offset, type)
        body = ["void main() {", "int zero = int(gl_WorkGroupID.x);", *self.statements, "}\n"]
        return PRELUDE + "\n".join(self.declarations + body)


def run(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def check(folder: pathlib.Path, seed: int, runner: str) -> None:
    kernel = Kernel(seed)
    source, original, unified = (folder / name for name in ("k.comp", "k.spv", "unified.spv"))
    source.write_text(kernel.source())
    run("glslangValidator", "--target-env", f"vulkan1.{1 + seed % 2}", source, "-o", original)
    run("spv-opt", original, "--spirv-unify-aliased-resource", "-o", unified)
    run("spirv-val", "--scalar-block-layout", unified)
    assert run("spirv-dis", unified).count(" Binding 0") == 1, f"seed {seed} is not unified"

    slots = [f"0:0:{i}" for i in range(kernel.descriptors)] or ["0:0"]
    results = b"".join(value.to_bytes(8, "little") for value in [*kernel.results, 0])
    arguments = []
    for slot, data in zip([*slots, "0:1"], [*kernel.inputs, bytes(len(results))]):
        (folder / f"{slot}.in").write_bytes(data)
        arguments += ["--buffer", f"{slot}={folder / slot}.in", "--output", f"{slot}={folder / slot}.out"]
    run(runner, unified, "--groups", 1, *arguments)
    for slot, expected in zip([*slots, "0:1"], [*map(bytes, kernel.memory), results]):
        assert (folder / f"{slot}.out").read_bytes() == expected, f"seed {seed} differs in {slot}"


if __name__ == "__main__":
    work, first_seed = pathlib.Path(sys.argv[1]), int(sys.argv[2])
    work.mkdir(parents=True, exist_ok=True)
    for each_seed in range(first_seed, first_seed + int(sys.argv[3])):
        check(work, each_seed, sys.argv[4])
