"""Life as the camera sees it."""

from termgrid.graphics.box import Box
from termgrid.graphics.camera import Subject, with_margin
from termgrid.life.core_box import without_escapees
from termgrid.life.timeline import Timeline

# A small pattern starts in this, which at 80x24 has a line for each row and need not move at once.
_FIRST_VIEW = Box.centered(76, 18)


def subject_of(timeline: Timeline) -> Subject:
    """Its overview is the field, or where that is endless all that has lived and not flown off."""
    world = timeline.world
    is_finite = world.field.is_finite
    overview = world.field.box if is_finite else world.field.section(_lived_in(timeline))
    return Subject(
        overview,
        is_finite,
        world.bounds,
        world.bounds,
        may_fold=is_finite,
        to_fit_first=lambda: without_escapees(world),
    )


def _lived_in(timeline: Timeline) -> Box:
    boxes = [census.bounds for census in timeline.censuses() if census.bounds]
    seen = boxes[0] if boxes else (timeline.world.bounds() or _FIRST_VIEW)
    for box in boxes:
        seen = seen.union(box)
    return _FIRST_VIEW if _FIRST_VIEW.holds(seen) else with_margin(seen)
