"""Saving a world as RLE, `.cells` or macrocell."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from termgrid.base import NO_BOX, Box, InputError, Work, finish
from termgrid.base.text import without_controls
from termgrid.files.decoding import MAX_BYTES
from termgrid.files.writing import atomic_write
from termgrid.life.engines.world import World
from termgrid.life.formats.macrocell import node_lines
from termgrid.life.formats.pattern import ALIVE, MAX_SPAN, About
from termgrid.life.formats.plaintext import picture_lines
from termgrid.life.formats.states import state_tag
from termgrid.life.rules.rule import Rule, rule_folders
from termgrid.life.shapes.builder import MAX_CELLS
from termgrid.life.shapes.shape import Indices, Shape

_LINE = re.compile(r".{0,69}[bo$!.A-X]")
_MAX_NAME_LENGTH = 200
_MAX_COPIED = 400_000  # characters; in base64, xterm takes 600,000
_WITHIN_32_BITS = Box.centered(2**32, 2**32)

Pieces = Iterator[tuple[str, int]]  # text, and the live cells in it


def check_suffix(path: Path) -> Path:
    """Return the path, or raise an error if its suffix names no format that can be saved."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: the name must end in .rle, .cells or .mc, which sets the format")
    return path


def save_world(world: World, path: Path | str, generation: int = 0, name: str = "") -> None:
    """Atomically write RLE, `.cells` or macrocell, depending on the path's suffix."""
    finish(saving_steps(world, Path(path), generation, About(name)))


def saving_steps(world: World, path: Path, generation: int, about: About) -> Work[str]:
    """Save the world as `save_world` does, yielding progress, and return a warning or "".

    If the generator is closed early, no file is written.
    """
    pieces = _FORMATS[check_suffix(path).suffix.lower()]
    population = world.population
    written = 0
    ending, warning = _rule_to_keep(world.rule, path)
    with atomic_write(path) as file:
        for text, cells in chain(pieces(world, generation, about), [(ending, 0)]):
            file.write(text.encode(errors="replace"))
            if file.tell() > MAX_BYTES:
                raise InputError(f"{path}: would be over 64 MiB, too large to open again")
            written += cells
            yield written / (population or 1)
    box = world.bounds() or NO_BOX
    if pieces is _rle and not _WITHIN_32_BITS.holds(box):
        return "Golly misplaces an RLE that lies past 2^31 cells out; a .mc file keeps its place"
    return warning


def _rule_to_keep(rule: Rule, path: Path) -> tuple[str, str]:
    """Return the text to append to a saved file so that it reopens under `rule`, and a warning.

    Either may be empty. Only RLE can embed a rule, so in another format it is an error if the
    rule's name would find a different rule.
    """
    named = _rule_resolved_by_name(rule, path.parent) if rule.source else rule
    if named == rule or (named and not named.long_range and named.tree() == rule.tree()):
        return "", ""
    if path.suffix.lower() == ".rle":
        return rule.source, ""
    advice = "an .rle file holds the rule itself"
    if named:
        raise InputError(f"{path}: would open under another rule called {rule}; {advice}")
    return "", f"it needs {rule}.rule beside it or in TERMGRID_RULES; {advice}"


def _rule_resolved_by_name(rule: Rule, beside: Path) -> Rule | None:
    """Return the rule that a pattern in the folder `beside` resolves `rule`'s name to, or None."""
    try:
        return Rule.parse(str(rule), rule_folders(beside))
    except InputError:
        return None


def rle_lines(world: World, generation: int, about: About, names_field: bool) -> Iterator[str]:
    """Yield the lines of the world as an RLE file, followed by any rule that came from a file."""
    for text, _ in _rle(world, generation, about, names_field):
        yield from text.splitlines()
    yield from world.rule.source.splitlines()


def rle_text(shape: Shape, rule: Rule) -> str:
    """Return RLE for a forum post: the header, the cells, and any rule that came from a file."""
    if shape.population <= _MAX_COPIED:
        box = _box_for_rle(shape.bounds(), shape.population)
        text = "".join(text for text, _ in _header_and_cells(shape, box, rule, suffix=""))
        if len(text + rule.source) <= _MAX_COPIED:
            return text + rule.source
    raise InputError("that is more than a terminal's clipboard takes; s saves it to a file")


def _one_line(text: str) -> str:
    return without_controls(" ".join(text.split()))


def _credits(about: About, name_mark: str, author_mark: str, comment_mark: str) -> str:
    """Return the name, author and comments as lines, each with the format's prefix for it."""
    given = [(name_mark, about.name[:_MAX_NAME_LENGTH]), (author_mark, about.author)]
    lines = [mark + _one_line(text) for mark, text in given if text.strip()]
    lines += [comment_mark + without_controls(line.expandtabs()) for line in about.comments]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _macrocell(world: World, generation: int, about: About) -> Pieces:
    yield f"[M2] (termgrid)\n#R {world.rule}{world.field.suffix}\n#G {generation}\n", 0
    yield _credits(about, "#N ", "#O ", "#C "), 0
    # Golly runs every .rule file as a rule of many states, whose files have no pictures.
    has_pictures = world.rule.states == 2 and not world.rule.source
    lines = node_lines(world.shape(), has_pictures)
    yield "".join(f"{line}\n" for line in lines), world.population


def _cells(world: World, generation: int, about: About) -> Pieces:
    if world.rule.states > 2:
        cause = f"a .cells file has two states, and {world.rule} has {world.rule.states}"
        raise InputError(f"{cause}; save as .rle or .mc")
    yield f"!Name: {_one_line(about.name)[:_MAX_NAME_LENGTH]}\n", 0
    yield f"!Rule: {world.rule}{world.field.suffix}\n!Generation: {generation}\n", 0
    yield _credits(about._replace(name=""), "", "!Author: ", "!"), 0
    for line in picture_lines(world):
        yield line + "\n", line.count(ALIVE)


def _rle(world: World, generation: int, about: About, names_field: bool = True) -> Pieces:
    box = _box_for_rle(world.bounds(), world.population)
    yield f"#CXRLE Pos={box.left},{box.top} Gen={generation}\n", 0
    yield _credits(about, "#N ", "#O ", "#C "), 0
    suffix = world.field.suffix if names_field else ""
    yield from _header_and_cells(world.shape(), box, world.rule, suffix)


def _box_for_rle(bounds: Box | None, population: int) -> Box:
    """Return the box for an RLE's header, or raise an error if RLE cannot hold the cells."""
    box = bounds or NO_BOX
    width, height = box.size
    max_occupied_rows = min(height, population)
    if population > MAX_CELLS or width * max_occupied_rows + height > MAX_SPAN:
        limits = f"RLE is limited to {MAX_CELLS:,} cells, in runs that add up to 2^61; save as .mc"
        raise InputError(f"{population:,} cells over {width}x{height} are too many: {limits}")
    return box


def _header_and_cells(shape: Shape, box: Box, rule: Rule, suffix: str) -> Pieces:
    yield f"x = {box.width}, y = {box.height}, rule = {rule}{suffix}\n", 0
    tags = ["b", "o"] if rule.states == 2 else list(map(state_tag, range(rule.states)))
    unfinished = ""
    row = 0
    for xs, ys, states in shape.bands(box.left, box.top):
        *lines, unfinished = _LINE.findall(unfinished + _runs(xs, ys, states, row, tags))
        yield "".join(line + "\n" for line in lines), len(xs)
        row = int(ys[-1])
    yield "".join(line + "\n" for line in _LINE.findall(unfinished + "!")), 0


def _runs(
    xs: Indices, ys: Indices, states: NDArray[np.uint8], last_row: int, tags: list[str]
) -> str:
    """Return the RLE text, such as `2$b3o`, for whole rows of live cells below row `last_row`.

    `tags` has the RLE letter for each state.
    """
    breaks_run = (np.diff(xs) != 1) | (np.diff(ys) != 0) | (np.diff(states) != 0)
    (firsts,) = np.append(True, breaks_run).nonzero()
    starts = xs[firsts]
    lengths = np.diff(firsts, append=len(xs))
    row_ends = np.diff(ys[firsts], prepend=last_row)
    previous_ends = np.append(0, (starts + lengths)[:-1])
    gaps = starts - np.where(row_ends > 0, 0, previous_ends)
    # Each live run is three tokens, such as `2$`, `b` and `3o`.
    tokens = np.empty((len(starts), 3), object)
    tokens[:, 0] = _tokens(row_ends, "$")
    tokens[:, 1] = _tokens(gaps, tags[0])
    run_states = states[firsts]
    for state in np.bincount(run_states).nonzero()[0]:
        has_state = run_states == state
        tokens[has_state, 2] = _tokens(lengths[has_state], tags[state])
    return "".join(tokens.ravel().tolist())


def _tokens(counts: Indices, tag: str) -> NDArray[np.object_]:
    """Return an RLE token such as `3o` for each run length, formatting each distinct one once."""
    values, places = np.unique(counts, return_inverse=True)
    return np.array([_token(count, tag) for count in values.tolist()], object)[places]


def _token(count: int, tag: str) -> str:
    if count == 0:
        return ""
    return tag if count == 1 else f"{count}{tag}"


_FORMATS: dict[str, Callable[[World, int, About], Pieces]] = {
    ".rle": _rle,
    ".cells": _cells,
    ".mc": _macrocell,
}
