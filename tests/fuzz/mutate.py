"""Gives spv-opt seeded mutations of valid modules. Each run must exit with 0 or 1 in time.

Mutation number N depends only on N and on the seeds, which seeds.py gathers.
"""
import argparse
import collections
import pathlib
import random
import re
import resource
import signal
import struct
import subprocess
import sys
from typing import Callable, TypeVar

Part = TypeVar("Part")
Mutation = Callable[[random.Random, bytes], bytes]
HEADER_BYTES = 20
EDGES = (0, 1, 2, 3, 7, 8, 33, 64, 255, 1024, 65535, 2**20, 2**31 - 1, 2**31, 2**32 - 1)
OP_CONSTANT = 43
TOKEN = re.compile(rb"[%^@]?[\w.]+")
MODES: dict[str, list[str]] = {"plain": [], "object": ["--spirv-to-cpu", "--emit=obj"]}


def shuffle_parts(rng: random.Random, parts: list[Part]) -> list[Part]:
    """Swaps, drops or repeats one of them."""
    first = rng.randrange(len(parts))
    second = (first + rng.choice((1, 2, rng.randrange(len(parts))))) % len(parts)
    choice = rng.randrange(4)
    if choice == 0:
        del parts[first]
    elif choice == 1:
        parts.insert(second, parts[first])
    else:
        parts[first], parts[second] = parts[second], parts[first]
    return parts


def truncate(rng: random.Random, data: bytes) -> bytes:
    return data[:rng.randrange(len(data))]


def flip_bit(rng: random.Random, data: bytes) -> bytes:
    flipped = bytearray(data)
    flipped[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
    return bytes(flipped)


def flip_word(rng: random.Random, data: bytes) -> bytes:
    at = 4 * rng.randrange(len(data) // 4)
    word = rng.choice((rng.getrandbits(32), rng.choice(EDGES)))
    return data[:at] + struct.pack("<I", word) + data[at + 4:]


def on_instructions(change: Callable[[random.Random, list[list[int]]], object]) -> Mutation:
    def mutation(rng: random.Random, data: bytes) -> bytes:
        words = [word for word, in struct.iter_unpack("<I", data[HEADER_BYTES:])]
        instructions, at = [], 0
        while at < len(words):
            instructions.append(words[at:at + (words[at] >> 16)])
            at += words[at] >> 16
        change(rng, instructions)
        return data[:HEADER_BYTES] + b"".join(struct.pack(f"<{len(each)}I", *each)
                                              for each in instructions)
    return mutation


def borrow_operand(rng: random.Random, instructions: list[list[int]]) -> None:
    """From an instruction of the same kind, so it is often of the right type."""
    victim = rng.choice([each for each in instructions if len(each) > 1])
    donor = rng.choice([each for each in instructions if each[0] == victim[0]])
    at = rng.choice((-1, rng.randrange(1, len(victim))))
    victim[at] = donor[at]


def nudge_opcode(rng: random.Random, instructions: list[list[int]]) -> None:
    """Neighbouring opcodes tend to take the same operands."""
    rng.choice(instructions[len(instructions) // 2:])[0] += rng.choice((-2, -1, 1, 2))


def change_constant(rng: random.Random, instructions: list[list[int]]) -> None:
    constants = [each for each in instructions if each[0] & 0xffff == OP_CONSTANT]
    rng.choice(constants or [each for each in instructions if len(each) > 1])[-1] = rng.choice(EDGES)


def shuffle_lines(rng: random.Random, data: bytes) -> bytes:
    lines = shuffle_parts(rng, data.split(b"\n"))
    return b"\n".join(lines)


def borrow_token(rng: random.Random, data: bytes) -> bytes:
    """An earlier one of the same kind, which as a value is often in scope."""
    tokens = list(TOKEN.finditer(data))
    at = rng.randrange(len(tokens))
    victim = tokens[at]
    donors = [each[0] for each in tokens[:at + 1] if each[0][0] == victim[0][0]]
    return data[:victim.start()] + rng.choice(donors[-12:]) + data[victim.end():]


def change_number(rng: random.Random, data: bytes) -> bytes:
    victim = rng.choice(list(re.finditer(rb"(?<![\w%^])\d+|\Z", data)))
    return data[:victim.start()] + b"%d" % rng.choice((*EDGES, -1, 2**63 - 1)) + data[victim.end():]


def decide_branches(rng: random.Random, data: bytes) -> bytes:
    """The module stays valid, but folding leaves merge and continue blocks that nothing reaches."""
    def decide(branch: re.Match[bytes]) -> bytes:
        name, value = b"%%decided%d" % branch.start(), rng.choice((b"true", b"false"))
        return b"%s = spirv.Constant %s spirv.BranchConditional %s" % (name, value, name)
    return re.sub(rb"spirv\.BranchConditional %\w+",
                  lambda branch: decide(branch) if rng.randrange(4) == 0 else branch[0], data)


MUTATIONS: dict[str, list[Mutation]] = {
    ".spv": [truncate, flip_bit, flip_word, on_instructions(shuffle_parts),
             on_instructions(borrow_operand), on_instructions(nudge_opcode),
             on_instructions(change_constant)],
    ".mlir": [truncate, flip_bit, shuffle_lines, shuffle_lines, borrow_token, change_number,
              decide_branches],
}


def processor_seconds() -> float:
    """Of the runs so far. Unlike the clock's, it does not depend on what else the machine does."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def outcome(tool: str, flags: list[str], data: bytes, seconds: int) -> str:
    with subprocess.Popen([tool, *flags, "-o", "/dev/null"], stdin=subprocess.PIPE,
                          stderr=subprocess.PIPE) as process:
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (seconds, seconds))
        messages = process.communicate(data)[1]
    if b"left the IR in this state" in messages or b"LLVM cannot go on" in messages:
        return "an internal error"
    if process.returncode == 1 and b"error: " in messages:
        return "refused"
    if process.returncode == -signal.SIGKILL:
        return "out of time"
    return f"exit status {process.returncode}" if process.returncode else "accepted"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=pathlib.Path, help="failing inputs are kept here too")
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first mutation")
    parser.add_argument("--seconds", type=int, default=10, help="of processor time for each run")
    parser.add_argument("--tool", default="spv-opt")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    seeds = [sorted((arguments.seeds / kind).iterdir()) for kind in ("binary", "text")]
    tally: collections.Counter[str] = collections.Counter()
    failures, slowest = 0, 0.0
    for number in range(arguments.first, arguments.first + arguments.count):
        rng = random.Random(number)
        seed = rng.choice(seeds[number % 2])
        data = rng.choice(MUTATIONS[seed.suffix])(rng, seed.read_bytes())
        for mode, flags in MODES.items():
            start = processor_seconds()
            result = outcome(arguments.tool, flags, data, arguments.seconds)
            slowest = max(slowest, processor_seconds() - start)
            tally[f"{mode}: {result}"] += 1
            if result not in ("accepted", "refused"):
                failures += 1
                kept = arguments.seeds / f"failed-{number}{seed.suffix}"
                kept.write_bytes(data)
                print(f"{kept} (from {seed.name}), {mode}: {result}", flush=True)
    print(*(f"{name}: {count}" for name, count in sorted(tally.items())), sep="\n")
    print(f"{failures} failures; the slowest run took {slowest:.1f} s")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
