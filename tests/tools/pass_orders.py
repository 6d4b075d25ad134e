#!/usr/bin/env python3
"""Runs spv-opt's passes over SPIR-V binaries, alone and in random orders, with spirv-val behind them.

Each output must validate as its input does. It must also keep each load of an image or sampler in
the block that uses it if the input does, which spirv-val does not check. The orders depend on the
seed and the file's name alone, so a failure can be repeated with that file.
"""
import argparse
import concurrent.futures
import os
import pathlib
import random
import struct
import subprocess
import sys
import tempfile
from typing import Iterator

PASSES = """O Os adce canonicalize cse gvn if-convert inline licm mem2reg sccp sroa strip-debuginfo symbol-dce
    spirv-coalesce-variables spirv-remove-unused spirv-simplify-cfg spirv-trim-capabilities
    spirv-forward-copies spirv-simplify spirv-trim-components spirv-trim-members
    spirv-trim-parameters spirv-unroll
    spirv-flatten-regions spirv-localize-private spirv-specialize spirv-unify-aliased-resource
    spirv-update-vce""".split()
# These refuse some valid modules, with a message. They run only alone, or last.
MAY_REFUSE = "inline-all legalize-hlsl spirv-resolve-input-refs spirv-upgrade-memory-model".split()
VULKAN = "1.0 1.1 1.1 1.1 1.1spv1.4 1.2 1.3".split()
HANDLE_TYPES, LOAD, LABEL, FIRST_IMAGE_OP, LAST_IMAGE_OP = (25, 26, 27), 61, 248, 86, 107


def run(*command: object) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          errors="replace", timeout=120, check=False)


def validate(binary: pathlib.Path, strictness: int) -> "subprocess.CompletedProcess[str]":
    """For the binary's own version, which a pass may have raised."""
    minor = min(binary.read_bytes()[5], 6)
    vulkan = ["--target-env", f"vulkan{VULKAN[minor]}"]
    choices = (["--target-env", f"spv1.{minor}"],
               [*vulkan, "--scalar-block-layout", "--workgroup-scalar-block-layout"], vulkan)
    return run("spirv-val", *choices[strictness], binary)


def instructions(binary: bytes) -> Iterator[tuple[int, tuple[int, ...]]]:
    words = struct.unpack(f"<{len(binary) // 4}I", binary)
    at = 5
    while at < len(words):
        yield words[at] & 0xFFFF, words[at + 1:at + (words[at] >> 16)]
        at += words[at] >> 16


def handles_stay_in_their_blocks(binary: bytes) -> bool:
    types, homes, block = set(), {}, 0
    for opcode, operands in instructions(binary):
        if opcode in HANDLE_TYPES:
            types.add(operands[0])
        elif opcode == LABEL:
            block = operands[0]
        elif opcode == LOAD and operands[0] in types:
            homes[operands[1]] = block
        elif FIRST_IMAGE_OP <= opcode <= LAST_IMAGE_OP:
            handles = operands[:1] if opcode == 99 else operands[2:4 if opcode == 86 else 3]
            if any(homes.get(handle, block) != block for handle in handles):
                return False
    return True


def orders(args: argparse.Namespace, name: str) -> Iterator[list[str]]:
    if args.alone:
        yield from ([each] for each in PASSES + MAY_REFUSE)
    rng = random.Random(f"{args.seed} {name}")
    for _ in range(args.orders):
        last = [rng.choice(MAY_REFUSE)] if rng.random() < 0.15 else []
        yield rng.sample(PASSES * 2, rng.randint(3, len(PASSES))) + last


def faults(args: argparse.Namespace, binary: pathlib.Path) -> list[str]:
    strictness = next((each for each in (2, 1, 0) if not validate(binary, each).returncode), None)
    if strictness is None:
        return [f"{binary}: the input is not valid"]
    checks_handles = handles_stay_in_their_blocks(binary.read_bytes())
    found, seen = [], set()
    with tempfile.TemporaryDirectory() as folder:
        output = pathlib.Path(folder, "out.spv")
        for order in orders(args, binary.name):
            command = ["spv-opt", str(binary), *(f"--{each}" for each in order)]
            result = run(*command, "-o", output)
            if result.returncode == 1 and order[-1] in MAY_REFUSE and "left the IR" not in result.stderr:
                command.pop()
                result = run(*command, "-o", output)
            if not result.returncode:
                words = output.read_bytes()
                if words in seen:
                    continue
                seen.add(words)
                result = validate(output, strictness)
                if checks_handles and not handles_stay_in_their_blocks(words):
                    found.append(f"{' '.join(command)}\n    a loaded handle leaves its block")
            if result.returncode:
                found.append(f"{' '.join(command)}\n    exit {result.returncode}: {result.stderr[:400]}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--alone", action="store_true", help="also runs each pass by itself")
    parser.add_argument("--orders", type=int, default=2, help="random orders for each binary")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-j", type=int, default=os.cpu_count())
    parser.add_argument("binaries", nargs="+", type=pathlib.Path)
    args = parser.parse_args()
    with concurrent.futures.ThreadPoolExecutor(args.j) as pool:
        found = [fault for each in pool.map(lambda binary: faults(args, binary), args.binaries)
                 for fault in each]
    print(*found, f"{len(args.binaries)} binaries, {len(found)} faults", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
