"""The census on screen: a key that settles the pattern, and a name beside each object."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from termgrid.base import Box, InputError
from termgrid.graphics.camera import with_margin
from termgrid.graphics.canvas import SPACE, Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.style import Style
from termgrid.graphics.viewport import Viewport
from termgrid.life.engines import on_the_plane
from termgrid.life.engines.world import World
from termgrid.life.field import USUAL_FIELD, FieldOrigin
from termgrid.life.timeline import Edit, Timeline
from termgrid.player.camera_keys import CameraKeys
from termgrid.scene import Binding, Controls

if TYPE_CHECKING:
    from termgrid.life.analysis.census.survey import Ash, AshObject

_LABEL = Style(Color.AMBER)
_MOST_LABELS = 300  # tried in one picture
_LONGEST_LABEL = 24
_LEAST_VIEW = Box.centered(24, 8)  # leaves room for labels around a small object

Rerun = Callable[[Controls, Callable[[], None]], None]


class _Counted(NamedTuple):
    edit: Edit  # the objects follow from it
    frame: int  # and stand in their boxes then
    objects: Sequence["AshObject"]  # the rarest first, so that those get a label if room is short


class CensusLabels:
    def __init__(
        self,
        timeline: Timeline,
        camera_keys: CameraKeys,
        field_origin: FieldOrigin,
        rerun: Rerun,
        selected: Callable[[], World | None],
    ) -> None:
        """`rerun` takes the pattern to the plane, and then calls its second argument."""
        self._timeline = timeline
        self._camera_keys = camera_keys
        self._field_origin = field_origin
        self._rerun = rerun
        self._selected = selected
        self._counted: _Counted | None = None

    def bindings(self) -> Sequence[Binding]:
        return [Binding(("C",), "census: name what is left", self._toggle)]

    def draw(self, canvas: Canvas, viewport: Viewport) -> None:
        if not (counted := self._in_force()):
            return
        area, seen, tried = canvas.region(*viewport.area), viewport.cells, 0
        elapsed, field = self._timeline.frame - counted.frame, self._timeline.world.field
        for ash_object in counted.objects:
            right, down = (cells * elapsed // ash_object.period for cells in ash_object.shift)
            left, top = field.wrapped((ash_object.box.left + right, ash_object.box.top + down))
            if seen.has(left, top) and (tried := tried + 1) <= _MOST_LABELS:
                last = left + ash_object.box.width - 1, top + ash_object.box.height - 1
                spot = viewport.chars_of((left, top)).union(viewport.chars_of(last))
                _put_beside(area, spot, (ash_object.name or ash_object.apgcode)[:_LONGEST_LABEL])

    def _in_force(self) -> _Counted | None:
        counted, timeline = self._counted, self._timeline
        holds = counted and counted.edit is timeline.last_edit and timeline.frame >= counted.frame
        return counted if holds else None

    def _toggle(self, controls: Controls, _key: str) -> None:
        if selected := self._selected():
            controls.paused = True
            controls.work("taking the census", self._count_alone(controls, selected))
        elif self._in_force():
            self._counted = None
        elif (newest := self._timeline.newest_edit) is not self._timeline.last_edit:
            way_out = f"go to generation {newest.generation} first, or undo it"
            raise InputError(f"an edit lies ahead; {way_out}")
        else:
            controls.paused = True
            controls.work("taking the census", self._count(controls))

    def _count(self, controls: Controls) -> Iterator[float]:
        from termgrid.life.analysis.census.survey import take_census  # most runs do without it

        edit = self._timeline.last_edit
        world, generation = self._timeline.world_of(edit), edit.generation
        needs_the_plane = self._field_origin.is_default and world.field == USUAL_FIELD
        if needs_the_plane:
            world = on_the_plane(world, generation)
        ash = yield from take_census(world, generation)
        if not ash.objects:
            controls.say(f"on the plane: {ash}" if needs_the_plane else str(ash))
        elif needs_the_plane:
            self._rerun(controls, lambda: self._show(controls, ash))
        else:
            self._show(controls, ash)

    def _count_alone(self, controls: Controls, selected: World) -> Iterator[float]:
        """Count a selection without leaving the present, and label it if it has settled by now."""
        from termgrid.life.analysis.census.survey import take_census  # most runs do without it

        timeline = self._timeline
        ash = yield from take_census(selected, timeline.generation)
        is_now = ash.settled == timeline.generation
        self._counted = (
            _Counted(timeline.last_edit, timeline.frame, ash.objects) if is_now else None
        )
        controls.say(f"the selection alone: {ash}")

    def _show(self, controls: Controls, ash: "Ash") -> None:
        counts = Counter(ash_object.apgcode for ash_object in ash.objects)
        objects = sorted(ash.objects, key=lambda ash_object: counts[ash_object.apgcode])
        frame = ash.generation - self._timeline.first_generation
        self._counted = _Counted(self._timeline.last_edit, frame, objects)
        controls.go_to(frame)
        staying = [ash_object for ash_object in objects if not any(ash_object.shift)] or objects
        if not self._timeline.world.field.is_finite:
            box = reduce(Box.union, (ash_object.box for ash_object in staying))
            self._camera_keys.fit(controls, with_margin(box.union(_LEAST_VIEW.moved(*box.center))))
        controls.say(str(ash))


def _put_beside(canvas: Canvas, spot: Box, text: str) -> None:
    """Write the text at the first blank place around `spot` with a space to spare at each end."""
    centered = spot.left + (spot.width - len(text)) // 2
    places = (
        (spot.right + 1, spot.top),
        (spot.left - len(text) - 1, spot.top),
        (centered, spot.bottom),
        (centered, spot.top - 1),
    )
    for x, y in places:
        needed = Box(x - 1, y, len(text) + 2, 1)
        if canvas.box.holds(needed) and (canvas.region(*needed).chars == SPACE).all():
            canvas.text(x, y, text, _LABEL)
            return
