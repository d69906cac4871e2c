"""Reading output until it is clear how its boards are drawn."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from termgrid.base import Box
from termgrid.base.arrays import bounds_of
from termgrid.life.checking.boards import CELLS_BEYOND_CHANCE, Board, cut_to, is_most_of
from termgrid.life.checking.layout import Layout, layouts
from termgrid.life.checking.mistakes import Task
from termgrid.life.checking.placement import placements
from termgrid.life.checking.search import Reading, Template, likeliest, sightings
from termgrid.life.checking.sheet import Lines, line_count, sheet_of
from termgrid.life.checking.tracking import LATEST_FIRST
from termgrid.life.checking.trial import Trial, distinct
from termgrid.life.field import USUAL_FIELD, Field

_MOST_SIGHTINGS = 16
_CROWDED = 3  # times the live cells that were sought, for a first board to be something else
_AS_GOOD = 0.1  # of two fits that differ by less, the earlier board wins
_BOARDS_SAMPLED, _MOST_REPEATS = 8, 500
_BOARDS_TO_BE_SURE, _SHARE_TO_BE_SURE, _CELLS_OF_A_GLIDER = 4, 0.3, 5
_FEWEST_LINES_SEARCHED, _FEWEST_CHARACTERS_SEARCHED, _STARTS_SEARCHED = 10_000, 4_000_000, 40
_LARGEST_STEPPED_IN_PLACE = 100_000  # cells


class Expectation(NamedTuple):
    """Holds all that is known before any output has been seen."""

    task: Task
    readings: Sequence[Reading]
    field: Field | None  # if it was named
    rows: int | None  # of a frame, if that was given

    @property
    def heights(self) -> list[int]:
        typed = [len(reading.cells) for reading in self.readings if reading.has_size]
        return [self.rows] if self.rows else [*typed, (self.field or USUAL_FIELD).height]


class Finding(NamedTuple):
    """Holds a layout and how well it reads the sample. A better one compares as greater."""

    agreed: int  # generations
    is_in_place: bool
    is_upright: bool
    fit: float
    is_sure: bool
    layout: Layout


def find(
    expectation: Expectation, sample: list[Lines], more: Iterator[Lines], size: Box | None = None
) -> Finding | None:
    """Return the best finding, and add what was read to `sample`. `size` may be the field's."""
    templates = _templates(expectation, size)
    cells = max(reading.cells.size for reading in expectation.readings)
    most = max(_FEWEST_CHARACTERS_SEARCHED, _STARTS_SEARCHED * cells)
    wanted = _BOARDS_SAMPLED * max(*expectation.heights, USUAL_FIELD.height)
    most_lines = max(_FEWEST_LINES_SEARCHED, _STARTS_SEARCHED * max(expectation.heights))
    count, width = sum(map(line_count, sample)), USUAL_FIELD.width
    for lines in more:
        sample.append(lines)
        count, width = count + line_count(lines), max(width, lines.chars.shape[1] if lines else 0)
        if count * width > most or count > most_lines:
            break
        if count >= wanted:
            wanted = count * (2 if count < most_lines / 10 else 4)
            if (finding := _best(expectation, templates, sample)) and finding.is_sure:
                return finding
    return _best(expectation, templates, sample)


def _best(
    expectation: Expectation, templates: list[Template], sample: list[Lines]
) -> Finding | None:
    """Return the best finding. No layout is tried from a later board, past a wrong one."""
    findings: list[Finding] = []
    first_lines: dict[object, int] = {}
    for layout in _candidates(expectation, templates, sample):
        if first_lines.get(layout.geometry, layout.top) == layout.top:
            for finding in _tried(expectation, layout, sample):
                if finding[:3] >= (_BOARDS_SAMPLED, True, True):
                    return finding
                findings.append(finding)
                first_lines[layout.geometry] = layout.top
    if not findings:
        return None
    best = max(findings, key=lambda finding: finding[:4])
    rivals = (each for each in findings if each[:3] == best[:3] and each.fit >= best.fit - _AS_GOOD)
    return min(rivals, key=lambda finding: (finding.layout.top, -finding.fit))


def _candidates(
    expectation: Expectation, templates: list[Template], sample: list[Lines]
) -> Iterator[Layout]:
    has_color = any(lines.styles.any() for lines in sample if lines)
    for by_color in [False, True][: 1 + has_color]:
        sheet = sheet_of(sample, by_color)
        found = likeliest(sightings(sheet, templates), _MOST_SIGHTINGS)
        tops = sorted({sighting.start_box.top for sighting in found})
        for sighting in found:
            periods = [period for top in tops if (period := top - sighting.start_box.top) > 2]
            yield from layouts(sheet, sighting, by_color, expectation.heights, periods[:3])


def _tried(expectation: Expectation, layout: Layout, sample: list[Lines]) -> list[Finding]:
    """Return the layout's finding at its best placement, unless it reads too little."""
    read = layout.boards(sample)
    shown = list(islice(read, 1))
    sought = layout.sighting.template.cells
    if not (shown and is_most_of(shown[0], sought) and shown[0].sum() <= _CROWDED * sought.sum()):
        return []
    shown += islice(read, _MOST_REPEATS)
    changes = list(islice(distinct(shown), _BOARDS_SAMPLED))
    boards = changes if len(changes) > 1 else shown[:_BOARDS_SAMPLED]
    expected, others = placements(layout, boards, expectation.field)
    tried = expected + others[-1:]  # the last is endless
    trials = [Trial(expectation.task, layout, each, boards, LATEST_FIRST) for each in tried]
    if not trials:
        return []
    best = max(trials, key=lambda trial: len(trial.track.matches))
    agreed, (template, *_, share) = len(best.track.matches), layout.sighting
    cells_needed = _CELLS_OF_A_GLIDER if agreed else CELLS_BEYOND_CHANCE
    is_the_start = share >= _SHARE_TO_BE_SURE and boards[0].sum() >= cells_needed
    has_begun = bool(is_the_start) and len(changes) >= _BOARDS_TO_BE_SURE
    is_in_place = best.placement.field == layout.start_box or not template.reading.has_size
    is_upright, is_sure = not template.reading.is_swapped, has_begun or agreed >= _BOARDS_TO_BE_SURE
    return [Finding(agreed, is_in_place, is_upright, best.fit(), is_sure, layout)]


def _templates(expectation: Expectation, size: Box | None) -> list[Template]:
    """Return the readings and their successors, with each shape only once."""
    task, margin, named = expectation.task, LATEST_FIRST + 1, expectation.field
    starts = []
    for reading in expectation.readings:
        cells = reading.cells
        starts += [Template(cells, reading)] * reading.has_size
        for box in filter(None, (named and Box(0, 0, *named.box.size), size)):
            starts.append(Template(cut_to(box, cells), reading))
        starts.append(Template(np.pad(cells, margin), reading, (margin, margin)))
    later = [start._replace(cells=cells) for start in starts for cells in _next(task, start.cells)]
    by_shape: dict[tuple[tuple[int, ...], bytes], Template] = {}
    # A glider with its rows and columns swapped is only a later glider, and proves no mistake.
    for template in sorted(starts + later, key=lambda each: each.reading.is_swapped):
        if (bounds := bounds_of(template.cells)) and _is_telling(template):
            shape = cut_to(bounds, template.cells)
            by_shape.setdefault((shape.shape, shape.tobytes()), template)
    return list(by_shape.values())


def _is_telling(template: Template) -> bool:
    """A soup may dwindle to a few cells, which anything could show. A few may become fewer."""
    has_enough = template.cells.sum() > _CELLS_OF_A_GLIDER
    return bool(has_enough or template.reading.cells.sum() < CELLS_BEYOND_CHANCE)


def _next(task: Task, start: Board) -> Iterator[Board]:
    """Yield the true successors, and then those of the mistakes that change most cells."""
    cells, step = start, task.step
    for _ in range(LATEST_FIRST):
        yield (cells := step(cells))
    if start.size <= _LARGEST_STEPPED_IN_PLACE:
        mistakes = task.usual_mistakes()
        yield from (m.step(start) for m in mistakes if m.cause in ("in-place", "counts-itself"))
