"""The soup search: its speed beside apgluxe, its memory, and its shares.

usage: python -m benchmarks.search APGLUXE [SOUPS]    default 100,000

APGLUXE is a build of apgluxe 4.2 for b3s23 and C1 that has no network code, such as
AlephAlpha/apgluxe_offline.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measure import TERMGRID, report, run

# From Catagolue's statistics page for B3/S23 in C1, which Adam P. Goucher runs.
CATAGOLUE = {
    "block": 1_641_635_518_161_410,
    "blinker": 1_524_639_293_713_408,
    "beehive": 869_945_894_691_485,
    "glider": 467_343_903_744_820,
    "loaf": 256_651_602_436_129,
    "boat": 236_781_408_150_196,
    "ship": 163_492_510_796_214,
    "tub": 51_670_473_427_163,
}

_PEER_SOUPS = 20_000


def apgluxe_rate(program: Path) -> float:
    """Return how many soups a second apgluxe searches on one core, with their census."""
    command = [str(program.resolve()), "-n", str(_PEER_SOUPS), "-s", "k_", "-t", "1"]
    with tempfile.TemporaryDirectory() as folder:  # for its log
        start = time.perf_counter()
        subprocess.run(command, input=b"", capture_output=True, cwd=folder, check=True)
        return _PEER_SOUPS / (time.perf_counter() - start)


def report_shares(objects: list[dict[str, object]]) -> None:
    """Compare the shares of the eight commonest objects with Catagolue's."""
    counts = {each["name"]: int(str(each["count"])) for each in objects}
    total = sum(counts[name] for name in CATAGOLUE)
    for name, published in CATAGOLUE.items():
        ours = counts[name] / total
        theirs = published / sum(CATAGOLUE.values())
        report(name, f"{ours:.2%}; Catagolue {theirs:.2%}; {ours / theirs:.3f} times")


def main() -> None:
    apgluxe = Path(sys.argv[1])
    soups = int(sys.argv[2]) if sys.argv[2:] else 100_000
    search = [*TERMGRID, "life", "--json", "--seed", "k_", "--search"]
    results = []
    for count, jobs in (soups // 10, 1), (soups, 1), (soups, 2):
        before = apgluxe_rate(apgluxe)
        cost = run([*search, str(count), "--jobs", str(jobs)])
        peer = (before + apgluxe_rate(apgluxe)) / 2
        rate = count / cost.seconds
        figures = f"{rate:.0f} a second; apgluxe {peer:.0f}; {rate / peer:.2f} times"
        report(f"{count:,} soups, --jobs {jobs}", f"{figures}; {cost.mebibytes:.0f} MiB")
        results.append(json.loads(cost.output)["search"])
    report("the same on one core and on two", str(results[1] == results[2]))
    report("not settled", " ".join(results[2]["unsettled"]) or "none")
    report_shares(results[2]["objects"])


if __name__ == "__main__":
    main()
