"""Folds one function for each op and operands with Weir and with LLVM, and compares the two."""
import itertools
import re
import subprocess
import sys
from typing import Iterator

INTEGER_BINARY = ("add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "and", "or", "xor", "shl",
                  "lshr", "ashr")
INTEGER_INTRINSICS = {"smin": 2, "smax": 2, "umin": 2, "umax": 2, "sadd.sat": 2, "uadd.sat": 2,
                      "ssub.sat": 2, "usub.sat": 2, "fshl": 3, "fshr": 3, "ctpop": 1,
                      "bitreverse": 1}
FLOAT_INTRINSICS = {"fabs": 1, "floor": 1, "ceil": 1, "trunc": 1, "round": 1, "roundeven": 1,
                    "copysign": 2, "minimum": 2, "maximum": 2}
INTEGER_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
FLOAT_PREDICATES = ("oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult",
                    "ule", "une", "uno")
SPECIAL_FLOATS = {"f16": ("0x7C00", "0x7E00", "0x0001"),
                  "f32": ("0x7F800000", "0x7FC00000", "0x00000001"),
                  "f64": ("0x7FF0000000000000", "0x7FF8000000000000", "0x0000000000000001")}

# The op's text with {} for its operands, their number, their type and the result's.
Form = tuple[str, int, str, str]


def edge_values(kind: str) -> list[str]:
    if kind in SPECIAL_FLOATS:
        return ["-0.0", "0.1", "-2.5", "255.5", *SPECIAL_FLOATS[kind]]
    width = int(kind[1:])
    return [str(value) for value in (0, 3, -1, width, -2 ** (width - 1), 2 ** (width - 1) - 1)]


def call(name: str, count: int, kind: str, result: str) -> Form:
    inputs = ", ".join([kind] * count)
    return f"llvm.intr.{name}({{}}) : ({inputs}) -> {result}", count, kind, result


def integer_forms(kind: str) -> Iterator[Form]:
    yield from ((f"llvm.{op} {{}} : {kind}", 2, kind, kind) for op in INTEGER_BINARY)
    yield from ((f'llvm.icmp "{each}" {{}} : {kind}', 2, kind, "i1") for each in INTEGER_PREDICATES)
    yield from (call(name, count, kind, kind) for name, count in INTEGER_INTRINSICS.items())
    for name, flag in (("abs", "int_min"), ("ctlz", "zero"), ("cttz", "zero")):
        for value in ("true", "false"):
            attribute = "<{{" + f"is_{flag}_poison = {value}" + "}}>"
            yield f'"llvm.intr.{name}"({{}}) {attribute} : ({kind}) -> {kind}', 1, kind, kind
    for op in ("trunc",) if kind == "i64" else ("sext", "zext"):
        yield f"llvm.{op} {{}} : {kind} to i16", 1, kind, "i16"


def float_forms(kind: str) -> Iterator[Form]:
    yield from ((f"llvm.f{op} {{}} : {kind}", 2, kind, kind)
                for op in ("add", "sub", "mul", "div", "rem"))
    yield from (call(name, count, kind, kind) for name, count in FLOAT_INTRINSICS.items())
    for sign, integer in itertools.product("su", ("i8", "i64")):
        yield f"llvm.fpto{sign}i {{}} : {kind} to {integer}", 1, kind, integer
        yield f"llvm.{sign}itofp {{}} : {integer} to {kind}", 1, integer, kind
        yield call(f"fpto{sign}i.sat", 1, kind, integer)


def all_forms() -> Iterator[Form]:
    for kind in ("i8", "i64"):
        yield from integer_forms(kind)
    for kind in SPECIAL_FLOATS:
        yield from float_forms(kind)
    yield from ((f'llvm.fcmp "{each}" {{}} : f32', 2, "f32", "i1") for each in FLOAT_PREDICATES)
    yield "llvm.fptrunc {} : f64 to f16", 1, "f64", "f16"
    yield "llvm.fpext {} : f16 to f32", 1, "f16", "f32"


def all_functions() -> Iterator[str]:
    for text, count, kind, result in all_forms():
        for values in itertools.product(edge_values(kind), repeat=count):
            lines = [f"%x{i} = llvm.mlir.constant({value} : {kind}) : {kind}"
                     for i, value in enumerate(values)]
            lines.append("%r = " + text.format(", ".join(f"%x{i}" for i in range(count))))
            yield "\n".join([f"() -> {result} {{", *lines, f"llvm.return %r : {result}", "}\n"])


def run(command: str, text: str) -> str:
    return subprocess.run(command.split(), input=text, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


def results_in_llvm(module: str) -> list[str]:
    simplified = run("opt -S -passes=instsimplify", run("spv-opt --emit=llvm", module))
    return re.findall(r"ret (.*)", simplified)


def has_no_one_answer(result: str) -> bool:
    return bool(re.search(r"poison|undef|nan|0x[7F]FF8|0xH[7F]E00", result))


def main() -> int:
    functions = list(all_functions())
    module = "".join(f"llvm.func @f{i}{body}" for i, body in enumerate(functions))
    folded = run("spv-opt --canonicalize", module)
    faults = 0
    for source, after, ours, theirs in zip(functions, folded.split("llvm.func")[1:],
                                           results_in_llvm(folded), results_in_llvm(module),
                                           strict=True):
        has_folded = after.count(" = ") == 1
        must_fold = not has_no_one_answer(theirs) and "copysign" not in source
        if ours != theirs or (must_fold and not has_folded):
            print(f"{source}LLVM gives {theirs}; Weir gives {ours} from{after}")
            faults += 1
    print(f"{len(functions)} cases, {faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
