"""What a random kernel runs on: integer types, buffers and invocations."""
import dataclasses
from typing import Optional


@dataclasses.dataclass(frozen=True)
class Type:
    bits: int
    signed: bool

    @property
    def size(self) -> int:
        return self.bits // 8

    @property
    def least(self) -> int:
        return -(1 << self.bits - 1) if self.signed else 0

    @property
    def greatest(self) -> int:
        return self.least + (1 << self.bits) - 1

    def wrap(self, number: int) -> int:
        return (number - self.least) % (1 << self.bits) + self.least

    def name(self, count: int = 1) -> str:
        if count > 1:
            return f"{'i' if self.signed else 'u'}{self.bits}vec{count}"
        return f"{'' if self.signed else 'u'}int{self.bits}_t"


INT, UINT = Type(32, True), Type(32, False)
TYPES = [Type(bits, signed) for bits in (8, 16, 32, 64) for signed in (False, True)]


@dataclasses.dataclass
class Member:
    name: str
    type: Type
    count: int
    offset: int = 0


class Buffer:
    """An array of structs. Its size need not be a multiple of anything."""

    def __init__(self, binding: int, layout: str, members: list[Member], qualifier: str) -> None:
        self.binding, self.layout, self.members = binding, layout, members
        self.name, self.qualifier = f"b{binding}", qualifier
        self.initial = b""
        end, greatest = 0, 1
        for member in members:
            slots = 1 if layout == "scalar" else {3: 4}.get(member.count, member.count)
            alignment = member.type.size * slots
            member.offset = end + -end % alignment
            end = member.offset + member.type.size * member.count
            greatest = max(greatest, alignment)
        self.stride = end + -end % greatest
        self.reset()

    def reset(self) -> None:
        # By offset and size, what each invocation stored last. Any of those may be the result.
        self.stored: dict[tuple[int, int], dict[int, int]] = {}

    def declaration(self) -> str:
        fields = " ".join(f"{each.type.name(each.count)} {each.name};" for each in self.members)
        return (f"struct S{self.name} {{ {fields} }};\n"
                f"layout(binding = {self.binding}, {self.layout}) {self.qualifier} buffer "
                f"B{self.name} {{ S{self.name} {self.name}[]; }};")

    def cell(self, index: int, member: Member, component: int) -> Optional[tuple[int, int]]:
        size = member.type.size
        offset = INT.wrap(index) * self.stride + member.offset + component * size
        return (offset, size) if 0 <= offset <= len(self.initial) - size else None

    def load(self, index: int, member: Member, component: int, owner: int) -> int:
        cell = self.cell(index, member, component)
        if not cell:
            return 0
        initial = int.from_bytes(self.initial[cell[0]:sum(cell)], "little")
        return member.type.wrap(self.stored.get(cell, {}).get(owner, initial))

    def store(self, index: int, member: Member, component: int, owner: int, value: int) -> None:
        cell = self.cell(index, member, component)
        if cell:
            self.stored.setdefault(cell, {})[owner] = value % (1 << member.type.bits)

    def first_difference(self, actual: bytes) -> Optional[str]:
        untouched = bytearray(actual)
        for (offset, size), values in sorted(self.stored.items()):
            found = int.from_bytes(actual[offset:offset + size], "little")
            if found not in values.values():
                return (f"{self.name}[{offset // self.stride}] + {offset % self.stride} is "
                        f"{found}, not one of {sorted(set(values.values()))[:4]}")
            untouched[offset:offset + size] = self.initial[offset:offset + size]
        if untouched != self.initial:
            offset = next(i for i, byte in enumerate(untouched) if byte != self.initial[i])
            return f"{self.name}[{offset // self.stride}] + {offset % self.stride} was overwritten"
        return None


@dataclasses.dataclass
class Invocation:
    number: int  # Within the dispatch.
    local_index: int
    values: dict[str, int]  # Built-ins, push constants, variables and private array elements.
    shared: dict[str, int]
    jump: Optional[str] = None  # The break, continue or return that is under way.
