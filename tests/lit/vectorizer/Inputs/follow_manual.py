"""Compiles the kernel in docs/vectorizer.md, and finds each excerpt in the IR after its pass.

An excerpt's lines come in order. In them, ... is any text, and a name is whatever value or block it
first stood for.

usage: follow_manual.py PAGE SCRATCH
"""
import pathlib
import re
import shlex
import subprocess
import sys


def as_checks(excerpt: str) -> str:
    defined: set[str] = set()

    def translate(token: re.Match[str]) -> str:
        if token[0] == "...":
            return "{{.*}}"
        sigil, name = token[0][0], ("BLOCK_" if token[0][0] == "^" else "") + token[0][1:]
        pattern = "" if name in defined else r":[A-Za-z0-9_]+"
        defined.add(name)
        return f"{sigil}[[{name}{pattern}]]"

    lines = (re.sub(r" ?\.\.\. ?", "...", line.strip()) for line in excerpt.splitlines())
    return "".join("CHECK: " + re.sub(r"\.\.\.|[%^]\w+", translate, line) + "\n" for line in lines)


def main(page: str, scratch: str) -> None:
    text, folder = pathlib.Path(page).read_text(), pathlib.Path(scratch)
    blocks = dict(re.findall(r"```(glsl|sh)\n(.*?)```", text, re.S))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "kernel.comp").write_text(blocks["glsl"])
    subprocess.run(["glslangValidator", "--quiet", "-V", "kernel.comp", "-o", "kernel.spv"],
                   cwd=folder, check=True)
    log = subprocess.run(shlex.split(blocks["sh"]), cwd=folder, check=True, capture_output=True,
                         text=True).stderr
    _, *parts = re.split(r"// -----// IR Dump After (\S+) .*\n", log)
    dumps = dict(zip(parts[::2], parts[1::2]))
    excerpts = re.findall(r"<!-- after (\S+) -->\n```mlir\n(.*?)```", text, re.S)
    assert len(excerpts) == text.count("```mlir") > 0
    for name, excerpt in excerpts:
        (folder / name).write_text(as_checks(excerpt))
        subprocess.run(["FileCheck", folder / name], input=dumps[name], text=True, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
