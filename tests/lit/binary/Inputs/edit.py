"""edit.py IN OUT EXPRESSION: writes the bytes or words that EXPRESSION makes of a SPIR-V binary.

The expression sees `data` (bytes), `words`, `at(opcode)` (the first such instruction's position)
and `put(position, word)` (a changed copy of `words`).
"""
import pathlib
import struct
import sys

data = pathlib.Path(sys.argv[1]).read_bytes()
words = list(struct.unpack(f"<{len(data) // 4}I", data))


def at(opcode: int) -> int:
    position = 5
    while words[position] & 0xFFFF != opcode:
        position += words[position] >> 16
    return position


def put(position: int, word: int) -> list[int]:
    return words[:position] + [word] + words[position + 1:]


result = eval(sys.argv[3])
if not isinstance(result, bytes):
    result = struct.pack(f"<{len(result)}I", *result)
pathlib.Path(sys.argv[2]).write_bytes(result)
