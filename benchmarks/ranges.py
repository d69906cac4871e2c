"""Golly's Larger than Life patterns beside bgolly: `python -m benchmarks.ranges`."""

import statistics

from benchmarks.collection import PATTERNS
from benchmarks.golly import in_bgolly, race
from benchmarks.measure import report

SECONDS = 0.25  # that bgolly is to take, at least


def main() -> None:
    ratios = []
    for path in sorted((PATTERNS / "Larger-than-Life").iterdir()):
        generations = 2
        while (run := in_bgolly(path, generations, "Larger than Life")) and run.seconds < SECONDS:
            generations *= 2
        ratios.append(race(path, generations))
    mean = statistics.geometric_mean(ratios)
    report("the geometric mean", f"{mean:.2f} times", mean >= 2)
    report("the slowest", f"{min(ratios):.2f} times", min(ratios) >= 1)


if __name__ == "__main__":
    main()
