"""How times scale: with threads, with uneven work, down to one workgroup, and with the size of the code."""
import os

import dispatches
from report import Table, figure, ratio
from settings import HERE, Settings

COMPUTE_BOUND = "mandelbrot", "nbody", "sgemm"
SMALL_DISPATCH_REPEATS = 20001


def second_thread_gain(settings: Settings, dispatch: dispatches.Dispatch) -> str:
    one, two = dispatch.measure([settings.weir(1), settings.weir(2)], settings.seconds).values()
    return ratio(one.dispatch_ms, two.dispatch_ms)


def measure_threads(settings: Settings, table: Table) -> None:
    sources = {name: HERE / "kernels" / f"{name}.comp" for name in COMPUTE_BOUND}
    sources["uneven work"] = HERE / "probes" / "uneven.comp"
    for name, source in sources.items():
        with settings.case(f"two threads on {name}"):
            table.add(f"Two threads over one: {name}",
                      second_thread_gain(settings, dispatches.prepare(source, settings.folder)), "")


def add_row(table: Table, label: str, cells: list[str]) -> None:
    table.add(label, *(cells + [""])[:2])


def measure_small_dispatch(settings: Settings, table: Table) -> None:
    dispatch = dispatches.prepare(HERE / "probes" / "uneven.comp", settings.folder)
    dispatch.description.update(groups=[1], push=[("u32", 1), ("u32", 1)])
    runners = list(dispatch.check(settings.runners("lavapipe")))
    times = [dispatch.run_on(runner, "--repeat", SMALL_DISPATCH_REPEATS) for runner in runners]
    add_row(table, "Dispatch of one workgroup", [figure(each.dispatch_ms * 1000, " µs") for each in times])


def measure_compile_growth(settings: Settings, table: Table) -> None:
    times = []
    for body, stages in ("TEN", 10), ("HUNDRED", 100):
        dispatch = dispatches.prepare(HERE / "probes" / "stages.comp", settings.folder, f"-DBODY={body}")
        best = dispatch.measure(settings.runners("lavapipe"), settings.seconds)
        times.append([each.compile_ms for each in best.values()])
        add_row(table, f"Compiling a kernel of {stages} stages", [figure(each, " ms") for each in times[-1]])
    add_row(table, "Growth of compile time", [ratio(large, small) for small, large in zip(*times)])


def measure(settings: Settings) -> Table:
    table = Table("scaling", "Measure", "Weir", "lavapipe")
    if len(os.sched_getaffinity(0)) > 1:
        measure_threads(settings, table)
    with settings.case("one workgroup"):
        measure_small_dispatch(settings, table)
    with settings.case("growth of compile time"):
        measure_compile_growth(settings, table)
    return table
