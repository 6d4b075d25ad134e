"""CPU time and peak memory of spv-opt on large modules, beside spirv-opt's and mlir-opt's."""
import hashlib
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

import large_binary
import large_gpu
import large_text
from processes import Command, Failure, Usage, run, usage_of
from report import Table, figure, ratio
from settings import HERE, Settings

UNIFY, LOWER = "--spirv-unify-aliased-resource", "--convert-spirv-to-llvm"
GPU = ["--convert-gpu-to-spirv", "--spirv-lower-abi-attrs", "--spirv-update-vce"]
PEER_OPTIONS = {"spirv-opt": ["--skip-validation"], "mlir-opt": ["--mlir-disable-threading"]}


class Case(NamedTuple):
    name: str
    peer: str
    size: int  # In instructions or lines. The case also runs at a tenth of it.
    options: list[str]
    peer_options: list[str]


CASES = [
    Case("binary", "spirv-opt", 500_000, ["--emit=spirv"], []),
    Case("upgrade", "spirv-opt", 500_000, ["--spirv-upgrade-memory-model", "--emit=spirv"], ["--upgrade-memory-model"]),
    Case("text", "mlir-opt", 200_000, [], []),
    Case("unify", "mlir-opt", 200_000, [UNIFY], [UNIFY]),
    Case("to-llvm", "mlir-opt", 200_000, [LOWER], [LOWER]),
    Case("gpu", "mlir-opt", 200_000, GPU, GPU),
    Case("start-up", "spirv-opt", 0, ["--emit=spirv"], []),
]


def input_for(case: Case, size: int, folder: Path) -> Path:
    binary = case.peer == "spirv-opt"
    generator = large_binary if binary else large_gpu if case.name == "gpu" else large_text
    version = hashlib.sha256((HERE / f"{generator.__name__}.py").read_bytes()).hexdigest()[:8]
    path = folder / f"{version}-{size}.{'spv' if binary else 'mlir'}"
    if not path.exists():
        partial = path.with_suffix(".partial")
        partial.write_bytes(generator.generate(size))
        if binary:
            run(["spirv-as", "--target-env", "spv1.3", partial, "-o", partial])
        partial.replace(path)
    return path


def text_of(module: Path, binary: bool) -> str:
    return run(["spirv-dis", "--raw-id", module]).stdout if binary else module.read_text()


def did_the_work(case: Case, source: Path, result: Path) -> bool:
    """A guard against timing a tool that did less than was asked. The tests check the passes in full."""
    before, after = (text_of(module, case.peer == "spirv-opt") for module in (source, result))
    if case.peer == "spirv-opt":
        model = "Logical Vulkan" if case.name == "upgrade" else "Logical GLSL450"
        return model in after and after.count("OpStore") == before.count("OpStore")
    if case.name == "gpu":
        return (after.count("spirv.EntryPoint"), after.count('spirv.Store "StorageBuffer"')) == (
            before.count("gpu.func"), before.count("memref.store"))
    if case.name == "to-llvm":
        return after.count("llvm.store") == before.count("spirv.Store") and "spirv.Load" not in after
    variables = before.count("spirv.GlobalVariable") // (len(large_text.ELEMENTS) if case.name == "unify" else 1)
    return (after.count("spirv.Store"), after.count("spirv.GlobalVariable")) == (before.count("spirv.Store"), variables)


def medians(settings: Settings, case: Case, size: int, aside: Executor) -> list[Usage]:
    """Weir's, and then the peer's if it is installed."""
    source, result = aside.submit(input_for, case, size, settings.folder).result(), settings.folder / "result"
    commands: list[Command] = [[settings.tools / "spv-opt", source, *case.options, "-o", result]]
    if peer := settings.peers.get(case.peer):
        commands.append([peer.path, *PEER_OPTIONS[case.peer], *case.peer_options, source, "-o", result])
    samples = []
    for command in commands:
        result.unlink(missing_ok=True)
        samples.append([usage_of(command)])
        if not aside.submit(did_the_work, case, source, result).result():
            raise Failure(f"{command[0]} wrote a wrong result")
    deadline = time.monotonic() + settings.seconds
    while time.monotonic() < deadline or len(samples[0]) < 3:
        for command, taken in zip(commands, samples):
            result.unlink()
            taken.append(usage_of(command))
    return [Usage(median(each.cpu_ms for each in taken), median(each.peak_mib for each in taken)) for taken in samples]


def row_of(settings: Settings, case: Case, aside: Executor) -> list[str]:
    ours, *peer = medians(settings, case, case.size, aside)
    peer_ms, peer_mib = peer[0] if peer else (None, None)
    times = [case.name, case.peer, figure(ours.cpu_ms), figure(peer_ms), ratio(peer_ms, ours.cpu_ms)]
    if not case.size:  # Its memory is below what usage_of() can see.
        return [*times, "", "", "", ""]
    small = medians(settings, case, case.size // 10, aside)
    return [*times, ratio(small[-1].cpu_ms if peer else None, small[0].cpu_ms), ratio(ours.cpu_ms, small[0].cpu_ms),
            figure(ours.peak_mib), figure(peer_mib)]


def measure(settings: Settings) -> Table:
    table = Table("framework", "Case", "Peer name", "Weir ms", "Peer ms", "Speed-up", "At a tenth", "Growth",
                  "Weir MiB", "Peer MiB")
    with ProcessPoolExecutor(1) as aside:  # Whatever needs much memory runs there.
        for case in CASES:
            with settings.case(case.name):
                table.add(*row_of(settings, case, aside))
    return table
