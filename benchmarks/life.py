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

from benchmarks.measure import TERMGRID, on_terminal, report, run
from termgrid import Canvas
from termgrid.files.source import bundled_folder
from termgrid.life import Field, open_world, read_pattern, save_world, soup
from termgrid.life.field import FieldOrigin
from termgrid.life.opening import Start
from termgrid.life.scene import LifeScene

MEMORY_CAP = 512  # MiB, as docs/life.md states


def torus(field: Field, generations: int, target: int) -> None:
    world, count = soup(0.35, seed=1, field=field), str(generations)
    with tempfile.TemporaryDirectory() as folder:
        save_world(world, path := Path(folder, "soup.rle"))
        ours = [*TERMGRID, "life", str(path), "--at", count, "--json"]
        theirs = ["bgolly", "-a", "QuickLife", "-m", count, "-i", count, str(path)]
        turns = [(run(ours), run(theirs)) for _ in range(5)]
    for mine, golly in turns:
        if json.loads(mine.output)["population"] != int(golly.output.split()[-1].replace(",", "")):
            raise SystemExit(f"{field}: the populations differ")
    ratios = [golly.seconds / mine.seconds for mine, golly in turns]
    mine, golly = map(statistics.median_low, zip(*turns, strict=True))
    figures = f"{mine}; bgolly {golly}; {min(ratios):.1f} to {max(ratios):.1f} times as fast"
    report(f"{field} torus, {generations:,} generations", figures, min(ratios) >= target)


def drawing() -> None:
    pattern = read_pattern((bundled_folder("seeds") / "gosper-gun.rle").read_bytes())
    for generation in (2**10, 2**40):
        scene = LifeScene(Start(open_world(pattern), pattern, FieldOrigin.NAMED, []), animated=True)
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
    torus(Field(1024, 1024), 4000, target=10)
    torus(Field(80, 25), 1_000_000, target=10)
    drawing()
    for fps in (60, 10_000):
        breeder(sys.argv[1] if sys.argv[1:] else "breeder", fps)


if __name__ == "__main__":
    main()
