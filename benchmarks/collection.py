"""Every pattern of Debian's `golly` for 100 generations, beside bgolly.

Each side's best round counts, and bgolly's best algorithm. Both give the population, and the cells
are compared too, apart from their position.
"""

import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.golly import ALGORITHMS, ROUNDS, RULES
from benchmarks.measure import report
from termgrid.base import InputError
from termgrid.life import Field, open_world, read_pattern
from termgrid.life.engines.world import World
from termgrid.life.formats.pattern import Pattern
from termgrid.life.shapes.shape import Shape

PATTERNS = Path("/usr/share/golly/Patterns")
GENERATIONS = 100
_SUFFIXES = {".rle", ".mc", ".lif", ".mcl"}
_MOST_CELLS_COMPARED = 5_000_000
_TIMEOUT = 4  # seconds; an algorithm that needs more is not the best one for that file


def opened(path: Path) -> tuple[World, Pattern]:
    """Open a pattern as Golly does: on the plane, unless the file names a field."""
    pattern = read_pattern(path.read_bytes())
    field = pattern.named_field() or Field.infinite()
    return open_world(pattern, field=field, folders=[path.parent, RULES]), pattern


def in_termgrid(path: Path) -> tuple[float, World]:
    """Return the seconds that stepping takes, and the world. Each call has an empty memo."""
    world, _ = opened(path)
    start = time.perf_counter()
    world = world.after(GENERATIONS)
    return time.perf_counter() - start, world


def in_bgolly(path: Path, goal: int, result: Path) -> tuple[float, int] | None:
    """Return the best algorithm's seconds net of opening, and the population, if any runs it."""
    outcomes = []
    for algorithm in ALGORITHMS:
        command = ["bgolly", "-a", algorithm, "-s", f"{RULES}/", "-i", str(GENERATIONS), "-m"]
        first, output = _timed([*command, str(goal), str(path)])
        if f"{goal:,}: " in output:
            after_label = output.rpartition(f"{goal:,}: ")[2]
            population = int(after_label.split()[0].replace(",", ""))
            opening = _best_time([*command, str(goal - GENERATIONS), str(path)])
            seconds = min(first, _best_time([*command, str(goal), str(path)]))
            outcomes.append((max(seconds - opening, 0), population, command))
    if not outcomes:
        return None
    seconds, population, command = min(outcomes)
    if population <= _MOST_CELLS_COMPARED:
        writing = [*command, str(goal), "-o", str(result), str(path)]
        subprocess.run(writing, capture_output=True, check=False)
    return seconds, population


def _best_time(command: list[str]) -> float:
    return min(_timed(command)[0] for _ in range(ROUNDS))


def _timed(command: list[str]) -> tuple[float, str]:
    start = time.perf_counter()
    try:
        output = subprocess.run(command, capture_output=True, timeout=_TIMEOUT, check=False).stdout
    except subprocess.TimeoutExpired:
        output = b""
    return time.perf_counter() - start, output.decode(errors="replace")


def cells_in(shape: Shape) -> bytes:
    """Return a shape's cells as bytes that are the same wherever the shape lies."""
    bounds = shape.bounds()
    bands = [np.stack(band) for band in shape.bands(bounds.left, bounds.top)] if bounds else []
    return np.concatenate(bands, axis=1).tobytes() if bands else b""


def compare(path: Path, result: Path, seconds: Counter[str]) -> str:
    """Run a pattern in both programs, add their times to `seconds`, and return the outcome."""
    try:
        _, pattern = opened(path)
        ours, world = min((in_termgrid(path) for _ in range(ROUNDS)), key=lambda run: run[0])
    except InputError as error:
        print(f"  refused {path.name}: {error}", flush=True)
        return "refused"
    result.unlink(missing_ok=True)
    theirs = in_bgolly(path, pattern.generation + GENERATIONS, result)
    if theirs is None:
        return "bgolly cannot run it"
    their_seconds, their_population = theirs
    if "history" in pattern.rule.lower() and world.rule.states == 2:  # only its live cells are kept
        their_shape = read_pattern(result.read_bytes()).shape.odd_states()
        is_same = cells_in(their_shape) == cells_in(world.shape())
    else:
        is_same = their_population == world.population
        if is_same and result.exists() and world.population:
            is_same = cells_in(read_pattern(result.read_bytes()).shape) == cells_in(world.shape())
    seconds.update({"termgrid": ours, "bgolly": their_seconds})
    return "the same" if is_same else "different"


def main() -> None:
    files = PATTERNS.rglob("*")
    paths = [path for path in files if Path(path.name.removesuffix(".gz")).suffix in _SUFFIXES]
    outcomes: Counter[str] = Counter()
    seconds: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for path in sorted(paths):
            outcome = compare(path, Path(folder, "result.rle"), seconds)
            outcomes[outcome] += 1
            if outcome not in ("the same", "refused"):
                print(f"  {outcome}: {path.name}", flush=True)
    report(f"{len(paths)} patterns", str(dict(outcomes)), not outcomes["different"])
    report("stepping", ", ".join(f"{name} {total:.1f} s" for name, total in seconds.items()))


if __name__ == "__main__":
    main()
