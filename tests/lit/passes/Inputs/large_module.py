"""Prints a SPIR-V module that is large in one way: large_module.py SHAPE SIZE"""
import sys
from collections.abc import Callable, Iterator

POINTER = "!spirv.ptr<i32, Function>"


def variable(name: str) -> str:
    return f"%{name} = spirv.Variable : {POINTER}\n{store(name, 'x')}"


def store(name: str, value: str) -> str:
    return f'spirv.Store "Function" %{name}, %{value} : i32'


def bump(name: str, n: int) -> str:
    return (f'%l{n} = spirv.Load "Function" %{name} : i32\n'
            f"%a{n} = spirv.IAdd %l{n}, %x : i32\n{store(name, f'a{n}')}")


def chain(size: int) -> Iterator[str]:
    yield from (bump("v", n) for n in range(size // 3))


def selections(size: int) -> Iterator[str]:
    """Each has a variable of its own, and an early return."""
    yield from (variable(f"v{n}") for n in range(size // 3))
    for n in range(size // 3):
        yield f"spirv.BranchConditional %c, ^t{n}, ^e{n} refs[merge: ^m{n}]"
        yield f"^e{n}:\nspirv.ReturnValue %x : i32" if n % 2 else f"^e{n}:\nspirv.Branch ^m{n}"
        yield f"^t{n}:\n{bump(f'v{n}', 3 * n)}\n{bump('v', 3 * n + 1)}\nspirv.Branch ^m{n}\n^m{n}:"
        yield bump(f"v{n}", 3 * n + 2)


def cascade(size: int) -> Iterator[str]:
    """Each condition is known only once the branch before it has been folded."""
    yield "%k0 = spirv.Constant true\n%no = spirv.Constant false\n%yes = spirv.Constant true"
    for n in range(size // 2):
        yield f"spirv.BranchConditional %k{n}, ^t{n}, ^m{n}(%no : i1) refs[merge: ^m{n}]"
        yield f"^t{n}:\nspirv.Branch ^m{n}(%yes : i1)\n^m{n}(%k{n + 1}: i1):"


def loops(size: int) -> Iterator[str]:
    for n in range(size // 4):
        yield f"spirv.Branch ^h{n}\n^h{n}:"
        yield f"spirv.BranchConditional %c, ^b{n}, ^m{n} refs[merge: ^m{n}, continue: ^c{n}]"
        yield f"^b{n}:\nspirv.ReturnValue %x : i32\n^c{n}:\nspirv.Branch ^h{n}\n^m{n}:"
        yield bump("v", n)


def nest(size: int) -> Iterator[str]:
    for n in range(size // 3):
        yield f"spirv.Branch ^b{n}\n^b{n}:"
        yield f"spirv.Branch ^i{n} refs[merge: ^m{n}, continue: ^c{n}]\n^i{n}:"
    yield bump("v", 0)
    for n in reversed(range(size // 3)):
        yield f"spirv.Branch ^c{n}\n^c{n}:\nspirv.BranchConditional %c, ^b{n}, ^m{n}\n^m{n}:"


def switch(size: int) -> Iterator[str]:
    cases = "".join(f", {n}: ^{'join' if n % 2 else f'c{n}'}" for n in range(size))
    yield f"spirv.Switch %x : i32, [default: ^join{cases}] refs[merge: ^join]"
    yield from (f"^c{n}:\n{bump('v', n)}\nspirv.Branch ^join" for n in range(0, size, 2))
    yield "^join:"


def calls(size: int) -> Iterator[str]:
    for n in range(size // 4):
        yield f"%r{n} = spirv.FunctionCall @early(%c, %x) : (i1, i32) -> i32\n{store('v', f'r{n}')}"


SHAPES: list[Callable[[int], Iterator[str]]] = [
    chain, selections, cascade, loops, nest, switch, calls]
FRAME = """spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {{
spirv.func @early(%c: i1, %x: i32) -> i32 "None" {{
spirv.BranchConditional %c, ^out, ^on refs[merge: ^on]
^out:\nspirv.ReturnValue %x : i32
^on:\n%0 = spirv.IMul %x, %x : i32\nspirv.ReturnValue %0 : i32
}}
spirv.func @large(%c: i1, %x: i32) -> i32 "None" {{
{}
%result = spirv.Load "Function" %v : i32
spirv.ReturnValue %result : i32
}}
spirv.func @caller(%c: i1, %x: i32) -> i32 "None" {{
%0 = spirv.FunctionCall @large(%c, %x) : (i1, i32) -> i32
spirv.ReturnValue %0 : i32
}}
}}"""

if __name__ == "__main__":
    shape = {each.__name__: each for each in SHAPES}[sys.argv[1]]
    print(FRAME.format("\n".join([variable("v"), *shape(int(sys.argv[2]))])))
