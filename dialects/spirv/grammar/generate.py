"""Generates the SPIR-V dialect's tables.

usage: generate.py GRAMMAR_FOLDER OUTPUT_FOLDER

Prints the features, if any, that current compilers emit and this grammar is too old for.
"""

import sys
from pathlib import Path

from emit_ops import OpPrinter
from emit_tables import enums_header, grammar_tables
from emit_vocabularies import vocabulary_tables
from model import Grammar, read_grammar
from ops import read_instructions, read_table

HERE = Path(__file__).parent

# Each with an enumerant that came with it.
RECENT_FEATURES = {
    "maximal reconvergence": ("ExecutionMode", "MaximallyReconvergesKHR"),
    "float controls 2": ("Capability", "FloatControls2"),
    "bfloat16": ("Capability", "BFloat16TypeKHR"),
    "float8": ("Capability", "Float8EXT"),
    "untyped pointers": ("Capability", "UntypedPointersKHR"),
}


def missing_features(grammar: Grammar) -> list[str]:
    return [feature for feature, (kind, name) in RECENT_FEATURES.items()
            if not any(name in entry.names for entry in grammar.enumerations[kind].entries)]


def write_if_changed(path: Path, body: str) -> None:
    text = "// Generated from SPIRV-Headers by dialects/spirv/grammar. Do not edit.\n" + body
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def generate(grammar_folder: Path, output: Path) -> None:
    grammar = read_grammar(grammar_folder, HERE / "supplement.json")
    instructions = read_instructions(grammar, HERE / "ops.txt")
    structure = (HERE.parent / "structure.def").read_text(encoding="utf-8")
    ops = OpPrinter(instructions, structure, read_table(HERE / "hooks.txt"))
    write_if_changed(output / "include/weir/dialect/spirv_enums.h",
                     enums_header(grammar, instructions))
    write_if_changed(output / "grammar.inc", grammar_tables(grammar, instructions, ops.places))
    write_if_changed(output / "vocabularies.inc", vocabulary_tables(grammar))
    write_if_changed(output / "signatures.inc", ops.signature_table())
    write_if_changed(output / "ops.inc", ops.definitions(grammar))
    print(", ".join(missing_features(grammar)), end="")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    generate(Path(sys.argv[1]), Path(sys.argv[2]))
