"""Life as the camera sees it."""

from termgrid.graphics.box import Box
from termgrid.graphics.camera import Subject, with_margin
from termgrid.life.field import USUAL_FIELD
from termgrid.life.timeline import Timeline


def subject_of(timeline: Timeline) -> Subject:
    """Its overview is the field, or on the plane all that has lived so far."""
    world = timeline.world
    overview = world.field.box if world.field.is_finite else _lived_in(timeline)
    return Subject(overview, world.field.is_finite, to_fit=world.bounds, to_follow=world.bounds)


def _lived_in(timeline: Timeline) -> Box:
    usual = USUAL_FIELD.box
    boxes = [census.bounds for census in timeline.censuses() if census.bounds]
    seen = boxes[0] if boxes else (timeline.world.bounds() or usual)
    for box in boxes:
        seen = seen.union(box)
    # A small pattern starts in a view of the usual field's size, which need not move at once.
    return usual if usual.holds(seen) else with_margin(seen)
