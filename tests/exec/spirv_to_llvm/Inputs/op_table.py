"""Collects one function for each op and type, with calls whose results Python computes."""
import itertools
from typing import Any, Callable, Iterable, Sequence

from run_lowered import Call, check

Reference = Callable[..., Any]


def flatten(value: Any) -> list[Any]:
    if isinstance(value, (list, tuple)):
        return [scalar for part in value for scalar in flatten(part)]
    return [value]


def vector(count: int, element: str) -> str:
    return f"vector<{count}x{element}>"


class Table:
    def __init__(self) -> None:
        self.functions: list[str] = []
        self.calls: list[Call] = []

    def add(self, op: str, operands: Sequence[str], result: str, reference: Reference,
            inputs: Iterable[Sequence[Any]], tolerance: float = 0, scale: float = 0,
            attributes: str = "") -> None:
        """Inputs for which `reference` gives None have no defined result, and are left out."""
        name = f"{op.replace('.', '_')}_{len(self.functions)}"
        names = [f"%x{i}" for i in range(len(operands))]
        parameters = ", ".join(f"{x}: {kind}" for x, kind in zip(names, operands))
        self.functions.append(
            f'spirv.func @{name}({parameters}) -> {result} "None" {{\n'
            f'  %r = "spirv.{op}"({", ".join(names)}) {{{attributes}}}'
            f' : ({", ".join(operands)}) -> {result}\n'
            f"  spirv.ReturnValue %r : {result}\n}}\n")
        for arguments in inputs:
            if (expected := reference(*arguments)) is not None:
                call = Call(name, flatten(arguments), flatten(expected), tolerance, scale)
                self.calls.append(call)

    def elementwise(self, op: str, operands: Sequence[str], result: str, reference: Reference,
                    values: Sequence[Sequence[Any]], **options: Any) -> None:
        """Tries every combination of `values` in vectors of four, and a few as scalars."""
        cases = [case for case in itertools.product(*values) if reference(*case) is not None]
        self.add(op, operands, result, reference, cases[::len(cases) // 2 + 1], **options)
        padded = cases + cases[:1] * 3
        groups = [list(zip(*padded[i:i + 4])) for i in range(0, len(cases), 4)]
        self.add(op, [vector(4, kind) for kind in operands], vector(4, result),
                 lambda *vectors: list(map(reference, *vectors)), groups, **options)

    def run(self) -> int:
        return check("".join(self.functions), self.calls)
