"""Solving Frogger as a whole process, beside importing numpy."""

import tempfile
from pathlib import Path

from benchmarks.measure import IMPORT_NUMPY, TERMGRID, medians, report
from termgrid.frogger import generate_traffic


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        commands = []
        for frames in (3000, 30_000, 100_000):
            path = Path(folder, str(frames))
            path.write_text(f"{generate_traffic(frames, seed=8)}\n")
            commands.append([*TERMGRID, "frogger", str(path)])
        numpy, short = medians(IMPORT_NUMPY, commands[0], rounds=21)
        long, longest = medians(*commands[1:], rounds=3)
        review = medians([*commands[0], "--check", "." * 3000], rounds=21)[0]
    ratio = short.seconds / numpy.seconds
    report("3,000 frames", f"{short}; import numpy {numpy}; {ratio:.2f} times", ratio <= 3)
    report("reviewing them", str(review), review.seconds <= 2 * short.seconds)
    is_linear = long.seconds <= 10 * short.seconds and long.mebibytes <= 10 * short.mebibytes
    report("30,000 frames", str(long), is_linear)
    report("100,000 frames", str(longest))


if __name__ == "__main__":
    main()
