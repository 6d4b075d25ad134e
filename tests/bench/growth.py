"""How spv-opt's time grows on kernels that are far larger than real ones."""
import sys
import time

from processes import Command, Usage, run, usage_of
from report import Table, figure, ratio
from settings import HERE, Settings

GENERATOR = HERE.parent / "lit" / "limits" / "Inputs" / "large_kernel.py"
KERNELS = [("100,000 blocks", "blocks", 100_000), ("A chain of 1,000,000 ops", "chain", 1_000_000),
           ("10,000 buffers", "buffers", 10_000), ("A switch of 10,000 cases", "switch_with_stores", 10_000)]
WORK = [["--emit=spirv"], ["--spirv-to-cpu", "--emit=obj"]]


def least_usage(settings: Settings, command: Command) -> Usage:
    deadline = time.monotonic() + 2 * settings.seconds
    samples = [usage_of(command)]
    while time.monotonic() < deadline:
        samples.append(usage_of(command))
    return min(samples)


def usages(settings: Settings, shape: str, size: int) -> list[Usage]:
    tool, module = settings.tools / "spv-opt", settings.folder / "large.spv"
    run(["sh", "-c", '"$0" "$1" $2 $3 | "$4" -o "$5"', sys.executable, GENERATOR, shape, size, tool, module])
    without_warnings = ["sh", "-c", 'exec "$@" 2>/dev/null', "sh", tool, module, "-o", "/dev/null"]
    return [least_usage(settings, [*without_warnings, *options]) for options in WORK]


def measure(settings: Settings) -> Table:
    table = Table("growth", "Kernel", "To a binary ms", "Growth", "To an object ms", "Growth", "MiB", first_width=26)
    for label, shape, size in KERNELS:
        with settings.case(label):
            whole, part = usages(settings, shape, size), usages(settings, shape, size // 2)
            times = [cell for large, small in zip(whole, part)
                     for cell in (figure(large.cpu_ms), ratio(large.cpu_ms, small.cpu_ms))]
            table.add(label, *times, figure(whole[-1].peak_mib))
    return table
