"""Life beside bgolly (Debian's `golly`): whole processes, the same file, equal populations."""

import json
import shutil
import statistics
import sys
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

from benchmarks.measure import IMPORT_NUMPY, TERMGRID, Cost, medians, on_terminal, report
from termgrid import Canvas
from termgrid.files.source import bundled_folder
from termgrid.life import Field, open_world, read_pattern, save_world, soup
from termgrid.life.scene import LifeScene

MEMORY_CAP = 512  # MiB, as docs/life.md states


def beside_golly(path: Path, generations: int, algorithm: str, rounds: int) -> list[Cost]:
    """termgrid, bgolly and `import numpy`."""
    ours = [*TERMGRID, "life", str(path), "--at", str(generations), "--json"]
    steps = ["-m", str(generations), "-i", str(generations)]
    costs = medians(
        ours, ["bgolly", "-a", algorithm, *steps, str(path)], IMPORT_NUMPY, rounds=rounds
    )
    theirs = int(costs[1].output.split()[-1].replace(",", ""))
    if json.loads(costs[0].output)["population"] != theirs:
        raise SystemExit(f"{path.name}: the populations differ")
    return costs


def torus(field: Field, generations: int, target: int) -> None:
    world = soup(0.35, seed=1, field=field)
    with tempfile.TemporaryDirectory() as folder:
        save_world(world, Path(folder, "soup.rle"))
        ours, golly, _ = beside_golly(Path(folder, "soup.rle"), generations, "QuickLife", rounds=3)
    ratio = golly.seconds / ours.seconds
    figures = f"{ours}; bgolly {golly}; {ratio:.1f} times as fast"
    report(f"{field} torus, {generations:,} generations", figures, ratio >= target)
    step = min(timeit.repeat(lambda: world.leap(1), number=1000, repeat=5)) / 1000
    theirs = generations / golly.seconds
    report(
        "  raw stepping, no cycle", f"{1 / step:,.0f} generations a second; bgolly {theirs:,.0f}"
    )


def plane(name: str) -> None:
    ours, golly, numpy = beside_golly(bundled_folder("seeds") / name, 2**30, "HashLife", rounds=9)
    ratio = ours.seconds / numpy.seconds
    figures = f"{ours}; bgolly {golly}; import numpy {numpy}; {ratio:.1f} times the import"
    report(f"{name} at 2^30", figures, ratio <= 5)


def drawing() -> None:
    pattern = read_pattern((bundled_folder("seeds") / "gosper-gun.rle").read_bytes())
    for generation in (2**10, 2**40):
        scene = LifeScene(open_world(pattern), pattern, animated=True)
        scene.seek(generation)
        seconds = min(timeit.repeat(partial(scene.draw, Canvas(80, 23)), number=50, repeat=5)) / 50
        report(f"drawing the whole gun, {scene.status()[0]}", f"{seconds * 1000:.1f} ms")


def breeder(pattern: str, fps: int, minutes: int = 2) -> None:
    """The time from typing a letter at a prompt to seeing it, ten times a second."""
    waits: list[float] = []
    memory = []
    with on_terminal([*TERMGRID, "life", pattern, "--fps", str(fps)]) as app:
        app.read_until(b"help")
        app.send("g")
        for _ in range(6):
            end = time.monotonic() + 10 * minutes
            while time.monotonic() < end:
                app.read_for(0.1)
                start = time.perf_counter()
                letter = "QZ"[len(waits) % 2]
                app.send(f"\x15{letter}")  # Ctrl-U clears the last one
                app.read_until(letter.encode())
                waits.append(time.perf_counter() - start)
            memory.append(app.mebibytes())
    figures = (
        f"keys {statistics.median(waits) * 1000:.0f} ms, at worst {max(waits) * 1000:.0f} ms"
        f" of {len(waits)}; MiB through the run: {' '.join(f'{size:.0f}' for size in memory)}"
    )
    is_met = max(waits) <= 0.1 and max(memory) <= MEMORY_CAP
    report(f"{Path(pattern).name} for {minutes} min at {fps} fps", figures, is_met)


def main() -> None:
    if not shutil.which("bgolly"):
        raise SystemExit("this needs bgolly, from the golly package")
    torus(Field(1024, 1024), 4000, target=5)
    torus(Field(80, 25), 1_000_000, target=10)
    plane("acorn.rle")
    plane("gosper-gun.rle")
    drawing()
    for fps in (60, 10_000):
        breeder(sys.argv[1] if sys.argv[1:] else "breeder", fps)


if __name__ == "__main__":
    main()
