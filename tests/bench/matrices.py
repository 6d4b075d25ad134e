"""A product of cooperative matrices on one core, beside that core's peak of fused multiply-adds."""
import math
import os
import random
import struct

import buffers
import dispatches
from peers import RUNNERS
from processes import Failure, run
from report import Table, figure
from settings import HERE, Settings

CHECKED_ELEMENTS = 500


def check(dispatch: dispatches.Dispatch, runner: dispatches.Runner, side: int) -> None:
    a, b = (struct.unpack(f"<{side * side}e", buffers.bytes_of(each)) for each in dispatch.description["buffers"][:2])
    product = memoryview(dispatch.results_on(runner)[1][0]).cast("f")
    for index in random.Random(0).sample(range(side * side), CHECKED_ELEMENTS):
        row, column = divmod(index, side)
        wanted = math.fsum(x * y for x, y in zip(a[row * side:(row + 1) * side], b[column::side]))
        if not math.isclose(product[index], wanted, abs_tol=dispatch.description["outputs"][0]["abs"]):
            raise Failure(f"row {row}, column {column} is {product[index]}, and should be {wanted}")


def measure_peak(settings: Settings) -> float:
    program = settings.folder / "fma-peak"
    run([os.environ.get("CC", "cc"), "-O2", "-march=native", "-ffp-contract=fast", "-o", program,
         RUNNERS / "fma_peak.c"])
    return float(run([program]).stdout)


def measure(settings: Settings) -> Table:
    table = Table("matrices", "On one core", "GFLOP/s", "FMA peak", "Share")
    try:
        dispatch = dispatches.prepare(HERE / "probes" / "cooperative_gemm.comp", settings.folder)
    except Failure:
        print("This glslang has no GL_KHR_cooperative_matrix, so the product is left out.")
        return table
    with settings.case("cooperative matrices"):
        side, runner = dispatch.description["push"][0][1], settings.weir(1)
        check(dispatch, runner, side)
        rate = 2e-6 * side ** 3 / dispatch.measure([runner], settings.seconds)[runner].dispatch_ms
        peak = measure_peak(settings)
        table.add(f"{side}³ product of f16, summed in f32", figure(rate), figure(peak), f"{rate / peak:.0%}")
    return table
