"""Random expressions, most of them of the kinds that indices are made of."""
import dataclasses
import random

from expressions import (Aimed, Array, Binary, Constant, Element, Expression, Load, Name, Select,
                         binary, cast)
from kernel import Kernel
from machine import INT, TYPES, UINT, Buffer, Type

SMALL = [1, 1, 2, 2, 3, 4, 4, 5, 7, 8, 8, 12, 15, 16, 24, 31, 32, 33, 63, 64, 96, 100, 127]
IDS = (["gl_GlobalInvocationID.x", "gl_LocalInvocationIndex", "gl_LocalInvocationID.x"] * 4 +
       ["gl_GlobalInvocationID.y", "gl_LocalInvocationID.y", "gl_LocalInvocationID.z",
        "gl_SubgroupID", "gl_SubgroupInvocationID"])
PUSH_COUNT = 6


def near_an_edge(rng: random.Random, bits: int) -> int:
    edge = rng.choice([0, 1 << bits - 1, 1 << bits - 1, 1 << rng.randrange(bits)])
    return (edge - rng.choice([0, 1, 3, 8, 16, 20, 32, 64, rng.randrange(70)])) % (1 << bits)


@dataclasses.dataclass
class Values:
    """Makes expressions from `names`. With `uniform`, all of a workgroup agree on their values."""
    rng: random.Random
    kernel: Kernel
    inputs: list[Buffer]
    names: list[Name]
    uniform: bool

    def type(self) -> Type:
        return self.rng.choice([INT, UINT] * 6 + TYPES)

    def constant(self, kind: Type) -> int:
        if self.rng.random() < 0.25:
            return near_an_edge(self.rng, kind.bits)
        return self.rng.choice(SMALL) * self.rng.choice([1, 1, 1, 1, -1])

    def dispatch_value(self) -> Expression:
        if self.rng.random() < 0.3:
            return Name(UINT, f"gl_WorkGroupID.{self.rng.choice('xxy')}")
        return Name(UINT, f"push[{self.rng.randrange(PUSH_COUNT)}]")

    def leaf(self) -> Expression:
        choice = self.rng.random()
        if choice < 0.45 and self.names:
            return self.rng.choice(self.names)
        if not self.uniform:
            return Name(UINT, self.rng.choice(IDS)) if choice < 0.93 else self.dispatch_value()
        if choice < 0.85:
            return self.dispatch_value()
        # The last push constant is 0, which no compiler can know.
        zero = binary("&", Name(UINT, self.rng.choice(IDS)), Name(UINT, f"push[{PUSH_COUNT}]"))
        return binary("+", self.dispatch_value(), zero)

    def second_operand(self, kind: Type, depth: int) -> Expression:
        choice = self.rng.random()
        if choice < 0.6:
            return Constant(kind, self.constant(kind))
        return cast(kind, self.dispatch_value() if choice < 0.8 else self.any(depth))

    def arithmetic(self, left: Expression, depth: int) -> Expression:
        symbol = self.rng.choice("+ + + + - - * * << >> >> & & | ^ / % min max".split())
        right = self.second_operand(left.type, depth)
        is_constant = isinstance(right, Constant)
        if symbol in ("<<", ">>"):
            amount = self.rng.choice([1, 1, 2, 3, 4, 5, self.rng.randrange(left.type.bits)])
            return binary(symbol, left, amount if is_constant else binary("&", right, 7))
        if symbol in ("/", "%"):
            divisor = self.rng.choice(SMALL + [-2, -8, -3, left.type.greatest // 2 + 1])
            return binary(symbol, left, divisor if is_constant else binary("max", right, 1))
        if self.rng.random() < 0.15:
            left, right = right, left
        return binary(symbol, left, right)

    def correction(self, x: Expression) -> Expression:
        bound = self.second_operand(x.type, 0)
        corrected = self.rng.choice([binary("+", x, bound), binary("-", x, bound), bound])
        test = binary(self.rng.choice(["<", ">="]), x, self.rng.choice([bound, Constant(INT, 0)]))
        return Select(x.type, test, *self.rng.sample([x, corrected], 2))

    def any(self, depth: int) -> Expression:
        if depth <= 0:
            return self.leaf()
        choice = self.rng.random()
        if choice < 0.06:
            return self.load(self.rng.choice(self.inputs), self.index(depth - 1))
        x = self.any(depth - 1)
        if choice < 0.24:
            return cast(self.type(), x)
        if choice < 0.32:
            return Aimed(x.type, x, near_an_edge(self.rng, self.rng.choice([x.type.bits, 8, 32])))
        if choice < 0.36:
            return self.correction(x)
        if choice < 0.39:
            return Select(x.type, self.condition(depth - 2), x, cast(x.type, self.any(depth - 2)))
        return self.arithmetic(x, depth - 2)

    def of(self, kind: Type) -> Expression:
        return cast(kind, self.any(self.rng.randrange(4)))

    def index(self, depth: int = 5) -> Expression:
        x = self.border_case() if self.rng.random() < 0.4 else self.any(self.rng.randint(0, depth))
        x = cast(self.rng.choice([INT, UINT]), x)
        if self.rng.random() < 0.4:
            return x
        return Aimed(x.type, x, self.rng.choice([0, 0, -3, 1, 8, 16, 40, 64, 150]))

    def load(self, buffer: Buffer, index: Expression) -> Load:
        member = self.rng.choice(buffer.members)
        return Load(member.type, buffer, index, member, self.rng.randrange(member.count))

    def element(self, array: Array) -> Element:
        x, last = self.index(3), array.length - 1
        index = self.rng.choice([
            binary("%", cast(UINT, x), array.length), binary("min", cast(UINT, x), last),
            binary("&", x, (1 << array.length.bit_length() - 1) - 1),
            binary("min", binary("max", cast(INT, x), 0), last)])
        return Element(array.type, array, index)

    def border_case(self) -> Expression:
        """An id with few ops on it, which wraps or meets a limit partway through a gang."""
        start = self.leaf() if self.uniform else Name(UINT, self.rng.choice(IDS[:3]))
        x = cast(self.rng.choice([INT, UINT] * 2 + TYPES), start)
        for _ in range(self.rng.choice([1, 1, 2, 3])):
            if self.rng.random() < 0.6:
                x = Aimed(x.type, x, near_an_edge(self.rng, x.type.bits))
            choice = self.rng.random()
            x = (cast(self.rng.choice(TYPES), x) if choice < 0.3 else
                 self.correction(x) if choice < 0.4 else self.arithmetic(x, 0))
        return x

    def condition(self, depth: int = 2) -> Expression:
        x, choice = self.any(self.rng.randint(0, max(depth, 0))), self.rng.random()
        if choice < 0.15 and depth > 0:
            return Binary(INT, self.rng.choice(["&&", "||"]), self.condition(depth - 1),
                          self.condition(depth - 1))
        if choice < 0.45:
            bit = binary("&", x, self.rng.choice([1, 1, 2, 3, 4, 8, 16]))
            return binary(self.rng.choice(["==", "!="]), bit, 0)
        if choice < 0.65:
            x = Aimed(x.type, x, self.rng.choice([0, 0, -8, 3]))
        symbol = self.rng.choice(["<", "<", ">=", ">", "<=", "!=", "=="])
        return binary(symbol, x, self.second_operand(x.type, 1))
