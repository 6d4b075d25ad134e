#!/usr/bin/env python3
"""Stands in for spv-run: compiles ahead of time for the baseline CPU, links with $LINK, and runs that.

usage: run_object.py KERNEL --groups X[,Y[,Z]] [--buffer PLACE=FILE]... [--output PLACE=FILE]... [--subgroup-size N]
"""
import argparse
import os
import pathlib
import platform
import shlex
import shutil
import subprocess
import tempfile

parser = argparse.ArgumentParser()
parser.add_argument("kernel")
parser.add_argument("--groups")
parser.add_argument("--subgroup-size", default="8")
parser.add_argument("--buffer", action="append", default=[])
parser.add_argument("--output", action="append", default=[])
flags = parser.parse_args()
main = pathlib.Path(__file__).parents[2] / "aarch64/Inputs/dispatch_files.c"

with tempfile.TemporaryDirectory() as work:
    subprocess.run(["spv-opt", flags.kernel, f"--spirv-to-cpu=subgroup-size={flags.subgroup_size}",
                    f"--target={platform.machine()}-linux-gnu", "-o", f"{work}/kernel.o"], check=True)
    subprocess.run([*shlex.split(os.environ["LINK"]), str(main), f"{work}/kernel.o", "-o", f"{work}/program",
                    f"-Wl,--defsym=kernel=weir_aot_{pathlib.Path(flags.kernel).stem}_main",
                    "-lweir-dispatch", "-lm", "-pthread"], check=True)
    copies = {place: shutil.copy(file, f"{work}/{place}") for place, file in (each.split("=") for each in flags.buffer)}
    subprocess.run([f"{work}/program", flags.groups, *(f"{place}={file}" for place, file in copies.items())],
                   check=True, env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"})
    for place, file in (each.split("=") for each in flags.output):
        shutil.copy(copies[place], file)
