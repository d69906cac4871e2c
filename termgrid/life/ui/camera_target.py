"""The part of a Life world that the camera shows by default."""

from functools import reduce

from termgrid.base import Box
from termgrid.graphics.camera import CameraTarget, with_margin
from termgrid.life.analysis.escaping_ships import box_without_escaping_ships
from termgrid.life.field import DEFAULT_FIELD
from termgrid.life.rules.definition import HEXAGONAL
from termgrid.life.timeline import Timeline

# A small pattern's first view. At 80x24 it has a line for each row, and need not move at once.
_FIRST_VIEW = Box.centered(76, 18)
_MIN_PREVIEW = Box.centered(56, 18)  # which fills the menu's preview at 80x24


def camera_target_of(timeline: Timeline) -> CameraTarget:
    """Return the region that the camera should frame by default, which is the whole grid.

    On an infinite field, the overview covers every cell that has lived, except escaping ships.
    """
    world = timeline.world
    is_finite = world.field.is_finite
    overview = world.field.box if is_finite else world.field.section(_infinite_overview(timeline))
    return CameraTarget(
        overview,
        is_finite,
        world.bounds,
        world.bounds,
        may_fold=is_finite,
        to_fit_first=lambda: box_without_escaping_ships(world),
        is_always_close=is_finite and overview.size == DEFAULT_FIELD.box.size,
        is_hexagonal=world.rule.neighbourhood == HEXAGONAL,
    )


def preview_target_of(timeline: Timeline) -> CameraTarget:
    """Return the region for a small preview to frame: just where cells have been alive."""
    target = camera_target_of(timeline)
    seen = _historical_bounds(timeline)
    width = max(seen.width, _MIN_PREVIEW.width)
    height = max(seen.height, _MIN_PREVIEW.height)
    left = seen.left - (width - seen.width) // 2
    top = seen.top - (height - seen.height) // 2
    overview = Box(left, top, width, height)
    if target.is_bounded:
        overview = overview.overlap(target.overview) or target.overview
    return target._replace(overview=overview)


def _infinite_overview(timeline: Timeline) -> Box:
    seen = _historical_bounds(timeline)
    return _FIRST_VIEW if _FIRST_VIEW.holds(seen) else with_margin(seen)


def _historical_bounds(timeline: Timeline) -> Box:
    boxes = [sample.bounds for sample in timeline.samples() if sample.bounds]
    return reduce(Box.union, boxes) if boxes else (timeline.world.bounds() or _FIRST_VIEW)
