"""Runs random kernels with spv-run, and compares every byte with an interpreter's result."""
import argparse
import pathlib
import shlex
import subprocess
import sys
from typing import Optional

from kernel import Kernel
from random_statements import Generator
from statements import Block


def prepare(kernel: Kernel, folder: pathlib.Path) -> list[str]:
    """Interprets the kernel, writes its files, and returns the command that runs it."""
    folder.mkdir(parents=True, exist_ok=True)
    kernel.run()
    (folder / "kernel.comp").write_text(kernel.glsl())
    subprocess.run(["glslangValidator", "--quiet", "--target-env", "vulkan1.2", "kernel.comp",
                    "-o", "kernel.spv"], cwd=folder, check=True)
    command = ["spv-run", "kernel.spv", "--groups", ",".join(map(str, kernel.groups)),
               "--push", "u32:" + ",".join(map(str, kernel.push))]
    for buffer in kernel.buffers:
        (folder / f"{buffer.name}.in").write_bytes(buffer.initial)
        command += ["--buffer", f"0:{buffer.binding}={buffer.name}.in",
                    "--output", f"0:{buffer.binding}={buffer.name}.out"]
    return command


def find_fault(kernel: Kernel, folder: pathlib.Path, command: list[str]) -> Optional[str]:
    (folder / "command").write_text(shlex.join(command) + "\n")
    try:
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    except subprocess.TimeoutExpired:
        return "spv-run does not end"
    if run.returncode:
        return f"status {run.returncode}: {run.stderr[:300]}"
    differences = (buffer.first_difference((folder / f"{buffer.name}.out").read_bytes())
                   for buffer in kernel.buffers)
    return next(filter(None, differences), None)


def reduce(kernel: Kernel, block: Block, folder: pathlib.Path, flags: list[str]) -> None:
    """Removes each statement without which the kernel still fails."""
    for position in reversed(range(len(block.statements))):
        statement = block.statements.pop(position)
        if not find_fault(kernel, folder, prepare(kernel, folder) + flags):
            block.statements.insert(position, statement)
            for inner in statement.blocks():
                reduce(kernel, inner, folder, flags)


def passes(seed: int, options: argparse.Namespace) -> bool:
    kernel = Generator(seed).generate()
    command = prepare(kernel, options.folder)
    for lanes in options.lanes.split(","):
        flags = ["--lanes", lanes]
        fault = find_fault(kernel, options.folder, command + flags)
        if not fault:
            continue
        kept = options.folder / str(seed)
        if options.reduce:
            reduce(kernel, kernel.body, kept, flags)
        find_fault(kernel, kept, prepare(kernel, kept) + flags)
        print(f"seed {seed}, lanes {lanes}: {fault}; see {kept}", flush=True)
        return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=pathlib.Path, help="keeps the kernels that fail")
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--lanes", default="0,1,8,16,32,64")
    parser.add_argument("--reduce", action="store_true", help="shorten the kernels that fail")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.count)
    passed = sum(passes(seed, options) for seed in seeds)
    print(f"{passed} of {options.count} kernels passed")
    return 0 if passed == options.count else 1


if __name__ == "__main__":
    sys.exit(main())
