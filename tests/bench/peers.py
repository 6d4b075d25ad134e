"""Finds the programs to compare with. One that is not installed is left out."""
import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple

from processes import Failure, run

RUNNERS = Path(__file__).resolve().parent / "runners"


class Program(NamedTuple):
    name: str
    path: Path
    version: str


def build_runner(name: str, sources: list[str], library: str, folder: Path) -> Program | None:
    """With no arguments, a runner prints its peer's version, or fails if there is none."""
    path = folder / f"{name}-run"
    try:
        run([os.environ.get("CC", "cc"), "-O2", "-o", path, *(RUNNERS / s for s in ["runner.c", *sources]), library])
        return Program(name, path, version_in(run([path]).stdout))
    except Failure:
        return None


def find_tool(name: str, *other_names: str) -> Program | None:
    for each in name, *other_names:
        if path := shutil.which(each):
            done = run([path, "--version"])
            return Program(name, Path(path), version_in(done.stdout + done.stderr))
    return None


def version_in(text: str) -> str:
    found = re.search(r"\d+(\.\d+)+", text)
    return found[0] if found else "of unknown version"


def find_peers(folder: Path) -> dict[str, Program]:
    found = {
        "lavapipe": build_runner("lavapipe", ["vulkan.c", "vulkan_device.c"], "-lvulkan", folder),
        "PoCL": build_runner("PoCL", ["opencl.c"], "-lOpenCL", folder),
        "mlir-opt": find_tool("mlir-opt", "mlir-opt-22"),
        "spirv-opt": find_tool("spirv-opt"),
    }
    for name, program in found.items():
        if not program:
            print(f"{name} is not installed, and is left out.")
    return {name: program for name, program in found.items() if program}
