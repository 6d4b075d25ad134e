"""A whole kernel with its inputs: its GLSL, and the run that gives the expected buffers."""
import dataclasses
import itertools
import math
from typing import Iterator

from expressions import Array, Name
from machine import Buffer, Invocation
from statements import Block, Call, Sequence, Statement

EXTENSIONS = [
    "EXT_shader_explicit_arithmetic_types", "EXT_shader_8bit_storage", "EXT_shader_16bit_storage",
    "EXT_scalar_block_layout", "EXT_shader_atomic_int64",
    *(f"KHR_shader_subgroup_{each}"
      for each in ("vote", "ballot", "arithmetic", "shuffle", "clustered")),
    *(f"EXT_shader_subgroup_extended_types_int{bits}" for bits in (8, 16, 64))]
Triple = tuple[int, int, int]


def positions(size: Triple) -> Iterator[Triple]:
    for z, y, x in itertools.product(*map(range, reversed(size))):
        yield x, y, z


def calls_within(statement: Statement) -> Iterator[Call]:
    """Callees come before their callers."""
    if isinstance(statement, Sequence):
        inner = statement.parts
    else:
        inner = [each for block in statement.blocks() for each in block.statements]
    for each in inner:
        yield from calls_within(each)
    if isinstance(statement, Call):
        yield statement


@dataclasses.dataclass
class Kernel:
    local_size: Triple
    groups: Triple
    push: list[int]
    subgroup_size: int
    buffers: list[Buffer] = dataclasses.field(default_factory=list)
    arrays: list[Array] = dataclasses.field(default_factory=list)
    variables: list[Name] = dataclasses.field(default_factory=list)
    body: Block = dataclasses.field(default_factory=lambda: Block([]))

    def glsl(self) -> str:
        sizes = ", ".join(f"local_size_{axis} = {n}" for axis, n in zip("xyz", self.local_size))
        return "\n".join([
            "#version 450",
            *(f"#extension GL_{name} : require" for name in EXTENSIONS),
            f"layout({sizes}) in;",
            f"layout(push_constant) uniform Push {{ uint push[{len(self.push)}]; }};",
            *(buffer.declaration() for buffer in self.buffers),
            *(array.declaration() for array in self.arrays),
            *(f"{each.type.name()} {each} = {each.type.name()}(0);" for each in self.variables),
            *(call.definition() for call in calls_within(Sequence(self.body.statements))),
            f"void main() {self.body}\n"])

    def given_values(self, group: Triple, local: Triple, local_index: int) -> dict[str, int]:
        values = {f"push[{i}]": value for i, value in enumerate(self.push)}
        for i, axis in enumerate("xyz"):
            values[f"gl_WorkGroupID.{axis}"] = group[i]
            values[f"gl_LocalInvocationID.{axis}"] = local[i]
            values[f"gl_GlobalInvocationID.{axis}"] = group[i] * self.local_size[i] + local[i]
        values["gl_LocalInvocationIndex"] = local_index
        values["gl_SubgroupID"], values["gl_SubgroupInvocationID"] = divmod(local_index,
                                                                            self.subgroup_size)
        return values

    def run(self) -> None:
        for buffer in self.buffers:
            buffer.reset()
        for number, group in enumerate(positions(self.groups)):
            first = number * math.prod(self.local_size)
            shared: dict[str, int] = {}
            self.body.run([Invocation(first + i, i, self.given_values(group, local, i), shared)
                           for i, local in enumerate(positions(self.local_size))])
