"""Generates a large SPIR-V module in assembly, with coherent and volatile buffers, atomics and barriers."""
import itertools
import random

HEAD = ["OpCapability Shader", '%glsl = OpExtInstImport "GLSL.std.450"', "OpMemoryModel Logical GLSL450",
        'OpEntryPoint GLCompute %main "main"', "OpExecutionMode %main LocalSize 64 1 1"]
STRIDES = {"float": 4, "uint": 4, "vec4": 16}
TYPES = ["%void = OpTypeVoid", "%bool = OpTypeBool", "%uint = OpTypeInt 32 0", "%float = OpTypeFloat 32",
         "%vec4 = OpTypeVector %float 4", "%entry = OpTypeFunction %void", "%step = OpTypeFunction %float %uint %float",
         "%local = OpTypePointer Function %float",
         *(f"%to_{element} = OpTypePointer StorageBuffer %{element}" for element in STRIDES),
         *(f"%row_{element} = OpTypeRuntimeArray %{element}" for element in STRIDES),
         *(f"%u{number} = OpConstant %uint {number}" for number in range(512))]
ORDER_WORKGROUP_MEMORY = 0x108


class Assembly:
    """Each step reads and replaces `index` and `real`, so that the code is one long chain."""

    def __init__(self, bindings: int, reals: int) -> None:
        self.bindings, self.reals, self.random, self.numbers = bindings, reals, random.Random(1), itertools.count()
        self.index = self.real = self.block = self.local = ""
        self.decorations = [f"OpDecorate %row_{element} ArrayStride {stride}" for element, stride in STRIDES.items()]
        self.declarations = TYPES + [f"%f{number} = OpConstant %float {number / 8}" for number in range(reals)]
        self.code: list[str] = []
        for binding, element in itertools.product(range(bindings), STRIDES):
            self.declare_buffer(f"%{element}{binding}", element, binding)

    def declare_buffer(self, name: str, element: str, binding: int) -> None:
        self.declarations += [f"{name}_block = OpTypeStruct %row_{element}",
                              f"{name}_pointer = OpTypePointer StorageBuffer {name}_block",
                              f"{name} = OpVariable {name}_pointer StorageBuffer"]
        qualifiers = {0: ["Coherent"], 1: ["Volatile"]}.get(binding % 4, [])
        self.decorations += [f"OpDecorate {name}_block Block", f"OpMemberDecorate {name}_block 0 Offset 0"]
        self.decorations += [f"OpDecorate {name} {each}"
                             for each in ["DescriptorSet 0", f"Binding {binding}", "Aliased", *qualifiers]]

    def name(self) -> str:
        return f"%v{next(self.numbers)}"

    def value(self, op: str, name: str = "") -> str:
        name = name or self.name()
        self.code.append(f"{name} = Op{op}")
        return name

    def enter(self, label: str, *ending: str) -> None:
        """Ends the current block, by default with a branch to `label`, and begins that one."""
        self.code += ending or [f"OpBranch {label}"]
        self.block = self.value("Label", label)

    def constant(self) -> str:
        return f"%f{self.random.randrange(self.reals)}"

    def element(self, kind: str) -> str:
        return self.value(f"AccessChain %to_{kind} %{kind}{self.random.randrange(self.bindings)} %u0 {self.index}")

    def load(self, kind: str) -> str:
        return self.value(f"Load %{kind} {self.element(kind)}")

    def combine(self) -> None:
        other = self.value(f"{self.random.choice(['FAdd', 'FSub', 'FMul'])} %float {self.real} {self.load('float')}")
        self.real = self.value(f"ExtInst %float %glsl Fma {other} {self.constant()} {self.real}")

    def store(self) -> None:
        self.index = self.value(f"IAdd %uint {self.index} %u{self.random.randrange(256)}")
        self.code.append(f"OpStore {self.element('float')} {self.real}")

    def take_lane(self) -> None:
        lane = self.value(f"CompositeExtract %float {self.load('vec4')} {self.random.randrange(4)}")
        self.real = self.value(f"FMul %float {self.real} {lane}")

    def synchronize(self) -> None:
        self.index = self.value(f"AtomicIAdd %uint {self.element('uint')} %u1 %u0 {self.index}")
        self.code.append(f"OpControlBarrier %u2 %u2 %u{ORDER_WORKGROUP_MEMORY}")

    def accumulate(self) -> None:
        self.real = self.value(f"FAdd %float {self.real} {self.value(f'Load %float {self.local}')}")
        self.code.append(f"OpStore {self.local} {self.real}")

    def select(self) -> None:
        test = self.value(f"FOrdLessThan %bool {self.real} {self.constant()}")
        before, then, merge = self.block, self.name(), self.name()
        self.enter(then, f"OpSelectionMerge {merge} None", f"OpBranchConditional {test} {then} {merge}")
        other = self.value(f"FSub %float {self.real} {self.load('float')}")
        self.enter(merge)
        self.real = self.value(f"Phi %float {self.real} {before} {other} {then}")

    def loop(self) -> None:
        before = self.block
        header, body, latch, merge, next_index, next_real = (self.name() for _ in range(6))
        self.enter(header)
        self.index = self.value(f"Phi %uint {self.index} {before} {next_index} {latch}")
        self.real = self.value(f"Phi %float {self.real} {before} {next_real} {latch}")
        test = self.value(f"ULessThan %bool {self.index} %u100")
        self.enter(body, f"OpLoopMerge {merge} {latch} None", f"OpBranchConditional {test} {body} {merge}")
        self.value(f"FAdd %float {self.real} {self.value(f'ConvertUToF %float {self.index}')}", next_real)
        self.enter(latch)
        self.value(f"IAdd %uint {self.index} %u1", next_index)
        self.enter(merge, f"OpBranch {header}")

    def function(self, length: int) -> str:
        end, function = len(self.code) + length, self.value("Function %float None %step")
        self.index, self.real = self.value("FunctionParameter %uint"), self.value("FunctionParameter %float")
        self.block, self.local = self.value("Label"), self.value("Variable %local Function %f0")
        steps = [self.combine] * 3 + [self.store, self.take_lane, self.select] * 2
        steps += [self.synchronize, self.accumulate, self.loop]
        while len(self.code) < end:
            self.random.choice(steps)()
        self.code += [f"OpReturnValue {self.real}", "OpFunctionEnd"]
        return function

    def main(self, functions: list[str]) -> None:
        self.value("Function %void None %entry", "%main")
        self.value("Label")
        real = "%f0"
        for function in functions:
            real = self.value(f"FunctionCall %float {function} %u0 {real}")
        self.code += ["OpReturn", "OpFunctionEnd"]


def generate(instructions: int) -> bytes:
    """A tenth of it is one function."""
    module = Assembly(instructions // 6000 + 1, instructions // 50 + 1)
    functions = [module.function(instructions // 10)]
    while len(module.code) < instructions:
        functions.append(module.function(module.random.randrange(20, 300)))
    module.main(functions)
    return "\n".join(HEAD + module.decorations + module.declarations + module.code).encode()
