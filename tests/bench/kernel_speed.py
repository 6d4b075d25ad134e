"""Dispatch and compile times of the kernels, beside lavapipe's and PoCL's."""
from pathlib import Path
from statistics import geometric_mean

import dispatches
from report import Table, figure, ratio
from settings import Settings

PEERS = "lavapipe", "PoCL"
Results = dict[str, dict[str, dispatches.Times]]  # By kernel, and then by program.


def speedups(results: Results, peer: str) -> dict[str, float]:
    return {kernel: times[peer].dispatch_ms / times["Weir"].dispatch_ms
            for kernel, times in results.items() if peer in times}


def row_of(times: dict[str, dispatches.Times]) -> list[str]:
    dispatch = {name: each.dispatch_ms for name, each in times.items()}
    compiling = {name: each.compile_ms for name, each in times.items()}
    return [figure(dispatch["Weir"]), *(figure(dispatch.get(peer)) for peer in PEERS),
            *(ratio(dispatch.get(peer), dispatch["Weir"]) for peer in PEERS),
            figure(compiling["Weir"]), figure(compiling.get("lavapipe")),
            ratio(compiling["Weir"], compiling.get("lavapipe"))]


def row_of_means(results: Results) -> list[str]:
    gains = (speedups(results, peer).values() for peer in PEERS)
    costs = [times["Weir"].compile_ms / times["lavapipe"].compile_ms
             for times in results.values() if "lavapipe" in times]
    return ["", "", "", *(ratio(geometric_mean(each), 1) if each else "" for each in gains), "", "",
            ratio(geometric_mean(costs), 1) if costs else ""]


def measure(settings: Settings, sources: list[Path]) -> tuple[Table, Results]:
    table = Table("kernels", "Kernel", "Weir ms", "lavapipe ms", "PoCL ms", "Over lavapipe", "Over PoCL",
                  "Compile ms", "lavapipe's", "Ratio")
    results: Results = {}
    for source in sources:
        with settings.case(source.stem):
            best = dispatches.prepare(source, settings.folder).measure(settings.runners(*PEERS), settings.seconds)
            results[source.stem] = {runner.program.name: times for runner, times in best.items()}
            unchecked = "" if len(best) > 1 else " (unchecked)"
            table.add(source.stem + unchecked, *row_of(results[source.stem]))
    table.add("Geometric mean", *row_of_means(results))
    return table, results
