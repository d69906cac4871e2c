"""Seeded correct and buggy Life programs, and an oracle for the verdicts on them."""

import io
import json
import random
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from itertools import chain, pairwise, product
from typing import NamedTuple

from termgrid.cli import main
from tests.life.checking.programs import (
    GROSS,
    LAYOUTS,
    MENUS,
    MISTAKES,
    aged,
    debug_lines,
    drawing,
    grid_of,
    inside,
    life_step,
    soup,
    torus,
)

STEPS = MISTAKES | GROSS
OBJECTS = [".O./..O/OOO", ".OO/OO./.O.", "OOO", "OO../OO../..OO/..OO", ".O..O/O..../O...O/OOOO."]
# These layouts draw dead cells as blanks, so the edges can be inferred only from behaviour.
BLANK = {name for name, draw in LAYOUTS.items() if draw(0, [[0] * 9] * 3).count(" " * 9) >= 2}
BLANK |= {"braille", "ruled", "trimmed"}


class Program(NamedTuple):
    layout: str
    noise: str | None
    mistake: str | None
    wraps: bool  # whether the program is meant to wrap
    start: list
    is_start_given: bool
    skip: int
    grids: list  # the grids that the program prints, without repeats
    text: str


def cells_of(picture, left, top):
    rows = picture.split("/")
    return {
        (left + x, top + y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "O"
    }


def start_of(rng, width, height):
    kind = rng.choice(["soup", "soup", "object", "line", "edge"])
    if kind == "soup":
        return soup(rng.random(), width, height)
    length = rng.randint(4, min(width, height, 14) - 2)
    picture = rng.choice(["O" * length, "/".join("O" * length)] if kind == "line" else OBJECTS)
    left, top = (width - len(picture.split("/")[0])) // 2, (height - picture.count("/")) // 2
    if kind == "edge":
        left, top = rng.choice([(0, top), (left, 0), (width - 3, top), (width - 3, height - 3)])
    cells = {(x % width, y % height) for x, y in cells_of(picture, left, top)}
    return grid_of(cells, width, height)


def run_of(rng, mistake, wraps, skip):
    """Return a start grid, and the grids that a program prints when run from it."""
    width, height = rng.choice([(9, 8), (12, 9), (16, 12), (20, 20), (31, 14), (80, 25)])
    step = STEPS[mistake] if mistake else partial(life_step, find=torus if wraps else inside)
    run = [start_of(rng, width, height)]
    for _ in range(skip * rng.choice([6, 12, 12, 30] if width < 80 else [6, 12])):
        run.append(step(run[-1]))
    return run[0], run[skip * (rng.random() < 0.2) :: skip]


def has_enough_events(grids):
    """Return whether the grids change 3+ times, with 8+ births, deaths and survivals each."""
    pairs = {str(a): (a, b) for a, b in pairwise(grids) if any(map(any, b))}.values()
    events = Counter(cell for a, b in pairs for cell in zip(chain(*a), chain(*b), strict=True))
    return sum(a != b for a, b in pairs) >= 3 and min(events[0, 1], events[1, 0], events[1, 1]) >= 8


def text_of(rng, grids, layout, skip, noise):
    """Return the output: a greeting, and the boards with one kind of noise."""
    if noise == "more marks":
        return aged(grids, rng.choice([".o.O", ".o,O", "-*x#"]))
    repeats = rng.choice([1] * 9 + [2])
    pages = [LAYOUTS[layout](n * skip, grid) * repeats for n, grid in enumerate(grids)]
    greeting = rng.choice(["", "", "Conway's Game of Life\n=====\nPress Ctrl-C to stop.\n\n"])
    preludes = {"menu": rng.choice(list(MENUS.values())), "debug": debug_lines(grids[0])}
    greeting += preludes.get(noise, "")
    clears = "\x1b[" in pages[0][:3]
    if noise == "log lines" and not clears:
        pages = [page + "debug: looking at the neighbours\n" * rng.randrange(3) for page in pages]
    return greeting + "\x1b[2J" * clears + "".join(pages)


def program(seed):
    """Return a random program. Unless its bug is `GROSS`, its grids pass `has_enough_events`."""
    rng = random.Random(seed)
    wraps = rng.random() < 0.75
    mistake = rng.choice(list(STEPS)) if rng.random() < 0.5 else None
    skip = rng.choice([1] * 12 + [2, 3]) if not mistake else 1
    while True:
        start, grids = run_of(rng, mistake, wraps, skip)
        if has_enough_events(grids) or (mistake in GROSS and population(grids[:1]) > 20):
            break
    noise = rng.choice([None] * 4 + ["menu", "debug", "log lines", "more marks"])
    layout = rng.choice([name for name in LAYOUTS if name != "a prompt at first"])
    layout = "blank lines" if noise == "more marks" else layout
    text = text_of(rng, grids, layout, skip, noise)
    return Program(layout, noise, mistake, wraps, start, rng.random() < 0.5, skip, grids, text)


def verdict_on(each, folder):
    """Run `life --check` on a program's output and return the JSON verdict."""
    (folder / "out").write_text(each.text, "utf-8")
    (folder / "start").write_text(drawing(each.start))
    start = [str(folder / "start")] * each.is_start_given
    options = ["--check", str(folder / "out"), "--json", *["--no-wrap"] * (not each.wraps)]
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        code = main(["life", *start, *options])
    assert code in (0, 1, 2), err.getvalue()
    return json.loads(out.getvalue())


def gives(step, grids, skip):
    for before, after in pairwise(grids):
        for _ in range(skip):
            before = step(before)
        if before != after:
            return False
    return True


def padded(grid, margin):
    empty = [[0] * (len(grid[0]) + 2 * margin)] * margin
    return [*empty, *([0] * margin + row + [0] * margin for row in grid), *empty]


def population(grids):
    return sum(sum(row) for grid in grids for row in grid)


def could_be_right(each, grids):
    """Return whether blank dead cells make the output match a correct Life of another size."""
    step = partial(life_step, find=torus if each.wraps else inside)
    sizes = [[padded(grid, 2) for grid in grids]]
    for top, bottom, left, right in product((0, 1), repeat=4):  # crop edges that stay dead
        cropped = [
            [row[left : len(row) - right] for row in grid[top : len(grid) - bottom]]
            for grid in grids
        ]
        if population(cropped) == population(grids):
            sizes.append(cropped)
    for axis in 0, 1:  # larger one way only
        wide = [padded(grid, 2) for grid in grids]
        sizes.append([[row[2:-2] for row in grid] if axis else grid[2:-2] for grid in wide])
    return each.layout in BLANK and any(gives(step, other, each.skip) for other in sizes)


def failure_in(each, data):
    """Return the kind of error in a verdict, "refused" if it is inconclusive, or None."""
    if data["agrees"] is None:
        return "refused"
    grids = [each.start] * (each.is_start_given and each.grids[0] != each.start) + each.grids
    true_step = partial(life_step, find=torus if each.wraps else inside)
    is_right = gives(true_step, grids, each.skip)
    if data["agrees"] != is_right and not (data["agrees"] and could_be_right(each, grids)):
        return "false verdict"
    size = f"{len(each.start[0])}x{len(each.start)}"
    if data["field"] not in (None, size) and not (
        each.mistake == "dead-rim" and each.layout in BLANK
    ):
        return "false size"
    if is_right and data["edges"] not in (None, "wrap" if each.wraps else "dead"):
        return "false edges"
    causes = data["difference"]["causes"] if data["difference"] else []
    own = each.mistake and each.mistake.split()[0]
    if causes and own not in causes and not is_the_same_as(causes[0], each, grids):
        return "wrong cause"
    return None


def is_the_same_as(cause, each, grids):
    """Return whether the reference implementation of `cause` produces the same grids."""
    steps = [step for name, step in STEPS.items() if name.split()[0] == cause]
    steps += [life_step] * (cause == "wraps")
    return any(gives(step, grids, each.skip) for step in steps)
