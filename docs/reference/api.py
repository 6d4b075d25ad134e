#!/usr/bin/env python3
"""Prints the reference of the C API, from the public headers of the source tree."""
import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ["core", "dialects", "passes", "conversions", "runtime", "tools"]
PLUMBING = re.compile(r'#\s*(if|else|endif|include)|#define WEIR_\w+_H$|WEIR_(BEGIN|END)_DECLS|extern "C"|}$'
                      r"|// (clang-format|NOLINT)")
NOISE = re.compile(r"WEIR_(DISPATCH_)?API |WEIR_MUST_USE |WEIR_PRINTF\(\d\) |__attribute__\(\(\w+\)\) ")


def declarations(lines: list[str]) -> Iterator[str]:
    """Each is on one line, unless it has a body."""
    pending: list[str] = []
    for line in lines:
        if not pending and (not line or line.startswith("//") or PLUMBING.match(line)):
            if not PLUMBING.match(line):
                yield line
            continue
        pending.append(line)
        whole = "\n".join(pending)
        code = re.sub(r"\s*//.*", "", whole)
        is_macro = code.startswith("#")
        if line.endswith("\\") or not (is_macro or (code.count("{") == code.count("}") and code[-1] in ";}")):
            continue
        pending = []
        if is_macro:
            name = re.sub(r"\s*\\\n\s*", " ", whole)
            if not re.match(r"#define \w+_\b", name):
                yield name if len(name) <= 100 else re.sub(r"(#define \w+(\(.*?\))?).*", r"\1 ...", name)
        elif code.startswith("static inline"):
            yield " ".join(code[len("static inline"):code.index("{")].split()) + ";"
        elif "{" in code:
            yield re.sub(r"\n *WEIR_RESERVED\(\d+\);", "", whole)
        else:
            yield NOISE.sub("", " ".join(whole.split())).replace("* weir", "*weir")


def describe(name: str, header: Path) -> str:
    opening, _, rest = header.read_text().partition("#ifndef")
    prose = re.sub(r"^// ?", "", opening, flags=re.M).replace("\n  ", "\n      ")
    text = f"## {name}\n\n" + re.sub(r"(?<!`)<weir/[\w/.]+>", r"`\g<0>`", prose)
    parts = re.split(r"^// ---- (.*(?:\n//(?!/).*)*)", "\n".join(declarations(rest.splitlines()[1:])), flags=re.M)
    for title, code in zip(["", *parts[1::2]], parts[::2]):
        if title:
            heading, _, more = title.replace("\n//", "").partition(". ")
            text += f"\n### {heading}\n" + (f"\n{more.strip()}\n" if more else "")
        if code.strip():
            text += "\n```c\n" + re.sub(r"\n{3,}", "\n\n", code.strip()) + "\n```\n"
    return text


def main() -> None:
    headers = {path.as_posix().rpartition("/include/")[2]: path
               for layer in LAYERS for path in sorted((ROOT / layer).glob("**/include/weir/**/*.h"))}
    print("# The C API\n\nGenerated from the headers by `./dev reference`. Each dialect also has a header with a "
          "builder and accessors for\nevery op of its reference page.\n")
    print(", ".join(f"[{name}](#{re.sub(r'[/.]', '', name)})" for name in headers))
    for name, header in headers.items():
        print("\n" + describe(name, header), end="")


if __name__ == "__main__":
    main()
