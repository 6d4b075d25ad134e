"""Checks one kernel's results on several runners, and then times it on each."""
import json
import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import buffers
from peers import Program
from processes import Failure, run

RUN_MS = 100  # A timed run repeats the dispatch for about this long,
MOST_REPEATS = 51  # or this often.


class Times(NamedTuple):
    compile_ms: float
    dispatch_ms: float


class Runner(NamedTuple):
    program: Program
    threads: int


@dataclass
class Dispatch:
    source: Path
    description: buffers.Description
    folder: Path

    def kernel_for(self, program: Program) -> Path:
        return self.source.with_suffix(".cl") if program.name == "PoCL" else self.folder / "kernel.spv"

    def arguments(self) -> list[object]:
        push = self.folder / "push"
        push.write_bytes(buffers.push_bytes(self.description["push"]))
        words: list[object] = ["--groups", ",".join(map(str, self.description["groups"])), "--push", push]
        for buffer in self.description["buffers"]:
            place, path = buffer["bind"], buffers.input_file(buffer, self.folder)
            if "image" not in buffer:
                words += ["--buffer", f"{place}={path}"]
                continue
            words += ["--image", f"{place}={buffer['image']}:R8G8B8A8_UNORM:{path}"]
            if buffer.get("sampled"):
                words += ["--sampler", f"{place}=linear,clamp"]
        for number, value in self.description.get("spec", {}).items():
            words += ["--spec", f"{number}={value}"]
        return words

    def run_on(self, runner: Runner, *options: object) -> Times:
        program = runner.program
        done = run([program.path, self.kernel_for(program), *self.arguments(), "--threads", runner.threads,
                    "--time", *options])
        found = re.search(r"compile_ms=([\d.]+) dispatch_ms=([\d.]+)", done.stderr)
        if not found or not float(found[2]):
            raise Failure(f"{program.name} printed no times")
        return Times(float(found[1]), float(found[2]))

    def results_on(self, runner: Runner) -> tuple[Times, list[bytes]]:
        outputs = self.description["outputs"]
        paths = {output["bind"]: self.folder / f"output-{number}" for number, output in enumerate(outputs)}
        times = self.run_on(runner, *(word for bind in paths for word in ("--output", f"{bind}={paths[bind]}")))
        results = [paths[output["bind"]].read_bytes() for output in outputs]
        for path in paths.values():
            path.unlink()
        return times, results

    def check(self, runners: list[Runner]) -> dict[Runner, Times]:
        """Compares the first runner's outputs with those of each of the others."""
        times = {}
        times[runners[0]], ours = self.results_on(runners[0])
        for runner in runners[1:]:
            times[runner], theirs = self.results_on(runner)
            for output, got, wanted in zip(self.description["outputs"], ours, theirs):
                buffers.compare(output, got, wanted, runner.program.name)
        return times

    def measure(self, runners: list[Runner], seconds: float) -> dict[Runner, Times]:
        """The runners take turns, so that a busy spell hits them all, and each keeps its lowest median."""
        best = self.check([runner for runner in runners if self.kernel_for(runner.program).exists()])
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            for runner, before in best.items():
                now = self.run_on(runner, "--repeat", min(MOST_REPEATS, int(RUN_MS / before.dispatch_ms)) | 1)
                best[runner] = Times(min(before.compile_ms, now.compile_ms), min(before.dispatch_ms, now.dispatch_ms))
        return best


def prepare(source: Path, folder: Path, *definitions: str) -> Dispatch:
    """Compiles the GLSL. The dispatch can be used until the next one is prepared in `folder`."""
    run(["glslangValidator", "-V", "--target-env", "vulkan1.1", *definitions, source, "-o", folder / "kernel.spv"])
    return Dispatch(source, json.loads(source.with_suffix(".json").read_text()), folder)
