"""npy.py FILE prints an array; npy.py FILE DTYPE SHAPE FORTRAN VALUE... writes one of floats."""
import ast
import pathlib
import struct
import sys

CODES = {"f4": "f", "f8": "d", "i4": "i"}
START = b"\x93NUMPY\x01\x00"


def write(path: pathlib.Path, dtype: str, shape: str, fortran: str, *values: str) -> None:
    header = f"{{'descr': '{dtype}', 'fortran_order': {fortran}, 'shape': {shape}, }}".ljust(117) + "\n"
    data = struct.pack(dtype[0] + CODES[dtype[1:]] * len(values), *map(float, values))
    path.write_bytes(START + struct.pack("<H", len(header)) + header.encode() + data)


def show(path: pathlib.Path) -> None:
    content = path.read_bytes()
    end = 10 + struct.unpack_from("<H", content, 8)[0]
    assert content.startswith(START) and end % 64 == 0 and content[:end].endswith(b"\n")
    header = ast.literal_eval(content[10:end].decode())
    assert header["fortran_order"] is False
    values = struct.iter_unpack("<" + CODES[header["descr"][1:]], content[end:])
    print(header["descr"], header["shape"], [value for value, in values])


if __name__ == "__main__":
    if len(sys.argv) > 2:
        write(pathlib.Path(sys.argv[1]), *sys.argv[2:])
    else:
        show(pathlib.Path(sys.argv[1]))
