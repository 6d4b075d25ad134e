"""Statements. A workgroup runs each one in lockstep, which is maximal reconvergence."""
import dataclasses
import functools
import itertools
import textwrap
from typing import Callable, Iterator, Optional

from expressions import OPERATORS, Constant, Element, Expression, Load, Name
from machine import Buffer, Invocation, Member

Active = list[Invocation]
COMBINERS = {"Add": "+", "Mul": "*", "Min": "min", "Max": "max", "And": "&", "Or": "|", "Xor": "^"}


def end_jump(kind: str, invocations: Active) -> None:
    for me in invocations:
        if me.jump == kind:
            me.jump = None


def running(invocations: Active) -> Active:
    return [me for me in invocations if not me.jump]


class Statement:
    def run(self, active: Active) -> None:
        for me in active:
            self.step(me)

    def step(self, me: Invocation) -> None:
        raise NotImplementedError

    def blocks(self) -> list["Block"]:
        return []


@dataclasses.dataclass
class Block(Statement):
    statements: list[Statement]

    def __str__(self) -> str:
        return "{\n" + textwrap.indent("".join(f"{each}\n" for each in self.statements), "  ") + "}"

    def run(self, active: Active) -> None:
        for statement in self.statements:
            active = running(active)
            if active:
                statement.run(active)


@dataclasses.dataclass
class Sequence(Statement):
    """Statements that are free of races, or sure to end, only if all of them are there."""
    parts: list[Statement]

    def __str__(self) -> str:
        return "\n".join(map(str, self.parts))

    def run(self, active: Active) -> None:
        Block(self.parts).run(active)

    def blocks(self) -> list[Block]:
        return [block for part in self.parts for block in part.blocks()]


@dataclasses.dataclass
class Barrier(Statement):
    name: str = "barrier"

    def __str__(self) -> str:
        return f"{self.name}();"

    def run(self, active: Active) -> None:
        pass


@dataclasses.dataclass
class Assign(Statement):
    target: Expression
    source: Expression

    def __str__(self) -> str:
        return f"{self.target} = {self.source};"

    def step(self, me: Invocation) -> None:
        target, value = self.target, self.source.value(me)
        if isinstance(target, Load):
            index = target.index.value(me)
            target.buffer.store(index, target.member, target.component, me.number, value)
        elif isinstance(target, Element):
            memory, key = target.place(me)
            memory[key] = value
        else:
            me.values[str(target)] = value


@dataclasses.dataclass
class StoreVector(Statement):
    buffer: Buffer
    index: Expression
    member: Member
    sources: list[Expression]

    def __str__(self) -> str:
        return (f"{self.buffer.name}[{self.index}].{self.member.name} = "
                f"{self.member.type.name(self.member.count)}({', '.join(map(str, self.sources))});")

    def step(self, me: Invocation) -> None:
        for component, source in enumerate(self.sources):
            value = source.value(me)
            self.buffer.store(self.index.value(me), self.member, component, me.number, value)


@dataclasses.dataclass
class Atomic(Statement):
    """All atomics on one place are of one kind, so their order does not matter."""
    kind: str
    target: Load | Element
    operand: Expression

    def __str__(self) -> str:
        return f"atomic{self.kind}({self.target}, {self.operand});"

    def step(self, me: Invocation) -> None:
        target, combine = self.target, OPERATORS[COMBINERS[self.kind]]
        if isinstance(target, Element):
            memory, key = target.place(me)
            memory[key] = target.type.wrap(combine(target.value(me), self.operand.value(me)))
            return
        place = target.index.value(me), target.member, target.component, -1
        target.buffer.store(*place, combine(target.buffer.load(*place), self.operand.value(me)))


@dataclasses.dataclass
class Fetch(Statement):
    """An atomic whose old value is used, on a place that no other invocation touches."""
    result: Name
    kind: str
    target: Load
    operands: list[Expression]

    def __str__(self) -> str:
        operands = ", ".join(map(str, self.operands))
        return f"{self.result} = atomic{self.kind}({self.target}, {operands});"

    def step(self, me: Invocation) -> None:
        old, first, new = (each.value(me) for each in (self.target, self.operands[0],
                                                       self.operands[-1]))
        if self.kind in COMBINERS:
            new = OPERATORS[COMBINERS[self.kind]](old, first)
        elif self.kind == "CompSwap" and old != first:
            new = old
        Assign(self.target, Constant(self.target.type, new)).step(me)
        me.values[self.result.name] = old


@dataclasses.dataclass
class Jump(Statement):
    kind: str

    def __str__(self) -> str:
        return f"{self.kind};"

    def step(self, me: Invocation) -> None:
        me.jump = self.kind


@dataclasses.dataclass
class If(Statement):
    condition: Expression
    then: Block
    otherwise: Block

    def __str__(self) -> str:
        rest = f" else {self.otherwise}" if self.otherwise.statements else ""
        return f"if ({self.condition}) {self.then}{rest}"

    def run(self, active: Active) -> None:
        taken = [self.condition.value(me) for me in active]
        self.then.run([me for me, holds in zip(active, taken) if holds])
        self.otherwise.run([me for me, holds in zip(active, taken) if not holds])

    def blocks(self) -> list[Block]:
        return [self.then, self.otherwise]


@dataclasses.dataclass
class Switch(Statement):
    selector: Expression
    cases: list[tuple[Optional[int], Block]]  # None is the default.

    def __str__(self) -> str:
        cases = (f"{'default' if label is None else f'case {label}'}: {body}\n"
                 for label, body in self.cases)
        return f"switch ({self.selector}) {{\n{''.join(cases)}break;\n}}"

    def run(self, active: Active) -> None:
        labels = [label for label, _ in self.cases]
        values = [self.selector.value(me) for me in active]
        starts = [value if value in labels else None for value in values]
        for position, (_, body) in enumerate(self.cases):
            body.run([me for me, start in zip(active, starts) if start in labels[:position + 1]])
        end_jump("break", active)

    def blocks(self) -> list[Block]:
        return [body for _, body in self.cases]


@dataclasses.dataclass
class Loop(Statement):
    condition: Expression
    advance: Assign
    body: Block
    tests_first: bool

    def __str__(self) -> str:
        advance = str(self.advance).rstrip(";")
        if self.tests_first:
            return f"for (; {self.condition}; {advance}) {self.body}"
        return f"do {self.body} while ({advance}, {self.condition});"

    def run(self, active: Active) -> None:
        inside = [me for me in active if not self.tests_first or self.condition.value(me)]
        while inside:
            self.body.run(inside)
            end_jump("continue", inside)
            inside = running(inside)
            self.advance.run(inside)
            inside = [me for me in inside if self.condition.value(me)]
        end_jump("break", active)

    def blocks(self) -> list[Block]:
        return [self.body]


@dataclasses.dataclass
class Call(Statement):
    """The only call of a function, whose one parameter is copied in and out."""
    name: str
    parameter: Name
    argument: Name
    body: Block

    def __str__(self) -> str:
        return f"{self.name}({self.argument});"

    def definition(self) -> str:
        return f"void {self.name}(inout {self.parameter.type.name()} {self.parameter}) {self.body}"

    def run(self, active: Active) -> None:
        Assign(self.parameter, self.argument).run(active)
        self.body.run(active)
        end_jump("return", active)
        Assign(self.argument, self.parameter).run(active)

    def blocks(self) -> list[Block]:
        return [self.body]


def subgroups(active: Active) -> Iterator[Active]:
    for _, members in itertools.groupby(active, lambda me: me.values["gl_SubgroupID"]):
        yield list(members)


EVERYONE = "subgroupBallot(true)"
# What a lane gets of the `values` in the active lanes: in GLSL, with {} for the operand, and here.
EXCHANGES: dict[str, Callable[[int, dict[int, int]], int]] = {
    "subgroupBroadcastFirst({})": lambda lane, values: values[min(values)],
    f"subgroupShuffle({{}}, subgroupBallotFindMSB({EVERYONE}))":
        lambda lane, values: values[max(values)],
    f"subgroupShuffle({{}}, subgroupBallotFindLSB({EVERYONE} & gl_SubgroupGeMask & "
    "(gl_SubgroupGtMask | subgroupBallot(gl_SubgroupInvocationID == "
    "subgroupMax(gl_SubgroupInvocationID)))))":
        lambda lane, values: min((item for item in values.items() if item[0] > lane),
                                 default=(lane, values[lane]))[1],
}
# The same for a condition's lanes, as `bits`.
VOTES: dict[str, Callable[[int, int], int]] = {
    "subgroupBallot({}).x": lambda lane, bits: bits % 2**32,
    "subgroupBallot({}).y": lambda lane, bits: bits >> 32,
    "uint(subgroupAny({}))": lambda lane, bits: int(bits != 0),
    "subgroupBallotBitCount(subgroupBallot({}))": lambda lane, bits: bin(bits).count("1"),
    "subgroupBallotExclusiveBitCount(subgroupBallot({}))":
        lambda lane, bits: bin(bits % 2**lane).count("1"),
    "uint(subgroupInverseBallot(subgroupBallot({})))": lambda lane, bits: bits >> lane & 1,
}


@dataclasses.dataclass
class SubgroupOp(Statement):
    target: Name
    call: str  # In GLSL, with {} for the operand.
    operand: Expression
    result: Callable[[int, dict[int, int]], int]

    @classmethod
    def vote(cls, target: Name, call: str, operand: Expression) -> "SubgroupOp":
        return cls(target, call, operand, lambda lane, values: VOTES[call](
            lane, sum(value << other for other, value in values.items())))

    @classmethod
    def arithmetic(cls, target: Name, family: str, combiner: str, cluster: int,
                   operand: Expression) -> "SubgroupOp":
        """`family` is what precedes the combiner in GLSL's name."""
        kind = target.type
        identity = {"Mul": 1, "And": -1, "Min": kind.greatest, "Max": kind.least}.get(combiner, 0)

        def result(lane: int, values: dict[int, int]) -> int:
            first = lane - lane % cluster
            included = {"": values, "Inclusive": range(lane + 1), "Exclusive": range(lane),
                        "Clustered": range(first, first + cluster)}[family]
            return kind.wrap(functools.reduce(
                OPERATORS[COMBINERS[combiner]],
                (value for other, value in values.items() if other in included), identity))

        rest = f", {cluster}" if family == "Clustered" else ""
        return cls(target, f"subgroup{family}{combiner}({{}}{rest})", operand, result)

    def __str__(self) -> str:
        return f"{self.target} = {self.call.format(self.operand)};"

    def run(self, active: Active) -> None:
        for members in subgroups(active):
            lanes = [me.values["gl_SubgroupInvocationID"] for me in members]
            values = {lane: self.operand.value(me) for lane, me in zip(lanes, members)}
            for lane, me in zip(lanes, members):
                me.values[self.target.name] = self.result(lane, values)
