"""`--check`: from the start and someone's frames to a report."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from termgrid.base import NO_BOX, Box, InputError, finish
from termgrid.base.arrays import bounds_of
from termgrid.files.source import STDIN, blaming, open_source
from termgrid.frames.printed.bursts import file_bursts
from termgrid.frames.printed.splitter import Splitter
from termgrid.frames.printed.text_frame import FrameText
from termgrid.life.checking.boards import Board, board_of, cell_columns, dead_marks, rows_of
from termgrid.life.checking.comparison import Comparison, could_follow
from termgrid.life.checking.verdict import comparison_data, comparison_lines
from termgrid.life.cli.start import chosen_field, open_start, read_start
from termgrid.life.field import USUAL_FIELD, Field
from termgrid.life.formats.pattern import Pattern
from termgrid.life.opening import Start, fitted
from termgrid.life.shapes.builder import shape_from_array
from termgrid.scene import Launch, Report

USUAL_FRAMES = 1000
_FRAMES_SAMPLED = 5
_FEWEST_TO_SHOW_A_STRIDE = 6  # live marks


def check(launch: Launch) -> Report:
    options = launch.options
    pattern, input_name = read_start(launch, stdin_is_taken=options.check == STDIN)
    field, drawn = _named_field(launch, pattern, input_name), _drawn_size(pattern)
    name, file = open_source(options.check)
    with file, blaming(name):
        splitter = Splitter(options.rows, likely_rows=(field or drawn).height)
        events = splitter.frames(file_bursts(os.dup(file.fileno())))
        frames = (rows_of(each) for each in events if isinstance(each, FrameText))
        sample = list(islice(frames, min(_FRAMES_SAMPLED, options.frames or USUAL_FRAMES)))
        if not sample:
            raise InputError("has no frames; give what your program prints")
        layout = _Layout.of(sample)
        field = field or _field_of(layout, sample, drawn, launch.notes)
        boards = _boards(chain(sample, frames), layout, field, launch.notes)
        first = next(boards)
        start = _likeliest_start(launch, _readings(pattern, field), input_name, field, first)
        return _report(launch, start, first, boards)


class _Layout(NamedTuple):
    """A layout says how one program draws its cells."""

    dead: set[str]
    columns: slice

    @classmethod
    def of(cls, sample: list[list[str]]) -> "_Layout":
        """Infer the layout. Cells that step as Life does are one column wide, however they look."""
        dead = dead_marks(sample)
        boards = [board_of(rows, dead) for rows in sample]
        columns = cell_columns(boards)
        is_life = len(boards) > 1 and all(could_follow(*pair) for pair in pairwise(boards))
        is_sparse = sum(board.sum() for board in boards) < _FEWEST_TO_SHOW_A_STRIDE
        is_spaced = not (boards[0][:, 0::2].any() and boards[0][:, 1::2].any())
        return cls(dead, slice(None) if is_life or is_sparse or (dead and is_spaced) else columns)

    def board(self, rows: list[str]) -> Board:
        return board_of(rows, self.dead)[:, self.columns]


def _report(launch: Launch, start: Start, first: Board, boards: Iterator[Board]) -> Report:
    world, generation = start.world, start.pattern.generation
    launch.notes += start.notes
    comparison = Comparison.of(world)
    cells = _placed(world.window(world.field.box) > 0, first, comparison, launch.notes)
    most = launch.options.frames or USUAL_FRAMES
    verdict = finish(comparison.verdict(cells, boards, first, most), "checking")
    if verdict.checked == most and not (launch.options.frames or verdict.difference):
        launch.notes.append(f"stopped after {most:,} frames; --frames N checks more")
    data = {**comparison_data(verdict, generation), "field": str(world.field)}
    lines = comparison_lines(verdict, comparison, generation)
    return Report(lines, data, exit_code=1 if verdict.difference else 0)


def _named_field(launch: Launch, pattern: Pattern, input_name: str) -> Field | None:
    if (chosen := chosen_field(launch)) and not chosen.is_finite:
        raise InputError("--check needs a finite field; leave out --field to take the frames' size")
    with blaming(input_name):
        field = chosen or pattern.named_field()
    return field if field and field.is_finite else None


def _drawn_size(pattern: Pattern) -> Field:
    return Field(*pattern.drawn.size) if pattern.drawn and pattern.drawn.width else USUAL_FIELD


def _readings(pattern: Pattern, field: Field) -> Iterator[Pattern]:
    """Yield the start on that field as it was read, and then what else its drawing could mean."""
    if not (drawn := pattern.drawn):
        yield pattern
        return
    shape = pattern.shape.moved(-drawn.left, -drawn.top)
    place = Box.centered(*drawn.size) if drawn.width else field.box
    yield replace(pattern, shape=shape.moved(place.left, place.top))
    cells = shape.window(Box(0, 0, *(drawn.size if drawn.width else USUAL_FIELD.box.size)))
    if not drawn.width:
        other, note = cells.T, "took the coordinates the other way round, as the frames have them"
    else:
        other, note = cells[:, cell_columns([cells > 0])], "took two columns of the start as a cell"
        place = Box.centered(*other.shape[::-1])
    yield replace(pattern, shape=shape_from_array(other, place.left, place.top), notes=[note])


def _likeliest_start(
    launch: Launch, readings: Iterator[Pattern], input_name: str, field: Field, first: Board
) -> Start:
    """Open the first reading that their first frame follows from, or else the first that fits."""
    patterns = list(readings)
    fitting = [each for each in patterns if fitted(each.shape, field)] or patterns[:1]
    starts = [open_start(launch, each, input_name, field) for each in fitting]
    for start in starts:
        comparison, cells = Comparison.of(start.world), start.world.window(field.box) > 0
        if comparison.explains(_placed(cells, first, comparison, notes=[]), first):
            return start
    return starts[0]


def _field_of(layout: _Layout, sample: list[list[str]], drawn: Field, notes: list[str]) -> Field:
    height, width = layout.board(sample[0]).shape
    # An editor or a program may trim spaces, and then the size of a frame cannot be trusted.
    if not layout.dead and len(set(map(len, sample[0]))) > 1:
        height, width = np.max([layout.board(rows).shape for rows in sample], axis=0).tolist()
        likely = (
            size[:2] for size in (drawn, USUAL_FIELD) if size[0] >= width and size[1] >= height
        )
        width, height = next(likely, (width, height))
        notes.append(f"the frames do not show their edges, so took them as {width}x{height}")
    return Field.parse(f"{width}x{height}")


def _boards(
    frames: Iterator[list[str]], layout: _Layout, field: Field, notes: list[str]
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
    """Return the start, moved to where their program put it if that is not the middle."""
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
