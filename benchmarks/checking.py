"""How often a check of generated programs is wrong: `python -m benchmarks.checking [N]`."""

import os
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

from benchmarks.measure import report


def trial(seed: int) -> tuple[str | None, float, str]:
    """Return what is wrong with the verdict on one program, the time it took, and the details."""
    harness = import_module("tests.life.checking.harness")
    program = harness.program(seed)
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        verdict = harness.verdict_on(program, Path(folder))
        seconds = time.perf_counter() - start
    size = f"{len(program.start[0])}x{len(program.start)}"
    about = size, program.layout, program.noise, program.mistake, f"start {program.is_start_given}"
    return harness.failure_in(program, verdict), seconds, f"{seed}, {about}: {verdict}"


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 3000
    first = int(sys.argv[2]) if sys.argv[2:] else 0
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # a check would take a start from stdin
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(trial, range(first, first + count), chunksize=10))
    for failure, _, details in results:
        if failure:
            print(failure, details[:330])
    print("slowest", max(results, key=lambda result: result[1])[2][:330])
    faults = Counter(failure for failure, _, _ in results)
    for kind in "false verdict", "wrong cause", "false size", "false edges":
        report(f"{kind}s".replace("ss", "s"), f"{faults[kind]} in {count:,}", not faults[kind])
    report("refused", f"{faults['refused'] / count:.1%}", faults["refused"] < 0.03 * count)
    times = sorted(seconds for _, seconds, _ in results)
    report("a check", f"{times[count // 2]:.2f} s, at worst {times[-1]:.2f} s", times[-1] < 2)


if __name__ == "__main__":
    main()
