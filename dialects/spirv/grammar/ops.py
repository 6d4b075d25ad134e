"""Joins the grammar's instructions with the rows of ops.txt, giving each its op."""

import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from model import Entry, Grammar, Operand
from names import snake, vendor_first

ARITIES = {"": "WEIR_ONE", "?": "WEIR_OPTIONAL", "*": "WEIR_VARIADIC"}
RELATIONS = {"=": "SAME", "~": "SAME_BUT_SIGN", "?": "BOOLS", "^": "SHAPE", "&": "SHAPE_OR_SAME",
             "%": "COMPONENT", "*": "POINTEE"}
ID_ENUMS = {"IdScope": "Scope", "IdMemorySemantics": "MemorySemantics"}
ATTRIBUTE_NAMES = {"execution": "execution_scope", "memory": "memory_scope",
                   "operation": "group_operation"}
DECLARATIONS = {"Annotation", "Debug", "Extension", "Graph", "Mode-Setting"}
TERM = re.compile(r"([#+]?)(\w*)(?::(\w+))?(?:([=~?^&%*])([0-9r]))?")


@dataclass(frozen=True)
class Slot:
    encoding: str
    quantifier: str
    field: int = 0
    enumeration: str = ""


@dataclass(frozen=True)
class Field:
    name: str
    constraint: str
    quantifier: str = ""
    relation: str = ""
    source: str = ""


@dataclass
class Term:
    mark: str = ""
    name: str = ""
    kind: str = ""
    relation: str = ""
    source: str = ""


@dataclass
class Instruction:
    set: str
    entry: Entry
    traits: dict[str, str]
    syntax: str
    slots: list[Slot] = field(default_factory=list)
    operands: list[Field] = field(default_factory=list)
    attributes: list[Field] = field(default_factory=list)
    results: list[Field] = field(default_factory=list)

    def has(self, kind: str) -> bool:
        return self.set != "CORE" or any(each.kind == kind for each in self.entry.operands)

    @property
    def is_regular(self) -> bool:
        return "no_op" not in self.traits and "structural" not in self.traits

    @property
    def text_names(self) -> list[str]:
        names = self.entry.names
        prefixed = [vendor_first(name) for name in names] if self.set == "CORE" else []
        both = names + prefixed if "plain_name" in self.traits else prefixed + names
        return list(dict.fromkeys(both))


def read_table(path: Path) -> list[list[str]]:
    """The rows of a table, each as at least four columns."""
    text = re.sub(r"(?m)^#.*$", "", path.read_text(encoding="utf-8"))
    rows = re.sub(r"\n +", " ", text).splitlines()
    return [[column.strip() for column in row.split("|")] + [""] * 3 for row in rows if row]


def row_matches(row: list[str], names: list[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in row[0].split() for name in names)


def read_terms(text: str) -> list[Term]:
    matches = [TERM.fullmatch("" if word == "_" else word) for word in text.split()]
    if not all(matches):
        raise ValueError(f"ops.txt: cannot read the signature '{text}'")
    return [Term(*match.groups("")) for match in matches if match]


def slot_of(operand: Operand, grammar: Grammar) -> Slot:
    kind = operand.kind
    if kind in ID_ENUMS:
        return Slot("ID_ENUM", operand.quantifier, 0, ID_ENUMS[kind])
    if kind in grammar.enumerations and operand.quantifier != "*":
        encoding = "MEMORY_ACCESS" if kind == "MemoryAccess" else "ENUM"
        return Slot(encoding, operand.quantifier, 0, kind)
    if kind.startswith("Pair") or kind == "LiteralContextDependentNumber":
        return Slot("SPECIAL", operand.quantifier)
    if kind in grammar.operand_vocabularies or kind == "LiteralFloat":
        return Slot("WORD", operand.quantifier, 0, kind)
    encodings = {"IdRef": "VALUE", "LiteralString": "STRING"}
    return Slot(encodings.get(kind, "WORD"), operand.quantifier)


def free_name(wanted: str, instruction: Instruction) -> str:
    taken = {each.name for each in instruction.operands + instruction.attributes} | {"result"}
    return wanted if wanted not in taken else f"{wanted}_{len(taken)}"


def grammar_name(operand: Operand) -> str:
    """A list's name in the grammar spells out its first elements."""
    name = snake(operand.name.split(",")[0]) or snake(operand.kind)
    return name if name[0].isalpha() else f"operand_{name}"


def add_operand(instruction: Instruction, term: Term, name: str, quantifier: str) -> None:
    instruction.slots.append(Slot("VALUE", quantifier, len(instruction.operands)))
    instruction.operands.append(Field(free_name(term.name or name, instruction),
                                      f"{term.kind or 'value'}_class", quantifier,
                                      term.relation, term.source))


def memory_access_fields(instruction: Instruction, name: str, quantifier: str) -> list[Field]:
    is_second = any(slot.encoding == "MEMORY_ACCESS" for slot in instruction.slots)
    prefix = "source_" if is_second else ""
    return [Field(prefix + (name or "memory_access"), "memory_access_enum", quantifier),
            Field(prefix + "alignment", "word", "?"), Field(prefix + "memory_ids", "list", "?")]


def add_attribute(instruction: Instruction, term: Term, operand: Operand, slot: Slot) -> None:
    index = len(instruction.attributes)
    if term.kind == "implied":
        instruction.slots.append(Slot("RESULT_STORAGE_CLASS", "", 0, slot.enumeration))
        return
    if term.kind in ("symbol", "type"):
        slot = Slot("ID_ATTR", "")
    elif term.kind:
        slot = Slot("ID_ENUM", "", 0, term.kind)

    if slot.encoding == "MEMORY_ACCESS":
        instruction.attributes += memory_access_fields(instruction, term.name, slot.quantifier)
    else:
        plain = {"ID_ATTR": term.kind, "STRING": "string",
                 "WORD": "words" if slot.quantifier == "*" else "word"}
        constraint = plain.get(slot.encoding, f"{snake(slot.enumeration)}_enum")
        name = term.name or ATTRIBUTE_NAMES.get(grammar_name(operand), grammar_name(operand))
        instruction.attributes.append(
            Field(free_name(name, instruction), constraint, "?" if slot.quantifier == "?" else ""))
    instruction.slots.append(Slot(slot.encoding, slot.quantifier, index, slot.enumeration))


def takes_ids(slot: Slot, grammar: Grammar) -> bool:
    return slot.encoding == "ENUM" and any(
        entry.operands for entry in grammar.enumerations[slot.enumeration].entries)


def add_fields(instruction: Instruction, operands: list[Operand], signature: str,
               grammar: Grammar) -> None:
    inputs, _, output = signature.partition("->")
    terms = read_terms(inputs)
    for operand in operands:
        slot = slot_of(operand, grammar)
        is_attribute = slot.encoding != "VALUE"
        fits = terms and (terms[0].mark == "#" if is_attribute else terms[0].mark != "+")
        term = terms.pop(0) if fits else Term()
        if is_attribute or term.mark:
            add_attribute(instruction, term, operand, slot)
        else:
            add_operand(instruction, term, grammar_name(operand), operand.quantifier)
        if takes_ids(slot, grammar):
            add_operand(instruction, Term(), "operand_arguments", "*")
    if any(term.mark != "+" for term in terms):
        raise ValueError(f"ops.txt: {instruction.entry.names[0]} has too many operands")
    instruction.attributes += [Field(term.name, "list", "?") for term in terms]

    result = (read_terms(output) or [Term()])[0]
    if instruction.has("IdResultType") and result.name != "void":
        instruction.results.append(
            Field(result.name or "result", f"{result.kind or 'value'}_class",
                  "?" if "optional_result" in instruction.traits else "",
                  result.relation, result.source))


def join(set_name: str, entry: Entry, row: list[str], grammar: Grammar) -> Instruction:
    traits = {key: value for key, _, value in (word.partition("=") for word in row[1].split())}
    instruction = Instruction(set_name, entry, traits, row[3])
    operands = [each for each in entry.operands if each.kind not in ("IdResultType", "IdResult")]
    slots = [slot_of(operand, grammar) for operand in operands]
    is_declaration = (entry.category in DECLARATIONS
                      or instruction.has("IdResult") and not instruction.has("IdResultType")
                      or any(slot.encoding == "SPECIAL" for slot in slots))
    if is_declaration and "structural" not in traits:
        traits["no_op"] = ""
    if not row[2]:
        traits["no_accessors"] = ""
    if instruction.is_regular:
        add_fields(instruction, operands, row[2], grammar)
    else:
        instruction.slots = slots
    return instruction


def read_instructions(grammar: Grammar, table: Path) -> list[Instruction]:
    rows = read_table(table)
    return [join(name, entry, next(row for row in rows if row_matches(row, entry.names)), grammar)
            for name, entries in grammar.sets.items() for entry in entries]
