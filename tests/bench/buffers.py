"""Makes a kernel's input buffers, and compares its outputs. kernels/README.md describes both."""
import functools
import hashlib
import itertools
import json
import math
import random
import struct
from pathlib import Path
from typing import Any

from processes import Failure

Description = dict[str, Any]
CODES: dict[str, Any] = {"f16": "e", "f32": "f", "u8": "B", "u16": "H", "u32": "I", "i32": "i"}
PERIOD = 65521  # Records repeat after this many: a prime, so that no index error of a round size goes unseen.


def values_of(field: Description, count: int, source: random.Random) -> list[float]:
    if "value" in field:
        return [field["value"]] * count
    whole = not field["type"].startswith("f")
    span, power = field["max"] - field["min"] + whole, field.get("power", 1)
    values = [field["min"] + span * source.random() ** power for _ in range(count)]
    if whole:
        values = [math.floor(value) for value in values]
    return list(itertools.accumulate(values[:-1], initial=0)) if field.get("offsets") else values


def bytes_of(buffer: Description) -> bytes:
    fields = [field for field in buffer["record"] for _ in range(field.get("repeat", 1))]
    record = struct.Struct("<" + "".join(CODES[field["type"]] for field in fields))
    source, count = random.Random(buffer.get("seed", 0)), int(buffer["count"])
    period = count if any(field.get("offsets") for field in fields) else min(count, PERIOD)
    block = b"".join(map(record.pack, *(values_of(field, period, source) for field in fields)))
    return block * (count // period) + block[:count % period * record.size]


def input_file(buffer: Description, cache: Path) -> Path:
    path = cache / hashlib.sha256(json.dumps(buffer, sort_keys=True).encode()).hexdigest()[:24]
    if not path.exists():
        partial = path.with_suffix(".partial")
        partial.write_bytes(bytes_of(buffer))
        partial.replace(path)
    return path


def push_bytes(constants: list[tuple[str, float]]) -> bytes:
    return b"".join(struct.pack("<" + CODES[kind], value) for kind, value in constants)


def compare(output: Description, ours: bytes, theirs: bytes, peer: str) -> None:
    if ours == theirs:
        return
    if len(ours) != len(theirs):
        raise Failure(f"output {output['bind']} has {len(ours)} bytes, and {peer}'s {len(theirs)}")
    got, wanted = (memoryview(data).cast(CODES[output["type"]]) for data in (ours, theirs))
    close = functools.partial(math.isclose, rel_tol=output.get("rel", 0), abs_tol=output.get("abs", 0))
    same = bytes(map(close, got, wanted))
    if same.count(0) > output.get("share", 0) * len(same):
        first = same.index(0)
        raise Failure(f"output {output['bind']}: {same.count(0)} of {len(same)} values differ; "
                      f"[{first}] is {got[first]}, and {peer} has {wanted[first]}")
