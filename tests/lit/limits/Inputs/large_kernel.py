"""Prints a compute kernel that is large in one way: large_kernel.py SHAPE SIZE

Each turns %x, a word that differs between invocations, into %result, which it stores in its place.
"""
import sys
from collections.abc import Callable, Iterator

BUFFER = "!spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>"
WORD = "!spirv.ptr<i32, StorageBuffer>"
declarations: list[str] = []


def step(n: int, value: str) -> str:
    return f"%v{n + 1} = spirv.{('IMul', 'IAdd', 'BitwiseXor')[n % 3]} {value}, %x : i32"


def finish(value: str) -> str:
    return f"%result = spirv.IAdd {value}, %zero : i32"


def element(name: str, buffer: str, index: str) -> str:
    return f"%{name} = spirv.AccessChain {buffer}[%zero, {index}] : !buffer, i32, i32 -> {WORD}"


def chain(size: int) -> Iterator[str]:
    yield from (step(n, f"%v{n}") for n in range(size))
    yield finish(f"%v{size}")


def blocks(size: int) -> Iterator[str]:
    """Selections in a row, each with a store that keeps it from becoming a select."""
    for n in range(size // 2):
        yield f"%c{n} = spirv.ULessThan %v{n}, %own : i32\n{step(n, f'%v{n}')}"
        yield f"spirv.BranchConditional %c{n}, ^t{n}, ^m{n} refs[merge: ^m{n}]"
        yield f'^t{n}:\nspirv.Store "StorageBuffer" %at, %v{n} : i32\nspirv.Branch ^m{n}\n^m{n}:'
    yield finish(f"%v{size // 2}")


def selects(size: int) -> Iterator[str]:
    for n in range(size // 2):
        yield f"%c{n} = spirv.ULessThan %v{n}, %own : i32"
        yield f"spirv.BranchConditional %c{n}, ^t{n}, ^m{n}(%v{n} : i32) refs[merge: ^m{n}]"
        yield f"^t{n}:\n%w{n} = spirv.IMul %v{n}, %x : i32\nspirv.Branch ^m{n}(%w{n} : i32)"
        yield f"^m{n}(%v{n + 1}: i32):"
    yield finish(f"%v{size // 2}")


def nested_selections(size: int) -> Iterator[str]:
    for n in range(size // 2):
        yield f"%c{n} = spirv.ULessThan %v{n}, %own : i32\n{step(n, f'%v{n}')}"
        yield f"spirv.BranchConditional %c{n}, ^t{n}, ^m{n} refs[merge: ^m{n}]\n^t{n}:"
    yield 'spirv.Store "StorageBuffer" %at, %own : i32'
    yield from (f"spirv.Branch ^m{n}\n^m{n}:" for n in reversed(range(size // 2)))
    yield '%result = spirv.Load "StorageBuffer" %at : i32'


def open_loop(n: int) -> str:
    return (f"spirv.Branch ^h{n}(%v{n} : i32)\n^h{n}(%v{n + 1}: i32):\n"
            f"spirv.Branch ^b{n} refs[merge: ^m{n}, continue: ^c{n}]\n^b{n}:")


def close_loop(n: int) -> str:
    return (f"spirv.Branch ^c{n}\n^c{n}:\n%w{n} = spirv.IAdd %v{n + 1}, %x : i32\n"
            f"%k{n} = spirv.ULessThan %w{n}, %own : i32\n"
            f"spirv.BranchConditional %k{n}, ^h{n}(%w{n} : i32), ^m{n}\n^m{n}:")


def loops(size: int) -> Iterator[str]:
    yield from (f"{open_loop(n)}\n{close_loop(n)}" for n in range(size // 4))
    yield finish(f"%v{size // 4}")


def nested_loops(size: int) -> Iterator[str]:
    yield from map(open_loop, range(size))
    yield from map(close_loop, reversed(range(size)))
    yield finish(f"%v{size}")


def switch(size: int) -> Iterator[str]:
    cases = "".join(f", {n}: ^c{n}" for n in range(size))
    yield f"spirv.Switch %x : i32, [default: ^join(%x : i32){cases}] refs[merge: ^join]"
    for n in range(size):
        yield f"^c{n}:\n%k{n} = spirv.Constant {n} : i32\n{step(n, f'%k{n}')}"
        yield f"spirv.Branch ^join(%v{n + 1} : i32)"
    yield "^join(%result: i32):"


def barriers(size: int) -> Iterator[str]:
    for n in range(size):
        yield step(n, f"%v{n}")
        yield "spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>"
    yield finish(f"%v{size}")


def accesses(size: int) -> Iterator[str]:
    for n in range(size):
        yield f"%k{n} = spirv.Constant {n} : i32\n%i{n} = spirv.IAdd %own, %k{n} : i32"
        yield element(f"p{n}", "%data", f"%i{n}")
        yield f'%l{n} = spirv.Load "StorageBuffer" %p{n} : i32'
        yield f"%v{n + 1} = spirv.IAdd %v{n}, %l{n} : i32"
    yield finish(f"%v{size}")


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


def private_variables(size: int) -> Iterator[str]:
    return variables(size, "Private")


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


def calls(size: int) -> Iterator[str]:
    return call_tree(size, 1, "leaf")


def doubling_calls(size: int) -> Iterator[str]:
    return call_tree(size, 2, "leaf")


def recursion(size: int) -> Iterator[str]:
    return call_tree(size, 1, "f0")


SHAPES: list[Callable[[int], Iterator[str]]] = [
    chain, blocks, selects, nested_selections, loops, nested_loops, switch, barriers, accesses,
    buffers, private_variables, workgroup_variables, calls, doubling_calls, recursion]
FRAME = """!buffer = {buffer}
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {{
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

if __name__ == "__main__":
    body = "\n".join({each.__name__: each for each in SHAPES}[sys.argv[1]](int(sys.argv[2])))
    print(FRAME.format(buffer=BUFFER, declarations="\n".join(declarations), body=body,
                       own_word=element("at", "%data", "%own")))
