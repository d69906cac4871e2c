"""The report of a check: the verdict, the board that was found, and what it did not test."""

from collections.abc import Iterator
from itertools import pairwise

from termgrid.base import Box
from termgrid.life.checking.layout import Layout
from termgrid.life.checking.sheet import Lines, line_count
from termgrid.life.checking.trial import Verdict
from termgrid.life.checking.verdict import (
    comparison_data,
    comparison_lines,
    unmet_counts,
    untested_mistakes,
)
from termgrid.life.cli.check_start import CheckStart
from termgrid.scene import Report

_FEW_FRAMES = 3


def check_report(
    verdict: Verdict, start: CheckStart, layout: Layout, sample: list[Lines], notes: list[str]
) -> Report:
    task, is_right = start.expectation.task, verdict.first_wrong is None
    notes += filter(None, (layout.sighting.template.reading.note, verdict.note))
    skips = {after.generation - before.generation for before, after in pairwise(verdict.pairs)}
    if len(skips) == 1 and (skip := skips.pop()) > 1:
        notes.append(f"it takes {skip} steps for each frame that it shows; is that what you meant?")
    if is_right and len(verdict.pairs) < _FEW_FRAMES and not verdict.has_cycled:
        notes.append("so few frames say little")
    untested = untested_mistakes(verdict, task) if is_right else []
    board = _board_in_words(verdict, layout, sample)
    lines = [*comparison_lines(verdict, task, start.generation), f"board: {board}"]
    lines += (f"field: {each}" for each in _surprises(verdict, layout))
    if is_right:
        lines += _not_tested(untested, unmet_counts(verdict, task))
    placement = verdict.placement
    field = placement.view if placement.is_endless else placement.field
    data = comparison_data(verdict, start.generation)
    data |= {"field": _size(field), "board": board, "untested": untested}
    return Report(lines, data, exit_code=0 if is_right else 1)


def _board_in_words(verdict: Verdict, layout: Layout, sample: list[Lines]) -> str:
    placement, spacing = verdict.placement, layout.sighting.spacing
    box = placement.view if layout.has_edges or placement.is_endless else placement.field
    line = screen_top = 0
    for lines in sample:
        line += line_count(lines)
        screen_top = line if lines is None and line <= layout.top else screen_top
    row = max(layout.top + box.top - screen_top, 0)
    column = max(layout.sighting.phase + (layout.left + box.left) * spacing, 0)
    apart = f", cells {spacing} columns apart" if spacing > 1 else ""
    return f"{_size(box)} at row {row}, column {column}, {layout.live_mark} alive{apart}"


def _surprises(verdict: Verdict, layout: Layout) -> Iterator[str]:
    """Yield the ways in which the program's field is not the start's, which are no mistakes."""
    (field, view), typed = verdict.placement, layout.start_box
    has_size = layout.sighting.template.reading.has_size
    if verdict.placement.is_endless:
        yield "cells leave the picture, so it runs a larger field than it shows"
        return
    is_only_a_pattern = 2 * typed.width <= field.width and 2 * typed.height <= field.height
    if has_size and field.size != typed.size and not is_only_a_pattern:
        yield f"it runs {_size(field)}, though the start is {_size(typed)}"
    if view != field:
        yield f"only {_size(view)} of its {_size(field)} cells were seen"
    if typed[:2] != field[:2] and (has_size or layout.has_edges):
        row, column = typed.top - field.top, typed.left - field.left
        yield f"it puts the start's top left at row {row}, column {column}"


def _not_tested(mistakes: list[str], counts: list[str]) -> Iterator[str]:
    if mistakes:
        yield f"not tested, as each gives the same frames: {', '.join(mistakes)}"
    if counts:
        yield f"not tested: {', or '.join(counts)}"
    if mistakes or counts:
        yield "the bundled start `checkup` tests all of that; --digits writes it as 0s and 1s"


def _size(box: Box) -> str:
    return f"{box.width}x{box.height}"
