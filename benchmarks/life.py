"""Life on a torus beside bgolly (Debian's `golly`), and Life left playing."""

import shutil
import statistics
import sys
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

from benchmarks.golly import race
from benchmarks.measure import TERMGRID, on_terminal, report
from termgrid import Canvas
from termgrid.files.source import bundled_folder
from termgrid.life import Field, Rule, read_pattern, save_world, soup
from termgrid.life.field_choice import FieldOptions
from termgrid.life.opening import open_pattern
from termgrid.life.scene import LifeScene

MEMORY_CAP = 512  # MiB, as docs/reference.md states


def torus(rule: str, field: Field, generations: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{rule.replace('/', '_')} on {field}.rle")
        save_world(soup(0.35, seed=1, field=field, rule=Rule.parse(rule)), path)
        race(path, generations)


def drawing() -> None:
    pattern = read_pattern((bundled_folder("seeds") / "gosper-gun.rle").read_bytes())
    for generation in (2**10, 2**40):
        scene = LifeScene(open_pattern(pattern, None, FieldOptions()), animated=True)
        scene.seek(generation)
        seconds = min(timeit.repeat(partial(scene.draw, Canvas(80, 23)), number=50, repeat=5)) / 50
        report(f"drawing the whole gun, {scene.status()[0]}", f"{seconds * 1000:.1f} ms")


def breeder(pattern: str, fps: int, minutes: int = 2) -> None:
    """Measure memory, and ten times a second how long a typed letter takes to show at a prompt."""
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
    torus("B3/S23", Field(1024, 1024), 2000)
    torus("B2-a/S12", Field(512, 512), 1000)
    torus("345/2/4", Field(512, 512), 300)
    torus("B3/S23", Field(80, 25), 1_000_000)
    drawing()
    for fps in (60, 10_000):
        breeder(sys.argv[1] if sys.argv[1:] else "breeder", fps)


if __name__ == "__main__":
    main()
