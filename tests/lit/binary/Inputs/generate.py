"""generate.py SHAPE COUNT: prints the assembly of a module that is large or deep in one way."""
import sys
from collections.abc import Iterator

START = """OpCapability Shader
OpCapability PhysicalStorageBufferAddresses
OpMemoryModel PhysicalStorageBuffer64 GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%fn = OpTypeFunction %void
%bool = OpTypeBool
%t0 = OpTypeInt 32 0
%one = OpConstant %t0 1
%true = OpConstantTrue %bool"""
BEGIN = "%main = OpFunction %void None %fn\n%entry = OpLabel"


def nested_types(count: int) -> Iterator[str]:
    yield from (f"%t{i + 1} = OpTypeArray %t{i} %one" for i in range(count))
    yield f"%null = OpConstantNull %t{count}\n{BEGIN}\n%copy = OpCopyObject %t{count} %null"


def doubling_types(count: int) -> Iterator[str]:
    yield from (f"%t{i + 1} = OpTypeStruct %t{i} %t{i}" for i in range(count))
    yield BEGIN


def linked_structs(count: int) -> Iterator[str]:
    yield from (f"OpTypeForwardPointer %p{i} PhysicalStorageBuffer" for i in range(count))
    for i in range(count):
        yield f"%s{i} = OpTypeStruct %p{(i + 1) % count} %p{(i + 2) % count}"
    yield from (f"%p{i} = OpTypePointer PhysicalStorageBuffer %s{i}" for i in range(count))
    yield f"%undef = OpUndef %p0\n{BEGIN}\n%copy = OpCopyObject %p0 %undef"


def nested_selections(count: int) -> Iterator[str]:
    yield BEGIN
    for i in range(count):
        yield f"OpSelectionMerge %m{i} None\nOpBranchConditional %true %b{i} %m{i}\n%b{i} = OpLabel"
    yield from (f"OpBranch %m{i}\n%m{i} = OpLabel" for i in reversed(range(count)))


def switch(count: int) -> Iterator[str]:
    yield f"{BEGIN}\nOpSelectionMerge %merge None"
    yield "OpSwitch %one %merge " + " ".join(f"{i} %c{i}" for i in range(count))
    for i in range(count):
        yield f"%c{i} = OpLabel\n%v{i} = OpIAdd %t0 %one %one\nOpBranch %merge"
    yield "%merge = OpLabel"
    yield "%phi = OpPhi %t0 %one %entry " + " ".join(f"%v{i} %c{i}" for i in range(count))


def repeated_edges(count: int) -> Iterator[str]:
    yield f"{BEGIN}\nOpSelectionMerge %merge None"
    yield "OpSwitch %one %merge " + " ".join(f"{i} %merge" for i in range(count))
    yield "%merge = OpLabel"
    yield from (f"%phi{i} = OpPhi %t0 %one %entry" for i in range(count))


print(START, *globals()[sys.argv[1]](int(sys.argv[2])), "OpReturn\nOpFunctionEnd", sep="\n")
