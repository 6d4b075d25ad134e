"""Prints the definitions of the regular ops, and what structure.def and spirv_ops.def take."""

import re
from typing import Iterable

from emit_tables import Pool, array
from model import Grammar
from names import enum_c_type, enum_def, op_def, snake
from ops import ARITIES, RELATIONS, Field, Instruction, row_matches

CORE_TRAITS = ["pure", "removable", "convergent", "commutative", "elementwise", "terminator",
               "return", "call", "no_accessors"]


def signature_of(instruction: Instruction) -> str:
    def relation(each: Field) -> str:
        source = "WEIR_SPIRV_RESULT" if each.source == "r" else each.source
        return f"{{WEIR_SPIRV_{RELATIONS[each.relation]}, {source}}}"

    relations = [f"[{index}] = {relation(each)}"
                 for index, each in enumerate(instruction.operands) if each.relation]
    relations += [f"[WEIR_SPIRV_RESULT] = {relation(each)}"
                  for each in instruction.results if each.relation]
    shown = [instruction.attributes[int(index)].name
             for index in re.findall(r"[#'](\d)", instruction.syntax)]
    check = instruction.traits.get("check")
    members = {"syntax": f'"{instruction.syntax}"' if instruction.syntax else "NULL",
               "shown_attrs": f'"{" ".join(shown)}"',
               "check": f"weir_spirv_check_{check}" if check else "",
               "relations": f"{{{', '.join(relations)}}}" if relations else ""}
    return "{" + ", ".join(f".{key} = {value}" for key, value in members.items() if value) + "}"


def hooks_of(instruction: Instruction) -> dict[str, str]:
    traits = instruction.traits
    text = traits.get("text", "instruction")
    hooks = {"parse": f"parse_{text}", "print": f"print_{text}", "verify": "verify_instruction"}
    if "place" in traits:
        hooks["verify_in_place"] = f"check_{traits['place']}"
    if "infer" in traits or any(each.relation not in ("", "^") for each in instruction.results):
        hooks["infer"] = f"infer_{traits.get('infer', 'instruction')}"
    return hooks


class OpPrinter:
    def __init__(self, instructions: list[Instruction], structure: str,
                 hook_rows: list[list[str]]) -> None:
        self.instructions = instructions
        self.hook_rows = hook_rows
        self.structural: list[tuple[str, str, str]] = re.findall(
            r'const weir_op_def (\w+) = \{\s*\.name = "spirv\.([\w.]+)"([^;]*)', structure)
        self.c_names = [c_name for c_name, _, _ in self.structural] + [
            op_def(each.entry.names[0]) for each in instructions if each.is_regular]
        self.fields: Pool[str] = Pool()
        self.signatures: Pool[str] = Pool()
        self.places = [self.place(each) for each in instructions]

    def place(self, instruction: Instruction) -> tuple[int, int]:
        signature = self.signatures.add([signature_of(instruction)])
        if "no_op" in instruction.traits:
            return 0, signature
        name = instruction.traits.get("structural") or instruction.entry.names[0]
        return self.c_names.index(op_def(name)) + 1, signature

    def added_members(self, name: str, traits: Iterable[str]) -> list[str]:
        selectors = [name, *(f"+{trait.lower()}" for trait in traits)]
        return [row[1] for row in self.hook_rows if row_matches(row, selectors)]

    def field_slice(self, fields: list[Field]) -> str:
        rows = [f'{{"{each.name}", &{each.constraint}, {ARITIES[each.quantifier]}}}'
                for each in fields]
        return f"{{fields + {self.fields.add(rows)}, {len(rows)}}}"

    def regular_op(self, number: int, instruction: Instruction) -> str:
        name, *aliases = instruction.text_names
        traits = [f"WEIR_{each.upper()}" for each in CORE_TRAITS if each in instruction.traits]
        lists = {"operands": instruction.operands, "results": instruction.results,
                 "attrs": instruction.attributes}
        members = [f'.name = "spirv.{name}"', f".traits = {' | '.join(traits) or 0}"]
        if aliases:
            quoted = ", ".join(f'"spirv.{alias}"' for alias in aliases)
            members.append(f".aliases = WEIR_NAMES({quoted})")
        members += [f".{key} = {self.field_slice(fields)}" for key, fields in lists.items()
                    if fields]
        members += [f".{key} = WEIR_HOOK(weir_spirv_{hook})"
                    for key, hook in hooks_of(instruction).items()]
        members += [f".data = WEIR_HOOK(&weir_spirv_instructions[{number}])",
                    *self.added_members(name, instruction.traits)]
        body = "".join(f"    {member},\n" for member in members)
        return f"const weir_op_def {op_def(instruction.entry.names[0])} = {{\n{body}}};\n"

    def structural_members(self) -> str:
        numbers = {op: number for number, (op, _) in enumerate(self.places)}
        text = ""
        for op, (c_name, name, body) in enumerate(self.structural, 1):
            data = f"&weir_spirv_instructions[{numbers[op]}]" if op in numbers else "NULL"
            added = self.added_members(name, re.findall(r"WEIR_(\w+)", body))
            members = ", ".join([f".data = WEIR_HOOK({data})", *added])
            text += f"#define GENERATED_{c_name} {members}\n"
        return text

    def definitions(self, grammar: Grammar) -> str:
        ops = [self.regular_op(number, each) for number, each in enumerate(self.instructions)
               if each.is_regular]
        constraints = [f'ENUM_CONSTRAINT({snake(kind)}_enum, "{kind}", {enum_def(kind)}, '
                       f'"{enum_c_type(kind)}");' for kind in grammar.enumerations]
        dialect = [f".ops = WEIR_OPS({', '.join('&' + name for name in self.c_names)})",
                   *(row[1] for row in self.hook_rows if row[0] == "dialect")]
        enums = ", ".join(f"WEIR_HOOK(&{enum_def(kind)})" for kind in grammar.enumerations)
        return "\n".join([*constraints, array("static const weir_field fields", self.fields.items),
                          *ops, self.structural_members(),
                          f"#define GENERATED_DIALECT_MEMBERS {', '.join(dialect)}",
                          f"#define GENERATED_ENUMERATIONS {enums}\n"])

    def signature_table(self) -> str:
        return array("static const weir_spirv_signature signatures", self.signatures.items)
