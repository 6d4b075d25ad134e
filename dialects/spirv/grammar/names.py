"""How the grammar's names become those of C and of IR text."""

import re

VENDOR = re.compile(r"(KHR|EXT|NVX?|AMDX?|INTEL|ALTERA|QCOM|ARM|GOOGLE|VALVE|HUAWEI|MESA|IMG)$")

# Where MLIR departs from the grammar.
MLIR_MNEMONICS = {
    "FPFastMathMode": "fastmath_mode",
    "FPEncoding": "f_p_encoding",
    "CooperativeMatrixLayout": "coop_matrix_layout_khr",
    "CooperativeMatrixUse": "coop_matrix_use_khr",
    "CooperativeMatrixOperands": "cooperative_matrix_operands_khr",
}
MLIR_ENUMERANTS = {
    "Capability": {"UniformAndStorageBuffer16BitAccess": "StorageUniform16"},
    "CooperativeMatrixLayout": {"RowMajorKHR": "RowMajor", "ColumnMajorKHR": "ColumnMajor"},
    "CooperativeMatrixUse": {
        "MatrixAKHR": "MatrixA", "MatrixBKHR": "MatrixB", "MatrixAccumulatorKHR": "MatrixAcc"},
    "CooperativeMatrixOperands": {
        "NoneKHR": "None", "SaturatingAccumulationKHR": "AccSat",
        **{f"Matrix{part}SignedComponentsKHR": f"{part}Signed"
           for part in ("A", "B", "C", "Result")}},
}


def snake(name: str) -> str:
    """SLessThan gives sless_than, ConvertFToU convert_f_to_u, and GL.FAbs gl_fabs."""
    words = re.findall(r"[A-Z](?=To[A-Z])|[A-Z]{1,2}[a-z][a-z0-9]*(?:(?<=\d)D(?![a-z]))?"
                       r"|[A-Z][A-Z0-9]*(?![a-z])|[a-z0-9]+", name)
    return "_".join(words).lower()


def preferred_first(names: list[str]) -> list[str]:
    """Orders aliases so that the first is the same whichever of them a grammar favours."""
    ranks = {"": 0, "KHR": 1, "EXT": 2, "ALTERA": 4}

    def rank(name: str) -> tuple[bool, int]:
        vendor = VENDOR.search(name)
        return name != "None", ranks.get(vendor[0] if vendor else "", 3)

    return sorted(dict.fromkeys(names), key=rank)


def vendor_first(name: str) -> str:
    """AtomicFAddEXT gives EXT.AtomicFAdd."""
    vendor = VENDOR.search(name)
    return f"{vendor[0]}.{name[:vendor.start()]}" if vendor else name


def enum_c_type(kind: str) -> str:
    # weir_spirv_execution_mode() builds the op of that name.
    return f"weir_spirv_{snake(kind)}" + ("_kind" if kind == "ExecutionMode" else "")


def enum_def(kind: str) -> str:
    return f"weir_spirv_{snake(kind)}_attr_def"


def op_def(name: str) -> str:
    return f"weir_spirv_{snake(name)}_op"
