"""Checks that this build has every name in a list: names.py LIST. Without one, it prints its own."""
import pathlib
import re
import subprocess
import sys
import textwrap

ROOT = pathlib.Path(__file__).resolve().parents[4]
MODULE_FOLDERS = "core", "dialects", "conversions", "passes", "runtime", "tools"


def names_in_headers() -> set[str]:
    """Those that end in an underscore are private, and those that end in _H are include guards."""
    headers = (path for folder in MODULE_FOLDERS for path in (ROOT / folder).rglob("include/weir/**/*.h"))
    code = re.sub(r"//.*", "", "".join(path.read_text() for path in headers))
    return {name for name in re.findall(r"\b(?:weir|WEIR)_\w+", code) if not name.endswith(("_", "_H"))}


def flags_of(tool: str) -> set[str]:
    """Passes are flags too, and their options come below them."""
    found, flag = set(), ""
    for line in subprocess.check_output([tool, "--help"], text=True).splitlines():
        if match := re.match(r"  (--?[\w-]+)", line):
            found.add(flag := tool + match[1])
        elif match := re.match(r" {6}([a-z][\w-]*)", line):
            found.add(f"{flag}={match[1]}")
    return found


if __name__ == "__main__":
    present = names_in_headers() | flags_of("spv-opt") | flags_of("spv-run") | flags_of("spv-reduce")
    if len(sys.argv) == 1:
        print(textwrap.fill(" ".join(sorted(present)), 120, break_on_hyphens=False))
    elif missing := set(pathlib.Path(sys.argv[1]).read_text().split()) - present:
        sys.exit(f"no longer offered: {' '.join(sorted(missing))}")
