"""Adds up the cases in CTest's JUnit report, in which a whole Check or lit suite is one test."""
import collections
import re
import sys
from xml.etree import ElementTree

LIT_OUTCOMES = {"Passed": "passed", "Unsupported": "skipped", "Failed": "failed",
                "Unresolved": "failed", "Timed Out": "failed", "Unexpectedly Passed": "failed"}


def count_cases(status: str, output: str) -> collections.Counter[str]:
    counts: collections.Counter[str] = collections.Counter()
    for total, failures, errors in re.findall(r"Checks: (\d+), Failures: (\d+), Errors: (\d+)", output):
        failed = int(failures) + int(errors)
        counts.update(passed=int(total) - failed, failed=failed)
    _, found, lit_summary = output.rpartition("Total Discovered Tests")
    for outcome, number in re.findall(r"^  (\w[\w ]*?) *: +(\d+)", lit_summary if found else "", re.M):
        counts[LIT_OUTCOMES.get(outcome, "skipped")] += int(number)
    if status == "fail":
        counts["failed"] = max(counts["failed"], 1)
    elif not counts:
        counts["passed" if status == "run" else "skipped"] = 1
    return counts


def main() -> int:
    counts: collections.Counter[str] = collections.Counter()
    for test in ElementTree.parse(sys.argv[1]).iter("testcase"):
        counts += count_cases(test.get("status", "fail"), test.findtext("system-out", ""))
    if counts["skipped"]:
        print(f"{counts['skipped']} skipped, for want of a tool or a build option")
    print(f"{counts['passed']} passed, {counts['failed']} failed")
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
