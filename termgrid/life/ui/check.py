"""`--check`: from the start and someone's frames to a report."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

import numpy as np

from termgrid.errors import InputError
from termgrid.files.frames.chunks import text_chunks
from termgrid.files.frames.page import page_of
from termgrid.files.frames.splitter import Splitter, Text
from termgrid.files.launch import Launch
from termgrid.files.progress import finish
from termgrid.files.source import STDIN, Source, blaming, open_source
from termgrid.graphics.box import NO_BOX
from termgrid.graphics.grid import bounds_of
from termgrid.life.checking.boards import Board, Layout, bare_rows
from termgrid.life.checking.comparison import Comparison
from termgrid.life.checking.words import verdict_data, verdict_lines
from termgrid.life.field import USUAL_FIELD, Field
from termgrid.life.formats.reader import read_pattern
from termgrid.life.ui.start import chosen_field, read_input, start_of
from termgrid.scene import Report

USUAL_FRAMES = 1000
_FRAMES_SAMPLED = 5


def check(launch: Launch) -> Report:
    options = launch.options
    source = read_input(launch, stdin_is_taken=options.check == STDIN)
    field, drawn = _named_field(launch, source), _drawn_size(source)
    name, file = open_source(options.check)
    with file, blaming(name):
        splitter = Splitter(options.rows, likely_rows=field.height if field else drawn[0])
        events = splitter.frames(text_chunks(os.dup(file.fileno())))
        frames = (bare_rows(page_of(*each).rows()) for each in events if isinstance(each, Text))
        sample = list(islice(frames, min(_FRAMES_SAMPLED, options.frames or USUAL_FRAMES)))
        if not sample:
            raise InputError("has no frames; give what your program prints")
        layout = Layout.of(sample)
        field = field or _field_of(layout, sample, drawn, launch.notes)
        boards = _boards(chain(sample, frames), layout, field, launch.notes)
        return _report(launch, source, field, boards)


def _report(launch: Launch, source: Source | None, field: Field, boards: Iterator[Board]) -> Report:
    first = next(boards)
    world, pattern, *_ = start_of(launch, source, field)
    if not (world.rule.is_life_like and world.field.is_plain):
        cause = f"not {world.rule} on the {world.field.description}"
        raise InputError(f"--check knows B/S rules, on a torus or with dead edges; {cause}")
    comparison = Comparison(world.rule, world.field.wrap)
    start = _placed(world.window(world.field.box) > 0, first, comparison, launch.notes)
    most = launch.options.frames or USUAL_FRAMES
    verdict = finish(comparison.verdict(start, boards, first, most), "checking")
    if verdict.checked == most and not (launch.options.frames or verdict.difference):
        launch.notes.append(f"stopped after {most:,} frames; --frames N checks more")
    lines = verdict_lines(verdict, comparison, pattern.generation)
    data = {**verdict_data(verdict, pattern.generation), "field": str(field)}
    return Report(lines, data, exit_code=1 if verdict.difference else 0)


def _named_field(launch: Launch, source: Source | None) -> Field | None:
    field = chosen_field(launch)
    if field is None and source:
        with blaming(source.name):
            _, colon, suffix = read_pattern(source.text).rule.partition(":")
            field = Field.from_suffix(suffix) if colon else None
        return field if field and field.is_finite else None
    if field and not field.is_finite:
        raise InputError("--check needs a finite field; leave out --field to take the frames' size")
    return field


def _drawn_size(source: Source | None) -> tuple[int, int]:
    """The rows and columns of the start, if it is a plain grid; else the usual field's."""
    with suppress(InputError):
        if source:
            rows = bare_rows(source.text.removesuffix("\n").split("\n"))
            height, width = Layout.of([rows]).board(rows).shape
            return height, width
    return USUAL_FIELD.height, USUAL_FIELD.width


def _field_of(
    layout: Layout, sample: list[list[str]], drawn: tuple[int, int], notes: list[str]
) -> Field:
    height, width = np.max([layout.board(rows).shape for rows in sample], axis=0).tolist()
    if layout.shows_edges(sample[0]):
        height, width = layout.board(sample[0]).shape
    else:
        likely = (size for size in (drawn, (25, 80)) if size[0] >= height and size[1] >= width)
        height, width = next(likely, (height, width))
        notes.append(f"the frames do not show their edges, so took them as {width}x{height}")
    return Field.parse(f"{width}x{height}")


def _boards(
    frames: Iterator[list[str]], layout: Layout, field: Field, notes: list[str]
) -> Iterator[Board]:
    for number, rows in enumerate(frames):
        board = layout.board(rows)
        missing = field.height - board.shape[0], field.width - board.shape[1]
        is_cut_short = layout.dead and len({len(row.rstrip()) for row in rows if row.strip()}) > 1
        if min(missing) >= 0 and not (layout.dead and (any(missing) or is_cut_short)):
            yield np.pad(board, ((0, missing[0]), (0, missing[1])))
        elif number and min(missing) >= 0 and next(frames, None) is None:
            notes.append("left out the last frame, which is cut short")
        else:
            size = "ragged" if not any(missing) else f"{board.shape[1]}x{board.shape[0]}"
            way_out = "--rows N says where a frame ends, and --field its size"
            raise InputError(f"frame {number} is {size}, but the field is {field}; {way_out}")


def _placed(start: Board, first: Board, comparison: Comparison, notes: list[str]) -> Board:
    """A small start is centred here, but their program may have put it anywhere."""
    if comparison.explains(start, first):
        return start
    theirs = bounds_of(first) or NO_BOX
    ours = [bounds_of(board) or NO_BOX for board in (start, comparison.next_board(start))]
    shifts = [(theirs.top - box.top, theirs.left - box.left) for box in ours]
    for down, right in [*shifts, (-ours[0].top, -ours[0].left)]:
        moved = np.roll(start, (down, right), (0, 1))
        if ours[0].size != start.shape[::-1] and comparison.explains(moved, first):
            notes.append(f"moved the start {right} right and {down} down, as the frames have it")
            return moved
    return start
