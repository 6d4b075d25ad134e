"""Prints tables as they are measured, and puts them between the markers of a Markdown page."""
import re
from pathlib import Path


class Table:
    def __init__(self, name: str, *headings: str, first_width: int = 16) -> None:
        self.name = name
        self.rows = [headings, ("---", *["---:"] * (len(headings) - 1))]
        self.widths = [max(len(heading), 8) for heading in headings]
        self.widths[0] = 42 if len(headings) < 5 else first_width
        print()
        self.show(headings)

    def show(self, cells: tuple[str, ...]) -> None:
        others = (cell.rjust(width) for cell, width in zip(cells[1:], self.widths[1:]))
        print(cells[0].ljust(self.widths[0]), *others, sep="  ", flush=True)

    def add(self, *cells: str) -> None:
        self.rows.append(cells)
        self.show(cells)

    def markdown(self) -> str:
        return "\n".join(f"| {' | '.join(row)} |" for row in self.rows)


def figure(value: float | None, unit: str = "") -> str:
    """About three digits, or nothing if it was not measured."""
    if value is None:
        return ""
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2 if value >= 1 else 3}f}{unit}"


def ratio(numerator: float | None, denominator: float | None) -> str:
    if not numerator or not denominator:
        return ""
    return f"{numerator / denominator:.{1 if numerator >= 3 * denominator else 2}f}×"


def rewrite_page(page: Path, parts: dict[str, str]) -> None:
    text = page.read_text(encoding="utf-8")
    for name, content in parts.items():
        found = re.search(f"<!-- {name} -->\n(.*?)<!-- end -->", text, re.DOTALL)
        if not found:
            raise SystemExit(f"{page} has no <!-- {name} --> marker")
        text = f"{text[:found.start(1)]}{content}\n{text[found.end(1):]}"
    page.write_text(text, encoding="utf-8")
