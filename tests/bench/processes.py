"""Runs the programs that the benchmark measures."""
import os
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

Command = Sequence[object]


class Failure(Exception):
    """A program failed or gave a wrong result, so there is no figure to report."""


class Usage(NamedTuple):
    cpu_ms: float
    peak_mib: float


def run(command: Command, seconds: int = 120, **variables: str) -> subprocess.CompletedProcess[str]:
    words = list(map(str, command))
    try:
        done = subprocess.run(words, capture_output=True, text=True, errors="replace", timeout=seconds,
                              env=os.environ | variables)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(str(error)) from error
    if done.returncode:
        raise Failure(f"{words[0]} exited with {done.returncode}: {(done.stderr or done.stdout).strip()[-300:]}")
    return done


def usage_of(command: Command) -> Usage:
    """A child's peak memory is never less than that of this process, which should still be small."""
    child = subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    _, child.returncode, used = os.wait4(child.pid, 0)
    if child.returncode:
        raise Failure(f"{command[0]} failed")
    return Usage((used.ru_utime + used.ru_stime) * 1000, used.ru_maxrss / 1024)
