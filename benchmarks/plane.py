"""Life on the plane, beside the better of bgolly's two algorithms.

usage: python -m benchmarks.plane [FILE:GENERATIONS ...]    these, as well as two soups
"""

import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.golly import race
from benchmarks.measure import report
from termgrid.life import Field, open_world, read_pattern, save_world, soup

SOUPS = ((256, 4096), (1024, 1024))  # the side, and generations


def saved_soup(folder: str, side: int) -> Path:
    path = Path(folder, f"soup-{side}.rle")
    save_world(soup(0.35, seed=1, field=Field(side, side)), path)
    save_world(open_world(read_pattern(path.read_bytes()), field=Field.infinite()), path)
    return path


def main() -> None:
    named = [argument.rpartition(":") for argument in sys.argv[1:]]
    ratios = [race(Path(name), int(generations)) for name, _, generations in named]
    with tempfile.TemporaryDirectory() as folder:
        ratios += [race(saved_soup(folder, side), generations) for side, generations in SOUPS]
    mean = statistics.geometric_mean(ratios)
    report("geometric mean", f"{mean:.2f} times as fast")


if __name__ == "__main__":
    main()
