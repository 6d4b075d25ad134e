"""CPU time and output size of spv-opt -O beside spirv-opt's, on shaders of growing size."""
import time
from pathlib import Path
from statistics import median

import large_shader
from processes import Command, run, usage_of
from report import Table, figure, ratio
from settings import Settings

MATERIALS = (1, 10, 100, 1000)
MOST_FOR_PEER = 100  # It takes minutes on the next.


def time_and_size(settings: Settings, command: Command, result: Path) -> tuple[float, float]:
    deadline = time.monotonic() + settings.seconds
    samples = [usage_of([*command, "-o", result]).cpu_ms]
    while time.monotonic() < deadline:
        samples.append(usage_of([*command, "-o", result]).cpu_ms)
    run(["spirv-val", "--target-env", "vulkan1.0", result])
    return median(samples), result.stat().st_size / 1024


def measure(settings: Settings) -> Table:
    table = Table("optimizer", "Materials", "Input", "Weir ms", "Peer ms", "Speed-up", "Growth",
                  "Weir size", "Peer size")
    source, binary, result = (settings.folder / name for name in ("materials.frag", "materials.spv", "result.spv"))
    previous = None
    for count in MATERIALS:
        with settings.case(f"{count} materials"):
            source.write_text(large_shader.generate(count))
            run(["glslangValidator", "-V", source, "-o", binary])
            ours, size = time_and_size(settings, [settings.tools / "spv-opt", binary, "-O"], result)
            theirs = their_size = None
            if (peer := settings.peers.get("spirv-opt")) and count <= MOST_FOR_PEER:
                theirs, their_size = time_and_size(settings, [peer.path, "--skip-validation", "-O", binary], result)
            table.add(str(count), figure(binary.stat().st_size / 1024), figure(ours), figure(theirs),
                      ratio(theirs, ours),
                      ratio(ours, previous), figure(size), figure(their_size))
            previous = ours
    return table
