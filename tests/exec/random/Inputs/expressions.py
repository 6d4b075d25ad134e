"""Expressions without side effects. Each can write itself as GLSL, and compute its value."""
import dataclasses
import operator
from typing import Callable, Optional

from machine import INT, Buffer, Invocation, Member, Type


def divide(x: int, y: int) -> int:
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


# GLSL's % is OpSMod, which like Python's takes the sign of the divisor.
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": divide, "%": operator.mod,
    "&": operator.and_, "|": operator.or_, "^": operator.xor, "<<": operator.lshift,
    ">>": operator.rshift, "min": min, "max": max, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne,
    "&&": operator.and_, "||": operator.or_,
}


@dataclasses.dataclass
class Expression:
    type: Type

    def value(self, me: Invocation) -> int:
        raise NotImplementedError


@dataclasses.dataclass
class Constant(Expression):
    number: int

    def __str__(self) -> str:
        return f"{self.type.name()}({self.number % (1 << 64):#x}ul)"

    def value(self, me: Invocation) -> int:
        return self.type.wrap(self.number)


@dataclasses.dataclass
class Name(Expression):
    name: str

    def __str__(self) -> str:
        return self.name

    def value(self, me: Invocation) -> int:
        return me.values.get(self.name, 0)


@dataclasses.dataclass
class Cast(Expression):
    operand: Expression

    def __str__(self) -> str:
        return f"{self.type.name()}({self.operand})"

    def value(self, me: Invocation) -> int:
        return self.type.wrap(self.operand.value(me))


@dataclasses.dataclass
class Binary(Expression):
    symbol: str
    left: Expression
    right: Expression

    def __str__(self) -> str:
        if self.symbol.isalpha():
            return f"{self.symbol}({self.left}, {self.right})"
        return f"({self.left} {self.symbol} {self.right})"

    def value(self, me: Invocation) -> int:
        return self.type.wrap(OPERATORS[self.symbol](self.left.value(me), self.right.value(me)))


@dataclasses.dataclass
class Select(Expression):
    condition: Expression
    if_true: Expression
    if_false: Expression

    def __str__(self) -> str:
        return f"({self.condition} ? {self.if_true} : {self.if_false})"

    def value(self, me: Invocation) -> int:
        return (self.if_true if self.condition.value(me) else self.if_false).value(me)


@dataclasses.dataclass
class Aimed(Expression):
    """The operand plus whatever brings its first value to `target`, so that even a wild one is
    of use as an index or in a comparison."""
    operand: Expression
    target: int
    addend: Optional[int] = None

    def __str__(self) -> str:
        return f"({self.operand} + {Constant(self.type, self.addend or 0)})"

    def value(self, me: Invocation) -> int:
        value = self.operand.value(me)
        if self.addend is None:
            self.addend = self.target - value
        return self.type.wrap(value + self.addend)


@dataclasses.dataclass
class Load(Expression):
    buffer: Buffer
    index: Expression
    member: Member
    component: int

    def __str__(self) -> str:
        component = f"[{self.component}]" if self.member.count > 1 else ""
        return f"{self.buffer.name}[{self.index}].{self.member.name}{component}"

    def value(self, me: Invocation) -> int:
        return self.buffer.load(self.index.value(me), self.member, self.component, me.number)


@dataclasses.dataclass
class Array:
    name: str
    type: Type
    length: int
    is_shared: bool

    def declaration(self) -> str:
        return f"{'shared ' * self.is_shared}{self.type.name()} {self.name}[{self.length}];"


@dataclasses.dataclass
class Element(Expression):
    array: Array
    index: Expression

    def __str__(self) -> str:
        return f"{self.array.name}[{self.index}]"

    def place(self, me: Invocation) -> tuple[dict[str, int], str]:
        index = INT.wrap(self.index.value(me))
        assert 0 <= index < self.array.length
        return me.shared if self.array.is_shared else me.values, f"{self.array.name}[{index}]"

    def value(self, me: Invocation) -> int:
        memory, key = self.place(me)
        return memory.get(key, 0)


def cast(to: Type, operand: Expression) -> Expression:
    return operand if operand.type == to else Cast(to, operand)


def binary(symbol: str, left: Expression, right: Expression | int) -> Expression:
    other = Constant(left.type, right) if isinstance(right, int) else cast(left.type, right)
    return Binary(left.type, symbol, left, other)
