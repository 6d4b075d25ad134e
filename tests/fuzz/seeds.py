"""Gathers the project's own modules as seeds: seeds.py FOLDER fills a folder there for each target.

Needs spv-opt on the PATH. Shaders are left out unless glslangValidator and spirv-as are there too.
"""
import pathlib
import re
import shutil
import subprocess
import sys
from typing import Iterator

ROOT = pathlib.Path(__file__).resolve().parents[2]
LARGEST_SEED = 24_000
COMPILERS = {".comp": ["glslangValidator", "--quiet", "--target-env", "vulkan1.2"],
             ".spvasm": ["spirv-as", "--target-env", "spv1.5"]}
PIPELINES = ["builtin.module(spirv.module(inline{growth-limit=50},spirv.func(sroa,mem2reg)),cse)",
             'spirv-to-cpu{entry="main" spec=1=7,2=0.5 lanes=16 steps=9 unchecked=false}',
             "spirv-specialize{spec={1=2} freeze=true},canonicalize{region-simplify=disabled}",
             "convert-spirv-to-llvm{client-api=OpenCL},any(cse),reconcile-unrealized-casts",
             "spirv-specialize,spirv-flatten-regions,inline-all,mem2reg,convert-spirv-to-simt,"
             "scalarize,totalize,simt-unroll,simt-widen{lanes=8},simt-cut-barriers,"
             "convert-simt-to-llvm"]


def sources(suffix: str) -> list[pathlib.Path]:
    found = (path for folder in ("docs", "tests") for path in (ROOT / folder).rglob("*" + suffix))
    return sorted(path for path in found if "fuzz" not in path.relative_to(ROOT).parts)


def name_of(source: pathlib.Path) -> str:
    return f"{source.parent.name}-{source.stem}"


def spv_opt(module: bytes, *flags: str) -> bytes:
    """Empty if the module is refused."""
    done = subprocess.run(["spv-opt", *flags], input=module, capture_output=True, check=False)
    return b"" if done.returncode else done.stdout


def compiled_shaders(scratch: pathlib.Path) -> Iterator[tuple[str, bytes]]:
    for suffix, command in COMPILERS.items():
        for source in sources(suffix) if shutil.which(command[0]) else []:
            done = subprocess.run([*command, source, "-o", scratch], capture_output=True, check=False)
            if done.returncode == 0:
                yield name_of(source), scratch.read_bytes()
    scratch.unlink(missing_ok=True)


def text_cases() -> Iterator[tuple[str, bytes]]:
    for source in sources(".mlir"):
        for number, case in enumerate(source.read_bytes().split(b"// -----")):
            yield f"{name_of(source)}-{number}", re.sub(rb"(?m)^\s*//.*\n", b"", case)


def valid_modules(scratch: pathlib.Path) -> Iterator[tuple[str, bytes]]:
    for source in sources(".spvasm"):
        if spv_opt(source.read_bytes()):
            yield f"assembly/{name_of(source)}.spvasm", source.read_bytes()
    for name, binary in compiled_shaders(scratch):
        if text := spv_opt(binary):
            yield f"binary/{name}.spv", binary
            yield f"text/{name}.mlir", text
    for name, text in text_cases():
        if spv_opt(text):
            yield f"text/{name}.mlir", text
            yield f"binary/{name}.spv", spv_opt(text, "--emit=spirv")


def main(destination: str) -> None:
    folder = pathlib.Path(destination)
    for kind in ("assembly", "binary", "text", "pipeline"):
        (folder / kind).mkdir(parents=True, exist_ok=True)
    for name, module in valid_modules(folder / "scratch.spv"):
        if 20 < len(module) <= LARGEST_SEED:
            (folder / name).write_bytes(module)
    for number, pipeline in enumerate(PIPELINES):
        (folder / "pipeline" / f"{number}.txt").write_text(pipeline)


if __name__ == "__main__":
    main(*sys.argv[1:])
