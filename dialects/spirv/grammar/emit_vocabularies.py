"""Prints the tables behind <weir/internal/spirv_vocabulary.h>."""

from emit_tables import array
from model import Enumeration, Grammar


class Vocabularies:
    def __init__(self) -> None:
        self.offsets: dict[str, int] = {}
        self.size = 0
        self.by_name: list[str] = []
        self.by_value: list[str] = []

    def term(self, name: str, value: int) -> str:
        if name not in self.offsets:
            self.offsets[name] = self.size
            self.size += len(name) + 1
        return f"{{{self.offsets[name]}, {value}}}"

    def add(self, title: str, words: Enumeration) -> str:
        entries = [entry for entry in words.entries if entry.spellings]
        terms = sorted({(name, entry.value) for entry in entries for name in entry.spellings})
        row = (f'{{"{title}", {int(words.is_mask)}, {len(self.by_name)}, {len(terms)}, '
               f"{len(self.by_value)}, {len(entries)}}}")
        self.by_name += [self.term(name, value) for name, value in terms]
        self.by_value += [self.term(entry.spellings[0], entry.value) for entry in entries]
        return row


def vocabulary_tables(grammar: Grammar) -> str:
    tables = Vocabularies()
    operands = [tables.add(each.kind, each) for each in grammar.operand_vocabularies.values()]
    sets = [tables.add(name, Enumeration(name, False, entries))
            for name, entries in grammar.imports.items()]
    text = "".join(f'    "{name}\\0"\n' for name in tables.offsets)
    return "\n".join([f"static const char spellings[] =\n{text};\n",
                      array("static const term by_name", tables.by_name),
                      array("static const term by_value", tables.by_value),
                      array("static const weir_spirv_vocabulary operand_vocabularies", operands),
                      array("static const weir_spirv_vocabulary set_vocabularies", sets),
                      f"enum {{ OPCODES = {list(grammar.operand_vocabularies).index('Opcode')} }};\n"])
