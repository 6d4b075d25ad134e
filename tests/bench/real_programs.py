"""Unchanged llama.cpp, FFmpeg and wgpu, from conda-forge, on the Vulkan driver and on lavapipe."""
import array
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from processes import Command, Failure, run
from report import Table, figure, ratio
from settings import HERE, Settings

PACKAGES = {"llama": ["llama.cpp=9222=cpu*"], "media": ["ffmpeg=8", "wgpu-py", "numpy"]}
FILTERS = {  # The pixel format, the filter and the number of frames.
    "avgblur": ("yuv420p", "avgblur_vulkan=sizeX=3:sizeY=3", 10),
    "gblur": ("rgba", "gblur_vulkan=sigma=2", 10),
    "chromaber": ("rgba", "chromaber_vulkan=dist_x=4:dist_y=2", 30),
    "transpose": ("yuv420p", "transpose_vulkan", 30),
    "scale": ("rgba", "scale_vulkan=w=1280:h=720", 30),
    "bwdif": ("yuv420p", "bwdif_vulkan", 10),
    "nlmeans": ("yuv420p", "nlmeans_vulkan=r=5:p=3", 1),
}
SIDES = "Weir", "lavapipe"


def last_time_in(text: str) -> float:
    return float(re.findall(r"^\d+\.\d{3}$", text, re.M)[-1])


class Programs:
    """Each job checks Weir's results, and returns the milliseconds on both sides."""

    def __init__(self, settings: Settings) -> None:
        self.folder, self.threads = settings.folder, str(settings.threads)
        self.manifest = settings.tools.parent / "share/vulkan/icd.d/weir_icd.json"
        for name, packages in PACKAGES.items():
            if not (self.folder / name).is_dir():
                run(["micromamba", "create", "--yes", "--quiet", "--prefix", self.folder / name, "--override-channels",
                     "--channel", "conda-forge", *packages], seconds=1800)
        llama = self.folder / "llama"
        run([os.environ.get("CC", "cc"), "-O2", f"-I{llama}/include", HERE / "programs/llama.c", "-o", llama / "run",
             f"-L{llama}/lib", f"-Wl,-rpath,{llama}/lib,--allow-shlib-undefined", "-lllama", "-lggml", "-lggml-base",
             "-lm"])
        self.ffmpeg: Command = [self.folder / "media/bin/ffmpeg", "-v", "error", "-y", "-nostdin"]

    def run_on(self, side: str, command: Command, **variables: str) -> str:
        """With no shader cache, so that each run pays for what it compiles."""
        if side == "Weir":
            variables |= dict.fromkeys(["VK_DRIVER_FILES", "VK_ICD_FILENAMES"], str(self.manifest))
        else:
            variables["VK_LOADER_DRIVERS_SELECT"] = "*lvp*"
        with tempfile.TemporaryDirectory() as cache:
            return run(command, XDG_CACHE_HOME=cache, MESA_SHADER_CACHE_DISABLE="true", LP_NUM_THREADS=self.threads,
                       WEIR_VK_THREADS=self.threads, **variables).stdout

    def llama(self, kind: str, phase: str) -> list[float]:
        program, model = self.folder / "llama/run", self.folder / f"{kind}.gguf"
        if not model.exists():
            run([program, "make", model, kind])
        run([program, "cpu", model, phase, self.folder / "expected"])
        faster_way = {"Weir": {}, "lavapipe": dict(GGML_VK_DISABLE_COOPMAT="1", GGML_VK_DISABLE_COOPMAT2="1")}
        times = [last_time_in(self.run_on(side, [program, "vulkan", model, phase, self.folder / f"{side}.out"],
                                          GGML_VK_VISIBLE_DEVICES="0", **faster_way[side])) for side in SIDES]
        want, got = (array.array("f", (self.folder / name).read_bytes()) for name in ("expected", "Weir.out"))
        if len(want) != len(got) or not sum((a - b) ** 2 for a, b in zip(want, got)) < 2e-3 * sum(a * a for a in want):
            raise Failure("the logits differ from those of llama.cpp's CPU back end")
        return times

    def transcode(self, pixels: str, frames: int, arguments: Command) -> tuple[list[float], Path]:
        clip, times = self.folder / f"{pixels}-{frames}.nut", []
        if not clip.exists():
            run([*self.ffmpeg, "-f", "lavfi", "-i", "testsrc2=s=960x540,noise=alls=12", "-frames:v", frames,
                 "-pix_fmt", pixels, "-c:v", "rawvideo", clip])
        for side in SIDES:
            start = time.perf_counter()
            self.run_on(side, [*self.ffmpeg, "-init_hw_device", "vulkan=vk:0", "-filter_hw_device", "vk", "-i", clip,
                               *arguments, self.folder / f"{side}.out"])
            times.append((time.perf_counter() - start) * 1e3)
        return times, clip

    def filter(self, pixels: str, text: str, frames: int) -> list[float]:
        chain = f"hwupload,{text},hwdownload,format={pixels}"
        times, _ = self.transcode(pixels, frames, ["-vf", chain, "-f", "rawvideo"])
        got, want = ((self.folder / f"{side}.out").read_bytes()[::41] for side in SIDES)
        if len(got) != len(want) or not sum(abs(a - b) > 2 for a, b in zip(want, got)) < len(want) / 1000:
            raise Failure("the pictures differ from lavapipe's")
        return times

    def encode(self) -> list[float]:
        times, clip = self.transcode("yuv444p", 2, ["-vf", "hwupload", "-c:v", "ffv1_vulkan", "-level", "3",
                                                    "-slices", "256", "-f", "nut"])
        sums = {run([*self.ffmpeg, "-i", file, "-f", "md5", "-"]).stdout for file in (clip, self.folder / "Weir.out")}
        if len(sums) != 1:
            raise Failure("the stream does not decode to its input")
        return times

    def webgpu(self, job: str) -> list[float]:
        command = [self.folder / "media/bin/python3", HERE / "programs/webgpu.py", job]
        return [last_time_in(self.run_on(side, command, WGPU_BACKEND_TYPE="Vulkan", WEIR_VK_CLAIM_GRAPHICS="1"))
                for side in SIDES]

    def jobs(self) -> dict[str, dict[str, Callable[[], list[float]]]]:
        return {
            "llama.cpp": {f"{kind} {phase}": partial(self.llama, kind, phase)
                          for kind in ("f16", "q8_0", "q4_K") for phase in ("prompt", "generate")},
            "FFmpeg": {**{name: partial(self.filter, *row) for name, row in FILTERS.items()}, "ffv1": self.encode},
            "wgpu": {job: partial(self.webgpu, job) for job in ("matmul", "compact", "resize", "small-dispatches")},
        }


def measure(settings: Settings) -> Table:
    table = Table("programs", "Program and job", "Weir ms", "lavapipe ms", "Speed-up")
    if "lavapipe" not in settings.peers or not shutil.which("micromamba"):
        print("The programs need lavapipe and micromamba, and are left out.")
        return table
    for program, jobs in Programs(settings).jobs().items():
        speedups = []
        for name, job in jobs.items():
            with settings.case(f"{program} {name}"):
                ours, peer = map(min, zip(job(), job()))
                table.add(f"{program}: {name}", figure(ours), figure(peer), ratio(peer, ours))
                speedups.append(peer / ours)
        if speedups:
            table.add(f"**{program}, geometric mean**", "", "", f"**{ratio(geometric_mean(speedups), 1)}**")
    return table
