"""Running one file in termgrid and in bgolly (Debian's `golly`), net of opening it."""

import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import report

RULES = Path("/usr/share/golly/Rules")
ALGORITHMS = ("QuickLife", "HashLife", "Generations", "RuleLoader", "Larger than Life")
ROUNDS = 3

# A fresh process has an empty memo. It times itself, since starting up would drown a short run.
_STEPPER = """
import sys, time
from pathlib import Path
from termgrid.life import Field, open_world, read_pattern
pattern = read_pattern(Path(sys.argv[1]).read_bytes())
field = pattern.named_field() or Field.infinite()
world = open_world(pattern, field=field, folders=[Path(sys.argv[3])])
start = time.perf_counter()
population = world.after(int(sys.argv[2])).population
print(time.perf_counter() - start, population)
"""


class Stepping(NamedTuple):
    """The time that a run took, and the population that it ended with."""

    seconds: float
    population: int


def race(path: Path, generations: int) -> float:
    """Report and return how many times as fast termgrid is. Each one's best round counts."""
    ours: list[Stepping] = []
    theirs: dict[str, float] = {}
    for _ in range(ROUNDS):
        ours.append(in_termgrid(path, generations))
        for algorithm in ALGORITHMS:
            patience = 1.2 * min(theirs.values()) + 0.2 if theirs else 20 * ours[0].seconds + 15
            if result := in_bgolly(path, generations, algorithm, patience):
                if result.population != ours[0].population:
                    raise SystemExit(f"{path.name}: the populations differ")
                theirs[algorithm] = min(result.seconds, theirs.get(algorithm, result.seconds))
    algorithm = min(theirs, key=theirs.__getitem__)
    seconds = min(ours).seconds
    ratio = theirs[algorithm] / seconds
    figures = f"{seconds:.3f} s; {algorithm} {theirs[algorithm]:.3f} s; {ratio:.2f} times"
    report(f"{path.name}, {generations:,} generations", figures)
    return ratio


def in_termgrid(path: Path, generations: int) -> Stepping:
    command = [sys.executable, "-c", _STEPPER, str(path), str(generations), str(RULES)]
    seconds, population = subprocess.check_output(command, text=True).split()
    return Stepping(float(seconds), int(population))


def in_bgolly(
    path: Path, generations: int, algorithm: str, patience: float | None = None
) -> Stepping | None:
    """Time one algorithm. Return None if it cannot run the file within `patience` seconds."""
    try:
        opening, _ = _run_bgolly(path, 0, algorithm, None)
        seconds, output = _run_bgolly(path, generations, algorithm, patience)
    except subprocess.TimeoutExpired:
        return None
    except subprocess.CalledProcessError:  # that algorithm does not take the rule
        return None
    return Stepping(max(seconds - opening, 0), int(output.split()[-1].replace(",", "")))


def _run_bgolly(
    path: Path, generations: int, algorithm: str, patience: float | None
) -> tuple[float, str]:
    steps = ["-m", str(generations), "-i", str(max(generations, 1))]
    command = ["bgolly", "-a", algorithm, "-s", f"{RULES}/", *steps, str(path)]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, timeout=patience, check=True)
    return time.perf_counter() - start, done.stdout
