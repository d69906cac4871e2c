"""How far Life gets on screen, on a pseudo-terminal.

usage: python -m benchmarks.top_speed [FILE ...]    these, as well as a soup
"""

import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measure import TERMGRID, OnTerminal, on_terminal, report, status_line_in
from termgrid.life import Field, open_world, read_pattern, save_world, soup
from termgrid.life.run import Run
from termgrid.scene import MAX_FRAME

SECONDS = 10


def generation_on(output: bytes, size: tuple[int, int]) -> int:
    return int(status_line_in(output, size).split()[1].replace(",", ""))


def unwatched(path: Path) -> int:
    """Return the generation that `--at` has reached when the time is up."""
    run = Run(open_world(read_pattern(path.read_bytes()), field=Field.infinite()))
    deadline = time.monotonic() + SECONDS
    for _ in run.go(MAX_FRAME):
        if time.monotonic() > deadline:
            break
    return run.reached(MAX_FRAME)


def typing_for_a_while(app: OnTerminal) -> tuple[bytes, float]:
    """Type at a prompt, and return the output and the longest that a letter took to show."""
    waits: list[float] = []
    output = b""
    deadline = time.monotonic() + SECONDS
    app.send("g")
    while time.monotonic() < deadline:
        output += app.read_for(0.1)
        letter = "QZ"[len(waits) % 2]
        start = time.perf_counter()
        app.send(f"\x15{letter}")  # Ctrl-U clears the last one
        output += app.read_until(letter.encode())
        waits.append(time.perf_counter() - start)
    return output, max(waits)


def top_speed(path: Path) -> None:
    with on_terminal([*TERMGRID, "life", path, "--field", "infinite", "--fps", "max"]) as app:
        opening = app.read_until(b"help")
        output, wait = typing_for_a_while(app)
        memory = app.mebibytes()
    played = generation_on(opening + output, (80, 24))
    sought = unwatched(path)
    figures = f"generation {played:,}, --at {sought:,}; keys {wait * 1000:.0f} ms; {memory:.0f} MiB"
    report(f"{path.name} at top speed", figures, 2 * played >= sought and wait <= 0.1)


def steady(path: Path, size: tuple[int, int]) -> None:
    with on_terminal([*TERMGRID, "life", path, "--fps", "60"], size) as app:
        output = app.read_until(b"help")
        before = app.cpu_seconds()
        output += app.read_for(SECONDS)
        load = (app.cpu_seconds() - before) / SECONDS
    rate = generation_on(output, size) / SECONDS
    figures = f"{rate:.1f} generations a second, {load:.0%} of a core"
    report(f"{path.name} at 60 fps in {size[0]}x{size[1]}", figures, rate >= 59)


def saved_soup(folder: str, side: int) -> Path:
    """Save a random square of cells as a pattern on the plane, and return its path."""
    path = Path(folder, f"soup-{side}.rle")
    save_world(soup(0.35, seed=1, field=Field(side, side)), path)
    save_world(open_world(read_pattern(path.read_bytes()), field=Field.infinite()), path)
    return path


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        large_soup = saved_soup(folder, 1024)
        for size in ((80, 24), (200, 55)):
            steady(large_soup, size)
        for path in (*map(Path, sys.argv[1:]), large_soup):
            top_speed(path)


if __name__ == "__main__":
    main()
