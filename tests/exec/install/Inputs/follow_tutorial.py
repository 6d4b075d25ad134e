"""Follows the tutorial in the current folder: writes its files, runs its commands and compares their output.

usage: follow_tutorial.py TUTORIAL EXAMPLE_FOLDER...
"""
import pathlib
import re
import subprocess
import sys


def write_file(name: str, text: str, examples: list[pathlib.Path]) -> None:
    if not any((folder / name).exists() and (folder / name).read_text() == text for folder in examples):
        sys.exit(f"the tutorial's {name} differs from the one among the examples")
    pathlib.Path(name).write_text(text)


def comparable(output: str) -> str:
    """Which counterexample is found depends on the version of z3."""
    return re.sub(r"(=|is) -?\d+", r"\1 N", output.rstrip()) if "WRONG" in output else output.rstrip()


def run_session(text: str) -> None:
    for step in re.split(r"^\$ ", text, flags=re.M)[1:]:
        command, _, expected = step.partition("\n")
        result = subprocess.run(["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if comparable(result.stdout) != comparable(expected) or result.returncode != int("error:" in expected):
            sys.exit(f"$ {command}\nexpected:\n{expected}but got, with status {result.returncode}:\n{result.stdout}")


def main() -> None:
    tutorial, *examples = map(pathlib.Path, sys.argv[1:])
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", tutorial.read_text(), flags=re.M | re.S)
    assert any(language == "console" for language, _ in blocks)
    for language, text in blocks:
        if language == "console":
            run_session(text)
        elif language != "sh":
            write_file(text.split()[1].rstrip(":"), text, examples)


if __name__ == "__main__":
    main()
