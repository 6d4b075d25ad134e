"""Generates a large module of spirv-dialect text, with three views of each binding."""
import itertools
import random

ELEMENTS = {"f": "f32", "i": "i32", "v": "vector<4xf32>"}
# With no strides or offsets, because mlir-opt cannot lower a runtime array that has them.
BLOCKS = {view: f"!spirv.ptr<!spirv.struct<(!spirv.rtarray<{element}>)>, StorageBuffer>"
          for view, element in ELEMENTS.items()}


class Text:
    """Each step reads and replaces `index` and `real`, so that the code is one long chain."""

    def __init__(self, bindings: int) -> None:
        self.bindings, self.random, self.numbers = bindings, random.Random(1), itertools.count()
        self.index = self.real = self.zero = ""
        self.lines = ["spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {"]
        self.lines += [f"  spirv.GlobalVariable @{view}{binding} bind(0, {binding}) {{aliased}} : {block}"
                       for binding in range(bindings) for view, block in BLOCKS.items()]

    def value(self, op: str) -> str:
        name = f"%v{next(self.numbers)}"
        self.lines.append(f"    {name} = spirv.{op}")
        return name

    def element(self, view: str) -> str:
        base = self.value(f"mlir.addressof @{view}{self.random.randrange(self.bindings)} : {BLOCKS[view]}")
        return self.value(f"AccessChain {base}[{self.zero}, {self.index}] : {BLOCKS[view]}, i32, i32"
                          f" -> !spirv.ptr<{ELEMENTS[view]}, StorageBuffer>")

    def load(self, view: str) -> str:
        return self.value(f'Load "StorageBuffer" {self.element(view)} : {ELEMENTS[view]}')

    def combine_real(self) -> None:
        self.real = self.value(f"{self.random.choice(['FAdd', 'FSub', 'FMul'])} {self.real}, {self.load('f')} : f32")

    def combine_index(self) -> None:
        self.index = self.value(f"{self.random.choice(['IAdd', 'BitwiseXor'])} {self.index}, {self.load('i')} : i32")

    def take_lane(self) -> None:
        lane = self.value(f"CompositeExtract {self.load('v')}[{self.random.randrange(4)} : i32] : vector<4xf32>")
        self.real = self.value(f"FMul {self.real}, {lane} : f32")

    def store(self) -> None:
        self.lines.append(f'    spirv.Store "StorageBuffer" {self.element("f")}, {self.real} : f32')

    def add_constant(self) -> None:
        constant = self.value(f"Constant {self.random.randrange(4096) / 8} : f32")
        self.real = self.value(f"FAdd {self.value(f'GL.FAbs {self.real} : f32')}, {constant} : f32")

    def branch(self) -> None:
        test, number = self.value(f"FOrdLessThan {self.real}, %x : f32"), next(self.numbers)
        self.lines += [f"    spirv.BranchConditional {test}, ^then{number}, ^join{number}({self.real} : f32)",
                       f"  ^then{number}:"]
        negated = self.value(f"FNegate {self.real} : f32")
        self.real = f"%v{number}"
        self.lines += [f"    spirv.Branch ^join{number}({negated} : f32)", f"  ^join{number}({self.real}: f32):"]

    def function(self, length: int) -> None:
        end = len(self.lines) + length
        self.lines.append(f'  spirv.func @step{next(self.numbers)}(%i: i32, %x: f32) -> f32 "None" {{')
        self.index, self.real, self.zero = "%i", "%x", self.value("Constant 0 : i32")
        steps = [self.combine_real, self.add_constant] * 2
        steps += [self.combine_index, self.take_lane, self.store, self.branch]
        while len(self.lines) < end:
            self.random.choice(steps)()
        self.lines += [f"    spirv.ReturnValue {self.real} : f32", "  }"]


def generate(lines: int) -> bytes:
    """A tenth of it is one function."""
    text = Text(lines // 20000 + 5)
    text.function(lines // 10)
    while len(text.lines) < lines:
        text.function(text.random.randrange(20, 300))
    return "\n".join([*text.lines, "}\n"]).encode()
