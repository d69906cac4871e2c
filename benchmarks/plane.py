"""Life on the plane, beside the better of bgolly's two algorithms.

usage: python -m benchmarks.plane [FILE:GENERATIONS ...]    these, as well as two soups
"""

import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.golly import in_bgolly, in_termgrid
from benchmarks.measure import report
from termgrid.life import Field, open_world, read_pattern, save_world, soup

ROUNDS = 3
SOUPS = ((256, 4096), (1024, 1024))  # the side, and generations


def saved_soup(folder: str, side: int) -> Path:
    path = Path(folder, f"soup-{side}.rle")
    save_world(soup(0.35, seed=1, field=Field(side, side)), path)
    save_world(open_world(read_pattern(path.read_bytes()), field=Field.infinite()), path)
    return path


def race(path: Path, generations: int) -> float:
    """How many times as fast termgrid is. Each one's best round counts."""
    ours = min(in_termgrid(path, generations) for _ in range(ROUNDS))
    theirs: dict[str, float] = {}
    for algorithm in ("HashLife", "QuickLife") * ROUNDS:
        patience = 1.2 * min(theirs.values()) + 0.2 if theirs else None
        if result := in_bgolly(path, generations, algorithm, patience):
            if result.population != ours.population:
                raise SystemExit(f"{path.name}: the populations differ")
            theirs[algorithm] = min(result.seconds, theirs.get(algorithm, result.seconds))
    algorithm = min(theirs, key=theirs.__getitem__)
    ratio = theirs[algorithm] / ours.seconds
    figures = f"{ours.seconds:.3f} s; {algorithm} {theirs[algorithm]:.3f} s; {ratio:.2f} times"
    report(f"{path.name}, {generations:,} generations", figures, ratio >= 1 / 1.5)
    return ratio


def main() -> None:
    named = [argument.rpartition(":") for argument in sys.argv[1:]]
    ratios = [race(Path(name), int(generations)) for name, _, generations in named]
    with tempfile.TemporaryDirectory() as folder:
        ratios += [race(saved_soup(folder, side), generations) for side, generations in SOUPS]
    mean = statistics.geometric_mean(ratios)
    report("geometric mean", f"{mean:.2f} times as fast", mean >= 1.25)


if __name__ == "__main__":
    main()
