"""Lowers SPIR-V functions, calls them under lli, unoptimised and at -O2, and checks the results.

As a program it takes a file with lines such as `// CALL: f(1, 2.5, words) = 3, 4`. Composites are
written as their scalars in order. `words` points to the i32s 0, 1, 2, ..., fresh for each call.
"""
import math
import re
import struct
import subprocess
import sys
from dataclasses import dataclass
from typing import Any, Iterator, Sequence

FLOAT_CODES = {"half": "e", "float": "f", "double": "d"}
WORD_COUNT = 128


@dataclass
class Call:
    function: str
    arguments: Sequence[Any]
    expected: Sequence[Any]
    tolerance: float = 0  # Relative to the larger of the expected value and `scale`.
    scale: float = 0


@dataclass
class Type:
    text: str
    members: list["Type"]


def parse_types(tokens: list[str]) -> list[Type]:
    """Takes a list of LLVM types, and what closes it, from the front of `tokens`."""
    types = []
    while (token := tokens.pop(0)) not in ("]", ">", "}", "}>", ")"):
        if token in ("[", "<"):
            count = int(tokens.pop(0))
            element = parse_types(tokens)[0]
            types.append(Type(f"{token}{count} x {element.text}{closer(token)}", [element] * count))
        elif token in ("{", "<{"):
            members = parse_types(tokens)
            types.append(Type(token + ", ".join(m.text for m in members) + closer(token), members))
        else:
            types.append(Type(token, []))
    return types


def closer(opener: str) -> str:
    return {"[": "]", "<": ">", "{": "}", "<{": "}>"}[opener]


def signatures(module: str) -> dict[str, list[Type]]:
    """The result and then the parameters of each function."""
    token = r"<\{|\}>|[][<>{})]|(?<![%\w])(?:i?\d+|half|float|double|ptr)\b"
    return {name: parse_types(re.findall(token, f"{result} {parameters})"))
            for result, name, parameters in re.findall(r"define (.*) @(\w+)\((.*)\)", module)}


def rounded(value: float, kind: str) -> float:
    try:
        return float(struct.unpack(FLOAT_CODES[kind], struct.pack(FLOAT_CODES[kind], value))[0])
    except OverflowError:
        return math.copysign(math.inf, value)


def literal(kind: Type, scalars: Iterator[Any]) -> str:
    if kind.members:
        opener = re.match(r"<\{|.", kind.text)[0]  # type: ignore[index]
        members = ", ".join(literal(member, scalars) for member in kind.members)
        return f"{kind.text} {opener}{members}{closer(opener)}"
    value = next(scalars)
    if kind.text in FLOAT_CODES:
        return f"{kind.text} 0x{struct.pack('>d', rounded(value, kind.text)).hex()}"
    return "ptr @words" if kind.text == "ptr" else f"{kind.text} {value % 2 ** int(kind.text[1:])}"


def leaves(kind: Type) -> list[str]:
    return [leaf for member in kind.members for leaf in leaves(member)] or [kind.text]


def print_scalars(lines: list[str], kind: Type, value: str) -> None:
    for i, member in enumerate(kind.members):
        is_vector = re.match(r"<\d", kind.text)
        access = f"extractelement {kind.text} {value}, i32" if is_vector else \
            f"extractvalue {kind.text} {value},"
        lines.append(f"{value}.{i} = {access} {i}")
        print_scalars(lines, member, f"{value}.{i}")
    if not kind.members:
        wide = "double" if kind.text in FLOAT_CODES else "i64"
        cast = "bitcast" if kind.text == wide else "fpext" if wide == "double" else "zext"
        lines += [f"{value}.wide = {cast} {kind.text} {value} to {wide}",
                  f"{value}.bits = bitcast {wide} {value}.wide to i64",
                  f"call i32 (ptr, ...) @printf(ptr @format, i64 {value}.bits)"]


def with_main(module: str, calls: Sequence[Call], types: dict[str, list[Type]]) -> str:
    words = f"[{WORD_COUNT} x i32] [{', '.join(f'i32 {i}' for i in range(WORD_COUNT))}]"
    lines = [re.sub(r"= external (global|constant) (.*?)(, align \d+)?$",
                    r"= \1 \2 zeroinitializer\3", module, flags=re.MULTILINE),
             '@format = constant [6 x i8] c"%llu\\0A\\00"', "declare i32 @printf(ptr, ...)",
             "declare ptr @memcpy(ptr, ptr, i64)", f"@fresh = constant {words}",
             f"@words = global {words}, align 64"]
    for number, call in enumerate(calls):
        result, *parameters = types[call.function]
        scalars = iter(call.arguments)
        arguments = ", ".join(literal(parameter, scalars) for parameter in parameters)
        lines.append(f"define void @call.{number}() noinline {{")
        if "@words" in arguments:
            lines.append(f"call ptr @memcpy(ptr @words, ptr @fresh, i64 {4 * WORD_COUNT})")
        lines.append(f"%r = call {result.text} @{call.function}({arguments})")
        print_scalars(lines, result, "%r")
        lines.append("ret void\n}")
    lines += ["define i32 @main() {", *(f"call void @call.{i}()" for i in range(len(calls)))]
    return "\n".join([*lines, "ret i32 0\n}\n"])


def decode(bits: int, kind: str) -> Any:
    return struct.unpack("d", struct.pack("Q", bits))[0] if kind in FLOAT_CODES else bits


def agrees(actual: Any, expected: Any, kind: str, call: Call) -> bool:
    if kind not in FLOAT_CODES:
        return bool(actual == expected % 2 ** int(kind[1:]))
    expected = rounded(expected, kind)
    if not call.tolerance or not math.isfinite(expected):
        return str(actual) == str(expected)
    return bool(abs(actual - expected) <= call.tolerance * max(abs(expected), call.scale))


def run(command: str, text: str) -> str:
    return subprocess.run(command.split(), input=text, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


def count_faults(level: str, output: str, calls: Sequence[Call],
                 types: dict[str, list[Type]]) -> int:
    printed = map(int, output.split())
    faults = 0
    for call in calls:
        kinds = leaves(types[call.function][0])
        actual = [decode(next(printed), kind) for kind in kinds]
        scalars = zip(actual, call.expected, kinds, strict=True)
        if not all(agrees(*scalar, call) for scalar in scalars):
            print(f"{level}: {call} gives {actual}")
            faults += 1
    return faults


def check(source: str, calls: Sequence[Call]) -> int:
    """Returns an exit status."""
    module = run("spv-opt --convert-spirv-to-llvm --emit=llvm", source)
    types = signatures(module)
    program = with_main(module, calls, types)
    optimised = run("opt -O2 -S", program)
    faults = len(re.findall(r"@format, i64 (?:noundef )?(?:poison|undef)", optimised))
    faults += count_faults("-O0", run("lli -O0 --jit-kind=mcjit", program), calls, types)
    faults += count_faults("-O2", run("lli -O2 --jit-kind=mcjit", optimised), calls, types)
    print(f"{len(calls)} calls, {faults} faults")
    return 1 if faults or not calls else 0


def numbers(text: str) -> list[Any]:
    return [None if word == "words" else float(word) if "." in word else int(word, 0)
            for word in re.findall(r"[^\s,\[\]]+", text)]


def main(path: str) -> int:
    with open(path, encoding="utf-8") as file:
        source = file.read()
    lines = re.findall(r"// CALL: (\w+)\((.*)\) = (.*)", source)
    return check(source, [Call(name, numbers(given), numbers(result))
                          for name, given, result in lines])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
