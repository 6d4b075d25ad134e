"""Prints a compute kernel that is large in one way: large_kernel.py SHAPE SIZE

Each turns %x, a word that differs between invocations, into %result, which it stores in its place.
Without arguments, it lists the shapes that are not meant to pass a limit.
"""
import sys
from collections.abc import Callable, Iterator

BUFFER = "!spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>"
WORD = "!spirv.ptr<i32, StorageBuffer>"
LOCAL = "!spirv.ptr<i32, Function>"
BARRIER = "spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>"
aliases_of_types: list[str] = []
declarations: list[str] = []
Shape = Callable[[int], Iterator[str]]
SHAPES: dict[str, Shape] = {}


def shape(function: Shape) -> Shape:
    SHAPES[function.__name__] = function
    return function


def step(n: int, value: str) -> str:
    return f"%v{n + 1} = spirv.{('IMul', 'IAdd', 'BitwiseXor')[n % 3]} {value}, %x : i32"


def finish(value: str) -> str:
    return f"%result = spirv.IAdd {value}, %zero : i32"


def element(name: str, buffer: str, index: str) -> str:
    return f"%{name} = spirv.AccessChain {buffer}[%zero, {index}] : !buffer, i32, i32 -> {WORD}"


@shape
def chain(size: int) -> Iterator[str]:
    yield from (step(n, f"%v{n}") for n in range(size))
    yield finish(f"%v{size}")


@shape
def blocks(size: int) -> Iterator[str]:
    """Selections in a row, each with a store that keeps it from becoming a select."""
    for n in range(size // 2):
        yield f"%c{n} = spirv.ULessThan %v{n}, %own : i32\n{step(n, f'%v{n}')}"
        yield selection(n, f"%c{n}", store(f"%v{n}"), f"spirv.Branch ^m{n}")
    yield finish(f"%v{size // 2}")


@shape
def selects(size: int) -> Iterator[str]:
    for n in range(size // 2):
        yield f"%c{n} = spirv.ULessThan %v{n}, %own : i32"
        yield f"spirv.BranchConditional %c{n}, ^t{n}, ^m{n}(%v{n} : i32) refs[merge: ^m{n}]"
        yield f"^t{n}:\n%w{n} = spirv.IMul %v{n}, %x : i32\nspirv.Branch ^m{n}(%w{n} : i32)"
        yield f"^m{n}(%v{n + 1}: i32):"
    yield finish(f"%v{size // 2}")


@shape
def nested_selections(size: int) -> Iterator[str]:
    for n in range(size // 2):
        yield f"%c{n} = spirv.ULessThan %v{n}, %own : i32\n{step(n, f'%v{n}')}"
        yield f"spirv.BranchConditional %c{n}, ^t{n}, ^m{n} refs[merge: ^m{n}]\n^t{n}:"
    yield store("%own")
    yield from (f"spirv.Branch ^m{n}\n^m{n}:" for n in reversed(range(size // 2)))
    yield RELOAD


def open_loop(n: int) -> str:
    return (f"spirv.Branch ^h{n}(%v{n} : i32)\n^h{n}(%v{n + 1}: i32):\n"
            f"spirv.Branch ^b{n} refs[merge: ^m{n}, continue: ^c{n}]\n^b{n}:")


def close_loop(n: int) -> str:
    return (f"spirv.Branch ^c{n}\n^c{n}:\n%w{n} = spirv.IAdd %v{n + 1}, %x : i32\n"
            f"%k{n} = spirv.ULessThan %w{n}, %own : i32\n"
            f"spirv.BranchConditional %k{n}, ^h{n}(%w{n} : i32), ^m{n}\n^m{n}:")


@shape
def loops(size: int) -> Iterator[str]:
    yield from (f"{open_loop(n)}\n{close_loop(n)}" for n in range(size // 4))
    yield finish(f"%v{size // 4}")


@shape
def nested_loops(size: int) -> Iterator[str]:
    yield from map(open_loop, range(size))
    yield from map(close_loop, reversed(range(size)))
    yield finish(f"%v{size}")


@shape
def switch(size: int) -> Iterator[str]:
    cases = "".join(f", {n}: ^c{n}" for n in range(size))
    yield f"spirv.Switch %x : i32, [default: ^join(%x : i32){cases}] refs[merge: ^join]"
    for n in range(size):
        yield f"^c{n}:\n%k{n} = spirv.Constant {n} : i32\n{step(n, f'%k{n}')}"
        yield f"spirv.Branch ^join(%v{n + 1} : i32)"
    yield "^join(%result: i32):"


@shape
def barriers(size: int) -> Iterator[str]:
    for n in range(size):
        yield step(n, f"%v{n}")
        yield BARRIER
    yield finish(f"%v{size}")


@shape
def accesses(size: int) -> Iterator[str]:
    for n in range(size):
        yield f"%k{n} = spirv.Constant {n} : i32\n%i{n} = spirv.IAdd %own, %k{n} : i32"
        yield element(f"p{n}", "%data", f"%i{n}")
        yield f'%l{n} = spirv.Load "StorageBuffer" %p{n} : i32'
        yield f"%v{n + 1} = spirv.IAdd %v{n}, %l{n} : i32"
    yield finish(f"%v{size}")


@shape
def buffers(size: int) -> Iterator[str]:
    for n in range(size):
        declarations.append(f"spirv.GlobalVariable @g{n} bind(1, {n}) : !buffer")
        yield f"%g{n} = spirv.mlir.addressof @g{n} : !buffer\n{element(f'p{n}', f'%g{n}', '%own')}"
        yield f'spirv.Store "StorageBuffer" %p{n}, %x : i32'
    yield finish("%x")


def variables(size: int, storage: str) -> Iterator[str]:
    for n in range(size):
        declarations.append(f"spirv.GlobalVariable @g{n} : !spirv.ptr<i32, {storage}>")
        yield f"%g{n} = spirv.mlir.addressof @g{n} : !spirv.ptr<i32, {storage}>"
        yield f'spirv.Store "{storage}" %g{n}, %v{n} : i32'
        yield f'%l{n} = spirv.Load "{storage}" %g{n // 2} : i32\n{step(n, f"%l{n}")}'
    yield finish(f"%v{size}")


@shape
def private_variables(size: int) -> Iterator[str]:
    return variables(size, "Private")


@shape
def workgroup_variables(size: int) -> Iterator[str]:
    return variables(size, "Workgroup")


def call_tree(size: int, calls: int, last: str) -> Iterator[str]:
    for n in range(size):
        callee = f"f{n + 1}" if n + 1 < size else last
        body = "".join(f"%v{i + 1} = spirv.FunctionCall @{callee}(%v{i}) : (i32) -> i32\n"
                       for i in range(calls))
        declarations.append(f'spirv.func @f{n}(%v0: i32) -> i32 "None" {{\n{body}'
                            f"spirv.ReturnValue %v{calls} : i32\n}}")
    declarations.append('spirv.func @leaf(%x: i32) -> i32 "None" {\n'
                        f"{step(0, '%x')}\nspirv.ReturnValue %v1 : i32\n}}")
    yield "%result = spirv.FunctionCall @f0(%x) : (i32) -> i32"


@shape
def calls(size: int) -> Iterator[str]:
    return call_tree(size, 1, "leaf")


@shape
def doubling_calls(size: int) -> Iterator[str]:
    return call_tree(size, 2, "leaf")


@shape
def recursion(size: int) -> Iterator[str]:
    return call_tree(size, 1, "f0")


def selection(n: int, condition: str, *body: str) -> str:
    return "\n".join([f"spirv.BranchConditional {condition}, ^t{n}, ^m{n} refs[merge: ^m{n}]",
                      f"^t{n}:", *body, f"^m{n}:"])


def is_case(n: int, value: str = "%x") -> str:
    return f"%k{n} = spirv.Constant {n} : i32\n%c{n} = spirv.IEqual {value}, %k{n} : i32"


def store(value: str) -> str:
    return f'spirv.Store "StorageBuffer" %at, {value} : i32'


def add_up(size: int, name: str) -> Iterator[str]:
    yield "%sum0 = spirv.IAdd %x, %zero : i32"
    yield from (f"%sum{n + 1} = spirv.BitwiseXor %sum{n}, %{name}{n} : i32" for n in range(size))
    yield finish(f"%sum{size}")


RELOAD = '%result = spirv.Load "StorageBuffer" %at : i32'
FIRST_WORD = element("first", "%data", "%zero") + '\n%u = spirv.Load "StorageBuffer" %first : i32'


@shape
def jumps(size: int) -> Iterator[str]:
    for n in range(size):
        yield f"{step(n, f'%a{n}' if n else '%v0')}\nspirv.Branch ^b{n}(%v{n + 1} : i32)"
        yield f"^b{n}(%a{n + 1}: i32):"
    yield finish(f"%a{size}")


@shape
def unreachable_blocks(size: int) -> Iterator[str]:
    yield "spirv.Branch ^end"
    yield from (f"^b{n}:\n{step(n, '%x')}\nspirv.Branch ^b{n + 1}" for n in range(size))
    yield f"^b{size}:\nspirv.Unreachable\n^end:\n{finish('%x')}"


@shape
def uniform_blocks(size: int) -> Iterator[str]:
    yield FIRST_WORD
    for n in range(size // 2):
        yield is_case(n, "%u")
        yield selection(n, f"%c{n}", store(f"%k{n}"), f"spirv.Branch ^m{n}")
    yield RELOAD


@shape
def blocks_with_variable(size: int) -> Iterator[str]:
    yield f'%r = spirv.Variable : {LOCAL}\nspirv.Store "Function" %r, %x : i32'
    for n in range(size // 2):
        yield f'%l{n} = spirv.Load "Function" %r : i32\n%c{n} = spirv.ULessThan %l{n}, %own : i32'
        yield selection(n, f"%c{n}", step(n, f"%l{n}"),
                        f'spirv.Store "Function" %r, %v{n + 1} : i32', f"spirv.Branch ^m{n}")
    yield '%result = spirv.Load "Function" %r : i32'


@shape
def live_variables(size: int) -> Iterator[str]:
    """Each is written in a selection of its own, and read after all of them."""
    yield from (f"%r{n} = spirv.Variable : {LOCAL}" for n in range(size))
    for n in range(size):
        yield is_case(n)
        yield selection(n, f"%c{n}", f'spirv.Store "Function" %r{n}, %own : i32',
                        f"spirv.Branch ^m{n}")
    yield from (f'%l{n} = spirv.Load "Function" %r{n} : i32' for n in range(size))
    yield from add_up(size, "l")


@shape
def returns(size: int) -> Iterator[str]:
    for n in range(size // 2):
        yield is_case(n)
        yield selection(n, f"%c{n}", store("%own"), "spirv.Return")
    yield finish("%x")


@shape
def callee_returns(size: int) -> Iterator[str]:
    body = "\n".join(is_case(n) + "\n" + selection(n, f"%c{n}", f"spirv.ReturnValue %k{n} : i32")
                     for n in range(size // 2))
    declarations.append(f'spirv.func @f(%x: i32) -> i32 "None" {{\n{body}\n'
                        "spirv.ReturnValue %x : i32\n}")
    yield "%result = spirv.FunctionCall @f(%v0) : (i32) -> i32"


def loop_with_exits(size: int, target: str) -> Iterator[str]:
    yield "spirv.Branch ^head(%v0 : i32)\n^head(%i: i32):"
    yield "spirv.Branch ^body refs[merge: ^end, continue: ^next]\n^body:"
    for n in range(size // 2):
        yield is_case(n, "%i")
        yield selection(n, f"%c{n}", f"spirv.Branch ^{target}(%k{n} : i32)")
    yield "spirv.Branch ^next(%i : i32)\n^next(%j: i32):\n%w = spirv.IAdd %j, %x : i32"
    yield "%again = spirv.ULessThan %w, %own : i32"
    yield "spirv.BranchConditional %again, ^head(%w : i32), ^end(%w : i32)\n^end(%result: i32):"


@shape
def breaks(size: int) -> Iterator[str]:
    return loop_with_exits(size, "end")


@shape
def continues(size: int) -> Iterator[str]:
    return loop_with_exits(size, "next")


@shape
def variables_and_breaks(size: int) -> Iterator[str]:
    """Each variable differs at the loop's end by the break that led there, which is quadratic."""
    yield from (f"%r{n} = spirv.Variable : {LOCAL}" for n in range(size))
    yield "spirv.Branch ^head\n^head:\nspirv.Branch ^body refs[merge: ^end, continue: ^next]\n^body:"
    for n in range(size):
        yield f'spirv.Store "Function" %r{n}, %own : i32\n{is_case(n)}'
        yield selection(n, f"%c{n}", "spirv.Branch ^end")
    yield "spirv.Branch ^end\n^next:\nspirv.Branch ^head\n^end:"
    yield from (f'%l{n} = spirv.Load "Function" %r{n} : i32' for n in range(size))
    yield from add_up(size, "l")


@shape
def else_ifs(size: int) -> Iterator[str]:
    for n in range(size // 3):
        yield f"{is_case(n)}\nspirv.BranchConditional %c{n}, ^t{n}, ^e{n} refs[merge: ^m{n}]"
        yield f"^t{n}:\n{store('%own')}\nspirv.Branch ^m{n}(%k{n} : i32)\n^e{n}:"
    yield f"%r{size // 3} = spirv.IAdd %x, %own : i32"
    for n in reversed(range(size // 3)):
        yield f"spirv.Branch ^m{n}(%r{n + 1} : i32)\n^m{n}(%r{n}: i32):"
    yield finish("%r0")


def storing_switch(size: int, selector: str, falls_through: bool) -> Iterator[str]:
    cases = "".join(f", {n}: ^c{n}" for n in range(size))
    yield f"spirv.Switch {selector} : i32, [default: ^join{cases}] refs[merge: ^join]"
    for n in range(size):
        yield f"^c{n}:\n%k{n} = spirv.Constant {3 * n} : i32\n{store(f'%k{n}')}"
        yield f"spirv.Branch ^{f'c{n + 1}' if falls_through and n + 1 < size else 'join'}"
    yield f"^join:\n{RELOAD}"


@shape
def switch_with_stores(size: int) -> Iterator[str]:
    return storing_switch(size, "%x", False)


@shape
def switch_falling_through(size: int) -> Iterator[str]:
    return storing_switch(size, "%x", True)


@shape
def uniform_switch(size: int) -> Iterator[str]:
    yield FIRST_WORD
    yield from storing_switch(size, "%u", False)


@shape
def constants(size: int) -> Iterator[str]:
    for n in range(size // 2):
        yield f"%k{n} = spirv.Constant {n} : i32"
        yield f"%v{n + 1} = spirv.{('IMul', 'IAdd', 'BitwiseXor')[n % 3]} %v{n}, %k{n} : i32"
    yield finish(f"%v{size // 2}")


@shape
def foldable_chain(size: int) -> Iterator[str]:
    yield "%f0 = spirv.Constant 3 : i32"
    yield from (f"%f{n + 1} = spirv.IAdd %f{n}, %f0 : i32" for n in range(size))
    yield finish(f"%f{size}")


@shape
def index_chain(size: int) -> Iterator[str]:
    """It stays linear in the invocation's id, and ends in an address."""
    yield "%one = spirv.Constant 1 : i32\n%i0 = spirv.IAdd %own, %one : i32"
    yield from (f"%i{n + 1} = spirv.IAdd %i{n}, {('%one', '%own')[n % 2]} : i32"
                for n in range(size))
    yield element("p", "%data", f"%i{size}")
    yield '%result = spirv.Load "StorageBuffer" %p : i32'


@shape
def vector_chain(size: int) -> Iterator[str]:
    vector = "vector<4xi32>"
    yield f"%w0 = spirv.CompositeConstruct %x, %own, %x, %v0 : (i32, i32, i32, i32) -> {vector}"
    for n in range(size // 3):
        yield f"%e{n} = spirv.CompositeExtract %w{n}[{n % 4} : i32] : {vector}\n{step(n, f'%e{n}')}"
        yield (f"%w{n + 1} = spirv.CompositeInsert %v{n + 1}, %w{n}[{(n + 1) % 4} : i32]"
               f" : i32 into {vector}")
    yield f"%result = spirv.CompositeExtract %w{size // 3}[{size // 3 % 4} : i32] : {vector}"


@shape
def loop_values(size: int) -> Iterator[str]:
    """One loop, which shifts its values along by one place in each turn."""
    def passing(values: list[str]) -> str:
        return f"^head({', '.join(values)} : {', '.join(['i32'] * size)})"
    yield f"spirv.Branch {passing(['%zero'] * size)}"
    yield f"^head({', '.join(f'%a{n}: i32' for n in range(size))}):"
    yield "spirv.Branch ^next refs[merge: ^end, continue: ^next]\n^next:"
    yield f"%w = spirv.IAdd %a{size - 1}, %x : i32\n%again = spirv.ULessThan %w, %own : i32"
    shifted = [f"%a{n}" for n in range(1, size)] + ["%w"]
    yield f"spirv.BranchConditional %again, {passing(shifted)}, ^end\n^end:\n{finish('%a0')}"


@shape
def long_loop(size: int) -> Iterator[str]:
    """Three turns through one long block."""
    yield "%one = spirv.Constant 1 : i32\n%turns = spirv.Constant 3 : i32"
    yield "spirv.Branch ^head(%v0, %zero : i32, i32)\n^head(%a: i32, %i: i32):"
    yield from (step(n, f"%v{n}" if n else "%a") for n in range(size))
    yield "%j = spirv.IAdd %i, %one : i32\n%again = spirv.ULessThan %j, %turns : i32"
    yield (f"spirv.BranchConditional %again, ^head(%v{size}, %j : i32, i32), ^end"
           f" refs[merge: ^end, continue: ^head]\n^end:\n{finish(f'%v{size}')}")


@shape
def values_across_barrier(size: int) -> Iterator[str]:
    yield from (step(n, f"%v{n}") for n in range(size))
    yield BARRIER
    yield from add_up(size, "v")


@shape
def barriers_in_branches(size: int) -> Iterator[str]:
    for n in range(size):
        yield is_case(n)
        yield selection(n, f"%c{n}", BARRIER, f"spirv.Branch ^m{n}")
    yield finish("%x")


@shape
def stores(size: int) -> Iterator[str]:
    for n in range(size):
        yield f"%k{n} = spirv.Constant {n} : i32\n{element(f'p{n}', '%data', f'%k{n}')}"
        yield f'%l{n} = spirv.Load "StorageBuffer" %p{n} : i32\n{step(n, f"%l{n}")}'
        yield f'spirv.Store "StorageBuffer" %p{n}, %v{n + 1} : i32'
    yield finish("%x")


@shape
def atomics(size: int) -> Iterator[str]:
    for n in range(size):
        yield f"%v{n + 1} = spirv.AtomicIAdd <Device> <None> %at, %v{n} : {WORD}"
    yield finish(f"%v{size}")


@shape
def subgroup_sums(size: int) -> Iterator[str]:
    for n in range(size):
        yield f"%v{n + 1} = spirv.GroupNonUniformIAdd <Subgroup> <InclusiveScan> %v{n} : i32 -> i32"
    yield finish(f"%v{size}")


@shape
def aliases(size: int) -> Iterator[str]:
    for n in range(size):
        declarations.append(f"spirv.GlobalVariable @g{n} bind(1, {n // 2}) {{aliased}} : !buffer")
        yield f"%g{n} = spirv.mlir.addressof @g{n} : !buffer\n{element(f'p{n}', f'%g{n}', '%own')}"
        yield f'%l{n} = spirv.Load "StorageBuffer" %p{n} : i32'
    yield from add_up(size, "l")


@shape
def members(size: int) -> Iterator[str]:
    fields = ", ".join(f"i32 [{4 * n}]" for n in range(size))
    aliases_of_types.append(f"!wide = !spirv.ptr<!spirv.struct<({fields}), Block>, StorageBuffer>")
    declarations.append("spirv.GlobalVariable @wide bind(1, 0) : !wide")
    yield "%wide = spirv.mlir.addressof @wide : !wide"
    for n in range(size):
        yield f"%k{n} = spirv.Constant {n} : i32"
        yield f"%p{n} = spirv.AccessChain %wide[%k{n}] : !wide, i32 -> {WORD}"
        yield f'%l{n} = spirv.Load "StorageBuffer" %p{n} : i32'
    yield from add_up(size, "l")


@shape
def array_elements(size: int) -> Iterator[str]:
    array = f"!spirv.ptr<!spirv.array<{size} x i32>, Function>"
    yield f"%array = spirv.Variable : {array}"
    for n in range(size):
        yield f"%k{n} = spirv.Constant {n} : i32\n{step(n, f'%v{n}')}"
        yield f"%p{n} = spirv.AccessChain %array[%k{n}] : {array}, i32 -> {LOCAL}"
        yield f'spirv.Store "Function" %p{n}, %v{n} : i32'
    yield f"%p = spirv.AccessChain %array[%x] : {array}, i32 -> {LOCAL}"
    yield '%result = spirv.Load "Function" %p : i32'


@shape
def table(size: int) -> Iterator[str]:
    array = f"!spirv.array<{size} x i32>"
    yield f"%array = spirv.Variable : !spirv.ptr<{array}, Function>"
    yield f"%t = spirv.Constant [{', '.join(f'{7 * n} : i32' for n in range(size))}] : {array}"
    yield f'spirv.Store "Function" %array, %t : {array}'
    yield f"%p = spirv.AccessChain %array[%x] : !spirv.ptr<{array}, Function>, i32 -> {LOCAL}"
    yield '%result = spirv.Load "Function" %p : i32'


@shape
def spec_constants(size: int) -> Iterator[str]:
    declarations.append("spirv.SpecConstant @s0 spec_id(0) = 1 : i32")
    declarations.extend(f"spirv.SpecConstantOp @s{n + 1} = IAdd(@s{n}, @s0) : i32"
                        for n in range(size))
    yield f"%result = spirv.mlir.referenceof @s{size} : i32"


@shape
def functions(size: int) -> Iterator[str]:
    for n in range(size):
        declarations.append(f'spirv.func @f{n}(%x: i32) -> i32 "None" {{\n{step(n, "%x")}\n'
                            f"spirv.ReturnValue %v{n + 1} : i32\n}}")
        yield f"%v{n + 1} = spirv.FunctionCall @f{n}(%v{n}) : (i32) -> i32"
    yield finish(f"%v{size}")


FRAME = """!buffer = {buffer}
{aliases}
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic], []> {{
spirv.GlobalVariable @data bind(0, 0) : !buffer
spirv.GlobalVariable @id built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
{declarations}
spirv.func @main() "None" {{
%zero = spirv.Constant 0 : i32
%data = spirv.mlir.addressof @data : !buffer
%id = spirv.mlir.addressof @id : !spirv.ptr<i32, Input>
%own = spirv.Load "Input" %id : i32
{own_word}
%x = spirv.Load "StorageBuffer" %at : i32
%v0 = spirv.IAdd %x, %own : i32
{body}
spirv.Store "StorageBuffer" %at, %result : i32
spirv.Return
}}
spirv.EntryPoint "GLCompute" @main, @id
spirv.ExecutionMode @main "LocalSize", 64, 1, 1
}}"""
PAST_A_LIMIT = {"nested_loops", "doubling_calls", "recursion", "variables_and_breaks"}

if __name__ == "__main__" and len(sys.argv) == 1:
    print(*(name for name in SHAPES if name not in PAST_A_LIMIT))
elif __name__ == "__main__":
    body = "\n".join(SHAPES[sys.argv[1]](int(sys.argv[2])))
    print(FRAME.format(buffer=BUFFER, declarations="\n".join(declarations), body=body,
                       aliases="\n".join(aliases_of_types), own_word=element("at", "%data", "%own")))
