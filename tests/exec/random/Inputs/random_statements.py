"""Random kernels whose results do not depend on the order in which invocations run."""
import dataclasses
import math
import random
from typing import Optional

from expressions import Aimed, Array, Constant, Element, Expression, Load, Name, binary, cast
from kernel import Kernel
from machine import INT, TYPES, UINT, Buffer, Member, Type
from random_values import PUSH_COUNT, SMALL, Values, near_an_edge
from statements import (COMBINERS, EVERYONE, EXCHANGES, VOTES, Assign, Atomic, Barrier, Block, Call,
                        Fetch, If, Jump, Loop, Sequence, Statement, StoreVector, SubgroupOp, Switch)

LOCAL_SIZES = [(64, 1, 1), (64, 1, 1), (32, 1, 1), (128, 1, 1), (16, 4, 1), (8, 8, 1), (32, 2, 1),
               (8, 2, 3), (24, 3, 1), (4, 4, 2), (96, 1, 1), (1, 1, 1), (7, 1, 1), (37, 1, 1),
               (5, 3, 2), (12, 5, 1), (1, 19, 1), (16, 1, 1), (40, 1, 1), (65, 1, 1)]
NEIGHBOURS: list[list[int]] = [[], [], [], [1], [-1, 1], [1, 2, 3], [8], [2, 1]]
ATOMIC_KINDS = [kind for kind in COMBINERS if kind != "Mul"]
LOCAL_INDEX = Name(UINT, "gl_LocalInvocationIndex")


@dataclasses.dataclass(frozen=True)
class Scope:
    depth: int
    names: tuple[Name, ...]  # What is worth reading here, beyond the kernel's variables.
    is_uniform: bool  # Whether all invocations that have not ended come here together.
    jumps: tuple[str, ...]  # Those that any invocation may take.
    uniform_jumps: tuple[str, ...]  # Those that only all may take together.

    def inner(self, is_uniform: bool) -> "Scope":
        return dataclasses.replace(self, depth=self.depth + 1, is_uniform=is_uniform)

    def with_targets(self, kinds: tuple[str, ...], hidden: tuple[str, ...] = ()) -> "Scope":
        jumps, uniform_jumps = (tuple(kind for kind in old if kind not in kinds + hidden)
                                for old in (self.jumps, self.uniform_jumps))
        if self.is_uniform:
            return dataclasses.replace(self, jumps=jumps, uniform_jumps=uniform_jumps + kinds)
        return dataclasses.replace(self, jumps=jumps + kinds, uniform_jumps=uniform_jumps)


class Generator:
    def __init__(self, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        push = [rng.choice(SMALL) for _ in range(PUSH_COUNT - 2)]
        self.kernel = Kernel(rng.choice(LOCAL_SIZES), (rng.randint(1, 3), rng.randint(1, 2), 1),
                             push + [near_an_edge(rng, 32), near_an_edge(rng, 32), 0],
                             8 << seed % 4)
        self.size = math.prod(self.kernel.local_size)
        self.inputs = [self.buffer(rng.choice(["readonly", "restrict readonly"]), TYPES)
                       for _ in range(3)]
        self.outputs = [self.buffer("", TYPES) for _ in range(3)]
        self.owned = self.buffer("", TYPES)  # Each element belongs to one invocation.
        self.totals = self.buffer("", [kind for kind in TYPES if kind.bits >= 32])
        self.total_kind = rng.choice(ATOMIC_KINDS)
        self.digests = self.buffer("", [UINT], self.size * math.prod(self.kernel.groups))
        self.digest = self.variable(UINT)
        self.varying = [self.variable(rng.choice([INT, UINT] * 4 + TYPES)) for _ in range(3)]
        self.uniform = [self.variable(rng.choice([INT, UINT]))]
        self.uniform_counters: list[Name] = []
        self.private = self.array(rng.choice([2, 4, 5, 16]), False)
        self.shared = [self.array(self.size * rng.randint(1, 3) + rng.randrange(3), True)
                       for _ in range(2)]
        self.mailboxes = self.array(self.size, True)
        self.call_count = 0
        self.statements_left = rng.choice([6, 12, 20, 30])
        self.weights = {
            self.assignment: 4, self.loads: 4, self.stores: 3, self.branch: 3, self.loop: 2,
            self.switch: rng.choice([0, 1]), self.call: rng.choice([0, 1]),
            self.jump: rng.choice([0, 2, 3]), self.update: rng.choice([0, 1]),
            self.atomic: rng.choice([0, 0, 2]), self.private_access: rng.choice([0, 0, 3]),
            self.subgroup_op: rng.choice([0, 4]), self.subgroup_exchange: rng.choice([0, 0, 3]),
            self.exchange: rng.choice([0, 5])}
        if seed % 3 == 0:
            self.weights = {self.border_loads: 8, self.loads: 1, self.stores: 2, self.branch: 1}

    def buffer(self, qualifier: str, kinds: list[Type], length: Optional[int] = None) -> Buffer:
        rng = self.rng
        members = [Member(f"m{i}", rng.choice(kinds + [UINT] * 2), rng.choice([1, 1, 1, 2, 3, 4]))
                   for i in range(rng.choice([1, 1, 1, 2, 3]))]
        layout = rng.choice(["std430", "scalar"]) if len(members) == 1 else "std430"
        buffer = Buffer(len(self.kernel.buffers), layout, members, qualifier)
        size = buffer.stride * (length or rng.choice([3, 30, 64, 100, 128, 300, 300, 1000]))
        buffer.initial = rng.randbytes(size + rng.choice([0, rng.randrange(buffer.stride)]))
        self.kernel.buffers.append(buffer)
        return buffer

    def variable(self, kind: Type) -> Name:
        self.kernel.variables.append(Name(kind, f"v{len(self.kernel.variables)}"))
        return self.kernel.variables[-1]

    def array(self, length: int, is_shared: bool) -> Array:
        kind = self.rng.choice([INT, UINT] * 3 + TYPES)
        self.kernel.arrays.append(Array(f"a{len(self.kernel.arrays)}", kind, length, is_shared))
        return self.kernel.arrays[-1]

    def values(self, scope: Scope, uniform: bool = False) -> Values:
        names = [*self.varying, *self.uniform, *scope.names, *scope.names]
        if uniform:
            names = [name for name in names if name in self.uniform + self.uniform_counters]
        return Values(self.rng, self.kernel, self.inputs, names, uniform)

    def invocation_number(self) -> Expression:
        row = binary("*", Name(UINT, "gl_WorkGroupID.y"), self.kernel.groups[0])
        group = binary("+", row, Name(UINT, "gl_WorkGroupID.x"))
        return binary("+", binary("*", group, self.size), LOCAL_INDEX)

    def observe(self, value: Expression) -> Statement:
        if value.type.bits == 64:
            value = binary("^", value, binary(">>", value, 32))
        return Assign(self.digest, binary("+", binary("*", self.digest, 31), value))

    def publish(self) -> Statement:
        member = self.digests.members[0]
        return Assign(Load(UINT, self.digests, self.invocation_number(), member, 0), self.digest)

    # ---- Straight-line code

    def assignment(self, scope: Scope) -> Statement:
        is_uniform = scope.is_uniform and self.rng.random() < 0.25
        target = self.rng.choice(self.uniform if is_uniform else self.varying)
        values = self.values(scope, is_uniform or self.rng.random() < 0.15)
        if self.rng.random() < 0.3:
            return Assign(target, values.arithmetic(target, 1))
        return Assign(target, values.of(target.type))

    def neighbours(self, scope: Scope) -> list[Expression]:
        index = self.values(scope).index()
        distances = self.rng.choice(NEIGHBOURS)
        return [index] + [binary("+", index, distance) for distance in distances]

    def loads(self, scope: Scope) -> Statement:
        buffer = self.rng.choice(self.inputs)
        places = [Load(member.type, buffer, index, member, component)
                  for index in self.neighbours(scope)
                  for member in buffer.members for component in range(member.count)]
        count = self.rng.choice([1, 2, 4, 6])
        chosen = places[:count] if self.rng.random() < 0.6 else self.rng.choices(places, k=count)
        return Sequence([self.observe(place) for place in chosen])

    def border_loads(self, scope: Scope) -> Statement:
        values, buffer = self.values(scope), self.rng.choice(self.inputs)
        indices = (Aimed(INT, cast(INT, values.border_case()), self.rng.choice([0, 2, 20]))
                   for _ in range(3))
        return Sequence([self.observe(values.load(buffer, index)) for index in indices])

    def stores(self, scope: Scope) -> Statement:
        buffer, values = self.rng.choice(self.outputs), self.values(scope)
        source = binary("+", self.digest, values.any(1))
        stores: list[Statement] = [
            StoreVector(buffer, index, member,
                        [cast(member.type, binary("+", source, i)) for i in range(member.count)])
            for index in self.neighbours(scope) for member in buffer.members]
        place = values.load(buffer, values.index())
        return self.rng.choice([Sequence(stores[:3]), Assign(place, values.of(place.type))])

    def update(self, scope: Scope) -> Statement:
        values = self.values(scope)
        index = binary("+", binary("*", self.invocation_number(), 2), self.rng.randrange(2))
        place = values.load(self.owned, index)
        change: list[Statement] = [Assign(place, binary("+", place, values.any(2)))]
        if place.type.bits >= 32 and self.rng.random() < 0.5:
            kind = self.rng.choice(ATOMIC_KINDS + ["Exchange", "CompSwap", "CompSwap"])
            expected = [binary("+", place, binary("&", values.any(1), 1))] * (kind == "CompSwap")
            old = self.variable(place.type)
            change = [Fetch(old, kind, place, expected + [values.of(place.type)]), self.observe(old)]
        return Sequence([*change, self.observe(values.load(self.owned, index))])

    def atomic(self, scope: Scope) -> Statement:
        place = self.values(scope).load(
            self.totals, self.values(scope, self.rng.random() < 0.3).index(3))
        operand = self.values(scope, self.rng.random() < 0.3).of(place.type)
        return Atomic(self.total_kind, place, operand)

    def guarded_access(self, values: Values, array: Array) -> Statement:
        """The lanes that the guard holds back may have any index."""
        index, count = cast(UINT, values.index(3)), min(self.rng.randint(1, 3), array.length)
        places = [Element(array.type, array, binary("+", index, i)) for i in range(count)]
        accesses = [self.observe(place) for place in places]
        if not array.is_shared and self.rng.random() < 0.5:
            accesses = [Assign(place, cast(array.type, self.digest)) for place in places]
        return If(binary("<=", index, array.length - count), Block(accesses), Block([]))

    def private_access(self, scope: Scope) -> Statement:
        values = self.values(scope, self.rng.random() < 0.4)
        if self.rng.random() < 0.4:
            return self.guarded_access(values, self.private)
        return Sequence([Assign(values.element(self.private),
                                self.values(scope).of(self.private.type)),
                         self.observe(values.element(self.private))])

    def subgroup_op(self, scope: Scope) -> Statement:
        rng, values = self.rng, self.values(scope, self.rng.random() < 0.2)
        target, draw = rng.choice(self.varying), rng.random()
        if draw < 0.3:
            target = self.variable(UINT)
            op = SubgroupOp.vote(target, rng.choice(list(VOTES)), values.condition())
        elif draw < 0.5:
            call = rng.choice(list(EXCHANGES))
            op = SubgroupOp(target, call, values.of(target.type), EXCHANGES[call])
        else:
            family = rng.choice(["", "", "Inclusive", "Exclusive", "Clustered"])
            op = SubgroupOp.arithmetic(target, family, rng.choice(list(COMBINERS)),
                                       self.kernel.subgroup_size >> rng.randrange(4),
                                       values.of(target.type))
        return Sequence([op, self.observe(target)])

    def subgroup_exchange(self, scope: Scope) -> Optional[Statement]:
        """Lanes swap values with a partner: by a shuffle, or through memory between barriers."""
        if not scope.is_uniform:
            return None
        size, target = self.kernel.subgroup_size, self.rng.choice(self.varying)
        distance = self.rng.randrange(1, size)
        if self.rng.random() < 0.4:
            is_there = f"subgroupBallotBitExtract({EVERYONE}, gl_SubgroupInvocationID ^ {distance})"
            call = f"subgroupShuffleXor({{}}, {distance}) * {target.type.name()}({is_there})"
            return Sequence([
                SubgroupOp(target, call, target, lambda lane, values: values.get(lane ^ distance, 0)),
                self.observe(target)])
        cells, wait = self.mailboxes, Barrier("subgroupBarrier")
        partner = binary("min", binary("^", LOCAL_INDEX, distance), self.size - 1)
        return Sequence([
            Assign(Element(cells.type, cells, LOCAL_INDEX), self.values(scope).of(cells.type)),
            wait, self.observe(Element(cells.type, cells, partner)), wait])

    def exchange(self, scope: Scope) -> Statement:
        """Workgroup memory is written only between two barriers, with no read in between."""
        array, values = self.rng.choice(self.shared), self.values(scope)
        read = self.rng.choice([self.observe(values.element(array)),
                                self.guarded_access(values, array)])
        if not scope.is_uniform:
            return read
        spread = self.rng.randint(1, array.length // self.size)
        own = self.rng.choice([binary("*", LOCAL_INDEX, spread),
                               binary("-", Constant(UINT, array.length - 1), LOCAL_INDEX),
                               binary("%", binary("+", LOCAL_INDEX, 5), array.length)])
        write: Statement = Assign(Element(array.type, array, own), values.of(array.type))
        if array.type.bits == 32 and self.rng.random() < 0.3:
            write = Atomic(self.rng.choice(ATOMIC_KINDS), values.element(array),
                           values.of(array.type))
        if self.rng.random() < 0.3:
            write = If(values.condition(), Block([write]), Block([]))
        return Sequence([Barrier(), write, Barrier(), read])

    # ---- Control flow

    def block(self, scope: Scope, most: int = 3) -> Block:
        statements: list[Statement] = []
        for _ in range(self.rng.randint(1, most)):
            make = self.rng.choices(list(self.weights), list(self.weights.values()))[0]
            nests = make in (self.branch, self.loop, self.switch, self.call)
            if nests and (scope.depth >= 4 or self.statements_left <= 0):
                make = self.assignment
            self.statements_left -= 1
            statements += filter(None, [make(scope)])
        return Block(statements)

    def jump(self, scope: Scope) -> Optional[Statement]:
        is_uniform = scope.is_uniform and bool(scope.uniform_jumps) and self.rng.random() < 0.6
        kinds = scope.uniform_jumps if is_uniform else scope.jumps
        if not kinds:
            return None
        kind = self.rng.choice(kinds[-2:] + kinds)
        before = self.block(scope.inner(is_uniform), 2).statements if self.rng.random() < 0.4 else []
        leave = Sequence([self.publish(), Jump(kind)]) if kind == "return" else Jump(kind)
        return If(self.values(scope, is_uniform).condition(), Block(before + [leave]), Block([]))

    def branch(self, scope: Scope) -> Statement:
        is_uniform = self.rng.random() < 0.35
        inner = scope.inner(scope.is_uniform and is_uniform)
        return If(self.values(scope, is_uniform).condition(), self.block(inner),
                  self.block(inner) if self.rng.random() < 0.5 else Block([]))

    def switch(self, scope: Scope) -> Statement:
        is_uniform = self.rng.random() < 0.35
        inner = scope.inner(scope.is_uniform and is_uniform).with_targets(("break",))
        cases = [(label, self.block(inner, 2))
                 for label in self.rng.sample([None, 0, 1, 2, 3, 4], self.rng.randint(1, 4))]
        for _, body in cases:
            if self.rng.random() < 0.55:
                body.statements.append(Jump("break"))
        selector = binary("%", self.values(scope, is_uniform).of(UINT), self.rng.choice([4, 5]))
        return Switch(cast(INT, selector), cases)

    def loop_range(self, values: Values, kind: Type) -> tuple[Expression, Expression, int]:
        """The counter's start, its limit and its step."""
        few = cast(kind, binary("&", values.of(UINT), self.rng.choice([1, 3, 3, 7])))
        zero, turns = Constant(kind, 0), self.rng.randint(1, 5)
        start = cast(kind, binary("&", values.of(UINT), 63))
        ranges = [(zero, Constant(kind, turns), 1), (zero, few, 1), (few, Constant(kind, 6), 2),
                  (start, binary("+", start, few), 1), (start, Constant(kind, 70), 24)]
        if not values.uniform and kind.bits >= 16:
            limit = Constant(kind, self.size * self.rng.randint(1, 3) - self.rng.choice([0, 1]))
            ranges += [(cast(kind, LOCAL_INDEX), limit, self.size)] * 2
        return self.rng.choice(ranges)

    def loop(self, scope: Scope) -> Statement:
        values = self.values(scope, self.rng.random() < 0.5)
        counter = self.variable(values.type())
        start, limit, step = self.loop_range(values, counter.type)
        end = self.variable(counter.type)
        inner = scope.inner(scope.is_uniform and values.uniform and self.rng.random() < 0.7)
        if inner.is_uniform:
            self.uniform_counters.append(counter)
        inner = dataclasses.replace(inner, names=scope.names + (counter,))
        body = self.block(inner.with_targets(("break", "continue")), 4)
        loop = Loop(binary("<", counter, end), Assign(counter, binary("+", counter, step)), body,
                    self.rng.random() < 0.8)
        after = [self.loads(inner)] if self.rng.random() < 0.3 else []
        return Sequence([Assign(counter, start), Assign(end, limit), loop, *after])

    def call(self, scope: Scope) -> Statement:
        argument = self.rng.choice(self.varying)
        self.call_count += 1
        parameter = Name(argument.type, f"p{self.call_count}")
        inner = scope.inner(scope.is_uniform and self.rng.random() < 0.5)
        visible = tuple(name for name in scope.names if name in self.kernel.variables)
        inner = dataclasses.replace(inner, names=visible + (parameter,))
        inner = inner.with_targets(("return",), ("break", "continue"))
        body = self.block(inner, 4)
        body.statements.append(Assign(parameter, self.values(inner).of(parameter.type)))
        return Call("f" + parameter.name, parameter, argument, body)

    def generate(self) -> Kernel:
        scope = Scope(0, (), True, ("return",), ())
        statements = self.kernel.body.statements
        for name in self.varying:
            statements.append(Assign(name, self.values(scope).of(name.type)))
        while self.statements_left > 0:
            statements += self.block(scope).statements
        statements += [*map(self.observe, self.varying + self.uniform), self.publish()]
        return self.kernel
