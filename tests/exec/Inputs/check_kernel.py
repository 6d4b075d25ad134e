"""Runs a kernel and compares its buffers with what the Python in its comments computes.

usage: check_kernel.py KERNEL.comp|KERNEL.spvasm|KERNEL.mlir SCRATCH [RUNNER]
       check_kernel.py KERNEL.cl SCRATCH [RUNNER]    (compiled with -O0, then with -O2)

Lines that start with `//| ` or `;| ` are that Python. It calls check() once or more. Buffers are
bytes, made with u32(), i32(), u64(), f32() and the like, or with pack().
"""
import functools
import pathlib
import re
import struct
import subprocess
import sys
from typing import Any, Iterable, Mapping, Sequence

Buffers = Mapping[int | str, bytes]  # By binding in set 0, or by "SET:BINDING[:INDEX]".
CODES = {"u8": "B", "u32": "I", "i32": "i", "u64": "Q", "f16": "e", "f32": "f", "f64": "d"}


def array(code: str, values: Iterable[Any]) -> bytes:
    if code in "BIQ":
        values = (int(value) % 256 ** struct.calcsize(code) for value in values)
    return b"".join(struct.pack("<" + code, value) for value in values)


def compile_kernel(source: pathlib.Path, binary: pathlib.Path, level: str) -> None:
    if source.suffix == ".mlir":
        subprocess.run(["spv-opt", source, "-o", binary], check=True)
        return
    if source.suffix == ".cl":
        script = pathlib.Path(__file__).parent.parent / "opencl/Inputs/compile.sh"
        subprocess.run(["sh", script, source, binary, level], check=True)
        return
    tool = ["spirv-as"] if source.suffix == ".spvasm" else ["glslangValidator", "--quiet"]
    subprocess.run([*tool, "--target-env", "vulkan1.2", source, "-o", binary], check=True)


def compare(name: str, actual: bytes, expected: bytes) -> None:
    for at in range(0, max(len(actual), len(expected)), 4):
        got, wanted = (data[at:at + 4][::-1].hex() for data in (actual, expected))
        if got != wanted:
            sys.exit(f"buffer {name}, word {at // 4}: got 0x{got}, expected 0x{wanted}")


class Kernel:
    def __init__(self, source: pathlib.Path, scratch: pathlib.Path, runner: str,
                 level: str) -> None:
        scratch.mkdir(parents=True, exist_ok=True)
        self.scratch, self.runner, self.checks = scratch, runner, 0
        self.binary = scratch / "kernel.spv"
        compile_kernel(source, self.binary, level)

    def file(self, name: str, content: bytes) -> pathlib.Path:
        (self.scratch / name).write_bytes(content)
        return self.scratch / name

    def lowered(self, options: str) -> pathlib.Path:
        """The result runs on this CPU, whichever target the options name."""
        path = self.scratch / "lowered.mlir"
        subprocess.run(["spv-opt", self.binary, f"--spirv-to-cpu={options}", "-o", path],
                       check=True)
        return path

    def check(self, given: Buffers, expected: Buffers, groups: str = "1", push: bytes = b"",
              flags: Sequence[str] = (), lowering: str = "") -> None:
        """An expected buffer that is not given starts as zeros. One object is one memory."""
        def place(key: int | str) -> str:
            return key if isinstance(key, str) else f"0:{key}"

        buffers = {key: bytes(len(data)) for key, data in expected.items()} | dict(given)
        kernel = self.lowered(lowering) if lowering else self.binary
        command = [self.runner, str(kernel), "--groups", groups, *flags]
        for key, data in buffers.items():
            command += ["--buffer", f"{place(key)}={self.file(f'in{id(data)}', data)}"]
        outputs = {key: self.file(f"out{n}", b"") for n, key in enumerate(expected)}
        for key, path in outputs.items():
            command += ["--output", f"{place(key)}={path}"]
        if push:
            command += ["--push", str(self.file("push", push))]
        subprocess.run(command, check=True, timeout=120)
        for key, path in outputs.items():
            compare(place(key), path.read_bytes(), expected[key])
        self.checks += 1


def run_checks(source: str, kernel: Kernel) -> None:
    lines = pathlib.Path(source).read_text().splitlines()
    script = "\n".join(m[1] if (m := re.match(r"(?://|;)\| (.*)", line)) else "" for line in lines)
    names = {name: functools.partial(array, code) for name, code in CODES.items()}
    exec(compile(script, source, "exec"), {"check": kernel.check, "pack": struct.pack, **names})
    if not kernel.checks:
        sys.exit(f"{source} checks nothing")


def main(source: str, scratch: str, runner: str = "spv-run") -> None:
    for level in ("-O0", "-O2") if source.endswith(".cl") else ("",):
        run_checks(source, Kernel(pathlib.Path(source), pathlib.Path(scratch), runner, level))


if __name__ == "__main__":
    main(*sys.argv[1:])
