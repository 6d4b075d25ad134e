"""Runs random kernels with spv-run, and compares every byte with an interpreter's result."""
import argparse
import concurrent.futures
import functools
import pathlib
import random
import shlex
import shutil
import subprocess
import sys
from typing import Optional

from kernel import Kernel
from random_statements import Generator
from statements import Block

LANES = [0, 1, 8, 16, 32, 64]
TARGETS = ["sse4", "avx2", "avx512"]  # Code that is lowered for any of them runs on any CPU.


def prepare(kernel: Kernel, folder: pathlib.Path) -> None:
    """Interprets the kernel, and writes its files."""
    folder.mkdir(parents=True, exist_ok=True)
    kernel.run()
    (folder / "kernel.comp").write_text(kernel.glsl())
    subprocess.run(["glslangValidator", "--quiet", "--target-env", "vulkan1.2", "kernel.comp",
                    "-o", "kernel.spv"], cwd=folder, check=True)
    for buffer in kernel.buffers:
        (folder / f"{buffer.name}.in").write_bytes(buffer.initial)


def find_fault(kernel: Kernel, folder: pathlib.Path, options: str) -> Optional[str]:
    optimize = ["-O"] if f"target={TARGETS[-1]}" in options else []
    lower = ["spv-opt", "kernel.spv", "-o", "kernel.mlir", *optimize,
             f"--spirv-to-cpu=subgroup-size={kernel.subgroup_size} {options}"]
    launch = ["spv-run", "kernel.mlir", "--groups", ",".join(map(str, kernel.groups)),
              "--push", "u32:" + ",".join(map(str, kernel.push))]
    for buffer in kernel.buffers:
        launch += ["--buffer", f"0:{buffer.binding}={buffer.name}.in",
                   "--output", f"0:{buffer.binding}={buffer.name}.out"]
    (folder / "commands").write_text(f"{shlex.join(lower)}\n{shlex.join(launch)}\n")
    for command in lower, launch:
        try:
            run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
        except subprocess.TimeoutExpired:
            return f"{command[0]} does not end"
        if run.returncode:
            return f"status {run.returncode}: {run.stderr[:300]}"
    differences = (buffer.first_difference((folder / f"{buffer.name}.out").read_bytes())
                   for buffer in kernel.buffers)
    return next(filter(None, differences), None)


def reduce(kernel: Kernel, block: Block, folder: pathlib.Path, options: str) -> None:
    """Removes each statement without which the kernel still fails."""
    for position in reversed(range(len(block.statements))):
        statement = block.statements.pop(position)
        prepare(kernel, folder)
        if not find_fault(kernel, folder, options):
            block.statements.insert(position, statement)
            for inner in statement.blocks():
                reduce(kernel, inner, folder, options)


def passes(seed: int, arguments: argparse.Namespace) -> bool:
    """Runs the kernel once for each target, each time with another size of gang, and last after -O."""
    kernel, folder = Generator(seed).generate(), arguments.folder / str(seed)
    prepare(kernel, folder)
    for target, lanes in zip(TARGETS, random.Random(seed).sample(LANES, len(TARGETS))):
        options = f"target={target} lanes={lanes}"
        fault = find_fault(kernel, folder, options)
        if not fault:
            continue
        if arguments.reduce:
            reduce(kernel, kernel.body, folder, options)
            prepare(kernel, folder)
            fault = find_fault(kernel, folder, options)
        print(f"seed {seed}, {options}: {fault}; see {folder}", flush=True)
        return False
    shutil.rmtree(folder)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=pathlib.Path, help="keeps the kernels that fail")
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--reduce", action="store_true", help="shorten the kernels that fail")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.count)
    with concurrent.futures.ProcessPoolExecutor(options.jobs) as pool:
        passed = sum(pool.map(functools.partial(passes, arguments=options), seeds))
    print(f"{passed} of {options.count} kernels passed")
    return 0 if passed == options.count else 1


if __name__ == "__main__":
    sys.exit(main())
