"""What searching the user's frames costs, and what `termgrid.show` adds to their loop."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.measure import on_terminal, report, run
from benchmarks.play import FRAMES, SIDE, printed_frames
from termgrid.base import finish
from termgrid.frames.feed import Feed
from termgrid.frames.output import Output
from termgrid.frames.search import Query
from termgrid.frames.ui.finder import Matches
from termgrid.vt.bursts import Burst

SHAPE = r"######\n#....#\n#....#\n#....#\n#....#\n######"
LOOP = """
import time, numpy as np, termgrid
cells = np.random.default_rng(1).random((20, {side}, {side})) < 0.4
frames = [{frame} for each in cells]
for n in range(4000):
    start = time.perf_counter() if n <= 1000 else start
    termgrid.show(frames[n % 20])
open(__file__ + ".ms", "w").write(f"{{(time.perf_counter() - start) / 3:.2f}}")
"""
UNSEEN = """
import termgrid
grid = {{(x, y): "." for x in range(130) for y in range(130)}}
for n in range(1000):
    {call}
"""
FORMS = {
    "an array": "each.astype(int)",
    "lists of characters": "np.where(each, '#', '.').tolist()",
    "lists of numbers": "each.astype(int).tolist()",
}


def searching(folder: Path) -> None:
    text = printed_frames(100)
    (folder / "frames.txt").write_text(text * 100)
    peer = run(["grep", "-c", "#....#", folder / "frames.txt"])
    arrays = np.random.default_rng(1).random((100, SIDE, SIDE)) < 0.4
    for name, frames in (
        ("printed frames", Output().frames([Burst(text)] * 100)),
        ("arrays", (arrays[n % 100] for n in range(FRAMES))),
    ):
        feed = Feed(frames)
        finish(feed.fetch(FRAMES))
        start = time.perf_counter()
        finish(Matches(feed, Query(SHAPE)).scan())
        seconds = time.perf_counter() - start
        figures = f"{seconds:.1f} s; grep for one row {peer.seconds:.1f} s"
        report(f"searching 10,000 {name}", figures, seconds < 2)


def showing(folder: Path) -> None:
    for name, frame in FORMS.items():
        (folder / "loop.py").write_text(LOOP.format(side=SIDE, frame=frame))
        with on_terminal([sys.executable, f"{folder}/loop.py"], (80, 24)) as app:
            app.read_until(b"fps")
            for _ in range(20):
                app.send("+")
                app.read_for(0.15)  # any faster counts as a held key, which stops at 60 fps
            result = folder / "loop.py.ms"
            while not result.exists():
                app.read_for(0.2)
            app.send("q")
        milliseconds = float(result.read_text())
        result.unlink()
        report(f"show, {name}", f"{milliseconds} ms a frame", milliseconds < 1)


def showing_unseen(folder: Path) -> None:
    """Measure what calls to `termgrid.show` cost a program that has no terminal."""
    seconds = []
    for call in "termgrid.show(grid, axes='x,y')", "termgrid.show":
        (folder / "unseen.py").write_text(UNSEEN.format(call=call))
        seconds.append(run([sys.executable, folder / "unseen.py"]).seconds)
    figures = f"{seconds[0]:.2f} s; without the calls {seconds[1]:.2f} s"
    report("show with no terminal, 1,000 dicts of 130x130", figures, seconds[0] < seconds[1] + 0.5)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        searching(Path(folder))
        showing(Path(folder))
        showing_unseen(Path(folder))


if __name__ == "__main__":
    main()
