"""Results instead of an animation: `--print`, `--json`, `--save`, `--identify` and `--census`."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from termgrid.base import finish
from termgrid.files.source import STDIN, input_would_be_lost
from termgrid.life.analysis.fate import search_fate
from termgrid.life.analysis.fate.verdict import Fate
from termgrid.life.engines import on_the_plane
from termgrid.life.field_choice import FieldReason
from termgrid.life.formats.plaintext import digit_lines, picture_lines
from termgrid.life.formats.writer import rle_lines, saving_steps
from termgrid.life.opening import Start
from termgrid.life.timeline import Timeline
from termgrid.life.ui.analysis import Analysis
from termgrid.scene import MAX_FRAME, Launch, Report


def present(timeline: Timeline) -> Report:
    """Return a picture and the statistics of the timeline's current generation."""
    world = timeline.world
    data = {
        "generation": timeline.generation,
        "population": world.population,
        "rule": str(world.rule),
        "field": str(world.field),
        "wrap": world.field.wrap,
    }
    if not (world.field.is_plain or world.field.is_plane):
        data["surface"] = world.field.suffix.removeprefix(":")
    return Report(picture_lines(world), data)


def answer(launch: Launch, start: Start, timeline: Timeline, analysis: Analysis) -> Report:
    """Return the report that the options request. The timeline must be at the `--at` frame."""
    options = launch.options
    generation = timeline.generation
    report = present(timeline)
    if options.frames or options.digits:
        frames = _frames_asked_for(options, timeline.frame)
        report = report._replace(lines=_pictures(timeline, frames, options.digits))
    if options.save == Path(STDIN):
        about = timeline.last_edit.about
        names_field = not _is_as_on_the_plane(start, timeline)
        return report._replace(lines=rle_lines(timeline.world, generation, about, names_field))
    if options.save:
        if options.save in launch.input_files and not start.holds_whole_file:
            raise input_would_be_lost(options.save)
        steps = saving_steps(timeline.world, options.save, generation, timeline.last_edit.about)
        if warning := finish(steps, "saving"):
            launch.notes.append(warning)
        if timeline.world.field.is_finite and _is_as_on_the_plane(start, timeline):
            launch.notes.append("the file names the 80x25 torus; --field infinite names the plane")
        launch.notes.append(f"saved generation {generation} to {options.save}")
    if options.census:
        return _census(timeline, report)
    if options.identify:
        fate = finish(analysis.fate(), "identifying")
        data = _fate_data(fate, start) if options.json else {}
        figures = ", ".join(filter(None, [fate.figures(), fate.name]))
        return Report([str(fate)], {**report.data, "fate": data}, figures)
    if options.save and not options.print:
        return report._replace(lines=())
    return report


def _is_as_on_the_plane(start: Start, timeline: Timeline) -> bool:
    """Return whether the user chose no grid, and the cells match a run on an infinite one."""
    world = timeline.world
    if start.field_reason is not FieldReason.AS_ON_THE_PLANE:
        return False
    if world.field.is_plane:
        return True
    on_plane = on_the_plane(start.world, start.pattern.generation)
    return on_plane.after(timeline.frame).cells() == world.cells()


def _fate_data(fate: Fate, start: Start) -> dict[str, Any]:
    """Return as JSON what the pattern becomes, such as a still life, oscillator or spaceship.

    If the user chose no grid, `on_plane` adds the outcome on an infinite one, if the rule allows.
    """
    if start.field_reason is FieldReason.NAMED or start.world.rule.needs_edges:
        return fate.data()
    on_plane = fate
    if not start.world.field.is_plane:
        generation = start.pattern.generation
        search = search_fate(on_the_plane(start.world, generation), generation)
        on_plane = finish(search, "identifying")
    return fate.data() | {"on_plane": on_plane.data()}


def _frames_asked_for(options: Namespace, first: int) -> range:
    """Return the frames that `--frames` and `--step` name, within the timeline."""
    step = options.step or 1
    return range(first, min(first + (options.frames or 1) * step, MAX_FRAME + 1), step)


def _pictures(timeline: Timeline, frames: range, digits: str | None) -> Iterator[str]:
    for frame in frames:
        finish(timeline.seek(frame))
        if frame > frames.start:
            yield ""
        yield from digit_lines(timeline.world, digits) if digits else picture_lines(timeline.world)


def _census(timeline: Timeline, report: Report) -> Report:
    """Count the objects that the pattern settles into, and return a report of them.

    It keeps the JSON data of `report`. The census runs from the last edit, to find when the pattern
    settled. If it gives up before reaching the current generation, it is taken again from there.
    """
    from termgrid.life.analysis.census.survey import take_census  # lazy: rarely needed

    label = "taking the census"
    generation = timeline.generation
    start = timeline.world_of(timeline.last_edit)
    ash = finish(take_census(start, timeline.first_generation), label)
    if ash.settled is None and ash.generation < generation:
        ash = finish(take_census(timeline.world, generation), label)
    return Report([str(ash)], {**report.data, "census": ash.data()})
