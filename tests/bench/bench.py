#!/usr/bin/env python3
"""Measures Weir beside whichever of lavapipe, PoCL, mlir-opt and spirv-opt are installed.

Results are checked before anything is timed. docs/performance.md describes the method.
"""
import argparse
import os
import platform
import re
import sys
from pathlib import Path

import chart
import framework_speed
import growth
import kernel_speed
import matrices
import optimizer
import real_programs
import scaling
from peers import find_peers
from report import Table, rewrite_page
from settings import HERE, Settings

ROOT = HERE.parent.parent
KERNELS = {source.stem: source for source in sorted((HERE / "kernels").glob("*.comp"))}
PARTS = ["framework", "optimizer", "programs", "kernels", "matrices", "scaling", "growth"]


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("only", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} or a kernel; default: all")
    parser.add_argument("--build", type=Path, default=ROOT / os.environ.get("WEIR_BUILD", "build"),
                        help="the folder of a Release build")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), help="default: one for each CPU")
    parser.add_argument("--seconds", type=float, default=1, help="the time spent on timing each case")
    parser.add_argument("--write", action="store_true", help="update docs/performance.md and its chart")
    arguments = parser.parse_args()
    for name in arguments.only:
        if name not in PARTS and name not in KERNELS:
            parser.error(f"'{name}' is none of {', '.join([*PARTS, *KERNELS])}")
    if arguments.write and arguments.only:
        parser.error("--write takes all its figures from one whole run")
    if not (arguments.build / "bin" / "spv-opt").exists():
        parser.error(f"nothing is built in {arguments.build}")
    return arguments


def find_in(path: Path, pattern: str, otherwise: str) -> str:
    found = re.search(pattern, path.read_text()) if path.exists() else None
    return found[1].strip() if found else otherwise


def describe(settings: Settings) -> str:
    processors, cache = Path("/proc/cpuinfo"), settings.tools.parent / "CMakeCache.txt"
    model = find_in(processors, r"model name\s*: (.*)", platform.machine())
    vectors = [name for name in ("avx512f", "avx2", "asimd") if find_in(processors, rf"\b({name})\b", "")][:1]
    build = find_in(cache, r"CMAKE_BUILD_TYPE:\w+=(.+)", "unknown")
    linking = " with `-DWEIR_LTO=OFF`" if find_in(cache, r"WEIR_LTO:BOOL=(OFF)", "") else ""
    peers = ", ".join(f"{peer.name} {peer.version}" for peer in settings.peers.values()) or "none"
    return (f"Measured by `./dev bench` on {', '.join([model, *vectors])}, with {settings.threads} threads"
            f" and a {build} build{linking}.\nPeers: {peers}.")


def write_docs(settings: Settings, tables: list[Table], results: kernel_speed.Results) -> None:
    parts = {"setting": describe(settings)} | {table.name: table.markdown() for table in tables}
    rewrite_page(ROOT / "docs" / "performance.md", parts)
    speedups = {peer: each for peer in kernel_speed.PEERS if (each := kernel_speed.speedups(results, peer))}
    if speedups:
        title = f"Weir's speed-up on {len(results)} compute kernels, with {settings.threads} threads"
        (ROOT / "docs" / "performance.svg").write_text(chart.draw(speedups, title), encoding="utf-8")


def main() -> int:
    arguments = read_arguments()
    chosen, build = arguments.only or PARTS, arguments.build.resolve()
    folder = build / "bench"
    folder.mkdir(exist_ok=True)
    settings = Settings(build / "bin", folder, find_peers(folder), arguments.threads, arguments.seconds)
    print(describe(settings))

    tables = []
    results: kernel_speed.Results = {}
    if "framework" in chosen:  # First, while this process is small.
        tables.append(framework_speed.measure(settings))
    if "optimizer" in chosen:
        tables.append(optimizer.measure(settings))
    if "programs" in chosen:
        tables.append(real_programs.measure(settings))
    if sources := [source for name, source in KERNELS.items() if name in chosen or "kernels" in chosen]:
        table, results = kernel_speed.measure(settings, sources)
        tables.append(table)
    if "matrices" in chosen:
        tables.append(matrices.measure(settings))
    if "scaling" in chosen:
        tables.append(scaling.measure(settings))
    if "growth" in chosen:
        tables.append(growth.measure(settings))

    if settings.failures:
        print(f"\nFailed: {', '.join(settings.failures)}", file=sys.stderr)
        return 1
    if arguments.write:
        write_docs(settings, tables, results)
    return 0


if __name__ == "__main__":
    sys.exit(main())
