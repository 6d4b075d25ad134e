"""Writes the files of as_given.comp into the current folder."""
import pathlib
import struct
import zipfile

FLOATS = struct.pack("<4f", 1, 2, 3, 4)


def npy(dtype: str, shape: str, data: bytes = FLOATS, version: int = 1) -> bytes:
    header = f"{{'descr': {dtype}, 'fortran_order': False, 'shape': {shape}, }}\n".encode()
    return b"\x93NUMPY" + struct.pack("<BxH" if version == 1 else "<BxI", version, len(header)) + header + data


def archive(name: str, count: int, method: int = zipfile.ZIP_STORED) -> None:
    with zipfile.ZipFile(name, "w", method) as file:
        for index in range(count):
            with file.open(f"arr_{index}.npy", "w", force_zip64=True) as member:
                member.write(npy("'<f4'", "(4,)"))


archive("one.npz", 1)
archive("two.npz", 2)
archive("small.npz", 1, zipfile.ZIP_DEFLATED)
archive("model.pt", 1)
FILES = {
    "cut.npz": pathlib.Path("one.npz").read_bytes()[:-9],
    "excel.csv": b"\xef\xbb\xbf1,2\r\n3,4\r\n",
    "LOUD.NPY": npy("'<f4'", "(2, 2)"),
    "unnamed": npy("'<f4'", "(4L,)"),
    "version2.npy": npy("'<f4'", "(4,)", version=2),
    "complex.npy": npy("'<c8'", "(2,)"),
    "records.npy": npy("""[(('descr', "'>|O"), '<f4'), ('shape', [('fortran_order', '<f4', (3,))])]""", "()"),
    "padded.npy": npy("[('at', '<f4', (3,)), ('', '|V4')]", "(2,)", bytes(32)),
    "packed.npy": npy("[('at', '<f4', (6,)), ('id', '<i4')]", "(2,)", bytes(56)),
    "mask.npy": npy("'|b1'", "(16,)"),
    "short.npy": npy("[('name', '<U2')]", "(4,)"),
    "deep.npy": npy("[('a', " * 5000, "(4,)"),
}
for path, content in FILES.items():
    pathlib.Path(path).write_bytes(content)
