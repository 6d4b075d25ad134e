"""Reads SPIRV-Headers' grammars into one form, whichever release they are from."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from names import MLIR_ENUMERANTS, preferred_first

Json = dict[str, Any]
NO_VERSION = 0xFFFFFFFF

# In the order of weir_spirv_set: the name in C, the prefix of op names, and the file.
SETS = [
    ("CORE", "", "spirv.core"),
    ("GL", "GL.", "extinst.glsl.std.450"),
    ("CL", "CL.", "extinst.opencl.std.100"),
    ("DEBUG_INFO", "DebugInfo.", "extinst.debuginfo"),
    ("CL_DEBUG_INFO", "DebugInfo.", "extinst.opencl.debuginfo.100"),
]

# The extended sets whose instructions assembly gives by name: what OpExtInstImport calls each,
# where a final dot stands for any version, and its files, of which the first that exists counts.
IMPORTS = {
    "GLSL.std.450": ["glsl.std.450"],
    "OpenCL.std": ["opencl.std.100"],
    "DebugInfo": ["debuginfo"],
    "OpenCL.DebugInfo.100": ["opencl.debuginfo.100"],
    "NonSemantic.Shader.DebugInfo.": ["nonsemantic.shader.debuginfo",
                                      "nonsemantic.shader.debuginfo.100"],
    "NonSemantic.ClspvReflection.": ["nonsemantic.clspvreflection"],
    "NonSemantic.VkspReflection.": ["nonsemantic.vkspreflection"],
    "SPV_AMD_gcn_shader": ["spv-amd-gcn-shader"],
    "SPV_AMD_shader_ballot": ["spv-amd-shader-ballot"],
    "SPV_AMD_shader_explicit_vertex_parameter": ["spv-amd-shader-explicit-vertex-parameter"],
    "SPV_AMD_shader_trinary_minmax": ["spv-amd-shader-trinary-minmax"],
    "Arm.MotionEngine.100": ["arm.motion-engine.100"],
    "TOSA.001000.1": ["tosa.001000.1"],
}

# Holds an id's second OpName as if it were a decoration.
NAME_DECORATION = {
    "enumerant": "Name", "value": 0x7FFFFFFE, "parameters": [{"kind": "LiteralString"}]}


@dataclass
class Operand:
    kind: str
    quantifier: str = ""
    name: str = ""


@dataclass(frozen=True)
class Availability:
    first_version: int
    last_version: int
    capabilities: tuple[str, ...]
    extensions: tuple[str, ...]


@dataclass
class Entry:
    """An instruction or an enumerant, with all its aliases."""

    names: list[str]
    value: int
    operands: list[Operand]
    availability: Availability
    category: str
    spellings: list[str]  # The grammar's own names, for assembly.


@dataclass
class Enumeration:
    kind: str
    is_mask: bool
    entries: list[Entry]


@dataclass
class Grammar:
    sets: dict[str, list[Entry]] = field(default_factory=dict)
    enumerations: dict[str, Enumeration] = field(default_factory=dict)
    imports: dict[str, list[Entry]] = field(default_factory=dict)
    # The enumerations, and then those of extended sets, which are plain words outside assembly.
    operand_vocabularies: dict[str, Enumeration] = field(default_factory=dict)


def version_word(text: str) -> int:
    if text == "None":
        return NO_VERSION
    major, minor = text.split(".")
    return int(major) << 16 | int(minor) << 8


def merge_aliases(items: list[Json], value: int, names: list[str]) -> Entry:
    def union(key: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for item in items for name in item.get(key, [])))

    first = items[0]
    operands = [Operand(each["kind"], each.get("quantifier", ""), each.get("name", ""))
                for each in first.get("operands", first.get("parameters", []))]
    availability = Availability(
        min(version_word(item.get("version", "1.0")) for item in items),
        max(version_word(item.get("lastVersion", "None")) for item in items),
        union("capabilities"), union("extensions"))
    return Entry(preferred_first(names), value, operands, availability, first.get("class", ""),
                 names)


def read_entries(items: list[Json], name_key: str, value_key: str) -> list[Entry]:
    """Older grammars repeat an entry for each alias, and newer ones list them."""
    by_value: dict[int, list[Json]] = {}
    for item in items:
        by_value.setdefault(int(str(item[value_key]), 0), []).append(item)
    return [merge_aliases(same, value, [name for item in same
                                        for name in [item[name_key], *item.get("aliases", [])]])
            for value, same in sorted(by_value.items())]


def read_enumeration(kind: Json) -> Enumeration:
    name = kind["kind"]
    extra = [NAME_DECORATION] if name == "Decoration" else []
    entries = read_entries(kind["enumerants"] + extra, "enumerant", "value")
    for entry in entries:
        if extra and entry.value == NAME_DECORATION["value"]:
            entry.spellings = []
        entry.names = [name + each if each[0].isdigit() else each for each in entry.names]
        mlir_name = MLIR_ENUMERANTS.get(name, {}).get(entry.names[0])
        if mlir_name:
            entry.names = [mlir_name] + [each for each in entry.names if each != mlir_name]
    return Enumeration(name, kind["category"] == "BitEnum", entries)


def add_missing(core: Json, supplement: Json) -> None:
    """Adds what MLIR has ops for and what debug builds use, and both names of what was renamed."""
    opcodes = {item["opcode"] for item in core["instructions"]}
    core["instructions"] += [item for item in supplement["instructions"]
                             if item["opcode"] not in opcodes]
    kinds = {kind["kind"]: kind for kind in core["operand_kinds"]}
    for kind in supplement["operand_kinds"]:
        if kind["kind"] in kinds:
            kinds[kind["kind"]]["enumerants"] += kind["enumerants"]
        else:
            core["operand_kinds"].append(kind)


def load(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def add_set_vocabularies(grammar: Grammar, name: str, file: Json) -> None:
    """Two sets may have different kinds of one name."""
    own = {kind["kind"]: read_enumeration(kind) for kind in file.get("operand_kinds", [])}
    grammar.operand_vocabularies |= {f"{name}.{kind}": each for kind, each in own.items()}
    for operand in (operand for entry in grammar.sets[name] for operand in entry.operands):
        if operand.kind in own:
            operand.kind = f"{name}.{operand.kind}"


def read_grammar(folder: Path, supplement: Path) -> Grammar:
    files = {name: load(folder / f"{stem}.grammar.json") for name, _, stem in SETS}
    add_missing(files["CORE"], load(supplement))
    grammar = Grammar()
    for name, prefix, _ in SETS:
        grammar.sets[name] = read_entries(files[name]["instructions"], "opname", "opcode")
        for entry in grammar.sets[name]:
            entry.names = [prefix + each if prefix else each[2:] for each in entry.names]
    for kind in files["CORE"]["operand_kinds"]:
        if kind.get("enumerants"):
            grammar.enumerations[kind["kind"]] = read_enumeration(kind)
    opcodes = [Entry(each.names, each.value, [], each.availability, "",
                     [name[2:] for name in each.spellings]) for each in grammar.sets["CORE"]]
    grammar.enumerations["Opcode"] = Enumeration("Opcode", False, opcodes)

    grammar.operand_vocabularies = dict(grammar.enumerations)
    for name, _, _ in SETS[1:]:
        add_set_vocabularies(grammar, name, files[name])
    for name, stems in IMPORTS.items():
        paths = [folder / f"extinst.{stem}.grammar.json" for stem in stems]
        if path := next(filter(Path.exists, paths), None):
            grammar.imports[name] = read_entries(load(path)["instructions"], "opname", "opcode")
    return grammar
