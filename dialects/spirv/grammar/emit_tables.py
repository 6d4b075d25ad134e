"""Prints the enumerations, and the tables behind <weir/internal/spirv_grammar.h>."""

from typing import Generic, Hashable, Iterable, TypeVar

from model import Availability, Enumeration, Grammar
from names import MLIR_MNEMONICS, enum_c_type, enum_def, op_def, snake
from ops import ARITIES, Instruction, Slot, slot_of

Item = TypeVar("Item", bound=Hashable)

# These say more than a case, so they have syntax of their own.
OWN_SYNTAX = {"Scope", "MemorySemantics", "CooperativeMatrixLayout", "Decoration"}


class Pool(Generic[Item]):
    """A C array in which equal runs are stored once."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self.starts: dict[tuple[Item, ...], int] = {}

    def add(self, items: Iterable[Item]) -> int:
        run = tuple(items)
        if run not in self.starts:
            self.starts[run] = len(self.items)
            self.items += run
        return self.starts[run]


def array(declaration: str, items: Iterable[object]) -> str:
    return f"{declaration}[] = {{\n" + "".join(f"    {item},\n" for item in items) + "};\n"


def enum_declaration(enumeration: Enumeration) -> str:
    prefix = f"WEIR_SPIRV_{snake(enumeration.kind).upper()}_"
    constants: dict[str, int] = {}
    for entry in enumeration.entries:
        for name in entry.names:
            constants.setdefault(prefix + snake(name).upper(), entry.value)
    constants[prefix + "MAX_ENUM"] = 0x7FFFFFFF
    c_type = enum_c_type(enumeration.kind)
    body = "".join(f"  {name} = {value},\n" for name, value in constants.items())
    return (f"typedef enum {c_type} {{\n{body}}} {c_type};\n"
            f"WEIR_API const weir_attr_def {enum_def(enumeration.kind)};\n")


def enums_header(grammar: Grammar, instructions: list[Instruction]) -> str:
    aliases = {op_def(alias): op_def(each.entry.names[0])
               for each in instructions if each.is_regular for alias in each.entry.names[1:]}
    return "\n".join([
        "#ifndef WEIR_DIALECT_SPIRV_ENUMS_H\n#define WEIR_DIALECT_SPIRV_ENUMS_H\n",
        "#include <weir/dialect.h>\n\nWEIR_BEGIN_DECLS\n",
        *map(enum_declaration, grammar.enumerations.values()),
        "// Ops keep the C names of all their aliases.",
        *(f"#define {alias} {name}" for alias, name in aliases.items() if alias != name),
        "\nWEIR_END_DECLS\n#endif\n"])


class Tables:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.slots: Pool[Slot] = Pool()
        self.availabilities: Pool[Availability] = Pool()

    def shared_columns(self, slots: list[Slot], availability: Availability) -> str:
        return f"{self.slots.add(slots)}, {len(slots)}, {self.availabilities.add([availability])}"

    def enumeration(self, enumeration: Enumeration) -> str:
        kind, stem, entries = enumeration.kind, snake(enumeration.kind), enumeration.entries
        enumerants = [
            f"{{{entry.value}, " + self.shared_columns(
                [slot_of(each, self.grammar) for each in entry.operands], entry.availability) + "}"
            for entry in entries]
        cases = [f'{{"{name}", {entry.value}}}' for entry in entries for name in entry.names]
        members = [f'.name = "spirv.{MLIR_MNEMONICS.get(kind, stem)}"',
                   f'.summary = "SPIR-V\'s {kind}."',
                   f".cases = {{{stem}_cases, {len(cases)}}}",
                   f".interfaces = ENUMERANTS({stem}_enumerants)"]
        if enumeration.is_mask:
            members.append('.bit_separator = "|"')
        if kind in OWN_SYNTAX:
            members += [f".parse = weir_spirv_parse_{stem}",
                        f".print = weir_spirv_print_{stem if kind == 'Decoration' else 'id_enum'}"]
        return (array(f"static const weir_spirv_enumerant {stem}_enumerants", enumerants)
                + array(f"static const weir_enum_case {stem}_cases", cases)
                + f"const weir_attr_def {enum_def(kind)} = {{{', '.join(members)}}};\n")

    def instruction(self, instruction: Instruction, op: int, signature: int) -> str:
        flags = {"HAS_RESULT_TYPE": instruction.has("IdResultType"),
                 "HAS_RESULT_ID": instruction.has("IdResult"),
                 "IS_REGULAR": instruction.is_regular,
                 "DECLARES_TYPE": instruction.entry.names[0].startswith("Type")}
        mask = " | ".join(f"WEIR_SPIRV_{name}" for name, holds in flags.items() if holds) or "0"
        shared = self.shared_columns(instruction.slots, instruction.entry.availability)
        return (f"{{{instruction.entry.value}, WEIR_SPIRV_SET_{instruction.set}, {mask}, {op}, "
                f"{shared}, {signature}}}")

    def pools(self) -> str:
        kinds = {"": "WEIR_SPIRV_NO_ENUMERATION", "LiteralFloat": "WEIR_SPIRV_FLOAT_WORD",
                 **{kind: str(i) for i, kind in enumerate(self.grammar.operand_vocabularies)}}
        numbers = {name: entry.value for entry in self.grammar.enumerations["Capability"].entries
                   for name in entry.names}
        capabilities: Pool[int] = Pool()
        extensions: Pool[str] = Pool()
        rows = []
        for each in self.availabilities.items:
            needed = list(dict.fromkeys(numbers[name] for name in each.capabilities))
            rows.append(f"{{{each.first_version}U, {each.last_version}U, "
                        f"{capabilities.add(needed)}, {len(needed)}, "
                        f"{extensions.add(each.extensions)}, {len(each.extensions)}}}")
        slots = [f"{{WEIR_SPIRV_ENCODE_{each.encoding}, {ARITIES[each.quantifier]}, {each.field}, "
                 f"{kinds[each.enumeration]}}}" for each in self.slots.items]
        return (array("static const weir_spirv_slot slots", slots)
                + array("static const availability_row availabilities", rows)
                + array("static const int64_t capabilities", capabilities.items)
                + array("static const char *const extensions",
                        (f'"{name}"' for name in extensions.items))
                + array("static const weir_attr_def *const enumerations",
                        (f"&{enum_def(kind)}" for kind in self.grammar.enumerations)))


def opcode_indices(grammar: Grammar, instructions: list[Instruction]) -> str:
    text = ""
    for name in grammar.sets:
        text += array(f"static const uint16_t {name.lower()}_index",
                      (f"[{each.entry.value}] = {number + 1}"
                       for number, each in enumerate(instructions) if each.set == name))
    return text + array("static const opcode_index indices",
                        (f"{{{name.lower()}_index, WEIR_COUNT_OF({name.lower()}_index)}}"
                         for name in grammar.sets))


def decoration_keys(grammar: Grammar) -> str:
    entries = grammar.enumerations["Decoration"].entries
    keys = sorted({(snake(name), entry.value) for entry in entries for name in entry.names})
    places = [keys.index((snake(entry.names[0]), entry.value)) for entry in entries]
    return (array("static const decoration_key decoration_keys",
                  (f'{{"{name}", {value}}}' for name, value in keys))
            + array("static const uint16_t decoration_key_places", places))


def grammar_tables(grammar: Grammar, instructions: list[Instruction],
                   places: list[tuple[int, int]]) -> str:
    """`places` has each instruction's number among the ops (from 1) and among the signatures."""
    tables = Tables(grammar)
    enumerations = "\n".join(map(tables.enumeration, grammar.enumerations.values()))
    rows = [tables.instruction(each, *place) for each, place in zip(instructions, places)]
    return "\n".join([enumerations,
                      array("const weir_spirv_instruction weir_spirv_instructions", rows),
                      tables.pools(), opcode_indices(grammar, instructions),
                      decoration_keys(grammar)])
